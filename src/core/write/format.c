#include "core/write/format.h"

#include <stdarg.h>
#include <stdio.h>

bool wf_add_format(wf_context *context, wf_buffer *out, const char *format, ...) {
    for (size_t room = 256;;) {
        char *at = wf_room_for(context, out, room);
        if (!at)
            return false;
        va_list arguments;
        va_start(arguments, format);
        size_t size = (size_t)vsnprintf(at, room, format, arguments);
        va_end(arguments);
        if (size < room)
            return wf_keep_up_to(out, at + size) && wf_poll(context, 4);
        room = size + 1;
    }
}

void wf_finish_text(wf_context *context, wf_buffer *out, const char *end) {
    out->count = out->capacity = (size_t)(end - out->items);
    wf_shrink(context, out->items, out->count);
}
