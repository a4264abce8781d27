#include "core/read/gltf/accessor.h"

#include "core/base/vector.h"
#include "core/read/gltf/meshopt.h"

#include <stdckdint.h>
#include <stdio.h>

typedef struct {
    wf_bytes bytes;
    size_t stride; /* 0 if elements are packed */
} buffer_view;

static bool load_file(wf_gltf *gltf, const wf_gltf_item *item, wf_text uri, wf_bytes *bytes) {
    const wf_folder *folder = gltf->input->folder;
    wf_folder_file *file = wf_folder_find(folder, gltf->input->path, uri);
    if (!file)
        return wf_gltf_fail(item,
                            "its file '%s' is missing; send that too, as another file or in a zip, "
                            "or export the model as a single .glb",
                            wf_excerpt(uri).text);
    if (!wf_folder_open(folder, file))
        return false;
    *bytes = file->contents;
    double length = cJSON_GetNumberValue(wf_gltf_member(item->json, "byteLength"));
    /* Exporters may count padding that they do not write. */
    return !(length > (double)bytes->size + 3) ||
           wf_gltf_fail(item,
                        "its file '%s' has %zu bytes of %.0f: it is cut off, or is another model's",
                        wf_excerpt(uri).text, bytes->size, length);
}

static bool load_buffer(wf_gltf *gltf, const wf_gltf_item *item, wf_bytes *bytes) {
    const char *uri = cJSON_GetStringValue(wf_gltf_member(item->json, "uri"));
    if (!uri) {
        *bytes = gltf->chunk;
        return (item->index == 0 && bytes->data) ||
               wf_gltf_fail(item, "it has no uri, and no binary chunk holds it");
    }
    wf_text base64 = wf_data_uri_base64(&gltf->uris, wf_text_of(uri));
    if (!base64.data && strncmp(uri, "data:", 5) != 0)
        return load_file(gltf, item, wf_text_of(uri), bytes);
    *bytes = base64;
    return (!base64.data || wf_decode_base64(gltf->context, base64, bytes)) &&
           (bytes->data || wf_gltf_fail(item, "its data URI is not valid base64")) &&
           WF_PUSH(gltf->context, &gltf->decoded, *bytes);
}

static const wf_bytes *buffer_of(wf_gltf *gltf, const wf_gltf_item *view, const cJSON *range) {
    wf_gltf_item *item =
        wf_gltf_follow(gltf, view, wf_gltf_member(range, "buffer"), WF_GLTF_BUFFERS);
    if (item && !item->parsed) {
        wf_bytes *bytes = WF_NEW(gltf->context, wf_bytes, 1);
        if (bytes && load_buffer(gltf, item, bytes))
            item->parsed = bytes;
    }
    return item ? item->parsed : nullptr;
}

static bool load_view(wf_gltf *gltf, const wf_gltf_item *item, buffer_view *view) {
    size_t offset = 0, length = SIZE_MAX;
    const cJSON *packing = wf_meshopt_of(item), *range = packing ? packing : item->json;
    const wf_bytes *buffer = buffer_of(gltf, item, range);
    if (!buffer || !wf_gltf_size(item, range, "byteOffset", &offset) ||
        !wf_gltf_size(item, range, "byteLength", &length) ||
        !wf_gltf_size(item, item->json, "byteStride", &view->stride))
        return false;
    if (offset + length > buffer->size)
        return wf_gltf_fail(item, "it ends at byte %zu, but its buffer has only %zu",
                            offset + length, buffer->size);
    view->bytes = (wf_bytes){buffer->data + offset, length};
    return !packing || wf_meshopt_unpack(gltf, item, &view->bytes);
}

static const buffer_view *view_of(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *object) {
    wf_gltf_item *item =
        wf_gltf_follow(gltf, from, wf_gltf_member(object, "bufferView"), WF_GLTF_VIEWS);
    if (item && !item->parsed) {
        buffer_view *view = WF_NEW_ZEROED(gltf->context, buffer_view, 1);
        if (view && load_view(gltf, item, view))
            item->parsed = view;
    }
    return item ? item->parsed : nullptr;
}

bool wf_gltf_view_bytes(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *object,
                        wf_bytes *bytes) {
    const buffer_view *view = view_of(gltf, from, object);
    if (view)
        *bytes = view->bytes;
    return view;
}

static bool is_unsigned(wf_scalar type) {
    return type == WF_UINT8 || type == WF_UINT16 || type == WF_UINT32;
}

static bool read_type(const wf_gltf_item *item, const cJSON *object, wf_scalar *type) {
    enum { FIRST_CODE = 5120 }; /* the codes are in the order of wf_scalar */
    size_t code = SIZE_MAX;
    if (!wf_gltf_size(item, object, "componentType", &code))
        return false;
    if (code - FIRST_CODE > WF_FLOAT32 || code - FIRST_CODE == WF_INT32)
        return wf_gltf_fail(item, "%zu is no componentType", code);
    *type = (wf_scalar)(code - FIRST_CODE);
    return true;
}

/* Finds the bytes of a run whose type and count are set. */
static bool locate(wf_gltf *gltf, const wf_gltf_item *item, const cJSON *object, size_t width,
                   wf_gltf_run *run) {
    size_t offset = 0, size = width * wf_scalar_size(run->type), span;
    const buffer_view *view = view_of(gltf, item, object);
    if (!view || !wf_gltf_size(item, object, "byteOffset", &offset))
        return false;
    run->stride = view->stride ? view->stride : size;
    if (run->stride < size)
        return wf_gltf_fail(item, "its elements have %zu bytes, but the byteStride is %zu", size,
                            run->stride);
    if (!run->count)
        return true;
    if (ckd_mul(&span, run->count - 1, run->stride) || span > view->bytes.size ||
        offset + span + size > view->bytes.size)
        return wf_gltf_fail(item, "its %zu elements do not fit in the %zu bytes of its bufferView",
                            run->count, view->bytes.size);
    run->data = view->bytes.data + offset;
    return true;
}

static uint32_t sparse_index(const wf_gltf_run *indices, size_t i) {
    return (uint32_t)wf_load_integer(indices->data + i * indices->stride, indices->type,
                                     WF_ENCODING_LITTLE);
}

static bool load_sparse(wf_gltf *gltf, const wf_gltf_item *item, const cJSON *sparse,
                        wf_accessor *accessor) {
    wf_gltf_run *indices = &accessor->sparse_indices, *values = &accessor->sparse_values;
    const cJSON *index_json = wf_gltf_member(sparse, "indices");
    indices->count = SIZE_MAX;
    if (!wf_gltf_size(item, sparse, "count", &indices->count) ||
        !read_type(item, index_json, &indices->type))
        return false;
    if (!is_unsigned(indices->type))
        return wf_gltf_fail(item, "sparse indices must be unsigned integers");
    *values = (wf_gltf_run){.count = indices->count, .type = accessor->dense.type};
    if (!locate(gltf, item, index_json, 1, indices) ||
        !locate(gltf, item, wf_gltf_member(sparse, "values"), accessor->width, values))
        return false;
    for (size_t i = 0, least = 0; i < indices->count; i++) {
        size_t index = sparse_index(indices, i);
        if (index < least || index >= accessor->dense.count)
            return wf_gltf_fail(item, "sparse index %zu is out of order or past the %zu elements",
                                index, accessor->dense.count);
        least = index + 1;
    }
    return wf_poll(gltf->context, indices->count / 8);
}

static const char *type_name(size_t width) {
    return width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
}

static bool load_accessor(wf_gltf *gltf, const wf_gltf_item *item, wf_accessor *accessor) {
    const cJSON *json = item->json, *sparse = wf_gltf_member(json, "sparse");
    wf_gltf_run *dense = &accessor->dense;
    dense->count = SIZE_MAX;
    accessor->normalized = cJSON_IsTrue(wf_gltf_member(json, "normalized"));
    return read_type(item, json, &dense->type) &&
           wf_gltf_size(item, json, "count", &dense->count) &&
           (!wf_gltf_member(json, "bufferView") ||
            locate(gltf, item, json, accessor->width, dense)) &&
           (!sparse || load_sparse(gltf, item, sparse, accessor));
}

static const wf_accessor *accessor_at(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *index,
                                      size_t width) {
    wf_gltf_item *item = wf_gltf_follow(gltf, from, index, WF_GLTF_ACCESSORS);
    if (!item)
        return nullptr;
    wf_accessor *accessor = item->parsed;
    if (accessor && accessor->width == width)
        return accessor;
    const char *type = cJSON_GetStringValue(wf_gltf_member(item->json, "type"));
    if (!type || strcmp(type, type_name(width)) != 0) {
        wf_gltf_error(from, "accessor %zu must have the type %s", item->index, type_name(width));
        return nullptr;
    }
    if (!(accessor = WF_NEW(gltf->context, wf_accessor, 1)))
        return nullptr;
    *accessor = (wf_accessor){.width = width};
    return item->parsed = load_accessor(gltf, item, accessor) ? accessor : nullptr;
}

bool wf_gltf_optional_accessor(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *object,
                               const char *key, size_t width, const wf_accessor **accessor) {
    const cJSON *index = wf_gltf_member(object, key);
    *accessor = index ? accessor_at(gltf, from, index, width) : nullptr;
    return !index || *accessor;
}

bool wf_next_joint_keys(const cJSON *primitive, wf_joint_keys *keys) {
    enum { MOST_SETS = 16 };
    const cJSON *attributes = wf_gltf_member(primitive, "attributes");
    snprintf(keys->joints, sizeof keys->joints, "JOINTS_%d", keys->sets);
    snprintf(keys->weights, sizeof keys->weights, "WEIGHTS_%d", keys->sets);
    return keys->sets++ < MOST_SETS && wf_gltf_member(attributes, keys->joints) &&
           wf_gltf_member(attributes, keys->weights);
}

bool wf_accessor_is_unsigned(const wf_accessor *accessor) {
    return is_unsigned(accessor->dense.type) && !accessor->normalized;
}

static const char *find_element(const wf_accessor *accessor, size_t element) {
    const wf_gltf_run *indices = &accessor->sparse_indices;
    for (size_t low = 0, high = indices->count; low < high;) {
        size_t middle = (low + high) / 2, found = sparse_index(indices, middle);
        if (found == element)
            return accessor->sparse_values.data + middle * accessor->sparse_values.stride;
        if (found < element)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->dense.data ? accessor->dense.data + element * accessor->dense.stride : nullptr;
}

static double load_component(const char *at, wf_scalar type, bool normalized) {
    double value = wf_load_number(at, type, WF_ENCODING_LITTLE);
    if (!normalized || type == WF_FLOAT32)
        return value;
    uint64_t largest = ((uint64_t)1 << (8 * wf_scalar_size(type) - !is_unsigned(type))) - 1;
    return wf_max(value / (double)largest, -1);
}

void wf_accessor_read(const wf_accessor *accessor, size_t element, double *components) {
    const char *at = find_element(accessor, element);
    wf_scalar type = accessor->dense.type;
    for (size_t i = 0; i < accessor->width; i++)
        components[i] =
            at ? load_component(at + i * wf_scalar_size(type), type, accessor->normalized) : 0;
}
