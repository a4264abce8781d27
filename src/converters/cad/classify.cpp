// Sorts edges by geometric continuity. Where the normals of the two faces differ, an edge is sharp.
// Where only their curvatures do, it is tangent. Otherwise one surface goes on, and there is no
// line.
#include "converters/cad/body.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Curve2d.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <TopoDS.hxx>

namespace {

// In radians: fitted blends miss true tangency by up to this, while two planes miss it by rounding.
constexpr double least_angle = 2 * M_PI / 180, least_angle_of_planes = 1e-3;
// Curvatures differ if they do so by this share of their sum, and of one over the body's size.
constexpr double least_curvature_step = 0.1;

// A face's derivatives at a point, from which its two fundamental forms follow.
struct Patch {
    gp_Vec du, dv, duu, dvv, duv, normal;

    // The normal curvature along a direction in the tangent plane.
    double curvature(const gp_Vec &way) const {
        const double e = du.Dot(du), f = du.Dot(dv), g = dv.Dot(dv), area = e * g - f * f;
        const double u = (g * way.Dot(du) - f * way.Dot(dv)) / area;
        const double v = (e * way.Dot(dv) - f * way.Dot(du)) / area;
        return (duu * (u * u) + duv * (2 * u * v) + dvv * (v * v)).Dot(normal);
    }
};

class Flank {
  public:
    Flank(const TopoDS_Edge &edge, const TopoDS_Shape &face)
        : surface(TopoDS::Face(face), false), reversed(face.Orientation() == TopAbs_REVERSED) {
        curve = BRep_Tool::CurveOnSurface(edge, TopoDS::Face(face), first, last);
    }

    bool is_plane() const {
        return surface.GetType() == GeomAbs_Plane;
    }

    // Nothing at a pole, where there is no normal.
    std::optional<Patch> at(double share) const {
        if (curve.IsNull())
            return {};
        const gp_Pnt2d uv = curve->Value(first + share * (last - first));
        gp_Pnt point;
        Patch patch;
        surface.D2(uv.X(), uv.Y(), point, patch.du, patch.dv, patch.duu, patch.dvv, patch.duv);
        patch.normal = patch.du.Crossed(patch.dv);
        if (patch.normal.Magnitude() <=
            Precision::Angular() * (patch.du.SquareMagnitude() + patch.dv.SquareMagnitude()))
            return {};
        patch.normal /= reversed ? -patch.normal.Magnitude() : patch.normal.Magnitude();
        return patch;
    }

  private:
    BRepAdaptor_Surface surface;
    bool reversed;
    Handle(Geom2d_Curve) curve;
    double first = 0, last = 0;
};

// Three directions fix a quadratic form.
bool curve_alike(const Patch &a, const Patch &b, double size) {
    const gp_Vec x = a.du.Normalized(), y = a.normal.Crossed(x);
    for (const gp_Vec &way : {x, y, (x + y) * M_SQRT1_2}) {
        const double one = a.curvature(way), other = b.curvature(way);
        if (std::abs(one - other) >
            least_curvature_step * (std::abs(one) + std::abs(other) + 1 / size))
            return false;
    }
    return true;
}

} // namespace

std::optional<int> classify(const TopoDS_Edge &edge, const TopTools_ListOfShape &faces,
                            double size) {
    if (faces.Extent() != 2)
        return WF_WIRE_SHARP;
    // A face meets itself at a seam. That is a corner if the surface has one, as a teardrop does.
    const bool is_seam = faces.First().IsSame(faces.Last());
    const Flank left(edge, faces.First());
    const Flank right(is_seam ? TopoDS::Edge(edge.Reversed()) : edge, faces.Last());
    const double least = left.is_plane() && right.is_plane() ? least_angle_of_planes : least_angle;
    std::optional<int> kind;
    bool seen = false;
    for (const double share : {0.5, 0.25, 0.75}) {
        std::optional<Patch> a = left.at(share), b = right.at(share);
        if (!a || !b)
            continue;
        seen = true;
        if (a->normal.Angle(b->normal) > least)
            return WF_WIRE_SHARP;
        if (!is_seam && !curve_alike(*a, *b, size))
            kind = WF_WIRE_TANGENT;
    }
    return seen || is_seam ? kind : WF_WIRE_SHARP;
}
