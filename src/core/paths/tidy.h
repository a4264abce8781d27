/* Turns the pieces that hiding leaves into clean paths, a layer for each kind and part. */
#ifndef WF_PATHS_TIDY_H
#define WF_PATHS_TIDY_H

#include "core/hide/sight.h"
#include "core/paths/chain.h"
#include "core/sheet/sheet.h"

typedef struct {
    wf_tolerances tolerances;
    double merge, min_length; /* as the options of those names */
    bool is_figure;           /* the lines are of a scan or a figure, and may have stipple */
} wf_tidiness;

/* Fills an empty list with layers, in order. The soup's pieces are of `lines`, and are used up. */
bool wf_tidy(wf_context *context, wf_soup *soup, const wf_lines *lines, const wf_tidiness *wish,
             wf_layers *layers);

#endif
