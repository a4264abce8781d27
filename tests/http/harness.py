"""Runs the real program for the tests, and calls it with curl.

    class CubeTest(harness.ServerTest):
        flags = ("--max-body", "1M")

        def test_cube(self):
            self.assertEqual(self.get("/cube.json").json["width"], 300)
            self.assert_problem(self.post("/render.svg", b"v 1 2"), 400, "line 1")
"""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("WIREFRAME") or str(ROOT / "build" / "wireframe")
PATIENCE = 120  # seconds; only a hang takes this long, even under a sanitizer


def clean_environment(extra=None):
    """This process's environment without the server's settings, plus `extra`."""
    kept = {name: value for name, value in os.environ.items()
            if name != "PORT" and not name.startswith("WIREFRAME_")}
    return {**kept, **(extra or {})}


def run_program(*arguments, env=None, **options):
    """Runs `wireframe ARGUMENTS` to its end. The output is captured as bytes."""
    return subprocess.run([PROGRAM, *map(str, arguments)], env=clean_environment(env),
                          capture_output=True, timeout=PATIENCE, check=False, **options)


def wait_until(condition, what, seconds=PATIENCE):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.01)
    return value


class Response:
    """`status`, `headers` (by lower-case name), and `body` as bytes, `text` or `json`."""

    def __init__(self, head, body):
        # An interim answer such as 100 Continue comes first.
        status_line, *lines = head.decode("latin-1").strip().split("\r\n\r\n")[-1].split("\r\n")
        self.status = int(status_line.split()[1])
        self.headers = {name.lower(): value.strip()
                        for name, _, value in (line.partition(":") for line in lines)}
        self.body = body

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)


def curl(url, *arguments, stdin=None):
    """Calls `url` with more curl `arguments`. Any status is returned; a failed transfer raises."""
    with tempfile.NamedTemporaryFile() as head:
        done = subprocess.run(
            ["curl", "--silent", "--show-error", "--globoff", "--path-as-is", "--noproxy", "*",
             "--max-time", str(PATIENCE), "--dump-header", head.name, *map(str, arguments), url],
            input=stdin, capture_output=True, check=False)
        if done.returncode != 0:
            raise AssertionError(f"{url[:200]}: {done.stderr.decode()}")
        return Response(head.read(), done.stdout)


class Server:
    """`wireframe serve FLAGS` on a free port. Use it in a `with`, or call `stop`."""

    def __init__(self, *flags, env=None, prefix=()):
        """`prefix` is a command that executes the server, such as ("taskset", "-c", "0")."""
        self._output = tempfile.NamedTemporaryFile()
        port = () if "--port" in flags else ("--port", "0")
        self.process = subprocess.Popen(
            [*prefix, PROGRAM, "serve", *port, *map(str, flags)], env=clean_environment(env),
            stdin=subprocess.DEVNULL, stdout=self._output, stderr=self._output)
        self._last_output = None
        self.port = int(wait_until(self._announced_port, "the server to listen"))
        self.origin = f"http://127.0.0.1:{self.port}"

    def _announced_port(self):
        exited = self.process.poll() is not None
        found = re.search(r'"url":"http://[^"]*:(\d+)', self.output)
        if exited and not found:
            raise AssertionError(f"the server did not start:\n{self.output}")
        return found and found[1]

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()

    @property
    def output(self):
        """All that the server has printed."""
        if self._last_output is not None:
            return self._last_output
        return Path(self._output.name).read_text(errors="replace")

    def stop(self):
        """Fails unless the server exits 0, which a sanitizer's report or a leak prevents."""
        if self._last_output is not None:
            return
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._last_output = self.output
        self._output.close()
        if self.process.returncode != 0:
            raise AssertionError(
                f"the server exited with {self.process.returncode}:\n{self.output[-8000:]}")

    def url(self, path):
        return self.origin + path

    def get(self, path, *arguments):
        """`arguments` go to curl, so this also serves for -F, -X or --head."""
        return curl(self.url(path), *arguments)

    def post(self, path, body, *arguments):
        """`body` is bytes, text, a Path, or a dict to send as JSON."""
        if isinstance(body, Path):
            body = body.read_bytes()
        elif isinstance(body, dict):
            body = json.dumps(body)
        return curl(self.url(path), "--data-binary", "@-", *arguments,
                    stdin=body.encode() if isinstance(body, str) else body)


class ServerTest(unittest.TestCase):
    """Shares one server, `self.server`, among the tests of a class."""

    flags = ()
    environment = None

    @classmethod
    def setUpClass(cls):
        cls.server = Server(*cls.flags, env=cls.environment)
        cls.addClassCleanup(cls.server.stop)

    def get(self, path, *arguments):
        return self.server.get(path, *arguments)

    def post(self, path, body, *arguments):
        return self.server.post(path, body, *arguments)

    def assert_problem(self, response, status, *phrases):
        """The response is a problem+json of that status, whose detail holds each phrase."""
        self.assertEqual(response.status, status, response.body[:500])
        self.assertEqual(response.headers["content-type"], "application/problem+json")
        self.assertEqual(response.json["status"], status)
        for phrase in phrases:
            self.assertIn(phrase, response.json["detail"])
