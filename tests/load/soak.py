"""Good, bad, slow and aborted requests for a long time."""

import gzip
import random
import select
import socket
import struct
import tempfile
import time
from pathlib import Path

import clients
import harness
import probes
import timing
from probes import Wire, head
from report import megabytes

ROUNDS = 5
QUIET_SECONDS = 3  # the server hands back spare memory within this time


def post(body, *headers, target="/render.svg"):
    return head("POST", target, f"Content-Length: {len(body)}", *headers) + body


class Visitors:
    """Each method plays one client, and returns whether the server did as it should."""

    def __init__(self, server, folder):
        self.server, self.model, self.rng = server, folder / "part.stl", random.Random(1)
        self.meshes = [probes.mesh_bytes(size, name) for size in (100, 3000, 60000)
                       for name in ("obj", "stl", "ply", "glb", "3mf")]
        self.uploads = []
        self.packed = gzip.compress(self.meshes[5])

    def status(self, request):
        time.sleep(self.rng.random() / 100)
        return probes.exchange(self.server, request).status

    def good(self):
        target = f"/render.{self.rng.choice(('svg', 'json', 'png'))}?theta={self.rng.random()}"
        return self.status(self.rng.choice((
            head("GET", "/cube.svg"), head("GET", "/metrics"), head("GET", "/models/"),
            head("GET", "/cube.svg?spin=12&hatch=4"), head("GET", "/torus.svg?views=auto"),
            head("GET", "/", "Accept-Encoding: gzip"), post(self.packed, "Content-Encoding: gzip"),
            post(self.rng.choice(self.meshes), "Accept-Encoding: gzip", target=target)))) == 200

    def changing_model(self):
        if not self.model.exists() or self.rng.random() < 0.1:
            self.model.write_bytes(self.rng.choice(self.meshes))
        return self.status(head("GET", "/models/part.stl.svg")) == 200

    def uploading(self):
        """Most are left to be evicted. So a 404 is right too."""
        url = probes.exchange(self.server, post(self.rng.choice(self.meshes), target="/uploads"))
        self.uploads.append(url.json["url"])
        method = self.rng.choice(("GET", "GET", "DELETE"))
        target = f"{self.rng.choice(self.uploads[-9:])}.svg?theta={self.rng.random()}"
        return url.status == 201 and self.status(head(method, target)) in (200, 204, 404)

    def bad(self):
        request, status = self.rng.choice((
            (head("GET", "/cube.svg?rho=x", "Accept: image/*"), 400), (head("GET", "/x"), 404),
            (head("GET", "/" + "x" * 17000), 414), (post(bytes(9 << 20)), 413),
            (head("GET", "/cube.png?width=99999"), 422), (post(self.meshes[6][:-70]), 400),
            (post(self.packed[:-9], "Content-Encoding: gzip"), 400)))
        return self.status(request) == status

    def slow(self):
        start = self.rng.choice((b"GET /", b"GET / HTTP/1.1\r\nX: ", post(bytes(1 << 20))[:99]))
        with Wire(self.server, start) as wire:
            while not select.select([wire.socket], [], [], 0.1)[0]:
                wire.send(b"x")
            return wire.rest()[:12] in (b"", b"HTTP/1.1 408")

    def aborted(self):
        request = post(self.rng.choice(self.meshes), target="/render.json?lines=all")
        with Wire(self.server, request[:self.rng.randrange(2 * len(request))]) as wire:
            time.sleep(self.rng.random() / 20)
            if self.rng.random() < 0.5:  # with a reset
                wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        return True

    def all(self):
        return [self.good, self.good, self.changing_model, self.uploading, self.bad, self.slow,
                self.slow, self.aborted]

    def leave(self):
        """Waits until the server is at rest, with the same model in its cache as last time."""
        while self.uploads:
            probes.exchange(self.server, head("DELETE", self.uploads.pop()))
        self.model.write_bytes(self.meshes[0])
        self.status(head("GET", "/models/part.stl.svg"))
        time.sleep(QUIET_SECONDS)


def run(report, seconds):
    report.table("Soak", f"Good, bad, slow and aborted requests for {seconds} s, measured at rest "
                 "after each round. Goal: every answer as expected, the descriptors of the start, "
                 "and at most 2 MB more resident than after the first round.",
                 "Seconds", "Requests", "Unexpected", "Resident MB", "Growth", "Extra descriptors")
    with tempfile.TemporaryDirectory() as folder, harness.Server(
            "--models", folder, "--max-body", "8M", "--timeout", "5", "--log", "off",
            "--list-models", "--max-uploads", "32M") as server:
        visitors, descriptors = Visitors(server, Path(folder)), probes.descriptor_count(server)
        first_resident = None
        for number in range(1, ROUNDS + 1):
            with report.row(f"{seconds * number / ROUNDS:.0f}") as cells:
                with clients.repeating(visitors.all()) as results:
                    time.sleep(seconds / ROUNDS)
                visitors.leave()
                resident = timing.resident_bytes(server.process)
                first_resident = first_resident or resident
                cells += [f"{results.total():,}",
                          report.at_most(results.total() - results[True], 0, ""),
                          megabytes(resident),
                          report.at_most((resident - first_resident) / 1e6, 2, " MB"),
                          report.at_most(probes.descriptor_count(server) - descriptors, 0, "")]
