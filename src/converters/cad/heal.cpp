// Shape healing and sewing, keeping track of where each face came from.
#include "converters/cad/body.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRepBuilderAPI_Sewing.hxx>
#include <BRepLib.hxx>
#include <BRep_Builder.hxx>
#include <ShapeBuild_ReShape.hxx>
#include <ShapeFix_Shape.hxx>
#include <ShapeFix_Shell.hxx>
#include <ShapeFix_Solid.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Iterator.hxx>

namespace {

// The widest that healing closes or sewing joins: exporters fit each face's border on its own. With
// a gap of 1 mm, healing can take the whole rim of a thin pin for one point.
double widest_gap(const Body &body, double precision) {
    constexpr double share_of_size = 2e-4;
    return std::max(precision, share_of_size * body.size);
}

// `changes` has been applied to the body's shape.
void follow_faces(Body &body, BRepTools_ReShape &changes) {
    ByShape<FaceOrigin> origins;
    for (ByShape<FaceOrigin>::Iterator each(body.origins); each.More(); each.Next()) {
        const TopoDS_Shape successor = changes.Apply(each.Key(), TopAbs_FACE);
        for (TopExp_Explorer face(successor, TopAbs_FACE); face.More(); face.Next())
            origins.Bind(face.Current(), each.Value());
    }
    body.origins.Exchange(origins);
}

// Unless they are stored, the kernel projects a plane's edges anew each time that it needs one.
void store_plane_curves(const TopoDS_Face &face) {
    for (TopExp_Explorer edge(face, TopAbs_EDGE); edge.More(); edge.Next())
        BRepLib::BuildPCurveForEdgeOnPlane(TopoDS::Edge(edge.Current()), face);
}

// Exporters disagree on which way a void's faces point.
void orient_voids(Body &body, double precision) {
    Handle(ShapeBuild_ReShape) changes = new ShapeBuild_ReShape;
    changes->ModeConsiderLocation() = true;
    bool has_voids = false;
    for (TopExp_Explorer each(body.shape, TopAbs_SOLID); each.More(); each.Next()) {
        if (each.Current().NbChildren() < 2)
            continue;
        has_voids = true;
        Handle(ShapeFix_Solid) fix = new ShapeFix_Solid(TopoDS::Solid(each.Current()));
        fix->SetContext(changes);
        fix->SetPrecision(precision);
        fix->FixShellTool()->FixFaceMode() = 0;
        try {
            fix->Perform();
        } catch (const Standard_Failure &) {
            continue;
        }
    }
    if (has_voids) {
        body.shape = changes->Apply(body.shape);
        follow_faces(body, *changes);
    }
}

void fix_shape(Body &body, double precision, double gap) {
    Handle(ShapeFix_Shape) fix = new ShapeFix_Shape(body.shape);
    fix->SetPrecision(precision);
    fix->SetMaxTolerance(gap);
    fix->FixWireTool()->FixSameParameterMode() = 0; // done once for each edge, at the end
    fix->FixSolidTool()->CreateOpenSolidMode() = false;
    try {
        fix->Perform();
    } catch (const Standard_Failure &) {
        return;
    }
    body.shape = fix->Shape();
    follow_faces(body, *fix->Context());
}

} // namespace

// In each kind of healing, a failure is left for meshing to judge: the face may not need it.
void heal_quickly(Body &body, double precision) {
    Handle(ShapeBuild_ReShape) changes = new ShapeBuild_ReShape;
    changes->ModeConsiderLocation() = true;
    Handle(ShapeFix_Face) fix = new ShapeFix_Face;
    fix->SetContext(changes);
    fix->SetPrecision(precision);
    fix->SetMaxTolerance(widest_gap(body, precision));
    fix->FixIntersectingWiresMode() = 0;
    fix->FixLoopWiresMode() = 0;
    fix->FixWireTool()->FixSameParameterMode() = 0;
    fix->FixWireTool()->FixSelfIntersectionMode() = 0;
    fix->FixWireTool()->FixNotchedEdgesMode() = 0;
    for (TopExp_Explorer each(body.shape, TopAbs_FACE); each.More(); each.Next()) {
        const TopoDS_Face &face = TopoDS::Face(each.Current());
        try {
            if (BRepAdaptor_Surface(face, false).GetType() == GeomAbs_Plane) {
                store_plane_curves(face);
            } else {
                fix->Init(face);
                fix->Perform();
            }
        } catch (const Standard_Failure &) {
            continue;
        }
    }
    body.shape = changes->Apply(body.shape);
    follow_faces(body, *changes);
    orient_voids(body, precision);
}

void heal_thoroughly(Body &body, double precision) {
    fix_shape(body, precision, widest_gap(body, precision));
}

bool heal_forcibly(Body &body, double precision) {
    constexpr double kernels_own_gap = 1; // mm
    if (kernels_own_gap <= widest_gap(body, precision))
        return false;
    fix_shape(body, precision, kernels_own_gap);
    return true;
}

void sew_loose_faces(Body &body, double precision) {
    Handle(BRepBuilderAPI_Sewing) sewing = new BRepBuilderAPI_Sewing(widest_gap(body, precision));
    TopoDS_Compound sewn;
    const BRep_Builder builder;
    builder.MakeCompound(sewn);
    int loose = 0;
    for (TopoDS_Iterator each(body.shape); each.More(); each.Next()) {
        const TopoDS_Shape &shape = each.Value();
        if (shape.Closed() || TopExp_Explorer(shape, TopAbs_SOLID).More()) {
            builder.Add(sewn, shape);
        } else {
            sewing->Add(shape);
            loose++;
        }
    }
    if (loose < 2)
        return;
    sewing->Perform();
    if (sewing->SewedShape().IsNull())
        return;
    builder.Add(sewn, sewing->SewedShape());
    body.shape = sewn;
    follow_faces(body, *sewing->GetContext());
}
