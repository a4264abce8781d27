#include "core/draw/select.h"

#include "core/base/parallel.h"

enum { SLICE = 1 << 13 };

typedef struct {
    const wf_scene *scene;
    wf_surface surface;
    float crease_bend;
    int8_t *facing; /* for each triangle, which way round it is seen; 0 if edge-on */
} selector;

/* In eye space, for a triangle that has no place on the canvas. Signed as on the canvas. */
static double turn_seen_from_eye(const wf_scene *scene, const uint32_t *corners) {
    wf_vec3 rays[3], eye = {0, 0, scene->view->camera.rho};
    for (int i = 0; i < 3; i++)
        rays[i] = wf_sub(wf_view_to_eye(scene->view, scene->surface->vertices[corners[i]]), eye);
    return wf_dot(rays[0], wf_cross(wf_sub(rays[1], rays[0]), wf_sub(rays[2], rays[0])));
}

static bool find_facing(wf_context *context, void *shared, wf_slice slice) {
    (void)context;
    const selector select = *(selector *)shared;
    const wf_vec3 *points = select.scene->points.items;
    double rounding = 1e-14 * (select.scene->view->width + select.scene->view->height);
    for (size_t triangle = slice.begin; triangle < slice.end; triangle++) {
        const uint32_t *corners = &select.surface.corners.items[3 * triangle];
        wf_vec3 ab = wf_sub(points[corners[1]], points[corners[0]]);
        wf_vec3 ac = wf_sub(points[corners[2]], points[corners[0]]);
        double turn = ab.x * ac.y - ab.y * ac.x;
        double noise = rounding * (fabs(ab.x) + fabs(ab.y) + fabs(ac.x) + fabs(ac.y));
        if (isnan(turn)) {
            turn = turn_seen_from_eye(select.scene, corners);
            noise = 0;
        }
        select.facing[triangle] = (int8_t)((turn > noise) - (turn < -noise));
    }
    return true;
}

/* Which side of the edge a face lies on, as seen, relative to the leader's direction. */
static inline int wing_of(const selector *select, uint32_t leader, uint32_t side) {
    int facing = (int)select->facing[side / 3];
    return wf_wound_alike(&select->surface, leader, side) ? -facing : facing;
}

/* An edge is a silhouette unless it has faces on both sides, or all are edge-on. It is a crease
 * unless the leader's face goes on smoothly, and every other face doubles one of those two. */
static bool is_feature(const selector *select, uint32_t leader) {
    const wf_surface *surface = &select->surface;
    int own = wing_of(select, leader, leader);
    bool left = own > 0, right = own < 0, goes_on = false, branches = false;
    for (uint32_t side = surface->ring[leader]; side != leader; side = surface->ring[side]) {
        float bend = wf_bend(surface, leader, side);
        left |= wing_of(select, leader, side) > 0;
        right |= wing_of(select, leader, side) < 0;
        goes_on |= bend <= select->crease_bend;
        branches |= bend > select->crease_bend && 4 - bend > select->crease_bend;
    }
    return left != right || !goes_on || branches;
}

/* Nearly every edge has two faces and is no feature. This settles those without a branch. */
static inline bool is_plain(const selector *select, uint32_t side) {
    uint32_t other = select->surface.ring[side];
    bool paired = (other != side) & (select->surface.ring[other] == side);
    bool unfolded = select->facing[side / 3] == -wing_of(select, side, other);
    bool smooth = wf_bend(&select->surface, side, other) <= select->crease_bend;
    return paired & unfolded & smooth;
}

static bool list_features(wf_context *context, void *shared, wf_slice slice, void *lines) {
    const selector select = *(selector *)shared;
    const uint32_t *corners = select.surface.corners.items;
    enum { BATCH = 768 };
    for (uint32_t first = 3 * (uint32_t)slice.begin; first < 3 * slice.end; first += BATCH) {
        uint32_t leaders[BATCH] = {0}, count = 0,
                 end = (uint32_t)wf_min_size(first + BATCH, 3 * slice.end);
        for (uint32_t side = first; side < end; side++) {
            leaders[count] = side;
            count += select.surface.ring[side] >= side;
        }
        for (uint32_t i = 0; i < count; i++) {
            if (is_plain(&select, leaders[i]) || !is_feature(&select, leaders[i]))
                continue;
            const uint32_t line[] = {corners[leaders[i]], corners[wf_next_side(leaders[i])]};
            if (!WF_APPEND(context, (wf_indices *)lines, line, 2))
                return false;
        }
    }
    return true;
}

static bool list_sides_in_sight(wf_context *context, void *shared, wf_slice slice, void *found) {
    const selector select = *(selector *)shared;
    const uint32_t *corners = select.surface.corners.items, *ring = select.surface.ring;
    wf_indices *lines = found;
    if (!WF_RESERVE(context, lines, 6 * (slice.end - slice.begin)))
        return false;
    for (uint32_t side = 3 * (uint32_t)slice.begin; side < 3 * slice.end; side++) {
        uint32_t other = ring[side];
        bool inner = (other != side) & (ring[other] == side) &
                     !(select.facing[side / 3] | select.facing[other / 3]);
        lines->items[lines->count] = corners[side];
        lines->items[lines->count + 1] = corners[wf_next_side(side)];
        lines->count += other >= side && !inner ? 2 : 0;
    }
    return true;
}

static bool add_by_facing(wf_context *context, const wf_scene *scene, double crease,
                          wf_collect_task *list, selector *select, wf_indices *lines) {
    size_t triangles = wf_surface_triangle_count(scene->surface);
    *select = (selector){scene, *scene->surface, wf_crease_bend(crease),
                         WF_NEW(context, int8_t, triangles)};
    return select->facing && wf_parallel(context, triangles, SLICE, find_facing, select) &&
           WF_COLLECT(context, triangles, SLICE, list, select, lines);
}

bool wf_select_contours(wf_context *context, const wf_scene *scene, wf_indices *lines) {
    selector select;
    return add_by_facing(context, scene, WF_PI, list_features, &select, lines);
}

bool wf_select_sides_in_sight(wf_context *context, const wf_scene *scene, wf_indices *lines) {
    selector select;
    return add_by_facing(context, scene, 0, list_sides_in_sight, &select, lines);
}

static bool add_seams(wf_context *context, const selector *select, wf_indices *lines) {
    const wf_seams *seams = &select->surface.seams;
    uint32_t first_point = (uint32_t)select->surface.vertex_count;
    for (size_t i = 0; i < seams->count; i++) {
        wf_seam seam = seams->items[i];
        bool drawn_as_edge = (seam.along[0] != WF_NONE && is_feature(select, seam.along[0])) ||
                             (seam.along[1] != WF_NONE && is_feature(select, seam.along[1]));
        const uint32_t line[] = {first_point + seam.ends[0], first_point + seam.ends[1]};
        if (!drawn_as_edge && !WF_APPEND(context, lines, line, 2))
            return false;
    }
    return true;
}

/* The listed edges and then `more`, which is freed, with each edge once. */
static bool add_to_listed(wf_context *context, const wf_mesh *mesh, wf_indices more,
                          wf_indices *lines) {
    wf_indices all = {0};
    if (!WF_RESERVE(context, &all, mesh->edges.count + more.count) ||
        !WF_APPEND(context, &all, mesh->edges.items, mesh->edges.count) ||
        !WF_APPEND(context, &all, more.items, more.count))
        return false;
    wf_free(context, more.items);
    bool added = wf_unique_edges(context, all, WF_PAIRS, mesh->vertices.count, lines);
    wf_free(context, all.items);
    return added;
}

static bool select_features(wf_context *context, const wf_scene *scene, double crease,
                            wf_indices *lines, size_t *edge_indices) {
    selector select;
    wf_indices features = {0};
    if (!add_by_facing(context, scene, crease, list_features, &select, &features))
        return false;
    if (!scene->mesh->edges.count)
        *lines = features;
    else if (!add_to_listed(context, scene->mesh, features, lines))
        return false;
    *edge_indices = lines->count;
    return add_seams(context, &select, lines);
}

static bool select_all(wf_context *context, const wf_mesh *mesh, wf_indices *lines) {
    if (!mesh->edges.count && !mesh->face_ends.count)
        return wf_unique_edges(context, mesh->corners, WF_TRIANGLES, mesh->vertices.count, lines);
    wf_indices sides = {WF_NEW(context, uint32_t, 2 * mesh->corners.count), 0,
                        2 * mesh->corners.count};
    if (!sides.items)
        return false;
    for (size_t face = 0; face < wf_mesh_face_count(mesh); face++) {
        size_t first = wf_mesh_face_start(mesh, face), end = wf_mesh_face_start(mesh, face + 1);
        for (size_t corner = first; corner < end; corner++) {
            sides.items[sides.count++] = mesh->corners.items[corner];
            sides.items[sides.count++] = mesh->corners.items[corner + 1 < end ? corner + 1 : first];
        }
    }
    return add_to_listed(context, mesh, sides, lines);
}

static bool select_listed(wf_context *context, const wf_mesh *mesh, wf_indices *lines) {
    if (mesh->source == WF_SOURCE_SHAPE) /* lists each edge once */
        return WF_APPEND(context, lines, mesh->edges.items, mesh->edges.count);
    return wf_unique_edges(context, mesh->edges, WF_PAIRS, mesh->vertices.count, lines);
}

bool wf_select_lines(wf_context *context, const wf_options *options, const wf_scene *scene,
                     wf_indices *lines, size_t *edge_indices) {
    /* Faces that all lack area have no features, and their sides are all that there is to see. */
    if (options->lines == WF_LINES_FEATURE && scene->surface && scene->surface->corners.count)
        return select_features(context, scene, options->crease, lines, edge_indices);
    bool selected = options->lines == WF_LINES_LISTED ? select_listed(context, scene->mesh, lines)
                                                      : select_all(context, scene->mesh, lines);
    *edge_indices = lines->count;
    return selected;
}
