#include "core/read/gltf/mesh.h"

#include "core/base/parallel.h"
#include "core/read/gltf/draco.h"
#include "core/read/gltf/material.h"

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };
enum { SLICE = 1 << 16 };

typedef WF_LIST(const wf_accessor *) accessor_list;

struct wf_gltf_primitive {
    size_t mode;
    wf_rgba colour;
    const wf_accessor *positions, *indices; /* `indices` may be null */
    accessor_list targets;                  /* a morph target that moves nothing is null */
    accessor_list influences;               /* pairs of joints and weights */
    size_t length;                          /* in indices */
    size_t vertices, shapes;                /* `shapes` are triangles or edges */
};

static size_t count_shapes(size_t mode, size_t length) {
    switch (mode) {
    case POINTS:
        return 0;
    case LINES:
        return length / 2;
    case LINE_LOOP:
        return length > 1 ? length : 0;
    case LINE_STRIP:
        return length > 1 ? length - 1 : 0;
    case TRIANGLES:
        return length / 3;
    default:
        return length > 2 ? length - 2 : 0;
    }
}

/* Adds an attribute that must have an element for each position, or null if it is missing. */
static bool add_attribute(wf_gltf *gltf, const wf_gltf_item *item, const char *key,
                          const wf_accessor *accessor, size_t count, accessor_list *list) {
    if (accessor && accessor->dense.count < count)
        return wf_gltf_fail(item, "a %s attribute has %zu elements for %zu vertices", key,
                            accessor->dense.count, count);
    return WF_PUSH(gltf->context, list, accessor); // NOLINT(bugprone-sizeof-expression)
}

static bool read_deformers(wf_gltf *gltf, const wf_gltf_item *item, const cJSON *json,
                           wf_gltf_primitive *primitive) {
    size_t count = primitive->positions->dense.count;
    const cJSON *target;
    const wf_accessor *moves, *joints, *weights;
    if (!wf_gltf_array(item, json, "targets", &target))
        return false;
    for (; target; target = target->next)
        if (!wf_gltf_optional_accessor(gltf, item, target, "POSITION", 3, &moves) ||
            !add_attribute(gltf, item, "POSITION", moves, count, &primitive->targets))
            return false;
    for (wf_joint_keys keys = {}; wf_next_joint_keys(json, &keys);)
        if (!wf_gltf_attribute(gltf, item, json, keys.joints, 4, &joints) ||
            !wf_gltf_attribute(gltf, item, json, keys.weights, 4, &weights) ||
            !add_attribute(gltf, item, keys.joints, joints, count, &primitive->influences) ||
            !add_attribute(gltf, item, keys.weights, weights, count, &primitive->influences))
            return false;
    return true;
}

static bool add_primitive(wf_gltf *gltf, const cJSON *json, wf_gltf_mesh *mesh) {
    const wf_gltf_item *item = mesh->item;
    wf_gltf_primitive primitive = {.mode = TRIANGLES, .colour = wf_gltf_colour(gltf, json)};
    bool packed;
    if (!wf_gltf_size(item, json, "mode", &primitive.mode) ||
        !wf_gltf_attribute(gltf, item, json, "POSITION", 3, &primitive.positions) ||
        !wf_gltf_indices(gltf, item, json, &primitive.indices, &packed))
        return false;
    if (!primitive.positions)
        return true;
    if (primitive.mode > TRIANGLE_FAN)
        return wf_gltf_fail(item, "%zu is no primitive mode", primitive.mode);
    if (primitive.indices && !wf_accessor_is_unsigned(primitive.indices))
        return wf_gltf_fail(item, "indices must be unsigned integers");
    if (packed && primitive.indices) {
        primitive.indices = primitive.indices->dense.count ? primitive.indices : nullptr;
        primitive.mode = primitive.indices ? TRIANGLES : POINTS;
    }
    primitive.length = (primitive.indices ? primitive.indices : primitive.positions)->dense.count;
    primitive.shapes = count_shapes(primitive.mode, primitive.length);
    if (primitive.mode == POINTS ? !primitive.length : !primitive.shapes)
        return true;
    if (!primitive.positions->dense.count)
        return wf_gltf_fail(item, "a primitive has indices but no vertices");
    primitive.vertices = wf_min_size(primitive.length, primitive.positions->dense.count);
    if (!read_deformers(gltf, item, json, &primitive))
        return false;
    mesh->has_joints |= primitive.influences.count > 0;
    mesh->amount.vertices += (double)primitive.vertices;
    *(primitive.mode < TRIANGLES ? &mesh->amount.edges : &mesh->amount.triangles) +=
        (double)primitive.shapes;
    return WF_PUSH(gltf->context, &mesh->primitives, primitive);
}

wf_gltf_mesh *wf_gltf_read_mesh(wf_gltf *gltf, wf_gltf_item *item) {
    if (item->parsed)
        return item->parsed;
    wf_gltf_mesh *mesh = WF_NEW_ZEROED(gltf->context, wf_gltf_mesh, 1);
    const cJSON *primitive;
    if (!mesh || !wf_gltf_array(item, item->json, "primitives", &primitive) ||
        !wf_gltf_array(item, item->json, "weights", &mesh->weights) ||
        !wf_gltf_name(item, &mesh->name))
        return nullptr;
    mesh->item = item;
    mesh->first_part = WF_NONE;
    for (; primitive; primitive = primitive->next)
        if (!add_primitive(gltf, primitive, mesh))
            return nullptr;
    return item->parsed = mesh;
}

/* One primitive on its way into the mesh. */
typedef struct {
    const wf_gltf_primitive *primitive;
    const wf_gltf_item *item;
    wf_gltf_pose pose;
    /* With fewer indices than positions, each index gets a vertex of its own, for welding to join:
     * thousands of primitives may share one accessor, and copying it for each would not do. */
    bool gathers;
    wf_vec3 *vertices;
    uint32_t *indices;
    uint32_t offset; /* of `vertices` from the mesh's first */
} appending;

static bool fail_at(wf_context *context, const appending *work, const char *noun, double index,
                    size_t count) {
    wf_gltf_item place = *work->item;
    place.context = context;
    return wf_gltf_fail(&place, "%s %.0f does not exist; there are %zu", noun, index, count);
}

static inline bool find_vertex(wf_context *context, const appending *work, size_t position,
                               size_t *vertex) {
    const wf_gltf_primitive *primitive = work->primitive;
    size_t count = primitive->positions->dense.count;
    *vertex = primitive->indices ? wf_accessor_index(primitive->indices, position) : position;
    return *vertex < count || fail_at(context, work, "vertex", (double)*vertex, count);
}

static bool morph(wf_context *context, const appending *work, size_t vertex, wf_vec3 *point) {
    const accessor_list *targets = &work->primitive->targets;
    const cJSON *weight = work->pose.weights;
    for (size_t i = 0; weight && i < targets->count; i++, weight = weight->next)
        if (targets->items[i] && weight->valuedouble != 0)
            *point = wf_add(*point, wf_scale(wf_accessor_point(targets->items[i], vertex),
                                             weight->valuedouble));
    return wf_poll(context, targets->count);
}

static bool bend(wf_context *context, const appending *work, size_t vertex, wf_vec3 *point) {
    const accessor_list *influences = &work->primitive->influences;
    const wf_gltf_joints *skin = work->pose.joints;
    wf_vec3 sum = {0, 0, 0};
    double total = 0;
    for (size_t set = 0; set < influences->count; set += 2) {
        double joints[4], weights[4];
        wf_accessor_read(influences->items[set], vertex, joints);
        wf_accessor_read(influences->items[set + 1], vertex, weights);
        for (size_t i = 0; i < 4; i++) {
            if (weights[i] == 0)
                continue;
            if (!(joints[i] >= 0 && joints[i] < (double)skin->count))
                return fail_at(context, work, "joint", joints[i], skin->count);
            wf_vec3 moved = wf_transform_point(&skin->items[(size_t)joints[i]], *point);
            sum = wf_add(sum, wf_scale(moved, weights[i]));
            total += weights[i];
        }
    }
    if (total != 0)
        *point = wf_scale(sum, 1 / total);
    return wf_poll(context, influences->count);
}

static bool append_vertices(wf_context *context, void *shared, wf_slice slice) {
    const appending *work = shared;
    const wf_accessor positions = *work->primitive->positions;
    for (size_t i = slice.begin; i < slice.end; i++) {
        size_t vertex = i;
        if (work->gathers && !find_vertex(context, work, i, &vertex))
            return false;
        wf_vec3 *point = &work->vertices[i];
        *point = wf_accessor_point(&positions, vertex);
        if ((work->pose.weights && !morph(context, work, vertex, point)) ||
            (work->pose.joints && !bend(context, work, vertex, point)))
            return false;
    }
    return true;
}

/* Where in the primitive's indices the `i`th corner or end of its shapes is. */
static inline size_t position_of(const wf_gltf_primitive *primitive, size_t i) {
    switch (primitive->mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (i + 1) / 2 % primitive->length;
    case TRIANGLE_STRIP: /* every other triangle is turned over */
        return i / 3 + (i / 3 % 2 ? (3 - i % 3) % 3 : i % 3);
    case TRIANGLE_FAN:
        return i % 3 == 2 ? 0 : i / 3 + i % 3 + 1;
    default:
        return i;
    }
}

static bool append_indices(wf_context *context, void *shared, wf_slice slice) {
    const appending *work = shared;
    const wf_gltf_primitive *primitive = work->primitive;
    bool listed = primitive->mode == LINES || primitive->mode == TRIANGLES;
    for (size_t i = slice.begin; i < slice.end; i++) {
        size_t vertex = listed ? i : position_of(primitive, i);
        if (!work->gathers && !find_vertex(context, work, vertex, &vertex))
            return false;
        work->indices[i] = (uint32_t)vertex + work->offset;
    }
    return true;
}

bool wf_gltf_append_mesh(wf_context *context, wf_gltf_mesh *source, wf_gltf_pose pose, wf_text name,
                         wf_mesh *mesh) {
    if (source->first_part == WF_NONE)
        source->first_part = (uint32_t)mesh->parts.list.count;
    if (!wf_parts_add(context, &mesh->parts, name, source->first_part))
        return false;
    size_t first = mesh->vertices.count;
    for (size_t i = 0; i < source->primitives.count; i++) {
        const wf_gltf_primitive *primitive = &source->primitives.items[i];
        wf_indices *indices = primitive->mode < TRIANGLES ? &mesh->edges : &mesh->corners;
        size_t count = primitive->shapes * (primitive->mode < TRIANGLES ? 2 : 3);
        appending work = {
            .primitive = primitive,
            .item = source->item,
            .pose = pose,
            .gathers = primitive->vertices < primitive->positions->dense.count,
            .vertices = mesh->vertices.items + mesh->vertices.count,
            .indices = count ? indices->items + indices->count : nullptr,
            .offset = (uint32_t)(mesh->vertices.count - first),
        };
        if (!wf_parts_add_run(context, &mesh->parts, wf_mesh_next_run(mesh, primitive->colour)) ||
            !wf_parallel(context, primitive->vertices, SLICE, append_vertices, &work) ||
            !wf_parallel(context, count, SLICE, append_indices, &work) ||
            !wf_poll(context, 1 + count / 3))
            return false;
        mesh->vertices.count += primitive->vertices;
        indices->count += count;
    }
    return true;
}
