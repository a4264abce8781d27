/* Sections: a model cut by a plane, with its cut faces capped and hatched. */
#ifndef WF_ARRANGE_SECTION_H
#define WF_ARRANGE_SECTION_H

#include "core/prepare.h"
#include "core/view/view.h"

/* The plane at `at` along one of the mesh's axes, and the side of it that is cut away. */
typedef struct {
    int axis; /* 0 to 2 for x to z */
    double at;
    int side; /* 1 if what lies beyond `at` goes, else -1 */
} wf_plane;

/* A border of the caps, or the cut through a surface that does not close. */
typedef struct {
    wf_vec3 from, to;
    uint32_t part;
    uint32_t left, right; /* the parts that are capped on either side, or WF_NONE */
    wf_normal wall;       /* of the face that was cut, out of the material */
} wf_section_line;

typedef struct wf_section {
    wf_plane plane;
    double area; /* of the caps, in mesh units */
    WF_LIST(wf_section_line) lines;
    const uint8_t *hatching_of_part; /* see hatchings.h */
} wf_section;

/* Replaces the model by what is left of it, and fills in the section for its plane. A face that
 * lies in the plane becomes a cap if there is material behind it. */
bool wf_take_section(wf_context *context, wf_model *model, wf_section *section);

/* Whether the eye is on the side that is cut away, so that nothing can hide the caps. */
bool wf_section_faces_eye(const wf_section *section, const wf_view *view);

/* Adds the section's lines as edges, and those that are contours in this view as `contour`. */
bool wf_add_section_lines(wf_context *context, const wf_section *section, const wf_view *view,
                          wf_line_kind edge, wf_line_kind contour, wf_overlay *overlay);

/* The strokes are evenly spaced on the canvas, and at 45 degrees there unless the cap's edges run
 * that way. */
bool wf_add_section_hatching(wf_context *context, const wf_section *section, const wf_view *view,
                             double stroke_width, wf_overlay *overlay);

#endif
