/* Marching triangles. A vertex on a plane counts as above it, so every contour is unbroken.
 * The lines are counted before any is made, and two triangles share the points on their edge. */
#include "core/lines/slices.h"

#include "core/base/parallel.h"

enum { SLICE = 1 << 12 };

/* A triangle that some plane cuts. */
typedef struct {
    uint32_t triangle;
    uint32_t below[3];       /* how many planes each corner is above */
    uint32_t first_point[3]; /* of each half-edge that has its own, from the lowest plane up */
    uint32_t first_line;
} cut;

typedef WF_LIST(cut) cut_list;

typedef struct {
    const wf_edge_rule *rule;
    const wf_surface *surface;
    const bool *skipped;
    wf_vec3 low, per_level; /* the planes are at levels 1 to `count` */
    double count;
    cut_list cuts;
    uint32_t *cut_of; /* for each triangle that has one */
    wf_overlay *overlay;
} slicer;

static inline double level_of(const slicer *job, size_t corner) {
    return wf_dot(wf_sub(wf_surface_corner(job->surface, corner), job->low), job->per_level);
}

static bool list_cuts(wf_context *context, void *shared, wf_slice slice, void *found) {
    const slicer job = *(slicer *)shared;
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        if (job.skipped && job.skipped[triangle])
            continue;
        cut own = {.triangle = (uint32_t)triangle};
        for (size_t i = 0; i < 3; i++)
            own.below[i] = (uint32_t)wf_clamp(level_of(&job, 3 * triangle + i), 0, job.count);
        if ((own.below[0] != own.below[1] || own.below[0] != own.below[2]) &&
            !WF_PUSH(context, (cut_list *)found, own))
            return false;
    }
    return true;
}

/* The planes that cut a half-edge are those after `first`, up to `last`. */
typedef struct {
    uint32_t first, last;
} plane_range;

static inline plane_range planes_through(const cut *own, uint32_t side) {
    uint32_t from = own->below[side], to = own->below[wf_next_half_edge(side)];
    return from < to ? (plane_range){from, to} : (plane_range){to, from};
}

/* The half-edge that has the points of this one: its twin, if that comes first and is cut too. */
static inline uint32_t owner_of(const slicer *job, uint32_t half_edge) {
    uint32_t twin = job->surface->radial[half_edge];
    bool lends = twin < half_edge && wf_has_two_faces(job->surface, half_edge) &&
                 !(job->skipped && job->skipped[twin / 3]);
    return lends ? twin : half_edge;
}

/* Numbers the points and the lines after those that there are, and adds up both. */
static void number_cuts(const slicer *job, size_t *points, size_t *lines) {
    for (uint32_t i = 0; i < job->cuts.count; i++) {
        cut *own = &job->cuts.items[i];
        size_t ends = 0;
        job->cut_of[own->triangle] = i;
        for (uint32_t side = 0, half_edge = 3 * own->triangle; side < 3; side++, half_edge++) {
            plane_range planes = planes_through(own, side);
            own->first_point[side] = (uint32_t)*points;
            *points += owner_of(job, half_edge) == half_edge ? planes.last - planes.first : 0;
            ends += planes.last - planes.first;
        }
        own->first_line = (uint32_t)*lines;
        *lines += ends / 2;
    }
}

/* From the lower end, so that all the triangles of an edge agree to the bit. */
static void put_points(const slicer *job, uint32_t half_edge, plane_range planes, wf_vec3 *points) {
    uint32_t next = wf_next_half_edge(half_edge);
    bool rises = level_of(job, half_edge) < level_of(job, next);
    uint32_t lower = rises ? half_edge : next, upper = rises ? next : half_edge;
    wf_vec3 from = wf_surface_corner(job->surface, lower),
            to = wf_surface_corner(job->surface, upper);
    double start = level_of(job, lower), rise = level_of(job, upper) - start;
    for (uint32_t plane = planes.first + 1; plane <= planes.last; plane++)
        *points++ = wf_lerp(from, to, (plane - start) / rise);
}

/* One side is cut by all the triangle's planes, and has the starts of its lines. */
static void put_lines(const slicer *job, const cut *own) {
    plane_range planes[3];
    uint32_t longest = 0;
    for (uint32_t side = 0; side < 3; side++) {
        planes[side] = planes_through(own, side);
        if (planes[side].last - planes[side].first > planes[longest].last - planes[longest].first)
            longest = side;
    }
    wf_lines *lines = &job->overlay->lines;
    wf_tag tag = wf_tag_for(WF_LINE_SLICE, wf_part_to_tag(job->rule, own->triangle));
    for (uint32_t side = 0, half_edge = 3 * own->triangle; side < 3; side++, half_edge++) {
        if (planes[side].first == planes[side].last)
            continue;
        uint32_t owner = owner_of(job, half_edge);
        uint32_t point = job->cuts.items[job->cut_of[owner / 3]].first_point[owner % 3];
        if (owner == half_edge)
            put_points(job, half_edge, planes[side], &job->overlay->points.items[point]);
        size_t line = own->first_line + planes[side].first - planes[longest].first;
        for (uint32_t plane = planes[side].first; plane < planes[side].last; plane++, line++) {
            lines->ends.items[2 * line + (side != longest)] = point++;
            lines->tags.items[line] = tag;
        }
    }
}

static bool put_cuts(wf_context *context, void *shared, wf_slice slice) {
    const slicer *job = shared;
    for (size_t i = slice.begin; i < slice.end; i++) {
        put_lines(job, &job->cuts.items[i]);
        if (!wf_poll(context, 1))
            return false;
    }
    return true;
}

static bool make_room(wf_context *context, wf_overlay *overlay, size_t points, size_t lines) {
    size_t limit = 3 * context->settings.max_triangles, first = wf_line_count(&overlay->lines);
    if (lines > limit)
        return wf_fail(context, WF_ERROR_LIMIT,
                       "the slices would make %zu lines, and the limit is %zu (three times "
                       "max-triangles); ask for fewer",
                       lines, limit);
    if (!WF_RESERVE(context, &overlay->points, points - overlay->points.count) ||
        !WF_RESERVE(context, &overlay->lines.ends, 2 * (lines - first)))
        return false;
    overlay->points.count = points;
    overlay->lines.ends.count = 2 * lines;
    return wf_retag_lines(context, &overlay->lines, first, wf_tag_for(WF_LINE_SLICE, 0));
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
    size_t triangles = wf_surface_triangle_count(scene->surface);
    slicer job = {rule,
                  scene->surface,
                  visible_only && !scene->reaches_behind_eye ? scene->covered : nullptr,
                  bounds.low,
                  wf_scale(axis, (slices.number + 1) / height),
                  slices.number,
                  .cut_of = WF_NEW(context, uint32_t, triangles),
                  .overlay = overlay};
    if (!job.cut_of || !WF_COLLECT(context, triangles, wf_slice_size(triangles, SLICE), list_cuts,
                                   &job, &job.cuts))
        return false;
    size_t points = overlay->points.count, lines = wf_line_count(&overlay->lines);
    number_cuts(&job, &points, &lines);
    if (!make_room(context, overlay, points, lines) ||
        !wf_parallel(context, job.cuts.count, wf_slice_size(job.cuts.count, SLICE / 4), put_cuts,
                     &job))
        return false;
    WF_LIST_FREE(context, &job.cuts);
    wf_free(context, job.cut_of);
    return true;
}
