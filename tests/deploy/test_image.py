"""Builds both container images and calls them with curl.

A Docker engine is used if one answers. Otherwise podman builds an image on a base made by
mmdebstrap, and it runs unpacked under chroot, which needs root but no container runtime.
"""

import contextlib
import json
import os
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

import daemons
import draco_files
import harness
import iges_files
import step_files

BASE = "localhost/wireframe-base:bookworm"
MICROMAMBA = "localhost/wireframe-micromamba:test"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
PODMAN_BUILD = ("podman", "build", "--pull=never", "--isolation=chroot", "--format=docker")
BUILD = ("--file", harness.ROOT / "docker" / "Dockerfile", harness.ROOT)


def run(*command):
    subprocess.run(command, check=True)


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def succeeds(*command):
    return shutil.which(command[0]) and subprocess.run(command, capture_output=True).returncode == 0


def inspect(tool, tag):
    return json.loads(output(tool, "image", "inspect", tag))[0]


class Engine:
    def __init__(self, tag, flags):
        run("docker", "build", "--tag", tag, *flags, *BUILD)
        self.tag = tag
        self.details = inspect("docker", tag)
        self.container = f"wireframe-test-{os.getpid()}"

    def serve(self, port):
        return daemons.running(["docker", "run", "--rm", "--name", self.container, "--read-only",
                                "--cap-drop=ALL", f"--publish=127.0.0.2:{port}:8080",
                                f"--publish=127.0.0.1:{port}:8080", self.tag], port)

    def succeeds_inside(self, command):
        return succeeds("docker", "exec", self.container, *command)


def make_base():
    """A minimal Debian, from the mirror that this machine's apt uses, if it has one."""
    mirrors = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    with tempfile.TemporaryDirectory() as folder:
        archive = f"{folder}/base.tar"
        run("mmdebstrap", "--variant=minbase", "--mode=root", "bookworm", archive, *mirrors[:1])
        run("podman", "import", archive, BASE)


def make_micromamba():
    """Stands in for its makers' image, which is a Debian with the program and certificates."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(shutil.which("micromamba"), folder)
        shutil.copy(CERTIFICATES, folder)
        Path(folder, "Dockerfile").write_text(f"FROM {BASE}\nCOPY micromamba /usr/bin/\n"
                                              f"COPY ca-certificates.crt {CERTIFICATES}\n")
        run(*PODMAN_BUILD, "--tag", MICROMAMBA, folder)


def unpack(tag, root):
    with tempfile.NamedTemporaryFile() as saved:
        run("podman", "save", "--quiet", "--output", saved.name, tag)
        with tarfile.open(saved.name) as archive:
            for layer in json.load(archive.extractfile("manifest.json"))[0]["Layers"]:
                subprocess.run(["tar", "-x", "-C", root], check=True,
                               input=archive.extractfile(layer).read())
    os.chmod(root, 0o755)


class Chroot:
    def __init__(self, tag, flags):
        if os.geteuid() != 0 or not shutil.which("micromamba"):
            raise SystemExit("No Docker engine answers, and testing without one needs root and "
                             "micromamba.")
        if not succeeds("podman", "image", "exists", BASE):
            make_base()
        if not succeeds("podman", "image", "exists", MICROMAMBA):
            make_micromamba()
        run(*PODMAN_BUILD, f"--build-arg=BASE={BASE}", f"--build-arg=MICROMAMBA={MICROMAMBA}",
            "--tag", tag, *flags, *BUILD)
        self.tag = tag
        self.details = inspect("podman", tag)
        self.prefix = None

    @contextlib.contextmanager
    def serve(self, port):
        config = self.details["Config"]
        with tempfile.TemporaryDirectory() as root:
            unpack(self.tag, root)
            self.prefix = ["env", "-i", *config["Env"], f"PORT={port}", shutil.which("chroot"),
                           f"--userspec={config['User']}", root]
            with daemons.running(self.prefix + config["Entrypoint"] + config["Cmd"],
                                 port) as process:
                yield process

    def succeeds_inside(self, command):
        return succeeds(*self.prefix, *command)


class PlainImageTest(unittest.TestCase):
    tag, flags, max_bytes = "localhost/wireframe:test", (), 15_000_000

    @classmethod
    def setUpClass(cls):
        cls.image = (Engine if succeeds("docker", "info") else Chroot)(cls.tag, cls.flags)
        print(f"{type(cls.image).__name__}: {cls.tag} is {cls.image.details['Size']:,} bytes")

    def answers(self, *files):
        port = daemons.free_port()
        origin = f"http://127.0.0.1:{port}"
        with self.image.serve(port):
            # An engine's proxy listens before the server does.
            harness.wait_until(lambda: succeeds("curl", "--noproxy", "*", origin), "the server", 30)
            return [harness.curl(f"{origin}/render.json?fields=vertices", "--data-binary", "@-",
                                 stdin=file) for file in files]

    def test_reads_draco_and_utf16(self):
        text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n".encode("utf-16")
        for answer, vertices in zip(self.answers(draco_files.tetrahedron(), text), (4, 3)):
            self.assertEqual(answer.status, 200, answer.body)
            self.assertEqual(len(answer.json["vertices"]), vertices)

    def test_step_and_iges(self):
        for answer in self.answers(step_files.block(), iges_files.block()):
            self.assertEqual(answer.status, 415)
            self.assertIn("make deps cad run", answer.json["detail"])

    def test_is_small_and_not_root(self):
        self.assertLessEqual(self.image.details["Size"], self.max_bytes)
        self.assertEqual(self.image.details["Config"]["User"], "65532:65532")

    def test_serves_and_stops(self):
        details = self.image.details
        _, *health = (details.get("Healthcheck") or details["Config"]["Healthcheck"])["Test"]
        port = daemons.free_port()
        origin = f"http://127.0.0.2:{port}"  # a server bound to 127.0.0.1 alone would not answer
        part = Path(harness.ROOT, "docs", "examples", "bracket.stl")
        with self.image.serve(port) as process:
            harness.wait_until(lambda: self.image.succeeds_inside(health), "the health check", 30)
            self.assertEqual(harness.curl(f"{origin}/cube.json").json["points"][0],
                             [75.460677, 208.037944])
            self.assertIn("<path", harness.curl(f"{origin}/render.svg", "-F", f"f=@{part}").text)
            picture = harness.curl(f"{origin}/render.png?fill=tan", "--data-binary", f"@{part}")
            self.assertEqual(picture.body[:4], b"\x89PNG")
            self.assertIn("text/html", harness.curl(f"{origin}/").headers["content-type"])
            process.terminate()
            self.assertEqual(process.wait(harness.PATIENCE), 0)
            self.assertFalse(self.image.succeeds_inside(health))


class CadImageTest(PlainImageTest):
    tag, flags, max_bytes = "localhost/wireframe:cad-test", ("--target", "cad"), 100_000_000

    def test_step_and_iges(self):
        for answer in self.answers(step_files.block(), iges_files.block()):
            self.assertEqual(answer.status, 200, answer.body)
            self.assertEqual(len(answer.json["vertices"]), 8)


if __name__ == "__main__":
    unittest.main()
