// The geometry that a product has of its own. It is healed and meshed once, however often it is
// used.
#ifndef WF_CONVERTERS_CAD_BODY_HPP
#define WF_CONVERTERS_CAD_BODY_HPP

#include "converters/cad/source.hpp"

#include <TopTools_ListOfShape.hxx>
#include <TopoDS_Edge.hxx>
#include <TopoDS_Face.hxx>
#include <optional>

// What is known of a face, through all that healing does to it.
struct FaceOrigin {
    TopoDS_Shape as_read;
    wf_wire_colour colour{};
};

struct Body {
    std::string name; // of its first use, for messages
    TopoDS_Shape shape;
    ByShape<FaceOrigin> origins;
    std::vector<TopoDS_Edge> curves; // those that bound no face
    double size = 0;                 // the diagonal of the box around its edges
};

// heal.cpp. Quick healing adds what files leave out by design: seams, and edges' curves in their
// faces' parameters. It also orients voids. Thorough healing searches for faults as well, at
// several times the cost. Forcible healing bridges lost edges too, but may spoil small features.
void heal_quickly(Body &body, double precision);
void heal_thoroughly(Body &body, double precision);
bool heal_forcibly(Body &body, double precision); // false if thorough healing went as far
// Joins faces that came one by one, so that their edges can be told from borders.
void sew_loose_faces(Body &body, double precision);

// mesh.cpp. Gives each face triangles that stray from it by at most `deflection`, or ends the
// conversion.
void mesh(Body &body, const Source &source, double deflection);

// classify.cpp. WF_WIRE_SHARP or WF_WIRE_TANGENT; nothing for a seam or a split within one surface.
std::optional<int> classify(const TopoDS_Edge &edge, const TopTools_ListOfShape &faces,
                            double size);

// write.cpp. Adds a meshed body to the answer.
wf_wire_body write(const Body &body, double deflection);

#endif
