/* Reads the records in one chunk of a PLY or OFF body. */
#ifndef WF_READ_PLY_RECORDS_H
#define WF_READ_PLY_RECORDS_H

#include "core/read/ply/elements.h"
#include "core/read/text/chunks.h"

typedef struct {
    const wf_schema *schema;
    size_t *starts; /* the number of each element's first record, and then of all records */
    size_t vertex_count;
} wf_table;

/* `shared` is a wf_table. A binary chunk must hold whole records. */
wf_chunk_task wf_read_records;

#endif
