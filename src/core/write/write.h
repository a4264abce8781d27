/* The writers. Each appends a sheet to a buffer, which is empty unless earlier frames are in it. */
#ifndef WF_WRITE_WRITE_H
#define WF_WRITE_WRITE_H

#include "core/sheet/sheet.h"

struct wf_report;

bool wf_write_svg(wf_context *context, const wf_sheet *sheet, wf_buffer *out);

bool wf_write_json(wf_context *context, const wf_sheet *sheet, const struct wf_report *report,
                   wf_buffer *out);

/* Fails if the sheet, with all its frames, is past the pixel limit. */
bool wf_png_check_size(wf_context *context, const wf_sheet *sheet);

/* The sheet has passed wf_png_check_size, and its dashes are already cut. */
bool wf_write_png(wf_context *context, const wf_sheet *sheet, wf_buffer *out);

/* These two take a still sheet in millimetres. A PDF's dashes are already cut. */
bool wf_write_pdf(wf_context *context, const wf_sheet *sheet, wf_buffer *out);
bool wf_write_dxf(wf_context *context, const wf_sheet *sheet, wf_buffer *out);

#endif
