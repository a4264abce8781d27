#include "wanted_lines.h"

#include <stdlib.h>

/* Differences that are only rounding, in units of the mesh's size, and doubt about an angle. */
static const double ROUNDING = 1e-8, ANGLE_DOUBT = 0.005;

/* One side of one triangle. Sorted, those of an edge are together. */
typedef struct {
    wf_vec3 ends[2];
    wf_vec3 tip; /* the third corner */
    size_t triangle;
    unsigned opposite; /* which corner that is */
} wing;

typedef struct {
    const caster *rays;
    wanted_kind kind;
    double crease;
    bool only_triangles;
    LIST(wing) wings;
    /* For each triangle, a bit for each corner: the face goes on flat across the opposite edge. */
    LIST(unsigned) flat_edges;
    wanted_lines wanted;
} survey;

static void want(wanted_lines *wanted, wf_vec3 a, wf_vec3 b, const char *reason, bool required) {
    if (required)
        PUSH(wanted->required, wanted->lines.count);
    PUSH(wanted->lines, (wanted_line){a, b, reason, 0});
}

/* ---- Edges ---- */

static int compare_points(wf_vec3 a, wf_vec3 b) {
    double difference = a.x != b.x ? a.x - b.x : a.y != b.y ? a.y - b.y : a.z - b.z;
    return (difference > 0) - (difference < 0);
}

static int compare_wings(const void *first, const void *second) {
    const wing *a = first, *b = second;
    int order = compare_points(a->ends[0], b->ends[0]);
    return order ? order : compare_points(a->ends[1], b->ends[1]);
}

/* From the line through an edge to a point, at a right angle. */
static wf_vec3 away_from(const wing *edge, wf_vec3 point) {
    wf_vec3 along = wf_unit(wf_sub(edge->ends[1], edge->ends[0]));
    wf_vec3 offset = wf_sub(point, edge->ends[0]);
    return wf_sub(offset, wf_scale(along, wf_dot(offset, along)));
}

/* The angle between the normals of two faces, were they wound alike. */
static double bend_between(const wing *a, const wing *b) {
    wf_vec3 u = away_from(a, a->tip), v = away_from(a, b->tip);
    return atan2(wf_length(wf_cross(u, v)), -wf_dot(u, v));
}

/* Positive if both faces fall on one side of the edge as the eye sees it: by how much. */
static double fold_between(const caster *rays, const wing *a, const wing *b) {
    wf_vec3 across = wf_cross(wf_unit(wf_sub(a->ends[1], a->ends[0])),
                              sight_line(rays, wf_lerp(a->ends[0], a->ends[1], 0.5)));
    double u = wf_dot(across, wf_sub(a->tip, a->ends[0]));
    double v = wf_dot(across, wf_sub(b->tip, a->ends[0]));
    return copysign(wf_min(fabs(u), fabs(v)), u * v);
}

/* Whether another edge runs along part of this one, as at a T-junction. */
static bool is_abutted(const survey *study, const wing *edge) {
    wf_vec3 along = wf_unit(wf_sub(edge->ends[1], edge->ends[0]));
    for (size_t i = 0; i < study->wings.count; i++) {
        const wing *other = &study->wings.items[i];
        double u = wf_dot(along, other->ends[0]), v = wf_dot(along, other->ends[1]);
        if (wf_min(wf_max(u, v), wf_dot(along, edge->ends[1])) >
                wf_max(wf_min(u, v), wf_dot(along, edge->ends[0])) + DOUBT &&
            compare_wings(edge, other) != 0 && wf_length(away_from(edge, other->ends[0])) < DOUBT &&
            wf_length(away_from(edge, other->ends[1])) < DOUBT)
            return true;
    }
    return false;
}

static bool is_plain(const survey *study, const wing *wings, size_t count) {
    return study->only_triangles && count == 2 &&
           wf_length(wf_sub(wings->ends[0], wings->ends[1])) > 10 * DOUBT &&
           wf_length(away_from(wings, wings[0].tip)) > 10 * DOUBT &&
           wf_length(away_from(wings, wings[1].tip)) > 10 * DOUBT;
}

static void study_edge(survey *study, const wing *wings, size_t count) {
    double bend = -1, fold = -1; /* the most between faces that do not lie on each other */
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            double angle = bend_between(&wings[i], &wings[j]);
            if (angle > WF_PI - ANGLE_DOUBT)
                continue;
            bend = wf_max(bend, angle);
            fold = wf_max(fold, fold_between(study->rays, &wings[i], &wings[j]));
            if (angle < ROUNDING)
                study->flat_edges.items[wings[i].triangle] |= 1U << wings[i].opposite;
        }
    }
    bool clean = study->kind == WANT_FEATURES;
    wf_vec3 a = wings->ends[0], b = wings->ends[1];
    if (bend < 0)
        want(&study->wanted, a, b, "border", clean && !is_abutted(study, wings));
    else if (bend > study->crease + ANGLE_DOUBT || fold > DOUBT)
        want(&study->wanted, a, b, fold > DOUBT ? "silhouette" : "crease",
             clean || is_plain(study, wings, count));
    else if (bend > study->crease - ANGLE_DOUBT || fold > -DOUBT || !clean ||
             (count > 2 && is_abutted(study, wings)))
        want(&study->wanted, a, b, "edge", false);
}

static void study_edges(survey *study) {
    for (size_t i = 0; i < study->rays->facets.count; i++) {
        const wf_vec3 *corner = study->rays->facets.items[i].corner;
        PUSH(study->flat_edges, 0);
        for (unsigned k = 0; k < 3; k++) {
            wf_vec3 a = corner[(k + 1) % 3], b = corner[(k + 2) % 3];
            bool swap = compare_points(a, b) > 0;
            PUSH(study->wings, (wing){{swap ? b : a, swap ? a : b}, corner[k], i, k});
        }
    }
    wing *wings = study->wings.items;
    if (!wings)
        return;
    qsort(wings, study->wings.count, sizeof *wings, compare_wings);
    for (size_t first = 0, end = 0; first < study->wings.count; first = end) {
        while (end < study->wings.count && compare_wings(&wings[first], &wings[end]) == 0)
            end++;
        study_edge(study, wings + first, end - first);
    }
}

/* ---- Seams ---- */

/* Where a triangle meets another's plane, ordered along their common line. */
typedef struct {
    wf_vec3 low, high;
    bool passes_through; /* the surface goes on beyond the plane, and does not just touch it */
} slice;

static bool slice_facet(const survey *study, size_t triangle, const facet *knife, wf_vec3 along,
                        slice *cut) {
    const wf_vec3 *corner = study->rays->facets.items[triangle].corner;
    double height[3];
    for (int k = 0; k < 3; k++) {
        height[k] = wf_dot(knife->normal, wf_sub(corner[k], knife->corner[0]));
        height[k] = fabs(height[k]) < ROUNDING ? 0 : height[k];
    }
    bool found = false;
    cut->passes_through = false;
    for (int k = 0; k < 3; k++) {
        int next = (k + 1) % 3;
        double here = height[k], there = height[next];
        if (here * there < 0
                ? wf_min(fabs(here), fabs(there)) > DOUBT
                : here == 0 && there == 0 && study->flat_edges.items[triangle] >> (k + 2) % 3 & 1)
            cut->passes_through = true;
        if (here != 0 && here * there >= 0)
            continue;
        wf_vec3 point = wf_lerp(corner[k], corner[next], here == 0 ? 0 : here / (here - there));
        cut->low = found && wf_dot(along, cut->low) < wf_dot(along, point) ? cut->low : point;
        cut->high = found && wf_dot(along, cut->high) > wf_dot(along, point) ? cut->high : point;
        found = true;
    }
    return found;
}

static bool share_an_edge(const facet *a, const facet *b) {
    int shared = 0;
    for (int i = 0; i < 9; i++)
        shared += compare_points(a->corner[i / 3], b->corner[i % 3]) == 0;
    return shared >= 2;
}

static void study_pair(survey *study, size_t first, size_t second) {
    const facet *a = &study->rays->facets.items[first], *b = &study->rays->facets.items[second];
    wf_vec3 along = wf_cross(a->normal, b->normal);
    slice u, v;
    if (wf_length(along) < DOUBT || share_an_edge(a, b) ||
        !slice_facet(study, first, b, along, &u) || !slice_facet(study, second, a, along, &v))
        return;
    wf_vec3 low = wf_dot(along, u.low) > wf_dot(along, v.low) ? u.low : v.low;
    wf_vec3 high = wf_dot(along, u.high) < wf_dot(along, v.high) ? u.high : v.high;
    if (wf_dot(along, high) - wf_dot(along, low) <= ROUNDING * wf_length(along))
        return;
    bool clean = study->kind == WANT_FEATURES;
    want(&study->wanted, low, high, "seam",
         clean && u.passes_through && v.passes_through && wf_length(along) > ANGLE_DOUBT &&
             wf_length(wf_sub(high, low)) > DOUBT);
    /* Welding a dirty file moves faces a little, and a seam at a shallow angle far more. */
    if (!clean)
        study->wanted.lines.items[study->wanted.lines.count - 1].extra_doubt =
            1 / wf_max(wf_length(along), ANGLE_DOUBT);
}

static bool boxes_meet(const wf_box *a, const wf_box *b) {
    return a->low.x <= b->high.x + DOUBT && b->low.x <= a->high.x + DOUBT &&
           a->low.y <= b->high.y + DOUBT && b->low.y <= a->high.y + DOUBT &&
           a->low.z <= b->high.z + DOUBT && b->low.z <= a->high.z + DOUBT;
}

/* Triangles that follow each other in the mesh. A pair of runs is ruled out at once. */
typedef struct {
    size_t first, end;
    wf_box box;
} run;

static void study_seams(survey *study) {
    enum { LONGEST_RUN = 32 };
    LIST(wf_box) boxes = {};
    LIST(run) runs = {};
    for (size_t i = 0; i < study->flat_edges.count; i++) {
        const wf_vec3 *corner = study->rays->facets.items[i].corner;
        wf_box box = wf_box_with(wf_box_with((wf_box){corner[0], corner[0]}, corner[1]), corner[2]);
        PUSH(boxes, box);
        if (i % LONGEST_RUN == 0)
            PUSH(runs, (run){i, i, box});
        run *last = &runs.items[runs.count - 1];
        *last = (run){last->first, i + 1, wf_box_join(last->box, box)};
    }
    for (const run *a = runs.items; runs.items && a < runs.items + runs.count; a++)
        for (const run *b = runs.items; b <= a; b++) {
            if (!boxes_meet(&a->box, &b->box))
                continue;
            for (size_t i = a->first; i < a->end; i++)
                for (size_t j = b->first, end = boxes_meet(&boxes.items[i], &b->box) ? b->end : 0;
                     j < end && j < i; j++)
                    if (boxes_meet(&boxes.items[i], &boxes.items[j]))
                        study_pair(study, i, j);
        }
    free(boxes.items);
    free(runs.items);
}

wanted_lines find_wanted_lines(const specimen *mesh, const caster *rays, wanted_kind kind,
                               double crease) {
    survey study = {.rays = rays, .kind = kind, .crease = crease};
    study.only_triangles = mesh->faces.count == mesh->triangles.count;
    const wf_vec3 *points = rays->points.items;
    for (size_t i = 0; i < mesh->edges.count; i++)
        want(&study.wanted, points[mesh->edges.items[i].a], points[mesh->edges.items[i].b],
             "listed edge", true);
    for (size_t i = 0; i < mesh->faces.count && kind == WANT_ALL; i++) {
        index_pair face = mesh->faces.items[i];
        for (size_t at = face.a, before = face.b - 1; at < face.b; before = at++)
            want(&study.wanted, points[mesh->corners.items[before]],
                 points[mesh->corners.items[at]], "side", true);
    }
    if (kind == WANT_FEATURES || kind == WANT_PLAIN_FEATURES) {
        study_edges(&study);
        study_seams(&study);
    }
    free(study.wings.items);
    free(study.flat_edges.items);
    return study.wanted;
}

void free_wanted_lines(wanted_lines *wanted) {
    free(wanted->lines.items);
    free(wanted->required.items);
}
