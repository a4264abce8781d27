"""Reads the program's SVG back into polylines, and measures them."""

import math
import re
import xml.etree.ElementTree as ElementTree

SVG = "{http://www.w3.org/2000/svg}"


def parse_svg(body):
    return ElementTree.fromstring(body)


def polylines(element):
    """Every path under the element, as lists of [x, y]. Only M and L are allowed."""
    found = []
    for path in element.iter(SVG + "path"):
        data = path.get("d")
        if not re.fullmatch(r"M[-\d. ML]*", data):
            raise AssertionError(f"not plain path data: {data[:80]}")
        found += [[[float(number) for number in point.split(" ")] for point in line.split("L")]
                  for line in data.split("M")[1:]]
    return found


def segments(lines):
    return [(tuple(a), tuple(b)) for line in lines for a, b in zip(line, line[1:])]


def length(lines):
    return sum(math.dist(a, b) for a, b in segments(lines))


def bounds(lines):
    """Left, top, right and bottom."""
    xs, ys = zip(*(point for line in lines for point in line))
    return [min(xs), min(ys), max(xs), max(ys)]
