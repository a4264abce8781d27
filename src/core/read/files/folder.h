/* Files that came together: those of one request, or those in one zip archive. */
#ifndef WF_READ_FILES_FOLDER_H
#define WF_READ_FILES_FOLDER_H

#include "core/read/files/zip.h"

typedef struct {
    wf_text path;
    wf_text key;               /* see wf_path_key */
    wf_bytes contents;         /* for a zip's entry, null until wf_folder_open */
    const wf_zip_entry *entry; /* Null outside a zip */
} wf_folder_file;

typedef struct {
    wf_context *context;
    wf_zip *zip;           /* or null */
    wf_folder_file *files; /* as they were given, or a zip's by name */
    uint32_t *by_key;
    size_t count;
} wf_folder;

bool wf_folder_of_files(wf_context *context, const wf_file *files, size_t count, wf_folder *folder);
bool wf_folder_of_zip(wf_zip *zip, wf_folder *folder);

/* Sets the file's contents. */
bool wf_folder_open(const wf_folder *folder, wf_folder_file *file);
/* Frees what was inflated for it. */
void wf_folder_close(const wf_folder *folder, wf_folder_file *file);

/* The file that a URI in the file at `from` means, or null. */
wf_folder_file *wf_folder_find(const wf_folder *folder, wf_text from, wf_text uri);

#endif
