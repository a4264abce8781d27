/* Puts true arcs back in place of the chords that a mesh has for them. */
#ifndef WF_WRITE_ARCS_H
#define WF_WRITE_ARCS_H

#include "core/sheet/sheet.h"

typedef struct {
    wf_vec2 point;
    /* Of the way to the next corner: the tangent of a quarter of the arc's angle, positive from x
     * toward y; or 0 if it is straight. */
    double bulge;
} wf_corner;

typedef struct {
    const wf_circle *circle; /* if the path is a whole one; then it has no corners */
    bool closed;             /* the last corner leads back to the first, which is not repeated */
    WF_LIST(wf_corner) corners;
} wf_contour;

typedef struct {
    uint32_t circle, next;
} wf_circle_link;

/* A uniform grid over the circles, in which each cell lists those that pass through it. */
typedef struct {
    const wf_sheet *sheet;
    wf_vec2 origin;
    double cell_size;
    size_t cells_across;
    uint32_t *first_links;
    WF_LIST(wf_circle_link) links;
    wf_indices circle_of; /* for each segment of the path in hand, or WF_NONE */
    wf_contour contour;
} wf_arc_finder;

bool wf_arc_finder_init(wf_context *context, const wf_sheet *sheet, wf_arc_finder *finder);

/* For the path of the steps from `first` up to `end`. It lasts until the next call. Null on
 * failure. */
const wf_contour *wf_find_arcs(wf_context *context, wf_arc_finder *finder, const wf_paths *paths,
                               size_t first, size_t end);

#endif
