"""A triangle mesh, as (vertices, triangles), to the bytes of each input format.

Every writer keeps the mesh's own axes. Text has six decimals and binary has 32-bit floats, as
exporters write them, so coordinates agree exactly only if they are multiples of 1/64.
"""

import base64
import io
import json
import struct
import zipfile
from itertools import starmap


def text(pattern, rows, separator=""):
    return separator.join(map(pattern.__mod__, map(tuple, rows))).encode()


def packed(layout, rows):
    return b"".join(starmap(struct.Struct(layout).pack, rows))


def obj(mesh):
    vertices, triangles = mesh
    return (text("v %.6f %.6f %.6f\n", vertices)
            + text("f %d %d %d\n", ((a + 1, b + 1, c + 1) for a, b, c in triangles)))


def facets(mesh):
    """For each triangle, its unit normal and its corners: twelve numbers."""
    vertices, triangles = mesh
    for a, b, c in triangles:
        p, q, r = vertices[a], vertices[b], vertices[c]
        ux, uy, uz = q[0] - p[0], q[1] - p[1], q[2] - p[2]
        vx, vy, vz = r[0] - p[0], r[1] - p[1], r[2] - p[2]
        x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
        length = (x * x + y * y + z * z) ** 0.5 or 1
        yield (x / length, y / length, z / length, *p, *q, *r)


def stl(mesh):
    return struct.pack("<80sI", b"generated", len(mesh[1])) + packed("<12f2x", facets(mesh))


def stl_text(mesh):
    facet = ("facet normal %.6f %.6f %.6f\n outer loop\n" + "  vertex %.6f %.6f %.6f\n" * 3
             + " endloop\nendfacet\n")
    return b"solid generated\n" + text(facet, facets(mesh)) + b"endsolid generated\n"


def ply_header(encoding, mesh):
    return (f"ply\nformat {encoding} 1.0\nelement vertex {len(mesh[0])}\n"
            "property float x\nproperty float y\nproperty float z\n"
            f"element face {len(mesh[1])}\nproperty list uchar int vertex_indices\n"
            "end_header\n").encode()


def ply(mesh):
    return (ply_header("binary_little_endian", mesh) + packed("<3f", mesh[0])
            + packed("<B3i", ((3, *triangle) for triangle in mesh[1])))


def counted_rows(mesh):
    return text("%.6f %.6f %.6f\n", mesh[0]) + text("3 %d %d %d\n", mesh[1])


def ply_text(mesh):
    return ply_header("ascii", mesh) + counted_rows(mesh)


def off(mesh):
    return b"OFF\n%d %d 0\n" % (len(mesh[0]), len(mesh[1])) + counted_rows(mesh)


def gltf_parts(mesh):
    """The document and its one buffer."""
    vertices, triangles = mesh
    positions, indices = packed("<3f", vertices), packed("<3I", triangles)
    low, high = (struct.unpack("<3f", struct.pack("<3f", *map(extreme, zip(*vertices))))
                 for extreme in (min, max))
    return {
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": len(vertices), "type": "VEC3",
             "min": low, "max": high},
            {"bufferView": 1, "componentType": 5125, "count": 3 * len(triangles),
             "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": len(positions)},
                        {"buffer": 0, "byteOffset": len(positions), "byteLength": len(indices)}],
        "buffers": [{"byteLength": len(positions) + len(indices)}],
    }, positions + indices


def gltf(mesh):
    document, buffer = gltf_parts(mesh)
    document["buffers"][0]["uri"] = ("data:application/octet-stream;base64,"
                                     + base64.b64encode(buffer).decode())
    return json.dumps(document).encode()


def glb(mesh):
    document, buffer = gltf_parts(mesh)
    head = json.dumps(document).encode()
    head += b" " * (-len(head) % 4)
    return (struct.pack("<4sII", b"glTF", 2, 28 + len(head) + len(buffer))
            + struct.pack("<I4s", len(head), b"JSON") + head
            + struct.pack("<I4s", len(buffer), b"BIN") + buffer)


def three_mf(mesh):
    declaration = b'<?xml version="1.0" encoding="UTF-8"?>\n'
    parts = {
        "[Content_Types].xml":
            b'<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            b'<Default Extension="rels"'
            b' ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            b'<Default Extension="model"'
            b' ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>',
        "_rels/.rels":
            b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            b'<Relationship Id="rel0" Target="/3D/3dmodel.model"'
            b' Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>'
            b'</Relationships>',
        "3D/3dmodel.model":
            b'<model unit="millimeter"'
            b' xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">\n'
            b'<resources><object id="1" type="model"><mesh><vertices>\n'
            + text('<vertex x="%.6f" y="%.6f" z="%.6f"/>\n', mesh[0])
            + b"</vertices><triangles>\n"
            + text('<triangle v1="%d" v2="%d" v3="%d"/>\n', mesh[1])
            + b'</triangles></mesh></object></resources>\n'
            b'<build><item objectid="1"/></build></model>',
    }
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as package:
        for name, content in parts.items():
            package.writestr(zipfile.ZipInfo(name), declaration + content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def json_request(vertices, name, items):
    return b'{"vertices":[%s],"%s":[%s]}' % (text("[%.6f,%.6f,%.6f]", vertices, ","), name, items)


def json_faces(mesh):
    return json_request(mesh[0], b"faces", text("[%d,%d,%d]", mesh[1], ","))


def json_edges(mesh):
    """A bare wireframe: each side of a triangle once, and no faces."""
    edges = dict.fromkeys((p, q) if p < q else (q, p)
                          for a, b, c in mesh[1] for p, q in ((a, b), (b, c), (c, a)))
    return json_request(mesh[0], b"edges", text("[%d,%d]", edges, ","))


def query(mesh):
    """The mesh as the start of a URL's query. Only a small one fits."""
    return b"vertices=%s&faces=%s" % (text("%.4g,%.4g,%.4g", mesh[0], ";"),
                                      text("%d,%d,%d", mesh[1], ";"))


WRITERS = {"obj": obj, "stl": stl, "stl-text": stl_text, "ply": ply, "ply-text": ply_text,
           "off": off, "glb": glb, "gltf": gltf, "3mf": three_mf, "json": json_faces,
           "json-edges": json_edges}


def file_name(stem, format_name):
    """("scan", "stl-text") gives "scan-text.stl"."""
    extension, dash, variant = format_name.partition("-")
    return f"{stem}{dash}{variant}.{extension}"
