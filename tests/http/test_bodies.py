"""Bodies as clients send them: raw, chunked, compressed and in forms."""

import gzip
import json
import random
import shutil
import socket
import subprocess
import tempfile
import unittest

import harness
import probes
from probes import TRIANGLE, Wire, head

GZIP = ("-H", "Content-Encoding: gzip")
CHUNKED = ("-H", "Transfer-Encoding: chunked")
LIMIT = 1 << 20


def form(*parts, boundary="X"):
    """Each part is the parameters of its Content-Disposition, and its content."""
    return b"".join(f"--{boundary}\r\nContent-Disposition: form-data; {parameters}\r\n\r\n".encode()
                    + content + b"\r\n" for parameters, content in parts
                    ) + f"--{boundary}--\r\n".encode()


class TransportTest(harness.ServerTest):
    def test_every_transport_gives_the_same_drawing(self):
        for mesh in (TRIANGLE, probes.mesh_bytes(20000, "stl")):
            expected = self.post("/render.svg", mesh)
            self.assertEqual(expected.status, 200)
            half = len(mesh) // 2
            with tempfile.NamedTemporaryFile() as file:
                file.write(mesh)
                file.flush()
                responses = (
                    self.post("/render.svg", mesh, *CHUNKED),
                    self.post("/render.svg", mesh, "--http1.0"),
                    self.post("/render.svg", gzip.compress(mesh, 1), *GZIP),
                    self.post("/render.svg", gzip.compress(mesh, 1), *GZIP, *CHUNKED),
                    self.post("/render.svg", gzip.compress(mesh[:half + 1], 1)
                              + gzip.compress(mesh[half + 1:], 1), *GZIP),
                    self.post("/render.svg", mesh, "--compressed"),
                    self.get("/render.svg", "-F", f"file=@{file.name}"),
                    self.get("/render.svg", "-F", f"anything=@{file.name}", *CHUNKED),
                    self.get("/render.svg", "-F", f"file=<{file.name}"))
            for number, response in enumerate(responses):
                self.assertEqual(response.body, expected.body, number)

    def test_chunks_of_any_size(self):
        mesh, rng = probes.mesh_bytes(4000), random.Random(1)
        with Wire(self.server, head("POST", "/render.svg", "Transfer-Encoding: chunked")) as wire:
            start = 0
            while chunk := mesh[start:start + rng.choice((1, 7, 1000, 40000))]:
                wire.send(b"%x\r\n%s\r\n" % (len(chunk), chunk))
                start += len(chunk)
            wire.send(b"0\r\n\r\n")
            self.assertEqual(wire.response().body, self.post("/render.svg", mesh).body)

    def test_an_empty_body(self):
        for arguments in ((), CHUNKED, GZIP):
            self.assert_problem(self.post("/render.svg", b"", *arguments), 400, "empty")
        self.assertEqual(self.post("/render.svg?vertices=0,0,0;1,1,1&edges=0,1", b"").status, 200)

    def test_broken_gzip(self):
        packed = gzip.compress(probes.mesh_bytes(1000))
        for body in (TRIANGLE, packed[:-1], packed[:len(packed) // 2], packed + b"tail",
                     packed[:-8] + bytes(4) + packed[-4:]):
            self.assert_problem(self.post("/render.svg", body, *GZIP), 400, "gzip")

    def test_other_encodings(self):
        self.assert_problem(self.post("/render.svg", TRIANGLE, "-H", "Content-Encoding: br"), 415,
                            "'br'")

    def test_continue_is_sent_before_the_body(self):
        with Wire(self.server, head("POST", "/render.svg", f"Content-Length: {len(TRIANGLE)}",
                                    "Expect: 100-continue")) as wire:
            self.assertEqual(wire.response().status, 100)
            wire.send(TRIANGLE)
            self.assertEqual(wire.response().status, 200)

    def test_a_connection_outlasts_errors_and_worker_jobs(self):
        mesh = probes.mesh_bytes(2000)
        requests = ((head("GET", "/cube.svg"), 200), (head("GET", "/nothing"), 404),
                    (head("POST", "/cube.svg", "Content-Length: 3") + b"abc", 405),
                    (head("POST", "/render.svg", f"Content-Length: {len(mesh)}") + mesh, 200),
                    (head("GET", "/cube.svg", "Content-Length: 3") + b"abc", 200),
                    (head("OPTIONS", "/render"), 204), (head("GET", "/cube.svg?rho=x"), 400))
        with Wire(self.server, b"".join(request for request, _ in requests) * 2) as wire:
            self.assertEqual([wire.response().status for _ in requests * 2],
                             [status for _, status in requests * 2])

    def test_doubtful_framing_is_refused_and_ends_the_connection(self):
        for headers in (("Content-Length: 5", "Content-Length: 6"),
                        ("Content-Length: 5", "Transfer-Encoding: chunked"),
                        ("Transfer-Encoding: chunked", "Transfer-Encoding: identity"),
                        ("Transfer-Encoding: gzip, chunked",)):
            request = head("POST", "/render.svg", *headers) + b"0\r\n\r\n" + head("GET", "/healthz")
            with self.subTest(headers), Wire(self.server, request) as wire:
                # libmicrohttpd 1.0 refuses some of these itself, in its own words.
                self.assertIn(wire.response().status, (400, 501))
                self.assertEqual(wire.rest(), b"")

    def test_malformed_framing_is_refused(self):
        for header, body in (("Content-Length: abc", b""), ("Content-Length: -1", b""),
                             ("Transfer-Encoding: chunked", b"zz\r\n"),
                             ("Transfer-Encoding: chunked", b"1\r\nabc\r\n")):
            request = head("POST", "/render.svg", header) + body
            self.assertEqual(probes.exchange(self.server, request).status, 400, header)

    def test_damaged_requests_always_end(self):
        rng = random.Random(2)
        body = gzip.compress(form(('name="file"', TRIANGLE), ("name=view", b"iso")))
        request = head("POST", "/render?theta=1", "Accept: image/*;q=0.5", "Origin: null",
                       "Content-Type: multipart/form-data; boundary=X", "Content-Encoding: gzip",
                       "X-Request-Id: a", f"Content-Length: {len(body)}") + body
        self.assertEqual(probes.exchange(self.server, request).status, 200)
        for _ in range(400):
            at = rng.randrange(len(request))
            damage = rng.choice((b"", b"\0", b"\r", b"\n", b" ", b'"', b";", b"%", b"\xff"))
            with Wire(self.server, request[:at] + damage + request[at + rng.randrange(9):]) as wire:
                wire.socket.shutdown(socket.SHUT_WR)
        probes.wait_for_metric(self.server, "wireframe_connections", lambda count: count == 1, 9)

    def half_closed(self, path):
        with Wire(self.server, head("GET", path)) as wire:
            wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_OOBINLINE, 1)
            wire.socket.shutdown(socket.SHUT_WR)
            return wire.rest()

    def test_a_client_that_closes_its_side_gets_a_small_answer_and_leaves_a_long_job(self):
        self.assertEqual(self.half_closed("/cube.svg").partition(b"\r\n\r\n")[2],
                         self.get("/cube.svg").body)
        self.assertEqual(self.half_closed("/torus.png?width=6000&fill=gray&lines=all"), b"")


class FormTest(harness.ServerTest):
    FILE = ('name="upload"; filename="a;b.obj"', TRIANGLE)

    def send(self, body, query="", parameters="boundary=X"):
        return self.post(f"/render.json{query}", body,
                         "-H", f"Content-Type: multipart/form-data; {parameters}")

    def test_fields_are_options_and_the_query_wins(self):
        body = form(('name="width"', b"100"), self.FILE, ("name=height", b"50"))
        self.assertEqual([self.send(body).json[side] for side in ("width", "height")], [100, 50])
        self.assertEqual(self.send(body, "?WIDTH=70").json["width"], 70)

    def test_a_mesh_in_fields(self):
        body = form(('name="vertices"', b"0,0,0;1,1,1"), ('name="edges"', b"0,1"),
                    ('name="file"; filename=""', b""))
        self.assertEqual(self.send(body).json["edges"], [[0, 1]])

    def test_boundaries_as_clients_write_them(self):
        for boundary, parameters in (("X", "boundary=X; charset=utf-8"),
                                     ("X", "charset=utf-8;BOUNDARY=X"),
                                     ("a=b c", 'boundary="a=b c"')):
            body = b"a preamble\r\n" + form(self.FILE, boundary=boundary) + b"an epilogue"
            self.assertEqual(self.send(body, parameters=parameters).json["mesh"]["triangles"], 1)

    def test_several_files_are_drawn_together(self):
        gltf, buffer = probes.gltf_triangle("data/é b.bin", height=5)
        scene = ('name="file"; filename="scene.gltf"', gltf)
        for name in ('filename="é b.bin"', "filename*=UTF-8''%C3%A9%20b.bin"):
            body = form((f"name=other; {name}", buffer), self.FILE, scene,
                        ('name="file"; filename="a.bin"', bytes(36)),
                        ('name="file"; filename="README.txt"', b"Print it slowly."))
            mesh = self.send(body).json["mesh"]
            self.assertEqual((mesh["triangles"], mesh["bounds"][1][2]), (2, 5))
        self.assert_problem(self.send(form(scene)), 400, "b.bin")

    def test_broken_forms(self):
        self.assert_problem(self.send(form(self.FILE), parameters="a=b"), 400, "boundary")
        self.assert_problem(self.send(form(self.FILE), parameters="boundary=Y"), 400, "'Y'")
        self.assert_problem(self.send(form(('name="width"', b"9"))), 400, "no file")
        self.assert_problem(self.send(form(self.FILE, ('name="wdth"', b"9"))), 400, "width")

    def test_a_form_cut_at_any_byte_is_refused(self):
        body = form(('name="width"', b"100"), self.FILE)
        with Wire(self.server) as wire:
            for size in range(len(body) - len("\r\n")):
                wire.send(head("POST", "/render.svg", f"Content-Length: {size}",
                               "Content-Type: multipart/form-data; boundary=X") + body[:size])
                self.assert_problem(wire.response(), 400)


class BodyLimitTest(harness.ServerTest):
    flags = ("--max-body", "1M")

    def test_the_limit_is_exact(self):
        for arguments, encode in (((), bytes), (CHUNKED, bytes), (GZIP, gzip.compress)):
            with self.subTest(arguments):
                fits, over = (self.post("/render.svg", encode(probes.padded(size)), *arguments)
                              for size in (LIMIT, LIMIT + 1))
                self.assertEqual(fits.status, 200)
                self.assert_problem(over, 413, "max-body")

    def test_a_gzip_trailer_is_not_believed(self):
        packed = gzip.compress(probes.padded(20 * LIMIT), 1)
        for body in (packed[:-4] + bytes(4), packed + gzip.compress(b"")):
            self.assert_problem(self.post("/render.svg", body, *GZIP), 413, "max-body")

    def test_the_refusal_does_not_wait_for_the_body(self):
        request = head("POST", "/render.svg", f"Content-Length: {1 << 40}")
        self.assert_problem(probes.exchange(self.server, request), 413)

    def test_413_reaches_curl(self):
        for arguments in ((), ("-H", "Expect:"), CHUNKED, (*CHUNKED, "-H", "Expect:")):
            self.assert_problem(self.post("/render.svg", bytes(30 * LIMIT), *arguments), 413)

    def test_413_reaches_python(self):
        self.assertEqual(probes.python_post(self.server, "/render.svg", bytes(30 * LIMIT)), 413)
        self.assertEqual(probes.python_post(self.server, "/render.svg", [bytes(LIMIT)] * 30), 413)

    @unittest.skipUnless(shutil.which("node"), "needs Node.js")
    def test_413_reaches_fetch(self):
        script = """(async () => {
            for (let i = 0; i < 5; i++) {
                const body = Buffer.alloc(30e6);
                console.log(await (await fetch(process.argv[1], {method: "POST", body})).text());
            }
        })()"""
        output = subprocess.check_output(["node", "-e", script, self.server.url("/render.svg")],
                                         timeout=harness.PATIENCE)
        self.assertEqual([json.loads(line)["status"] for line in output.splitlines()], [413] * 5)
