"""Writes glTF with Draco data by hand, in bitstream 2.2 with no compression at all."""

import json
import struct

SEQUENTIAL, EDGEBREAKER = 0, 1
CORNERS = [(0, 0, 0), (2, 0, 0), (0, 3, 0), (0, 0, 5)]
TRIANGLES = [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)]


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def header(method):
    return b"DRACO" + struct.pack("<4BH", 2, 2, 1, method, 0)


def stream(points=CORNERS, triangles=TRIANGLES, attribute=7):
    """Fewer than 256 points, whose positions are the attribute of that id."""
    raw_indices, decoders, attributes, position, float32, generic = 1, 1, 1, 0, 9, 0
    return (header(SEQUENTIAL) + varint(len(triangles)) + varint(len(points))
            + bytes([raw_indices, *(corner for each in triangles for corner in each)])
            + bytes([decoders, attributes, position, float32, 3, 0, attribute, generic])
            + b"".join(struct.pack("<3f", *point) for point in points))


def glb(*streams):
    """A mesh for each stream. The accessors are those of the tetrahedron."""
    views, data = [], b""
    for each in streams:
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(each)})
        data += each + bytes(-len(each) % 4)
    name, numbers = "KHR_draco_mesh_compression", range(len(streams))
    accessors = [{"componentType": 5126, "type": "VEC3", "count": len(CORNERS)},
                 {"componentType": 5123, "type": "SCALAR", "count": 3 * len(TRIANGLES)}]
    text = json.dumps({
        "asset": {"version": "2.0"}, "extensionsUsed": [name], "extensionsRequired": [name],
        "scenes": [{"nodes": list(numbers)}], "nodes": [{"mesh": i} for i in numbers],
        "meshes": [{"primitives": [{
            "attributes": {"POSITION": 2 * i}, "indices": 2 * i + 1,
            "extensions": {name: {"bufferView": i, "attributes": {"POSITION": 7}}}}]}
            for i in numbers],
        "accessors": accessors * len(streams), "bufferViews": views,
        "buffers": [{"byteLength": len(data)}]}).encode()
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
            + text + struct.pack("<I4s", len(data), b"BIN") + data)


def tetrahedron():
    return glb(stream())
