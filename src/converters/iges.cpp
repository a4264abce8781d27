// The adapter to Open CASCADE's IGES reader. Each subfigure instance and each named solid is a
// part.
#include "converters/cad/source.hpp"

#include <BRep_Builder.hxx>
#include <IGESBasic_SingularSubfigure.hxx>
#include <IGESBasic_SubfigureDef.hxx>
#include <IGESControl_Reader.hxx>
#include <IGESData_IGESModel.hxx>
#include <IGESGraph_Color.hxx>
#include <IGESSolid_ManifoldSolid.hxx>
#include <IGESToBRep.hxx>
#include <Interface_Check.hxx>
#include <Interface_InterfaceModel.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TopoDS_Compound.hxx>
#include <algorithm>

namespace {

using Entity = Handle(IGESData_IGESEntity);

wf_wire_colour colour_given(const Entity &entity) {
    // Black, red, green, blue, yellow, magenta, cyan and white are numbered from 1.
    static const wf_wire_colour numbered[] = {
        {0, 0, 0, 0},       {0, 0, 0, 255},     {255, 0, 0, 255},
        {0, 255, 0, 255},   {0, 0, 255, 255},   {255, 255, 0, 255},
        {255, 0, 255, 255}, {0, 255, 255, 255}, {255, 255, 255, 255}};
    if (auto defined = Handle(IGESGraph_Color)::DownCast(entity->Color())) {
        double red, green, blue;
        defined->RGBIntensity(red, green, blue);
        auto share = [](double percent) { return std::clamp(percent / 100, 0.0, 1.0); };
        return colour_of({share(red), share(green), share(blue), Quantity_TOC_sRGB});
    }
    const size_t number = size_t(entity->RankColor());
    return numbered[number < std::size(numbered) ? number : 0];
}

void note(Source &source, const Entity &entity) {
    const TopoDS_Shape shape = source.shape_of(entity);
    if (shape.IsNull()) {
        if (IGESToBRep::IsTopoSurface(entity) || IGESToBRep::IsBRepEntity(entity))
            if (source.process->Check(entity)->HasFailed())
                source.refuse_missing("entity", entity);
        return;
    }
    const wf_wire_colour colour = colour_given(entity);
    if (auto instance = Handle(IGESBasic_SingularSubfigure)::DownCast(entity)) {
        source.uses.Bind(shape, {text_of(instance->Subfigure()->Name()), colour});
        return;
    }
    if (Handle(IGESSolid_ManifoldSolid)::DownCast(entity) && entity->HasName())
        source.uses.Bind(shape, {text_of(entity->NameValue()), {}});
    if (colour.alpha)
        source.colours[shape.TShape().get()] = colour;
}

// The kernel skips an entity that it could not read. That is no loss if it is a note or a
// dimension.
void check_entities(const IGESData_IGESModel &model) {
    for (int i = 1; i <= model.NbEntities(); i++) {
        Entity entity = model.Entity(i);
        const bool is_geometry = entity->TypeNumber() < 200 || entity->TypeNumber() / 100 == 5;
        if (model.IsErrorEntity(i) && is_geometry && entity->BlankStatus() == 0)
            converter_refuse("entity %s cannot be read: %s", model.StringLabel(entity)->ToCString(),
                             model.Check(i, true)->CFail(1));
    }
}

// The kernel would draw as much of a file as there is. The last line has a T in column 73.
bool has_last_line(std::string_view text) {
    const size_t letter = text.find_last_not_of(std::string_view("0123456789 \t\r\n\x1a\0", 16));
    return letter != std::string_view::npos && letter >= 72 && text[letter] == 'T' &&
           text[letter - 72] == 'S';
}

} // namespace

void read_file(char *input, size_t size) {
    if (!has_last_line({input, size}))
        converter_refuse("the IGES file is cut short: it has no terminate section");
    IGESControl_Reader reader;
    reader.SetReadVisible(true);
    stdin = fmemopen(input, size, "r"); // which the reader takes for a file with no name
    if (reader.ReadFile("") != IFSelect_RetDone)
        converter_refuse("the IGES file cannot be parsed%s", first_failure().c_str());
    check_entities(*reader.IGESModel());

    Source source(reader, true);
    for (int i = 1; i <= source.process->NbMapped(); i++)
        if (const Entity entity = Entity::DownCast(source.process->Mapped(i)))
            note(source, entity);

    TopoDS_Compound whole; // a model's faces usually come as roots of their own
    BRep_Builder().MakeCompound(whole);
    for (const TopoDS_Shape &root : source.roots)
        BRep_Builder().Add(whole, root);
    source.roots = {whole};
    answer_with(source);
}
