"""PNG: lines against librsvg's picture of our SVG, and shaded faces against geometry."""

import json
import math
import random
import struct
import unittest

import harness
import machined
import scenes
from pictures import BRACKET, Picture, boxes, by_librsvg, each_chunk, read_chunks, render

FACES_ONLY = "fill=#c0c0c0 stroke=none background=none width=120 "


def draw(source, options):
    return Picture(render(source, "png", options))


def area(picture):
    return sum(pixel[3] for pixel in picture.pixels) / 255


def prism(sides):
    """Upright, with radius 1, and open at both ends."""
    angles = [2 * math.pi * i / sides for i in range(sides)]
    return {"vertices": [[math.cos(a), math.sin(a), z] for a in angles for z in (-1, 1)],
            "faces": [[2 * i, (2 * i + 2) % (2 * sides), (2 * i + 3) % (2 * sides), 2 * i + 1]
                      for i in range(sides)]}


class LinesTest(unittest.TestCase):
    def assert_like_librsvg(self, source, options):
        ours = draw(source, options)
        theirs = by_librsvg(render(source, "svg", options))
        self.assertEqual((ours.width, ours.height), (theirs.width, theirs.height))
        self.assertGreater(len(set(theirs.pixels)), 4, "the reference is all but blank")
        errors = [abs(a - b) for a, b in zip(ours.premultiplied(), theirs.premultiplied())]
        # Cairo has 15 rows of samples to our 16, and draws round ends to a tenth of a pixel.
        self.assertLess(max(errors), 48)
        self.assertLess(sum(errors) / len(errors), 1)

    def test_same_picture_as_librsvg(self):
        for name, (source, options) in {
            "plain": (BRACKET, "view=iso"),
            "level and upright": (BRACKET, "view=front"),
            "thin": (BRACKET, "stroke_width=0.2 lines=all"),
            "thick": (BRACKET, "stroke_width=7"),
            "very thick": ("tetrahedron", "stroke_width=45"),
            "dense": ("torus", "width=80"),
            "dashed": (BRACKET, "hidden=dash stroke_width=2"),
            "coloured": ("icosahedron", "stroke=crimson background=#ffe"),
            "translucent": (BRACKET, "hidden=dash stroke=#0040ff80 stroke_width=4"),
            "transparent": (BRACKET, "background=none stroke=teal stroke_width=1.5"),
            "grey and transparent": ("cube", "background=none"),
            "translucent paper": ("cube", "background=#ff000060 stroke=#00ff00a0 stroke_width=5"),
            "cut by the canvas": ("dodecahedron", "d=1300 height=77 stroke_width=3"),
            "lettered": ("cube", "unit=mm width=50.8 height=50.8 labels=Ș,é,Ø,4,5,6,7,8"),
            "millimetres": (BRACKET, "unit=mm width=50.8 height=25.4 margin=1 hidden=dash"),
        }.items():
            with self.subTest(name):
                size = "" if " width=" in f" {options}" else " width=150"
                self.assert_like_librsvg(source, options + size + " tangent=remove")

    def test_kinds_of_line_do_not_darken_each_other(self):
        """librsvg's smoothed edges add up where two groups meet, so it draws eight times larger."""
        for ink in ("black", "#00000080"):
            options = f"width=80 view=iso background=none outline_width=2 slices=9 stroke={ink}"
            ours = draw(BRACKET, options)
            theirs = by_librsvg(render(BRACKET, "svg", options), "-z8")
            errors = [abs(ours.at(x, y)[3] - sum(theirs.at(8 * x + i, 8 * y + j)[3] / 64
                                                 for i in range(8) for j in range(8)))
                      for x in range(80) for y in range(80)]
            self.assertGreater(area(ours), 200)
            self.assertLess(max(errors), 16)

    def test_a_stroke_covers_the_area_of_its_capsule(self):
        dice = random.Random(1)
        for width in (0.03, 0.3, 1, 2.5, 9, 30):
            angle = dice.uniform(0, math.pi)
            mesh = {"vertices": [[0, 0, 0], [math.cos(angle), math.sin(angle), 0]],
                    "edges": [[0, 1]]}
            with self.subTest(width=width):
                ink = area(draw(mesh, f"view=top scale=60 width=100 background=none "
                                      f"stroke_width={width}"))
                wanted = 60 * width + math.pi * width ** 2 / 4
                self.assertAlmostEqual(ink, wanted, delta=0.1 + wanted / 200)

    def test_a_few_strokes_are_not_lost_among_thousands_that_fill_their_place(self):
        places = [i / 100 for i in range(3001)] + [33, 36, 45]
        random.Random(2).shuffle(places)
        mesh = {"vertices": [[x + 0.3 * y, y, 0] for x in places for y in (0, 60)],
                "edges": [[2 * i, 2 * i + 1] for i in range(len(places))]}
        ink = area(draw(mesh, "view=top scale=1 width=100 background=none"))
        capsule = math.hypot(18, 60) + math.pi / 4
        self.assertAlmostEqual(ink, 30 * 61 + 4 * capsule, delta=5)

    def test_a_stroke_wider_than_the_canvas_fills_it(self):
        picture = draw("sphere", "width=90 stroke=red stroke_width=10000")
        self.assertEqual(set(picture.pixels), {(255, 0, 0, 255)})

    def test_millimetres_are_96_to_the_inch(self):
        picture = draw("cube", "unit=mm width=25.4 height=30")
        self.assertEqual((picture.width, picture.height), (96, 114))
        self.assertEqual(struct.unpack(">IIB", picture.chunks[b"pHYs"]), (3780, 3780, 1))

    def test_odd_sizes(self):
        for width, height in ((1, 1), (3, 17), (40001, 3), (2, 5000)):
            with self.subTest(width=width, height=height):
                picture = draw("cube", f"width={width} height={height} fill=grey margin=0")
                self.assertEqual((picture.width, picture.height), (width, height))
                self.assertLess(picture.at(width / 2, height / 2)[0], 250)

    def test_rows_that_end_with_a_compressed_piece_or_just_after(self):
        """A piece has 64,000 bytes, and a row one more than its pixels."""
        for width, height in ((319, 200), (319, 400), (250, 255)):
            with self.subTest(width=width, height=height):
                self.assert_like_librsvg("cube", f"width={width} height={height} margin=0 d=900")


class FacesTest(unittest.TestCase):
    def test_three_faces_of_a_box_have_three_flat_tones(self):
        for fill in ("silver", "black", "white"):
            picture = draw("cube", f"fill={fill} width=120 view=iso d=fit")
            (top,), (left,), (right,) = (
                {picture.at(x + i, y + j)[0] for i in range(-8, 8) for j in range(-8, 8)}
                for x, y in ((60, 33), (37, 73), (83, 73)))
            self.assertTrue(250 > top > left + 10 > right + 20, (fill, top, left, right))

    def test_outline_is_anti_aliased_and_has_no_halo(self):
        square = {"vertices": [[0, 0, 0], [3, 1, 0], [2, 4, 0], [-1, 3, 0]],
                  "faces": [[0, 1, 2, 3]]}
        picture = draw(square, FACES_ONLY + "view=top scale=20")
        self.assertAlmostEqual(area(picture), 10 * 20 ** 2, delta=3)
        self.assertGreater(len({pixel[3] for pixel in picture.pixels}), 3)
        self.assertEqual(len({pixel[:3] for pixel in picture.pixels if pixel[3]}), 1)

    def test_slivers_leave_no_cracks(self):
        count = 3000
        angles = [2 * math.pi * i / count for i in range(count)]
        disc = {"vertices": [[9 * math.cos(a), 9 * math.sin(a), 0] for a in angles] + [[0, 0, 0]],
                "faces": [[count, i, (i + 1) % count] for i in range(count)]}
        for view in ("view=top scale=20", "view=top scale=1e7", "eye=1,0.3,0.6 d=200"):
            with self.subTest(view):
                self.assertEqual(area(draw(disc, FACES_ONLY + view)), 120 * 120)

    def test_a_floor_that_runs_behind_the_eye_ends_at_the_horizon(self):
        floor = {"vertices": [[-1e5, -1e5, -1], [1e5, -1e5, -1], [1e5, 1e5, -1], [-1e5, 1e5, -1]],
                 "faces": [[0, 1, 2, 3]]}
        picture = draw(floor, FACES_ONLY + "eye=5,0.4,90deg d=100")
        self.assertEqual([pixel[3] for pixel in picture.pixels], [0] * 7200 + [255] * 7200)

    def test_the_nearer_face_wins_even_far_from_the_target(self):
        crossed = {"vertices": [[-1, -1, -1], [1, -1, 1], [1, 1, 1], [-1, 1, -1],
                                [-1, -1, 1], [1, -1, -1], [1, 1, -1], [-1, 1, 1]],
                   "faces": [[0, 1, 2, 3], [4, 5, 6, 7]]}
        options = FACES_ONLY + "view=top scale=50 target=0,0,1e9"
        both = draw(crossed, options)
        right, left = (draw({**crossed, "faces": [face]}, options) for face in crossed["faces"])
        self.assertNotEqual(left.at(60, 60), right.at(60, 60))
        for x in (20, 58, 62, 100):
            self.assertEqual(both.at(x, 60), (left if x < 60 else right).at(x, 60))

    def test_shading_is_smooth_below_the_crease_angle(self):
        def largest_jump(crease):
            picture = draw(prism(16), FACES_ONLY + f"view=front crease={crease}")
            return max(abs(picture.at(x, 60)[0] - picture.at(x + 1, 60)[0]) for x in range(20, 100))
        self.assertLess(largest_jump("23deg"), 4)
        self.assertGreater(largest_jump("22deg"), 10)

    def test_winding_does_not_matter(self):
        mesh, dice = prism(24), random.Random(2)
        flipped = {**mesh, "faces": [face[::dice.choice((1, -1))] for face in mesh["faces"]]}
        a, b = (draw(each, FACES_ONLY).premultiplied() for each in (mesh, flipped))
        self.assertLess(max(abs(p - q) for p, q in zip(a, b)), 2.5)

    def test_lines_lie_over_the_faces(self):
        options = "width=120 stroke=red stroke_width=4 fill=blue tangent=remove"
        picture = draw(BRACKET, options)
        for path in json.loads(render(BRACKET, "json", options.replace(" fill=blue", "")))["paths"]:
            self.assertEqual({picture.at(*point) for point in path}, {(255, 0, 0, 255)})

    def test_the_light_brightens_the_face_that_it_stands_over(self):
        places = {"0,0": (60, 33), "-90deg,90deg": (37, 73), "0,90deg": (83, 73)}
        for light, place in places.items():
            picture = draw("cube", f"fill=silver width=120 view=iso d=fit light={light}")
            self.assertEqual(max(places.values(), key=lambda at: picture.at(*at)), place)

    def test_each_view_of_a_sheet_is_shaded_where_its_lines_are(self):
        options = "views=front,top,iso page=a5 dimensions=none stroke=none fill=red background=none"
        ours, theirs = draw(BRACKET, options), by_librsvg(render(BRACKET, "svg", options))
        self.assertGreater(area(theirs), 5000)
        strays = sum(abs(a[3] - b[3]) > 200 for a, b in zip(ours.pixels, theirs.pixels))
        self.assertEqual(strays, 0)


class PartsTest(unittest.TestCase):
    VIEW = "up=z view=top scale=20 width=120 stroke=none background=none "

    def test_a_part_is_lit_as_if_all_had_its_colour(self):
        flush = boxes((0, 0, 0, 2, 2, 1), (2, 0, 0, 4, 2, 1))
        both = draw(flush, self.VIEW + "fill=teal highlight=b highlight_fill=#ff000080")
        for x, fill in ((40, "teal"), (80, "#ff000080")):
            alone = draw(flush, self.VIEW + "fill=" + fill)
            for ours, wanted in zip(both.at(x, 60), alone.at(x, 60)):
                self.assertAlmostEqual(ours, wanted, delta=1)

    def test_parts_of_one_colour_are_painted_as_with_that_fill(self):
        flush = boxes((0, 0, 0, 2, 2, 1), (2, 0, 0, 4, 2, 1))
        both = draw(flush, self.VIEW + "fill=teal highlight=b highlight_fill=#008080")
        self.assertEqual(both.pixels, draw(flush, self.VIEW + "fill=teal").pixels)
        self.assertGreater(area(both), 3000)

    def test_a_part_with_no_fill_still_hides(self):
        stacked = boxes((0, 0, 0, 4, 4, 1), (1, 1, 2, 3, 3, 3))
        picture = draw(stacked, self.VIEW + "highlight=a")
        self.assertAlmostEqual(area(picture), 12 * 20 ** 2, delta=1)


class SpinTest(unittest.TestCase):
    def test_each_frame_is_the_still_picture_from_its_angle(self):
        for style in ("", "stroke=red", "fill=tan background=none"):
            options = f"width=60 d=200 {style} "
            chunks = list(each_chunk(render("cube", "png", options + "theta=0 spin=5 period=2")))
            self.assertEqual(dict(chunks)[b"acTL"], struct.pack(">II", 5, 0))
            numbered = [(name, data) for name, data in chunks if name in (b"fcTL", b"fdAT")]
            self.assertEqual([int.from_bytes(data[:4], "big") for _, data in numbered],
                             list(range(9)))
            times = [struct.unpack_from(">HH", data, 20)
                     for _, data in numbered[:1] + numbered[1::2]]
            self.assertEqual([top / bottom for top, bottom in times], [0.4] * 5)
            frames = [dict(chunks)[b"IDAT"]] + [data[4:] for _, data in numbered[2::2]]
            self.assertEqual(frames, [
                read_chunks(render("cube", "png", options + f"theta={72 * i}deg"))[b"IDAT"]
                for i in range(5)])


class MemoryTest(harness.ServerTest):
    flags = ("--max-memory", "40M")

    def test_a_large_picture_needs_little_more_than_its_pixels(self):
        self.assertEqual(self.get("/cube.png?width=2400&fill=red&background=none").status, 200)


class ServedTest(harness.ServerTest):
    flags = ("--max-pixels", "250000", "--threads", "1")

    def test_pixel_limit(self):
        self.assertEqual(self.get("/cube.png?width=500").status, 200)
        self.assert_problem(self.get("/cube.png?width=501"), 422, "501 by 501", "(max-pixels)")
        self.assert_problem(self.get("/cube.png?page=a4"), 422, "794 by 1123", "(max-pixels)")

    def test_frames_count_against_the_pixel_limit(self):
        self.assertEqual(self.get("/cube.png?width=100&spin=25").status, 200)
        self.assert_problem(self.get("/cube.png?width=100&spin=26"), 422, "26 frames", "max-pixels")

    def test_same_bytes_on_one_thread_and_on_all(self):
        self.assertEqual(self.get("/torus.png?fill=gold&lines=feature&width=500").body,
                         render("torus", "png", "fill=gold lines=feature width=500"))

    def test_frames_that_are_drawn_side_by_side_are_those_of_one_thread(self):
        triangles = machined.plate([[machined.drilled(5, 4)] * 3] * 3, 10, 4)
        self.assertGreater(len(triangles), 1024, "frames of fewer are drawn in turn")
        part, options = scenes.stl(triangles), "width=150 spin=6 fill=tan marks=0,0,0:A axes=9"
        for kind in ("png", "svg"):
            answer = self.post(f"/render.{kind}?{options.replace(' ', '&')}", part)
            self.assertEqual(answer.body, render(part, kind, options))
