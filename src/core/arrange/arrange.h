/* Arranges a model's parts for one answer: chooses, moves, colours and cuts them.
 *
 * A loaded model is shared and never changes. These calls take a render's own copy of its struct,
 * and point that at new arrays where they must differ. */
#ifndef WF_ARRANGE_ARRANGE_H
#define WF_ARRANGE_ARRANGE_H

#include "core/arrange/section.h"

typedef struct {
    wf_text name;
    size_t triangles; /* these two are from before any move or cut */
    wf_box bounds;
    wf_rgba colour;  /* the file's, of most of its faces */
    uint32_t number; /* of its kind, from 1; it does not depend on which parts are drawn */
    bool drawn, highlighted;
    wf_vec3 offset; /* by `move` and `explode` together */
} wf_part_facts;

typedef struct wf_arrangement {
    WF_LIST(wf_part_facts) parts; /* one for each part of the model's mesh */
    size_t kind_count;
    wf_points trail_ends; /* where the moved parts belong; a fit must leave room for them */
    /* For a sheet on which parts are moved: the same parts in their places. Else null. */
    const wf_model *assembled;
    const wf_section *section; /* Null if the model is whole */
} wf_arrangement;

/* Applies the resolved options, all but `section`, if one of them or one of the answer's `fields`
 * concerns parts. It then sets the model's `arrangement`, `run_fills` and `overlay`. The mesh's
 * bounds may change, so aim the options again. `circles` says that the answer has true arcs. */
bool wf_arrange(wf_context *context, const wf_options *options, unsigned fields, bool circles,
                wf_model *model);

/* The plane that `wish` names, with the side that faces the eye cut away. */
wf_plane wf_plane_facing(const wf_options *options, const wf_model *model, wf_axial wish,
                         wf_vec3 toward);

/* Replaces a model that is not yet cut by what is left of it. The model must have an arrangement,
 * which it has if the options give `section` or `views`. */
bool wf_cut_model(wf_context *context, const wf_options *options, wf_plane plane, wf_model *model);

/* Null if the model is whole. */
static inline const wf_section *wf_section_of(const wf_model *model) {
    return model->arrangement ? model->arrangement->section : nullptr;
}

#endif
