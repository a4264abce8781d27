"""Labels, axes and marks, the orbit, and the members of a JSON answer that teach."""

import itertools
import math
import random
import re
from urllib.parse import quote

import harness
import scenes
from drawings import SVG, bounds, length, parse_svg, polylines, segments
from pictures import BRACKET


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def crosses(box, a, b):
    points = ((a[0] + (b[0] - a[0]) * i / 400, a[1] + (b[1] - a[1]) * i / 400) for i in range(401))
    return any(overlap(box, point * 2) for point in points)


class LabelTest(harness.ServerTest):
    def test_labels_stand_off_the_lines_and_each_other(self):
        rng = random.Random(18)
        for shape in ("cube", "tetrahedron", "octahedron", "icosahedron", "dodecahedron") * 4:
            query = (
                f"labels=index&axes=2&hidden=dash&width=400&theta={rng.uniform(0, 6)}"
                f"&phi={rng.uniform(0.3, 2.8)}&fields=texts,paths,points,visible"
            )
            with self.subTest(shape=shape, query=query):
                drawing = self.get(f"/{shape}.json?{query}").json
                boxes = {text["text"]: text["box"] for text in drawing["texts"]}
                shown = [str(i) for i, visible in enumerate(drawing["visible"]) if visible]
                self.assertCountEqual(boxes, shown + ["x", "y", "z"])
                for a, b in itertools.combinations(boxes.values(), 2):
                    self.assertFalse(overlap(a, b))
                for box in boxes.values():
                    self.assertTrue(0 <= min(box) and max(box) <= 400)
                    for a, b in segments(drawing["paths"] + drawing["hidden_paths"]):
                        self.assertFalse(crosses(box, a, b))
                for name in shown:
                    self.assertLess(math.dist(boxes[name][:2], drawing["points"][int(name)]), 90)

    def test_ten_thousand_vertices_are_numbered_and_no_more(self):
        rng = random.Random(2)
        points = [[rng.random() for _ in range(3)] for _ in range(10001)]
        target = "/render.json?labels=index&fields=texts"
        texts = self.post(target, {"vertices": points[1:]}).json["texts"]
        self.assertEqual([text["text"] for text in texts], list(map(str, range(10000))))
        self.assert_problem(self.post(target, {"vertices": points}), 400, "labels", "10000")

    def test_names_stay_text(self):
        names = ["A", "<b>&", "", "Ünï"]
        root = parse_svg(self.get("/cube.svg?labels=" + quote(",".join(names))).body)
        self.assertEqual([text.text for text in root.iter(SVG + "text")], ["A", "<b>&", "Ünï"])
        mesh = {"vertices": [[0, 0, 0], [1, 1, 1]], "edges": [[0, 1]], "labels": ['"', "\\"]}
        texts = self.post("/render.json?fields=texts", mesh).json["texts"]
        self.assertEqual([text["text"] for text in texts], ['"', "\\"])
        self.assert_problem(self.get("/cube.svg?labels=" + "a," * 8 + "b"), 400, "8 vertices")

    def test_axes_run_from_the_origin_and_are_kept_in_the_fit(self):
        drawing = self.post("/render.json?axes=200&hidden=show&fields=layers,camera", BRACKET).json
        project = scenes.projector(drawing["camera"])
        (lines,) = (layer["paths"] for layer in drawing["layers"] if layer["kind"] == "annotation")
        for tip in [(200, 0, 0), (0, 200, 0), (0, 0, 200)]:
            for share in (0, 0.3, 0.7, 1):
                point = project([share * value for value in tip])
                self.assertLess(
                    min(scenes.distance_to(point, *side) for side in segments(lines)), 1e-3
                )
                self.assertTrue(40 <= min(point[:2]) and max(point[:2]) <= 760)

    def test_marks_are_hidden_like_vertices(self):
        places = {
            "front": (1, 0.2, 0.3),
            "back: rear": (-1, 0.2, 0.3),
            "inside": (0, 0, 0),
            "beside": (0, 0, 2),
        }
        marks = quote(";".join(f"{x},{y},{z}:{text}" for text, (x, y, z) in places.items()))
        for hidden, shown in [("remove", ["front", "beside"]), ("show", list(places))]:
            drawing = self.get(
                f"/cube.json?marks={marks}&hidden={hidden}&fields=marks,texts,camera"
            ).json
            self.assertEqual(
                [mark["visible"] for mark in drawing["marks"]], [True, False, False, True]
            )
            self.assertEqual([text["text"] for text in drawing["texts"]], shown)
            for mark, (text, place) in zip(drawing["marks"], places.items()):
                self.assertEqual(mark["text"], text)
                self.assertLess(
                    math.dist(mark["point"], scenes.projector(drawing["camera"])(place)[:2]), 1e-5
                )
        (behind,) = self.get("/cube.json?marks=99,0,99:far&fields=marks").json["marks"]
        self.assertEqual(behind, {"text": "far", "point": None, "visible": False})
        self.assert_problem(self.get("/cube.svg?marks=0,0,0:a;1,2:b"), 400, "mark 2", "1,2:b")

    def test_marks_hide_behind_a_fine_mesh_on_the_canvas_and_off_it(self):
        """Seen from above, a disc of radius 10 hides what is under it."""
        disc, rng = scenes.stl(scenes.cylinder(10, 0, 1, 300)), random.Random(4)
        places = [(rng.uniform(-10, 10), rng.uniform(-10, 10), rng.choice((-1, 0.5, 1, 2)))
                  for _ in range(80)]
        places = [place for place in places if abs(math.hypot(*place[:2]) - 10) > 0.01]
        marks = ";".join("{},{},{}:a".format(*place) for place in places)
        for zoom in ("", "&target=0,0,0&scale=200"):
            answer = self.post(f"/render.json?view=top&up=z&fields=marks,paths&marks={marks}{zoom}",
                               disc)
            self.assertEqual([mark["visible"] for mark in answer.json["marks"]],
                             [z >= 1 or math.hypot(x, y) > 10 for x, y, z in places])

    def test_vertices_and_depth(self):
        drawing = self.get("/cube.json?fields=vertices,depth&eye=10,0,90deg").json
        self.assertCountEqual(drawing["vertices"], map(list, itertools.product((-1, 1), repeat=3)))
        self.assertEqual(drawing["depth"], [10 - x for x, _, _ in drawing["vertices"]])


class FramingTest(harness.ServerTest):
    def test_orbit_is_the_largest_d_that_fits_at_every_theta(self):
        points = {point for triangle in scenes.read_stl(BRACKET) for point in triangle}
        for query in (
            "",
            "phi=0.2",
            "phi=2",
            "view=front",
            "rho=150&target=9,0,5",
            "height=300&width=900",
        ):
            with self.subTest(query):
                drawing = self.post(
                    f"/render.json?d=orbit&margin=20&fields=camera&{query}", BRACKET
                ).json
                camera, size = drawing["camera"], (drawing["width"], drawing["height"])
                self.assertEqual(camera["center"], [side / 2 for side in size])
                least = math.inf
                for step in range(180):
                    camera["eye"]["theta"] = step * math.pi / 90
                    left, top, right, bottom = bounds(
                        [[point[:2] for point in map(scenes.projector(camera), points)]]
                    )
                    least = min(least, left, top, size[0] - right, size[1] - bottom)
                self.assertTrue(20 - 1e-6 <= least < 20.2, least)
        self.assert_problem(self.get("/cube.svg?d=orbit&rho=1"), 400, "rho", "orbit")

    def test_a_spin_has_the_frames_of_an_orbit(self):
        spin = polylines(parse_svg(self.post("/render.svg?spin=5&theta=1", BRACKET).body))
        stills = [
            polylines(
                parse_svg(
                    self.post(
                        f"/render.svg?d=orbit&theta={1 + 2 * math.pi * frame / 5}", BRACKET
                    ).body
                )
            )
            for frame in range(5)
        ]
        self.assertAlmostEqual(length(spin), sum(map(length, stills)), delta=0.5)
        self.assert_problem(self.get("/cube.json?spin=5"), 400, "spin", "JSON")

    def test_a_scale_that_leaves_the_page_names_the_largest_that_fits(self):
        slab = scenes.stl(scenes.box((0, 0, 0), (90, 10, 10)))
        refusal = self.post("/render.svg?page=a4&view=front&scale=5", slab)
        self.assert_problem(refusal, 400, "scale", "page")
        self.assertEqual(re.search(r"fits is ([\d.]+)", refusal.json["detail"])[1], "2.33")
        for query in ("scale=2.33", "scale=5&target=0,0,0", "scale=5&center=50,50"):
            self.assertEqual(self.post("/render.svg?page=a4&view=front&" + query, slab).status, 200)

    def test_a_model_file_is_seen_from_the_front_with_any_axis_up(self):
        slab = scenes.stl(scenes.box((0, 0, 0), (1, 2, 4)))
        self.assertEqual(
            self.post("/render.json", slab).json["camera"]["eye"]["theta"], -math.pi / 3
        )
        for up in ("x", "y", "z", "-x", "-y", "-z"):
            drawing = self.post(
                f"/render.json?up={up}&view=front&scale=1&center=0,0&target=0,0,0"
                "&fields=camera,points,vertices",
                slab,
            ).json
            axis, sign = "xyz".index(up[-1]), -1 if "-" in up else 1
            self.assertEqual(drawing["camera"]["up"], up)
            self.assertEqual(
                [-y for _, y in drawing["points"]],
                [sign * vertex[axis] for vertex in drawing["vertices"]],
            )

    def test_model_unit_sets_the_true_size(self):
        slab = scenes.stl(scenes.box((0, 0, 0), (2, 1, 1)))
        for unit, size in [
            ("um", 0.002),
            ("mm", 2),
            ("cm", 20),
            ("m", 2000),
            ("in", 50.8),
            ("ft", 609.6),
        ]:
            drawing = self.post(
                f"/render.json?unit=mm&scale=1&view=top&model_unit={unit}", slab
            ).json
            left, _, right, _ = bounds([drawing["points"]])
            self.assertAlmostEqual(right - left, size, places=5)
