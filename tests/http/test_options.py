"""The rules of options: spelling, errors, the query against the body, and the camera's return."""

import json
import math
import random
import re
from urllib.parse import quote, urlencode

import harness
from drawings import SVG, parse_svg

EXAMPLES = harness.ROOT / "docs" / "examples"
TRIANGLE = {"vertices": [[1, -1, -1], [1, 1, -1], [0, 0, 1]], "edges": [[0, 1], [1, 2], [2, 0]]}


class SpellingTest(harness.ServerTest):
    def test_each_group_of_queries_means_the_same(self):
        groups = [
            ["", "rho=18&theta=0.5&phi=1&d=1000", "eye=18,0.5,1", "eye=[18,0.5,1]&rho=18",
             "eye=" + quote('{"phi": 1, "RHO": 18}'), "theta=&stroke=&view=+", "theta=0.5rad",
             "theta=.5&THETA=5e-1&theta=", "d=1e+3", "d=1e%2B3", "d=+1000", "center=150,+150",
             "stroke=111", "stroke=%23111&background=WHITE", "target=-0,0,0&target=0,0,0"],
            ["stroke_width=2", "Stroke-Width=2.0"],
            ["page=a4-landscape", "PAGE=A4_Landscape", "unit=mm&width=297&height=210"],
            ["view=front", "view=FRONT", "theta=-90deg&phi=90DEG&projection=orthographic",
             "view=top&phi=90+deg", "view=front&theta=270%C2%B0"],
            ["scale=0.5", "scale=1:2", "scale=1+:+2&d=7"],
            ["width=500", "height=500", "width=500&height=500"],
        ]
        firsts = set()
        for first, *others in groups:
            expected = self.get("/cube.svg?" + first)
            self.assertEqual(expected.status, 200, expected.body)
            firsts.add(expected.body)
            for query in others:
                with self.subTest(query):
                    self.assertEqual(self.get("/cube.svg?" + query).text, expected.text)
        self.assertEqual(len(firsts), len(groups))

    def test_colours_become_svg_1_1(self):
        for given, colour, opacity in [
                ("WhiteSmoke", "whitesmoke", None), ("aliceblue", "aliceblue", None),
                ("yellowgreen", "yellowgreen", None), ("RebeccaPurple", "#663399", None),
                ("currentcolor", "currentColor", None), ("transparent", "none", None),
                ("#A1B2C3", "#a1b2c3", None), ("f008", "#f00", "0.533"),
                ("11223300", "#112233", "0"), ("rgb(1, 2, 300)", "#0102ff", None),
                ("rgba(255,0,0,.2)", "#ff0000", "0.2"),
                ("RGB(100% 0 20% / 40%)", "#ff0033", "0.4")]:
            with self.subTest(given):
                group = parse_svg(self.get("/cube.svg?stroke=" + quote(given)).body).find(SVG + "g")
                self.assertEqual(group.get("stroke"), colour)
                self.assertEqual(group.get("stroke-opacity"), opacity)

    def test_a_bad_value_names_its_option(self):
        for query in [
                "rho=0", "rho=-1", "rho=nan", "rho=inf", "rho=1e999", "rho=1e-320", "rho=0x10",
                "rho=1%00", "rho=1,5", "rho=1+2", "rho=30deg", "theta=deg", "theta=1e300", "d=0",
                "d=1e149", "eye=1,2", "eye=1,2,3,4", "eye=0,1,1", "eye=1,,1", "eye=[1,2,3",
                "eye=[1,2,3]x", "eye={%22x%22:1}", "camera=1", "target=1,2", "target=1e61,0,0",
                "center=1", "center=1,2,", "center=1e140,0", "view=side", "view=top%00",
                "projection=fisheye", "up=w", "width=0", "width=1e9", "height=10px", "margin=-1",
                "margin=150&d=fit", "lines=some", "crease=30", "crease=-1deg", "hidden=true",
                "stroke=blurple", "stroke=red%00", "stroke=12345", "stroke=rgb(1,2)",
                "stroke=%22onload=%22x", "background=url(x)", "stroke_width=0", "precision=13",
                "precision=1.5", "fields=pints", "fields=,", "unit=cm", "unit=px&page=a4",
                "page=a9", "width=100&page=a4", "scale=1:0", "scale=-1:-2", "scale=1e9",
                "title=%00", "title=%1B", "title=%FF", "title=%EF%BF%BF", "format=dwg",
                "fill=modle", "theta=1&theta=2", "rho=5&eye=6,1,1", "title=a&title=b"]:
            with self.subTest(query):
                name = query.split("=")[0]
                response = self.get("/cube.svg?" + query)
                self.assert_problem(response, 400, name)
                self.assertEqual(response.json["field"], name)

    def test_an_unknown_name_gets_the_nearest(self):
        for typed, meant in [("thetta", "theta"), ("widht", "width"), ("centre", "center"),
                             ("strokeWidth", "stroke_width"), ("colour", "stroke"),
                             ("background-color", "background"), ("units", "unit")]:
            with self.subTest(typed):
                response = self.get(f"/cube.svg?{typed}=1")
                self.assert_problem(response, 400, f"'{typed}'", f"'{meant}'")
                self.assertEqual(response.json["field"], typed)
        for typed in ["d%00", "%FF%FE", "x" * 3000]:
            self.assert_problem(self.get(f"/cube.svg?{typed}=1"), 400, "unknown option")


class BodyTest(harness.ServerTest):
    def draw(self, query, **options):
        response = self.post("/render.json?" + query, {**TRIANGLE, **options})
        self.assertEqual(response.status, 200, response.body)
        return response.json

    def test_json_values_mean_what_their_text_does(self):
        for query, options in [
                ("eye=9,30deg,1", {"eye": [9, "30deg", 1]}),
                ("eye=9,2,1", {"Eye": {"rho": 9, "theta": "2", "phi": None}}),
                ("target=1,2,0.1", {"target": {"z": 0.1, "y": 2, "x": 1}}),
                ("center=10,1e-30", {"center": [10, 1e-30]}),
                ("fields=points,mesh", {"fields": ["mesh", "points"]}),
                ("", {"theta": None, "view": "", "stroke-width": 3})]:
            with self.subTest(query):
                self.assertEqual(self.draw("", **options), self.draw(query))

    def test_bad_json_values(self):
        for name, value in [("rho", True), ("rho", [1]), ("rho", {}), ("view", 1), ("eye", [1, 2]),
                            ("eye", [[1, 2, 3]]), ("eye", {"r": 1}), ("target", {"x": 1}),
                            ("center", {"x": 1, "y": 2, "z": 3}), ("target", [1] * 2000),
                            ("camera", {"width": 1}), ("fields", False), ("fields", {})]:
            with self.subTest(name=name, value=str(value)[:40]):
                response = self.post("/render.json", {**TRIANGLE, name: value})
                self.assert_problem(response, 400, name)
                self.assertEqual(response.json["field"], name)

    def test_the_query_wins_even_in_other_words(self):
        for query, body, same in [
                ("theta=2", {"theta": 1, "phi": 2}, "theta=2&phi=2"),
                ("rho=9", {"eye": [5, 1, 2]}, "eye=9,1,2"),
                ("eye=9,1,2", {"rho": 5, "phi": 1}, "eye=9,1,2"),
                ("view=top", {"eye": [5, 1, 2], "projection": "perspective"}, "view=top&rho=5"),
                ("theta=2", {"view": "top"}, "view=top&theta=2"),
                ("d=fit", {"scale": 2}, ""),
                ("scale=2", {"d": 50}, "scale=2"),
                ("page=a5", {"width": 50, "unit": "px"}, "page=a5"),
                ("width=50", {"page": "a5"}, "width=50&unit=mm"),
                ("unit=px", {"page": "a5"}, "")]:
            with self.subTest(query=query, body=body):
                self.assertEqual(self.draw(query, **body), self.draw(same))

    def test_defaults_follow_the_mesh(self):
        camera = self.draw("", vertices=[[1, 1, 1], [3, 3, 3], [2, 2, 2]])["camera"]
        self.assertEqual((camera["eye"]["rho"], camera["target"]), (18, [2, 2, 2]))
        self.assertEqual(self.draw("rho=50", vertices=[[1, 1, 1]] * 3)["camera"]["target"], [0] * 3)
        self.assertEqual(self.get("/cube.json?width=900&height=600").json["camera"]["d"], 2000)
        model = self.post("/render.json", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").json
        self.assertEqual((model["width"], model["height"], model["camera"]["up"]), (800, 800, "y"))

    def test_the_camera_sent_back_gives_the_same_bytes(self):
        chance = random.Random(1)
        mesh = json.loads((EXAMPLES / "mesh.json").read_text())
        for framing in ["", "view=iso", "view=front&up=y", "center=90,100", "rho=3", "scale=7"] * 2:
            size = 10 ** chance.uniform(-1, 1) if "=" in framing else 10 ** chance.uniform(-30, 30)
            body = {"vertices": [[size * x for x in point] for point in mesh["vertices"]],
                    "faces": mesh["faces"], "hidden": "dash", "width": 321, "precision": 12}
            with self.subTest(framing=framing, size=size):
                theta = chance.uniform(0, math.tau)
                first = self.post(f"/render.json?theta={theta}&{framing}", body)
                camera = first.json["camera"]
                flat = urlencode({name: value if isinstance(value, str) else json.dumps(value)
                                  for name, value in camera.items()})
                for query, keys in [("", camera), ("", {"camera": camera}), (flat, {})]:
                    again = self.post("/render.json?" + query, {**body, **keys})
                    self.assertEqual(again.text, first.text)


class ManualTest(harness.ServerTest):
    def test_the_manual_has_a_row_for_every_option_and_names_its_keywords(self):
        parameters = self.get("/openapi.json").json["components"]["parameters"].values()
        options = {p["name"]: p["schema"].get("enum", []) for p in parameters if p["in"] == "query"}
        manual = (harness.ROOT / "docs" / "api.md").read_text()
        section = manual.split("\n## Options")[1].split("\n## ")[0]
        rows = {name: row for row in section.splitlines() if row.startswith("| `")
                for name in re.findall(r"`(\w+)`", row.split("|")[1])}
        self.assertEqual(set(rows), set(options))
        for name, keywords in options.items():
            for keyword in keywords:
                self.assertIn(f"`{keyword.removesuffix('-landscape')}`", rows[name])
