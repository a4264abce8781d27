/* The solids of a surface. Each is an outer shell, less the shells of its cavities. */
#ifndef WF_ARRANGE_SOLIDS_H
#define WF_ARRANGE_SOLIDS_H

#include "core/prepare.h"

typedef struct {
    uint32_t outer; /* the outer shell of its solid: itself, unless it is a cavity */
    uint32_t face;  /* its first in the mesh */
    double volume;  /* negative if the file winds it inside out */
    wf_box bounds;
    bool open;
    int8_t sign; /* 1 or -1: see wf_outward_sign */
} wf_shell;

typedef struct wf_solids {
    wf_surface surface; /* in which they are separate: see separate.h */
    wf_faces faces;     /* of that surface, if it is not the model's own */
    WF_LIST(wf_shell) shells;
    uint32_t *shell_of;  /* for each triangle */
    const int8_t *turns; /* as wf_find_outward gives them, so each shell is wound alike */
} wf_solids;

/* Whether it is open and flat. */
static inline bool wf_is_sheet(const wf_shell *shell) {
    double size = wf_box_diagonal(shell->bounds);
    return shell->open && fabs(shell->volume) <= WF_LEAST_ROUNDING * size * size * size;
}

static inline bool wf_is_in_box_of(const wf_shell *outer, const wf_shell *inner) {
    return wf_box_diagonal(wf_box_join(outer->bounds, inner->bounds)) <=
           wf_box_diagonal(outer->bounds) * (1 + WF_LEAST_ROUNDING);
}

/* Sets the `solids` of a model that has faces and parts, unless they are there already. If its true
 * faces are to be recovered at all, that must have been done. */
bool wf_find_solids(wf_context *context, wf_model *model);

/* The same, with the true faces recovered too. */
bool wf_find_faces_and_solids(wf_context *context, wf_model *model);

/* As wf_find_solids, and makes their surface the model's. */
bool wf_need_solids(wf_context *context, wf_model *model);

/* The run of its first face, which gives the shell its part and its caps their colour. */
static inline const wf_run *wf_run_of_shell(const wf_model *model, const wf_solids *solids,
                                            uint32_t shell) {
    return wf_run_of_face(&model->mesh.parts, solids->shells.items[shell].face);
}

/* 1 if the triangle's normal points out of the material, else -1. */
static inline int wf_outward_sign(const wf_solids *solids, uint32_t triangle) {
    return solids->turns[triangle] * solids->shells.items[solids->shell_of[triangle]].sign;
}

#endif
