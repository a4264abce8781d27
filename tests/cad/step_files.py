"""Writes small STEP files (AP214) by hand, so that no test leans on the kernel that it checks."""

import math

UNITS = {
    "mm": "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))",
    "m": "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT($,.METRE.))",
    "in": "(CONVERSION_BASED_UNIT('INCH',#3)LENGTH_UNIT()NAMED_UNIT(#2))",
}
X, Z = (1, 0, 0), (0, 0, 1)


def group(items):
    return f"({','.join(items)})"


def reals(numbers):
    return group(f"{number:.15E}" for number in numbers)


def flag(truth):
    return ".T." if truth else ".F."


class File:
    """Each method adds entities, and returns a reference such as "#12"."""

    def __init__(self, unit="mm"):
        self.entities = []
        self.add(UNITS["mm"])
        self.add("DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)")
        self.add("LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#1)")
        units = group([self.add(UNITS[unit]),
                       self.add("(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))"),
                       self.add("(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT())")])
        self.space = self.add(f"(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT("
                              f"{units})REPRESENTATION_CONTEXT('',''))")
        self.application = self.add("APPLICATION_CONTEXT('')")
        self.origin = self.frame((0, 0, 0))
        self.representations = {}

    def add(self, text):
        self.entities.append(text)
        return f"#{len(self.entities)}"

    def bytes(self):
        data = "".join(f"#{i}={text};\n" for i, text in enumerate(self.entities, 1))
        return ("ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\n"
                "FILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\n"
                f"ENDSEC;\nDATA;\n{data}ENDSEC;\nEND-ISO-10303-21;\n").encode()

    # ---- Geometry ----

    def point(self, at):
        return self.add(f"CARTESIAN_POINT('',{reals(at)})")

    def direction(self, way):
        return self.add(f"DIRECTION('',{reals(way)})")

    def frame(self, at, axis=Z, x=X):
        return self.add(f"AXIS2_PLACEMENT_3D('',{self.point(at)},{self.direction(axis)},"
                        f"{self.direction(x)})")

    def plane(self, at, normal=Z, x=X):
        return self.add(f"PLANE('',{self.frame(at, normal, x)})")

    def line(self, start, end):
        way = self.direction([b - a for a, b in zip(start, end)])
        vector = self.add(f"VECTOR('',{way},1.)")
        return self.add(f"LINE('',{self.point(start)},{vector})")

    def circle(self, centre, radius):
        return self.add(f"CIRCLE('',{self.frame(centre)},{radius:.15E})")

    def vertex(self, at):
        return self.add(f"VERTEX_POINT('',{self.point(at)})")

    def edge(self, start, end, curve):
        return self.add(f"EDGE_CURVE('',{start},{end},{curve},.T.)")

    def face(self, surface, *loops, outward=True):
        """A loop is a list of (edge, whether it runs forward)."""
        bounds = []
        for loop in loops:
            edges = [self.add(f"ORIENTED_EDGE('',*,*,{edge},{flag(way)})") for edge, way in loop]
            ring = self.add(f"EDGE_LOOP('',{group(edges)})")
            bounds.append(self.add(f"FACE_BOUND('',{ring},.T.)"))
        return self.add(f"ADVANCED_FACE('',{group(bounds)},{surface},{flag(outward)})")

    def solid(self, faces):
        shell = self.add(f"CLOSED_SHELL('',{group(faces)})")
        return self.add(f"MANIFOLD_SOLID_BREP('',{shell})")

    def prism_faces(self, outline, height, arcs=()):
        """`outline` runs anticlockwise. `arcs` maps a side's number to the centre of its arc."""
        count = len(outline)
        low, high = ([(*corner, z) for corner in outline] for z in (0, height))
        below, above = ([self.vertex(at) for at in ring] for ring in (low, high))
        posts = [self.edge(below[i], above[i], self.line(low[i], high[i])) for i in range(count)]
        bottom, top, faces = [], [], []
        for i in range(count):
            j = (i + 1) % count
            dx, dy = low[j][0] - low[i][0], low[j][1] - low[i][1]
            if i in arcs:
                radius = math.dist(arcs[i], outline[i])
                curves = [self.circle((*arcs[i], z), radius) for z in (0, height)]
                wall = self.add(f"CYLINDRICAL_SURFACE('',{self.frame((*arcs[i], 0))},{radius:E})")
            else:
                curves = [self.line(ring[i], ring[j]) for ring in (low, high)]
                wall = self.plane(low[i], (dy, -dx, 0), Z)
            bottom.append(self.edge(below[i], below[j], curves[0]))
            top.append(self.edge(above[i], above[j], curves[1]))
            faces.append(self.face(wall, [(bottom[i], 1), (posts[j], 1), (top[i], 0),
                                          (posts[i], 0)]))
        return [*faces, self.face(self.plane(low[0], (0, 0, -1)), [(e, 0) for e in bottom[::-1]]),
                self.face(self.plane(high[0]), [(e, 1) for e in top])]

    def box_faces(self, x, y, z):
        return self.prism_faces([(0, 0), (x, 0), (x, y), (0, y)], z)

    def box(self, x, y, z):
        return self.solid(self.box_faces(x, y, z))

    def spline(self, points):
        """A Bézier curve."""
        count = len(points)
        return self.add(f"B_SPLINE_CURVE_WITH_KNOTS('',{count - 1},{group(map(self.point, points))}"
                        f",.UNSPECIFIED.,.F.,.F.,({count},{count}),(0.,1.),.UNSPECIFIED.)")

    def revolve(self, curve, axis):
        axis = self.add(f"AXIS1_PLACEMENT('',{self.point((0, 0, 0))},{self.direction(axis)})")
        return self.add(f"SURFACE_OF_REVOLUTION('',{curve},{axis})")

    def turned(self, profile, as_splines=False):
        """A ring about z. `profile` is (radius, z) pairs, anticlockwise. No face has a seam."""
        rims = []
        for radius, z in profile:
            vertex = self.vertex((radius, 0, z))
            rims.append(self.edge(vertex, vertex, self.circle((0, 0, z), radius)))
        faces = []
        for i, (radius, z) in enumerate(profile):
            j = (i + 1) % len(profile)
            wider, higher = profile[j][0] - radius, profile[j][1] - z
            if as_splines:
                ends = [(radius, 0, z), (profile[j][0], 0, profile[j][1])]
                surface = self.revolve(self.spline(ends), Z)
            elif higher == 0:
                surface = self.plane((0, 0, z))
            elif wider == 0:
                surface = self.add(f"CYLINDRICAL_SURFACE('',{self.frame((0, 0, z))},{radius:E})")
            else:
                frame = self.frame((0, 0, z), (0, 0, wider * higher))
                surface = self.add(f"CONICAL_SURFACE('',{frame},{radius:E},"
                                   f"{math.atan(abs(wider / higher)):.15E})")
            outward = as_splines or higher > 0 or (higher == 0 and wider < 0)
            faces.append(self.face(surface, [(rims[i], 1)], [(rims[j], 0)], outward=outward))
        return self.solid(faces)

    def pin(self, radius, flat, height, first_edge):
        """It stands on z = 0, and its tip is rounded off to a flat of radius `flat`. The rounding
        is a turned spline, whose loop of four edges starts with that one."""
        profile = [(radius, 0, height), (radius, 0, height + radius), (flat, 0, height + radius)]
        places = [(radius, 0, 0), profile[0], profile[2]]
        corners = [self.vertex(at) for at in places]
        foot, shoulder, tip = (self.edge(corner, corner, self.circle((0, 0, at[2]), at[0]))
                               for corner, at in zip(corners, places))
        spline = self.spline(profile)
        seam = self.edge(corners[1], corners[2], spline)
        loop = [(tip, 0), (seam, 0), (shoulder, 1), (seam, 1)]
        return self.solid([
            self.face(self.plane((0, 0, 0), (0, 0, -1)), [(foot, 0)]),
            self.face(self.add(f"CYLINDRICAL_SURFACE('',{self.origin},{radius:E})"),
                      [(foot, 1)], [(shoulder, 0)]),
            self.face(self.revolve(spline, (0, 0, -1)),
                      loop[first_edge:] + loop[:first_edge], outward=False),
            self.face(self.plane(profile[2]), [(tip, 1)])])

    # ---- Products ----

    def product(self, name, *items):
        context = self.add(f"PRODUCT_CONTEXT('',{self.application},'mechanical')")
        product = self.add(f"PRODUCT('id','{name}','',({context}))")
        version = self.add(f"PRODUCT_DEFINITION_FORMATION('','',{product})")
        stage = self.add(f"PRODUCT_DEFINITION_CONTEXT('',{self.application},'design')")
        definition = self.add(f"PRODUCT_DEFINITION('','',{version},{stage})")
        self.representations[definition] = self.represent(definition, self.origin, *items)
        return definition

    def represent(self, owner, *items):
        shape = self.add(f"PRODUCT_DEFINITION_SHAPE('','',{owner})")
        representation = self.add(f"SHAPE_REPRESENTATION('',{group(items)},{self.space})")
        self.add(f"SHAPE_DEFINITION_REPRESENTATION({shape},{representation})")
        return representation

    def use(self, assembly, part, at, axis=Z, x=X):
        use = self.add(f"NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{assembly},{part},$)")
        shape = self.add(f"PRODUCT_DEFINITION_SHAPE('','',{use})")
        move = self.add(f"ITEM_DEFINED_TRANSFORMATION('','',{self.origin},"
                        f"{self.frame(at, axis, x)})")
        link = self.add(f"(REPRESENTATION_RELATIONSHIP('','',{self.representations[part]},"
                        f"{self.representations[assembly]})"
                        f"REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({move})"
                        "SHAPE_REPRESENTATION_RELATIONSHIP())")
        self.add(f"CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({link},{shape})")
        return use

    def paint(self, item, red, green, blue, only_in=None):
        """`only_in` is one use of the item's product."""
        style = self.add(f"COLOUR_RGB('',{red:E},{green:E},{blue:E})")
        for wrapper in ("FILL_AREA_STYLE_COLOUR('',{})", "FILL_AREA_STYLE('',({}))",
                        "SURFACE_STYLE_FILL_AREA({})", "SURFACE_SIDE_STYLE('',({}))",
                        "SURFACE_STYLE_USAGE(.BOTH.,{})"):
            style = self.add(wrapper.format(style))
        style = self.add(
            f"PRESENTATION_STYLE_BY_CONTEXT(({style}),{self.represent(only_in, self.origin)})"
            if only_in else f"PRESENTATION_STYLE_ASSIGNMENT(({style}))")
        self.add(f"STYLED_ITEM('',({style}),{item})")

    def keep_elsewhere(self, product, path):
        kind = self.add("DOCUMENT_TYPE('')")
        document = self.add(f"DOCUMENT_FILE('{path}','',$,{kind},'',$)")
        self.add(f"APPLIED_DOCUMENT_REFERENCE({document},'',({product}))")


def single(make, unit="mm"):
    """The bytes of a file with one product, whose solid is `make(file)`."""
    file = File(unit)
    file.product("block", make(file))
    return file.bytes()


def block(unit="mm"):
    return single(lambda file: file.box(2, 3, 5), unit)
