// Meshes a body in the cheapest way that leaves no face out. The kernel's mesher skips a face that
// it cannot do, or part of one, without a word, so every face is checked.
#include "converters/cad/body.hpp"

#include <BRepGProp.hxx>
#include <BRepMesh_Context.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRepTools.hxx>
#include <BRep_Tool.hxx>
#include <GProp_GProps.hxx>
#include <OSD_ThreadPool.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <algorithm>

namespace {

// In radians: the most that a curve turns along one segment. The smallest hole gets 24 or more.
constexpr double edge_angle = 0.52, interior_angle = 0.8;
// Of a face's area: more than flat triangles lose by cutting across its curves.
constexpr double area_slack = 0.03;

// The kernel's own step reuses old triangles, of which we have none, and adds points to the seams
// of cones. In release 7.6 it can mix up a seam's two sides, which ruins or loses a countersink.
struct NoPreProcessing : IMeshTools_ModelAlgo {
  protected:
    bool performInternal(const Handle(IMeshData_Model) &, const IMeshTools_Parameters &,
                         const Message_ProgressRange &) override {
        return true;
    }
};

void run_mesher(const TopoDS_Shape &shape, double deflection, IMeshTools_MeshAlgoType algorithm) {
    Handle(BRepMesh_Context) steps = new BRepMesh_Context(algorithm);
    steps->SetPreProcessor(new NoPreProcessing);
    BRepMesh_IncrementalMesh mesher;
    mesher.SetShape(shape);
    IMeshTools_Parameters &parameters = mesher.ChangeParameters();
    parameters.Deflection = deflection;
    parameters.Angle = edge_angle;
    parameters.AngleInterior = interior_angle;
    parameters.InParallel = OSD_ThreadPool::DefaultPool()->NbThreads() > 1;
    BRepTools::Clean(shape);
    mesher.Perform(steps);
}

// Whether the triangles' border is just the face's edges: then each side is counted twice.
bool is_filled(const TopoDS_Face &face) {
    TopLoc_Location place;
    const Handle(Poly_Triangulation) &triangles = BRep_Tool::Triangulation(face, place);
    if (triangles.IsNull() || triangles->NbTriangles() == 0)
        return false;
    std::vector<uint64_t> sides;
    auto add_side = [&](int a, int b) {
        if (a != b)
            sides.push_back(uint64_t(std::min(a, b)) << 32 | uint64_t(std::max(a, b)));
    };
    for (int i = 1; i <= triangles->NbTriangles(); i++)
        for (int k = 1; k <= 3; k++)
            add_side(triangles->Triangle(i)(k), triangles->Triangle(i)(k % 3 + 1));
    for (TopExp_Explorer each(face, TopAbs_EDGE); each.More(); each.Next()) {
        const TopoDS_Edge &edge = TopoDS::Edge(each.Current());
        if (edge.Orientation() != TopAbs_FORWARD && edge.Orientation() != TopAbs_REVERSED)
            continue;
        const auto &chain = BRep_Tool::PolygonOnTriangulation(edge, triangles, place);
        if (chain.IsNull())
            return false;
        for (int i = 1; i < chain->NbNodes(); i++)
            add_side(chain->Node(i), chain->Node(i + 1));
    }
    std::ranges::sort(sides);
    for (size_t i = 0; i < sides.size(); i += 2)
        if (i + 1 == sides.size() || sides[i] != sides[i + 1])
            return false;
    return true;
}

// The slower and kinder test: no more is missing than a strip as wide as the deflection.
bool has_its_area(const TopoDS_Face &face, double deflection) {
    TopLoc_Location place;
    GProp_GProps exact, meshed, border;
    BRepGProp::SurfaceProperties(face, exact);
    BRepGProp::LinearProperties(face, border);
    if (!BRep_Tool::Triangulation(face, place).IsNull())
        BRepGProp::SurfaceProperties(face, meshed, false, true);
    const double area = std::abs(exact.Mass());
    return std::abs(area - std::abs(meshed.Mass())) <=
           area_slack * area + border.Mass() * deflection / 2;
}

// The first face that fails the test, or a null one.
template <typename Test> TopoDS_Shape find_failure(const Body &body, Test passes) {
    for (TopExp_Explorer face(body.shape, TopAbs_FACE); face.More(); face.Next())
        if (!passes(TopoDS::Face(face.Current())))
            return face.Current();
    return {};
}

// Coarse borders of a narrow face can cross each other, and each algorithm has its own faults.
// Returns a face that the last way left out, or a null one.
TopoDS_Shape try_all_ways(const Body &body, double deflection) {
    auto is_whole = [&](const TopoDS_Face &face) {
        return is_filled(face) || has_its_area(face, deflection);
    };
    TopoDS_Shape failure;
    for (const double share : {1.0, 0.125})
        for (auto algorithm : {IMeshTools_MeshAlgoType_Watson, IMeshTools_MeshAlgoType_Delabella}) {
            run_mesher(body.shape, share * deflection, algorithm);
            failure = find_failure(body, is_whole);
            if (failure.IsNull())
                return failure;
        }
    return failure;
}

} // namespace

void mesh(Body &body, const Source &source, double deflection) {
    if (body.origins.IsEmpty())
        return;
    (source.dirty ? heal_thoroughly : heal_quickly)(body, source.precision);
    sew_loose_faces(body, source.precision);
    if (!source.dirty) {
        run_mesher(body.shape, deflection, IMeshTools_MeshAlgoType_Watson);
        if (find_failure(body, is_filled).IsNull())
            return;
        heal_thoroughly(body, source.precision);
    }
    TopoDS_Shape failure = try_all_ways(body, deflection);
    if (!failure.IsNull() && heal_forcibly(body, source.precision))
        failure = try_all_ways(body, deflection);
    if (failure.IsNull())
        return;
    const FaceOrigin *origin = body.origins.Seek(failure);
    const std::string part = body.name.empty() ? "" : " of part '" + body.name.substr(0, 100) + "'";
    converter_refuse("face %s%s cannot be meshed, even after healing; mend it in the CAD program",
                     source.label_of(origin ? origin->as_read : failure).c_str(), part.c_str());
}
