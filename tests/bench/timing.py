"""Stopwatches: requests by curl, commands with their peak memory, and alternating runs."""

import itertools
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import harness

TIME_LIMIT = 25  # seconds for one run of anything, unless the caller allows more
RACE_SECONDS = 0.5  # how long quick runs are repeated
DRIVERS = Path(harness.PROGRAM).parent / "bench"
CORES = sorted(os.sched_getaffinity(0))


class Failed(Exception):
    """A run that gave no result. The message goes into the table."""


@dataclass
class Run:
    ms: float
    stages: dict = field(default_factory=dict)  # milliseconds by name
    size: int = 0  # bytes of the answer
    peak: int = 0  # bytes resident


def read_stages(text):
    return {name: float(ms) for name, ms in re.findall(r"(\w+);dur=([\d.]+)", text)}


def call(port, target, body_path=None):
    """One request by curl, from connecting to the last byte. Curl's own start is left out, and it
    prints nothing until its clock has stopped."""
    done = subprocess.run(
        ["curl", "--silent", "--show-error", "--globoff", "--noproxy", "*", "--max-time",
         str(2 * TIME_LIMIT), "--output", os.devnull, "--write-out",
         "%header{server-timing}\n%{http_code} %{size_download} %{time_total}",
         f"http://127.0.0.1:{port}{target}",
         *(["--data-binary", f"@{body_path}"] if body_path else [])],
        capture_output=True, text=True, errors="replace", check=False)
    if done.returncode != 0:
        raise Failed(done.stderr.strip())
    status, size, seconds = done.stdout.splitlines()[-1].split()
    if status != "200":
        raise Failed(f"status {status}")
    return Run(1e3 * float(seconds), read_stages(done.stdout), int(size))


def execute(command, seconds=TIME_LIMIT):
    """Runs a command to its end. Returns its output and its peak memory."""
    # A child of this process would inherit our own peak, so a small parent measures it.
    with tempfile.NamedTemporaryFile("r") as peak:
        done = subprocess.run(["time", "--quiet", "-f", "%M", "-o", peak.name,
                               "timeout", str(seconds), *map(str, command)],
                              capture_output=True, text=True, errors="replace", check=False)
        if done.returncode == 124:
            raise Failed(f"stopped after {seconds} s")
        if done.returncode != 0:
            raise Failed(f"exit {done.returncode}: {' '.join(done.stderr.split())[-80:]}")
        return done.stdout, int(peak.read()) * 1024


def time_command(command):
    """From start to exit, with nothing wrapped around it. Bound it first with `execute`."""
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return Run((time.perf_counter() - start) * 1e3)


def run_driver(name, *arguments):
    """The runs that one of the C drivers reports."""
    output, peak = execute([DRIVERS / name, *arguments])
    return [Run(stages.pop("total"), stages, peak=peak)
            for stages in map(read_stages, output.splitlines()) if stages]


def middle(runs):
    """The run with the median time."""
    ms = statistics.median_low(run.ms for run in runs)
    return next(run for run in runs if run.ms == ms)


def race(*runners, patience=1):
    """The median run of each function. They take turns, so that noise falls on all alike.

    The first round only warms up, unless it is so slow that it has to be the only one.
    """
    start, seconds = time.monotonic(), patience * RACE_SECONDS
    rounds = [[runner() for runner in runners]]
    if time.monotonic() - start < 4 * seconds:
        start, rounds = time.monotonic(), []
        while len(rounds) < 3 or (len(rounds) < 25 and time.monotonic() - start < seconds):
            rounds.append([runner() for runner in runners])
    return [middle(runs) for runs in zip(*rounds)]


def resident_bytes(process, which="VmRSS"):
    """`which` is VmHWM for the peak."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{which}:\s*(\d+)", status)[1]) * 1024


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def serve(*flags, prefix=()):
    return harness.Server("--max-body", "2G", "--timeout", TIME_LIMIT, *flags, prefix=prefix)


def on_fresh_server(request, *flags, prepare=None):
    """The median of `request(port)`, with the peak memory of a server that did nothing else."""
    with serve(*flags) as server:
        if prepare:
            prepare(server.port)
        run, = race(lambda: request(server.port))
        run.peak = resident_bytes(server.process, "VmHWM")
        return run


def time_upload(path, query, output="svg"):
    return on_fresh_server(lambda port: call(port, f"/render.{output}?{query}", path))


def time_loaded_model(path, query, output="svg"):
    """A new view each time of a file in the models folder, once it is loaded."""
    thetas = itertools.count(0.5, 0.001)

    def new_view(port):
        turn = "" if "views=" in query else f"&theta={next(thetas):.3f}"  # a sheet takes none
        return call(port, f"/models/{quote(path.name)}.{output}?{query}{turn}")

    return on_fresh_server(new_view, "--models", path.parent, prepare=new_view)
