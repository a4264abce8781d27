// The adapter to Open CASCADE's STEP reader. Names and colours are taken from the file's entities:
// the kernel's document layer (XDE) would do that too, but it loads 45 more libraries, with X11.
#include "converters/cad/source.hpp"

#include <Interface_EntityIterator.hxx>
#include <Interface_Graph.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <STEPConstruct_Styles.hxx>
#include <STEPControl_Reader.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepData_StepModel.hxx>
#include <StepRepr_MappedItem.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepRepr_PropertyDefinition.hxx>
#include <StepRepr_RepresentationMap.hxx>
#include <StepShape_ConnectedFaceSet.hxx>
#include <StepShape_Face.hxx>
#include <StepShape_FaceBound.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <StepShape_ShapeDefinitionRepresentation.hxx>
#include <StepShape_ShapeRepresentation.hxx>
#include <StepShape_ShellBasedSurfaceModel.hxx>
#include <StepVisual_Colour.hxx>
#include <StepVisual_PresentationStyleByContext.hxx>
#include <StepVisual_StyledItem.hxx>
#include <TopExp_Explorer.hxx>
#include <XSControl_WorkSession.hxx>
#include <istream>

namespace {

using Entity = Handle(Standard_Transient);

template <typename T> Handle(T) as(const Entity &entity) {
    return Handle(T)::DownCast(entity);
}

std::string text_of(const Handle(TCollection_HAsciiString) & text) {
    return text ? text->ToCString() : "";
}

std::string name_of(const Handle(StepBasic_ProductDefinition) & definition) {
    if (!definition || !definition->Formation() || !definition->Formation()->OfProduct())
        return "";
    Handle(StepBasic_Product) product = definition->Formation()->OfProduct();
    std::string name = text_of(product->Name());
    return name.find_first_not_of(' ') != std::string::npos ? name : text_of(product->Id());
}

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
    TopoDS_Shape shape = source.shape_of(entity);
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
        Entity item = style->ItemAP242().Value(), context = context_of(source, style);
        TopoDS_Shape shape = source.shape_of(context ? context : item);
        if (shape.IsNull())
            continue;
        if (Use *use =
                context || as<StepRepr_MappedItem>(item) ? source.uses.ChangeSeek(shape) : nullptr)
            use->colour = colour_of(colour);
        else
            source.colours[shape.TShape().get()] = colour_of(colour);
    }
}

// The kernel goes on without whatever it cannot build, and without what a list names but the file
// lacks.
void check_complete(const Source &source, const Entity &entity) {
    bool built = !source.shape_of(entity).IsNull(), has_gap = false;
    if (!built && as<StepShape_Face>(entity))
        source.refuse_missing("face", entity);
    if (!built &&
        (as<StepShape_ManifoldSolidBrep>(entity) || as<StepShape_ShellBasedSurfaceModel>(entity)))
        source.refuse_missing("body", entity);
    if (!built && as<StepShape_FaceBound>(entity) && source.process->Check(entity)->HasFailed())
        source.refuse_missing("the face bound", entity);
    if (auto face = as<StepShape_Face>(entity))
        for (int i = 1; i <= face->NbBounds(); i++)
            has_gap |= !face->BoundsValue(i) || !face->BoundsValue(i)->Bound();
    if (auto shell = as<StepShape_ConnectedFaceSet>(entity))
        for (int i = 1; i <= shell->NbCfsFaces(); i++)
            has_gap |= !shell->CfsFacesValue(i);
    if (auto representation = as<StepShape_ShapeRepresentation>(entity))
        for (int i = 1; i <= representation->NbItems(); i++)
            has_gap |= !representation->ItemsValue(i);
    if (has_gap)
        converter_refuse("entity %s lists another that is missing, broken or of an unknown type",
                         source.label_of(entity).c_str());
}

// A product that has geometry here may also name a drawing or a data sheet, which does no harm.
void check_self_contained(const Source &source, const STEPControl_Reader &reader) {
    STEPConstruct_ExternRefs references(reader.WS());
    references.LoadExternRefs();
    for (int i = 1; i <= references.NbExternRefs(); i++) {
        Handle(StepBasic_ProductDefinition) product = references.ProdDef(i);
        TopoDS_Shape shape = source.shape_of(product);
        const char *file = references.FileName(i);
        if (product && file && *file &&
            (shape.IsNull() || !TopExp_Explorer(shape, TopAbs_VERTEX).More()))
            converter_refuse("part '%.100s' is in another file, '%.150s', which is never opened; "
                             "export the assembly as a single STEP file",
                             name_of(product).c_str(), file);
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
    std::string_view text(input, size), last_word = "END-ISO-10303-21;";
    size_t start = text.find("ISO-10303-21"), end = text.rfind(last_word);
    if (end == std::string_view::npos)
        converter_refuse("the STEP file is cut short: it does not end with %s", last_word.data());
    if (start >= end)
        converter_refuse("the STEP file does not start with ISO-10303-21;");
    InPlace buffer(text.substr(start, end + last_word.size() - start));
    std::istream stream(&buffer);
    STEPControl_Reader reader;
    reader.WS()->SetModeStat(false); // a check of every entity, for statistics alone
    if (reader.ReadStream("input", stream) != IFSelect_RetDone)
        converter_refuse("the STEP file cannot be parsed%s", first_failure().c_str());

    Source source(reader, false);
    check_self_contained(source, reader);
    for (int i = 1; i <= source.process->NbMapped(); i++) {
        check_complete(source, source.process->Mapped(i));
        note_use(source, source.process->Mapped(i));
    }
    note_colours(source, reader);
    answer_with(source);
}
