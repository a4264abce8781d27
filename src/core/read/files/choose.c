/* Names decide, so that a zip's pictures are never inflated and a read-me that begins with "Solid"
 * is not taken for STL. A zip holds whatever its author had, so there only models count. A file
 * that was sent on its own is meant to be drawn, so there only the usual companions do not. */
#include "core/read/files/choose.h"

#include "core/read/detect.h"
#include "core/read/files/path.h"
#include "core/read/json/request.h"

#include <stdlib.h>

/* Model sites offer one model in several formats, and then the first of these is drawn. Meshes
 * come before STEP so that the drawing is the same with and without the CAD add-on. */
static const char *const MODELS[] = {"3mf",  "glb", "gltf", "stl", "obj", "ply",  "off",
                                     "step", "stp", "iges", "igs", "zip", nullptr};

/* Extensions, or whole names that have none. */
static const char *const COMPANIONS[] = {
    "bin", "mtl",      "png",    "jpg",     "jpeg",    "webp",    "avif",   "gif",  "bmp",
    "tga", "tif",      "tiff",   "dds",     "ktx",     "ktx2",    "basis",  "exr",  "hdr",
    "psd", "svg",      "txt",    "md",      "rst",     "rtf",     "pdf",    "htm",  "html",
    "url", "ds_store", "readme", "license", "licence", "copying", "notice", nullptr};

static int rank_of(const wf_folder_file *file) {
    return wf_find_word(MODELS, wf_path_extension(file->key));
}

/* macOS adds a file of attributes for each real one, under the same extension. */
static bool is_attribute_file(wf_text key) {
    wf_text name = wf_path_name(key);
    return wf_text_skip(&name, "._") || memmem(key.data, key.size, "__macosx/", 9);
}

static bool judge(const wf_folder *folder, wf_folder_file *file, bool *is_model) {
    wf_text extension = wf_path_extension(file->key);
    if (is_attribute_file(file->key))
        *is_model = false;
    else if (rank_of(file) >= 0)
        *is_model = true;
    else if (!wf_text_is(extension, "json"))
        *is_model =
            !folder->zip &&
            wf_find_word(COMPANIONS, extension.size ? extension : wf_path_name(file->key)) < 0;
    else if (wf_folder_open(folder, file))
        *is_model = wf_json_has_mesh(file->contents);
    return !wf_failed(folder->context) && wf_poll(folder->context, 64);
}

static int compare_stems(const void *left, const void *right, void *files) {
    const wf_folder_file *a = (wf_folder_file *)files + *(const uint32_t *)left;
    const wf_folder_file *b = (wf_folder_file *)files + *(const uint32_t *)right;
    int order = wf_text_compare(wf_path_stem(a->key), wf_path_stem(b->key));
    if (order == 0 && rank_of(a) != rank_of(b))
        order = (unsigned)rank_of(a) < (unsigned)rank_of(b) ? -1 : 1;
    return order ? order : (a > b) - (a < b);
}

/* Keeps one format of each name, in whichever folders it is, and leaves the list sorted by name. */
static void drop_other_formats(const wf_folder *folder, wf_indices *chosen) {
    qsort_r(chosen->items, chosen->count, sizeof *chosen->items, compare_stems, folder->files);
    size_t kept = 1;
    for (size_t i = 1; i < chosen->count; i++) {
        const wf_folder_file *last = &folder->files[chosen->items[kept - 1]];
        const wf_folder_file *file = &folder->files[chosen->items[i]];
        if (rank_of(file) == rank_of(last) ||
            wf_text_compare(wf_path_stem(file->key), wf_path_stem(last->key)) != 0)
            chosen->items[kept++] = chosen->items[i];
    }
    chosen->count = kept;
}

static bool refuse(const wf_folder *folder) {
    /* The likeliest to be a model in another format is no picture or read-me. */
    const wf_folder_file *example = nullptr;
    for (const wf_folder_file *file = folder->files; file < folder->files + folder->count; file++) {
        wf_text extension = wf_path_extension(file->key);
        if (extension.size && !is_attribute_file(file->key) &&
            (!example || wf_find_word(COMPANIONS, extension) < 0))
            example = file;
    }
    return wf_fail(folder->context, WF_ERROR_FORMAT,
                   "%s no model in a format that is read (" WF_READ_FORMATS ")%s%s%s",
                   folder->zip ? "the zip archive holds" : "the files include",
                   example ? ", only files such as '" : "",
                   example ? wf_excerpt(wf_path_name(example->path)).text : "", example ? "'" : "");
}

bool wf_choose_models(const wf_folder *folder, wf_indices *chosen) {
    for (uint32_t i = 0; i < folder->count; i++) {
        bool is_model = false;
        if (!judge(folder, &folder->files[i], &is_model) ||
            (is_model && !WF_PUSH(folder->context, chosen, i)))
            return false;
    }
    if (!chosen->count)
        return refuse(folder);
    if (folder->zip)
        drop_other_formats(folder, chosen);
    return true;
}
