/* Budgeted, overflow-checked allocation, and growable lists. Safe to call from parallel tasks.
 * A job's memory goes when the job does; free a large block early to keep the peak down. */
#ifndef WF_BASE_MEMORY_H
#define WF_BASE_MEMORY_H

#include "core/base/context.h"
#include "core/base/inline.h"

#include <stdint.h>

/* Aligned to 16 bytes. Null only on failure, even for a count of 0. */
void *wf_allocate(wf_context *context, size_t count, size_t item_size);
/* The same, with every byte set to `byte`. */
void *wf_allocate_filled(wf_context *context, size_t count, size_t item_size, int byte);
void wf_free(wf_context *context, const void *memory);
/* Gives back what lies past the first `size` bytes. The memory does not move. */
void wf_shrink(wf_context *context, void *memory, size_t size);

#define WF_NEW(context, type, count) ((type *)wf_allocate(context, count, sizeof(type)))
#define WF_NEW_ZEROED(context, type, count)                                                        \
    ((type *)wf_allocate_filled(context, count, sizeof(type), 0))

/* Counts memory that another library is about to allocate against the job's budget. */
bool wf_charge(wf_context *context, size_t size);
void wf_refund(wf_context *context, size_t size);

/* wf_free_since frees all that was allocated after the mark, but for `kept`, which may be null.
 * In a task of wf_parallel, it leaves alone what other threads have allocated. */
size_t wf_memory_mark(const wf_context *context);
void wf_free_since(wf_context *context, size_t mark, const void *kept);

/* A zeroed list is empty. The macros evaluate `list` and `extra` more than once. */
#define WF_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */          \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. An empty list gets just that much. */
#define WF_RESERVE(context, list, extra)                                                           \
    ((list)->capacity - (list)->count >= (size_t)(extra) ||                                        \
     wf_list_grow(context, list, extra, sizeof *(list)->items))

#define WF_PUSH(context, list, ...)                                                                \
    (WF_RESERVE(context, list, 1) && ((list)->items[(list)->count++] = (__VA_ARGS__), true))

#define WF_APPEND(context, list, source, extra)                                                    \
    wf_list_append(context, list, source, extra, sizeof *(list)->items)

/* Where a walk over the items stops. C allows no sum on an empty list's null. */
#define WF_END(list) ((list)->count ? (list)->items + (list)->count : (list)->items)

#define WF_LIST_FREE(context, list)                                                                \
    (wf_free(context, (list)->items), (list)->items = nullptr, (list)->count = (list)->capacity = 0)

bool wf_list_grow(wf_context *context, void *list, size_t extra, size_t item_size);
bool wf_list_append(wf_context *context, void *list, const void *source, size_t extra,
                    size_t item_size);

typedef WF_LIST(char) wf_buffer;
typedef WF_LIST(uint32_t) wf_indices;
typedef WF_LIST(wf_vec3) wf_points;

/* How many turns ahead a loop asks for the scattered memory that it will need. */
enum { WF_LOOK_AHEAD = 24 };

WF_INLINE void wf_fetch(const void *memory, size_t size) {
    enum { CACHE_LINE = 64 };
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)memory + offset);
}

/* For a loop over triangles, each with three corners, that is at `triangle` and stops at `end`.
 * Unless it is inlined, gcc finds that this function has no effect, and drops it. */
WF_INLINE void wf_fetch_corners_ahead(const wf_vec3 *points, const uint32_t *corners,
                                      size_t triangle, size_t end) {
    const uint32_t *later =
        corners + 3 * (triangle + WF_LOOK_AHEAD < end ? triangle + WF_LOOK_AHEAD : triangle);
    for (int i = 0; i < 3; i++)
        __builtin_prefetch(&points[later[i]]);
}

/* No index. Memory filled with 0xFF holds it. */
#define WF_NONE UINT32_MAX

#endif
