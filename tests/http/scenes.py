"""Meshes for the tests, and a plain depth buffer to check drawings of them against."""

import base64
import json
import math
import os
import struct
from pathlib import Path

CORPUS = Path(os.environ["CORPUS"]) if os.environ.get("CORPUS") else None
CAD_PARTS = sorted(CORPUS.glob("cad/*.stl")) if CORPUS else []


def read_stl(path):
    """A binary STL's triangles, as three points each."""
    data = path.read_bytes()
    return [
        [facet[3:6], facet[6:9], facet[9:12]] for facet in struct.iter_unpack("<12fH", data[84:])
    ]


def stl(triangles):
    return b"".join(
        [bytes(80), struct.pack("<I", len(triangles))]
        + [struct.pack("<12fH", 0, 0, 0, *a, *b, *c, 0) for a, b, c in triangles]
    )


def prism(outline, bottom, top):
    """A convex anticlockwise outline, raised along z."""
    triangles = []
    for a, b in zip(outline, outline[1:] + outline[:1]):
        triangles += [[(*a, bottom), (*b, bottom), (*b, top)], [(*a, bottom), (*b, top), (*a, top)]]
    for a, b in zip(outline[1:], outline[2:]):
        triangles += [
            [(*outline[0], top), (*a, top), (*b, top)],
            [(*outline[0], bottom), (*b, bottom), (*a, bottom)],
        ]
    return triangles


def box(low, high):
    return prism(
        [(low[0], low[1]), (high[0], low[1]), (high[0], high[1]), (low[0], high[1])],
        low[2],
        high[2],
    )


def cylinder(radius, bottom, top, sides, start=0.0):
    return prism(
        [
            (radius * math.cos(angle), radius * math.sin(angle))
            for angle in (start + 2 * math.pi * i / sides for i in range(sides))
        ],
        bottom,
        top,
    )


def frustum(radius, top_radius, height, sides, start=0.0):
    scales = {0: 1, height: top_radius / radius}
    return [[(x * scales[z], y * scales[z], z) for x, y, z in triangle]
            for triangle in cylinder(radius, 0, height, sides, start)]


def scattered(triangles, rng, reach):
    """Turned at random, and moved by up to `reach` on each axis."""
    turns = [rng.uniform(0, 2 * math.pi) for _ in range(3)]
    shift = [rng.uniform(-reach, reach) for _ in range(3)]

    def place(point):
        x, y, z = point
        for turn in turns:
            x, y, z = (
                z,
                x * math.cos(turn) - y * math.sin(turn),
                x * math.sin(turn) + y * math.cos(turn),
            )
        return x + shift[0], y + shift[1], z + shift[2]

    return [[place(point) for point in triangle] for triangle in triangles]


def gltf(solids, colours):
    """A node for each list of triangles. A colour's channels are 0 or 1."""
    data, accessors = b"", []
    for triangles in solids:
        accessors.append(
            {
                "bufferView": 0,
                "byteOffset": len(data),
                "componentType": 5126,
                "count": 3 * len(triangles),
                "type": "VEC3",
            }
        )
        data += b"".join(struct.pack("<3f", *point) for triangle in triangles for point in triangle)
    numbers = range(len(solids))
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": list(numbers)}],
            "nodes": [{"mesh": i, "name": f"solid{i}"} for i in numbers],
            "meshes": [
                {"primitives": [{"attributes": {"POSITION": i}, "material": i}]} for i in numbers
            ],
            "materials": [
                {"pbrMetallicRoughness": {"baseColorFactor": [*colour, 1]}} for colour in colours
            ],
            "accessors": accessors,
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [
                {
                    "byteLength": len(data),
                    "uri": "data:application/octet-stream;base64,"
                    + base64.b64encode(data).decode(),
                }
            ],
        }
    ).encode()


def projector(camera):
    """The documented formula, for z up. It gives x, y, and what is linear and grows to the eye."""
    rho, theta, phi = (camera["eye"][name] for name in ("rho", "theta", "phi"))
    ct, st, cp, sp = math.cos(theta), math.sin(theta), math.cos(phi), math.sin(phi)

    def project(point):
        x, y, z = (value - middle for value, middle in zip(point, camera["target"]))
        toward = sp * (ct * x + st * y) + cp * z
        flat = camera["projection"] == "orthographic"
        zoom = camera["d"] / (rho if flat else rho - toward)
        return (
            camera["center"][0] + zoom * (ct * y - st * x),
            camera["center"][1] - zoom * (sp * z - cp * (ct * x + st * y)),
            toward if flat else zoom,
        )

    return project


def spans(polygon, height):
    """For each row of pixels, where the polygon's sides cross its middle: (x, sign, nearness)."""
    rows = {}
    for a, b in zip(polygon, polygon[1:] + polygon[:1]):
        low, high = sorted((a[1], b[1]))
        for row in range(max(math.ceil(low - 0.5), 0), min(math.ceil(high - 0.5), height)):
            share = (row + 0.5 - a[1]) / (b[1] - a[1])
            rows.setdefault(row, []).append(
                (
                    a[0] + share * (b[0] - a[0]),
                    1 if a[1] < b[1] else -1,
                    a[-1] + share * (b[-1] - a[-1]),
                )
            )
    return rows


def columns(left, right, width):
    return range(max(math.ceil(left - 0.5), 0), min(math.ceil(right - 0.5), width))


def depth_buffer(solids, camera, width, height):
    """The number of the nearest solid at the middle of each pixel (x, y) that has one."""
    project, nearest, seen = projector(camera), {}, {}
    for number, triangles in enumerate(solids):
        for triangle in triangles:
            for row, crossings in spans([project(point) for point in triangle], height).items():
                (left, _, first), (right, _, last) = sorted(crossings)
                for x in columns(left, right, width):
                    nearness = first + (last - first) * (x + 0.5 - left) / (right - left)
                    if nearness > nearest.get((x, row), -math.inf):
                        nearest[x, row], seen[x, row] = nearness, number
    return seen


def inside(loops, width, height):
    """The pixels whose middles the loops wind round."""
    rows, pixels = {}, set()
    for loop in loops:
        for row, crossings in spans(loop, height).items():
            rows.setdefault(row, []).extend(crossings)
    for row, crossings in rows.items():
        crossings.sort()
        winding = 0
        for (left, sign, _), (right, _, _) in zip(crossings, crossings[1:]):
            winding += sign
            if winding:
                pixels.update((x, row) for x in columns(left, right, width))
    return pixels


def distance_to(point, a, b):
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
    share = min(max(share, 0), 1)
    return math.dist(point[:2], (a[0] + share * dx, a[1] + share * dy))
