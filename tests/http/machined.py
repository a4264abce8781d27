"""Generated parts whose dimensions are known, as lists of triangles."""

import math

SIDES = 32
WAYS = [(math.cos(2 * math.pi * i / SIDES), math.sin(2 * math.pi * i / SIDES))
        for i in range(SIDES)]


def circle(radius):
    return [(radius * x, radius * y) for x, y in WAYS]


def square(half):
    return [tuple(round(half * value / max(map(abs, way)), 9) for value in way) for way in WAYS]


def polygon(radius, corners):
    """Regular, with each corner repeated so that it has as many points as a circle."""
    angles = (2 * math.pi * round(i * corners / SIDES) / corners for i in range(SIDES))
    return [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]


def slot(radius, length):
    """Along x. `length` is between the centres of its ends."""
    half = SIDES // 2
    angles = [math.pi * (i / (half - 1) - 0.5) for i in range(half)]
    end = [(length / 2 + radius * math.cos(a), radius * math.sin(a)) for a in angles]
    points = end + [(-x, -y) for x, y in end]
    return points[half // 2:] + points[:half // 2]


def loft(rings):
    """Joins each (outline, z) to the next. An outline of no size closes an end."""
    points = [[(round(x, 9), round(y, 9), z) for x, y in outline] for outline, z in rings]
    triangles = []
    for low, high in zip(points, points[1:]):
        for i in range(SIDES):
            triangles += [[low[i - 1], low[i], high[i]], [low[i - 1], high[i], high[i - 1]]]
    return [each for each in triangles if len(set(each)) == 3]


def turned(*profile):
    """Around z, from (radius, z) pairs that go anticlockwise round the half section."""
    return loft([(circle(radius), z) for radius, z in profile])


def moved(triangles, place):
    return [[place(*point) for point in triangle] for triangle in triangles]


def plate(rows, pitch, thickness):
    """Square cells from the origin. Each has the (outline, depth) rings of a hole from the top,
    which is through if the last is as deep as the plate, or None."""
    triangles, border = [], square(pitch / 2)
    for j, row in enumerate(rows):
        for i, hole in enumerate(row):
            rings = [(outline, thickness - depth) for outline, depth in hole or [(circle(0), 0)]]
            cell = loft([(border, thickness)] + rings)
            if rings[-1][1] == 0:
                cell += loft([rings[-1], (border, 0)])
            else:
                cell += loft([rings[-1], (circle(0), rings[-1][1])])
                cell += loft([(circle(0), 0), (border, 0)])
            outer = [(0, -pitch / 2)] * (i == 0) + [(0, pitch / 2)] * (i == len(row) - 1)
            outer += [(1, -pitch / 2)] * (j == 0) + [(1, pitch / 2)] * (j == len(rows) - 1)
            cell += [wall for wall in loft([(border, 0), (border, thickness)])
                     if any(all(abs(point[axis] - at) < 1e-8 for point in wall)
                            for axis, at in outer)]
            triangles += moved(cell, lambda x, y, z: (x + pitch * (i + 0.5),
                                                      y + pitch * (j + 0.5), z))
    return triangles


def flange(radius, thickness, pitch_radius, diameter):
    """A disc with six holes on a circle, of which one is on the x axis."""
    facing = 9  # of a hole's points on each side of its outermost, those that face the rim
    rim = [(radius * math.cos(angle), radius * math.sin(angle))
           for angle in (math.radians(30 * i / facing) for i in range(-facing, facing + 1))]
    border = rim[facing:] + [(0, 0)] * (SIDES - len(rim)) + rim[:facing]
    hole = [(x + pitch_radius, y) for x, y in circle(diameter / 2)]
    sector = loft([(border, thickness), (hole, thickness), (hole, 0), (border, 0)])
    sector += [wall for wall in loft([(border, 0), (border, thickness)])
               if all(point[:2] != (0, 0) for point in wall)]
    return [triangle for turn in (complex(math.cos(a), math.sin(a))
                                  for a in (i * math.pi / 3 for i in range(6)))
            for triangle in moved(sector, lambda x, y, z: (
                round((complex(x, y) * turn).real, 6), round((complex(x, y) * turn).imag, 6), z))]


def walls(outline, depth):
    return [(outline, 0), (outline, depth)]


def drilled(diameter, depth):
    return walls(circle(diameter / 2), depth)


def counterbored(diameter, depth, wide, wide_depth):
    return drilled(wide, wide_depth) + [(circle(diameter / 2), at) for at in (wide_depth, depth)]


def countersunk(diameter, depth, wide):
    """At 90°."""
    return [(circle(wide / 2), 0)] + [(circle(diameter / 2), at)
                                      for at in ((wide - diameter) / 2, depth)]


def random_part(rng):
    """A plate with assorted holes, or a stepped shaft, of any proportions and lying any way."""
    if rng.random() < 0.7:
        thickness = rng.choice([0.2, 3, 10, 60])
        kinds = [None, walls(polygon(5, 6), thickness / 2), walls(slot(2, 8), thickness)]
        for _ in range(rng.choice([1, 3, 20])):
            diameter = round(rng.uniform(1, 9), 1)
            kinds.append(rng.choice([drilled(diameter, thickness), drilled(diameter, thickness / 2),
                                     counterbored(diameter, thickness, 12, thickness / 4)]))
        columns, rows = rng.choice([(1, 1), (3, 2), (25, 1), (6, 5)])
        part = plate([rng.choices(kinds, k=columns) for _ in range(rows)], 20, thickness)
    else:
        profile, z, stretch = [], 0, rng.choice([0.1, 1, 20])
        for radius in rng.sample(range(4, 30), rng.randint(1, 9)):
            profile += [(radius, z), (radius, z := z + stretch * rng.randint(2, 20))]
        bore = rng.choice([0, 2.5])
        part = turned((bore, 0), *profile, (bore, z), (bore, 0))
    size, turns = rng.choice([0.01, 0.1, 1, 1, 1, 40]), rng.randrange(3)
    return moved(part, lambda *point: tuple(size * point[(i + turns) % 3] for i in range(3)))
