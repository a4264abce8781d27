/* Decides for whole chains of edges, so that a ring is drawn whole or not at all. */
#ifndef WF_SURFACE_FACES_CHAINS_H
#define WF_SURFACE_FACES_CHAINS_H

#include "core/surface/faces/faces.h"

typedef enum {
    WF_SURE,   /* a plain crease between faces, or an edge that has not just two faces */
    WF_BORDER, /* between two regions; its kind is only its vote */
    WF_FAINT,  /* the same, where a plane meets a surface that is nearly flat */
    WF_TRACED, /* part of a run that was traced over a free-form surface */
    WF_FOLD,   /* a large bend within a free-form surface */
} wf_evidence;

/* An edge that may be drawn. */
typedef struct {
    uint32_t half_edge;
    uint8_t evidence, kind;
} wf_candidate;

typedef WF_LIST(wf_candidate) wf_candidates;

/* Sets the kinds of both halves of each candidate that is to be drawn. `size` is the model's. */
bool wf_judge_chains(wf_context *context, const wf_surface *surface, wf_candidates candidates,
                     double size, uint8_t *kinds);

#endif
