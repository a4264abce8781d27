"""How far a plotter's pen travels while it is lifted."""

import json
import math
import os
import unittest
from pathlib import Path

import drawings
from pictures import BRACKET, render


def svg_paths(svg):
    """The paths of the visible layer, in the order in which they are plotted."""
    return drawings.polylines(drawings.parse_svg(svg).find(f"{drawings.SVG}g[@class='visible']"))


def pen_up_travel(paths):
    ends = [(0, 0)] + [path[-1] for path in paths]
    return sum(math.dist(end, path[0]) for end, path in zip(ends, paths))


def greedy_order(paths):
    choices = [(path[::step], index) for index, path in enumerate(paths) for step in (1, -1)]
    order, pen = [], (0, 0)
    while choices:
        path, taken = min(choices, key=lambda choice: math.dist(pen, choice[0][0]))
        choices = [choice for choice in choices if choice[1] != taken]
        order.append(path)
        pen = path[-1]
    return order


def hills(side):
    return {"vertices": [[x, y, 2 * math.sin(x * 0.7 + math.sin(y * 0.4)) * math.cos(y * 0.6)]
                         for y in range(side) for x in range(side)],
            "faces": [[i, i + 1, i + side + 1, i + side]
                      for i in range(side * (side - 1)) if (i + 1) % side]}


class TravelTest(unittest.TestCase):
    def assert_near_greedy(self, source):
        style = " lines=feature hidden=remove tangent=remove"  # one layer, for one pen
        plotted = svg_paths(render(source, "svg", "page=a4" + style))
        unordered = json.loads(render(source, "json", "width=210 height=297 margin=10" + style))
        self.assertGreater(len(plotted), 5)
        for paths in (plotted, unordered["paths"]):
            self.assertLessEqual(pen_up_travel(plotted), 1.1 * pen_up_travel(greedy_order(paths)))

    def test_bracket(self):
        self.assert_near_greedy(BRACKET)

    def test_hills(self):
        self.assert_near_greedy(hills(32))

    @unittest.skipUnless(os.environ.get("CORPUS"), "CORPUS is not set")
    def test_bunny(self):
        self.assert_near_greedy(Path(os.environ["CORPUS"], "models/common/stanford-bunny.obj"))
