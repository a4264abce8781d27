"""Limits on work, memory, the queue, time and connections."""

import contextlib
import gzip
import resource
import select
import unittest

import harness
import probes
from probes import LONG_JOB, TRIANGLE, Wire, head

MB = 1 << 20
USED = "wireframe_memory_used_bytes"
RESIDENT = "process_resident_memory_bytes"


def declare(server, size):
    """A connection whose body has been admitted, and has not begun."""
    wire = Wire(server, head("POST", "/render.svg", f"Content-Length: {size}",
                             "Expect: 100-continue"))
    assert wire.response().status == 100
    return wire


class WorkLimitTest(harness.ServerTest):
    flags = ("--max-triangles", "1000", "--max-pixels", "10000")

    def test_triangles(self):
        self.assertEqual(self.post("/render.svg", probes.mesh_bytes(900)).status, 200)
        self.assert_problem(self.post("/render.svg", probes.mesh_bytes(1200)), 422, "max-triangles")

    def test_pixels(self):
        self.assertEqual(self.get("/cube.png?width=100").status, 200)
        self.assert_problem(self.get("/cube.png?width=101"), 422, "max-pixels")

    def test_time(self):
        with harness.Server("--timeout", "0.002") as server:
            self.assert_problem(server.get(LONG_JOB), 422, "timeout", "0.002")


class MemoryTest(harness.ServerTest):
    flags = ("--max-memory", "16M", "--threads", "4")

    def tearDown(self):
        probes.wait_for_metric(self.server, USED, lambda used: used < MB / 4)

    def test_what_can_never_fit_is_422(self):
        self.assert_problem(self.post("/render.svg", probes.padded(20 * MB)), 422, "max-memory")
        self.assert_problem(self.post("/render.svg?lines=all", probes.mesh_bytes(150000, "ply")),
                            422, "max-memory", "16 MB")

    def test_no_size_is_told_to_retry_in_vain(self):
        for size in range(13 * MB, 15 * MB, MB // 8):
            probes.wait_for_metric(self.server, "wireframe_connections", lambda count: count == 1)
            self.assertIn(probes.python_post(self.server, "/render.svg", probes.padded(size)),
                          (200, 422))

    def test_a_gzip_bomb_is_413(self):
        bomb = gzip.compress(bytes(130 * MB), 1)
        self.assert_problem(self.post("/render.svg", bomb, "-H", "Content-Encoding: gzip"), 413)

    def test_a_body_is_admitted_before_it_is_sent(self):
        body = probes.padded(8 * MB)
        with declare(self.server, len(body)) as first:
            refused = self.post("/render.svg", body)
            self.assert_problem(refused, 503, "memory")
            self.assertEqual(refused.headers["retry-after"], "1")
            self.assertEqual(probes.python_post(self.server, "/render.svg", body), 503)
            self.assertEqual(probes.python_post(self.server, "/render.svg", [body]), 503)
            self.assertEqual(self.post("/render.svg", TRIANGLE).status, 200)
            first.send(body)
            self.assertEqual(first.response().status, 200)

    def test_an_aborted_upload_gives_its_memory_back(self):
        with declare(self.server, 8 * MB) as wire:
            self.assertGreater(probes.metrics(self.server)[USED], 8 * MB)
            wire.send(bytes(100))
        probes.wait_for_metric(self.server, USED, lambda used: used < MB)
        self.assertEqual(probes.logged_requests(self.server)[-1]["status"], 499)

    def test_jobs_that_fit_only_one_at_a_time_all_finish(self):
        body = gzip.compress(probes.padded(8 * MB) + probes.mesh_bytes(5000))
        request = head("POST", "/render.svg", f"Content-Length: {len(body)}",
                       "Content-Encoding: gzip") + body
        statuses = probes.at_once(8, lambda: probes.exchange(self.server, request).status)
        self.assertEqual(statuses, [200] * 8)

    def test_idle_connections_count_and_make_room_for_new_ones(self):
        for first_bytes in (head("GET", "/healthz"), b"", b"GET / HTTP/1.1\r\n"):
            with self.subTest(first_bytes), contextlib.ExitStack() as stack:
                for _ in range(600):
                    stack.enter_context(Wire(self.server, first_bytes))
                self.assertEqual(self.get("/healthz").status, 200)
                self.assertEqual(self.post("/render.svg", probes.padded(300000)).status, 200)
                found = probes.metrics(self.server)
                self.assertLess(found["wireframe_connections"] * 44 * 1024, found[USED])
                self.assertLess(found[USED], 16 * MB)
            harness.wait_until(lambda: probes.descriptor_count(self.server) < 50, "them to close")

    def test_slow_bodies_leave_room_for_smaller_ones(self):
        with harness.Server("--max-memory", "384M") as server, declare(server, 85 * MB), \
                declare(server, 50 * MB):
            for size in (300000, 3 * MB, 30 * MB):
                self.assertEqual(server.post("/render.svg", probes.padded(size)).status, 200)

    @unittest.skipIf(probes.is_sanitized(), "a sanitizer keeps memory of its own")
    def test_memory_falls_after_a_burst(self):
        with harness.Server("--threads", "2") as server:
            self.assertLess(probes.metrics(server)[RESIDENT], 10e6)
            self.assertEqual(probes.python_post(server, "/render.svg", probes.padded(60 * MB)), 200)
            self.assertGreater(probes.metrics(server)[RESIDENT], 60 * MB)
            probes.wait_for_metric(server, RESIDENT, lambda resident: resident < 10e6)


class QueueTest(harness.ServerTest):
    flags = ("--threads", "1", "--max-queue", "8")

    @contextlib.contextmanager
    def long_jobs(self, count):
        with contextlib.ExitStack() as stack:
            yield [stack.enter_context(Wire(self.server, head("GET", LONG_JOB)))
                   for _ in range(count)]
        for gauge in ("wireframe_queue_depth", "wireframe_workers_busy"):
            probes.wait_for_metric(self.server, gauge, lambda value: value == 0)

    def test_a_full_queue_is_503(self):
        with self.long_jobs(30) as wires:
            responses = (wire.response() for wire in reversed(wires))
            response = next(each for each in responses if each.status != 200)
        self.assert_problem(response, 503, "max-queue")
        self.assertIn("retry-after", response.headers)

    def test_small_jobs_do_not_wait_for_large_ones(self):
        with self.long_jobs(9) as wires:
            probes.wait_for_metric(self.server, "wireframe_queue_depth", lambda depth: depth > 4)
            self.assertEqual(self.get("/cube.svg").status, 200)
            self.assertEqual(self.post("/render.svg", TRIANGLE).status, 200)
            answered = select.select([wire.socket for wire in wires], [], [], 0)[0]
            self.assertLess(len(answered), len(wires))

    def test_jobs_are_dropped_when_their_clients_leave(self):
        gone = 'wireframe_requests_total{route="shape",status="499"}'
        before = probes.metrics(self.server)
        with self.long_jobs(9):
            probes.wait_for_metric(self.server, "wireframe_queue_depth", lambda depth: depth > 4)
        probes.wait_for_metric(self.server, gone, lambda count: count > before.get(gone, 0))
        jobs = "wireframe_worker_jobs_total"
        self.assertLess(probes.metrics(self.server)[jobs] - before[jobs], 9)


class SlowClientTest(harness.ServerTest):
    flags = ("--timeout", "0.3")

    def trickle(self, wire):
        """Sends a byte at a time until the server has something to say."""
        while not select.select([wire.socket], [], [], 0.02)[0]:
            wire.send(b"x")

    def test_a_head_has_a_total_deadline(self):
        for start in (b"GET /", b"GET / HTTP/1.1\r\nX-Slow: "):
            with Wire(self.server, start) as wire:
                self.trickle(wire)
                self.assertEqual(wire.rest(), b"")

    def test_a_body_has_a_total_deadline(self):
        with declare(self.server, MB) as wire:
            self.trickle(wire)
            self.assert_problem(wire.response(), 408, "too slowly")

    def test_a_declared_body_that_never_comes_holds_no_memory(self):
        with declare(self.server, 100 * MB) as wire:
            self.assert_problem(wire.response(), 408)
            self.assertLess(probes.metrics(self.server)[USED], MB)
            probes.wait_for_metric(self.server, "wireframe_connections", lambda count: count == 1)

    def test_an_answer_that_is_not_read_is_counted_and_then_dropped(self):
        body = b'{"fields":"points","precision":12,"vertices":[' + b"1,2,3,7,5,4," * 150000 + \
               b"0,0,1]}"
        request = head("POST", "/render.json", f"Content-Length: {len(body)}") + body
        with harness.Server("--timeout", "2") as server, \
                Wire(server, request, receive_buffer=4096) as wire:
            response = wire.response(with_body=False)
            self.assertEqual(response.status, 200)
            length = int(response.headers["content-length"])
            self.assertGreater(probes.metrics(server)[USED], length)
            probes.wait_for_metric(server, USED, lambda used: used < MB)
            self.assertLess(len(wire.rest()), length)


class ConnectionTest(unittest.TestCase):
    def test_many_connections_that_are_ready_together(self):
        """The library by itself stops at 1,020, and stalls on a multiple of 128 events."""
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        if most < 1400:
            self.skipTest(f"this machine allows only {most} descriptors")
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        with harness.Server("--threads", "1", prefix=("prlimit", "--nofile=256:")) as server, \
                contextlib.ExitStack() as stack:
            wires = [stack.enter_context(Wire(server)) for _ in range(1280)]
            for count in (128, 256, 1280):
                for wire in wires[:count]:
                    wire.send(head("GET", "/cube.svg"))
                self.assertEqual({wire.response().status for wire in wires[:count]}, {200})

    def test_with_no_descriptors_left_only_busy_connections_keep_others_out(self):
        waiting = head("POST", "/render.svg", "Content-Length: 9", "Expect: 100-continue")
        for request, statuses in ((head("GET", "/healthz"), {200}), (waiting, {100, 503})):
            with harness.Server("--threads", "1", prefix=("prlimit", "--nofile=64")) as server, \
                    contextlib.ExitStack() as stack:
                self.assertEqual({stack.enter_context(Wire(server, request)).response().status
                                  for _ in range(99)}, statuses)
