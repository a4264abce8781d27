/* Each hole goes to the view that looks into it. There, holes that read the same are one kind. None
 * of this depends on the scale. */
#ifndef WF_DRAFTING_HOLE_KINDS_H
#define WF_DRAFTING_HOLE_KINDS_H

#include "core/drafting/plan.h"

/* A hole as one view sees it. */
typedef struct {
    const wf_drilling *hole;
    size_t view;
    const char *text;
    double tilt; /* in degrees from the line of sight, to a tenth; 0 for one seen from the side */
    bool from_behind;
    wf_vec3 centre;
    double rim;
    wf_vec2 at;
    double column; /* its x, rounded as it is written */
} wf_sighting;

typedef struct {
    const wf_sighting *holes; /* column by column, each from the bottom */
    size_t count;
    bool mirrored; /* as many again are drilled from behind, in the same places */
    double pitch;  /* the radius of the circle that they are evenly spaced on, or 0 */
    size_t rows;   /* of the grid that they make, or 0 */
    wf_vec2 step;  /* between its columns and its rows */
} wf_hole_kind;

typedef struct wf_hole_kinds {
    WF_LIST(wf_hole_kind) kinds; /* by view, and then from the commonest */
    size_t unseen;               /* holes that no view shows */
} wf_hole_kinds;

/* For a plan that has its views and its datum. Null on failure. */
const wf_hole_kinds *wf_sort_holes(const wf_plan *plan);

#endif
