/* The files in a zip archive. minizip lists them, and libdeflate, being faster, inflates them. */
#ifndef WF_READ_FILES_ZIP_H
#define WF_READ_FILES_ZIP_H

#include "core/base/memory.h"
#include "core/base/text.h"

typedef struct {
    wf_text name; /* see wf_path_key */
    wf_text path; /* as it is written */
    uint64_t directory_offset, directory_index;
} wf_zip_entry;

/* minizip allocates for itself, so this must be closed on every path, and must not move. */
typedef struct {
    wf_context *context;
    wf_bytes archive;
    size_t position; /* minizip's, in the archive */
    void *handle;
    WF_LIST(wf_zip_entry) entries; /* sorted by name */
    size_t *inflated;
} wf_zip;

/* Adds to the count of bytes that a job has inflated, in all of its files, unless that would pass
 * max_inflated_bytes. `what` is for the message. */
bool wf_count_inflated(wf_context *context, size_t *inflated, size_t size, const char *what);

bool wf_zip_open(wf_context *context, wf_bytes archive, size_t *inflated, wf_zip *zip);
void wf_zip_close(wf_zip *zip);

/* Looks a name up as OPC packages do, without regard to case or escapes. Null if there is none. */
const wf_zip_entry *wf_zip_find(const wf_zip *zip, wf_text name);

/* The caller frees `contents`. */
bool wf_zip_extract(wf_zip *zip, const wf_zip_entry *entry, wf_bytes *contents);

#endif
