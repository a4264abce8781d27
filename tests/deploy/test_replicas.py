"""The shipped nginx configuration in front of two local replicas."""

import collections
import concurrent.futures
import http.client
import itertools
import tempfile
import threading
import time
import unittest

import daemons
import formats
import harness
import meshes
import probes

EXAMPLES = harness.ROOT / "docs" / "examples"


class Balanced(unittest.TestCase):
    environment = None
    replica_count = 2

    def setUp(self):
        self.replicas = [harness.Server("--models", EXAMPLES, env=self.environment)
                         for _ in range(self.replica_count)]
        self.log = self.enterContext(tempfile.TemporaryFile())
        self.addCleanup(lambda: [replica.stop() for replica in self.replicas])
        self.port = daemons.free_port()
        shipped = (harness.ROOT / "docker" / "nginx.conf").read_text()
        self.assertIn("listen 8080;", shipped)
        balancer = daemons.nginx({
            "nginx.conf": shipped.replace("listen 8080;", f"listen 127.0.0.1:{self.port};"),
            "replicas.conf": "".join(f"server 127.0.0.1:{replica.port} max_fails=0;\n"
                                     for replica in self.replicas),
        }, self.port, stderr=self.log)
        self.enterContext(balancer)

    def get(self, path, *arguments):
        return harness.curl(f"http://127.0.0.1:{self.port}{path}", *arguments)


class RollingRestartTest(Balanced):
    ROUNDS = 5

    def call_until(self, finished, name, path, body):
        """Calls on one kept-alive connection, and counts every answer as right or wrong."""
        direct = self.replicas[0]
        expected = (direct.post(path, body) if body else direct.get(path)).body
        client = http.client.HTTPConnection("127.0.0.1", self.port, timeout=harness.PATIENCE)
        try:
            while not finished.is_set():
                start = time.monotonic()
                # A new `v` each time, or the cache would answer in place of a replica.
                client.request("POST" if body else "GET", f"{path}&v={next(self.serial)}", body)
                response = client.getresponse()
                right = response.read() == expected and response.status == 200
                with self.lock:
                    self.slowest = max(self.slowest, time.monotonic() - start)
                    self.counts[name if right else f"lost {name} ({response.status})"] += 1
        finally:
            client.close()

    def let_every_client_through(self, clients):
        wanted = {name: self.counts[name] + 2 for name in clients}
        harness.wait_until(lambda: any(client.done() for client in clients.values())
                           or all(self.counts[name] >= count for name, count in wanted.items()),
                           f"answers; so far {self.counts}")

    def test_loses_no_request(self):
        small, large = (formats.stl(meshes.scan(count)) for count in (200, 50_000))
        loads = 2 * [("/cube.svg?theta=1", None), ("/torus.png?hidden=dash", None),
                     ("/render.json?view=iso", small), ("/render.svg?hidden=dash", large)]
        self.counts, self.lock = collections.Counter(), threading.Lock()
        self.serial, self.slowest, finished = itertools.count(), 0, threading.Event()
        with concurrent.futures.ThreadPoolExecutor(len(loads)) as pool:
            clients = {number: pool.submit(self.call_until, finished, number, *load)
                       for number, load in enumerate(loads)}
            try:
                self.let_every_client_through(clients)
                for index in self.ROUNDS * [0, 1]:
                    self.replicas[index].stop()
                    self.let_every_client_through(clients)
                    self.replicas[index] = harness.Server("--port", self.replicas[index].port)
                    self.let_every_client_through(clients)
            finally:
                finished.set()
        for client in clients.values():
            client.result()
        print(f"{self.counts.total()} requests across {2 * self.ROUNDS} restarts; "
              f"the slowest took {self.slowest:.1f} s")
        self.assertEqual(set(self.counts), set(clients), self.counts)


class CacheTest(Balanced):
    def test_repeated_get_is_served_from_the_cache(self):
        first, second = self.get("/cube.svg?theta=2"), self.get("/cube.svg?theta=2")
        self.assertEqual((first.headers["x-cache"], second.headers["x-cache"]), ("MISS", "HIT"))
        self.assertEqual(first.body, second.body)

    def test_negotiated_types_are_kept_apart(self):
        for wanted in 2 * ["image/svg+xml", "application/json", "image/png"]:
            response = self.get("/render?vertices=0,0,0;1,1,1&edges=0,1", "-H", f"Accept: {wanted}")
            self.assertIn(wanted, response.headers["content-type"])

    def test_long_urls_come_whole_from_a_replica_and_from_the_cache(self):
        for size in (*range(3000, 4500, 100), 8000, 16384):
            path = "/torus.svg?v=".ljust(size, "x")
            for _ in range(2):
                self.assertEqual(self.get(path).body, self.replicas[0].get(path).body, size)
        self.assertIn("POST", self.get("/cube.svg?v=".ljust(17000, "x")).json["detail"])

    def test_whatever_has_an_etag_gets_a_304(self):
        for path in ("/models/bracket.stl.svg", "/cube.svg", "/", "/openapi.json"):
            tag = self.get(path).headers["etag"]
            for _ in range(4):
                self.assertEqual(self.get(path, "-H", f"If-None-Match: {tag}").status, 304, path)

    def test_a_cached_answer_has_nothing_of_another_request(self):
        first = self.get("/cube.svg", "-H", "X-Request-Id: first").headers
        second = self.get("/cube.svg", "-H", "X-Request-Id: second",
                          "-H", "Origin: https://shop.example").headers
        third = self.get("/cube.svg").headers
        self.assertEqual((first["x-request-id"], second["x-request-id"]), ("first", "second"))
        self.assertRegex(third["x-request-id"], "^[0-9a-f]{32}$")
        self.assertEqual(third["x-cache"], "HIT")
        self.assertEqual(set(third), set(first))
        self.assertIn("ETag", second["access-control-expose-headers"])

    def test_health_is_not_cached(self):
        self.assertEqual(self.get("/healthz").status, 200)
        for replica in self.replicas:
            replica.stop()
        self.assertEqual(self.get("/healthz").status, 502)


class ApiTest(Balanced):
    replica_count = 5

    def test_answers_are_those_of_a_replica(self):
        file = EXAMPLES / "bracket.stl"
        for path, *arguments in (
                ("/render.png", "--data-binary", f"@{file}"), ("/render", "-F", f"file=@{file}"),
                ("/render.svg", "--data-binary", f"@{file}", "-H", "Transfer-Encoding: chunked"),
                ("/models/bracket.stl.json", "--compressed"), ("/models/none.stl.svg",),
                ("/models/",), ("/uploads/none.svg",), ("/cube.svg?rho=x", "-H", "Accept: image/*"),
                ("/cube.svg", "-H", "Cookie: a=" + "b" * 17000), ("/cube.svg", "-X", "PUT"),
                ("/render.svg", "-X", "OPTIONS", "-H", "Access-Control-Request-Method: POST")):
            direct, passed = self.replicas[0].get(path, *arguments), self.get(path, *arguments)
            with self.subTest(path):
                self.assertEqual((passed.status, passed.body), (direct.status, direct.body))
                for name in direct.headers.keys() - {"date", "server-timing", "x-request-id"}:
                    self.assertEqual(passed.headers[name], direct.headers[name])

    def test_an_upload_is_found_on_whichever_replica_has_it(self):
        url = self.get("/uploads", "--data-binary", probes.TRIANGLE.decode()).json["url"]
        self.assertEqual({self.get(url + ".svg").status for _ in range(10)}, {200})
        self.assertEqual(self.get(url, "-X", "DELETE").status, 204)
        self.assertIn("upload again", self.get(url + ".svg").json["detail"])

    def test_the_balancers_own_413_is_a_problem_that_a_script_can_read(self):
        response = probes.exchange(self, probes.head("POST", "/render.svg",
                                                     f"Content-Length: {1 << 30}"))
        self.assertEqual((response.json["status"], response.headers["content-type"],
                          response.headers["access-control-allow-origin"]),
                         (413, "application/problem+json", "*"))


class TokenTest(Balanced):
    environment = {"WIREFRAME_TOKEN": "open-sesame"}

    def test_cache_gives_nothing_to_those_without_it(self):
        for _ in range(2):
            self.assertEqual(self.get("/cube.svg", "--oauth2-bearer", "open-sesame").status, 200)
            self.assertEqual(self.get("/cube.svg").status, 401)
            self.assertEqual(self.get("/cube.svg", "--oauth2-bearer", "wrong").status, 401)

    def test_a_304_reaches_those_with_it(self):
        bearer = ("--oauth2-bearer", "open-sesame")
        tag = self.get("/cube.svg", *bearer).headers["etag"]
        self.assertEqual(self.get("/cube.svg", *bearer, "-H", f"If-None-Match: {tag}").status, 304)

    def test_a_signed_url_passes_unchanged_and_is_neither_cached_nor_logged(self):
        url, metrics = (harness.run_program("sign", path, env=self.environment).stdout.decode()[:-1]
                        for path in ("/models/%62racket.stl.svg?title=a b", "/metrics"))
        self.assertEqual((self.get(url).status, self.get(metrics).status), (200, 404))
        for replica in self.replicas:
            replica.stop()
        self.assertEqual((self.get(url).status, self.get("/cube.svg").status), (502, 502))
        self.log.seek(0)
        logged = self.log.read().decode()
        self.assertIn("/cube.svg", logged)
        self.assertNotIn(url[-64:], logged)


if __name__ == "__main__":
    unittest.main()
