#include "core/read/gltf/draco.h"

#include "core/read/convert/convert.h"

/* A position, and sixteen sets of joints and weights. */
enum { MOST_ATTRIBUTES = 33 };

typedef struct wf_gltf_draco {
    WF_LIST(wf_draco_primitive) streams;
    uint32_t *stream_of; /* for each buffer view, or WF_NONE */
    size_t triangles;    /* as the accessors declare them */
} wf_gltf_draco;

/* The extension object, or null if there is none or the file has a plain copy too. */
static const cJSON *packing_of(wf_gltf *gltf, const wf_gltf_item *mesh, const cJSON *primitive) {
    const cJSON *packing = wf_gltf_extension(primitive, "KHR_draco_mesh_compression");
    const cJSON *index = wf_gltf_member(wf_gltf_member(primitive, "attributes"), "POSITION");
    const wf_gltf_item *positions =
        packing && index ? wf_gltf_follow(gltf, mesh, index, WF_GLTF_ACCESSORS) : nullptr;
    return positions && !wf_gltf_member(positions->json, "bufferView") ? packing : nullptr;
}

/* Adds the stream if it is new. Null on failure. */
static wf_draco_primitive *find_stream(wf_gltf *gltf, const wf_gltf_item *mesh,
                                       const cJSON *packing) {
    size_t views = gltf->lists[WF_GLTF_VIEWS].count;
    const wf_gltf_item *view =
        wf_gltf_follow(gltf, mesh, wf_gltf_member(packing, "bufferView"), WF_GLTF_VIEWS);
    if (view && !gltf->draco && (gltf->draco = WF_NEW_ZEROED(gltf->context, wf_gltf_draco, 1)))
        gltf->draco->stream_of = wf_allocate_filled(gltf->context, views, sizeof(uint32_t), 0xFF);
    wf_gltf_draco *draco = gltf->draco;
    if (!view || !draco || !draco->stream_of)
        return nullptr;
    if (draco->stream_of[view->index] == WF_NONE) {
        wf_draco_primitive stream = {
            .mesh = mesh->index,
            .attributes = WF_NEW(gltf->context, wf_draco_attribute, MOST_ATTRIBUTES)};
        if (!stream.attributes || !wf_gltf_view_bytes(gltf, mesh, packing, &stream.compressed) ||
            !WF_PUSH(gltf->context, &draco->streams, stream))
            return nullptr;
        draco->stream_of[view->index] = (uint32_t)draco->streams.count - 1;
    }
    return &draco->streams.items[draco->stream_of[view->index]];
}

/* Adds the attribute if it is new. Null on failure. */
static const wf_draco_attribute *find_attribute(const wf_gltf_item *mesh,
                                                wf_draco_primitive *stream, const cJSON *packing,
                                                const char *key, const wf_accessor *declared) {
    size_t id = SIZE_MAX, i = 0;
    if (!wf_gltf_size(mesh, wf_gltf_member(packing, "attributes"), key, &id))
        return nullptr;
    wf_draco_attribute wanted = {(uint32_t)wf_min_size(id, UINT32_MAX), (uint32_t)declared->width,
                                 declared->dense.type, nullptr};
    for (; i < stream->attribute_count; i++) {
        const wf_draco_attribute *known = &stream->attributes[i];
        if (known->id == wanted.id && known->width == wanted.width && known->type == wanted.type)
            return known;
    }
    if (i == MOST_ATTRIBUTES) {
        wf_gltf_error(mesh, "its Draco data has more than %d positions, joints and weights",
                      MOST_ATTRIBUTES);
        return nullptr;
    }
    stream->attributes[stream->attribute_count++] = wanted;
    return &stream->attributes[i];
}

static const wf_accessor *accessor_over(wf_context *context, wf_accessor model, const void *data,
                                        size_t count) {
    wf_accessor *accessor = WF_NEW(context, wf_accessor, 1);
    wf_gltf_run run = {data, model.width * wf_scalar_size(model.dense.type), count,
                       model.dense.type};
    if (accessor)
        *accessor =
            (wf_accessor){.dense = run, .width = model.width, .normalized = model.normalized};
    return accessor;
}

/* Before decoding, this asks for the attribute, and its accessor is empty. Afterwards the count is
 * Draco's own: encoders split and merge vertices, and do not always correct the accessors. */
bool wf_gltf_attribute(wf_gltf *gltf, const wf_gltf_item *mesh, const cJSON *primitive,
                       const char *key, size_t width, const wf_accessor **accessor) {
    if (!wf_gltf_optional_accessor(gltf, mesh, wf_gltf_member(primitive, "attributes"), key, width,
                                   accessor))
        return false;
    const cJSON *packing = packing_of(gltf, mesh, primitive);
    if (!*accessor || !packing || (*accessor)->dense.data)
        return !wf_failed(gltf->context);
    wf_draco_primitive *stream = find_stream(gltf, mesh, packing);
    const wf_draco_attribute *found =
        stream ? find_attribute(mesh, stream, packing, key, *accessor) : nullptr;
    return found && (*accessor = accessor_over(gltf->context, **accessor, found->values,
                                               stream->vertex_count));
}

bool wf_gltf_indices(wf_gltf *gltf, const wf_gltf_item *mesh, const cJSON *primitive,
                     const wf_accessor **accessor, bool *packed) {
    const cJSON *packing = packing_of(gltf, mesh, primitive);
    *packed = packing;
    if (!packing)
        return wf_gltf_optional_accessor(gltf, mesh, primitive, "indices", 1, accessor);
    const wf_draco_primitive *stream = find_stream(gltf, mesh, packing);
    wf_accessor corners = {.dense.type = WF_UINT32, .width = 1};
    return stream && (*accessor = accessor_over(gltf->context, corners, stream->corners,
                                                3 * stream->triangle_count));
}

/* Refuses a model that admits to being too large before any of it is decoded. */
static bool count_declared(wf_gltf *gltf, const wf_gltf_item *mesh, const cJSON *primitive) {
    const wf_accessor *indices;
    if (!wf_gltf_optional_accessor(gltf, mesh, primitive, "indices", 1, &indices))
        return false;
    gltf->draco->triangles += indices ? indices->dense.count / 3 : 0;
    return wf_mesh_check_size(gltf->context, 0, gltf->draco->triangles, 0);
}

static bool ask_for_primitive(wf_gltf *gltf, const wf_gltf_item *mesh, const cJSON *primitive) {
    if (!packing_of(gltf, mesh, primitive))
        return !wf_failed(gltf->context);
    const wf_accessor *unused;
    if (!wf_gltf_attribute(gltf, mesh, primitive, "POSITION", 3, &unused))
        return false;
    for (wf_joint_keys keys = {}; wf_next_joint_keys(primitive, &keys);)
        if (!wf_gltf_attribute(gltf, mesh, primitive, keys.joints, 4, &unused) ||
            !wf_gltf_attribute(gltf, mesh, primitive, keys.weights, 4, &unused))
            return false;
    return count_declared(gltf, mesh, primitive);
}

bool wf_gltf_decode_draco(wf_gltf *gltf, wf_indices meshes) {
    bool *seen = WF_NEW_ZEROED(gltf->context, bool, gltf->lists[WF_GLTF_MESHES].count);
    if (!seen)
        return false;
    for (size_t i = 0; i < meshes.count; i++) {
        const wf_gltf_item *mesh = &gltf->lists[WF_GLTF_MESHES].items[meshes.items[i]];
        const cJSON *primitive = nullptr;
        if (!seen[mesh->index] && !wf_gltf_array(mesh, mesh->json, "primitives", &primitive))
            return false;
        seen[mesh->index] = true;
        for (; primitive; primitive = primitive->next)
            if (!ask_for_primitive(gltf, mesh, primitive))
                return false;
    }
    wf_free(gltf->context, seen);
    return !gltf->draco ||
           wf_decode_draco(gltf->context, gltf->draco->streams.items, gltf->draco->streams.count);
}
