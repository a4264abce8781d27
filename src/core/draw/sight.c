#include "core/draw/sight.h"

/* A face seen nearly edge-on spreads its tolerance over much depth, but no more than this. */
static const double MAX_SLOPE = 1000;

wf_tolerances wf_tolerances_of(const wf_scene *scene) {
    const wf_view *view = scene->view;
    double zoom = view->camera.d / view->camera.rho, canvas = wf_max(view->width, view->height);
    double size = wf_min(canvas, zoom * wf_box_diagonal(scene->mesh->bounds));
    double on_face = scene->surface ? zoom * scene->surface->tolerance : 0;
    double rounding = 1e-12 * canvas;
    return (wf_tolerances){
        .rounding = rounding,
        .on_face = wf_max(on_face, rounding),
        .inverse_d = view->camera.orthographic ? 0 : 1 / view->camera.d,
        .speck = wf_max(wf_clamp(on_face, 6e-6 * size, 6e-5 * size), 10 * rounding),
    };
}

/* How much larger things look at this nearness than at the target's. */
static inline double magnification(const wf_tolerances *tolerances, double nearness) {
    return 1 + nearness * tolerances->inverse_d;
}

wf_sight wf_sight_along(wf_vec3 start, wf_vec3 end, const wf_tolerances *tolerances) {
    wf_vec3 step = wf_sub(end, start);
    double inverse = 1 / wf_flat_distance(start, end);
    double least = magnification(tolerances, wf_min(start.z, end.z));
    return (wf_sight){
        .start = start,
        .across = {-step.y * inverse, step.x * inverse},
        .along = {step.x * inverse * inverse, step.y * inverse * inverse},
        .rise = step.z,
        .least_gap = tolerances->on_face * least * least,
        .tolerances = *tolerances,
    };
}

/* A point in the line's frame. */
typedef struct {
    double off, place, nearness;
} measured;

static inline measured measure(const wf_sight *sight, const wf_vec3 *corner) {
    wf_vec3 p = wf_sub(*corner, sight->start);
    double off = p.x * sight->across.x + p.y * sight->across.y;
    return (measured){fabs(off) > sight->tolerances.rounding ? off : 0,
                      p.x * sight->along.x + p.y * sight->along.y, p.z};
}

/* From the end that is nearer to the line, which is the more precise and the same for all. */
static inline measured crossing(const measured *a, const measured *b) {
    bool from_a = fabs(a->off) < fabs(b->off) || (fabs(a->off) == fabs(b->off) && a->off < 0);
    const measured *from = from_a ? a : b, *to = from_a ? b : a;
    double part = from->off / (from->off - to->off);
    return (measured){0, from->place + part * (to->place - from->place),
                      from->nearness + part * (to->nearness - from->nearness)};
}

static inline double gap_at(const wf_sight *sight, measured near, measured far, double place) {
    double part = place == near.place ? 0 : (place - near.place) / (far.place - near.place);
    return near.nearness + part * (far.nearness - near.nearness) - place * sight->rise;
}

bool wf_sight_chord(const wf_sight *sight, const wf_vec3 *const corners[3], wf_span window,
                    wf_chord *chord) {
    measured p[3] = {measure(sight, corners[0]), measure(sight, corners[1]),
                     measure(sight, corners[2])};
    int sides[3];
    for (int i = 0; i < 3; i++)
        sides[i] = (p[i].off > 0) - (p[i].off < 0);
    int lowest = sides[0] < sides[1] ? sides[0] : sides[1];
    lowest = sides[2] < lowest ? sides[2] : lowest;
    if ((sides[0] == sides[1]) & (sides[1] == sides[2]))
        return false;
    /* Both ends of the chord lie on the edges from the corner that is alone on its side. */
    int lone = sides[0] == sides[1]   ? 2
               : sides[0] == sides[2] ? 1
               : sides[1] == sides[2] ? 0
               : sides[0] == lowest   ? 0
               : sides[1] == lowest   ? 1
                                      : 2;
    measured ends[2] = {crossing(&p[lone], &p[(lone + 1) % 3]),
                        crossing(&p[lone], &p[(lone + 2) % 3])};
    measured first = ends[ends[1].place < ends[0].place],
             last = ends[ends[1].place >= ends[0].place];
    chord->span = (wf_span){wf_max(first.place, window.from), wf_min(last.place, window.to)};
    if (chord->span.from > chord->span.to)
        return false;
    chord->gaps[0] = gap_at(sight, first, last, chord->span.from);
    chord->gaps[1] = gap_at(sight, last, first, chord->span.to);
    return true;
}

bool wf_sight_hides(const wf_sight *sight, const wf_vec3 *const corners[3], const wf_chord *chord) {
    bool at_end = chord->gaps[1] > chord->gaps[0];
    double gap = chord->gaps[at_end], place = at_end ? chord->span.to : chord->span.from;
    double scale = magnification(&sight->tolerances, sight->start.z + place * sight->rise);
    double sideways = sight->tolerances.on_face * scale, inward = sideways * scale;
    if (gap <= inward || gap > inward * (1 + MAX_SLOPE))
        return gap > inward;
    wf_vec3 normal = wf_cross(wf_sub(*corners[1], *corners[0]), wf_sub(*corners[2], *corners[0]));
    return (gap - inward) * fabs(normal.z) >
           sideways * sqrt(normal.x * normal.x + normal.y * normal.y);
}

typedef struct {
    wf_search search;
    const wf_sight *sight;
    const wf_tree *triangles;
    bool hidden;
} point_search;

static bool visit_over_point(wf_search *search, uint32_t triangle) {
    point_search *own = (point_search *)search;
    const wf_vec3 *corners[3];
    wf_chord chord;
    wf_corners_of(own->triangles, triangle, corners);
    own->hidden = wf_sight_chord(own->sight, corners, search->span, &chord) &&
                  wf_sight_hides(own->sight, corners, &chord);
    return !own->hidden;
}

bool wf_sight_is_hidden_at(const wf_sight *sight, const wf_tree *triangles, wf_vec3 end,
                           double place, size_t *work) {
    double slack = sight->tolerances.rounding / wf_flat_distance(sight->start, end);
    point_search own = {{sight->start,
                         end,
                         {place - slack, place + slack},
                         wf_sight_reach(sight),
                         .visit = visit_over_point},
                        sight,
                        triangles,
                        false};
    wf_tree_search(triangles, &own.search);
    *work += own.search.work;
    return own.hidden;
}
