// Walks a file's tree of shapes, and answers with its bodies and each place where one is used.
#include "converters/cad/body.hpp"

#include <BRepAdaptor_Curve.hxx>
#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Iterator.hxx>
#include <algorithm>
#include <functional>

namespace {

// Of a body's size: how far its triangles may stray. Filling an A4 page, it is 0.06 mm.
constexpr double relative_deflection = 1.0 / 4000;
// Of an assembly's size: a smaller part is meshed no finer than one of this size, since a hundred
// screws should not cost what a hundred housings do. The limit on angles keeps it round.
constexpr double least_relative_size = 1.0 / 3;

struct Product {
    Body body;
    Bnd_Box box;
    std::vector<std::pair<TopoDS_Shape, const Use *>> components;
    std::optional<uint32_t> number; // in the answer
};

struct Instance {
    Product *product;
    gp_Trsf place;
    const std::string *name;
    wf_wire_colour colour;
};

struct Subassembly {
    const std::string *name;
    uint32_t first_instance, end_instance;
};

// The kernel's own boxes are either slow, or far too large around trimmed splines.
void add_to_box(Bnd_Box &box, const TopoDS_Edge &edge) {
    constexpr int steps = 4;
    if (BRep_Tool::Degenerated(edge) || !BRep_Tool::IsGeometric(edge))
        return;
    const BRepAdaptor_Curve curve(edge);
    const double first = curve.FirstParameter(), last = curve.LastParameter();
    for (int i = 0; i <= steps && !Precision::IsInfinite(last - first); i++)
        box.Add(curve.Value(first + (last - first) * i / steps));
}

double diagonal(const Bnd_Box &box) {
    return box.IsVoid() ? 0 : std::sqrt(box.SquareExtent());
}

class Assembly {
  public:
    explicit Assembly(const Source &file) : source(file) {
        for (const TopoDS_Shape &root : source.roots) {
            const Use *use = source.uses.Seek(root);
            visit(root, gp_Trsf(), use ? *use : unnamed, Instance{nullptr, {}, &unnamed.name, {}});
        }
    }

    [[noreturn]] void answer();

  private:
    wf_wire_colour colour_of(const TopoDS_Shape &shape, wf_wire_colour otherwise) const {
        auto found = source.colours.find(shape.TShape().get());
        return found == source.colours.end() ? otherwise : found->second;
    }

    void survey(Product &product, const TopoDS_Shape &shape, wf_wire_colour colour, bool in_face);
    void gather(Product &product, const TopoDS_Shape &shape, wf_wire_colour colour);
    Product &product_of(const TopoDS_Shape &shape);
    void visit(const TopoDS_Shape &shape, const gp_Trsf &around, const Use &use, Instance outer);
    void keep_what_is_drawn();

    const Source &source;
    const Use unnamed;
    std::unordered_map<const TopoDS_TShape *, Product> products;
    std::vector<Instance> instances;
    std::vector<Subassembly> subassemblies;
};

void Assembly::survey(Product &product, const TopoDS_Shape &shape, wf_wire_colour colour,
                      bool in_face) {
    colour = colour_of(shape, colour);
    if (shape.ShapeType() == TopAbs_EDGE) {
        if (in_face)
            add_to_box(product.box, TopoDS::Edge(shape));
        else
            product.body.curves.push_back(TopoDS::Edge(shape));
        return;
    }
    const bool is_face = shape.ShapeType() == TopAbs_FACE;
    if (is_face)
        product.body.origins.Bind(shape, {shape, colour});
    for (TopoDS_Iterator inner(shape); inner.More(); inner.Next())
        survey(product, inner.Value(), colour, in_face || is_face);
}

// Sorts what lies in a product's shape into its own geometry and the uses of other products.
void Assembly::gather(Product &product, const TopoDS_Shape &shape, wf_wire_colour colour) {
    if (shape.ShapeType() != TopAbs_COMPOUND) {
        if (shape.ShapeType() <= TopAbs_FACE)
            BRep_Builder().Add(product.body.shape, shape);
        survey(product, shape, colour, false);
        return;
    }
    for (TopoDS_Iterator inner(shape, true, false); inner.More(); inner.Next()) {
        const TopoDS_Shape placed = inner.Value().Moved(shape.Location(), false);
        if (const Use *use = source.uses.Seek(inner.Value()))
            product.components.emplace_back(placed, use);
        else
            gather(product, placed, colour_of(shape, colour));
    }
}

Product &Assembly::product_of(const TopoDS_Shape &shape) {
    auto [entry, is_new] = products.try_emplace(shape.TShape().get());
    Product &product = entry->second;
    if (is_new) {
        TopoDS_Compound own;
        BRep_Builder().MakeCompound(own);
        product.body.shape = own;
        gather(product, shape.Located({}), {});
        if (product.body.origins.IsEmpty())
            for (const TopoDS_Edge &curve : product.body.curves)
                add_to_box(product.box, curve);
        product.body.size = diagonal(product.box);
    }
    return product;
}

void Assembly::visit(const TopoDS_Shape &shape, const gp_Trsf &around, const Use &use,
                     Instance outer) {
    Product &product = product_of(shape);
    const Instance instance{&product, around * shape.Location().Transformation(),
                            use.name.empty() ? outer.name : &use.name,
                            use.colour.alpha ? use.colour : outer.colour};
    converter_count(1, 0); // a few lines of a file can ask for 2^60 instances
    auto first = uint32_t(instances.size());
    if (!product.body.origins.IsEmpty() || !product.box.IsVoid())
        instances.push_back(instance);
    for (const auto &[component, its_use] : product.components)
        visit(component, instance.place, *its_use, instance);
    if (!product.components.empty() && !use.name.empty() && first < instances.size())
        subassemblies.push_back({&use.name, first, uint32_t(instances.size())});
}

// Beside faces, curves are sketches and construction lines. They are drawn if there is nothing
// else.
void Assembly::keep_what_is_drawn() {
    auto has_faces = [](const Instance &each) { return !each.product->body.origins.IsEmpty(); };
    if (std::none_of(instances.begin(), instances.end(), has_faces))
        return;
    std::vector<uint32_t> kept_before{0};
    for (const Instance &each : instances)
        kept_before.push_back(kept_before.back() + has_faces(each));
    std::vector<Subassembly> kept;
    for (auto [name, first, end] : subassemblies)
        if (kept_before[first] < kept_before[end])
            kept.push_back({name, kept_before[first], kept_before[end]});
    subassemblies.swap(kept);
    std::erase_if(instances, std::not_fn(has_faces));
    for (const Instance &each : instances)
        each.product->body.curves.clear();
}

void write_instance(const Instance &each) {
    wf_wire_instance head{{}, each.name->size(), each.product->number.value(), each.colour};
    for (int i = 0; i < 12; i++)
        head.columns[i] = each.place.Value(i % 3 + 1, i / 3 + 1);
    converter_append(&head, sizeof head);
    converter_append(each.name->data(), each.name->size());
}

void write_subassembly(const Subassembly &each) {
    wf_wire_subassembly head{each.first_instance, each.end_instance, each.name->size()};
    converter_append(&head, sizeof head);
    converter_append(each.name->data(), each.name->size());
}

void Assembly::answer() {
    keep_what_is_drawn();
    if (instances.empty())
        converter_refuse("the file has no faces or curves to draw; if it holds only a tessellated "
                         "model, export it with exact geometry or as a mesh file");
    Bnd_Box whole;
    std::vector<Body *> bodies;
    for (const Instance &each : instances) {
        whole.Add(each.product->box.Transformed(each.place));
        if (!each.product->number) {
            each.product->number = uint32_t(bodies.size());
            each.product->body.name = *each.name;
            bodies.push_back(&each.product->body);
        }
    }
    wf_wire_model model{uint32_t(bodies.size()), uint32_t(instances.size()), subassemblies.size()};
    converter_append(&model, sizeof model);
    for (Body *body : bodies) {
        const double size = std::max(body->size, least_relative_size * diagonal(whole));
        const double deflection = std::max(relative_deflection * size, Precision::Confusion());
        mesh(*body, source, deflection);
        converter_count(0, write(*body, deflection).triangle_count);
    }
    for (const Instance &each : instances)
        write_instance(each);
    for (const Subassembly &each : subassemblies)
        write_subassembly(each);
    converter_finish();
}

} // namespace

void answer_with(const Source &source) {
    Assembly(source).answer();
}
