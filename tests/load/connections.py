"""The rate of cubes as the number of connections grows."""

import clients
import harness
import timing
from report import megabytes


def run(report, seconds):
    report.table("From 64 to 10,000 connections", f"wrk asks for cubes for {seconds} s. Goal: no "
                 "errors, and at least half the rate of 64 connections.",
                 "Connections", "Requests/s", "Of the first", "p99, ms", "Errors", "Peak MB")
    first_rate = None
    with harness.Server() as server:
        for count in (64, 128, 256, 2000, 10000):
            with report.row(f"{count:,}") as cells:
                result = clients.wrk(server, count, seconds)
                first_rate = first_rate or result.rate
                cells += [f"{result.rate:,.0f}", report.at_least(result.rate / first_rate, 0.5),
                          f"{result.p99_ms:.1f}", report.at_most(result.errors, 0, ""),
                          megabytes(timing.resident_bytes(server.process, "VmHWM"))]
