"""Compressed input: meshopt, Draco and zip, and files that inflate without end."""

import json
import struct

import harness
from test_3mf import package
from test_gltf import Model

PACKED = harness.ROOT / "tests" / "cases" / "packed"
STL = "solid\nfacet\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendfacet\nendsolid\n"


def opened(name):
    """A GLB file as a Model, to change and write again."""
    data = (PACKED / name).read_bytes()
    size, = struct.unpack_from("<I", data, 12)
    model = Model()
    model.clear()
    model.update(json.loads(data[20:20 + size]))
    model.buffer = data[28 + size:]
    return model


class PackedTest(harness.ServerTest):
    flags = ("--max-triangles", "10000", "--max-body", "1M")

    def send(self, file):
        return self.post("/render.json?lines=listed&hidden=show&fields=mesh,vertices,edges",
                         file.glb() if isinstance(file, Model) else file)

    def test_meshopt_in_both_versions(self):
        """Two sheets of 20 by 16 vertices. One is of floats, has a line between two corners, and
        is turned and moved by filtered instance attributes. The other is of quantised shorts."""
        turned = [(100 - i % 20 * 1.25, i // 20 * -0.5, 4 + i * i * 37 % 251 / 512)
                  for i in range(320)]
        shorts = [(i % 20 * 300, i // 20 * 200 + i % 20, i * i * 37 % 251) for i in range(320)]
        for name in ("meshopt_v0.glb", "meshopt_v1.glb"):
            answer = self.send(PACKED / name).json
            self.assertEqual(answer["mesh"]["triangles"], 2 * 2 * 19 * 15)
            self.assertEqual(answer["edges"], [[0, 319]])
            for actual, expected in zip(answer["vertices"], turned + shorts, strict=True):
                for a, b in zip(actual, expected):
                    self.assertAlmostEqual(a, b, places=5)

    def test_broken_meshopt(self):
        for name in ("meshopt_v0.glb", "meshopt_v1.glb"):
            for view, change, status, phrase in (
                    (0, {"byteLength": 900}, 400, "damaged"), (0, {"count": 400}, 400, "damaged"),
                    (0, {"byteStride": 260}, 400, "go together"),
                    (0, {"filter": "QUATERNION"}, 400, "go together"),
                    (1, {"count": 4}, 400, "go together"), (1, {"mode": "X"}, 400, "go together"),
                    (0, {"count": 1 << 40}, 413, "max-body")):
                model = opened(name)
                packing, = model["bufferViews"][view]["extensions"].values()
                packing.update(change)
                self.assert_problem(self.send(model), status, phrase)

    def test_draco_with_a_skin_and_two_instances(self):
        """A unit tetrahedron whose tip a joint lifts by 4, and a plain one 7 along x."""
        expected = [[0, 0, 0], [0, 0, 5], [0, 1, 0], [1, 0, 0],
                    [7, 0, 0], [7, 0, 1], [7, 1, 0], [8, 0, 0]]
        model = opened("draco_skinned.glb")
        self.assertEqual(sorted(self.send(model).json["vertices"]), expected)
        for accessor in model["accessors"]:
            accessor["count"] += 3
        self.assertEqual(sorted(self.send(model).json["vertices"]), expected)

    def test_broken_draco(self):
        model = opened("draco_skinned.glb")
        primitive = model["meshes"][0]["primitives"][0]
        packing = primitive["extensions"]["KHR_draco_mesh_compression"]
        model["bufferViews"][packing["bufferView"]]["byteLength"] //= 2
        self.assert_problem(self.send(model), 400, "Draco")
        model["accessors"][primitive["indices"]]["count"] = 3 << 30
        self.assert_problem(self.send(model), 422, "max-triangles")

    def test_a_plain_copy_spares_draco(self):
        model = Model()
        model.primitive["extensions"] = {"KHR_draco_mesh_compression": {"bufferView": 9}}
        self.assertEqual(self.send(model).json["mesh"]["triangles"], 1)

    def test_limits_hold_for_all_of_a_zip(self):
        padded = STL + " " * 300_000
        with_picture = package({"a.stl": padded, "a.png": " " * 9_000_000})
        self.assertEqual(self.send(with_picture).status, 200)
        self.assert_problem(self.send(package({f"{i}.stl": padded for i in range(4)})), 413)
        inner = package({"a.stl": padded})
        self.assert_problem(self.send(package({f"{i}.zip": inner for i in range(4)})), 413)
        many = "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 4000
        self.assert_problem(self.send(package({f"{i}.obj": many for i in range(3)})), 422)
        for _ in range(3):
            inner = package({"a.zip": inner})
        self.assert_problem(self.send(inner), 400, "nested")
