"""Settings, starting, `wireframe health`, and draining."""

import json
import os
import re
import signal
import socket
import subprocess
import time
import unittest
from pathlib import Path

import harness
import probes
from probes import TRIANGLE, Wire, head

PRIVATE_SHELL = ("unshare", "--map-root-user", "--mount", "sh", "-c")
COVER_CGROUPS = "mount -t tmpfs none /sys/fs/cgroup"


def can_mount_privately():
    return subprocess.run([*PRIVATE_SHELL, COVER_CGROUPS], capture_output=True).returncode == 0


def announced(server):
    return json.loads(server.output.splitlines()[0])


class SettingsTest(unittest.TestCase):
    def assert_refused(self, arguments, phrase, env=None, status=2):
        done = harness.run_program(*arguments, env=env)
        self.assertEqual(done.returncode, status)
        self.assertRegex(done.stderr.decode(), r"^wireframe: [^\n]*\n$")
        self.assertIn(phrase, done.stderr.decode())

    def test_help_and_version(self):
        for arguments in (("--help",), ("serve", "--help")):
            done = harness.run_program(*arguments)
            self.assertEqual(done.returncode, 0)
            self.assertIn(b"--max-body SIZE", done.stdout)
        self.assertRegex(harness.run_program("--version").stdout, rb"^wireframe \d+\.\d+\.\d+\n$")
        self.assertEqual(harness.run_program().returncode, 2)

    def test_a_flag_wins_over_the_environment(self):
        env = {"WIREFRAME_THREADS": "3", "WIREFRAME_MAX_MEMORY": "1G", "WIREFRAME_MODELS": ""}
        with harness.Server("--threads=1", env=env) as server:
            self.assertEqual([announced(server)[key] for key in ("threads", "max_memory")],
                             [1, 1 << 30])

    def test_sizes_as_people_write_them(self):
        for text in ("512M", "512mb", "512Mi", "512 MiB", "0.5G", "524288k", "536870912"):
            with harness.Server("--max-memory", text) as server:
                self.assertEqual(announced(server)["max_memory"], 512 << 20, text)

    def test_threads_follow_the_affinity(self):
        core = str(min(os.sched_getaffinity(0)))
        with harness.Server(prefix=("taskset", "-c", core)) as server:
            self.assertEqual(announced(server)["threads"], 1)

    @unittest.skipUnless(can_mount_privately(), "needs a mount namespace")
    def test_defaults_follow_the_cgroup(self):
        """The server sees a made-up cgroup tree, of each version that this machine lists."""
        listed = Path("/proc/self/cgroup").read_text()
        trees = {"^0::": "echo 50000 100000 >cpu.max; echo 1073741824 >memory.max",
                 ":memory:": "mkdir cpu memory; echo 1073741824 >memory/memory.limit_in_bytes; "
                             "echo 50000 >cpu/cpu.cfs_quota_us; echo 100000 >cpu/cpu.cfs_period_us"}
        for tree in (tree for line, tree in trees.items() if re.search(line, listed, re.M)):
            script = f'{COVER_CGROUPS} && cd /sys/fs/cgroup && {tree} && exec "$@"'
            with harness.Server(prefix=(*PRIVATE_SHELL, script, "sh")) as server:
                self.assertEqual([announced(server)[key] for key in ("threads", "max_memory")],
                                 [1, 768 << 20], tree)

    def test_bad_settings_are_named(self):
        for flags in (("--port", "70000"), ("--port", "80x"), ("--threads", "0"),
                      ("--max-body", "lots"), ("--max-body", "-1M"), ("--timeout", "nan"),
                      ("--max-memory", "512"), ("--log", "loud"), ("--cors", "https://a.example/"),
                      ("--prot", "1"), ("--token", "x"), ("--port",)):
            with self.subTest(flags):
                self.assert_refused(("serve", *flags), flags[0])
        self.assert_refused(("serve",), "WIREFRAME_MAX_BODY", {"WIREFRAME_MAX_BODY": "1X"})
        self.assert_refused(("draw",), "'draw'")
        self.assert_refused(("serve", "--models", __file__), "models folder", status=1)

    def test_a_port_in_use(self):
        with harness.Server() as server:
            self.assert_refused(("serve", "--port", server.port), "already in use", status=1)

    def test_health_finds_the_server_as_serve_would(self):
        with harness.Server() as server:
            port = str(server.port)
            for flags, env in ((("--port", port), {}), ((), {"PORT": port}),
                               ((), {"WIREFRAME_PORT": port, "PORT": "1"}),
                               ((), {"WIREFRAME_PORT": "tcp://localhost:1", "PORT": port}),
                               ((), {"WIREFRAME_HOST": "0.0.0.0", "PORT": port})):
                self.assertEqual(harness.run_program("health", *flags, env=env).returncode, 0, env)
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            self.assert_refused(("health", "--port", closed.getsockname()[1]), "cannot reach",
                                status=1)


def refuses_connections(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


def begin_draining(server, number=signal.SIGTERM):
    server.process.send_signal(number)
    harness.wait_until(lambda: '"draining"' in server.output, "the server to drain")


class DrainTest(unittest.TestCase):
    UPLOAD = head("POST", "/render.svg", f"Content-Length: {len(TRIANGLE)}", "Expect: 100-continue")

    def test_what_is_in_flight_is_finished(self):
        with harness.Server("--threads", "1") as server, Wire(server, self.UPLOAD) as upload, \
                Wire(server, head("GET", probes.LONG_JOB)) as job, Wire(server) as probe, \
                Wire(server) as late, Wire(server) as idle:
            self.assertEqual(upload.response().status, 100)
            begin_draining(server)
            harness.wait_until(lambda: refuses_connections(server), "the listener to close")
            probe.send(head("GET", "/healthz"))
            late.send(head("GET", "/cube.svg"))
            upload.send(TRIANGLE)
            responses = [wire.response() for wire in (probe, late, upload)]
            self.assertEqual([(each.status, each.headers["connection"]) for each in responses],
                             [(503, "close"), (200, "close"), (200, "close")])
            self.assertEqual(job.response().status, 200)
            self.assertEqual(idle.rest(), b"")
            self.assertEqual(server.process.wait(harness.PATIENCE), 0)

    def test_an_aborted_upload_does_not_hold_up_the_exit(self):
        with harness.Server("--threads", "2") as server, Wire(server, head("GET", "/")) as idle:
            self.assertEqual(idle.response().status, 200)
            with Wire(server, head("POST", "/render.svg", "Content-Length: 9")):
                time.sleep(0.25)  # long enough for its loop to note that it is busy
            begin_draining(server)
            self.assertEqual(server.process.wait(30), 0)

    def test_a_delay_keeps_serving_while_health_fails(self):
        with harness.Server("--drain-delay", "600") as server:
            begin_draining(server)
            self.assertEqual(server.get("/cube.svg").status, 200)
            self.assertEqual(harness.run_program("health", "--port", server.port).returncode, 1)
            server.process.send_signal(signal.SIGINT)

    def test_a_second_interrupt_does_not_wait(self):
        with harness.Server("--threads", "1") as server, Wire(server, self.UPLOAD) as upload, \
                Wire(server, head("GET", probes.LONG_JOB)), \
                Wire(server, head("GET", probes.LONG_JOB)):
            self.assertEqual(upload.response().status, 100)
            begin_draining(server, signal.SIGINT)
            server.process.send_signal(signal.SIGINT)
            self.assertEqual(upload.rest(), b"")
