"""glTF and GLB files, written here from the specification."""

import base64
import json
import math
import struct

import harness
from test_3mf import package

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 2, 0)]
TYPES = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
QUARTER_TURN = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]  # about z


def translation(x, y, z):
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]


class Model(dict):
    """A document with one node, whose mesh has one primitive."""

    def __init__(self, points=TRIANGLE, kind="f", **members):
        super().__init__(asset={"version": "2.0"}, accessors=[], bufferViews=[])
        self.buffer = b""
        self.primitive = {"attributes": {"POSITION": self.accessor(kind, points)}}
        self.positions = self["accessors"][0]
        self.update(meshes=[{"primitives": [self.primitive]}], nodes=[{"mesh": 0}],
                    scenes=[{"nodes": [0]}])
        self.update(members)

    def view(self, data, **members):
        self["bufferViews"].append(
            {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data), **members})
        self.buffer += data
        return len(self["bufferViews"]) - 1

    def accessor(self, kind, rows, **members):
        rows = [row if isinstance(row, (tuple, list)) else (row,) for row in rows]
        data = b"".join(struct.pack(f"<{len(row)}{kind}", *row) for row in rows)
        self["accessors"].append({"bufferView": self.view(data), "componentType": TYPES[kind],
                                  "count": len(rows), "type": SHAPES[len(rows[0])], **members})
        return len(self["accessors"]) - 1

    def text(self, **buffer):
        return json.dumps({**self, "buffers": [{"byteLength": len(self.buffer), **buffer}]})

    def gltf(self):
        return self.text(uri="data:application/gltf-buffer;base64,"
                         + base64.b64encode(self.buffer).decode())

    def glb(self, head=None, gap=b"", version=2):
        head = head or self.text().encode()
        chunks = (struct.pack("<I4s", len(head), b"JSON") + head + gap
                  + struct.pack("<I4s", len(self.buffer), b"BIN") + self.buffer)
        return struct.pack("<4sII", b"glTF", version, 12 + len(chunks)) + chunks


class GltfTest(harness.ServerTest):
    flags = ("--max-triangles", "10000")

    def send(self, model):
        return self.post("/render.json?lines=all&hidden=show",
                         model.gltf() if isinstance(model, Model) else model)

    def check(self, model, triangles, low, high):
        response = self.send(model)
        self.assertEqual(response.status, 200, response.body)
        mesh = response.json["mesh"]
        self.assertEqual(mesh["triangles"], triangles)
        for actual, expected in zip(sum(mesh["bounds"], []), [*low, *high]):
            self.assertAlmostEqual(actual, expected, msg=mesh["bounds"])
        return response.json

    def test_conventions(self):
        self.assertEqual(self.send(Model()).json["camera"]["up"], "y")
        paper = self.post("/render.json?view=front&unit=mm&scale=1:10&margin=0", Model().glb())
        self.assertEqual((paper.json["width"], paper.json["height"]), (100, 200))

    def test_scale_then_rotation_then_translation_then_parent(self):
        child = {"mesh": 0, "scale": [3, 1, 1], "rotation": QUARTER_TURN, "translation": [0, 0, 5]}
        parent = {"children": [1], "matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1]}
        self.check(Model(nodes=[parent, child]), 1, (6, 0, 5), (10, 3, 5))

    def test_a_node_or_a_file_stands_for_the_parts_in_it_unless_a_part_has_its_name(self):
        nodes = [{"name": "arm", "children": [1, 2]}, {"name": "hand", "children": [3, 4]}]
        nodes += [{"name": name, "mesh": 0, "translation": [3 * i, 0, 0]}
                  for i, name in enumerate(("armour", "thumb", "finger"))]
        files = package({"peg.obj": b"v 0 0 5\nv 1 0 5\nv 0 1 5\nf 1 2 3\n",
                         "robot.glb": Model(nodes=nodes).glb()})
        for query, names in (("only=hand", {"thumb", "finger"}), ("omit=arm", {"peg"}),
                             ("only=arm*", {"armour"}),
                             ("only=robot&omit=hand", {"armour"})):
            parts = self.post(f"/render.json?fields=parts&{query}", files).json["parts"]
            self.assertEqual({part["name"] for part in parts}, names, query)

    def test_choice_of_scene(self):
        nodes = [{"mesh": 0}, {"mesh": 0, "translation": [0, 0, 1]}]
        scenes = [{"nodes": [0]}, {"nodes": [1]}]
        self.check(Model(nodes=nodes, scenes=scenes, scene=1), 1, (0, 0, 1), (1, 2, 1))
        self.check(Model(nodes=nodes, scenes=scenes), 1, (0, 0, 0), (1, 2, 0))
        self.check(Model(nodes=nodes, scenes=[]), 2, (0, 0, 0), (1, 2, 1))
        self.check(Model(nodes=[], scenes=[]), 1, (0, 0, 0), (1, 2, 0))
        nodes[0]["extensions"] = {"KHR_node_visibility": {"visible": False}}
        self.check(Model(nodes=nodes, scenes=[]), 1, (0, 0, 1), (1, 2, 1))

    def test_modes(self):
        points = [(i, i * i, 0) for i in range(5)]
        expected = ["", "01 23", "01 04 12 23 34", "01 12 23 34", "01 02 12",
                    "01 02 12 13 23 24 34", "01 02 03 04 12 23 34"]
        for mode, edges in enumerate(expected):
            for kind in (None, "B", "H", "I"):
                model = Model(points)
                model.primitive["mode"] = mode
                if kind:
                    model.primitive["indices"] = model.accessor(kind, range(5))
                found = sorted(f"{min(edge)}{max(edge)}" for edge in self.send(model).json["edges"])
                self.assertEqual(" ".join(found), edges, (mode, kind))

    def test_stride_and_offset(self):
        model = Model([(9, *point) for point in TRIANGLE])
        model.positions.update(type="VEC3", byteOffset=4)
        model["bufferViews"][0]["byteStride"] = 16
        self.check(model, 1, (0, 0, 0), (1, 2, 0))

    def test_quantised_positions(self):
        for kind, low, high in (("b", -128, 127), ("B", 0, 255), ("h", -32768, 32767),
                                ("H", 0, 65535)):
            model = Model([(low, 0, 0), (high, 0, 0), (0, 1, 0)], kind,
                          extensionsRequired=["KHR_mesh_quantization", "KHR_texture_basisu"])
            self.check(model, 1, (low, 0, 0), (high, 1, 0))
            model.positions["normalized"] = True
            self.check(model, 1, (-1 if low else 0, 0, 0), (1, 1 / high, 0))

    def test_sparse_positions(self):
        model = Model()
        model.positions["sparse"] = {
            "count": 2, "indices": {"bufferView": model.view(b"\0\2"), "componentType": 5121},
            "values": {"bufferView": model.view(struct.pack("<6f", -3, 0, 0, 0, 4, 5))}}
        self.check(model, 1, (-3, 0, 0), (1, 4, 5))
        del model.positions["bufferView"]
        self.check(model, 1, (-3, 0, 0), (0, 4, 5))
        model.positions["sparse"]["indices"]["bufferView"] = model.view(b"\2\0")
        self.assert_problem(self.send(model), 400, "accessors[0]", "out of order")

    def test_default_morph_weights(self):
        model = Model()
        model.primitive["targets"] = [{}, {"POSITION": model.accessor("f", [(0, 0, 8)] * 3)}]
        self.check(model, 1, (0, 0, 0), (1, 2, 0))
        model["meshes"][0]["weights"] = [1, 0.5]
        self.check(model, 1, (0, 0, 4), (1, 2, 4))
        model["nodes"][0]["weights"] = [1, 0.25]
        self.check(model, 1, (0, 0, 2), (1, 2, 2))

    def test_joints_place_a_skin_and_its_node_does_not(self):
        model = Model(nodes=[{"mesh": 0, "skin": 0, "translation": [99, 0, 0]},
                             {"children": [2], "translation": [0, 0, 4]},
                             {"translation": [0, 0, 6]}])
        model["skins"] = [{"joints": [1, 2], "inverseBindMatrices": model.accessor(
            "f", [translation(0, 0, 0), translation(0, 0, -2)])}]
        model.primitive["attributes"].update(
            JOINTS_0=model.accessor("B", [(0, 1, 0, 0)] * 3),
            WEIGHTS_0=model.accessor("f", [(0.75, 0.25, 0, 0)] * 3))
        self.check(model, 1, (0, 0, 5), (1, 2, 5))
        model["skins"][0]["joints"] = [1]
        self.assert_problem(self.send(model), 400, "meshes[0]", "joint 1 does not exist")

    def test_gpu_instances(self):
        model = Model()
        attributes = {"TRANSLATION": model.accessor("f", [(0, 0, 0), (0, 0, 3)]),
                      "ROTATION": model.accessor("f", [(0, 0, 0, 1), QUARTER_TURN])}
        model["nodes"][0].update(scale=[1, 1, 2],
                                 extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
        self.check(model, 2, (-2, 0, 0), (1, 2, 6))
        model["accessors"][1:] = [{"componentType": 5126, "count": 1 << 40, "type": "VEC3"}]
        del attributes["ROTATION"]
        self.assert_problem(self.send(model), 422, "max-triangles")

    def test_many_primitives_share_one_large_accessor(self):
        model = Model([(i, i % 2, 0) for i in range(3000)])
        model["meshes"][0]["primitives"] = [
            {**model.primitive, "indices": model.accessor("H", range(i, i + 3))}
            for i in range(1000)]
        self.assertEqual(self.check(model, 1000, (0, 0, 0), (1001, 1, 0))["mesh"]["vertices"], 1002)

    def test_data_uris_of_any_length_and_spelling(self):
        for extra in (0, 1, 2, 999, 1000, 1001):
            model = Model()
            model.view(b"\xff\xfb\xef" * 9 + bytes(extra))
            model.primitive["attributes"]["POSITION"] = model.accessor("f", TRIANGLE)
            text = model.gltf()
            for spelling in (text, text.replace("=", ""), "\ufeff" + text,
                             text.replace("/", "\\/").replace("+", "\\u002B")):
                self.check(spelling, 1, (0, 0, 0), (1, 2, 0))
            self.assert_problem(self.send(text.replace("AAA", "A*A")), 400, "buffers[0]", "base64")

    def test_chunks_with_any_padding(self):
        model = Model(images=[{"uri": "texture.png"}])
        head = model.text().encode()
        head += b" " * ((1 - len(head)) % 4)
        for file in (model.glb(head), model.glb(head + b"   "), model.glb(head + b"\0\0\0"),
                     model.glb(head, gap=b"   ")):
            self.check(file, 1, (0, 0, 0), (1, 2, 0))

    def test_what_is_not_supported_is_named(self):
        self.assert_problem(self.send(Model().text(uri="part.bin")), 400, "part.bin", ".glb")
        self.assert_problem(self.send(Model(extensionsRequired=["ACME_bend"])), 400, "ACME_bend",
                            "export")
        self.assert_problem(self.send(Model(asset={"version": "1.0"})), 415, "glTF 1")
        self.assert_problem(self.send(Model().glb(version=1)), 415, "glTF 1")

    def test_faults_are_placed(self):
        for part, change, phrases in (
                ("accessors", {"count": 4}, ("accessors[0]", "do not fit")),
                ("accessors", {"count": -1}, ("accessors[0]", "count")),
                ("accessors", {"type": "VEC2"}, ("meshes[0]", "VEC3")),
                ("accessors", {"componentType": 5124}, ("accessors[0]", "5124")),
                ("bufferViews", {"byteOffset": 4}, ("bufferViews[0]", "only 36")),
                ("bufferViews", {"byteStride": 8}, ("accessors[0]", "byteStride")),
                ("nodes", {"mesh": 1}, ("nodes[0]", "mesh 1 does not exist")),
                ("nodes", {"matrix": [1, 2]}, ("nodes[0]", "16")),
                ("nodes", {"scale": [1e200, 1, 1]}, ("node 0", "too large")),
                ("nodes", {"children": [0]}, ("node 0 contains itself",))):
            model = Model()
            model[part][0].update(change)
            self.assert_problem(self.send(model), 400, *phrases)
        model = Model()
        model.primitive["indices"] = model.accessor("B", [0, 1, 3])
        self.assert_problem(self.send(model), 400, "meshes[0]", "vertex 3 does not exist")
        self.assert_problem(self.send(Model([(math.inf, 0, 0)] * 3)), 400, "infinite")

    def test_graphs_are_counted_before_they_are_expanded(self):
        doubling = [{"children": [i + 1, i + 1]} for i in range(60)]
        self.assert_problem(self.send(Model(nodes=doubling + [{"mesh": 0}])), 422, "triangles")
        self.assert_problem(self.send(Model(nodes=doubling + [{}])), 422, "instances")
        chain = [{"children": [i + 1], "translation": [1, 0, 0]} for i in range(20000)]
        self.check(Model(nodes=chain[:999] + [{"mesh": 0}]), 1, (999, 0, 0), (1000, 2, 0))
        self.assert_problem(self.send(Model(nodes=chain + [{"mesh": 0}])), 400, "nested")
        self.assert_problem(self.send(Model(nodes=[{"children": [0]}], scenes=[])), 400, "itself")
