/* Arranges a model's parts for one answer: chooses, moves, colours and cuts them.
 *
 * A loaded model is shared and never changes. These calls take a render's own copy of its struct,
 * and point that at new arrays where they must differ. */
#ifndef WF_ARRANGE_ARRANGE_H
#define WF_ARRANGE_ARRANGE_H

#include "core/prepare.h"
#include "core/view/view.h"

/* What an answer tells of a part. */
typedef struct {
    wf_text name;
    size_t triangles; /* these two are from before any move or cut */
    wf_box bounds;
    wf_rgba colour;  /* the file's, of most of its faces */
    uint32_t number; /* of its kind, from 1; it does not depend on which parts are drawn */
    bool highlighted;
} wf_part_facts;

/* The plane at `at` along one of the mesh's axes, and the side of it that is cut away. */
typedef struct {
    int axis; /* 0 to 2 for x to z */
    double at;
    int side; /* 1 if what lies beyond `at` goes, else -1 */
} wf_plane;

typedef struct wf_section {
    wf_plane plane;
    double area;                     /* of the cut faces, in mesh units */
    const struct wf_caps *caps;      /* their borders */
    const uint8_t *hatching_of_part; /* neighbours differ */
} wf_section;

typedef struct wf_arrangement {
    WF_LIST(wf_part_facts) parts; /* one for each part of the model's mesh */
    bool highlights;              /* a pattern was given */
    wf_vec3 middle;               /* of the parts that are drawn, where a section goes by default */
    const struct wf_solids *solids; /* of the model's mesh, or NULL if not found yet */
    const wf_section *section;      /* NULL if the model is whole */
} wf_arrangement;

/* Applies the resolved options. It sets the model's `run_fills` and `overlay`, and its
 * `arrangement` if an option or a field concerns parts. The mesh's bounds may change, so resolve
 * the options again. With `views`, it leaves `section` to the sheet. */
bool wf_arrange(wf_context *context, const wf_options *options, wf_model *model);

/* The plane that `wish` names, with the side that faces `toward` cut away. The model must have an
 * arrangement, which it has if the options give `section` or `views`. */
wf_plane wf_plane_facing(const wf_options *options, const wf_model *model, wf_axial wish,
                         wf_vec3 toward);

/* Replaces an arranged model, which is not yet cut, by what is left of it. */
bool wf_cut_model(wf_context *context, const wf_options *options, wf_plane plane, wf_model *model);

/* NULL if the model is whole. */
static inline const wf_section *wf_section_of(const wf_model *model) {
    return model->arrangement ? model->arrangement->section : NULL;
}

static inline double wf_along_axis(wf_vec3 point, int axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

/* Edges of the mesh that lie in the plane are not to be drawn: they are inside a cap, or the
 * section's own lines stand for them. */
static inline bool wf_lies_in_plane(wf_plane plane, wf_vec3 a, wf_vec3 b) {
    return wf_along_axis(a, plane.axis) == plane.at && wf_along_axis(b, plane.axis) == plane.at;
}

/* Adds the borders of the cut faces, and their hatching for this view. */
bool wf_add_section_lines(wf_context *context, const wf_options *options, const wf_section *section,
                          const wf_view *view, wf_overlay *overlay);

#endif
