/* glTF 2, as JSON text and as a GLB container. */
#include "core/read/files/path.h"
#include "core/read/formats.h"
#include "core/read/gltf/scene.h"
#include "core/read/json/syntax.h"

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static bool refuse_version(wf_context *context, const char *version) {
    return wf_fail(context, WF_ERROR_FORMAT,
                   "glTF %s is not supported; convert the model to glTF 2", version);
}

static bool check_version(const wf_gltf *gltf, const cJSON *root) {
    const cJSON *version = wf_gltf_member(wf_gltf_member(root, "asset"), "version");
    const char *text = cJSON_GetStringValue(version);
    if (text && text[0] != '2')
        return refuse_version(gltf->context, wf_excerpt(wf_text_of(text)).text);
    /* Version 1 need not say so, but it keeps its meshes in an object. */
    return !cJSON_IsObject(wf_gltf_member(root, "meshes")) || refuse_version(gltf->context, "1");
}

/* Those that we read, and the families that have no bearing on a still model's shape. */
static bool can_require(const char *extension) {
    static const char *const prefixes[] = {
        "KHR_mesh_quantization",
        "KHR_draco_mesh_compression",
        "KHR_meshopt_compression",
        "EXT_meshopt_compression",
        "EXT_mesh_gpu_instancing",
        "KHR_node_",
        "KHR_materials_",
        "EXT_materials_",
        "KHR_texture_",
        "EXT_texture_",
        "MSFT_texture_",
        "MSFT_packing_",
        "KHR_lights_",
        "EXT_lights_",
        "KHR_technique",
        "KHR_animation_",
        "KHR_interactivity",
        "KHR_audio",
        "KHR_xmp",
    };
    for (size_t i = 0; i < WF_COUNT_OF(prefixes); i++)
        if (strncmp(extension, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static bool check_extensions(const wf_gltf *gltf) {
    const cJSON *required;
    if (!wf_gltf_array(&gltf->root, gltf->root.json, "extensionsRequired", &required))
        return false;
    for (; required; required = required->next) {
        const char *name = cJSON_GetStringValue(required);
        if (!name || can_require(name))
            continue;
        return wf_gltf_fail(&gltf->root,
                            "the file requires %s, which is not supported; export the model as a "
                            ".glb without that extension",
                            wf_excerpt(wf_text_of(name)).text);
    }
    return true;
}

static size_t word_at(wf_text input, size_t offset) {
    uint32_t word;
    memcpy(&word, input.data + offset, sizeof word);
    return word;
}

static bool has_chunk(wf_text input, size_t offset, const char *type) {
    return offset + CHUNK_HEADER_SIZE <= input.size &&
           memcmp(input.data + offset + 4, type, 4) == 0;
}

static bool read_chunk(wf_context *context, wf_text input, size_t offset, wf_bytes *chunk) {
    size_t start = offset + CHUNK_HEADER_SIZE, size = word_at(input, offset);
    if (size > input.size - start)
        return wf_fail(context, WF_ERROR_MESH,
                       "the GLB file is cut off: the chunk at byte %zu has %zu of its %zu bytes",
                       offset, input.size - start, size);
    *chunk = (wf_bytes){input.data + start, size};
    return true;
}

static bool split_glb(wf_context *context, wf_text input, wf_text *json, wf_bytes *binary) {
    if (input.size < 4 || memcmp(input.data, "glTF", 4) != 0)
        return wf_fail(context, WF_ERROR_MESH, "a GLB file begins with 'glTF'; this does not");
    if (input.size < HEADER_SIZE + CHUNK_HEADER_SIZE)
        return wf_fail(context, WF_ERROR_MESH, "the GLB file is cut off in its header");
    if (word_at(input, 4) != 2)
        return refuse_version(context, word_at(input, 4) == 1 ? "1" : "of this version");
    if (!has_chunk(input, HEADER_SIZE, "JSON"))
        return wf_fail(context, WF_ERROR_MESH, "the GLB file's first chunk is not JSON");

    if (!read_chunk(context, input, HEADER_SIZE, json))
        return false;
    /* Some writers leave the padding out, or out of the chunk's length, or make it of NULs. */
    size_t next = HEADER_SIZE + CHUNK_HEADER_SIZE + json->size;
    if (!has_chunk(input, next, "BIN"))
        next = (next + 3) / 4 * 4;
    if (has_chunk(input, next, "BIN") && !read_chunk(context, input, next, binary))
        return false;
    if (!binary->data && next < word_at(input, 8) && input.size < word_at(input, 8))
        return wf_fail(context, WF_ERROR_MESH, "the GLB file is cut off after its JSON chunk");
    while (json->size && json->data[json->size - 1] == '\0')
        json->size--;
    return true;
}

/* After a failure there is nothing to close. */
static bool open_document(wf_gltf *gltf, wf_json_document *document) {
    wf_text json = gltf->input->bytes;
    if (gltf->input->is_glb && !split_glb(gltf->context, json, &json, &gltf->chunk))
        return false;
    wf_text shortened = json;
    if (wf_cut_data_uris(gltf->context, &shortened, &gltf->uris) &&
        wf_json_open(gltf->context, shortened, document))
        return true;
    wf_explain_json(gltf->context, json);
    return false;
}

bool wf_read_gltf(wf_context *context, const wf_gltf_input *input, wf_mesh *mesh) {
    wf_gltf gltf = {.context = context, .input = input};
    wf_json_document document;
    if (!open_document(&gltf, &document))
        return false;
    *mesh = (wf_mesh){.source = WF_SOURCE_FILE, .y_up = true, .millimetres = 1000};
    bool read = check_version(&gltf, document.root) && wf_gltf_index_lists(&gltf, document.root) &&
                check_extensions(&gltf) && wf_gltf_read_scene(&gltf, mesh);
    wf_json_close(context, &document);
    wf_gltf_free(&gltf);
    return read;
}

/* A colon would make it a URL, or a path from a Windows drive. */
static bool is_bin_beside(wf_text path) {
    if (!wf_text_is(wf_path_extension(path), "bin") || path.size == WF_LONGEST_PATH ||
        path.data[0] == '/' || memchr(path.data, ':', path.size) ||
        memchr(path.data, '\0', path.size))
        return false;
    while (path.data)
        if (wf_text_is(wf_next_item(&path, '/'), ".."))
            return false;
    return true;
}

static bool list_buffer(wf_context *context, const cJSON *buffer, wf_file_names *paths) {
    const char *uri = cJSON_GetStringValue(wf_gltf_member(buffer, "uri"));
    char room[WF_LONGEST_PATH];
    wf_text path = wf_path_of_uri(wf_text_of(uri ? uri : ""), room);
    if (!is_bin_beside(path))
        return true;
    for (size_t i = 0; i < paths->count; i++)
        if (wf_text_compare(path, wf_text_of(paths->items[i])) == 0)
            return true;
    char *copy = WF_NEW_ZEROED(context, char, path.size + 1);
    return copy && WF_PUSH(context, paths, memcpy(copy, path.data, path.size));
}

bool wf_list_gltf_buffers(wf_context *context, const wf_gltf_input *input, wf_file_names *paths) {
    enum { MOST_FILES = 4096 };
    wf_gltf gltf = {.context = context, .input = input};
    wf_json_document document;
    if (!open_document(&gltf, &document))
        return false;
    const cJSON *buffers = wf_gltf_member(document.root, "buffers");
    for (const cJSON *buffer = buffers ? buffers->child : nullptr; buffer; buffer = buffer->next) {
        if (!list_buffer(context, buffer, paths) || !wf_poll(context, paths->count))
            break;
        if (paths->count > MOST_FILES) {
            wf_record_error(context, WF_ERROR_LIMIT, "", "the glTF names more than %d .bin files",
                            MOST_FILES);
            break;
        }
    }
    wf_json_close(context, &document);
    return !wf_failed(context);
}
