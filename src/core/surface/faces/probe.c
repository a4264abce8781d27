/* Cuts the mesh square to an edge, and follows the section for a few rows of triangles each way.
 * The rows' slopes give each side's curvature, and its slope where it reaches the edge. A sharp
 * edge shows as a kink that the curvatures do not explain, and a tangent edge as a jump between
 * them that is large against their drift on either side. */
#include "core/surface/faces/probe.h"

#include "core/surface/faces/facets.h"

enum { ROWS = 3, MOST_TRIANGLES = 14 };

/* One way from the edge. Slopes are angles about the edge, from the first triangle. */
typedef struct {
    wf_vec3 heading; /* in the first triangle */
    double widths[ROWS], slopes[ROWS];
    int count;
} profile;

typedef struct {
    double start, end; /* of the open row, along the section */
    double at, sum;    /* how far the section has come, and the integral of its slope in the row */
} open_row;

/* Adds the section's way through one triangle, whose furthest corner is `reach` ahead. */
static void advance(profile *side, open_row *row, double length, double reach, double slope) {
    double to = row->at + length;
    if (row->end > 0 && to > row->end + 0.1 * (row->end - row->start)) {
        double end = wf_max(row->end, row->at);
        side->widths[side->count] = end - row->start;
        side->slopes[side->count++] = (row->sum + slope * (end - row->at)) / (end - row->start);
        *row = (open_row){end, row->at + reach, to, slope * (to - end)};
        return;
    }
    row->end = row->end > 0 ? row->end : reach;
    row->at = to;
    row->sum += slope * length;
}

static profile follow(const wf_prober *prober, uint32_t half_edge, wf_vec3 middle, wf_vec3 along) {
    const wf_surface *surface = prober->surface;
    profile side = {};
    open_row row = {};
    wf_vec3 point = middle, heading = {0, 0, 0};
    double slope = 0;
    for (int i = 0; i < MOST_TRIANGLES && side.count < ROWS &&
                    !(side.count == ROWS - 1 && row.at > 0.3 * row.start + 0.7 * row.end);
         i++) {
        uint32_t next = wf_next_half_edge(half_edge), opposite = wf_opposite_corner(half_edge);
        wf_vec3 apex = wf_surface_corner(surface, opposite);
        wf_vec3 from = wf_surface_corner(surface, half_edge), to = wf_surface_corner(surface, next);
        double apex_side = wf_dot(wf_sub(apex, middle), along);
        bool by_next = (wf_dot(wf_sub(from, middle), along) > 0) == (apex_side > 0);
        wf_vec3 base = by_next ? to : from;
        wf_vec3 exit = wf_lerp(apex, base, apex_side / wf_dot(wf_sub(apex, base), along));
        double length = wf_length(wf_sub(exit, point));
        if (length > 1e-9 * prober->size) {
            wf_vec3 ahead = wf_scale(wf_sub(exit, point), 1 / length);
            slope += wf_dot(wf_cross(heading, ahead), along);
            heading = ahead;
            side.heading = row.end > 0 ? side.heading : ahead;
            double reach =
                wf_max(wf_dot(wf_sub(apex, point), ahead), wf_dot(wf_sub(base, point), ahead));
            advance(&side, &row, length, reach, slope);
        }
        point = exit;
        uint32_t out = by_next ? next : opposite;
        half_edge = wf_twin(surface, out);
        if (half_edge == WF_NONE || prober->kinds[out] ||
            wf_bend(surface, out, half_edge) > WF_WILD_BEND / 2)
            break;
    }
    if (side.count < ROWS && row.at - row.start > (side.count ? 0.4 * (row.end - row.start) : 0)) {
        side.widths[side.count] = row.at - row.start;
        side.slopes[side.count++] = row.sum / (row.at - row.start);
    }
    return side;
}

typedef struct {
    double width;     /* of the first row */
    double slope;     /* at the edge */
    double curvature; /* between the first two rows */
    double drift;     /* how much more that is than between the next two */
    double step;      /* the turn from one row to the next */
    double doubt;     /* in the curvature */
} trend;

static trend trend_of(const wf_prober *prober, const profile *side) {
    const double *w = side->widths, *slopes = side->slopes;
    /* A far narrower row is of the next face. */
    if (side->count < 2 || w[0] > 4 * w[1]) {
        double step = wf_min(8 * prober->most_sag / w[0], 0.3);
        return (trend){w[0], slopes[0], 0, 0, step, step / w[0]};
    }
    double turn = slopes[1] - slopes[0], near = 2 * turn / (w[0] + w[1]);
    if (side->count < 3 || w[1] > 4 * w[2])
        return (trend){w[0], slopes[0] - near * w[0] / 2,           near,
                       0,    wf_max(fabs(turn), fabs(near) * w[0]), 0};
    double far = 2 * (slopes[2] - slopes[1]) / (w[1] + w[2]);
    double mean = 2 * (slopes[2] - slopes[0]) / (w[0] + 2 * w[1] + w[2]);
    return (trend){w[0],       slopes[0] - mean * w[0] / 2,           mean,
                   near - far, wf_max(fabs(turn), fabs(mean) * w[0]), 0};
}

/* The bend at an edge of two faces: above 0 if the other face rises toward this one's normal. */
static float signed_bend(const wf_surface *surface, uint32_t half_edge) {
    uint32_t twin = wf_twin(surface, half_edge);
    if (twin == WF_NONE)
        return 0;
    wf_vec3 out = wf_sub(wf_surface_corner(surface, wf_opposite_corner(twin)),
                         wf_surface_corner(surface, half_edge));
    float bend = wf_bend(surface, half_edge, twin);
    return wf_dot(out, wf_triangle_normal(surface, half_edge / 3)) > 0 ? bend : -bend;
}

/* Whether the triangle folds back about as much at another edge. */
static bool folds_back(const wf_surface *surface, uint32_t half_edge) {
    float own = signed_bend(surface, half_edge);
    float next = signed_bend(surface, wf_next_half_edge(half_edge)) / own;
    float last = signed_bend(surface, wf_opposite_corner(half_edge)) / own;
    return (next < -0.5f && next > -2) || (last < -0.5f && last > -2);
}

/* Twisted quads that are cut along their diagonals fold to and fro like a fan. */
static bool is_pleat(const wf_surface *surface, uint32_t half_edge) {
    return folds_back(surface, half_edge) && folds_back(surface, surface->radial[half_edge]);
}

/* Each side's curvature is measured away from the edge, so on one curve they cancel. */
static wf_finding judge_curvatures(const wf_prober *prober, uint32_t half_edge, trend more,
                                   trend less, double kink) {
    double jump = fabs(more.curvature + less.curvature);
    /* Exporters make facets narrower where the surface curves more. */
    double wider = less.width / more.width;
    double doubt = fabs(less.drift) + more.doubt + 1 / prober->size +
                   (wider > 2 ? 0.1 * fabs(more.drift) : less.doubt + fabs(more.drift));
    if (jump > 0.6 * fabs(more.curvature) + doubt && more.step >= 0.015 && wider >= 1.1)
        return (wf_finding){WF_EDGE_TANGENT,
                            .strength = jump * wf_min(wider, 3) / (1 + 2 * kink / more.step)};
    double drift = wf_min(fabs(more.drift), fabs(less.drift)) * 4 + fabs(less.drift);
    bool is_even =
        wider < 1.5 && wider > 1 / 1.5 && jump < 0.2 * fabs(more.curvature) + drift + less.doubt;
    if (!is_even && prober->hints && prober->hints[half_edge])
        return (wf_finding){WF_EDGE_TANGENT, .strength = jump / 2};
    return (wf_finding){WF_EDGE_SMOOTH, .is_even = is_even};
}

wf_finding wf_probe(const wf_prober *prober, uint32_t half_edge) {
    const wf_surface *surface = prober->surface;
    wf_vec3 vector = wf_surface_vector(surface, half_edge), along = wf_unit(vector);
    wf_vec3 middle = wf_add(wf_surface_corner(surface, half_edge), wf_scale(vector, 0.5));
    profile left = follow(prober, half_edge, middle, along);
    profile right = follow(prober, surface->radial[half_edge], middle, along);
    if (!left.count || !right.count)
        return (wf_finding){.kind = WF_EDGE_SMOOTH};
    trend a = trend_of(prober, &left), b = trend_of(prober, &right);
    /* Seen from left to right, the left side is walked backward. */
    double bend = -wf_dot(wf_cross(left.heading, right.heading), along);
    double kink = fabs(bend + b.slope - a.slope);
    if (wf_min(kink, fabs(bend)) > 0.045 + 0.7 * (a.step + b.step))
        return is_pleat(surface, half_edge) ? (wf_finding){.kind = WF_EDGE_SMOOTH}
                                            : (wf_finding){WF_EDGE_SHARP, .strength = kink};
    return fabs(a.curvature) > fabs(b.curvature) ? judge_curvatures(prober, half_edge, a, b, kink)
                                                 : judge_curvatures(prober, half_edge, b, a, kink);
}
