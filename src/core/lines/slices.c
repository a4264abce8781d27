/* Marching triangles. A vertex on a plane counts as above it, so every contour is unbroken. */
#include "core/lines/slices.h"

#include "core/base/parallel.h"

enum { SLICE = 1 << 12 };

typedef struct {
    wf_vec3 ends[2];
    uint32_t triangle;
} chord;

typedef WF_LIST(chord) chord_list;

typedef struct {
    const wf_surface *surface;
    const bool *skipped;
    wf_vec3 low, per_level; /* the planes are at levels 1 to `count` */
    double count;
} slicer;

/* From the lower end, so that the two triangles of an edge agree to the bit. */
static wf_vec3 crossing(const wf_vec3 corners[3], const double levels[3], size_t below,
                        size_t above, double level) {
    return wf_lerp(corners[below], corners[above],
                   (level - levels[below]) / (levels[above] - levels[below]));
}

static bool slice_triangle(wf_context *context, const slicer *job, uint32_t triangle,
                           chord_list *chords) {
    wf_vec3 corners[3];
    double levels[3];
    size_t low = 0, high = 0;
    for (size_t i = 0; i < 3; i++) {
        corners[i] = wf_surface_corner(job->surface, 3 * (size_t)triangle + i);
        levels[i] = wf_dot(wf_sub(corners[i], job->low), job->per_level);
        low = levels[i] < levels[low] ? i : low;
        high = levels[i] > levels[high] ? i : high;
    }
    size_t first = (size_t)wf_clamp(levels[low], 0, job->count) + 1,
           last = (size_t)wf_clamp(levels[high], 0, job->count), middle = 3 - low - high;
    for (size_t plane = first; low != high && plane <= last; plane++) {
        double level = (double)plane;
        chord own = {{crossing(corners, levels, low, high, level),
                      levels[middle] < level ? crossing(corners, levels, middle, high, level)
                                             : crossing(corners, levels, low, middle, level)},
                     triangle};
        if (!WF_PUSH(context, chords, own) || !wf_poll(context, 1))
            return false;
    }
    return true;
}

static bool slice_triangles(wf_context *context, void *shared, wf_slice slice, void *chords) {
    const slicer job = *(slicer *)shared;
    for (uint32_t triangle = (uint32_t)slice.begin; triangle < slice.end; triangle++)
        if (!(job.skipped && job.skipped[triangle]) &&
            !slice_triangle(context, &job, triangle, chords))
            return false;
    return true;
}

bool wf_add_slices(wf_context *context, const wf_edge_rule *rule, wf_axial slices,
                   bool visible_only, wf_overlay *overlay) {
    const wf_scene *scene = rule->scene;
    wf_vec3 up = wf_mesh_direction(scene->view->up_axis, (wf_vec3){0, 0, 1});
    wf_vec3 axis = slices.axis < 0
                       ? (wf_vec3){fabs(up.x), fabs(up.y), fabs(up.z)}
                       : (wf_vec3){slices.axis == 0, slices.axis == 1, slices.axis == 2};
    wf_box bounds = scene->mesh->bounds;
    double height = wf_dot(wf_sub(bounds.high, bounds.low), axis);
    if (height <= scene->surface->tolerance)
        return true;
    slicer job = {scene->surface, visible_only ? scene->covered : NULL, bounds.low,
                  wf_scale(axis, (slices.number + 1) / height), slices.number};
    chord_list chords = {0};
    if (!WF_COLLECT(context, wf_surface_triangle_count(scene->surface), SLICE, slice_triangles,
                    &job, &chords) ||
        !wf_mesh_check_size(context, 0, 0, chords.count) ||
        !WF_RESERVE(context, &overlay->points, 2 * chords.count))
        return false;
    for (const chord *own = chords.items; own != WF_END(&chords); own++) {
        uint32_t first = (uint32_t)overlay->points.count;
        if (!WF_APPEND(context, &overlay->points, own->ends, 2) ||
            !wf_add_line(context, &overlay->lines, first, first + 1,
                         wf_tag_for(WF_LINE_SLICE, wf_part_to_tag(rule, own->triangle))))
            return false;
    }
    WF_LIST_FREE(context, &chords);
    return true;
}
