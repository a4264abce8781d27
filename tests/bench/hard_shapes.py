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
import statistics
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


def add_cone(mesh, segments, radius, base, tip, closed=True):
    rim = add_ring(mesh, segments, radius, base)
    apex, hub = add_vertex(mesh, *tip), add_vertex(mesh, 0, 0, base)
    mesh.triangles.extend((a, b, apex) for a, b in sides(rim))
    mesh.triangles.extend((b, a, hub) for a, b in sides(rim) if closed)


def cones(count):
    """Two closed cones of fan triangles, one just inside the other."""
    mesh = Mesh([], [])
    for size in (50, 49.5):
        add_cone(mesh, count // 4, size, -0.8 * size, (0, 0, size))
    return mesh


def cones_one_tip(count):
    """They share their tip, and their bases lie in one plane."""
    mesh = Mesh([], [])
    for radius in (50, 45):
        add_cone(mesh, count // 4, radius, 0, (0, 0, 80))
    return mesh


def cones_stacked(count):
    """They are open, like paper cups."""
    mesh = Mesh([], [])
    for rise in (0, 2):
        add_cone(mesh, count // 2, 50, rise, (0, 0, 80 + rise), closed=False)
    return mesh


def cones_piercing(count):
    """The inner one is taller and leans, so it comes out through the other."""
    mesh = Mesh([], [])
    add_cone(mesh, count // 4, 50, 0, (0, 0, 60))
    add_cone(mesh, count // 4, 30, 5, (6, 3, 100))
    return mesh


def two_cylinders(count, *placement):
    mesh, cylinder = Mesh([], []), meshes.cylinder(count // 2)
    add_part(mesh, cylinder, (0, 0, 0))
    add_part(mesh, cylinder, *placement)
    return mesh


def cylinders(count):
    """Two cylinders of slivers, each through the other's wall."""
    return two_cylinders(count, (30, 7, 20), 0.3, 0.2)


def cylinders_flush(count):
    """Their caps overlap in the same two planes."""
    return two_cylinders(count, (30, 0, 0), 1)


def cylinders_askew(count):
    """Their caps are all but flush."""
    return two_cylinders(count, (30, 0, 0), 1, 2e-5)


def cylinders_crossed(count):
    """Their axes meet at a right angle."""
    return two_cylinders(count, (0, 0, 0), 0, math.pi / 2)


def cylinders_coaxial(count):
    """One is pushed along the other, so their walls nearly coincide."""
    return two_cylinders(count, (0, 0, 30), 0.1)


def lattice(rod_count, rod_for):
    mesh, side = Mesh([], []), round(math.sqrt(rod_count / 3))
    pitch = 100 / side
    for axis in range(3):
        rod = rod_for(axis, pitch)
        for cell in itertools.product(range(side), repeat=2):
            middle = [(i + 0.5) * pitch - 50 for i in cell]
            add_part(mesh, rod, middle[:axis] + [0] + middle[axis:])
    return mesh


def square_rods(count, halves):
    return lattice(count / 12, lambda axis, pitch: box(
        *(50 if i == axis else halves[axis] * pitch for i in range(3))))


def rods(count):
    """A cubic lattice of full-length rods, of another thickness along each axis."""
    return square_rods(count, (0.2, 0.18, 0.16))


def rods_flush(count):
    """All are of one thickness."""
    return square_rods(count, (0.15, 0.15, 0.15))


def rods_round(count):
    """They are thin, with six sides."""
    def rod(axis, pitch):
        vertices, triangles = meshes.cylinder(24)
        points = ((x * pitch / 400, y * pitch / 400, z) for x, y, z in vertices)
        return Mesh([(p * 2)[2 - axis:5 - axis] for p in points], triangles)
    return lattice(count / 22, rod)


def hub(count):
    """Bars in all directions through one point."""
    mesh, rng, bar = Mesh([], []), random.Random(5), box(1, 1, 50)
    for _ in range(count // 12):
        add_part(mesh, bar, (0, 0, 0), rng.uniform(0, math.tau), math.acos(rng.random()))
    return mesh


def hub_flat(count):
    """They are the spokes of a wheel, with their tops in one plane."""
    mesh, bar = Mesh([], []), box(50, 1, 1)
    for i in range(count // 12):
        add_part(mesh, bar, (0, 0, 0), math.pi * i / (count // 12))
    return mesh


def copies(count, shift, turn):
    mesh, rng, copy = Mesh([], []), random.Random(6), box(50, 40, 30)
    for _ in range(count // 12):
        add_part(mesh, copy, [rng.uniform(-shift, shift) for _ in range(3)],
                 rng.uniform(-turn, turn), rng.uniform(-turn, turn))
    return mesh


def boxes(count):
    """Copies of a box, each moved and turned a little."""
    return copies(count, 0.5, 0.01)


def boxes_parallel(count):
    """They are only moved."""
    return copies(count, 0.5, 0)


def boxes_close(count):
    """They are moved by little more than rounding."""
    return copies(count, 0.005, 0)


def boxes_in_line(count):
    """Each is a step further along one line."""
    mesh, copy = Mesh([], []), box(50, 40, 30)
    for i in range(count // 12):
        add_part(mesh, copy, [step * i * 12 / count for step in (1, 0.7, 0.4)])
    return mesh


def sheets(count):
    """Triangles that all share one edge, like the pages of a book."""
    mesh = Mesh([(0, 0, -50), (0, 0, 50)], [])
    mesh.triangles.extend((0, 1, tip) for tip in add_ring(mesh, count, 50, 0))
    return mesh


def sheets_square(count):
    """They are rectangles."""
    mesh = Mesh([(0, 0, -50), (0, 0, 50)], [])
    for low, high in zip(*(add_ring(mesh, count // 2, 50, z) for z in (-50, 50))):
        add_quad(mesh.triangles, 0, low, high, 1)
    return mesh


SHAPES = {shape.__name__: shape for shape in (
    cones, cones_one_tip, cones_stacked, cones_piercing, cylinders, cylinders_flush,
    cylinders_askew, cylinders_crossed, cylinders_coaxial, rods, rods_flush, rods_round, hub,
    hub_flat, boxes, boxes_parallel, boxes_close, boxes_in_line, sheets, sheets_square)}


def write(shape, count):
    path = meshes.CACHE / f"{shape}-{count}.stl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(formats.stl(SHAPES[shape](count)))
    return path


def run(program, path, options):
    """Processor seconds, peak megabytes, and kilobytes of SVG."""
    # A child's peak memory starts at its parent's, so `time` stands between it and Python.
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(["time", "-f", "%M", program, "render", path, *options],
                          capture_output=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(f"{path.name}: {done.stderr.decode()}")
    return (sum(after[:2]) - sum(before[:2]), int(done.stderr.split()[-1]) / 1024,
            len(done.stdout) / 1024)


def measure(program, paths, options):
    """The median run of each. They take turns, so that noise falls on all alike."""
    rounds = []
    while len(rounds) < 7 and sum(runs[-1][0] for runs in rounds) < 10:
        rounds.append([run(program, path, options) for path in paths])
    return [statistics.median_low(runs) for runs in zip(*rounds)]


def main():
    parser = argparse.ArgumentParser(description="Print the cost of ten times the input.")
    parser.add_argument("program")
    parser.add_argument("shapes", nargs="*", metavar="shape", help=", ".join(SHAPES))
    parser.add_argument("--triangles", type=meshes.parse_count, default=5000)
    own = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser.parse_args(sys.argv[1:own])
    for shape in args.shapes or SHAPES:
        paths = [write(shape, count) for count in (args.triangles, 10 * args.triangles)]
        small, large = measure(args.program, paths, sys.argv[own + 1:])
        print(f"{shape:18}", *(f"{a:8.3f} to {b:8.3f} {unit} ({b / a:4.1f}x)"
                               for a, b, unit in zip(small, large, ("s", "MB", "KB"))), flush=True)


if __name__ == "__main__":
    main()
