"""The sections that hold the product against itself: what more work may cost."""

import itertools

import meshes
import timing
from report import megabytes, ms
from samples import LARGE, MODES, SMALL


def idle_bytes():
    with timing.serve() as server:
        server.get("/cube.svg")
        return timing.resident_bytes(server.process)


def thumbnail(report, samples):
    report.table("Shaded thumbnails", "A 512 px PNG with `fill`, against the SVG of the same STL. "
                 "Goal at most 2×.", "Mesh", "SVG ms", "PNG ms", "Ratio")
    for sample in samples.choose(("scan", "plate", "assembly"), (100_000,), ("stl",)):
        with report.row(sample.label) as cells, timing.serve() as server:
            svg, png = timing.race(
                lambda: timing.call(server.port, "/render.svg?width=512", sample.path),
                lambda: timing.call(server.port, "/render.png?width=512&fill=tan", sample.path))
            cells += [ms(svg.ms), ms(png.ms),
                      report.at_most(png.ms / svg.ms, 2, applies=samples.goals_apply(sample))]


def scaling(report, samples):
    report.table("Ten times the triangles", "Hidden lines removed, from upload to last byte. "
                 "Memory is the peak above idle. Ratios are corrected to exactly ten times the "
                 "triangles. Goal at most 12×.", "Mesh", "Small ms", "Large ms", "Time",
                 "Small MB", "Large MB", "Memory")
    idle = idle_bytes()
    for kind, lines in itertools.product(meshes.KINDS, ("feature", "all")):
        pair = samples.generated(kind, LARGE // 10), samples.generated(kind, LARGE)
        correction = 10 * pair[0].triangles / pair[1].triangles
        with report.row(f"{pair[1].label}, lines={lines}") as cells:
            small, large = (timing.time_upload(sample.path, f"up=z&lines={lines}")
                            for sample in pair)
            low, high = max(small.peak - idle, 1), large.peak - idle
            cells += [ms(small.ms), ms(large.ms),
                      report.at_most(large.ms / small.ms * correction, 12),
                      megabytes(low), megabytes(high), report.at_most(high / low * correction, 12)]


def memory(report, samples):
    report.table("Memory", "The server's peak, less its idle size, the body and the answer. Goal "
                 "at most 150 bytes a triangle, and 10 MB when idle.",
                 "Work", "Peak MB", "Body MB", "Answer MB", "Result")
    idle = idle_bytes()
    with report.row("idle") as cells:
        cells += [megabytes(idle), "", "", report.at_most(idle / 1e6, 10, " MB")]
    chosen = samples.choose(("scan",), (SMALL, LARGE), ("obj", "stl", "json"))
    for sample, mode in itertools.product(chosen, ("wireframe", "hidden")):
        with report.row(f"{sample.label}, {mode}") as cells:
            run, body = timing.time_upload(sample.path, MODES[mode]), sample.path.stat().st_size
            each = (run.peak - idle - body - run.size) / sample.triangles
            cells += [megabytes(run.peak), megabytes(body), megabytes(run.size),
                      report.at_most(each, 150, " B", samples.goals_apply(sample))]
