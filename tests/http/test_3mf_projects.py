"""3MF files that hold more than solids: slicers' projects and beam lattices."""

import itertools
import math
import random

import harness
from test_3mf import ROOT, SCHEMAS, group, model, package

BOX_TRIANGLES = ((0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1),
                 (2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3))
PART = ((0, 0, 0), (4, 3, 2))
AROUND = ((-9, -9, -9), (9, 9, 9))


def vertices(points):
    inner = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in points)
    return f"<vertices>{inner}</vertices>"


def boxes(number, *extents, before=""):
    points = [point for low, high in extents for point in itertools.product(*zip(low, high))]
    triangles = "".join(f'<triangle v1="{a + first}" v2="{b + first}" v3="{c + first}"/>'
                        for first in range(0, len(points), 8) for a, b, c in BOX_TRIANGLES)
    return (f'<object id="{number}">{before}<mesh>{vertices(points)}'
            f"<triangles>{triangles}</triangles></mesh></object>")


def prusa(key, value, last=11):
    return {ROOT: model(boxes(1, AROUND, PART)), "Metadata/Slic3r_PE_model.config":
            f'<config><object id="1"><volume firstid="0" lastid="{last}">'
            f'<metadata type="volume" key="{key}" value="{value}"/></volume>'
            '<volume firstid="12" lastid="23"/></object></config>'}


def bambu(subtype):
    objects = boxes(1, PART) + boxes(2, AROUND) + group(3, 'objectid="1"', 'objectid="2"')
    return {ROOT: model(objects, '<item objectid="3"/>'), "Metadata/model_settings.config":
            f'<config><object id="3"><part id="2" subtype="{subtype}"/>'
            '<part id="1" subtype="normal_part"/></object></config>'}


def cura(name, value):
    setting = f'<metadatagroup><metadata name="cura:{name}">{value}</metadata></metadatagroup>'
    return {ROOT: model(boxes(1, PART) + boxes(2, AROUND, before=setting),
                        '<item objectid="1"/><item objectid="2"/>')}


def lattice(beams, attributes, *extents):
    inner = "".join(f'<b:beam v1="{2 * i}" v2="{2 * i + 1}"/>' for i in range(len(beams)))
    beams = (f'<object id="2"><mesh>{vertices(itertools.chain(*beams))}<b:beamlattice {attributes}>'
             f"<b:beams>{inner}</b:beams></b:beamlattice></mesh></object>")
    return {ROOT: model(boxes(1, *extents) + beams, '<item objectid="2"/>',
                        f'xmlns:b="{SCHEMAS}beamlattice/2017/02"')}


def span_in(box, start, end, margin):
    """Where the beam is in the box grown by `margin`, from 0 to 1, by the slab method."""
    enter, leave = 0, 1
    for low, high, a, b in zip(*box, start, end):
        if a != b:
            near, far = sorted(((low - a) / (b - a), (high - a) / (b - a)))
            enter, leave = max(enter, near), min(leave, far)
        elif not low - margin < a < high + margin:
            return 0, 0
    return enter, max(enter, leave)


class ProjectTest(harness.ServerTest):
    def send(self, files):
        return self.post("/render.json?lines=all&hidden=show&view=top&scale=1&precision=9",
                         package(files))

    def check(self, files, count, extent):
        mesh = self.send(files).json["mesh"]
        self.assertEqual(mesh, {"vertices": 8 * count, "triangles": 12 * count,
                                "bounds": [list(corner) for corner in extent]})

    def test_only_solids_count(self):
        for files in (prusa("modifier", "1"),
                      *(prusa("volume_type", role) for role in (
                          "NegativeVolume", "ParameterModifier", "SupportBlocker",
                          "SupportEnforcer")),
                      *map(bambu, ("negative_part", "modifier_part", "support_blocker",
                                   "support_enforcer")),
                      *(cura(f"{role}_mesh", "True") for role in (
                          "anti_overhang", "infill", "cutting", "support"))):
            self.check(files, 1, PART)

    def test_solids_stay(self):
        for files in (prusa("modifier", "0"), prusa("volume_type", "ModelPart"),
                      prusa("name", "SupportBlocker"), bambu("normal_part"),
                      cura("infill_mesh", "False"), cura("support_enable", "True")):
            self.check(files, 2, AROUND)

    def test_settings_that_do_not_fit_are_refused(self):
        self.assert_problem(self.send(prusa("modifier", "1", last=24)), 400, "object 1", "slicer")
        self.assert_problem(self.send(lattice([PART], 'clippingmode="inside" clippingmesh="2"',
                                              PART)), 400, "clippingmesh")

    def drawn_length(self, files):
        """As seen from above."""
        answer = self.send(files).json
        return sum(math.dist(answer["points"][a], answer["points"][b]) for a, b in answer["edges"])

    def test_short_beams_are_ignored(self):
        beams = [((0, 0, 0), (5, 0, 0)), ((0, 1, 0), (1, 1, 0))]
        self.assertAlmostEqual(self.drawn_length(lattice(beams, 'minlength="2"', PART)), 5)

    def test_beams_are_clipped_to_overlapping_boxes(self):
        """On a small grid, most beams meet an edge or a corner, or lie in a face."""
        rng = random.Random(1)
        extents = (((0, 0, 0), (4, 4, 4)), ((1, 1, 1), (6, 3, 3)))
        for mode, _ in itertools.product(("inside", "outside"), range(20)):
            ends = rng.sample(sorted(itertools.product(range(-1, 8), range(-1, 6), range(5))), 40)
            beams, expected = list(zip(ends[::2], ends[1::2])), 0
            for start, end in beams:
                # A beam that lies in the surface is kept in both modes.
                (a, b), (c, d) = (span_in(box, start, end, 0.1 if mode == "inside" else -0.1)
                                  for box in extents)
                inside = b - a + d - c - max(0, min(b, d) - max(a, c))
                expected += (inside if mode == "inside" else 1 - inside) * math.dist(start[:2],
                                                                                     end[:2])
            files = lattice(beams, f'clippingmode="{mode}" clippingmesh="1"', *extents)
            self.assertAlmostEqual(self.drawn_length(files), expected, delta=0.005, msg=beams)
