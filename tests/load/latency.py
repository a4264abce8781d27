"""The cube's latency while every worker is busy."""

import statistics
import time

import clients
import harness
import meshes
import probes
import timing


def paced_p99_ms(server, seconds):
    """One client that pauses between requests, so that each must wake a sleeping loop."""
    times, end = [], time.monotonic() + seconds
    with probes.Wire(server) as wire:
        while time.monotonic() < end:
            start = time.perf_counter()
            wire.send(probes.head("GET", f"/cube.svg?theta={len(times) / 1000}"))
            if wire.response().status != 200:
                raise timing.Failed("a cube was refused")
            times.append((time.perf_counter() - start) * 1e3)
            time.sleep(0.002)
    return statistics.quantiles(times, n=100)[-1]


def saturating_p99_ms(server, seconds):
    result = clients.wrk(server, 16, seconds)
    if result.errors:
        raise timing.Failed(f"wrk saw {result.errors} errors")
    return result.p99_ms


def run(report, seconds):
    mesh = meshes.cached_file("scan", 1_000_000, "stl")
    report.table("The cube while every worker is busy", "Three clients for each worker post a "
                 "million triangles, again and again. Goal: a p99 under 10 ms, with all workers "
                 "busy in nine samples of ten.", "Cubes", "p99", "Workers all busy", "Meshes")
    with harness.Server("--log", "off") as server:
        workers = int(probes.metrics(server)["wireframe_workers"])

        def all_busy():
            time.sleep(0.05)
            return probes.metrics(server)["wireframe_workers_busy"] == workers

        for label, measure in (("one every 2 ms", paced_p99_ms),
                               ("16 connections, no pause", saturating_p99_ms)):
            with report.row(label) as cells:
                uploaders = [lambda: clients.curl_upload(server, mesh)] * (3 * workers)
                with clients.repeating(uploaders) as statuses:
                    harness.wait_until(all_busy, "the workers to be busy")
                    with clients.repeating([all_busy]) as samples:
                        p99 = measure(server, seconds)
                cells += [report.at_most(p99, 10, " ms"),
                          report.at_least(samples[True] / samples.total(), 0.9),
                          clients.listed(statuses)]
