"""Format x drawing x output x route, sampled: one axis at a time, then seeded mixtures."""

import random
import statistics
import tempfile
from collections import namedtuple
from urllib.parse import parse_qsl

import formats
import harness
import meshes
import timing
from report import megabytes, ms
from samples import HUGE, LARGE, MODES, SMALL, Sample

OUTPUTS = ("svg", "json", "png")
STAGES = ("read", "weld", "prepare", "draw", "write")
FORMATS = [name for name in formats.WRITERS if name != "json-edges"]
CUBE = Sample("cube", "cube", 12)
QUERY_MESH = meshes.scan(100)

Cell = namedtuple("Cell", "sample mode output route", defaults=("hidden", "svg", "POST"))


def by_query(source, query, output):
    target = (f"/cube.{output}?" if source == CUBE.path
              else f"/render.{output}?{formats.query(QUERY_MESH).decode()}&")
    return timing.on_fresh_server(lambda port: timing.call(port, target + query))


def by_command_line(source, query, output):
    with tempfile.TemporaryDirectory() as folder:
        command = [harness.PROGRAM, "render", source, "-o", f"{folder}/drawing.{output}",
                   *(f"--{name}={value}" for name, value in parse_qsl(query))]
        _, peak = timing.execute(command)
        run, = timing.race(lambda: timing.time_command(command))
    run.peak = peak
    return run


def by_library(source, query, output):
    options = [word for pair in parse_qsl(query) for word in pair]
    _warm_up, *runs = timing.run_driver("library_driver", 4, len(timing.CORES), output, source,
                                        *options)
    return timing.middle(runs)


FILE_ROUTES = {"POST": timing.time_upload, "models folder": timing.time_loaded_model,
               "command line": by_command_line, "library": by_library}
ROUTES = {**FILE_ROUTES, "query": by_query}


def measure(cell):
    query = f"up=z&width=800&{MODES[cell.mode]}"
    try:
        return ROUTES[cell.route](cell.sample.path, query, cell.output)
    except timing.Failed as failure:
        return failure


def tabulate(report, title, cells, neighbours=False):
    """`neighbours` are cells that do like work, so that none should cost far more a triangle."""
    note = ("Milliseconds." + neighbours * " Against the median cost of a triangle among rows that "
            "draw the same way, the goal is at most 3×, unless the work itself gives a reason.")
    report.table(title, note, "Cell", "Total", *STAGES, "Peak MB", "ns a triangle",
                 *neighbours * ["To the median"])
    runs = {cell: measure(cell) for cell in dict.fromkeys(cells)}
    costs = {cell: run.ms * 1e6 / cell.sample.triangles
             for cell, run in runs.items() if isinstance(run, timing.Run)}
    for cell, run in runs.items():
        with report.row(", ".join((cell.sample.label, *cell[1:]))) as row:
            if cell not in costs:
                raise run
            row += [ms(run.ms), *(ms(run.stages[s]) if run.stages.get(s) else "" for s in STAGES),
                    megabytes(run.peak), f"{costs[cell]:,.0f}"]
            if neighbours:
                usual = statistics.median(cost for other, cost in costs.items()
                                          if other.mode == cell.mode)
                row.append(report.at_most(costs[cell] / usual, 3))


def mixtures(samples, count):
    """Each value of each axis comes up in turn, in an order of its own."""
    rng = random.Random(1)

    def deal(values):
        return [value for _ in range(count)
                for value in rng.sample(list(values), len(values))][:count]

    return [Cell(samples.generated(kind, SMALL, format_name), *rest) for kind, format_name, *rest
            in zip(*map(deal, (meshes.KINDS, FORMATS, MODES, OUTPUTS, FILE_ROUTES)))]


def table(report, samples):
    if samples.folder:
        return tabulate(report, "Each file", [Cell(sample, mode) for sample
                                              in samples.choose((), (), FORMATS) for mode in MODES])
    tabulate(report, "By format", map(Cell, samples.choose(("scan",), (LARGE,), FORMATS)), True)
    tabulate(report, "By kind of mesh", [Cell(sample, mode) for mode in MODES for sample
                                         in samples.choose(meshes.KINDS, (LARGE,))], True)
    tabulate(report, "By size", [Cell(sample, mode) for mode in MODES for sample in samples.choose(
        ("scan",), (7000, SMALL, LARGE, HUGE))], True)
    scan = samples.generated("scan", LARGE, "ply")
    tabulate(report, "By output", [Cell(scan, mode, output)
                                   for mode in MODES for output in OUTPUTS], True)
    tabulate(report, "By route", [Cell(scan, mode, "svg", route)
                                  for mode in MODES for route in FILE_ROUTES], True)
    tiny = Sample(f"scan {len(QUERY_MESH.triangles)}", None, len(QUERY_MESH.triangles))
    tabulate(report, "Small requests",
             [Cell(sample, mode, output, "query") for sample in (CUBE, tiny)
              for mode, output in zip(3 * list(MODES), ("svg", "svg", "svg", "json", "png"))]
             + [Cell(CUBE, "wireframe", "svg", route) for route in ("command line", "library")])
    tabulate(report, "Mixtures", mixtures(samples, 30))
