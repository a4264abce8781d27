/* Nothing is fitted here: the circles are known from the part's faces. A segment stands for an arc
 * if it strays from one of them no more than that circle's own facets do. So a flat on a shaft
 * stays flat, and so does a hexagon whose corners are on a circle. */
#include "core/write/arcs.h"

#include "core/base/vector.h"

/* One path, whose segment i runs from point i. A closed one starts at its point `shift`. */
typedef struct {
    wf_arc_finder *finder;
    const wf_paths *paths;
    size_t first, segments, shift;
} trace;

/* How far a vertex may be from its circle, for the file's rounding and the fit's error. */
static double slack_of(const wf_circle *circle) {
    return 2e-4 * circle->radius + 0.05 * circle->sag;
}

static wf_vec3 from_center(const wf_circle *circle, wf_vec3 point) {
    return (wf_vec3){point.x - circle->center.x, point.y - circle->center.y, 0};
}

static double distance_off(const wf_circle *circle, wf_vec3 point) {
    return wf_length(from_center(circle, point)) - circle->radius;
}

static size_t cell_at(const wf_arc_finder *finder, double from_origin) {
    return (size_t)wf_clamp(from_origin / finder->cell_size, 0, (double)finder->cells_across - 1);
}

static bool add_to_cells(wf_context *context, wf_arc_finder *finder, uint32_t index) {
    const wf_circle *circle = &finder->sheet->circles.items[index];
    double x = circle->center.x - finder->origin.x, y = circle->center.y - finder->origin.y;
    double size = finder->cell_size, reach = circle->radius + slack_of(circle);
    size_t left = cell_at(finder, x - reach), right = cell_at(finder, x + reach);
    for (size_t row = cell_at(finder, y - reach); row <= cell_at(finder, y + reach); row++) {
        for (size_t column = left; column <= right; column++) {
            wf_vec3 middle = {finder->origin.x + ((double)column + 0.5) * size,
                              finder->origin.y + ((double)row + 0.5) * size, 0};
            if (fabs(distance_off(circle, middle)) > size + circle->sag + slack_of(circle))
                continue;
            uint32_t *first = &finder->first_links[row * finder->cells_across + column];
            if (!WF_PUSH(context, &finder->links, (wf_circle_link){index, *first}))
                return false;
            *first = (uint32_t)finder->links.count - 1;
        }
        if (!wf_poll(context, right - left + 1))
            return false;
    }
    return true;
}

bool wf_arc_finder_init(wf_context *context, const wf_sheet *sheet, wf_arc_finder *finder) {
    wf_box box = wf_box_empty();
    for (size_t i = 0; i < sheet->circles.count; i++) {
        wf_circle circle = sheet->circles.items[i];
        wf_vec3 center = {circle.center.x, circle.center.y, 0};
        wf_vec3 reach = {circle.radius, circle.radius, 0};
        box = wf_box_join(box, (wf_box){wf_sub(center, reach), wf_add(center, reach)});
    }
    size_t across = 2 * (size_t)sqrt((double)sheet->circles.count) + 1;
    double side = wf_max(box.high.x - box.low.x, box.high.y - box.low.y);
    *finder = (wf_arc_finder){
        sheet,
        {box.low.x, box.low.y},
        side / (double)across,
        across,
        .first_links = wf_allocate_filled(context, across * across, sizeof(uint32_t), 0xFF)};
    if (!finder->first_links)
        return false;
    for (uint32_t i = 0; i < sheet->circles.count; i++)
        if (!add_to_cells(context, finder, i))
            return false;
    return true;
}

/* How far the segment's ends are from the circle, or infinity if it is no piece of a facet. */
static double misfit(const wf_circle *circle, wf_vec3 from, wf_vec3 to) {
    wf_vec3 a = from_center(circle, from), b = from_center(circle, to);
    double a_off = wf_length(a) - circle->radius, b_off = wf_length(b) - circle->radius;
    double slack = slack_of(circle), innermost = circle->radius - circle->sag - slack;
    bool clears = fabs(wf_cross(a, b).z) > innermost * wf_flat_distance(a, b);
    return clears && wf_max(a_off, b_off) <= slack ? fabs(a_off) + fabs(b_off) : INFINITY;
}

/* It keeps to the circle of the segment before, since two faces may give the same one. */
static uint32_t circle_under(const wf_arc_finder *finder, wf_vec3 from, wf_vec3 to,
                             uint32_t before) {
    const wf_circle *circles = finder->sheet->circles.items;
    uint32_t best = WF_NONE;
    double least = INFINITY;
    size_t cell = cell_at(finder, from.y - finder->origin.y) * finder->cells_across +
                  cell_at(finder, from.x - finder->origin.x);
    for (uint32_t link = finder->first_links[cell]; link != WF_NONE;
         link = finder->links.items[link].next) {
        uint32_t index = finder->links.items[link].circle;
        double error = misfit(&circles[index], from, to);
        if (index == before)
            error -= 2 * slack_of(&circles[index]);
        if (error < least) {
            best = index;
            least = error;
        }
    }
    return best;
}

static wf_vec3 point_of(const trace *path, size_t point) {
    point += path->shift;
    return wf_path_point(path->paths,
                         path->first + (point > path->segments ? point - path->segments : point));
}

static const wf_circle *circle_of(const trace *path, size_t segment) {
    uint32_t index = path->finder->circle_of.items[(segment + path->shift) % path->segments];
    return index == WF_NONE ? nullptr : &path->finder->sheet->circles.items[index];
}

/* 1 from x toward y, and -1 the other way. */
static double turn_of(const trace *path, size_t segment) {
    const wf_circle *circle = circle_of(path, segment);
    return copysign(1, wf_cross(from_center(circle, point_of(path, segment)),
                                from_center(circle, point_of(path, segment + 1)))
                           .z);
}

static bool same_arc(const trace *path, size_t segment, size_t other) {
    return circle_of(path, segment) && circle_of(path, segment) == circle_of(path, other) &&
           turn_of(path, segment) == turn_of(path, other);
}

static bool is_vertex(const trace *path, const wf_circle *circle, size_t point) {
    return fabs(distance_off(circle, point_of(path, point))) <= slack_of(circle);
}

/* An open path may end part of the way along a chord, where something hides the rest. That end
 * moves out onto the circle. Within a path, such a piece of a chord stays straight. */
static bool may_end_arc(const trace *path, const wf_circle *circle, size_t point) {
    return is_vertex(path, circle, point) ||
           (!path->finder->contour.closed && (point == 0 || point == path->segments));
}

static wf_vec3 arc_end(const trace *path, const wf_circle *circle, size_t point) {
    wf_vec3 at = point_of(path, point);
    if (is_vertex(path, circle, point))
        return at;
    wf_vec3 out = wf_scale(wf_unit(from_center(circle, at)), circle->radius);
    return (wf_vec3){circle->center.x + out.x, circle->center.y + out.y, 0};
}

/* The point where the arc that starts with this segment ends; `start` if there is none. It stops
 * at three quarters of a turn, past which rounded ends would move its centre too much. */
static size_t follow_arc(const trace *path, size_t start) {
    const wf_circle *circle = circle_of(path, start);
    if (!circle || !may_end_arc(path, circle, start))
        return start;
    wf_vec3 a = from_center(circle, point_of(path, start));
    size_t end = start;
    for (size_t next = start; next < path->segments && same_arc(path, start, next); next++) {
        wf_vec3 b = from_center(circle, point_of(path, next + 1));
        if (turn_of(path, start) * wf_cross(a, b).z < 0 && wf_dot(a, b) > 0)
            break;
        if (may_end_arc(path, circle, next + 1))
            end = next + 1;
    }
    return end;
}

/* tan(angle / 4), as the arc's height over half its chord. */
static double bulge_of(const wf_circle *circle, wf_vec3 from, wf_vec3 to, double turn) {
    wf_vec3 a = from_center(circle, from), b = from_center(circle, to);
    double chord = wf_flat_distance(a, b), behind = turn * wf_cross(a, b).z / chord;
    double radius = sqrt(behind * behind + chord * chord / 4);
    return turn * chord / 2 / (radius + behind);
}

static bool add_corners(wf_context *context, const trace *path) {
    wf_contour *contour = &path->finder->contour;
    wf_vec3 from = point_of(path, 0);
    for (size_t start = 0, end; start < path->segments; start = end) {
        const wf_circle *circle = circle_of(path, start);
        end = follow_arc(path, start);
        bool curves = end > start;
        from = curves && start == 0 ? arc_end(path, circle, start) : from;
        wf_vec3 to = curves ? arc_end(path, circle, end) : point_of(path, ++end);
        double bulge = curves ? bulge_of(circle, from, to, turn_of(path, start)) : 0;
        if (!WF_PUSH(context, &contour->corners, (wf_corner){{from.x, from.y}, bulge}))
            return false;
        from = to;
    }
    return contour->closed || WF_PUSH(context, &contour->corners, (wf_corner){{from.x, from.y}, 0});
}

static bool find_circles(wf_context *context, const trace *path) {
    wf_indices *found = &path->finder->circle_of;
    found->count = 0;
    if (!WF_RESERVE(context, found, path->segments))
        return false;
    for (uint32_t before = WF_NONE; found->count < path->segments;) {
        before = circle_under(path->finder, point_of(path, found->count),
                              point_of(path, found->count + 1), before);
        found->items[found->count++] = before;
        if (!wf_poll(context, 4))
            return false;
    }
    return true;
}

const wf_contour *wf_find_arcs(wf_context *context, wf_arc_finder *finder, const wf_paths *paths,
                               size_t first, size_t end) {
    trace path = {finder, paths, first, end - first - 1, 0};
    wf_contour *contour = &finder->contour;
    contour->corners.count = 0;
    contour->circle = nullptr;
    contour->closed = path.segments > 2 && wf_path_is_closed(paths, first, end);
    if (!find_circles(context, &path))
        return nullptr;
    /* A closed path may start in the middle of an arc, which is not to be cut there. */
    size_t shift = 0;
    while (contour->closed && shift < path.segments && same_arc(&path, path.segments - 1, shift))
        shift++;
    if (contour->closed && shift == path.segments) {
        contour->circle = circle_of(&path, 0);
        return contour;
    }
    path.shift = shift;
    return add_corners(context, &path) ? contour : nullptr;
}
