// What the STEP and IGES adapters have in common: a file's shapes, and what it says about them.
#ifndef WF_CONVERTERS_CAD_SOURCE_HPP
#define WF_CONVERTERS_CAD_SOURCE_HPP

#include "converters/converter.h"

#include <NCollection_DataMap.hxx>
#include <Quantity_Color.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TopTools_ShapeMapHasher.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_Reader.hxx>
#include <string>
#include <unordered_map>
#include <vector>

template <typename T> using ByShape = NCollection_DataMap<TopoDS_Shape, T, TopTools_ShapeMapHasher>;

// One use of a product or subfigure. What it leaves empty comes from the assembly around it.
struct Use {
    std::string name;
    wf_wire_colour colour{};
};

struct Source {
    // Has the reader turn its file into shapes, which are not yet healed.
    Source(XSControl_Reader &reader, bool dirty);

    // Null if the entity gave no shape.
    TopoDS_Shape shape_of(const Handle(Standard_Transient) & entity) const;
    // As the file has it: "#12" in STEP, "D12" in IGES.
    std::string label_of(const Handle(Standard_Transient) & entity) const;
    std::string label_of(const TopoDS_Shape &shape) const;
    // Ends the conversion, because the entity has no shape and the drawing would lack it.
    [[noreturn]] void refuse_missing(const char *noun,
                                     const Handle(Standard_Transient) & entity) const;

    Handle(Transfer_TransientProcess) process;
    std::vector<TopoDS_Shape> roots;
    bool dirty;       // whether to heal every body thoroughly
    double precision; // how far apart the file says that one point may be written

    // The adapter fills these.
    ByShape<Use> uses; // by the shape with its place in its assembly
    std::unordered_map<const TopoDS_TShape *, wf_wire_colour> colours;
};

inline std::string text_of(const Handle(TCollection_HAsciiString) & text) {
    return text ? text->ToCString() : "";
}

wf_wire_colour colour_of(const Quantity_Color &colour);
// The first failure that the kernel has reported, to end a message with; or nothing.
std::string first_failure();

// Each format's adapter has this: it parses the file, and calls answer_with.
[[noreturn]] void read_file(char *input, size_t size);
[[noreturn]] void answer_with(const Source &source);

#endif
