/* Triangle-triangle intersection by interval overlap, after Moeller: two triangles cut each other
 * where the chords that each one's plane cuts from the other overlap.
 * Shells that only touch, or lie flush, make no seam: their own edges show there. */
#include "core/surface/seams.h"

#include "core/base/parallel.h"
#include "core/spatial/bvh.h"
#include "core/surface/broad_phase.h"
#include "core/surface/shells.h"

#include <stdlib.h>

enum { SLICE = 1 << 9 };

typedef struct {
    wf_vec3 point, normal;
} plane;

typedef struct {
    wf_vec3 ends[3]; /* two, and room for one that is not kept */
    uint32_t along;  /* the half-edge that it runs along, or WF_NONE */
} chord;

/* Shells that all pass through each other make seams by the square of their number. */
static bool check_count(wf_context *context, size_t seams) {
    size_t limit = context->settings.max_triangles;
    return seams <= limit || wf_fail(context, WF_ERROR_LIMIT,
                                     "the mesh's parts cut each other along more than %zu lines "
                                     "(max-triangles); lines=all draws no seams",
                                     limit);
}

static inline plane plane_of(const wf_surface *surface, uint32_t triangle) {
    return (plane){wf_surface_corner(surface, 3 * (size_t)triangle),
                   wf_unit(wf_surface_area(surface, triangle))};
}

static inline double height_above(const wf_surface *surface, const plane *cut, uint32_t corner) {
    return wf_dot(cut->normal, wf_sub(wf_surface_corner(surface, corner), cut->point));
}

/* A corner within the thickness is in the plane. */
static inline double snap(double height, double thickness) {
    return height * (fabs(height) > thickness);
}

/* A triangle, and how far its corners are above another's plane. */
typedef struct {
    uint32_t triangle;
    double heights[3];
} standing;

/* False if the triangle is all on one side of the plane, or all in it. */
static inline bool may_cross(const wf_surface *surface, const plane *cut, uint32_t triangle,
                             standing *own) {
    double a = height_above(surface, cut, 3 * triangle),
           b = height_above(surface, cut, 3 * triangle + 1),
           c = height_above(surface, cut, 3 * triangle + 2);
    *own = (standing){triangle, {a, b, c}};
    double low = wf_min(a, wf_min(b, c)), high = wf_max(a, wf_max(b, c)), near = surface->tolerance;
    return (low <= near) & (high >= -near) & ((low < -near) | (high > near));
}

/* An edge that lies in the plane counts if the surface goes on through it, and then for one of its
 * half-edges only. An edge of very many faces is drawn as a crease in any case. */
static bool chord_along_half_edge(const wf_surface *surface, const plane *cut, double thickness,
                                  uint32_t half_edge, chord *found) {
    enum { MAX_FACES = 8 };
    *found = (chord){{wf_surface_corner(surface, half_edge),
                      wf_surface_corner(surface, wf_next_half_edge(half_edge))},
                     half_edge};
    double height = snap(height_above(surface, cut, wf_opposite_corner(half_edge)), thickness);
    bool goes_through = false;
    uint32_t other = surface->radial[half_edge];
    for (int faces = 1; other != half_edge && faces < MAX_FACES;
         other = surface->radial[other], faces++)
        goes_through |=
            other > half_edge &&
            height * snap(height_above(surface, cut, wf_opposite_corner(other)), thickness) < 0;
    return goes_through && other == half_edge;
}

static inline bool cut_triangle(const wf_surface *surface, const plane *cut, double thickness,
                                const standing *own, chord *found) {
    uint32_t first = 3 * own->triangle;
    size_t count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = wf_next_half_edge(i);
        double from = snap(own->heights[i], thickness), to = snap(own->heights[next], thickness);
        if (fabs(from) + fabs(to) == 0)
            return chord_along_half_edge(surface, cut, thickness, first + i, found);
        bool crosses = (from == 0) | (from * to < 0);
        found->ends[count] = wf_lerp(wf_surface_corner(surface, first + i),
                                     wf_surface_corner(surface, first + next), from / (from - to));
        count += crosses;
    }
    found->along = WF_NONE;
    return count == 2;
}

static inline bool overlap_chords(const chord *a, const chord *b, wf_seam *seam) {
    wf_vec3 direction = wf_sub(a->ends[1], a->ends[0]);
    double length = wf_dot(direction, direction);
    double places[2] = {wf_dot(direction, wf_sub(b->ends[0], a->ends[0])),
                        wf_dot(direction, wf_sub(b->ends[1], a->ends[0]))};
    if (wf_max(wf_min(places[0], places[1]), 0) >= wf_min(wf_max(places[0], places[1]), length))
        return false;
    size_t first = places[1] < places[0], last = !first;
    *seam = (wf_seam){{places[first] > 0 ? b->ends[first] : a->ends[0],
                       places[last] < length ? b->ends[last] : a->ends[1]},
                      .along = {a->along, b->along}};
    return true;
}

typedef struct {
    const wf_surface *surface;
    const uint32_t *shells; /* of each triangle */
    wf_contacts meeting;
    wf_bvh tree; /* ranked by shell, so that each pair of shells is met once */
} finder;

typedef struct {
    wf_search search;
    wf_context *context;
    const finder *find;
    uint32_t triangle;
    plane own_plane;
    wf_seams *found;
} triangle_search;

/* Two triangles that may cross each other's planes. */
typedef struct {
    standing other, own;
    plane other_plane;
} pair;

static bool add_seam(const triangle_search *own, const pair *both) {
    const wf_surface *surface = own->find->surface;
    /* Where the planes meet at a shallow angle, a thick one would shift the seam a long way. */
    double sine = wf_length(wf_cross(own->own_plane.normal, both->other_plane.normal));
    double thickness = wf_max(surface->precision.rounding, sine * surface->tolerance);
    chord of_other, of_own;
    wf_seam seam;
    if (!cut_triangle(surface, &own->own_plane, thickness, &both->other, &of_other) ||
        !cut_triangle(surface, &both->other_plane, thickness, &both->own, &of_own) ||
        !overlap_chords(&of_own, &of_other, &seam))
        return true;
    seam.triangles[0] = own->triangle;
    seam.triangles[1] = both->other.triangle;
    return WF_PUSH(own->context, own->found, seam);
}

/* Branches on these tests would be mispredicted, so they only move a count or set a bit. */
static bool visit_triangles(wf_search *search, const uint32_t *triangles, size_t count) {
    const triangle_search *own = (triangle_search *)search;
    const wf_surface *surface = own->find->surface;
    pair pairs[WF_BATCH];
    size_t crossing = 0;
    for (size_t i = 0; i < count; i++)
        crossing += may_cross(surface, &own->own_plane, triangles[i], &pairs[crossing].other) &
                    (own->find->shells[triangles[i]] >= search->lowest_rank);
    unsigned mutual = 0;
    for (size_t i = 0; i < crossing; i++) {
        pairs[i].other_plane = plane_of(surface, pairs[i].other.triangle);
        mutual |= (unsigned)may_cross(surface, &pairs[i].other_plane, own->triangle, &pairs[i].own)
                  << i;
    }
    for (; mutual; mutual &= mutual - 1)
        if (!add_seam(own, &pairs[__builtin_ctz(mutual)]))
            return false;
    return true;
}

/* A triangle lies within its longest edge, swept by its height. */
static wf_search search_around(const wf_surface *surface, uint32_t triangle) {
    uint32_t half_edge = wf_longest_half_edge(surface, triangle);
    wf_vec3 start = wf_surface_corner(surface, half_edge),
            base = wf_surface_vector(surface, half_edge);
    wf_vec3 apex = wf_sub(wf_surface_corner(surface, wf_opposite_corner(half_edge)), start);
    wf_vec3 height = wf_sub(apex, wf_scale(base, wf_dot(apex, base) / wf_dot(base, base)));
    wf_box slack = wf_reach_around(surface->tolerance);
    wf_box raised = {wf_add(slack.low, height), wf_add(slack.high, height)};
    return (wf_search){
        start, wf_add(start, base), {0, 1}, wf_box_join(slack, raised), .visit = visit_triangles};
}

static int by_triangles(const void *first, const void *second) {
    const uint32_t *a = ((const wf_seam *)first)->triangles,
                   *b = ((const wf_seam *)second)->triangles;
    size_t i = a[0] == b[0];
    return (a[i] > b[i]) - (a[i] < b[i]);
}

static bool find_seams(wf_context *context, void *shared, wf_slice slice, void *found) {
    const finder *find = shared;
    wf_seams *seams = found;
    triangle_search searches[WF_PACKET];
    wf_packet packet = {.count = 0};
    for (size_t i = slice.begin; i < slice.end; i++) {
        uint32_t triangle = find->meeting.with_higher.items[i];
        triangle_search *own = &searches[packet.count];
        *own = (triangle_search){search_around(find->surface, triangle), context, find, triangle,
                                 plane_of(find->surface, triangle),      seams};
        own->search.lowest_rank = find->shells[triangle] + 1;
        wf_packet_add(&packet, &own->search);
        if ((packet.count == WF_PACKET || i + 1 == slice.end) &&
            !(wf_bvh_find(context, &find->tree, &packet) && check_count(context, seams->count)))
            return false;
    }
    if (seams->count > 1)
        qsort(seams->items, seams->count, sizeof *seams->items, by_triangles);
    return true;
}

bool wf_find_seams(wf_context *context, const wf_surface *surface, const bool *skipped,
                   wf_seams *seams) {
    size_t mark = wf_memory_mark(context), shell_count;
    finder find = {surface, .shells = wf_label_shells(context, surface, &shell_count)};
    if (!find.shells ||
        (shell_count > 1 && !wf_broad_phase(context, surface, find.shells, skipped, &find.meeting)))
        return false;
    wf_indices sought = find.meeting.with_lower;
    find.tree = (wf_bvh){surface->vertices, surface->corners.items,    3,
                         find.shells,       .region = surface->bounds, .split_layers = true};
    if (!wf_bvh_build(context, &find.tree, sought.items, sought.count) ||
        !WF_COLLECT(context, find.meeting.with_higher.count, SLICE, find_seams, &find, seams))
        return false;
    wf_free_since(context, mark, seams->items);
    return check_count(context, seams->count);
}
