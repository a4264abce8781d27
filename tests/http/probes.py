"""Ways to reach and observe the server that curl does not offer."""

import http.client
import json
import os
import re
import socket
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import harness

sys.path.append(str(harness.ROOT / "tests" / "bench"))
import formats  # noqa: E402
import meshes  # noqa: E402

TRIANGLE = b"v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"
# A short request for a long job.
LONG_JOB = "/torus.png?width=3000&fill=gray"


def mesh_bytes(triangles, format_name="obj"):
    return formats.WRITERS[format_name](meshes.generate("scan", triangles))


def padded(size):
    """The triangle, in an OBJ file of exactly `size` bytes."""
    comments = (b"#" * 999 + b"\n") * (size // 1000 + 1)
    return TRIANGLE + comments[len(comments) - (size - len(TRIANGLE)):]


def gltf_triangle(uri, height=1):
    """A .gltf that keeps its one triangle in the file `uri`, and that file's bytes."""
    document = {
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": uri, "byteLength": 36}]}
    return json.dumps(document).encode(), struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, height)


def head(method, target, *headers):
    lines = (f"{method} {target} HTTP/1.1", "Host: localhost", *headers, "", "")
    return "\r\n".join(lines).encode()


class Wire:
    """A bare connection. Use it in a `with`."""

    def __init__(self, server, first_bytes=b"", receive_buffer=None):
        self.socket = socket.socket()
        self.socket.settimeout(harness.PATIENCE)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self._reader = self.socket.makefile("rb")
        self.socket.connect(("127.0.0.1", server.port))
        self.send(first_bytes)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self._reader.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)

    def response(self, with_body=True):
        """The next response, be it an interim one."""
        lines = b"".join(iter(self._line, b"\r\n"))
        found = harness.Response(lines, b"")
        if with_body:
            length = 0 if found.status == 304 else int(found.headers.get("content-length", 0))
            found.body = self._reader.read(length)
        return found

    def _line(self):
        line = self._reader.readline()
        if not line:
            raise ConnectionError("the server closed the connection without an answer")
        return line

    def rest(self):
        """All that comes until the server closes the connection."""
        try:
            return self._reader.read()
        except ConnectionResetError:
            return b""


def exchange(server, request):
    with Wire(server, request) as wire:
        return wire.response()


def python_post(server, path, body):
    """The status. Like most Python clients, this sends the whole body before it reads."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=harness.PATIENCE)
    try:
        connection.request("POST", path, body)
        response = connection.getresponse()
        response.read()
        return response.status
    finally:
        connection.close()


def at_once(count, action):
    """The results of calling `action` in that many threads."""
    with ThreadPoolExecutor(count) as pool:
        return [future.result() for future in [pool.submit(action) for _ in range(count)]]


def metrics(server):
    """Each sample by its name, labels included."""
    page = exchange(server, head("GET", "/metrics")).text
    return {name: float(value) for name, value in re.findall(r"^([^#\n]\S*) (\S+)$", page, re.M)}


def wait_for_metric(server, name, condition, seconds=harness.PATIENCE):
    harness.wait_until(lambda: condition(metrics(server).get(name, 0)), name, seconds)


def logged_requests(server):
    lines = map(json.loads, server.output.splitlines())
    return [line for line in lines if line["message"] == "request"]


def descriptor_count(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


def is_sanitized():
    """A sanitizer's own memory makes the process's size meaningless."""
    return bool(re.search(rb"__[at]san_init", Path(harness.PROGRAM).read_bytes()))
