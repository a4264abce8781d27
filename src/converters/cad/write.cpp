// Joins the triangles that the kernel keeps for each face into one indexed mesh, for the answer.
#include "converters/cad/body.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRepAdaptor_Surface.hxx>
#include <BRep_Tool.hxx>
#include <GCPnts_TangentialDeflection.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Vertex.hxx>

namespace {

using Indices = std::vector<uint32_t>;
constexpr uint32_t none = UINT32_MAX;
// In radians: the most that a loose curve turns along one segment.
constexpr double curve_angle = 0.2;

wf_wire_face face_on(uint64_t geometry, const gp_Ax3 &frame, double radius = 0, double slope = 0,
                     double tube = 0) {
    const gp_Pnt &at = frame.Location();
    const gp_Dir &axis = frame.Direction();
    return {{at.X(), at.Y(), at.Z()},
            {axis.X(), axis.Y(), axis.Z()},
            radius,
            slope,
            tube,
            geometry,
            0,
            {}};
}

wf_wire_face describe(const TopoDS_Face &face) {
    const BRepAdaptor_Surface on(face, false);
    switch (on.GetType()) {
    case GeomAbs_Plane:
        return face_on(WF_WIRE_PLANE, on.Plane().Position());
    case GeomAbs_Cylinder:
        return face_on(WF_WIRE_CYLINDER, on.Cylinder().Position(), on.Cylinder().Radius());
    case GeomAbs_Cone:
        return face_on(WF_WIRE_CONE, on.Cone().Position(), on.Cone().RefRadius(),
                       std::tan(on.Cone().SemiAngle()));
    case GeomAbs_Sphere:
        return face_on(WF_WIRE_SPHERE, on.Sphere().Position(), on.Sphere().Radius());
    case GeomAbs_Torus:
        return face_on(WF_WIRE_TORUS, on.Torus().Position(), on.Torus().MajorRadius(), 0,
                       on.Torus().MinorRadius());
    default:
        return face_on(WF_WIRE_FREE_FORM, gp_Ax3());
    }
}

class IndexedMesh {
  public:
    void add_face(const TopoDS_Face &face, wf_wire_colour colour);
    void add_edges(const Body &body);
    void add_curve(const TopoDS_Edge &edge, double deflection);
    wf_wire_body append() const;

  private:
    uint32_t add_point(const gp_Pnt &point) {
        points.push_back(point);
        return uint32_t(points.size() - 1);
    }

    uint32_t corner_at(const TopoDS_Shape &vertex, const gp_Pnt &point) {
        const uint32_t *known = vertices.Seek(vertex);
        return known ? *known : *vertices.Bound(vertex, add_point(point));
    }

    void add_chain(int kind, const Indices &chain) {
        for (size_t i = 1; i < chain.size(); i++)
            if (chain[i - 1] != chain[i])
                edges[kind].insert(edges[kind].end(), {chain[i - 1], chain[i]});
    }

    void number_edge(const TopoDS_Edge &edge, const Handle(Poly_Triangulation) & triangles,
                     const TopLoc_Location &place, Indices &numbers);

    std::vector<gp_Pnt> points;
    std::vector<wf_wire_face> faces;
    Indices corners, edges[WF_WIRE_EDGE_KINDS];
    ByShape<uint32_t> vertices;
    ByShape<Indices> chains; // the points along each edge
};

// Gives the face's nodes along an edge the numbers that they have in the face across it.
void IndexedMesh::number_edge(const TopoDS_Edge &edge, const Handle(Poly_Triangulation) & triangles,
                              const TopLoc_Location &place, Indices &numbers) {
    const auto &nodes = BRep_Tool::PolygonOnTriangulation(edge, triangles, place);
    if (nodes.IsNull())
        return;
    Indices *chain = chains.ChangeSeek(edge);
    if (!chain) {
        chain = chains.Bound(edge, {});
        for (int i = 1; i <= nodes->NbNodes(); i++) {
            const gp_Pnt point = triangles->Node(nodes->Node(i)).Transformed(place);
            const TopoDS_Shape end = i == 1 || BRep_Tool::Degenerated(edge)
                                         ? TopExp::FirstVertex(edge)
                                     : i == nodes->NbNodes() ? TopExp::LastVertex(edge)
                                                             : TopoDS_Shape();
            chain->push_back(end.IsNull() ? add_point(point) : corner_at(end, point));
        }
    }
    if (chain->size() == size_t(nodes->NbNodes()))
        for (int i = 1; i <= nodes->NbNodes(); i++)
            numbers[size_t(nodes->Node(i))] = (*chain)[size_t(i - 1)];
}

void IndexedMesh::add_face(const TopoDS_Face &face, wf_wire_colour colour) {
    TopLoc_Location place;
    const Handle(Poly_Triangulation) &triangles = BRep_Tool::Triangulation(face, place);
    if (triangles.IsNull())
        return; // too narrow to see: mesh has made sure
    Indices numbers(size_t(triangles->NbNodes()) + 1, none);
    for (TopExp_Explorer edge(face, TopAbs_EDGE); edge.More(); edge.Next())
        number_edge(TopoDS::Edge(edge.Current()), triangles, place, numbers);
    auto number_of = [&](int node) {
        uint32_t &number = numbers[size_t(node)];
        if (number == none)
            number = add_point(triangles->Node(node).Transformed(place));
        return number;
    };

    wf_wire_face record = describe(face);
    record.colour = colour;
    const bool turned =
        (face.Orientation() == TopAbs_REVERSED) != place.Transformation().IsNegative();
    for (int i = 1; i <= triangles->NbTriangles(); i++) {
        const Poly_Triangle &nodes = triangles->Triangle(i);
        const uint32_t a = number_of(nodes(1)), b = number_of(nodes(2)), c = number_of(nodes(3));
        if (a != b && b != c && c != a) { // at a pole, two corners are one point
            corners.insert(corners.end(), {a, turned ? c : b, turned ? b : c});
            record.triangle_count++;
        }
    }
    if (record.triangle_count > 0)
        faces.push_back(record);
}

void IndexedMesh::add_edges(const Body &body) {
    TopTools_IndexedDataMapOfShapeListOfShape neighbours;
    TopExp::MapShapesAndAncestors(body.shape, TopAbs_EDGE, TopAbs_FACE, neighbours);
    for (int i = 1; i <= neighbours.Extent(); i++) {
        const TopoDS_Edge &edge = TopoDS::Edge(neighbours.FindKey(i));
        const Indices *chain = chains.Seek(edge);
        if (!chain || BRep_Tool::Degenerated(edge))
            continue;
        if (std::optional<int> kind = classify(edge, neighbours(i), body.size))
            add_chain(*kind, *chain);
    }
}

void IndexedMesh::add_curve(const TopoDS_Edge &edge, double deflection) {
    if (BRep_Tool::Degenerated(edge) || !BRep_Tool::IsGeometric(edge))
        return;
    const BRepAdaptor_Curve curve(edge);
    if (Precision::IsInfinite(curve.LastParameter() - curve.FirstParameter()))
        return;
    const GCPnts_TangentialDeflection samples(curve, curve_angle, deflection);
    Indices chain;
    for (int i = 1; i <= samples.NbPoints(); i++)
        chain.push_back(add_point(samples.Value(i)));
    add_chain(WF_WIRE_LOOSE, chain);
}

template <typename T> void append_all(const std::vector<T> &items) {
    converter_append(items.data(), items.size() * sizeof(T));
}

wf_wire_body IndexedMesh::append() const {
    static_assert(sizeof(gp_Pnt) == sizeof(double[3]));
    wf_wire_body counts{
        uint32_t(points.size()), uint32_t(faces.size()), uint32_t(corners.size() / 3), {}};
    for (int kind = 0; kind < WF_WIRE_EDGE_KINDS; kind++)
        counts.edge_counts[kind] = uint32_t(edges[kind].size() / 2);
    converter_append(&counts, sizeof counts);
    append_all(points);
    append_all(faces);
    append_all(corners);
    for (const Indices &pairs : edges)
        append_all(pairs);
    return counts;
}

} // namespace

wf_wire_body write(const Body &body, double deflection) {
    IndexedMesh indexed;
    for (TopExp_Explorer face(body.shape, TopAbs_FACE); face.More(); face.Next()) {
        const FaceOrigin *origin = body.origins.Seek(face.Current());
        indexed.add_face(TopoDS::Face(face.Current()), origin ? origin->colour : wf_wire_colour{});
    }
    indexed.add_edges(body);
    for (const TopoDS_Edge &curve : body.curves)
        indexed.add_curve(curve, deflection);
    return indexed.append();
}
