"""What SVG and JSON answers hold, true scale included."""

import base64
import json
import math
import struct
import subprocess
from urllib.parse import quote

import harness
from drawings import SVG, bounds, length, parse_svg, polylines, segments

INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
PLATE = {"vertices": [[3, 4, 0], [43, 4, 0], [43, 24, 0], [3, 24, 0]], "faces": [[0, 1, 2, 3]]}


def spiral(count):
    return [[(1 + i / count) * math.cos(i / 9), (1 + i / count) * math.sin(i / 9), 0]
            for i in range(count)]


class SvgTest(harness.ServerTest):
    def test_the_cube_is_plain_svg_with_each_edge_once(self):
        root = parse_svg(self.get("/cube.svg").body)
        self.assertEqual(root.attrib, {"width": "300", "height": "300", "viewBox": "0 0 300 300"})
        self.assertEqual({element.tag for element in root.iter()},
                         {SVG + name for name in ("svg", "rect", "g", "path")})
        self.assertEqual(root.find(SVG + "rect").get("fill"), "white")
        group = root.find(SVG + "g")
        self.assertEqual([group.get(name) for name in ("class", "fill", "stroke", "stroke-width")],
                         ["visible", "none", "#111", "1"])
        points = [(75.46, 208.04), (172.88, 240.51), (221.89, 183.18), (129.77, 155.5),
                  (70.76, 113.42), (174.4, 143.36), (226.26, 90.62), (128.6, 65.35)]
        edges = "01 12 23 30 45 56 67 74 04 15 26 37".split()
        self.assertCountEqual(map(sorted, segments(polylines(root))),
                              [sorted(points[int(end)] for end in edge) for edge in edges])

    def test_hidden_lines_come_first_and_match_the_json(self):
        query = "?hidden=dash&precision=4"
        hidden, visible = parse_svg(self.get("/torus.svg" + query).body).findall(SVG + "g")
        answer = self.get("/torus.json" + query).json
        self.assertEqual((hidden.get("class"), visible.get("class")), ("hidden", "visible"))
        self.assertIn("stroke-dasharray", hidden.attrib)
        self.assertEqual(polylines(visible), answer["paths"])
        self.assertEqual(polylines(hidden), answer["hidden_paths"])

    def test_a_title_stays_text(self):
        for title in ["</title><script>alert(1)</script>]]> & \"é\" 😀\r\n", "&" * 4000]:
            root = parse_svg(self.get("/cube.svg?title=" + quote(title)).body)
            self.assertEqual((root[0].tag, root[0].text, len(root)), (SVG + "title", title, 3))

    def test_the_longest_markup_fits(self):
        query = ("?unit=mm&hidden=dash&precision=12&width=9999999.123456789&margin=1&d=1e-9"
                 "&stroke=12345678&background=12345678&stroke_width=9999999.1234567")
        self.assertEqual(len(parse_svg(self.get("/cube.svg" + query).body)), 3)

    def test_long_drawings_are_cut_into_elements_and_lose_nothing(self):
        # One long line whose last slice has one step or two, many short lines, and nets whose
        # points are printed once and copied.
        for count, stride, reaches, precision, width in [
                (8192 * 5 + 1, 1, [1], 12, 1e7), (8192 * 2 + 2, 1, [1], 2, 1e4),
                (20000, 2, [1], 0, 1e5), (9000, 1, [1, 2, 7], 2, 999),
                (9000, 1, [1, 3, 9], 9, 999)]:
            with self.subTest(count=count, precision=precision):
                edges = [[i, i + reach] for reach in reaches
                         for i in range(0, count - reach, stride)]
                mesh = {"vertices": spiral(count), "edges": edges, "precision": precision,
                        "width": width}
                root = parse_svg(self.post("/render.svg", mesh).body)
                answer = self.post("/render.json", mesh).json
                self.assertLess(max(len(path.get("d")) for path in root.iter(SVG + "path")), 1e6)
                self.assertGreater(min(map(len, polylines(root))), 1)
                expected = sorted(sorted(tuple(answer["points"][i]) for i in e) for e in edges)
                self.assertTrue(sorted(map(sorted, segments(polylines(root)))) == expected)
                self.assertTrue(sorted(map(sorted, segments(answer["paths"]))) == expected)
                self.assertTrue(answer["edges"] == edges)


class JsonTest(harness.ServerTest):
    def test_the_cube(self):
        answer = self.get("/cube.json").json
        self.assertEqual(list(answer), "width height camera mesh points edges paths".split())
        self.assertEqual(answer["camera"], {
            "eye": {"rho": 18, "theta": 0.5, "phi": 1}, "d": 1000, "target": [0, 0, 0],
            "center": [150, 150], "projection": "perspective", "up": "z"})
        self.assertEqual(answer["mesh"],
                         {"vertices": 8, "triangles": 12, "bounds": [[-1, -1, -1], [1, 1, 1]]})
        self.assertEqual(answer["points"][3], [129.77069, 155.501238])
        self.assertEqual(["%d%d" % tuple(edge) for edge in answer["edges"]],
                         "01 12 23 30 45 56 67 74 04 15 26 37".split())

    def test_fields_choose_the_members(self):
        for query, members in [("fields=points", ["points"]), ("fields=paths", ["paths"]),
                               ("fields=paths&hidden=dash", ["paths", "hidden_paths"]),
                               ("fields=hidden_paths&hidden=dash", ["hidden_paths"]),
                               ("fields=visible,Mesh,width", ["mesh", "visible"])]:
            self.assertEqual(list(self.get("/cube.json?" + query).json)[2:], members)
        self.assertEqual(self.get("/cube.json?fields=visible").json["visible"],
                         [vertex != 3 for vertex in range(8)])

    def test_points_are_not_cut_and_are_null_behind_the_eye(self):
        answer = self.post("/render.json?view=top&projection=perspective&rho=1&d=1",
                           {"vertices": [[-1e30, 1e12, 0], [0, 0, 2], [-150.0000001, 0, 0]]})
        self.assertIn('"points":[[-1e+30,-999999999850],null,[0,150]]', answer.text)
        self.assertEqual((answer.json["edges"], answer.json["paths"]), ([], []))


class TrueScaleTest(harness.ServerTest):
    def plate(self, query):
        return parse_svg(self.post("/render.svg?view=top&" + query, PLATE).body)

    def test_the_canvas_is_the_drawing_and_its_margin(self):
        for query, width, height, box in [
                ("unit=mm&scale=1&margin=5", "50mm", "30mm", [5, 5, 45, 25]),
                ("unit=mm&scale=1:2", "40mm", "30mm", [10, 10, 30, 20]),
                ("scale=9", "380", "200", [10, 10, 370, 190]),
                ("page=a4&scale=2", "210mm", "297mm", [65, 128.5, 145, 168.5]),
                ("page=letter-landscape", "279.4mm", "215.9mm", [10, 43.1, 269.4, 172.8])]:
            with self.subTest(query):
                root = self.plate(query)
                view = f"0 0 {width} {height}".replace("mm", "")
                self.assertEqual(root.attrib, {"width": width, "height": height, "viewBox": view})
                self.assertEqual(bounds(polylines(root)), box)

    def test_no_margin_loses_no_side_to_rounding(self):
        for step in range(1, 20):
            scale = step / 7
            for query in [f"scale={scale}", f"width={40 * scale}&height={20 * scale}"]:
                lines = polylines(self.plate("margin=0&precision=9&" + query))
                self.assertAlmostEqual(length(lines), 120 * scale, 6, query)
                self.assertEqual(len(lines), 1, query)

    def test_a_gltf_is_in_metres(self):
        corners = struct.pack("<9f", 0, 0, 0, 0.25, 0, 0, 0, 0.125, 0)
        uri = "data:application/octet-stream;base64," + base64.b64encode(corners).decode()
        model = json.dumps({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36, "uri": uri}]})
        for query, size in [("unit=mm&scale=1", (270, 145)), ("scale=80&margin=1", (22, 12))]:
            answer = self.post("/render.json?view=front&" + query, model).json
            self.assertEqual((answer["width"], answer["height"]), size)

    def test_millimetres_make_it_safe_for_a_plotter(self):
        response = self.get("/cube.svg?page=a5&hidden=dash")
        self.assertNotIn("dasharray", response.text)
        root = parse_svg(response.body)
        self.assertEqual([(layer.get(INKSCAPE + "groupmode"), layer.get(INKSCAPE + "label"))
                          for layer in root],
                         [("layer", "2 hidden"), ("layer", "1 visible")])
        self.assertEqual(root[1].get("stroke-width"), "0.35")
        whole = length(self.get("/cube.json?page=a5&hidden=dash").json["hidden_paths"])
        self.assertAlmostEqual(length(polylines(root[0])) / whole, 0.5, delta=0.05)

    def test_librsvg_opens_it_at_its_size(self):
        for query, pixels in [("width=320&height=200", (320, 200)),
                              ("unit=mm&width=254&height=127", (960, 480))]:
            png = subprocess.run(["rsvg-convert", "--dpi-x=96", "--dpi-y=96"], capture_output=True,
                                 input=self.get("/cube.svg?" + query).body, check=True).stdout
            self.assertEqual(struct.unpack(">II", png[16:24]), pixels)
