/* The few objects that a drawing needs are written here, and not with libharu. It has no Type 3
 * fonts, so our letters could not be searchable text; it compresses with the slower zlib; and it
 * would bring libpng into the container image. */
#include "core/write/pdf_file.h"

#include "core/sheet/font.h"
#include "core/write/deflate.h"

bool wf_pdf_start(wf_context *context, wf_pdf *pdf) {
    /* The comment of high bytes tells programs that move files that this one is not text. */
    return wf_add_string(context, pdf->out, "%PDF-1.6\n%\xE2\xE3\xCF\xD3\n");
}

bool wf_pdf_open_object(wf_context *context, wf_pdf *pdf) {
    return WF_PUSH(context, &pdf->offsets, pdf->out->count) &&
           wf_add_format(context, pdf->out, "%zu 0 obj\n", pdf->offsets.count);
}

bool wf_pdf_close_object(wf_context *context, wf_pdf *pdf) {
    return wf_add_string(context, pdf->out, "\nendobj\n");
}

/* Its length is filled in afterwards, so that the data is compressed straight into the answer. */
static bool add_compressed(wf_context *context, const wf_buffer *data, wf_buffer *out) {
    enum { LENGTH_DIGITS = 12, ROOM_FOR_THE_REST = 4096 };
    if (!wf_add_string(context, out, "<</Filter/FlateDecode/Length "))
        return false;
    size_t length_place = out->count;
    if (!wf_add_format(context, out, "%*s>>\nstream\n", LENGTH_DIGITS, ""))
        return false;
    size_t start = out->count;
    if (!wf_add_deflated(context, data->items, data->count, ROOM_FOR_THE_REST, out))
        return false;
    wf_numeral length = wf_numeral_of((double)(out->count - start), 0);
    memcpy(out->items + length_place, length.text, strlen(length.text));
    return true;
}

bool wf_pdf_add_stream(wf_context *context, wf_pdf *pdf, const wf_buffer *data) {
    enum { LONGEST_PLAIN = 2048 };
    wf_buffer *out = pdf->out;
    return wf_pdf_open_object(context, pdf) &&
           (data->count > LONGEST_PLAIN
                ? add_compressed(context, data, out)
                : wf_add_format(context, out, "<</Length %zu>>\nstream\n", data->count) &&
                      WF_APPEND(context, out, data->items, data->count)) &&
           wf_add_string(context, out, "\nendstream") && wf_pdf_close_object(context, pdf);
}

bool wf_pdf_finish(wf_context *context, wf_pdf *pdf, size_t catalog, size_t information) {
    wf_buffer *out = pdf->out;
    size_t table = out->count, size = pdf->offsets.count + 1;
    if (!wf_add_format(context, out, "xref\n0 %zu\n0000000000 65535 f \n", size))
        return false;
    for (size_t i = 0; i < pdf->offsets.count; i++)
        if (!wf_add_format(context, out, "%010zu 00000 n \n", pdf->offsets.items[i]))
            return false;
    if (!wf_add_format(
            context, out,
            "trailer\n<</Size %zu/Root %zu 0 R/Info %zu 0 R>>\nstartxref\n%zu\n%%%%EOF\n", size,
            catalog, information, table))
        return false;
    wf_finish_text(context, out, out->items + out->count);
    return true;
}

bool wf_pdf_add_paths(wf_context *context, const wf_paths *paths, int decimals, const char *then,
                      wf_buffer *out) {
    for (size_t first = 0, end; first < paths->steps.count; first = end) {
        end = wf_path_end(paths, first);
        bool closed = end - first > 3 && wf_path_is_closed(paths, first, end);
        for (size_t step = first; step < end - closed; step++) {
            wf_vec3 point = wf_path_point(paths, step);
            char *at = wf_room_for(context, out, 2 * (size_t)WF_PRINT_ROOM);
            if (!at || !wf_poll(context, 1))
                return false;
            at = WF_PRINT_LITERAL(wf_print_fixed(at, point.x, decimals), " ");
            at = wf_print_fixed(at, point.y, decimals);
            wf_keep_up_to(out, wf_print_bytes(at, step == first ? " m\n" : " l\n", 3));
        }
        if ((closed && !wf_add_string(context, out, "h\n")) || !wf_add_string(context, out, then))
            return false;
    }
    return true;
}

bool wf_pdf_add_utf16(wf_context *context, wf_text text, wf_buffer *out) {
    for (wf_letter letter; wf_next_letter(&text, &letter);) {
        for (size_t i = 0; i < WF_COUNT_OF(letter.codes) && letter.codes[i]; i++) {
            uint32_t code = letter.codes[i], beyond = code - 0x10000;
            if (!(code < 0x10000 ? wf_add_format(context, out, "%04X", code)
                                 : wf_add_format(context, out, "%04X%04X", 0xD800 + (beyond >> 10),
                                                 0xDC00 + (beyond & 0x3FF))))
                return false;
        }
    }
    return true;
}
