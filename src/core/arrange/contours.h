/* The contours along which a plane cuts a surface, in the plane's own axes. */
#ifndef WF_ARRANGE_CONTOURS_H
#define WF_ARRANGE_CONTOURS_H

#include "core/arrange/clip.h"

/* Where the plane cuts one triangle, or crosses a crack beside it. */
typedef struct {
    wf_vec2 from, to;
    uint32_t triangle;
    bool starts_loop;
} wf_chord;

typedef WF_LIST(wf_chord) wf_chord_list;

typedef struct {
    wf_chord_list closed; /* loop after loop, with the material on the left */
    wf_chord_list open;
} wf_contours;

/* The plane's own axes go anticlockwise, as seen from beyond `at`. */
static inline wf_vec2 wf_flatten(wf_plane plane, wf_vec3 point) {
    return (wf_vec2){wf_coordinate(point, (plane.axis + 1) % 3),
                     wf_coordinate(point, (plane.axis + 2) % 3)};
}

static inline wf_vec3 wf_lift(wf_plane plane, wf_vec2 p) {
    return plane.axis == 0   ? (wf_vec3){plane.at, p.x, p.y}
           : plane.axis == 1 ? (wf_vec3){p.y, plane.at, p.x}
                             : (wf_vec3){p.x, p.y, plane.at};
}

/* Fills empty contours, with a chord for each triangle that is cut. The model must have solids. */
bool wf_trace_contours(wf_context *context, const wf_model *model, const wf_knife *knife,
                       wf_contours *contours);

#endif
