"""Writes small IGES files by hand. As most exporters do, it gives each face on its own."""

UNITS = {"in": "1,2HIN", "mm": "2,2HMM"}
INDEPENDENT, DEPENDENT, BLANKED = "00000000", "00010000", "01000000"


def text(words):
    return f"{len(words)}H{words}"


def cut(values, width):
    """Lines of values with commas between, and a semicolon at the end."""
    lines = [""]
    for i, value in enumerate(values, 1):
        word = f"{value}{';' if i == len(values) else ','}"
        if len(lines[-1] + word) > width:
            lines.append("")
        lines[-1] += word
    return lines


class File:
    """Each method adds entities, and returns their numbers in the directory."""

    def __init__(self, unit="mm"):
        self.unit, self.directory, self.parameters = unit, [], []

    def add(self, kind, values, status=INDEPENDENT, colour=0):
        number, lines = len(self.directory) + 1, cut([kind, *values], 64)
        for fields in ((kind, len(self.parameters) + 1, 0, 0, 0, 0, 0, 0, status),
                       (kind, 0, colour, len(lines), 0, "", "", "", 0)):
            self.directory.append("".join(f"{field:>8}" for field in fields))
        self.parameters += [f"{line:64}{number:8}" for line in lines]
        return number

    def patch(self, corners, **fields):
        """A B-spline surface of degree 1."""
        knots, weights = [0., 0., 1., 1.], [1.] * 4
        points = [float(value) for corner in corners for value in corner]
        return self.add(128, [1, 1, 1, 1, 0, 0, 1, 0, 0, *knots, *knots, *weights, *points,
                              0., 1., 0., 1.], **fields)

    def box(self, x, y, z, **fields):
        """Three of its faces point inwards, as they may in such a file."""
        return [self.patch(corners, **fields) for side in (0, 1) for corners in (
            [(side * x, b, c) for b in (0, y) for c in (0, z)],
            [(a, side * y, c) for a in (0, x) for c in (0, z)],
            [(a, b, side * z) for a in (0, x) for b in (0, y)])]

    def subfigure(self, name, members):
        return self.add(308, [0, text(name), len(members), *members], DEPENDENT)

    def use(self, subfigure, at, **fields):
        return self.add(408, [subfigure, *map(float, at), 1.], **fields)

    def bytes(self):
        name, date = text("test"), text("20200101.000000")
        settings = cut(["1H,", "1H;", name, name, name, name, 32, 38, 6, 308, 15, name, 1.,
                        UNITS[self.unit], 1, 1., date, "1.E-6", 100., name, name, 11, 0, date], 72)
        sections = {"S": [""], "G": settings, "D": self.directory, "P": self.parameters}
        sections["T"] = ["".join(f"{letter}{len(lines):7}" for letter, lines in sections.items())]
        return "".join(f"{line:72}{letter}{number:7}\n" for letter, lines in sections.items()
                       for number, line in enumerate(lines, 1)).encode()


def block(unit="mm"):
    file = File(unit)
    file.box(2, 3, 5)
    return file.bytes()
