/* The PDF file format: numbered objects, and the table that finds them. */
#ifndef WF_WRITE_PDF_FILE_H
#define WF_WRITE_PDF_FILE_H

#include "core/sheet/sheet.h"
#include "core/write/format.h"

typedef struct {
    wf_buffer *out;
    WF_LIST(size_t) offsets; /* of the objects so far, which are numbered from 1 as they come */
} wf_pdf;

bool wf_pdf_start(wf_context *context, wf_pdf *pdf);

/* The caller prints an object's value between these two. */
bool wf_pdf_open_object(wf_context *context, wf_pdf *pdf);
bool wf_pdf_close_object(wf_context *context, wf_pdf *pdf);

/* A whole object, compressed if it is long enough to gain by that. */
bool wf_pdf_add_stream(wf_context *context, wf_pdf *pdf, const wf_buffer *data);

bool wf_pdf_finish(wf_context *context, wf_pdf *pdf, size_t catalog, size_t information);

/* Paths as the operators that build them. `then` follows each path, to paint it; it may be "". */
bool wf_pdf_add_paths(wf_context *context, const wf_paths *paths, int decimals, const char *then,
                      wf_buffer *out);

/* UTF-8 text as the hex digits of its UTF-16, with its accents composed. */
bool wf_pdf_add_utf16(wf_context *context, wf_text text, wf_buffer *out);

#endif
