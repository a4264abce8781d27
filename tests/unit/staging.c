#include "staging.h"

#include "families.h"
#include "trial.h"

#include "core/surface/build.h"

#include <stdio.h>

void add_box(specimen *mesh, wf_vec3 middle, wf_vec3 half, double turn) {
    wf_vec3 along = {cos(turn), sin(turn), 0}, across = {-along.y, along.x, 0};
    const wf_vec3 edges[] = {
        wf_scale(along, 2 * half.x), wf_scale(across, 2 * half.y), {0, 0, 2 * half.z}};
    add_block(mesh, middle, edges);
}

void stage_at(wf_context *context, const specimen *given, double rho, double d, staging *own) {
    wf_bytes input = specimen_text(given, false);
    wf_options body = {};
    wf_vec3 toward = wf_unit((wf_vec3){3, 2, 2}), right = wf_unit((wf_vec3){-2, 3, 0});
    *own = (staging){.view = {.camera = {.rho = rho, .d = d, .center = {500, 500}},
                              .width = 1000,
                              .height = 1000,
                              .right = right,
                              .up = wf_cross(toward, right),
                              .toward = toward,
                              .near_z = rho - 1e-6}};
    assert_true(
        read_mesh(context, (wf_text){input.data, input.size}, WF_FORMAT_DETECT, &own->mesh, &body));
    assert_true(wf_mesh_finish(context, &own->mesh) &&
                wf_surface_build(context, &own->mesh, &own->surface) &&
                wf_scene_project(context, &own->view, &own->mesh, &own->surface, &own->scene) &&
                wf_cover_find(context, &own->scene, own->mesh.corners.count, &own->cover));
    free_bytes(input);
}

void stage(wf_context *context, const specimen *given, staging *own) {
    stage_at(context, given, 9, 2000, own);
}

void audit(specimen *mesh, const char *name) {
    tally total = {};
    trial test = {.input = specimen_text(mesh, false),
                  .compare_ways = true,
                  .view = "theta=0.6 phi=1.1 up=z width=1000",
                  .plan = {mesh, WANT_FEATURES, WF_PI / 6, .samples = 300}};
    snprintf(test.name, sizeof test.name, "%s", name);
    answer features = run_trial(&test, &total);
    test.plan.kind = WANT_ALL;
    answer all = run_trial(&test, &total);
    assert_tally(&total);
    free_answer(&features);
    free_answer(&all);
    free_bytes(test.input);
    free_specimen(mesh);
}

void add_drum(specimen *mesh, size_t rim) {
    size_t top = mesh->vertices.count, bottom = top + rim;
    for (size_t i = 0; i < 2 * rim; i++) {
        double angle = 2 * WF_PI * (double)i / (double)rim;
        add_vertex(mesh, (wf_vec3){cos(angle), sin(angle), i < rim ? 1 : -1});
    }
    size_t hub = add_vertex(mesh, (wf_vec3){0, 0, -1});
    for (size_t i = 0; i < rim; i++) {
        size_t next = (i + 1) % rim;
        add_triangle(mesh, bottom + i, bottom + next, top + next);
        add_triangle(mesh, bottom + i, top + next, top + i);
        add_triangle(mesh, hub, bottom + next, bottom + i);
    }
    for (size_t i = 1; i < rim / 2; i++) {
        add_triangle(mesh, i == 1 ? top : top + rim + 1 - i, top + i, top + rim - i);
        add_triangle(mesh, top + i, top + i + 1, top + rim - i);
    }
}

void place(specimen *mesh, size_t first, double turn, double tilt, double shift) {
    for (wf_vec3 *p = mesh->vertices.items + first; p != WF_END(&mesh->vertices); p++) {
        double x = p->x * cos(turn) - p->y * sin(turn), y = p->x * sin(turn) + p->y * cos(turn);
        *p = (wf_vec3){(float)(x + shift), (float)(y * cos(tilt) - p->z * sin(tilt)),
                       (float)(y * sin(tilt) + p->z * cos(tilt))};
    }
}
