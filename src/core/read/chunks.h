/* Reads a mesh in parallel: each piece of the input becomes a small mesh, a part, and the parts
 * are joined in order. */
#ifndef WF_READ_CHUNKS_H
#define WF_READ_CHUNKS_H

#include "core/read/lines.h"

/* A part's lists start at this size too, which with a header fills whole granules of the pool. */
enum { WF_CHUNK_BYTES = 188 << 10 };

typedef struct {
    wf_cursor cursor;
    size_t first; /* for a reader that numbers its records: the one that the piece starts with */
} wf_chunk_input;

typedef WF_LIST(wf_chunk_input) wf_chunk_inputs;

/* Where a piece that starts at `start` may end, at or after the cursor. */
typedef const char *wf_cut_rule(const char *start, wf_cursor cursor);

/* At the start of a line, unless a backslash joins it to the one before. */
wf_cut_rule wf_cut_at_line;

/* Cuts the rest of the text into at least one piece, of about WF_CHUNK_BYTES each. */
bool wf_cut_text(wf_context *context, wf_cursor text, wf_cut_rule *rule, wf_chunk_inputs *pieces);

typedef struct {
    wf_mesh mesh;
    size_t number; /* of its piece */
    wf_chunk_input piece;
} wf_chunk;

/* A part's indices count through the whole mesh, or as WF_CHUNK_START + i from the part's own first
 * vertex, where i may be negative. No mesh has WF_INDEX_LIMIT vertices. */
#define WF_INDEX_LIMIT 0x40000000U
#define WF_CHUNK_START 0xC0000000U

/* Fills an empty part from its piece. */
typedef bool wf_chunk_task(wf_context *context, void *shared, wf_chunk *part);

/* Appends the parts to the mesh, and stops soon after it passes the job's limits. */
bool wf_read_chunks(wf_context *context, const wf_chunk_inputs *pieces, wf_chunk_task *task,
                    void *shared, wf_mesh *mesh);

/* Like WF_RESERVE and WF_PUSH, for one of a part's lists, by name. */
#define WF_CHUNK_RESERVE(context, part, list, extra)                                               \
    ((part)->mesh.list.capacity - (part)->mesh.list.count >= (size_t)(extra) ||                    \
     wf_chunk_grow(context, part, &(part)->mesh.list, extra, sizeof *(part)->mesh.list.items))

#define WF_CHUNK_PUSH(context, part, list, item)                                                   \
    (WF_CHUNK_RESERVE(context, part, list, 1) &&                                                   \
     ((part)->mesh.list.items[(part)->mesh.list.count++] = (item), true))

__attribute__((cold)) bool wf_chunk_grow(wf_context *context, const wf_chunk *part, void *list,
                                         size_t extra, size_t item_size);

#endif
