"""Runs other people's servers on loopback, for tests and benchmarks."""

import contextlib
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import harness

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def running(command, port, **options):
    """Runs `command` for as long as the block, which starts once it listens on `port`."""
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            harness.wait_until(lambda: process.poll() is not None or is_listening(port),
                               f"{command[0]} to listen")
            if process.returncode is not None:
                raise AssertionError(f"{command[0]} exited with {process.returncode}")
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def nginx(files, port, prefix=(), **options):
    """Runs nginx in a folder of its own. `files` maps names to text, and has an nginx.conf."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # under root, the workers run as nobody
        for name, text in files.items():
            Path(folder, name).write_text(text)
        with running([*prefix, NGINX, "-p", folder, "-c", f"{folder}/nginx.conf", "-e", "stderr",
                      "-g", "daemon off;"], port, **options) as process:
            yield process
