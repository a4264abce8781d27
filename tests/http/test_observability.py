"""Metrics and logs."""

import json
import re
import shutil
import signal
import subprocess
import types
import unittest
from datetime import datetime

import harness
import probes


def make_requests(server):
    server.get("/cube.svg")
    server.post("/render.svg", probes.TRIANGLE)
    server.get("/cube.svg?rho=x")


class MetricsTest(harness.ServerTest):
    flags = ("--threads", "3", "--max-memory", "64M")

    def test_requests_are_counted_over_all_loops(self):
        with harness.Server(*self.flags) as server:
            probes.at_once(6, lambda: make_requests(server))
            found = probes.metrics(server)
        self.assertEqual({name: value for name, value in found.items() if "requests_total" in name},
                         {'wireframe_requests_total{route="shape",status="200"}': 6,
                          'wireframe_requests_total{route="shape",status="400"}': 6,
                          'wireframe_requests_total{route="render",status="200"}': 6})
        buckets = [value for name, value in found.items() if '_bucket{route="shape"' in name]
        self.assertEqual(buckets, sorted(buckets))
        self.assertEqual(buckets[-1], 12)
        self.assertEqual(found['wireframe_request_duration_seconds_count{route="shape"}'], 12)
        self.assertEqual(found["wireframe_memory_budget_bytes"], 64 << 20)

    @unittest.skipUnless(shutil.which("promtool"), "needs promtool")
    def test_prometheus_accepts_the_page(self):
        make_requests(self.server)
        done = subprocess.run(["promtool", "check", "metrics"], input=self.get("/metrics").body,
                              capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)


class LogTest(harness.ServerTest):
    def test_levels(self):
        cube, mesh, error = ("GET", 200), ("POST", 200), ("GET", 400)
        for flags, expected in (((), [mesh, error]), (("--log", "off"), []),
                                (("--log", "error"), [error]),
                                (("--log", "all"), [cube, mesh, error])):
            with self.subTest(flags), harness.Server(*flags) as server:
                make_requests(server)
                self.assertEqual([(line["method"], line["status"])
                                  for line in probes.logged_requests(server)], expected)

    def test_a_line_describes_its_request(self):
        response = self.post("/render.svg?view=iso", probes.TRIANGLE)
        line = probes.logged_requests(self.server)[-1]
        datetime.strptime(line["time"], "%Y-%m-%dT%H:%M:%S.%fZ")
        self.assertEqual(line["request_id"], response.headers["x-request-id"])
        self.assertEqual((line["path"], line["bytes_in"], line["bytes_out"]),
                         ("/render.svg", len(probes.TRIANGLE), len(response.body)))

    def test_a_plain_request_id_is_kept(self):
        for given, kept in (("abc-123", True), ('a"b', False), ("x" * 200, False)):
            self.get("/nothing", "-H", f"X-Request-Id: {given}")
            self.assertEqual(probes.logged_requests(self.server)[-1]["request_id"] == given, kept)

    def test_any_path_stays_one_line_of_json(self):
        self.get("/%ff%22%0a%1b%5c")
        self.assertEqual(probes.logged_requests(self.server)[-1]["path"], '/%FF"%0A%1B\\')
        self.assertNotIn("\ufffd", self.server.output)

    def test_a_log_that_nobody_reads_does_not_stop_the_server(self):
        with subprocess.Popen([harness.PROGRAM, "serve", "--port", "0"], stderr=subprocess.PIPE,
                              env=harness.clean_environment()) as process:
            try:
                url = json.loads(process.stderr.readline())["url"]
                server = types.SimpleNamespace(port=int(re.search(r"\d+$", url)[0]))
                with probes.Wire(server) as wire:
                    for _ in range(1000):
                        wire.send(probes.head("GET", "/" + "x" * 400))
                        self.assertEqual(wire.response().status, 404)
                self.assertGreater(probes.metrics(server)["wireframe_log_lines_dropped_total"], 0)
            finally:
                process.send_signal(signal.SIGTERM)
            self.assertEqual(process.wait(harness.PATIENCE), 0)
