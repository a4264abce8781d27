/* A vertex on the plane counts as cut away. So each triangle that is cut has just one side that
 * leads out of the half that stays and one that leads back, and contours follow from adjacency
 * alone, wherever the plane lies. */
#include "core/arrange/section.h"

#include "core/arrange/caps.h"
#include "core/arrange/clip.h"

#include <stdlib.h>

typedef struct {
    const wf_model *model;
    wf_knife knife;
    wf_section *section;
    size_t cut_count; /* of triangles */
    wf_chord_list chords;
    wf_caps caps;
} cutter;

/* The plane's own axes go anticlockwise, as seen from beyond `at`. */
static wf_vec2 flatten(wf_plane plane, wf_vec3 point) {
    return (wf_vec2){wf_coordinate(point, (plane.axis + 1) % 3),
                     wf_coordinate(point, (plane.axis + 2) % 3)};
}

static wf_vec3 lift(wf_plane plane, wf_vec2 p) {
    return plane.axis == 0   ? (wf_vec3){plane.at, p.x, p.y}
           : plane.axis == 1 ? (wf_vec3){p.y, plane.at, p.x}
                             : (wf_vec3){p.x, p.y, plane.at};
}

static const wf_run *run_of_solid(const cutter *job, uint32_t solid) {
    return wf_run_of_face(&job->model->mesh.parts, job->model->solids->shells.items[solid].face);
}

static uint32_t part_of_solid(const cutter *job, uint32_t solid) {
    return solid == WF_NONE ? WF_NONE : run_of_solid(job, solid)->part;
}

/* ---- Contours ---- */

static inline bool stays(const cutter *job, uint32_t corner) {
    return job->knife.sides[job->model->surface.corners.items[corner]] < 0;
}

/* The other side of its triangle that the plane cuts. */
static uint32_t other_cut_side(const cutter *job, uint32_t side) {
    uint32_t next = wf_next_half_edge(side), last = wf_opposite_corner(side);
    return stays(job, next) != stays(job, last) ? next : last;
}

static wf_vec2 crossing_on(const cutter *job, uint32_t side) {
    const uint32_t *corners = job->model->surface.corners.items;
    uint32_t a = corners[side], b = corners[wf_next_half_edge(side)];
    bool leaves = stays(job, side);
    return flatten(job->knife.plane,
                   wf_knife_crossing(&job->knife, leaves ? a : b, leaves ? b : a));
}

static bool add_line(wf_context *context, const cutter *job, wf_cap_border border) {
    const wf_surface *surface = &job->model->surface;
    wf_normal normal = surface->normals[border.triangle];
    float sign = (float)wf_outward_sign(job->model->solids, border.triangle);
    wf_section_line line = {
        lift(job->knife.plane, border.from),
        lift(job->knife.plane, border.to),
        wf_run_of_face(&job->model->mesh.parts, surface->face_of[border.triangle])->part,
        part_of_solid(job, border.left),
        part_of_solid(job, border.right),
        {sign * normal.x, sign * normal.y, sign * normal.z}};
    return (line.left == line.right && line.left != WF_NONE) ||
           WF_PUSH(context, &job->section->lines, line);
}

/* Adds a chord for each triangle from the one that `entry` leads into, until the contour ends or
 * comes to a triangle that is done. Sets `entry` to WF_NONE if it ends. */
static bool follow(wf_context *context, cutter *job, uint32_t *entry, bool *done) {
    const uint32_t *radial = job->model->surface.radial;
    while (*entry != WF_NONE && !done[*entry / 3]) {
        uint32_t exit = other_cut_side(job, *entry);
        wf_chord chord = {crossing_on(job, *entry), crossing_on(job, exit), exit / 3, false};
        done[exit / 3] = true;
        job->cut_count++;
        if (!WF_PUSH(context, &job->chords, chord) || !wf_poll(context, 1))
            return false;
        *entry = radial[exit] == exit ? WF_NONE : radial[exit];
    }
    return true;
}

/* Keeps the chords of a closed contour for the caps. One that is open is only drawn. */
static bool trace_contour(wf_context *context, cutter *job, uint32_t triangle, bool *done) {
    bool leaves = wf_outward_sign(job->model->solids, triangle) * job->knife.plane.side < 0;
    uint32_t start = 3 * triangle;
    while (stays(job, start) != leaves || stays(job, wf_next_half_edge(start)) == leaves)
        start++;
    size_t first = job->chords.count;
    uint32_t entry = start;
    if (!follow(context, job, &entry, done))
        return false;
    job->chords.items[first].starts_loop = true;
    if (entry == start)
        return true;
    for (size_t i = first; i < job->chords.count; i++) {
        wf_chord own = job->chords.items[i];
        if (!add_line(context, job,
                      (wf_cap_border){own.from, own.to, WF_NONE, WF_NONE, own.triangle}))
            return false;
    }
    job->chords.count = first;
    return true;
}

static bool trace_contours(wf_context *context, cutter *job) {
    size_t count = wf_surface_triangle_count(&job->model->surface);
    bool *done = WF_NEW_ZEROED(context, bool, count);
    for (uint32_t i = 0; done && i < count; i++) {
        int staying = stays(job, 3 * i) + stays(job, 3 * i + 1) + stays(job, 3 * i + 2);
        if (staying != 0 && staying != 3 && !done[i] && !trace_contour(context, job, i, done))
            return false;
    }
    wf_free(context, done);
    return !wf_failed(context);
}

/* ---- Hatch patterns ---- */

typedef struct {
    uint32_t part, earlier;
    double gap;
} adjacency;

static int by_part(const void *first, const void *second) {
    const adjacency *a = first, *b = second;
    return a->part != b->part ? (a->part < b->part ? -1 : 1)
                              : (a->earlier > b->earlier) - (a->earlier < b->earlier);
}

/* Greedy graph colouring. A part takes a pattern that no neighbour has, and if it can the direction
 * that the nearest ones have not. Patterns of one direction are alike in their lowest bit. */
static void colour_graph(const adjacency *all, size_t count, double near, uint8_t *patterns) {
    for (const adjacency *at = all, *end = all + count; at < end;) {
        uint32_t part = at->part;
        double costs[WF_HATCH_PATTERNS] = {0};
        for (; at < end && at->part == part; at++) {
            double weight = near / (near + fabs(at->gap));
            for (size_t i = patterns[at->earlier] % 2; i < WF_HATCH_PATTERNS; i += 2)
                costs[i] = wf_max(costs[i], weight * (i == patterns[at->earlier] ? 1000 : 1));
        }
        for (size_t i = 1; i < WF_HATCH_PATTERNS; i++)
            patterns[part] = costs[i] < costs[patterns[part]] ? (uint8_t)i : patterns[part];
    }
}

static bool choose_patterns(wf_context *context, const cutter *job) {
    const wf_mesh *mesh = &job->model->mesh;
    adjacency *all = WF_NEW(context, adjacency, job->caps.neighbours.count);
    job->section->pattern_of_part = WF_NEW_ZEROED(context, uint8_t, mesh->parts.list.count);
    if (!all || !job->section->pattern_of_part)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < job->caps.neighbours.count; i++) {
        wf_cap_neighbours pair = job->caps.neighbours.items[i];
        uint32_t a = part_of_solid(job, pair.solids[0]), b = part_of_solid(job, pair.solids[1]);
        if (a != b)
            all[count++] = (adjacency){a < b ? b : a, a < b ? a : b, pair.gap};
    }
    qsort(all, count, sizeof *all, by_part);
    colour_graph(all, count, wf_box_diagonal(mesh->bounds) / 100, job->section->pattern_of_part);
    wf_free(context, all);
    return true;
}

/* ---- The model that is left ---- */

/* Caps face the side that is cut away. They are linked to nothing, and only hide and are filled. */
static bool add_caps(wf_context *context, const cutter *job, wf_rebuild *built) {
    wf_plane plane = job->knife.plane;
    float side = (float)plane.side;
    wf_normal normal = {plane.axis == 0 ? side : 0, plane.axis == 1 ? side : 0,
                        plane.axis == 2 ? side : 0};
    wf_mesh *mesh = &built->mesh;
    job->section->first_triangle = wf_surface_triangle_count(&built->surface);
    for (size_t i = 0; i < job->caps.triangles.count; i++) {
        const wf_cap_triangle *own = &job->caps.triangles.items[i];
        uint32_t first = (uint32_t)mesh->vertices.count;
        const uint32_t corners[] = {first, first + 1 + (side < 0), first + 2 - (side < 0)};
        const wf_vec3 points[] = {lift(plane, own->corners[0]), lift(plane, own->corners[1]),
                                  lift(plane, own->corners[2])};
        wf_rebuild_triangle(built, corners, normal, (uint32_t)wf_mesh_face_count(mesh));
        if (!wf_rebuild_run(context, built, *run_of_solid(job, own->solid)) ||
            !WF_APPEND(context, &mesh->vertices, points, 3) ||
            !WF_APPEND(context, &mesh->corners, corners, 3) || !wf_mesh_end_face(context, mesh, 3))
            return false;
    }
    return true;
}

static bool find_caps(wf_context *context, cutter *job) {
    double slack = WF_TOUCHING * wf_box_diagonal(job->model->mesh.bounds);
    if (!trace_contours(context, job) ||
        !wf_find_caps(context, job->model->solids, job->chords, slack, &job->caps))
        return false;
    WF_LIST_FREE(context, &job->chords);
    job->section->area = job->caps.area;
    for (size_t i = 0; i < job->caps.borders.count; i++)
        if (!add_line(context, job, job->caps.borders.items[i]))
            return false;
    return choose_patterns(context, job);
}

bool wf_take_section(wf_context *context, wf_model *model, wf_section *section) {
    bool has_faces = model->mesh.corners.count > 0;
    cutter job = {model, .section = section};
    if ((has_faces && !wf_need_solids(context, model)) ||
        !wf_knife_for(context, model, section->plane, &job.knife) ||
        (has_faces && !find_caps(context, &job)))
        return false;
    size_t triangles =
        wf_surface_triangle_count(&model->surface) + job.cut_count + job.caps.triangles.count;
    wf_rebuild built;
    return wf_rebuild_begin(context, model, triangles, &built) &&
           wf_clip_model(context, &job.knife, &built) && add_caps(context, &job, &built) &&
           wf_rebuild_finish(context, &built, model);
}
