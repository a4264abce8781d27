/* Hatches a section's caps in one view. Each hatch line is a plane through the eye, so it cuts the
 * caps' borders rightly even where they reach behind the eye. */
#include "core/arrange/section.h"

#include "core/arrange/hatchings.h"
#include "core/base/angle.h"

#include <stdlib.h>

/* Where a hatch line crosses a border of a part's cap. */
typedef struct {
    uint32_t part;
    int32_t line;
    double place; /* along the line */
    int enters;   /* 1 or -1 */
    wf_vec3 point;
} crossing;

typedef struct {
    const wf_section *section;
    const wf_view *view;
    double spacing;
    wf_vec2 normals[2]; /* of the two directions, on the canvas */
    WF_LIST(crossing) crossings;
} hatcher;

/* Fine for small caps and coarser for large ones, as ISO 128 has it. */
static double choose_spacing(const wf_section *section, const wf_view *view, double stroke_width) {
    enum { STROKES_ACROSS = 20, MOST_STROKES = 1000 };
    double side = sqrt(section->area) * view->camera.d / view->camera.rho;
    return wf_max(wf_clamp(side / STROKES_ACROSS, 5 * stroke_width, 9 * stroke_width),
                  (view->width + view->height) / MOST_STROKES);
}

/* From the canvas's x axis, anticlockwise. Strokes that ran along the cap's edges would be taken
 * for edges, so in such a view they bisect the plane's two axes instead. */
static double choose_angle(const wf_section *section, const wf_view *view) {
    const double least_apart = WF_PI / 15;
    double sum = 0;
    bool clear = true;
    for (int i = 1; i <= 2; i++) {
        int axis = (section->plane.axis + i) % 3;
        double angle = atan2(wf_coordinate(view->up, axis), wf_coordinate(view->right, axis));
        clear &= fabs(remainder(angle - WF_PI / 4, WF_PI / 2)) > least_apart;
        sum += angle;
    }
    return WF_PI / 4 + (clear ? 0 : remainder(sum / 2 - WF_PI / 4, WF_PI / 2));
}

/* A point's homogeneous coordinate across the hatch lines: it is on line n if x = n * y. The lines
 * are one apart along `gradient`. */
static wf_vec2 across(const wf_view *view, wf_vec3 point, wf_vec2 gradient) {
    const double phase = 0.3719; /* keeps the lines off the corners of a symmetrical model */
    const wf_camera *camera = &view->camera;
    wf_vec3 eye = wf_view_to_eye(view, point);
    double depth = camera->orthographic ? 1 : 1 - eye.z / camera->rho;
    double offset = gradient.x * camera->center.x + gradient.y * camera->center.y + phase;
    double zoom = camera->d / camera->rho;
    return (wf_vec2){zoom * (gradient.x * eye.x - gradient.y * eye.y) + offset * depth, depth};
}

/* `hand` is 1 if the part's cap is to the border's left, else -1. */
static bool add_crossings(wf_context *context, hatcher *job, const wf_section_line *border,
                          uint32_t part, int hand) {
    static const double spacings[WF_HATCHINGS / 2] = {1, 0.62, 1.5};
    uint8_t hatching = job->section->hatching_of_part[part];
    double step = job->spacing * spacings[hatching / 2];
    wf_vec2 gradient = {job->normals[hatching % 2].x / step, job->normals[hatching % 2].y / step};
    wf_vec2 a = across(job->view, border->from, gradient),
            b = across(job->view, border->to, gradient);
    double high = (job->view->width + job->view->height) / step + 1, low = -high;
    if (a.y > 0 && b.y > 0) {
        low = wf_clamp(wf_min(a.x / a.y, b.x / b.y) - 1, low, high);
        high = wf_clamp(wf_max(a.x / a.y, b.x / b.y) + 1, low, high);
    }
    for (int32_t line = (int32_t)ceil(low); line <= high; line++) {
        double from = a.x - line * a.y, to = b.x - line * b.y;
        if ((from < 0) == (to < 0))
            continue;
        wf_vec3 point = wf_lerp(border->from, border->to, from / (from - to));
        /* An odd direction, so that no hatch line is square to it. */
        double place = wf_dot(point, (wf_vec3){0.8713, 0.3391, 0.5477});
        if (!WF_PUSH(context, &job->crossings,
                     (crossing){part, line, place, from < 0 ? hand : -hand, point}))
            return false;
    }
    return wf_poll(context, 1 + (size_t)(high - low) / 8);
}

static int by_place(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    if (a->part != b->part)
        return a->part < b->part ? -1 : 1;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return a->place != b->place ? wf_compare(a->place, b->place) : a->enters - b->enters;
}

/* By the non-zero winding rule. */
static bool add_strokes(wf_context *context, const hatcher *job, wf_overlay *overlay) {
    const crossing *start = job->crossings.items, *end = WF_END(&job->crossings);
    int winding = 0;
    for (const crossing *at = start; at < end; at++) {
        if (winding == 0 || at->part != start->part || at->line != start->line) {
            start = at;
            winding = 0;
        }
        winding += at->enters;
        if (winding == 0 && !wf_overlay_add(context, overlay, start->point, at->point,
                                            wf_tag_for(WF_LINE_HATCH, at->part)))
            return false;
    }
    return true;
}

bool wf_add_section_hatching(wf_context *context, const wf_section *section, const wf_view *view,
                             double stroke_width, wf_overlay *overlay) {
    if (!wf_section_faces_eye(section, view))
        return true;
    wf_vec2 along = wf_direction(choose_angle(section, view));
    hatcher job = {section, view, choose_spacing(section, view, stroke_width),
                   .normals = {{along.y, along.x}, {along.x, -along.y}}};
    for (size_t i = 0; i < section->lines.count; i++) {
        const wf_section_line *line = &section->lines.items[i];
        if ((line->left != WF_NONE && !add_crossings(context, &job, line, line->left, 1)) ||
            (line->right != WF_NONE && !add_crossings(context, &job, line, line->right, -1)))
            return false;
    }
    if (!job.crossings.count)
        return true;
    qsort(job.crossings.items, job.crossings.count, sizeof(crossing), by_place);
    bool added = add_strokes(context, &job, overlay);
    WF_LIST_FREE(context, &job.crossings);
    return added;
}
