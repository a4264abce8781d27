"""The shipped nginx configuration in front of two local replicas."""

import collections
import concurrent.futures
import http.client
import itertools
import subprocess
import threading
import time
import unittest

import daemons
import formats
import harness
import meshes


class Balanced(unittest.TestCase):
    environment = None

    def setUp(self):
        self.replicas = [harness.Server(env=self.environment) for _ in range(2)]
        self.addCleanup(lambda: [replica.stop() for replica in self.replicas])
        self.port = daemons.free_port()
        shipped = (harness.ROOT / "docker" / "nginx.conf").read_text()
        self.assertIn("listen 8080;", shipped)
        balancer = daemons.nginx({
            "nginx.conf": shipped.replace("listen 8080;", f"listen 127.0.0.1:{self.port};"),
            "replicas.conf": "".join(f"server 127.0.0.1:{replica.port} max_fails=0;\n"
                                     for replica in self.replicas),
        }, self.port, stderr=subprocess.DEVNULL)  # it logs each request that it passes on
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

    def test_health_is_not_cached(self):
        self.assertEqual(self.get("/healthz").status, 200)
        for replica in self.replicas:
            replica.stop()
        self.assertEqual(self.get("/healthz").status, 502)


class TokenTest(Balanced):
    environment = {"WIREFRAME_TOKEN": "open-sesame"}

    def test_cache_gives_nothing_to_those_without_it(self):
        for _ in range(2):
            self.assertEqual(self.get("/cube.svg", "--oauth2-bearer", "open-sesame").status, 200)
            self.assertEqual(self.get("/cube.svg").status, 401)
            self.assertEqual(self.get("/cube.svg", "--oauth2-bearer", "wrong").status, 401)


if __name__ == "__main__":
    unittest.main()
