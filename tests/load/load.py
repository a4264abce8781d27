"""Puts a local server under load, prints the figures, and fails if a goal is missed.

LOAD_SECONDS (default 10) is the length of each measurement, and SOAK_SECONDS (600) of the soak.
"""

import os
import resource
import sys
import time

import connections
import latency
import memory
import soak
from report import Report

PARTS = {"connections": connections.run, "latency": latency.run, "memory": memory.run,
         "soak": soak.run}


def main(names):
    if not set(names) <= set(PARTS):
        sys.exit(f"{__doc__}\nThe parts are: {', '.join(PARTS)}")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    report, start = Report(), time.monotonic()
    for name in names or PARTS:
        variable, default = ("SOAK_SECONDS", 600) if name == "soak" else ("LOAD_SECONDS", 10)
        PARTS[name](report, int(os.environ.get(variable) or default))
    report.conclude(time.monotonic() - start)
    sys.exit(1 if report.missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
