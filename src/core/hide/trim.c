#include "core/hide/trim.h"

/* Most of a thicket is so deep that coarse cells rule it out. */
static uint64_t reaches_where(const wf_hi_z *cover, const wf_vec3 *a, const wf_vec3 *b,
                              const wf_vec3 *c) {
    enum { COARSE = 3 };
    uint64_t rough = wf_grid_reaches_where(&cover->levels[COARSE], a, b, c, UINT64_MAX);
    return rough ? wf_grid_reaches_where(cover->levels, a, b, c, rough) : 0;
}

/* Takes the first run of bits out of what wf_grid_reaches_where has returned. */
static wf_span take_run(uint64_t *bits) {
    uint64_t carried = *bits + (*bits & -*bits);
    wf_span run = {__builtin_ctzll(*bits) / 64.0, carried ? __builtin_ctzll(carried) / 64.0 : 1};
    *bits &= carried;
    return run;
}

/* In a thicket a line shows only in glimpses, so it is taken a short leg at a time. A hidden gap of
 * a cell is not worth another piece. */
bool wf_trim_line(wf_context *context, const wf_hi_z *cover, const wf_vec3 *points, wf_piece line,
                  wf_pieces *pieces) {
    const double cells_in_leg = 64, cells_in_gap = 1.5;
    wf_vec3 start = points[line.ends[0]], end = points[line.ends[1]], to = start;
    double cells = wf_flat_distance(start, end) * cover->levels->cells_per_unit;
    size_t legs = (size_t)(cells / cells_in_leg) + 1, first = pieces->count;
    for (size_t leg = 0; leg < legs; leg++) {
        wf_vec3 from = to;
        to = wf_piece_point(points, &line, (double)(leg + 1) / (double)legs);
        for (uint64_t bits = reaches_where(cover, &from, &to, &to); bits;) {
            wf_span run = take_run(&bits);
            line.span = (wf_span){((double)leg + run.from) / (double)legs,
                                  ((double)leg + run.to) / (double)legs};
            wf_piece *last = pieces->count > first ? &pieces->items[pieces->count - 1] : nullptr;
            if (last && (line.span.from - last->span.to) * cells < cells_in_gap)
                last->span.to = line.span.to;
            else if (!WF_PUSH(context, pieces, line))
                return false;
        }
    }
    return true;
}

/* A corner's place along the longest half-edge. Under perspective, the place in space is linear on
 * the canvas only once it is multiplied by the magnification. */
typedef struct {
    double on_canvas, in_space, magnification;
} placed_corner;

/* The stretch in space that the triangle has within a stretch on the canvas. */
static wf_span stretch_in_space(const placed_corner corners[3], wf_span on_canvas) {
    wf_span found = {INFINITY, -INFINITY};
    for (size_t i = 0; i < 3; i++) {
        placed_corner a = corners[i], b = corners[(i + 1) % 3];
        double run = b.on_canvas - a.on_canvas;
        if (run == 0 || wf_max(a.on_canvas, b.on_canvas) < on_canvas.from ||
            wf_min(a.on_canvas, b.on_canvas) > on_canvas.to)
            continue;
        for (int end = 0; end < 2; end++) {
            double share =
                wf_clamp(((end ? on_canvas.to : on_canvas.from) - a.on_canvas) / run, 0, 1);
            double of_a = (1 - share) * a.magnification, of_b = share * b.magnification;
            double place = (of_a * a.in_space + of_b * b.in_space) / (of_a + of_b);
            found = (wf_span){wf_min(found.from, place), wf_max(found.to, place)};
        }
    }
    return found;
}

size_t wf_trim_triangle(const wf_scene *scene, const wf_hi_z *cover, uint32_t longest,
                        wf_span spans[WF_MAX_STRETCHES]) {
    const wf_surface *surface = scene->surface;
    const uint32_t order[] = {longest, wf_next_half_edge(longest), wf_opposite_corner(longest)};
    wf_vec3 p[3];
    for (size_t i = 0; i < 3; i++)
        p[i] = scene->points.items[surface->corners.items[order[i]]];
    spans[0] = (wf_span){0, 1};
    if (wf_is_clipped((wf_triangle){&p[0], &p[1], &p[2]}) || !wf_is_long(cover, p[0], p[1]))
        return 1;
    wf_vec3 step = {p[1].x - p[0].x, p[1].y - p[0].y, 0},
            base = wf_surface_vector(surface, longest);
    const wf_camera *camera = &scene->view->camera;
    placed_corner corners[3];
    for (size_t i = 0; i < 3; i++) {
        wf_vec3 offset =
            wf_sub(wf_surface_corner(surface, order[i]), wf_surface_corner(surface, longest));
        corners[i] = (placed_corner){wf_dot(wf_sub(p[i], p[0]), step) / wf_dot(step, step),
                                     wf_dot(offset, base) / wf_dot(base, base),
                                     camera->orthographic ? 1 : 1 + p[i].z / camera->d};
    }
    size_t count = 0;
    for (uint64_t bits = reaches_where(cover, &p[0], &p[1], &p[2]); bits;) {
        wf_span run = take_run(&bits);
        wf_span own = stretch_in_space(corners, (wf_span){run.from > 0 ? run.from : -WF_ENDLESS,
                                                          run.to < 1 ? run.to : WF_ENDLESS});
        if (count > 0 && own.from <= spans[count - 1].to)
            spans[count - 1] = (wf_span){wf_min(spans[count - 1].from, own.from),
                                         wf_max(spans[count - 1].to, own.to)};
        else
            spans[count++] = own;
    }
    return count;
}
