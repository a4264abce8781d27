/* Reads a mesh in parallel: the input is cut into chunks, each chunk is read into a small mesh of
 * its own, and those are joined in order. */
#ifndef WF_READ_TEXT_CHUNKS_H
#define WF_READ_TEXT_CHUNKS_H

#include "core/read/text/labels.h"

/* A chunk's lists start at this size too, which with a header fills whole granules of the pool. */
enum { WF_CHUNK_BYTES = 188 << 10 };

typedef struct {
    wf_cursor cursor;
    size_t first; /* for a reader that numbers its records: the one that the chunk starts with */
} wf_chunk_input;

typedef WF_LIST(wf_chunk_input) wf_chunk_inputs;

/* Where a chunk that starts at `start` may end, at or after the cursor. */
typedef const char *wf_cut_rule(const char *start, wf_cursor cursor);

/* At the start of a line, unless a backslash joins it to the one before. */
wf_cut_rule wf_cut_at_line;

/* Cuts the rest of the text into at least one chunk, of up to about WF_CHUNK_BYTES each. */
bool wf_cut_text(wf_context *context, wf_cursor text, wf_cut_rule *rule, wf_chunk_inputs *inputs);

typedef struct {
    wf_mesh mesh;
    wf_labels labels;
    wf_fineness fineness;
    size_t number; /* from 0 */
    wf_chunk_input input;
} wf_chunk;

/* A chunk's indices count through the whole mesh, or as WF_CHUNK_START + i from the chunk's own
 * first vertex, where i may be negative. No mesh has 2^30 vertices. */
constexpr uint32_t WF_CHUNK_START = 0xC0000000U;

/* Fills an empty chunk from its input. */
typedef bool wf_chunk_task(wf_context *context, void *shared, wf_chunk *chunk);

/* Appends the chunks to the mesh, and stops soon after it passes the job's limits. `labels` gets
 * theirs, and may be null for a format that has none. */
bool wf_read_chunks(wf_context *context, const wf_chunk_inputs *inputs, wf_chunk_task *task,
                    void *shared, wf_mesh *mesh, wf_labels *labels);

/* Like WF_RESERVE and WF_PUSH, for one of a chunk's lists, by name. */
#define WF_CHUNK_RESERVE(context, chunk, list, extra)                                              \
    ((chunk)->mesh.list.capacity - (chunk)->mesh.list.count >= (size_t)(extra) ||                  \
     wf_chunk_grow(context, chunk, &(chunk)->mesh.list, extra, sizeof *(chunk)->mesh.list.items))

#define WF_CHUNK_PUSH(context, chunk, list, item)                                                  \
    (WF_CHUNK_RESERVE(context, chunk, list, 1) &&                                                  \
     ((chunk)->mesh.list.items[(chunk)->mesh.list.count++] = (item), true))

[[gnu::cold]] bool wf_chunk_grow(wf_context *context, const wf_chunk *chunk, void *list,
                                 size_t extra, size_t item_size);

#endif
