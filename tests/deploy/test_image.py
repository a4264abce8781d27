"""Builds the container image and calls it with curl.

A Docker engine is used if one answers. Otherwise podman builds the image on a base made by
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
import harness

IMAGE = "localhost/wireframe:test"
BASE = "localhost/wireframe-base:bookworm"
BUILD = ("--file", harness.ROOT / "docker" / "Dockerfile", "--tag", IMAGE, harness.ROOT)
MAX_BYTES = 12_000_000


def run(*command):
    subprocess.run(command, check=True)


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def succeeds(*command):
    return shutil.which(command[0]) and subprocess.run(command, capture_output=True).returncode == 0


def inspect(tool):
    return json.loads(output(tool, "image", "inspect", IMAGE))[0]


class Engine:
    def __init__(self):
        run("docker", "build", *BUILD)
        self.details = inspect("docker")
        self.container = f"wireframe-test-{os.getpid()}"

    def serve(self, port):
        return daemons.running(["docker", "run", "--rm", "--name", self.container, "--read-only",
                                "--cap-drop=ALL", f"--publish=127.0.0.2:{port}:8080",
                                f"--publish=127.0.0.1:{port}:8080", IMAGE], port)

    def succeeds_inside(self, command):
        return succeeds("docker", "exec", self.container, *command)


def make_base():
    """A minimal Debian, from the mirror that this machine's apt uses, if it has one."""
    mirrors = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    with tempfile.TemporaryDirectory() as folder:
        archive = f"{folder}/base.tar"
        run("mmdebstrap", "--variant=minbase", "--mode=root", "bookworm", archive, *mirrors[:1])
        run("podman", "import", archive, BASE)


def unpack(root):
    with tempfile.NamedTemporaryFile() as saved:
        run("podman", "save", "--quiet", "--output", saved.name, IMAGE)
        with tarfile.open(saved.name) as archive:
            for layer in json.load(archive.extractfile("manifest.json"))[0]["Layers"]:
                subprocess.run(["tar", "-x", "-C", root], check=True,
                               input=archive.extractfile(layer).read())
    os.chmod(root, 0o755)


class Chroot:
    def __init__(self):
        if os.geteuid() != 0:
            raise SystemExit("No Docker engine answers, and testing without one needs root.")
        if not succeeds("podman", "image", "exists", BASE):
            make_base()
        run("podman", "build", "--pull=never", "--isolation=chroot", "--format=docker",
            "--layers=false", f"--build-arg=BASE={BASE}", *BUILD)
        self.details = inspect("podman")
        self.prefix = None

    @contextlib.contextmanager
    def serve(self, port):
        config = self.details["Config"]
        with tempfile.TemporaryDirectory() as root:
            unpack(root)
            self.prefix = ["env", "-i", *config["Env"], f"PORT={port}", shutil.which("chroot"),
                           f"--userspec={config['User']}", root]
            with daemons.running(self.prefix + config["Entrypoint"] + config["Cmd"],
                                 port) as process:
                yield process

    def succeeds_inside(self, command):
        return succeeds(*self.prefix, *command)


class ImageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.image = Engine() if succeeds("docker", "info") else Chroot()
        print(f"{type(cls.image).__name__}: the image is {cls.image.details['Size']:,} bytes")

    def test_is_small_and_not_root(self):
        self.assertLessEqual(self.image.details["Size"], MAX_BYTES)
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


if __name__ == "__main__":
    unittest.main()
