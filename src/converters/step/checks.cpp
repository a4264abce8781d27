// The kernel goes on without whatever it cannot find or build, and would give a wrong drawing.
#include "converters/step/step.hpp"

#include <Interface_Check.hxx>
#include <STEPConstruct_ExternRefs.hxx>
#include <StepRepr_NextAssemblyUsageOccurrence.hxx>
#include <StepShape_ConnectedFaceSet.hxx>
#include <StepShape_Face.hxx>
#include <StepShape_FaceBound.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <StepShape_ShapeRepresentation.hxx>
#include <StepShape_ShellBasedSurfaceModel.hxx>
#include <TopExp_Explorer.hxx>
#include <cstdio>
#include <utility>

namespace {

// The label of each entity that names one which is not there, and that of the missing one. The
// kernel tells them only in the text of its messages, and puts a neighbour in the missing one's
// place.
std::unordered_map<int, int> find_dangling_references(const StepData_StepModel &model) {
    std::unordered_map<int, int> missing;
    const Handle(Interface_Check) &check = model.GlobalCheck();
    for (int i = 1, user, used; i <= check->NbFails(); i++)
        if (std::sscanf(check->CFail(i), // NOLINT(bugprone-unchecked-string-to-number-conversion)
                        "Unresolved Reference, Ent.Id.#%d Param.n0 %*d (Id.#%d)", &user,
                        &used) == 2)
            missing.emplace(user, used);
    return missing;
}

// Styles, tolerances and paperwork may have their faults.
bool shapes_the_model(const Entity &entity) {
    const std::string_view type = entity->DynamicType()->Name();
    const std::string_view package = type.substr(0, type.find('_'));
    return package == "StepGeom" || package == "StepShape" || package == "StepRepr";
}

// The kernel would follow a cycle until its stack ran out, and visit each of 2^60 instances.
class Census {
  public:
    void add(const StepRepr_NextAssemblyUsageOccurrence &use) {
        products[use.RelatingProductDefinition().get()].uses.push_back(
            use.RelatedProductDefinition().get());
        products[use.RelatedProductDefinition().get()];
    }

    uint64_t most_instances() {
        uint64_t most = 0;
        for (const auto &entry : products)
            most = std::max(most, count(entry.first));
        return most;
    }

  private:
    using Key = const StepBasic_ProductDefinition *;
    struct Product {
        std::vector<Key> uses;
        uint64_t instances = 0; // itself included; 0 until they are counted
        bool seen = false;
    };

    uint64_t count(Key key) {
        Product &product = products.at(key);
        if (product.seen && product.instances == 0)
            converter_refuse("part '%.100s' contains itself, in a cycle", name_of(key).c_str());
        if (!std::exchange(product.seen, true)) {
            uint64_t sum = 1;
            for (Key inner : product.uses)
                sum = std::min<uint64_t>(sum + count(inner), UINT32_MAX);
            product.instances = sum;
        }
        return product.instances;
    }

    std::unordered_map<Key, Product> products;
};

void check_complete(const Source &source, const Entity &entity) {
    const bool built = !source.shape_of(entity).IsNull();
    bool has_gap = false;
    if (!built && as<StepShape_Face>(entity))
        source.refuse_missing("face", entity);
    if (!built &&
        (as<StepShape_ManifoldSolidBrep>(entity) || as<StepShape_ShellBasedSurfaceModel>(entity)))
        source.refuse_missing("body", entity);
    if (!built && as<StepShape_TopologicalRepresentationItem>(entity) &&
        source.process->Check(entity)->HasFailed())
        source.refuse_missing("entity", entity);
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
        converter_refuse("entity %s lists another that is broken or of an unknown type",
                         source.label_of(entity).c_str());
}

// A product that has geometry here may also name a drawing or a data sheet, which does no harm.
void check_self_contained(const Source &source, const STEPControl_Reader &reader) {
    STEPConstruct_ExternRefs references(reader.WS());
    references.LoadExternRefs();
    for (int i = 1; i <= references.NbExternRefs(); i++) {
        Handle(StepBasic_ProductDefinition) product = references.ProdDef(i);
        const TopoDS_Shape shape = source.shape_of(product);
        const char *file = references.FileName(i);
        if (product && file && *file &&
            (shape.IsNull() || !TopExp_Explorer(shape, TopAbs_VERTEX).More()))
            converter_refuse("part '%.100s' is in another file, '%.150s', which is never opened; "
                             "export the assembly as a single STEP file",
                             name_of(product).c_str(), file);
    }
}

} // namespace

void check_entities(const StepData_StepModel &model) {
    Census census;
    std::unordered_map<int, int> missing = find_dangling_references(model);
    for (int i = 1; i <= model.NbEntities(); i++) {
        auto found =
            missing.empty() ? missing.end() : missing.find(model.IdentLabel(model.Value(i)));
        if (found != missing.end() && shapes_the_model(model.Value(i)))
            converter_refuse("entity #%d refers to #%d, which is missing or cannot be parsed",
                             found->first, found->second);
        if (auto use = as<StepRepr_NextAssemblyUsageOccurrence>(model.Value(i)))
            census.add(*use);
    }
    converter_count(census.most_instances(), 0);
}

void check_shapes(const Source &source, const STEPControl_Reader &reader) {
    check_self_contained(source, reader);
    for (int i = 1; i <= source.process->NbMapped(); i++)
        check_complete(source, source.process->Mapped(i));
}
