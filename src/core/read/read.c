/* Each file is recognised and read into a mesh of its own, and then the meshes are joined. */
#include "core/read/read.h"

#include "core/read/cause.h"
#include "core/read/convert/convert.h"
#include "core/read/detect.h"
#include "core/read/files/choose.h"
#include "core/read/files/join.h"
#include "core/read/files/path.h"
#include "core/read/formats.h"
#include "core/read/json/request.h"
#include "core/read/text/utf16.h"

enum { DEEPEST_ZIP = 3 };

typedef struct {
    wf_context *context;
    wf_options *body;
    WF_LIST(wf_mesh) meshes;
    WF_LIST(wf_text) stems; /* of their files */
    size_t inflated;
    size_t vertices, triangles, edges;
    unsigned depth; /* in zip archives */
} reading;

static bool read_folder(reading *self, const wf_folder *folder, wf_format format);

static bool keep_mesh(reading *self, wf_text path, const wf_mesh *mesh) {
    self->vertices += mesh->vertices.count;
    self->triangles += wf_mesh_triangle_count(mesh);
    self->edges += mesh->edges.count / 2;
    wf_text stem;
    if (!mesh->vertices.count && mesh->source == WF_SOURCE_FILE)
        return wf_fail(self->context, WF_ERROR_MESH,
                       "the file is empty: no vertices and no triangles");
    return wf_mesh_check_size(self->context, self->vertices, self->triangles, self->edges) &&
           wf_part_name(self->context, wf_path_stem(path), &stem) &&
           WF_PUSH(self->context, &self->stems, stem) &&
           WF_PUSH(self->context, &self->meshes, *mesh);
}

static bool read_zip(reading *self, wf_text input, wf_text path, wf_format format) {
    if (self->depth == DEEPEST_ZIP)
        return wf_fail(self->context, WF_ERROR_MESH, "zip archives are nested more than %d deep",
                       DEEPEST_ZIP);
    wf_zip zip;
    wf_folder folder;
    wf_mesh mesh = {};
    if (!wf_zip_open(self->context, input, &self->inflated, &zip))
        return false;
    self->depth++;
    bool read =
        format == WF_FORMAT_3MF || wf_is_3mf(&zip)
            ? wf_read_3mf(self->context, &zip, &mesh) && keep_mesh(self, path, &mesh)
            : wf_folder_of_zip(&zip, &folder) && read_folder(self, &folder, WF_FORMAT_DETECT);
    self->depth--;
    wf_zip_close(&zip);
    return read;
}

static bool read_as(reading *self, const wf_folder *folder, wf_text path, wf_text input,
                    wf_format format) {
    static bool (*const readers[])(wf_context *, wf_text, wf_mesh *) = {
        [WF_FORMAT_OBJ] = wf_read_obj,   [WF_FORMAT_STL] = wf_read_stl,
        [WF_FORMAT_PLY] = wf_read_ply,   [WF_FORMAT_OFF] = wf_read_off,
        [WF_FORMAT_STEP] = wf_read_step, [WF_FORMAT_IGES] = wf_read_iges,
    };
    wf_context *context = self->context;
    wf_gltf_input gltf = {input, format == WF_FORMAT_GLB, path, folder, &self->inflated};
    wf_mesh mesh = {};
    switch (format) {
    case WF_FORMAT_ZIP:
    case WF_FORMAT_3MF:
        return read_zip(self, input, path, format);
    case WF_FORMAT_JSON:
        return wf_read_request(context, input, &mesh, self->body) && keep_mesh(self, path, &mesh);
    case WF_FORMAT_GLTF:
    case WF_FORMAT_GLB:
        return wf_read_gltf(context, &gltf, &mesh) && keep_mesh(self, path, &mesh);
    default:
        return readers[format](context, input, &mesh) && keep_mesh(self, path, &mesh);
    }
}

static bool read_file(reading *self, const wf_folder *folder, wf_text path, wf_text input,
                      wf_format format) {
    wf_context *context = self->context;
    if (input.size == 0)
        return wf_fail(context, WF_ERROR_MESH,
                       "the input is empty: send a JSON mesh or a model file");
    wf_text text = input;
    if ((wf_is_utf16(input) && !wf_utf16_to_utf8(context, input, &text)) ||
        !wf_detect_format(context, text, &format))
        return false;
    bool read = read_as(self, folder, path, text, format);
    bool has_lines = format != WF_FORMAT_JSON && format != WF_FORMAT_GLTF;
    wf_status status = context->error.status;
    if ((status == WF_ERROR_MESH || status == WF_ERROR_FORMAT) && has_lines && !folder->count)
        wf_suggest_data_binary(&context->error, input);
    if (text.data != input.data)
        wf_free(context, text.data);
    return read;
}

/* Puts the file's name before the message. */
static bool blame_file(wf_context *context, const wf_folder *folder, const wf_folder_file *file) {
    wf_error error = context->error;
    if (error.status != WF_ERROR_MESH && error.status != WF_ERROR_FORMAT)
        return false;
    wf_cause name = file->path.size ? wf_cause_of("%s", wf_excerpt(wf_path_name(file->path)).text)
                                    : wf_cause_of("file %td", file - folder->files + 1);
    wf_reword_error(context, error.status, error.field,
                    wf_cause_of("%s: %s", name.text, error.message).text);
    return false;
}

static bool read_folder(reading *self, const wf_folder *folder, wf_format format) {
    wf_indices chosen = {};
    if (!wf_choose_models(folder, &chosen))
        return false;
    for (size_t i = 0; i < chosen.count; i++) {
        wf_folder_file *file = &folder->files[chosen.items[i]];
        if (!wf_folder_open(folder, file))
            return false;
        if (!read_file(self, folder, file->path, file->contents, format))
            return blame_file(self->context, folder, file);
        wf_folder_close(folder, file);
    }
    for (size_t i = 0; i < folder->count; i++)
        wf_folder_close(folder, &folder->files[i]);
    return true;
}

/* Among several files, one that has a single part lends it its own name: exporters give all their
 * solids the same. */
static bool name_parts(reading *self) {
    for (size_t i = 0; i < self->meshes.count; i++) {
        wf_mesh *mesh = &self->meshes.items[i];
        wf_text stem = self->stems.items[i];
        if (!wf_mesh_finish_parts(self->context, mesh, stem))
            return false;
        if (self->meshes.count == 1 || !stem.size)
            continue;
        if (mesh->parts.list.count == 1)
            mesh->parts.list.items[0].name = stem;
        else if (!wf_parts_add_subassembly(self->context, &mesh->parts, stem, 0,
                                           wf_mesh_face_count(mesh)))
            return false;
    }
    return true;
}

bool wf_read_files(wf_context *context, const wf_file *files, size_t count, wf_format format,
                   wf_mesh *mesh, wf_options *body) {
    reading self = {.context = context, .body = body};
    wf_folder folder = {};
    if (count == 1 ? !read_file(&self, &folder, wf_text_of(files->name ? files->name : ""),
                                (wf_text){files->data, files->size}, format)
                   : !wf_folder_of_files(context, files, count, &folder) ||
                         !read_folder(&self, &folder, format))
        return false;
    bool one = self.meshes.count == 1;
    if (!(one && self.meshes.items->source == WF_SOURCE_LISTS) && !name_parts(&self))
        return false;
    if (!one)
        return wf_join_meshes(context, self.meshes.items, self.meshes.count, mesh);
    *mesh = self.meshes.items[0];
    return true;
}

const char *const *wf_list_files_beside(wf_context *context, wf_text input) {
    wf_text text = input;
    if (wf_is_utf16(input) && !wf_utf16_to_utf8(context, input, &text))
        return nullptr;
    wf_format format = input.size ? wf_recognise(text) : WF_FORMAT_DETECT;
    wf_gltf_input gltf = {.bytes = text, .is_glb = format == WF_FORMAT_GLB};
    wf_file_names names = {};
    if ((gltf.is_glb || format == WF_FORMAT_GLTF) && !wf_list_gltf_buffers(context, &gltf, &names))
        return nullptr;
    if (text.data != input.data)
        wf_free(context, text.data);
    return WF_PUSH(context, &names, nullptr) ? names.items : nullptr;
}
