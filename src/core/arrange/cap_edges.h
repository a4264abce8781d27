/* The contours of a section as the sweep meets them: edges from the bottom up, and their ends. */
#ifndef WF_ARRANGE_CAP_EDGES_H
#define WF_ARRANGE_CAP_EDGES_H

#include "core/arrange/contours.h"
#include "core/arrange/solids.h"

/* The sweep runs at an odd angle, so that no side of a designed part lies along it. */
constexpr wf_vec2 WF_CAP_TURN = {0.9928086358538663, 0.11971220728891936};

typedef struct {
    wf_vec2 low, high;
    double slope; /* of x against y */
    uint32_t triangle, shell;
    int opens;       /* 1 if the material is to its right, -1 if to its left, 0 for a fence */
    uint32_t onward; /* the edge that goes on from `high`, or WF_NONE */
    bool continues;  /* it is the `onward` of another */

    /* While the sweep line crosses it. */
    uint32_t place;         /* in the order */
    uint32_t right;         /* the next edge, or WF_NONE */
    uint32_t before, after; /* the solids to its left and right */
    uint32_t neighbour;     /* the last solid to its left, as last reported */
    uint32_t across, owner; /* of a wall: the next one, and the solid between; else WF_NONE */
    double filled[2]; /* how far up the left and the right side of that bay there are triangles */
    double border_since, crosses_right_at;
} wf_cap_edge;

typedef struct {
    double y;
    uint32_t edge;
    bool ends;
} wf_cap_event;

typedef WF_LIST(wf_cap_edge) wf_cap_edges;
typedef WF_LIST(wf_cap_event) wf_cap_events;

/* Fills empty lists, and adds fences to the edges. The events are in order of height. */
bool wf_list_cap_edges(wf_context *context, const wf_solids *solids, wf_chord_list chords,
                       wf_cap_edges *edges, wf_cap_events *events);

static inline double wf_cap_x_at(const wf_cap_edge *own, double y) {
    return y >= own->high.y ? own->high.x : own->low.x + (y - own->low.y) * own->slope;
}

/* In the plane's own axes again. */
static inline wf_vec2 wf_cap_point_at(const wf_cap_edge *own, double y) {
    double x = wf_cap_x_at(own, y);
    return (wf_vec2){x * WF_CAP_TURN.x + y * WF_CAP_TURN.y, y * WF_CAP_TURN.x - x * WF_CAP_TURN.y};
}

#endif
