"""3MF packages, written here from the specification with Python's own zip writer."""

import io
import re
import unittest.mock
import zipfile

import harness

SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing/"
ROOT = "3D/3dmodel.model"
MESH = """<mesh><vertices>
<vertex x="0" y="0" z="0"/>
<vertex x="1" y="0" z="0"/>
<vertex x="0" y="2" z="0"/>
</vertices><triangles>
<triangle v1="0" v2="1" v3="2"/>
</triangles></mesh>"""
TRIANGLE = f'<object id="1">{MESH}</object>'
ITEM = '<item objectid="1"/>'


def model(objects=TRIANGLE, build=ITEM, attributes=""):
    return (f'<model xmlns="{SCHEMAS}core/2015/02" xmlns:p="{SCHEMAS}production/2015/06" '
            f'{attributes}><resources>{objects}</resources><build>{build}</build></model>')


def group(number, *components):
    inner = "".join(f"<component {component}/>" for component in components)
    return f'<object id="{number}"><components>{inner}</components></object>'


class Unseekable(io.BytesIO):
    """zipfile writes data descriptors to it."""

    def seek(self, *where):
        raise OSError


def package(parts, method=zipfile.ZIP_DEFLATED, stream=io.BytesIO):
    archive = stream()
    with zipfile.ZipFile(archive, "w", method) as writer:
        for name, text in ({ROOT: parts} if isinstance(parts, str) else parts).items():
            writer.writestr(name, text)
    return archive.getvalue()


class ThreeMfTest(harness.ServerTest):
    flags = ("--max-triangles", "100000", "--max-body", "8M", "--max-memory", "256M")

    def send(self, file, query="lines=all&hidden=show"):
        return self.post(f"/render.json?{query}",
                         file if isinstance(file, bytes) else package(file))

    def check(self, file, triangles=1, low=(0, 0, 0), high=(1, 2, 0)):
        response = self.send(file)
        self.assertEqual(response.status, 200, response.body)
        mesh = response.json["mesh"]
        self.assertEqual((mesh["triangles"], mesh["bounds"]), (triangles, [[*low], [*high]]))
        return response.json

    def test_kinds_of_zip(self):
        self.check(package(model(), zipfile.ZIP_STORED))
        self.check(package(model(), stream=Unseekable))
        with unittest.mock.patch.multiple(zipfile, ZIP64_LIMIT=-1, ZIP_FILECOUNT_LIMIT=0):
            for stream in (io.BytesIO, Unseekable):
                file = package({"first": "", ROOT: model()}, stream=stream)
                self.assertIn(b"PK\6\6", file)
                self.check(file)

    def test_relationships_name_the_root(self):
        self.check({
            ROOT: "not this one", "Models/My Part.model": model(),
            "_rels/.rels": f'<Relationships><Relationship Target="/{ROOT}" Type="x/thumbnail"/>'
                           f'<Relationship Target="/models/my%20part.model" '
                           f'Type="{SCHEMAS}2013/01/3dmodel"/></Relationships>'})

    def test_the_unit_counts_for_scale_alone(self):
        for unit, millimetres in (("micron", 0.001), ("millimeter", 1), ("centimeter", 10),
                                  ("inch", 25.4), ("foot", 304.8), ("meter", 1000)):
            file = model(attributes=f'unit="{unit}"')
            self.check(file)
            paper = self.send(file, f"view=top&unit=mm&margin=0&scale=50:{millimetres}").json
            self.assertAlmostEqual(paper["width"], 50, 3)

    def test_a_component_is_moved_before_its_item(self):
        turned = group(2, 'objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 5"')
        item = '<item objectid="2" transform=" 2 0 0  0 1 0  0 0 1  10 0 0 "/>'
        self.check(model(turned + TRIANGLE, item), 1, (6, 0, 5), (10, 1, 5))

    def test_each_part_has_its_own_ids(self):
        self.check({
            ROOT: model(group(1, 'objectid="1" p:path="/3D/a.model"'),
                        ITEM + '<item objectid="1" p:path="/3D/b.model"/>',
                        'requiredextensions="p"'),
            "3D/a.model": model(), "3D/b.model": model().replace('z="0"', 'z="3"'),
            "3D/unused.model": "<"}, 2, (0, 0, 0), (1, 2, 3))

    def test_every_spelling_of_the_xml_gives_the_same_mesh(self):
        plain = model()
        ghost = '<vertices><vertex x="9" y="9" z="9"/></vertices>'
        for text in (
                '\ufeff<?xml version="1.0" encoding="UTF-8"?>\r\n' + plain.replace("\n", "\r\n\t"),
                plain.replace('"', "'"),
                plain.replace('x="1" y="0" z="0"/>', 'z=" 0 " y = "+.0" x="&#49;e0"></vertex>'),
                plain.replace('v3="2"/>', 'v3="2" pid="1" p:paint="4C" />'),
                plain.replace('v1="0"', 'pid="1" v1="0"'),
                plain.replace("<vertices>", f"<vertices><!-- {ghost} --><![CDATA[{ghost}]]>"),
                plain.replace("<mesh>", f"<mesh><p:other>{ghost}</p:other><vertices/>{' ' * 9}"),
                plain.replace("<mesh>", f'<mesh><vertices xmlns="other">{ghost}</vertices>'),
                re.sub("(</?)(?=[a-z])", r"\1c:", plain).replace("xmlns=", "xmlns:c="),
                plain.replace("core/2015/02", "2013/01")):
            self.assertEqual(self.send(text).body, self.send(plain).body, text)

    def test_long_runs_with_odd_elements_among_them(self):
        count = 30000
        vertices = [f'<vertex x="{i}" y="{i % 2}" z="0"/>\n' for i in range(count + 2)]
        triangles = [f'<triangle v1="{i}" v2="{i + 1}" v3="{i + 2}"/>\n' for i in range(count)]

        def strip():
            return model(f'<object id="1"><mesh><vertices>\n{"".join(vertices)}</vertices>'
                         f'<triangles>{"".join(triangles)}</triangles></mesh></object>')

        expected = self.check(strip(), count, (0, 0, 0), (count + 1, 1, 0))
        vertices[20000] = vertices[20000].replace('"', "'")
        triangles[9000] += f"<!-- {''.join(triangles[:5000])} -->".replace("\n", "")
        self.assertEqual(self.send(strip()).json, expected)
        triangles[8000] = '<triangle v1="0" v2="1" v3="99999"/>'
        self.assert_problem(self.send(strip()), 400, f"line {count + 8004}:", "vertex 99999")

    def test_beams_are_edges(self):
        lattice = '<b:beamlattice><b:beams><b:beam v1="0" v2="2"/></b:beams></b:beamlattice>'
        objects = re.sub("(?s)<triangles>.*</triangles>", lattice, TRIANGLE)
        attributes = f'xmlns:b="{SCHEMAS}beamlattice/2017/02" requiredextensions="b"'
        answer = self.check(model(objects, attributes=attributes), 0, (0, 0, 0), (0, 2, 0))
        self.assertEqual(answer["edges"], [[0, 2]])

    def test_an_extension_is_refused_only_if_it_is_required(self):
        space = f'xmlns:s="{SCHEMAS}securecontent/2019/04"'
        self.check(model(attributes=space))
        self.assert_problem(self.send(model(attributes=f'{space} requiredextensions="p s"')), 400,
                            "securecontent")

    def test_faults_are_placed(self):
        for old, new, phrases in (
                ('v3="2"', 'v3="3"', ("line 6:", "vertex 3 does not exist; there are 3")),
                ('v3="2"', 'v3="-1"', ("line 6:", "v3")),
                ('x="1"', 'x="1;5"', ("line 3:", "1;5")),
                ('x="1"', 'x="1e999"', ("line 3:", "finite")),
                ('y="2"', "", ("line 4:", "y is missing")),
                ("</triangles>", "", ("line 7:", "XML")),
                ('objectid="1"', 'objectid="7"', ("object 7", "does not exist")),
                ('objectid="1"', 'objectid="1" p:path="/a.model"', ("a.model",)),
                ('objectid="1"', 'objectid="1" transform="1 0 0"', ("transform", "12")),
                ("</resources>", TRIANGLE + "</resources>", ("object 1", "twice")),
                ("<model", '<model unit="yard"', ("yard",))):
            self.assert_problem(self.send(model().replace(old, new)), 400, "3dmodel", *phrases)

    def test_broken_and_foreign_archives(self):
        self.assert_problem(self.send({"part.txt": "solid"}), 415, "zip", "3MF")
        self.assert_problem(self.send({}), 415, "zip", "3MF")
        stored = package(model(), zipfile.ZIP_STORED)
        self.assert_problem(self.send(stored[:-30]), 400, "cut off")
        self.assert_problem(self.send(stored.replace(b'y="2"', b'y="3"')), 400, "checksum")

    def test_bombs(self):
        self.assert_problem(self.send(model() + " " * (9 << 20)), 413, "inflates")
        self.assert_problem(self.send('<!DOCTYPE m [<!ENTITY a "b">]>' + model()), 400, "DTD")
        self.assert_problem(self.send(model("<a>" * 100000)), 400, "nested")
        self.assert_problem(self.send(model(group(1, 'objectid="1"'))), 400, "contains itself")
        doubling = "".join(group(i, *[f'objectid="{i - 1}"'] * 2) for i in range(2, 62))
        for leaf, word in ((TRIANGLE, "triangles"), ('<object id="1"/>', "instances")):
            self.assert_problem(self.send(model(leaf + doubling, '<item objectid="61"/>')), 422,
                                word)
        chain = "".join(group(i, f'objectid="{i - 1}"') for i in range(2, 5000))
        self.assert_problem(self.send(model(TRIANGLE + chain, '<item objectid="4999"/>')), 400,
                            "nested")
