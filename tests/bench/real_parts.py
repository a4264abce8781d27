"""Parts of the size that people print and machine: against the peers, and feature by feature."""

import shutil
import statistics

import full_table
import held_out
import peers
import timing
from report import ms
from samples import Sample, count_triangles

SHEET = "views=auto&title=Part"
# A name, the options, the type, and the most that it may cost against the plain drawing.
FEATURES = [
    ("crease=30deg", "crease=30deg", "svg", None),
    ("dashed", "hidden=dash", "svg", None),
    ("outline", "lines=outline", "svg", None),
    ("filled", "fill=model", "svg", 2),
    ("exploded", "explode=0.5", "svg", 2),
    ("sectioned", "section=y", "svg", 2),
    ("balloons", "explode=0.5&balloons=true", "svg", None),
    ("slices", "slices=60", "svg", 3),
    ("hatch", "hatch=3", "svg", 3),
    ("labels", "axes=20&marks=0,0,0:Origin", "svg", None),
    ("spin of 12", "spin=12", "svg", None),
    ("holes", "fields=holes", "json", None),
    ("layers", "fields=layers", "json", None),
    ("shaded PNG", "fill=model", "png", None),
    ("DXF", "page=a4", "dxf", None),
    ("sheet", SHEET, "pdf", None),
]


def sample_of(path):
    return Sample(f"{path.stem} {count_triangles(path):,}", path, count_triangles(path))


def printers():
    """The beds and frames that printers' makers gave to Cura, out of Debian's package: for each
    maker, the first binary STL of 2,000 to 40,000 triangles. Most are assemblies."""
    def fill(made, scratch):
        held_out.unpack(scratch, "cura")
        makers = {}
        for path in sorted(scratch.glob("usr/share/cura/resources/meshes/*.[sS][tT][lL]")):
            count = int.from_bytes(path.read_bytes()[80:84], "little")
            if path.stat().st_size == 84 + 50 * count and 2000 <= count <= 40_000:
                makers.setdefault(path.name[:3].lower(), path)
        for path in makers.values():
            path.rename(made / f"{path.stem}.stl")

    if not shutil.which("apt-get"):
        return []
    return sorted(held_out.cached_folder("printers", fill).glob("*.stl"))


def part_sets(samples):
    """Binary STL files, each perhaps beside the STEP file that it was cut from."""
    if samples.folder:
        return {"Your parts": sorted(samples.folder.resolve().glob("*.stl"))}
    sets = {"Parts of the corpus": sorted(peers.CORPUS.glob("cad/*.stl")) if peers.CORPUS else [],
            "Held-out parts": held_out.small_parts()}
    return {name: paths[:2] if samples.quick else paths for name, paths in sets.items() if paths}


def add_mean(report, ratios, goals, blanks):
    """`ratios` has a tuple for each part, and `goals` a goal and a floor for each column."""
    with report.row("geometric mean") as cells:
        cells += [""] * blanks + [report.at_least(statistics.geometric_mean(column), *goal)
                                  for column, goal in zip(zip(*ratios), goals)]


def parts(report, samples):
    title = "Real parts against Blender"
    if not peers.is_ready(report, title, "blender"):
        return
    sets = part_sets(samples)
    if not (samples.folder or samples.quick) and (beds := printers()):
        sets["Printers"] = beds
    for name, paths in sets.items():
        report.table(f"{title}: {name.lower()}", "The same OBJ for both. Goal 10× (floor 7×) with "
                     "crease=30deg, and 7× (floor 4×) with the default lines.", "Part, triangles",
                     "Blender ms", "30deg ms", "default ms", "30deg", "default")
        ratios = []
        for path in paths:
            sample = sample_of(held_out.as_obj(path))
            with report.row(sample.label) as cells, timing.serve() as server:
                run = peers.typical_blender_run(sample)
                theirs = run["load_ms"] + run["draw_ms"]
                ours = timing.race(*(
                    lambda view=view: timing.call(server.port, f"/render.svg?{view}", sample.path)
                    for view in (peers.PLAIN_VIEW, peers.VIEW)))
                ratios.append([theirs / each.ms for each in ours])
                cells += [ms(theirs), *(ms(each.ms) for each in ours),
                          *(f"{ratio:.1f}×" for ratio in ratios[-1])]
        add_mean(report, ratios, [(10, 7), (7, 4)], 3)


def sheets(report, samples):
    title = "A dimensioned PDF against Open CASCADE"
    if not peers.is_ready(report, title, timing.DRIVERS / "occt_views"):
        return
    for name, paths in part_sets(samples).items():
        pairs = [(path, path.with_suffix(".step")) for path in paths
                 if path.with_suffix(".step").exists()]
        report.table(f"{title}: {name.lower()}", "From STL against its four bare views: goal 50× "
                     "(floor 20×). From STEP against its reading and views: goal 3× (floor 2×).",
                     "Part", "Its reading ms", "Its views ms", "From STL ms", "From STEP ms",
                     "STL", "STEP")
        ratios = []
        for mesh, solid in pairs:
            with report.row(mesh.stem) as cells, timing.serve() as server:
                theirs, *ours = timing.race(
                    lambda: timing.run_driver("occt_views", solid)[0],
                    *(lambda path=path: timing.call(server.port, f"/render.pdf?{SHEET}", path)
                      for path in (mesh, solid)), patience=2)
                ratios.append([theirs.stages["views"] / ours[0].ms, theirs.ms / ours[1].ms])
                cells += [ms(theirs.stages["read"]), ms(theirs.stages["views"]),
                          *(ms(each.ms) for each in ours),
                          *(f"{ratio:.1f}×" for ratio in ratios[-1])]
        add_mean(report, ratios, [(50, 20), (3, 2)], 4)


def features(report, samples):
    routes = full_table.FILE_ROUTES
    paths = [path for paths in part_sets(samples).values() for path in paths]
    middling = sorted(paths, key=count_triangles)[len(paths) // 2:][:1]
    large = samples.choose(("scan", "assembly"), (100_000,), ("stl",))
    for path in dict.fromkeys(middling + [sample.path for sample in large]):
        report.table(f"Each feature by each route: {sample_of(path).label}",
                     "Milliseconds, and the POST's against the plain drawing's.", "Feature",
                     *routes, "Cost")
        plain = None
        for label, query, output, most in [("plain", "", "svg", None)] + FEATURES:
            if label == "balloons" and "assembly" in path.name:
                continue  # it has more kinds of part than a drawing may number
            with report.row(label) as cells:
                runs = [route(path, "up=z&" + query, output) for route in routes.values()]
                plain = plain or runs[0].ms
                cells += [ms(run.ms) for run in runs]
                cells.append(report.at_most(runs[0].ms / plain, most, applies=bool(most)))
