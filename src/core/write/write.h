/* The writers. Each fills an empty buffer. */
#ifndef WF_WRITE_WRITE_H
#define WF_WRITE_WRITE_H

#include "core/sheet/sheet.h"

struct wf_report;

bool wf_write_svg(wf_context *context, const wf_sheet *sheet, wf_buffer *out);

bool wf_write_json(wf_context *context, const wf_sheet *sheet, const struct wf_report *report,
                   wf_buffer *out);

/* Fails if the sheet is past the pixel limit. */
bool wf_png_check_size(wf_context *context, const wf_sheet *sheet);

/* The sheet has passed wf_png_check_size, and its dashes are already cut. */
bool wf_write_png(wf_context *context, const wf_sheet *sheet, wf_buffer *out);

#endif
