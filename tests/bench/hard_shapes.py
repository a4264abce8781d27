"""Shapes whose triangles or lines cross each other by the square of their number, mostly unseen.

    python3 tests/bench/hard_shapes.py PROGRAM [SHAPE...] [--triangles COUNT] [-- OPTION...]

For each it prints how processor time and memory grow from COUNT triangles to ten times as many.
The size of the drawing is printed too, since time may follow the crossings that show.
"""

import argparse
import itertools
import math
import random
import resource
import subprocess
import sys

import formats
import meshes
from meshes import Mesh, add_part, add_quad, add_ring, add_vertex, sides


def box(x, y, z):
    """Of these half sizes, around the origin."""
    mesh = Mesh(list(itertools.product((-x, x), (-y, y), (-z, z))), [])
    for face in ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4),
                 (1, 5, 7, 3)):
        add_quad(mesh.triangles, *face)
    return mesh


def cones(count):
    """Two closed cones of fan triangles, one just inside the other."""
    mesh = Mesh([], [])
    for size in (50, 49.5):
        rim = add_ring(mesh, count // 4, size, -0.8 * size)
        tip, hub = add_vertex(mesh, 0, 0, size), add_vertex(mesh, 0, 0, -0.8 * size)
        for a, b in sides(rim):
            mesh.triangles.extend(((a, b, tip), (b, a, hub)))
    return mesh


def cylinders(count):
    """Two cylinders of slivers, each through the other's wall."""
    mesh, cylinder = Mesh([], []), meshes.cylinder(count // 2)
    add_part(mesh, cylinder, (0, 0, 0))
    add_part(mesh, cylinder, (30, 7, 20), 0.3, 0.2)
    return mesh


def rods(count):
    """A cubic lattice of full-length rods, of another thickness along each axis."""
    mesh, side = Mesh([], []), round(math.sqrt(count / 36))
    pitch = 100 / side
    for axis, half in enumerate((0.2 * pitch, 0.18 * pitch, 0.16 * pitch)):
        rod = box(*(50 if i == axis else half for i in range(3)))
        for cell in itertools.product(range(side), repeat=2):
            middle = [(i + 0.5) * pitch - 50 for i in cell]
            add_part(mesh, rod, middle[:axis] + [0] + middle[axis:])
    return mesh


def hub(count):
    """Bars in all directions through one point."""
    mesh, rng, bar = Mesh([], []), random.Random(5), box(1, 1, 50)
    for _ in range(count // 12):
        add_part(mesh, bar, (0, 0, 0), rng.uniform(0, math.tau), math.acos(rng.random()))
    return mesh


def boxes(count):
    """Copies of a box, each moved and turned a little."""
    mesh, rng, copy = Mesh([], []), random.Random(6), box(50, 40, 30)
    for _ in range(count // 12):
        add_part(mesh, copy, [rng.uniform(-0.5, 0.5) for _ in range(3)],
                 rng.uniform(-0.01, 0.01), rng.uniform(-0.01, 0.01))
    return mesh


def sheets(count):
    """Triangles that all share one edge, like the pages of a book."""
    mesh = Mesh([(0, 0, -50), (0, 0, 50)], [])
    mesh.triangles.extend((0, 1, tip) for tip in add_ring(mesh, count, 50, 0))
    return mesh


SHAPES = {shape.__name__: shape for shape in (cones, cylinders, rods, hub, boxes, sheets)}


def measure(program, shape, count, options):
    """Processor seconds, peak megabytes, and kilobytes of SVG, for the quickest of three runs."""
    path = meshes.CACHE / f"{shape}-{count}.stl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(formats.stl(SHAPES[shape](count)))
    # A child's peak memory starts at its parent's, so `time` stands between it and Python.
    command = ["time", "-f", "%M", program, "render", path, "--crease", "30deg", *options]
    runs = []
    while len(runs) < 3 and sum(run[0] for run in runs) < 2:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        done = subprocess.run(command, capture_output=True, check=False)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if done.returncode:
            sys.exit(f"{path.name}: {done.stderr.decode()}")
        runs.append((sum(after[:2]) - sum(before[:2]), int(done.stderr.split()[-1]) / 1024,
                     len(done.stdout) / 1024))
    return min(runs)


def main():
    parser = argparse.ArgumentParser(description="Print the cost of ten times the input.")
    parser.add_argument("program")
    parser.add_argument("shapes", nargs="*", metavar="shape", help=", ".join(SHAPES))
    parser.add_argument("--triangles", type=meshes.parse_count, default=5000)
    own = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser.parse_args(sys.argv[1:own])
    for shape in args.shapes or SHAPES:
        small, large = (measure(args.program, shape, count, sys.argv[own + 1:])
                        for count in (args.triangles, 10 * args.triangles))
        print(f"{shape:10}", *(f"{a:8.3f} to {b:8.3f} {unit} ({b / a:4.1f}x)"
                               for a, b, unit in zip(small, large, ("s", "MB", "KB"))), flush=True)


if __name__ == "__main__":
    main()
