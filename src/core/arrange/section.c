/* Finds the caps, clips the model, and puts the two together. */
#include "core/arrange/section.h"

#include "core/arrange/caps.h"
#include "core/arrange/hatchings.h"

typedef struct {
    const wf_model *model;
    wf_knife knife;
    wf_section *section;
    wf_contours contours;
    wf_caps caps;
} cutter;

static uint32_t part_of_solid(const cutter *job, uint32_t solid) {
    return solid == WF_NONE ? WF_NONE
                            : wf_run_of_shell(job->model, job->model->solids, solid)->part;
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

/* Caps face the side that is cut away. They are linked to nothing, and only hide and are filled. */
static bool add_caps(wf_context *context, const cutter *job, wf_rebuild *built) {
    wf_plane plane = job->knife.plane;
    float side = (float)plane.side;
    wf_normal normal = {plane.axis == 0 ? side : 0, plane.axis == 1 ? side : 0,
                        plane.axis == 2 ? side : 0};
    wf_mesh *mesh = &built->mesh;
    built->surface.cap_count = job->caps.triangles.count;
    for (size_t i = 0; i < job->caps.triangles.count; i++) {
        const wf_cap_triangle *own = &job->caps.triangles.items[i];
        uint32_t first = (uint32_t)mesh->vertices.count;
        const uint32_t corners[] = {first, first + 1 + (side < 0), first + 2 - (side < 0)};
        const wf_vec3 points[] = {wf_lift(plane, own->corners[0]), wf_lift(plane, own->corners[1]),
                                  wf_lift(plane, own->corners[2])};
        wf_rebuild_triangle(built, corners, normal, (uint32_t)wf_mesh_face_count(mesh));
        if (!wf_rebuild_run(context, built,
                            *wf_run_of_shell(job->model, job->model->solids, own->solid)) ||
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
    if (!WF_RESERVE(context, &job->section->lines,
                    job->contours.open.count + job->caps.borders.count))
        return false;
    for (size_t i = 0; i < job->caps.borders.count; i++)
        if (!add_line(context, job, job->caps.borders.items[i]))
            return false;
    job->section->hatching_of_part = wf_choose_hatchings(context, job->model, &job->caps);
    return job->section->hatching_of_part;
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
    if (!wf_clip_model(context, &job.knife, &built))
        return false;
    size_t vertices = built.mesh.vertices.count;
    if (!add_caps(context, &job, &built) || !wf_rebuild_finish(context, &built, model))
        return false;
    /* The caps' own corners are no vertices to label. */
    memset(model->mesh.used + vertices, 0, model->mesh.vertices.count - vertices);
    return true;
}
