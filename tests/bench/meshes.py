"""Deterministic meshes of about a given number of triangles, z up and some 100 units across.

    python3 tests/bench/meshes.py KIND TRIANGLES [--format FORMAT] [-o FILE]
"""

import argparse
import functools
import hashlib
import math
import random
from collections import namedtuple
from pathlib import Path

import formats

Mesh = namedtuple("Mesh", "vertices triangles")

CACHE = Path(__file__).resolve().parents[2] / "build" / "meshes"


def add_quad(triangles, a, b, c, d):
    triangles += ((a, b, c), (a, c, d))


def cube_lattice(side, rng):
    """The surface of a cube cut into side x side squares a face, each split either way."""
    numbers, triangles = {}, []
    for axis in range(3):
        for level in (0, side):
            rows = [[numbers.setdefault((level, i, j, level, i)[axis:axis + 3], len(numbers))
                     for j in range(side + 1)] for i in range(side + 1)]
            if level == 0:
                rows.reverse()  # so that this face too is wound outward
            for row, above in zip(rows, rows[1:]):
                for a, b, c, d in zip(row, above, above[1:], row[1:]):
                    add_quad(triangles, *((a, b, c, d) if rng.random() < 0.5 else (b, c, d, a)))
    return Mesh(list(numbers), triangles)


# Direction, height and sharpness of the limbs that make the scan hide parts of itself.
LIMBS = ((0.6, 0.0, 0.8, 0.9, 30), (0.36, 0.48, 0.8, 0.8, 40), (0.8, -0.6, 0.0, 0.6, 12),
         (0.48, 0.64, -0.6, 0.5, 20), (-0.8, 0.0, -0.6, 0.5, 8), (0.0, -0.6, 0.8, -0.35, 10),
         (0.8, 0.6, 0.0, -0.3, 25))


def scan_point(x, y, z, noise):
    length = math.sqrt(x * x + y * y + z * z)
    x, y, z = x / length, y / length, z / length
    radius = 1 + noise + 0.03 * math.sin(11 * x + 3 * z) * math.sin(13 * y) * math.cos(9 * z)
    for a, b, c, height, sharpness in LIMBS:
        radius += height * math.exp(sharpness * (a * x + b * y + c * z - 1))
    radius *= 35
    twist = radius / 40
    cos, sin = radius * math.cos(twist), radius * math.sin(twist)
    return x * cos - y * sin, x * sin + y * cos, z * radius


def scan(count):
    """A closed surface like a scanned figure: smooth in the large, noisy from vertex to vertex."""
    rng = random.Random(1)
    side = max(1, round(math.sqrt(count / 12)))
    lattice = cube_lattice(side, rng)
    step, draw = 2 / side, rng.random
    return Mesh([scan_point((i + 0.3 * draw()) * step - 1, (j + 0.3 * draw()) * step - 1,
                            (k + 0.3 * draw()) * step - 1, 0.04 * step * draw())
                 for i, j, k in lattice.vertices], lattice.triangles)


def in_random_order(mesh):
    """The same mesh with its vertices and faces shuffled."""
    rng = random.Random(2)
    vertices, triangles = mesh.vertices, list(mesh.triangles)
    places = list(range(len(vertices)))
    rng.shuffle(places)
    rng.shuffle(triangles)
    moved = [None] * len(vertices)
    for place, vertex in zip(places, vertices):
        moved[place] = vertex
    return Mesh(moved, [(places[a], places[b], places[c]) for a, b, c in triangles])


def unwelded(mesh):
    """The same mesh with three vertices of its own for each triangle."""
    vertices, triangles = mesh
    return Mesh([vertices[corner] for triangle in triangles for corner in triangle],
                [(i, i + 1, i + 2) for i in range(0, 3 * len(triangles), 3)])


def shuffled(count):
    return in_random_order(scan(count))


def soup(count):
    return unwelded(scan(count))


def add_ring(mesh, segments, radius, z, x=0.0, y=0.0):
    first, step = len(mesh.vertices), math.tau / segments
    mesh.vertices.extend((x + radius * math.cos(i * step), y + radius * math.sin(i * step), z)
                         for i in range(segments))
    return list(range(first, first + segments))


def add_vertex(mesh, *point):
    mesh.vertices.append(point)
    return len(mesh.vertices) - 1


def sides(ring):
    return zip(ring, ring[1:] + ring[:1])


def add_wall(mesh, lower, upper):
    for (a, b), (d, c) in zip(sides(lower), sides(upper)):
        add_quad(mesh.triangles, a, b, c, d)


def cylinder(count):
    """Slivers all over: full-height walls, a fan below and parallel strips on top."""
    mesh = Mesh([], [])
    segments = max(3, round(count / 4))
    lower, upper = add_ring(mesh, segments, 40, -50), add_ring(mesh, segments, 40, 50)
    add_wall(mesh, lower, upper)
    hub = add_vertex(mesh, 0, 0, -50)
    mesh.triangles.extend((hub, b, a) for a, b in sides(lower))
    zigzag = [upper[-(i // 2) if i % 2 == 0 else (i + 1) // 2] for i in range(segments)]
    mesh.triangles.extend((a, b, c) if i % 2 == 0 else (b, a, c)
                          for i, (a, b, c) in enumerate(zip(zigzag, zigzag[1:], zigzag[2:])))
    return mesh


def fill_around(hole, corners):
    """Triangles between a ring and the square around it, whose corners run from (+x, +y)."""
    marks = [round(quarter * len(hole) / 4) for quarter in range(5)]
    hole = hole + hole[:1]
    for quarter, corner in enumerate(corners):
        yield hole[marks[quarter]], corners[quarter - 1], corner
        for i in range(marks[quarter], marks[quarter + 1]):
            yield hole[i + 1], hole[i], corner


def plate(count):
    """A plate with a thousand holes, or as many as the triangles allow."""
    mesh = Mesh([], [])
    holes = max(1, min(1000, count // 44))
    rows = max(1, round(math.sqrt(holes / 1.6)))
    columns = holes // rows
    segments = max(8, round(count / (rows * columns) / 4 - 2))
    pitch = 100 / columns
    levels = (0, 0.6 * pitch)
    below, above = ({(i, j): add_vertex(mesh, i * pitch, j * pitch, z)
                     for i in range(columns + 1) for j in range(rows + 1)} for z in levels)
    for i in range(columns):
        for j in range(rows):
            square = ((i + 1, j + 1), (i, j + 1), (i, j), (i + 1, j))
            lower, upper = (add_ring(mesh, segments, pitch / 4, z,
                                     (i + 0.5) * pitch, (j + 0.5) * pitch) for z in levels)
            add_wall(mesh, upper, lower)
            mesh.triangles.extend(fill_around(upper, [above[at] for at in square]))
            mesh.triangles.extend(triangle[::-1] for triangle in
                                  fill_around(lower, [below[at] for at in square]))
    rim = ([(i, 0) for i in range(columns)] + [(columns, j) for j in range(rows)]
           + [(i, rows) for i in range(columns, 0, -1)] + [(0, j) for j in range(rows, 0, -1)])
    add_wall(mesh, [below[at] for at in rim], [above[at] for at in rim])
    return mesh


def lathe(outline, segments):
    """The solid that a closed, anticlockwise outline of (radius, z) sweeps around z."""
    mesh = Mesh([], [])
    for lower, upper in sides([add_ring(mesh, segments, radius, z) for radius, z in outline]):
        add_wall(mesh, lower, upper)
    return mesh


def add_part(mesh, part, origin, turn=0.0, tilt=0.0):
    first = len(mesh.vertices)
    cos_turn, sin_turn, cos_tilt, sin_tilt = (f(a) for a in (turn, tilt)
                                              for f in (math.cos, math.sin))
    for x, y, z in part.vertices:
        y, z = y * cos_tilt - z * sin_tilt, y * sin_tilt + z * cos_tilt
        mesh.vertices.append((origin[0] + x * cos_turn - y * sin_turn,
                              origin[1] + x * sin_turn + y * cos_turn, origin[2] + z))
    mesh.triangles.extend((first + a, first + b, first + c) for a, b, c in part.triangles)


def stack(count):
    """An untidy pile of washers that do not touch. More triangles make more and thinner ones."""
    mesh, rng = Mesh([], []), random.Random(3)
    parts = max(1, round(count / 384))
    pitch = 80 / max(parts, 8)
    washer = lathe(((12, 0), (35, 0), (35, 0.7 * pitch), (12, 0.7 * pitch)), 48)
    for i in range(parts):
        add_part(mesh, washer, (rng.uniform(-15, 15), rng.uniform(-15, 15), i * pitch),
                 rng.uniform(0, math.tau))
    return mesh


def assembly(count):
    """Rings, nuts and flanged pipes at all angles in a block, so close that some pierce others."""
    mesh, rng = Mesh([], []), random.Random(4)
    circle = [(0.42 + 0.12 * math.cos(i * math.tau / 16), 0.12 * math.sin(i * math.tau / 16))
              for i in range(16)]
    nut = ((0.2, -0.15), (0.45, -0.15), (0.45, 0.15), (0.2, 0.15))
    pipe = ((0.08, -0.8), (0.35, -0.8), (0.35, -0.7), (0.14, -0.7), (0.14, 0.8), (0.08, 0.8))
    shapes = ((circle, 32), (nut, 6), (pipe, 40))
    parts = max(2, round(count * len(shapes) / sum(2 * len(o) * n for o, n in shapes)))
    side = math.ceil(parts ** (1 / 3))
    pitch = 100 / side
    kinds = [lathe([(r * pitch, z * pitch) for r, z in outline], segments)
             for outline, segments in shapes]
    for i in range(parts):
        cell = (i % side, i // side % side, i // side // side)
        add_part(mesh, kinds[i % len(kinds)], [(at + rng.uniform(0, 0.3)) * pitch for at in cell],
                 rng.uniform(0, math.tau), rng.uniform(0, math.pi))
    return mesh


KINDS = {kind.__name__: kind for kind in (scan, shuffled, soup, cylinder, plate, stack, assembly)}


@functools.lru_cache(maxsize=1)
def generate(kind, count):
    """The last mesh is kept, for callers that write it in several formats. Do not change it."""
    return KINDS[kind](count)


def cached_file(kind, count, format_name="obj"):
    """The path of such a file under build/, written unless this same code wrote it before."""
    code = Path(__file__).read_bytes() + Path(formats.__file__).read_bytes()
    folder = CACHE / hashlib.sha256(code).hexdigest()[:8]
    path = folder / formats.file_name(f"{kind}-{count}", format_name)
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_bytes(formats.WRITERS[format_name](generate(kind, count)))
        partial.rename(path)
    return path


def parse_count(text):
    return round(float(text.lower().replace("k", "e3").replace("m", "e6")))


def main():
    parser = argparse.ArgumentParser(description="Write a generated mesh and print its path.")
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("triangles", type=parse_count, help="such as 500, 70k or 5M")
    parser.add_argument("--format", choices=formats.WRITERS, default="obj")
    parser.add_argument("-o", "--output", type=Path, help="default: a file under build/meshes")
    args = parser.parse_args()
    if args.output:
        args.output.write_bytes(formats.WRITERS[args.format](generate(args.kind, args.triangles)))
    print(args.output or cached_file(args.kind, args.triangles, args.format))


if __name__ == "__main__":
    main()
