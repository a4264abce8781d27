#include "core/read/files/folder.h"

#include "core/base/vector.h"
#include "core/read/files/path.h"

#include <stdlib.h>

static bool make_room(wf_context *context, size_t count, wf_folder *folder) {
    *folder = (wf_folder){context, nullptr, WF_NEW(context, wf_folder_file, count),
                          WF_NEW(context, uint32_t, count), count};
    for (size_t i = 0; folder->by_key && i < count; i++)
        folder->by_key[i] = (uint32_t)i;
    return folder->files && folder->by_key;
}

static int compare_keys(const void *left, const void *right, void *files) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    int order = wf_text_compare(((wf_folder_file *)files)[a].key, ((wf_folder_file *)files)[b].key);
    return order ? order : (a > b) - (a < b);
}

bool wf_folder_of_files(wf_context *context, const wf_file *files, size_t count,
                        wf_folder *folder) {
    if (!make_room(context, count, folder))
        return false;
    for (size_t i = 0; i < count; i++) {
        wf_text path = wf_text_of(files[i].name ? files[i].name : "");
        char *key = WF_NEW(context, char, path.size);
        if (!key || !wf_poll(context, 32))
            return false;
        folder->files[i] = (wf_folder_file){
            path, wf_path_key((wf_text){}, path, key), {files[i].data, files[i].size}, nullptr};
    }
    qsort_r(folder->by_key, count, sizeof *folder->by_key, compare_keys, folder->files);
    return true;
}

bool wf_folder_of_zip(wf_zip *zip, wf_folder *folder) {
    if (!make_room(zip->context, zip->entries.count, folder))
        return false;
    folder->zip = zip;
    for (size_t i = 0; i < folder->count; i++) {
        const wf_zip_entry *entry = &zip->entries.items[i];
        folder->files[i] = (wf_folder_file){entry->path, entry->name, {}, entry};
    }
    return true;
}

bool wf_folder_open(const wf_folder *folder, wf_folder_file *file) {
    return !file->entry || file->contents.data ||
           wf_zip_extract(folder->zip, file->entry, &file->contents);
}

void wf_folder_close(const wf_folder *folder, wf_folder_file *file) {
    if (file->entry) {
        wf_free(folder->context, file->contents.data);
        file->contents = (wf_bytes){};
    }
}

static wf_folder_file *find_path(const wf_folder *folder, wf_text within, wf_text path) {
    char room[WF_LONGEST_PATH];
    wf_text key = wf_path_key(within, path, room);
    for (size_t low = 0, high = folder->count; key.size && low < high;) {
        size_t middle = (low + high) / 2;
        wf_folder_file *file = &folder->files[folder->by_key[middle]];
        int order = wf_text_compare(file->key, key);
        if (order == 0)
            return file;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return nullptr;
}

/* Browsers and curl send a file's name without its folders. */
wf_folder_file *wf_folder_find(const wf_folder *folder, wf_text from, wf_text uri) {
    wf_text beside = wf_path_folder(from), name = wf_path_name(uri), top = {};
    const wf_text tries[][2] = {{beside, uri}, {beside, name}, {top, uri}, {top, name}};
    wf_folder_file *found = nullptr;
    for (size_t i = 0; !found && i < WF_COUNT_OF(tries); i++)
        found = find_path(folder, tries[i][0], tries[i][1]);
    return found;
}
