#include "core/read/gltf/document.h"

#include "core/base/vector.h"

static const struct {
    const char *list, *noun;
} NAMES[WF_GLTF_KINDS] = {
    {"scenes", "scene"},   {"nodes", "node"},         {"meshes", "mesh"},
    {"skins", "skin"},     {"accessors", "accessor"}, {"bufferViews", "bufferView"},
    {"buffers", "buffer"}, {"materials", "material"},
};

bool wf_gltf_index_lists(wf_gltf *gltf, const cJSON *root) {
    gltf->root = (wf_gltf_item){.context = gltf->context, .json = root};
    for (size_t kind = 0; kind < WF_GLTF_KINDS; kind++) {
        const cJSON *json;
        /* A shape does not depend on its materials. */
        if (kind == WF_GLTF_MATERIALS && !cJSON_IsArray(wf_gltf_member(root, NAMES[kind].list)))
            continue;
        if (!wf_gltf_array(&gltf->root, root, NAMES[kind].list, &json))
            return false;
        for (size_t index = 0; json; json = json->next, index++) {
            wf_gltf_item item = {gltf->context, json, NAMES[kind].list, index, nullptr};
            if (!WF_PUSH(gltf->context, &gltf->lists[kind], item))
                return false;
        }
    }
    return true;
}

void wf_gltf_free(wf_gltf *gltf) {
    for (size_t i = 0; i < gltf->decoded.count; i++)
        wf_free(gltf->context, gltf->decoded.items[i].data);
    for (size_t kind = 0; kind < WF_GLTF_KINDS; kind++)
        WF_LIST_FREE(gltf->context, &gltf->lists[kind]);
}

void wf_gltf_record_error(const wf_gltf_item *item, const char *cause) {
    if (item->list)
        wf_record_error(item->context, WF_ERROR_MESH, "", "%s[%zu]: %s", item->list, item->index,
                        cause);
    else
        wf_record_error(item->context, WF_ERROR_MESH, "", "glTF: %s", cause);
}

const cJSON *wf_gltf_member(const cJSON *object, const char *key) {
    const cJSON *member =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : nullptr;
    return cJSON_IsNull(member) ? nullptr : member;
}

const cJSON *wf_gltf_extension(const cJSON *object, const char *name) {
    return wf_gltf_member(wf_gltf_member(object, "extensions"), name);
}

bool wf_gltf_name(const wf_gltf_item *item, wf_text *name) {
    const char *given = cJSON_GetStringValue(wf_gltf_member(item->json, "name"));
    return wf_part_name(item->context, wf_text_of(given ? given : ""), name);
}

/* The bound keeps a size times a stride, plus an offset, from wrapping. */
static bool is_size(const cJSON *json) {
    return json && cJSON_IsNumber(json) && json->valuedouble >= 0 && json->valuedouble < 0x1p48 &&
           json->valuedouble == floor(json->valuedouble);
}

bool wf_gltf_size(const wf_gltf_item *item, const cJSON *object, const char *key, size_t *size) {
    const cJSON *member = wf_gltf_member(object, key);
    if (!member)
        return *size != SIZE_MAX || wf_gltf_fail(item, "%s is missing", key);
    if (!is_size(member))
        return wf_gltf_fail(item, "%s must be a whole number from 0 to 2^48", key);
    *size = (size_t)member->valuedouble;
    return true;
}

bool wf_gltf_array(const wf_gltf_item *item, const cJSON *object, const char *key,
                   const cJSON **first) {
    const cJSON *array = wf_gltf_member(object, key);
    *first = array ? array->child : nullptr;
    return !array || cJSON_IsArray(array) || wf_gltf_fail(item, "%s must be an array", key);
}

bool wf_gltf_numbers(const wf_gltf_item *item, const char *key, size_t count, double *numbers) {
    const cJSON *json;
    if (!wf_gltf_array(item, item->json, key, &json))
        return false;
    size_t found = 0;
    for (; json && found < count && cJSON_IsNumber(json) && isfinite(json->valuedouble);
         json = json->next)
        numbers[found++] = json->valuedouble;
    return (!json && (found == 0 || found == count)) ||
           wf_gltf_fail(item, "%s must be %zu finite numbers", key, count);
}

wf_gltf_item *wf_gltf_follow(wf_gltf *gltf, const wf_gltf_item *from, const cJSON *index,
                             wf_gltf_kind kind) {
    size_t count = gltf->lists[kind].count;
    if (!is_size(index)) {
        wf_gltf_error(from, "the index of a %s is missing or is no whole number", NAMES[kind].noun);
        return nullptr;
    }
    size_t position = (size_t)index->valuedouble;
    if (position >= count) {
        wf_gltf_error(from, "%s %zu does not exist; there are %zu", NAMES[kind].noun, position,
                      count);
        return nullptr;
    }
    return wf_poll(gltf->context, 4) ? &gltf->lists[kind].items[position] : nullptr;
}
