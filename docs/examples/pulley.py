"""Makes pulley.3mf, a small assembly in millimetres. Open CASCADE's occt-draw meshes its parts."""

import struct
import subprocess
import tempfile
import zipfile
from pathlib import Path

SHAPES = """
pload MODELING XSDRAW
proc drill {shape radius x y z dx dy dz} {
    uplevel "plane at $x $y $z $dx $dy $dz; pcylinder bit at $radius 20; bcut $shape $shape bit"
}
profile base F -32 -44 X 64 C 8 90 Y 72 C 8 90 X -64 C 8 90 Y -72 C 8 90
prism base base 0 0 8
foreach x {-16 16} { foreach y {-28 28} { drill base 3 $x $y -1 0 0 1 } }

profile bracket O 30 0 0 P 1 0 0 0 1 0 F 10 0 X 28 Y 5 X -19 C -4 90 Y 45 X -5
prism bracket bracket -60 0 0
profile wall O 0 40 0 P 0 -1 0 1 0 0 F -25 0 X 50 Y 12 T -15.6 29.4 C 10.646 124.1 TT -25 12
prism wall wall 0 -40 0
bcommon bracket bracket wall
drill bracket 5 0 0 36 0 1 0
foreach x {-16 16} { drill bracket 3 $x 28 -1 0 0 1 }

profile wheel F 8 -9 X 6 T 2 5 X 6 T 2 -4 X 6 Y 2 T -5 4 Y 4 T 5 4 Y 2 X -6 T -2 -4 X -6 T -2 5 X -6
revol wheel wheel 0 0 0 0 1 0 360
profile bush F 5 -10 X 3 Y 20 X -3
revol bush bush 0 0 0 0 1 0 360
profile axle F 0 -19 X 7 T 1 1 Y 3 X -3 Y 37 T -1 1 X -4
revol axle axle 0 0 0 0 1 0 360
profile collar F 5 15 X 4 Y 5 T -1 1 X -3
revol collar collar 0 0 0 0 1 0 360

profile screw P 0 -1 0 1 0 0 F 0 -12 X 2.4 T 0.6 0.6 Y 11.4 X 2 Y 5 T -0.6 0.6 X -4.4
revol screw screw 0 0 0 0 0 1 360
profile socket O 0 0 2 F -1.4 -2.425 L 2.8 R 60 L 2.8 R 60 L 2.8 R 60 L 2.8 R 60 L 2.8
prism socket socket 0 0 5
bcut screw screw socket

foreach name {base bracket wheel bush axle collar screw} {
    unifysamedom $name $name
    incmesh $name 0.06 -a 30
    writestl $name $name.stl 1
}
"""

# Each part's colour, and each instance's half turns about z and its place.
PARTS = {
    "base": ("#C9B48C", [(0, 0, 0, 0)]),
    "bracket": ("#8FB3E8", [(0, 0, 0, 8), (1, 0, 0, 8)]),
    "screw": ("#8A9099", [(0, x, y, 13) for x in (-16, 16) for y in (-28, 28)]),
    "wheel": ("#E8837A", [(0, 0, 0, 44)]),
    "bush": ("#E6C35C", [(0, 0, 0, 44)]),
    "axle": ("#D5D9DE", [(0, 0, 0, 44)]),
    "collar": ("#8CC79A", [(0, 0, 0, 44)]),
}

SCHEMAS = "http://schemas.openxmlformats.org/package/2006"
TYPES = (
    f'<Types xmlns="{SCHEMAS}/content-types">'
    '<Default Extension="rels" '
    'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
    '<Default Extension="model" '
    'ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>'
)
RELATIONSHIPS = (
    f'<Relationships xmlns="{SCHEMAS}/relationships">'
    '<Relationship Id="model" Target="/3D/3dmodel.model" '
    'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>'
)


def mesh_of(stl):
    numbers, triangles = {}, ""
    for facet in struct.iter_unpack("<12fH", stl[84:]):
        points = (tuple(round(value, 5) + 0 for value in facet[i:i + 3]) for i in (3, 6, 9))
        a, b, c = (numbers.setdefault(point, len(numbers)) for point in points)
        triangles += f'<triangle v1="{a}" v2="{b}" v3="{c}"/>'
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in numbers)
    return f"<mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>"


def model_of(folder):
    materials = objects = items = ""
    for index, (name, (colour, instances)) in enumerate(PARTS.items()):
        materials += f'<base name="{name}" displaycolor="{colour}"/>'
        objects += f'<object id="{index + 2}" name="{name}" type="model" pid="1" pindex="{index}">'
        objects += mesh_of((folder / f"{name}.stl").read_bytes()) + "</object>"
        for turns, x, y, z in instances:
            sign = (-1) ** turns
            matrix = f"{sign} 0 0 0 {sign} 0 0 0 1 {x} {y} {z}"
            items += f'<item objectid="{index + 2}" transform="{matrix}"/>'
    return (
        '<model unit="millimeter" '
        'xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">'
        f'<resources><basematerials id="1">{materials}</basematerials>{objects}</resources>'
        f"<build>{items}</build></model>"
    )


def main():
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "shapes.tcl").write_text(SHAPES)
        subprocess.run(["occt-draw", "-b", "-f", "shapes.tcl"], cwd=scratch, check=True)
        model = model_of(Path(scratch))
    files = {"[Content_Types].xml": TYPES, "_rels/.rels": RELATIONSHIPS, "3D/3dmodel.model": model}
    with zipfile.ZipFile(Path(__file__).with_suffix(".3mf"), "w") as package:
        for name, text in files.items():
            package.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    main()
