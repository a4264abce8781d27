"""Sources of load."""

import collections
import contextlib
import re
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import harness
import timing

WrkResult = collections.namedtuple("WrkResult", "rate p99_ms errors")


def wrk(server, connections, seconds):
    """Cubes from changing angles, as fast as the server answers."""
    output, _ = timing.execute(
        ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", "--latency",
         "-s", harness.ROOT / "tests" / "bench" / "changing_theta.lua", server.origin],
        seconds + 60)
    p99, unit = re.search(r"99% +([\d.]+)(\w+)", output).groups()
    faults = "".join(re.findall(r"(?:Socket errors|responses):(.*)", output))
    return WrkResult(float(re.search(r"Requests/sec: *([\d.]+)", output)[1]),
                     float(p99) * {"us": 1e-3, "ms": 1, "s": 1e3}[unit],
                     sum(map(int, re.findall(r"\d+", faults))))


def curl_upload(server, path, *arguments):
    """The status, or curl's complaint."""
    done = subprocess.run(["curl", "-sS", "--noproxy", "*", "-o", "/dev/null", "-w", "%{http_code}",
                           "-X", "POST", "-T", path, *arguments, server.url("/render.svg")],
                          capture_output=True, text=True, check=False)
    return done.stderr.strip() or int(done.stdout)


@contextlib.contextmanager
def repeating(actions):
    """Calls each function over and over, in a thread of its own. Counts their results, and the
    names of the network errors that they raise; the counts are complete after the block."""
    results, stop = collections.Counter(), threading.Event()

    def repeat(action):
        counts = collections.Counter()
        while not stop.is_set():
            try:
                counts[action()] += 1
            except OSError as error:
                counts[type(error).__name__] += 1
        return counts

    with ThreadPoolExecutor(len(actions)) as pool:
        futures = [pool.submit(repeat, action) for action in actions]
        try:
            yield results
        finally:
            stop.set()
        for future in futures:
            results.update(future.result())


def listed(results):
    return ", ".join(f"{count:,} × {result}" for result, count in results.most_common())
