// The adapter to Open CASCADE's STEP reader. Names and colours are taken from the file's entities:
// the kernel's document layer (XDE) would do that too, but it loads 45 more libraries, with X11.
#include "converters/step/step.hpp"

#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <STEPConstruct_Styles.hxx>
#include <StepRepr_MappedItem.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepRepr_PropertyDefinition.hxx>
#include <StepRepr_Representation.hxx>
#include <StepRepr_RepresentationMap.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <StepVisual_Colour.hxx>
#include <StepVisual_PresentationStyleByContext.hxx>
#include <StepVisual_StyledItem.hxx>
#include <XSControl_WorkSession.hxx>
#include <cstring>
#include <istream>

namespace {

// The product, or the use of one, whose shape a representation is said to be.
Entity owner_of(const Source &source, const Entity &representation) {
    if (!representation)
        return {};
    for (auto user = source.process->Graph().Sharings(representation); user.More(); user.Next())
        if (auto link = as<StepShape_ShapeDefinitionRepresentation>(user.Value()))
            if (auto property = link->Definition().PropertyDefinition())
                return property->Definition().Value();
    return {};
}

// Assemblies are built of usage occurrences, or in older files of mapped items.
void note_use(Source &source, const Entity &entity) {
    Entity product;
    if (auto occurrence = as<StepRepr_NextAssemblyUsageOccurrence>(entity))
        product = occurrence->RelatedProductDefinition();
    else if (auto item = as<StepRepr_MappedItem>(entity))
        product = owner_of(source, item->MappingSource()->MappedRepresentation());
    else if (!(product = as<StepBasic_ProductDefinition>(entity)))
        return;
    const TopoDS_Shape shape = source.shape_of(entity);
    if (!shape.IsNull())
        source.uses.Bind(shape, {name_of(as<StepBasic_ProductDefinition>(product)), {}});
}

// The use of a product that a style is limited to, or nothing.
Entity context_of(const Source &source, const Handle(StepVisual_StyledItem) & style) {
    for (int i = 1; i <= style->NbStyles(); i++)
        if (auto limited = as<StepVisual_PresentationStyleByContext>(style->StylesValue(i)))
            return as<StepRepr_NextAssemblyUsageOccurrence>(
                owner_of(source, limited->StyleContext().Value()));
    return {};
}

void note_colours(Source &source, const STEPControl_Reader &reader) {
    STEPConstruct_Styles styles(reader.WS());
    styles.LoadStyles();
    for (int i = 1; i <= styles.NbStyles(); i++) {
        Handle(StepVisual_StyledItem) style = styles.Style(i);
        Handle(StepVisual_Colour) fill, border, curve, rendering;
        double transparency = 0;
        bool is_component = false;
        Quantity_Color colour;
        if (!style->Styles())
            continue;
        styles.GetColors(style, fill, border, curve, rendering, transparency, is_component);
        if (!(fill || rendering) ||
            !STEPConstruct_Styles::DecodeColor(fill ? fill : rendering, colour))
            continue;
        const Entity item = style->ItemAP242().Value(), context = context_of(source, style);
        const TopoDS_Shape shape = source.shape_of(context ? context : item);
        if (shape.IsNull())
            continue;
        if (Use *use =
                context || as<StepRepr_MappedItem>(item) ? source.uses.ChangeSeek(shape) : nullptr)
            use->colour = colour_of(colour);
        else
            source.colours[shape.TShape().get()] = colour_of(colour);
    }
}

struct InPlace : std::streambuf {
    explicit InPlace(std::string_view text) {
        char *start = const_cast<char *>(text.data());
        setg(start, start, start + text.size());
    }
};

} // namespace

void read_file(char *input, size_t size) {
    const char *const last_word = "END-ISO-10303-21;";
    const std::string_view text(input, size);
    const size_t start = text.find("ISO-10303-21"), end = text.rfind(last_word);
    if (end == std::string_view::npos)
        converter_refuse("the STEP file is cut short: it does not end with %s", last_word);
    if (start >= end)
        converter_refuse("the STEP file does not start with ISO-10303-21;");
    InPlace buffer(text.substr(start, end + std::strlen(last_word) - start));
    std::istream stream(&buffer);
    STEPControl_Reader reader;
    reader.WS()->SetModeStat(false); // a check of every entity, for statistics alone
    if (reader.ReadStream("input", stream) != IFSelect_RetDone)
        converter_refuse("the STEP file cannot be parsed%s", first_failure().c_str());
    check_entities(*reader.StepModel());

    Source source(reader, false);
    check_shapes(source, reader);
    for (int i = 1; i <= source.process->NbMapped(); i++)
        note_use(source, source.process->Mapped(i));
    note_colours(source, reader);
    answer_with(source);
}
