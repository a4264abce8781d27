/* Letters and leaders may reach past the canvas, where a plotter would hit its stops. */
#ifndef WF_WRITE_CROP_H
#define WF_WRITE_CROP_H

#include "core/sheet/sheet.h"

/* Cuts off what is not on the sheet. */
bool wf_crop_paths(wf_context *context, const wf_sheet *sheet, wf_paths *paths);

#endif
