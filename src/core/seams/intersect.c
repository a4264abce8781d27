/* Triangle-triangle intersection by interval overlap, after Moeller: two triangles cut each other
 * where the chords that each one's plane cuts from the other overlap.
 * Shells that only touch, or lie flush, make no seam: their own edges show there. */
#include "core/seams/intersect.h"

typedef struct {
    wf_vec3 point, normal;
} plane;

typedef struct {
    wf_vec3 ends[3]; /* two, and room for one that is not kept */
    uint32_t along;  /* the half-edge that it runs along, or WF_NONE */
} chord;

/* Shells that all pass through each other make seams by the square of their number. */
bool wf_check_seam_count(wf_context *context, size_t count) {
    size_t limit = context->settings.max_triangles;
    return count <= limit || wf_fail(context, WF_ERROR_LIMIT,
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

/* An edge that lies in the plane counts if the surface goes on through it, and then as a rule for
 * one of its half-edges only. A face of another shell may be tested against a thinner plane, so it
 * is not relied on. An edge of very many faces is drawn as a crease in any case. */
static bool chord_along_half_edge(const wf_seam_test *test, const plane *cut, double thickness,
                                  uint32_t half_edge, chord *found) {
    enum { MAX_FACES = 8 };
    const wf_surface *surface = test->surface;
    *found = (chord){{wf_surface_corner(surface, half_edge),
                      wf_surface_corner(surface, wf_next_half_edge(half_edge))},
                     half_edge};
    double height = snap(height_above(surface, cut, wf_opposite_corner(half_edge)), thickness);
    bool goes_through = false;
    uint32_t other = surface->radial[half_edge];
    for (int faces = 1; other != half_edge && faces < MAX_FACES;
         other = surface->radial[other], faces++)
        goes_through |=
            (other > half_edge || test->both_wings ||
             test->shells[other / 3] != test->shells[half_edge / 3]) &&
            height * snap(height_above(surface, cut, wf_opposite_corner(other)), thickness) < 0;
    return goes_through && other == half_edge;
}

static inline bool cut_triangle(const wf_seam_test *test, const plane *cut, double thickness,
                                const standing *own, chord *found) {
    const wf_surface *surface = test->surface;
    uint32_t first = 3 * own->triangle;
    size_t count = 0;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = wf_next_half_edge(i);
        double from = snap(own->heights[i], thickness), to = snap(own->heights[next], thickness);
        if (fabs(from) + fabs(to) == 0)
            return chord_along_half_edge(test, cut, thickness, first + i, found);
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

/* Two triangles that may cross each other's planes. */
typedef struct {
    standing own, other;
    plane own_plane, other_plane;
} pair;

static inline bool goes_through(const wf_surface *surface, const standing *own) {
    const double *heights = own->heights;
    return wf_min(heights[0], wf_min(heights[1], heights[2])) < -surface->tolerance &&
           wf_max(heights[0], wf_max(heights[1], heights[2])) > surface->tolerance;
}

/* How thick the planes are taken to be. Between shells the thickness forgives rounding, so that one
 * which rests on another makes no seam. Where they meet at a shallow angle, a thick plane would
 * shift the seam a long way, so it is thinner there. Within a shell it is next to nothing, or
 * neighbours on a saddle would seem to cut each other. */
static double thickness_for(const wf_surface *surface, const pair *both, bool in_one_shell) {
    if (in_one_shell)
        return WF_SELF_SEAM_TOLERANCES * surface->precision.rounding;
    double sine = wf_length(wf_cross(both->own_plane.normal, both->other_plane.normal));
    if (goes_through(surface, &both->own) && goes_through(surface, &both->other))
        return sine * surface->tolerance;
    return wf_max(surface->precision.rounding, sine * surface->tolerance);
}

static bool find_seam(const wf_seam_test *test, const pair *both, double thickness, wf_seam *seam) {
    chord of_other, of_own;
    if (!cut_triangle(test, &both->own_plane, thickness, &both->other, &of_other) ||
        !cut_triangle(test, &both->other_plane, thickness, &both->own, &of_own) ||
        !overlap_chords(&of_own, &of_other, seam))
        return false;
    seam->triangles[0] = both->own.triangle;
    seam->triangles[1] = both->other.triangle;
    return true;
}

/* A thin triangle that is tilted out of its face fills a crack. Its plane is an accident, in which
 * its neighbours would seem to cut it. */
static bool fills_crack(const wf_surface *surface, uint32_t triangle, const plane *own) {
    return 1 - wf_dot(own->normal, wf_triangle_normal(surface, triangle)) > WF_FILLER_TILT &&
           wf_is_thin(surface, triangle);
}

/* Two that share an edge cannot cut each other. Two that share a vertex can only if each one's far
 * edge reaches the other's plane. That settles most neighbours. */
static inline bool only_meets_at_corners(const uint32_t *corners, const standing *own,
                                         uint32_t other, double thickness) {
    const uint32_t *a = corners + 3 * (size_t)own->triangle, *b = corners + 3 * (size_t)other;
    unsigned shared = 0;
    for (unsigned i = 0; i < 3; i++)
        shared |= (unsigned)((a[i] == b[0]) | (a[i] == b[1]) | (a[i] == b[2])) << i;
    if (!shared || shared & (shared - 1))
        return shared;
    uint32_t at = shared >> 1;
    return snap(own->heights[wf_next_half_edge(at)], thickness) *
               snap(own->heights[wf_opposite_corner(at)], thickness) >
           0;
}

bool wf_intersect(wf_context *context, const wf_seam_test *test, uint32_t triangle,
                  const uint32_t *others, size_t count, wf_seams *seams) {
    const wf_surface *surface = test->surface;
    const uint32_t *shells = test->shells;
    pair both = {.own_plane = plane_of(surface, triangle)};
    for (size_t i = 0; i < count; i++) {
        if (!may_cross(surface, &both.own_plane, others[i], &both.other) ||
            only_meets_at_corners(surface->corners.items, &both.other, triangle,
                                  surface->tolerance))
            continue;
        both.other_plane = plane_of(surface, others[i]);
        if (!may_cross(surface, &both.other_plane, triangle, &both.own))
            continue;
        bool in_one_shell = shells[triangle] == shells[others[i]];
        wf_seam seam;
        if (!find_seam(test, &both, thickness_for(surface, &both, in_one_shell), &seam) ||
            (in_one_shell && (fills_crack(surface, triangle, &both.own_plane) ||
                              fills_crack(surface, others[i], &both.other_plane))))
            continue;
        if (!WF_PUSH(context, seams, seam))
            return false;
    }
    return wf_poll(context, count);
}
