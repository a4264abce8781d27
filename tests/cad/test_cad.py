"""STEP and IGES through the real converters. Sizes and lengths come from the files' geometry."""

import itertools
import math
import os
import re
import tempfile
import unittest
from pathlib import Path

import harness
import iges_files
import step_files

ORANGE, BLUE = (1, 0.5, 0), (0, 0, 1)


def bounds_of(points):
    return [[pick(values) for values in zip(*points)] for pick in (min, max)]


class CadTest(harness.ServerTest):
    def render(self, data, query):
        answer = self.post(f"/render.json?{query}", data)
        self.assertEqual(answer.status, 200, answer.body[:500])
        return answer.json

    def edges(self, data, query=""):
        """The lines that are chosen from every side, which leaves out silhouettes."""
        views = [self.render(data, f"fields=vertices,edges&hidden=show&theta={theta}&phi={phi}&"
                                   f"projection=orthographic&{query}")
                 for theta, phi in ((0.4, 0.9), (2.2, 1.3), (4.4, 0.5))]
        pairs = set.intersection(*({tuple(sorted(edge)) for edge in view["edges"]}
                                   for view in views))
        return [[views[0]["vertices"][i] for i in pair] for pair in pairs]

    def assert_length(self, data, length, query=""):
        drawn = sum(math.dist(*edge) for edge in self.edges(data, query))
        self.assertAlmostEqual(drawn, length, delta=0.003 * length)

    def assert_near(self, bounds, expected):
        for got, wanted in zip(bounds, expected, strict=True):
            self.assertLess(math.dist(got, wanted), 1e-4, (bounds, expected))

    def assert_size(self, data, size):
        self.assert_near(bounds_of(self.render(data, "fields=vertices")["vertices"]),
                         [(0, 0, 0), size])

    def assert_parts(self, data, *expected):
        """Each is a name, a colour, and the two corners of the bounds."""
        parts = self.render(data, "fields=parts")["parts"]
        self.assertEqual([(part["name"], part["color"]) for part in parts],
                         [each[:2] for each in expected])
        for part, each in zip(parts, expected):
            self.assert_near(part["bounds"], each[2:])

    def assert_refused(self, data, *phrases):
        self.assert_problem(self.post("/render.svg", data), 400, *phrases)


class StepGeometryTest(CadTest):
    def test_units_become_millimetres(self):
        for unit, factor in (("mm", 1), ("m", 1000), ("in", 25.4)):
            self.assert_size(step_files.block(unit), (2 * factor, 3 * factor, 5 * factor))

    def test_a_fillet_has_two_tangent_edges(self):
        outline = [(0, 0), (20, 0), (20, 6), (16, 10), (0, 10)]
        data = step_files.single(lambda f: f.solid(f.prism_faces(outline, 7, {2: (16, 6)})))
        sharp = 2 * (52 + 2 * math.pi) + 3 * 7
        self.assert_length(data, sharp, "tangent=remove")
        self.assert_length(data, sharp + 2 * 7)

    def test_a_split_in_one_surface_is_no_edge_but_a_slight_bend_is(self):
        for bend, posts in ((0, 4), (-0.1, 5)):
            outline = [(0, 0), (10, bend), (20, 0), (20, 10), (0, 10)]
            self.assert_length(step_files.single(lambda f, o=outline: f.solid(f.prism_faces(o, 9))),
                               120 + posts * 9)
        halves = step_files.single(
            lambda f: f.solid(f.prism_faces([(5, 0), (-5, 0)], 9, {0: (0, 0), 1: (0, 0)})))
        self.assert_length(halves, 20 * math.pi)

    def test_a_countersunk_ring_has_rims_and_no_seams(self):
        profile = [(2, 0), (9, 0), (9, 6), (4, 6), (2, 4)]
        data = step_files.single(lambda file: file.turned(profile))
        self.assert_length(data, 2 * math.pi * sum(radius for radius, _ in profile))

    def test_the_tip_of_a_pin_is_round_at_any_size(self):
        profile = [(1 - 0.8 * t * t, 5 - (1 - t) ** 2) for t in (i / 300 for i in range(301))]
        for radius, first in itertools.product((0.25, 40), range(4)):
            data = step_files.single(lambda file, r=radius, i=first: file.pin(r, r / 5, 4 * r, i))
            mesh = self.render(data, "fields=vertices,edges&lines=all")
            middles = [[(a + b) / 2 / radius for a, b in zip(*(mesh["vertices"][i] for i in edge))]
                       for edge in mesh["edges"]]
            rings = {(round(math.hypot(x, y), 4), round(z, 4)) for x, y, z in middles
                     if 4.01 < z < 4.99}
            with self.subTest(radius=radius, first=first):
                self.assertLess(max(min(math.dist(ring, at) for at in profile) for ring in rings),
                                0.01)

    def test_a_circle_is_round_on_a4(self):
        for radius in (0.5, 4000):
            profile = [(radius / 2, 0), (radius, 0), (radius, radius / 9), (radius / 2, radius / 9)]
            edges = self.edges(step_files.single(lambda file, p=profile: file.turned(p)))
            middles = [math.hypot(a[0] + b[0], a[1] + b[1]) / 2 / radius for a, b in edges]
            millimetres_on_paper = 95 * (1 - min(middle for middle in middles if middle > 0.6))
            self.assertLess(millimetres_on_paper, 0.1)

    def test_curves_are_drawn_only_without_faces(self):
        def sketch(file):
            return file.add(f"GEOMETRIC_CURVE_SET('',({file.circle((0, 0, 0), 50)}))")
        self.assert_length(step_files.single(sketch), 100 * math.pi)
        file = step_files.File()
        file.product("both", sketch(file), file.box(2, 3, 5))
        self.assert_size(file.bytes(), (2, 3, 5))

    def test_a_file_as_an_editor_saves_it(self):
        clean = self.post("/render.svg", step_files.block())
        saved = b"\xef\xbb\xbf" + step_files.block().replace(b"\n", b"\r\n") + b"\r\n\0"
        self.assertEqual((clean.status, clean.body), (200, self.post("/render.svg", saved).body))

    def test_any_number_of_threads_gives_the_same_bytes(self):
        data = step_files.single(lambda file: file.turned([(2, 0), (9, 0), (7, 6), (4, 6), (2, 4)]))
        one_core = {min(os.sched_getaffinity(0))}
        one = harness.run_program("render", "-", input=data,
                                  preexec_fn=lambda: os.sched_setaffinity(0, one_core))
        self.assertIn(b"<path", one.stdout, one.stderr)
        self.assertEqual(one.stdout, harness.run_program("render", "-", input=data).stdout)


class StepSheetTest(CadTest):
    def sheet(self, make, unit="mm"):
        answer = self.render(step_files.single(make, unit), "views=auto&fields=texts,holes")
        return {text["text"] for text in answer["texts"]}, answer["holes"]

    def test_a_block_has_its_overall_sizes_in_millimetres(self):
        for unit, sizes in (("mm", {"2", "3", "5"}), ("in", {"50.8", "76.2", "127"})):
            words, holes = self.sheet(lambda file: file.box(2, 3, 5), unit)
            self.assertEqual({word for word in words if re.fullmatch(r"[\d.]+", word)}, sizes)
            self.assertEqual(holes, [])

    def test_a_bush_has_its_sizes_and_holes(self):
        self.assert_bush(as_splines=False)

    def test_so_has_one_whose_faces_are_splines(self):
        self.assert_bush(as_splines=True)

    def assert_bush(self, as_splines):
        profile = [(6, 0), (20, 0), (20, 6), (12, 6), (12, 30), (8, 30), (8, 25), (6, 25)]
        words, holes = self.sheet(lambda file: file.turned(profile, as_splines))
        self.assertEqual({word for word in words if re.search(r"Ø|^[\d.]+$", word)},
                         {"Ø40", "30", "Ø24", "0", "6", "Ø12 THRU", "⌴ Ø16 ↧5"})
        self.assertIn("SECTION A-A", words)
        self.assertEqual([hole["through"] for hole in holes], [True, False])
        self.assert_near(
            [(hole["diameter"], hole["depth"], *hole["point"], *hole["axis"]) for hole in holes],
            [(12, 25, 0, 0, 25, 0, 0, -1), (16, 5, 0, 0, 30, 0, 0, -1)])


class StepAssemblyTest(CadTest):
    def test_names_places_and_colours(self):
        file = step_files.File()
        peg_solid = file.box(1, 2, 3)
        peg = file.product("Pe\\X2\\00E9\\X0\\g", peg_solid)
        base = file.product("base", file.box(9, 9, 1))
        pair, whole = file.product("pair"), file.product("whole")
        file.paint(peg_solid, *ORANGE)
        file.use(pair, peg, (0, 0, 0))
        file.paint(peg_solid, *BLUE, only_in=file.use(pair, peg, (4, 0, 0)))
        file.use(whole, base, (0, 0, 0))
        file.use(whole, pair, (5, 1, 1), x=(0, 1, 0))
        self.assert_parts(file.bytes(), ("base", None, (0, 0, 0), (9, 9, 1)),
                          ("Peég", "#ff8000", (3, 1, 1), (5, 2, 4)),
                          ("Peég", "#0000ff", (3, 5, 1), (5, 6, 4)))
        for query, names in (("only=pair", ["Peég"] * 2), ("omit=PAI*", ["base"])):
            parts = self.render(file.bytes(), f"fields=parts&{query}")["parts"]
            self.assertEqual([part["name"] for part in parts], names)

    def test_a_product_with_no_area_is_left_out(self):
        file = step_files.File()
        ends = [(1, 1, 0), (20, 1, 0)]
        a, b = map(file.vertex, ends)
        slit = file.face(file.plane(ends[0]), [(file.edge(a, b, file.line(*ends)), 1),
                                               (file.edge(b, a, file.line(*ends[::-1])), 1)])
        shell = file.add(f"OPEN_SHELL('',({slit}))")
        slit = file.product("slit", file.add(f"SHELL_BASED_SURFACE_MODEL('',({shell}))"))
        self.assert_refused(file.bytes(), "empty")
        whole = file.product("whole")
        for part in (slit, file.product("base", file.box(9, 9, 1)), slit):
            file.use(whole, part, (0, 0, 0))
        self.assert_parts(file.bytes(), ("base", None, (0, 0, 0), (9, 9, 1)))

    def test_a_face_keeps_its_own_colour(self):
        file = step_files.File()
        faces = file.prism_faces([(5, 0), (-5, 0)], 9, {0: (0, 0), 1: (0, 0)})
        solid = file.solid(faces)
        file.product("rod", solid)
        file.paint(solid, *ORANGE)
        file.paint(faces[0], *BLUE)
        for view, fill in (("back", "#0000ff"), ("front", "#ff8000")):
            drawing = self.post(f"/render.svg?fill=model&view={view}", file.bytes()).text
            self.assertEqual(set(re.findall(r'fill="(#\w+)"', drawing)), {fill})

    def test_a_file_that_it_names_is_not_opened(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "pipe.step")
            os.mkfifo(path)  # opening it would block
            file = step_files.File()
            far, whole = file.product("far"), file.product("whole", file.box(1, 1, 1))
            file.use(whole, far, (1, 0, 0))
            file.keep_elsewhere(far, path)
            self.assert_refused(file.bytes(), "part 'far' is in another file", "pipe.step")


class StepFaultTest(CadTest):
    def test_cut_short_anywhere(self):
        data = step_files.block()
        for size in range(20, len(data) - 2, len(data) // 7):
            self.assert_refused(data[:size], "cut short")

    def test_bad_syntax_has_its_cause(self):
        self.assert_refused(step_files.block().replace(b"DATA;", b"DATE;"), "cannot be parsed",
                            "Line", "DATA")

    def test_nothing_to_draw(self):
        file = step_files.File()
        file.product("empty")
        self.assert_refused(file.bytes(), "no faces or curves")

    def test_a_face_that_cannot_be_built_is_named(self):
        file = step_files.File()
        faces = file.box_faces(2, 3, 5)
        faces.append(file.face(file.point((0, 0, 0))))
        file.product("block", file.solid(faces))
        self.assert_refused(file.bytes(), f"face {faces[-1]} cannot be built")

    def test_a_short_edge_that_both_its_faces_lack_is_bridged(self):
        file = step_files.File()
        outline = [(0, 0), (9, 0), (9, 4.8), (8.8, 5), (0, 5)]
        file.product("block", file.solid(file.prism_faces(outline, 7, {2: (8.8, 4.8)})))
        data = file.bytes().decode()
        arc = re.search(r"(#\d+)=EDGE_CURVE\(.*,%s," % re.findall(r"(#\d+)=CIRCLE", data)[1], data)
        for use in re.findall(rf"(#\d+)=ORIENTED_EDGE\(.*,{arc[1]},", data):
            data = data.replace(f",{use},", ",")
        self.assert_size(data.encode(), (9, 5, 7))

    def test_no_lost_entity_changes_the_drawing_in_silence(self):
        data = step_files.single(lambda file: file.turned([(2, 0), (9, 0), (9, 6), (2, 6)]))
        lines, whole = data.splitlines(keepends=True), self.render(data, "fields=edges")["edges"]
        first = next(i for i, line in enumerate(lines) if b"VERTEX_POINT" in line) - 1
        for i in range(first, next(i for i, line in enumerate(lines) if b"PRODUCT" in line)):
            answer = self.post("/render.json?fields=edges", b"".join(lines[:i] + lines[i + 1:]))
            with self.subTest(lines[i]):
                if answer.status == 200:
                    self.assertAlmostEqual(len(answer.json["edges"]), len(whole), delta=4)
                else:
                    self.assert_problem(answer, 400)


class IgesTest(CadTest):
    def test_units_become_millimetres(self):
        self.assert_size(iges_files.block("in"), (50.8, 76.2, 127))

    def test_loose_faces_are_sewn(self):
        file = iges_files.File()
        for left in (0, 4):
            file.patch([(left, 0, 0), (left, 3, 0), (left + 4, 0, 0), (left + 4, 3, 0)])
        self.assert_length(file.bytes(), 22)
        self.assert_length(iges_files.block(), 40)

    def test_subfigures_are_parts(self):
        file = iges_files.File()
        peg = file.subfigure("peg", file.box(1, 2, 3, status=iges_files.DEPENDENT, colour=2))
        file.use(peg, (0, 0, 0))
        file.use(peg, (5, 0, 0), colour=4)
        self.assert_parts(file.bytes(), ("peg", "#ff0000", (0, 0, 0), (1, 2, 3)),
                          ("peg", "#0000ff", (5, 0, 0), (6, 2, 3)))

    def test_blanked_entities_are_left_out(self):
        file = iges_files.File()
        file.box(2, 3, 5)
        file.box(9, 9, 9, status=iges_files.BLANKED)
        self.assert_size(file.bytes(), (2, 3, 5))

    def test_a_file_as_an_editor_saves_it(self):
        self.assert_size(b"\xef\xbb\xbf" + iges_files.block().replace(b"\n", b"\r\n") + b"\r\n\x1a",
                         (2, 3, 5))

    def test_cut_short(self):
        self.assert_refused(iges_files.block()[:-3 * 81], "cut short")

    def test_a_broken_face_is_named(self):
        file = iges_files.File()
        file.box(2, 3, 5)
        number = file.add(144, [999, 0, 0, 0])  # trimmed from a surface that is not there
        self.assert_refused(file.bytes(), f"entity D{number} cannot be")


if __name__ == "__main__":
    unittest.main()
