"""Prints as JSON what ezdxf finds in a DXF file: /usr/bin/python3 read_dxf.py FILE"""

import json
import sys

import ezdxf
import ezdxf.path


def flattened(path):
    return [[point.x, point.y] for point in path.flattening(0.002, segments=1)]


def describe(entity):
    kind = entity.dxftype()
    found = {"type": kind, "layer": entity.dxf.layer, "lines": []}
    if kind == "TEXT":
        found.update(text=entity.plain_text(), start=list(entity.dxf.insert)[:2],
                     end=list(entity.dxf.align_point)[:2], height=entity.dxf.height)
    elif kind == "HATCH":
        found.update(colour=entity.rgb, opacity=1 - entity.transparency,
                     loops=[flattened(path) for path in ezdxf.path.from_hatch(entity)])
    else:
        pieces = entity.virtual_entities() if kind == "LWPOLYLINE" else [entity]
        found.update(lines=[flattened(ezdxf.path.make_path(entity))],
                     closed=kind == "CIRCLE" or kind == "LWPOLYLINE" and entity.closed,
                     radii=[piece.dxf.radius for piece in pieces if piece.dxftype() != "LINE"])
    return found


def main(name):
    document = ezdxf.readfile(name)
    audit = document.audit()
    json.dump({
        "faults": [fault.message for fault in audit.errors + audit.fixes],
        "units": document.units,
        "size": document.header["$LIMMAX"],
        "layers": {layer.dxf.name: {"weight": layer.dxf.lineweight, "type": layer.dxf.linetype,
                                    "colour": layer.rgb} for layer in document.layers},
        "patterns": {each.dxf.name: each.simplified_line_pattern() for each in document.linetypes},
        "entities": [describe(entity) for entity in document.modelspace()],
    }, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
