/* Appends text to an answer. Long lists go through items.h. */
#ifndef WF_WRITE_FORMAT_H
#define WF_WRITE_FORMAT_H

#include "core/base/memory.h"
#include "core/base/print.h"

/* Makes room for `size` more bytes. Returns where they go, or null on failure. */
static inline char *wf_room_for(wf_context *context, wf_buffer *out, size_t size) {
    return WF_RESERVE(context, out, size) ? out->items + out->count : nullptr;
}

/* Counts what was printed in that room, up to `end`. False if `end` is null. */
static inline bool wf_keep_up_to(wf_buffer *out, const char *end) {
    if (end)
        out->count = (size_t)(end - out->items);
    return end != nullptr;
}

/* Once inlined, a literal is copied in a move or two. */
WF_INLINE bool wf_add_string(wf_context *context, wf_buffer *out, const char *string) {
    size_t size = strlen(string);
    char *at = wf_room_for(context, out, size);
    return at && wf_keep_up_to(out, wf_print_bytes(at, string, size));
}

/* For short strings, where it is quicker than stpcpy. */
static inline char *wf_print_string(char *out, const char *string) {
    while (*string)
        *out++ = *string++;
    return out;
}

/* Ends the buffer at `end`, and gives back the room that was not needed. */
void wf_finish_text(wf_context *context, wf_buffer *out, const char *end);

/* For the structure of a document. Never with %f, which follows the locale: pass
 * wf_numeral_of(...).text to %s. */
[[gnu::format(printf, 3, 4)]] bool wf_add_format(wf_context *context, wf_buffer *out,
                                                 const char *format, ...);

#endif
