/* What a DXF file needs round its entities. */
#ifndef WF_WRITE_DXF_FILE_H
#define WF_WRITE_DXF_FILE_H

#include "core/sheet/sheet.h"
#include "core/write/format.h"

/* Handles, in hex. Those of entities count up from the first free one. */
#define WF_DXF_MODEL_SPACE "20"
enum { WF_DXF_FIRST_FREE_HANDLE = 0x100 };

#define WF_DXF_FILL_LAYER "fill"

/* LibreCAD takes a style's name for a font's, and this is its only font with all our signs. */
#define WF_DXF_TEXT_STYLE "unicode"

/* All up to the first entity, for a file whose handles stay below `handle_limit`. */
bool wf_dxf_start(wf_context *context, const wf_sheet *sheet, size_t handle_limit, wf_buffer *out);

bool wf_dxf_finish(wf_context *context, wf_buffer *out);

/* The groups of an entity's own colour, where its layer's would not do. */
bool wf_dxf_add_colour(wf_context *context, wf_colour colour, wf_buffer *out);

#endif
