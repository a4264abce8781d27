"""Public models that no code was tuned to, made into OBJ files under build/ from Debian's packages.

The CAD parts are Open CASCADE's samples (occt-misc), cut into triangles by its own mesher. The scan
is the Stanford Computer Graphics Laboratory's armadillo, as CGAL ships it (libcgal-demo).
Whoever tunes to one of them should replace it here.
"""

import shutil
import struct
import subprocess
import tarfile
import tempfile
from pathlib import Path

import formats
import meshes
from meshes import Mesh

CAD_FOLDER = Path("/usr/share/opencascade/data/occ")
# Each part's file, and the largest angle between its facets in degrees.
CAD_PARTS = {"ball": ("Ball.brep", 3), "bottle": ("bottle.brep", 3),
             "casing": ("Top.brep", 4), "chair": ("MODERN_Chair_1.brep", 2),
             "hammer": ("hammer.brep", 3), "nut": ("Pump_Nut.brep", 2),
             "screw": ("mal_vis.brep", 2), "sink": ("MODERN_Sink_1.brep", 4)}
# Parts as an exporter cuts them by default, with thousands of triangles.
SMALL_PARTS = ("CrankArm", "MODERN_Table_1", "Motor-c", "Pump_TopCover", "Bottom", "bottle",
               "Pump_Nut")
MESHER = """pload MODELING XSDRAW
restore {source} part
tclean part
bounding part -save x0 y0 z0 x1 y1 z1
incmesh part [dval (x1-x0+y1-y0+z1-z0)/{fineness}] -a {angle}
writestl part part.stl 1
{more}
exit"""


def run(scratch, *command):
    subprocess.run(command, cwd=scratch, check=True, capture_output=True, timeout=300)


def cut(scratch, file_name, angle, fineness, more=""):
    (scratch / "mesh.tcl").write_text(MESHER.format(source=CAD_FOLDER / file_name, angle=angle,
                                                    fineness=fineness, more=more))
    run(scratch, "occt-draw", "-b", "-f", "mesh.tcl")
    return scratch / "part.stl"


def read_stl(path):
    facets, numbers = struct.iter_unpack("<12f2x", path.read_bytes()[84:]), {}
    triangles = [tuple(numbers.setdefault(facet[at:at + 3], len(numbers)) for at in (3, 6, 9))
                 for facet in facets]
    return Mesh(list(numbers), triangles)


def cached_folder(name, fill):
    """Unless it is there, `fill` gets it empty, and a scratch folder. It appears only when full."""
    kept = meshes.CACHE / name
    if not kept.exists():
        meshes.CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=meshes.CACHE) as scratch:
            made = Path(scratch, "made")
            made.mkdir()
            fill(made, Path(scratch))
            made.rename(kept)
    return kept


def small_parts():
    """STL files, each beside its STEP file. There are none if the mesher is not installed."""
    def fill(made, _):
        for stem in SMALL_PARTS:
            cut(made, stem + ".brep", 15, 3000, f"stepwrite a part {stem}.step").rename(
                made / f"{stem}.stl")

    if not shutil.which("occt-draw"):
        return []
    return sorted(cached_folder("held-out-parts", fill).glob("*.stl"))


def as_obj(path):
    """A binary STL, welded, for a peer that reads OBJ."""
    copy = meshes.CACHE / "parts" / f"{path.stem}.obj"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(formats.obj(read_stl(path)))
    return copy


def unpack(scratch, package):
    """Installing it would bring in all that it depends on."""
    run(scratch, "apt-get", "download", package)
    run(scratch, "dpkg", "--extract", next(scratch.glob("*.deb")), ".")


def armadillo(scratch):
    unpack(scratch, "libcgal-demo")
    with tarfile.open(next(scratch.rglob("data.tar.gz"))) as archive:
        rows = [line.split() for line in archive.extractfile("data/meshes/armadillo.off")
                if line.strip()]
    count = int(rows[1][0])
    return Mesh([tuple(map(float, row)) for row in rows[2:2 + count]],
                [tuple(map(int, row[1:])) for row in rows[2 + count:]])


def refined(mesh):
    """Four triangles for each of a closed mesh. Loop's weights keep them from lying flat."""
    opposite = {}
    for a, b, c in mesh.triangles:
        opposite[a, b], opposite[b, c], opposite[c, a] = c, a, b
    vertices, middles = list(mesh.vertices), {}
    for (a, b), c in opposite.items():
        if a < b:
            middles[a, b] = middles[b, a] = len(vertices)
            around = (mesh.vertices[corner] for corner in (a, b, c, opposite[b, a]))
            vertices.append(tuple((3 * (p + q) + r + s) / 8 for p, q, r, s in zip(*around)))
    triangles = []
    for a, b, c in mesh.triangles:
        ab, bc, ca = middles[a, b], middles[b, c], middles[c, a]
        triangles += ((a, ab, ca), (ab, b, bc), (ca, bc, c), (ab, bc, ca))
    return Mesh(vertices, triangles)


def all_meshes(scratch):
    for name, (file_name, angle) in CAD_PARTS.items():
        yield name, read_stl(cut(scratch, file_name, angle, 20000))
    scan = refined(armadillo(scratch))
    yield "armadillo", scan
    yield "armadillo-shuffled", meshes.in_random_order(scan)
    yield "armadillo-soup", meshes.unwelded(scan)
    yield "armadillo-fine", refined(refined(scan))


def folder():
    def fill(made, scratch):
        for stem, mesh in all_meshes(scratch):
            (made / f"{stem}.obj").write_bytes(formats.obj(mesh))

    return cached_folder("held-out", fill)
