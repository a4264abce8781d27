#include "core/read/text/utf16.h"

#include <iconv.h>

bool wf_utf16_to_utf8(wf_context *context, wf_text input, wf_text *text) {
    size_t room = input.size / 2 * 3, unread = input.size;
    char *start = WF_NEW(context, char, room), *to = start, *from = (char *)input.data;
    if (!start)
        return false;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return wf_fail(context, WF_ERROR_FORMAT,
                       "the input is UTF-16, which this system's iconv lacks; save it as UTF-8");
    iconv(converter, &from, &unread, &to, &room);
    iconv_close(converter);
    *text = (wf_text){start, (size_t)(to - start)};
    wf_shrink(context, start, text->size);
    return !unread ||
           wf_fail(context, WF_ERROR_MESH, "the UTF-16 text is broken or cut off at byte %zu",
                   input.size - unread);
}
