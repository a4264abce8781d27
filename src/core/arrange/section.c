/* Finds the caps, clips the model, and puts the two together. */
#include "core/arrange/section.h"

#include "core/arrange/caps.h"
#include "core/arrange/clip.h"

#include <stdlib.h>

typedef struct {
    const wf_model *model;
    wf_knife knife;
    wf_section *section;
    wf_contours contours;
    wf_caps caps;
} cutter;

static const wf_run *run_of_solid(const cutter *job, uint32_t solid) {
    return wf_run_of_face(&job->model->mesh.parts, job->model->solids->shells.items[solid].face);
}

static uint32_t part_of_solid(const cutter *job, uint32_t solid) {
    return solid == WF_NONE ? WF_NONE : run_of_solid(job, solid)->part;
}

static bool add_line(wf_context *context, const cutter *job, wf_cap_border border) {
    const wf_surface *surface = &job->model->surface;
    wf_normal normal = surface->normals[border.triangle];
    float sign = (float)wf_outward_sign(job->model->solids, border.triangle);
    wf_section_line line = {
        wf_lift(job->knife.plane, border.from),
        wf_lift(job->knife.plane, border.to),
        wf_run_of_face(&job->model->mesh.parts, surface->face_of[border.triangle])->part,
        part_of_solid(job, border.left),
        part_of_solid(job, border.right),
        {sign * normal.x, sign * normal.y, sign * normal.z}};
    return (line.left == line.right && line.left != WF_NONE) ||
           WF_PUSH(context, &job->section->lines, line);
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
        const wf_vec3 points[] = {wf_lift(plane, own->corners[0]), wf_lift(plane, own->corners[1]),
                                  wf_lift(plane, own->corners[2])};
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
    if (!wf_trace_contours(context, job->model, &job->knife, &job->contours) ||
        !wf_find_caps(context, job->model->solids, job->contours.closed, slack, &job->caps))
        return false;
    for (size_t i = 0; i < job->contours.open.count; i++) {
        wf_chord own = job->contours.open.items[i];
        if (!add_line(context, job,
                      (wf_cap_border){own.from, own.to, WF_NONE, WF_NONE, own.triangle}))
            return false;
    }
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
    size_t triangles = wf_surface_triangle_count(&model->surface) + job.contours.closed.count +
                       job.contours.open.count + job.caps.triangles.count;
    wf_rebuild built;
    if (!wf_rebuild_begin(context, model, triangles, &built))
        return false;
    built.surface.uncut_count = wf_surface_triangle_count(&model->surface);
    built.surface.cut_axis = section->plane.axis;
    built.surface.cut_at = section->plane.at;
    return wf_clip_model(context, &job.knife, &built) && add_caps(context, &job, &built) &&
           wf_rebuild_finish(context, &built, model);
}
