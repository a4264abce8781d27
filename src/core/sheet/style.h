/* How each kind of line looks. */
#ifndef WF_SHEET_STYLE_H
#define WF_SHEET_STYLE_H

#include "core/options/options.h"
#include "core/sheet/sheet.h"

/* An empty sheet with the colours and line styles that the resolved options ask for. */
wf_sheet wf_blank_sheet(const wf_options *options, double width, double height);

#endif
