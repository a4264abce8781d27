/* The files in a zip archive. minizip finds them, and libdeflate, which is faster, inflates them.
 */
#ifndef WF_READ_ZIP_H
#define WF_READ_ZIP_H

#include "core/base/memory.h"
#include "core/base/text.h"

typedef struct {
    wf_text name; /* in lower case, with no leading slash or percent escapes */
    uint64_t directory_offset, directory_index;
} wf_zip_entry;

/* minizip allocates for itself, so this must be closed on every path, and must not move. */
typedef struct {
    wf_context *context;
    wf_bytes archive;
    size_t position; /* minizip's, in the archive */
    void *handle;
    WF_LIST(wf_zip_entry) entries; /* sorted by name */
    size_t inflated;               /* bytes so far, against max_inflated_bytes */
} wf_zip;

bool wf_zip_open(wf_context *context, wf_bytes archive, wf_zip *zip);
void wf_zip_close(wf_zip *zip);

/* Looks a name up as OPC packages do, without regard to case or escapes. NULL if there is none. */
const wf_zip_entry *wf_zip_find(const wf_zip *zip, wf_text name);

/* The caller frees `contents`. */
bool wf_zip_extract(wf_zip *zip, const wf_zip_entry *entry, wf_bytes *contents);

#endif
