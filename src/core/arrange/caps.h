/* The caps of a section: where the solids' contours enclose material, in the plane's own axes. */
#ifndef WF_ARRANGE_CAPS_H
#define WF_ARRANGE_CAPS_H

#include "core/arrange/contours.h"
#include "core/arrange/solids.h"

/* Here a solid is named by its outer shell, and WF_NONE is empty space. */

typedef struct {
    wf_vec2 corners[3]; /* anticlockwise */
    uint32_t solid;
} wf_cap_triangle;

typedef struct {
    wf_vec2 from, to;
    uint32_t left, right; /* the solids on either side */
    uint32_t triangle;
} wf_cap_border;

/* Two solids with no other between them. */
typedef struct {
    uint32_t solids[2];
    double gap;
} wf_cap_neighbours;

typedef struct {
    WF_LIST(wf_cap_triangle) triangles;
    WF_LIST(wf_cap_border) borders;
    WF_LIST(wf_cap_neighbours) neighbours;
    double area;
} wf_caps;

/* Fills empty caps, from closed contours. Where solids overlap, the smaller has the cap. Sides
 * within `slack` of each other touch. */
bool wf_find_caps(wf_context *context, const wf_solids *solids, wf_chord_list chords, double slack,
                  wf_caps *caps);

#endif
