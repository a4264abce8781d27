#include "core/arrange/split.h"

#include "core/arrange/solids.h"

typedef struct {
    const wf_mesh *mesh;
    uint32_t *of_face, *of_vertex; /* the outer shell of a solid, or WF_NONE */
    uint32_t *part_of_shell;       /* WF_NONE until the solid is met */
    uint32_t latest;               /* the last solid met, which gets what touches none */
    wf_parts parts;
} splitter;

/* Solids are numbered as the file meets them. */
static bool add_run(wf_context *context, splitter *job, uint32_t solid, wf_run run) {
    job->latest = solid == WF_NONE ? job->latest : solid;
    uint32_t *part = &job->part_of_shell[job->latest];
    if (*part == WF_NONE) {
        wf_text name;
        *part = (uint32_t)job->parts.list.count;
        if (!wf_numbered_name(context, job->mesh->parts.list.items[0].name, *part + 1, &name) ||
            !wf_parts_add(context, &job->parts, name, WF_NONE))
            return false;
    }
    run.part = *part;
    return wf_parts_add_run(context, &job->parts, run);
}

/* Listed edges, and faces that mending has dropped, go with a solid that they touch. */
static bool add_runs(wf_context *context, splitter *job) {
    const wf_mesh *mesh = job->mesh;
    const wf_run *old = mesh->parts.runs.items, *end = old + mesh->parts.runs.count;
    uint32_t faces = (uint32_t)wf_mesh_face_count(mesh);
    for (uint32_t face = 0; face < faces; face++) {
        bool fresh = face == 0;
        for (; old + 1 < end && old[1].first_face <= face; old++)
            fresh = true;
        uint32_t solid = job->of_face[face];
        if (solid == WF_NONE)
            solid = job->of_vertex[mesh->corners.items[wf_mesh_face_start(mesh, face)]];
        if ((fresh || solid != job->latest) &&
            !add_run(context, job, solid, (wf_run){face, .colour = old->colour}))
            return false;
    }
    for (uint32_t edge = 0; edge < mesh->edges.count / 2; edge++)
        if (!add_run(context, job, job->of_vertex[mesh->edges.items[2 * (size_t)edge]],
                     (wf_run){faces, edge, .colour = wf_run_of_edge(&mesh->parts, edge)->colour}))
            return false;
    return wf_poll(context, faces / 8);
}

/* For each shell, the solid that it goes with. A flat scrap on the largest is no thing of its own.
 * Null on failure. */
static uint32_t *assign_shells(wf_context *context, const wf_solids *solids, size_t *count) {
    const wf_shell *shells = solids->shells.items;
    uint32_t *owners = WF_NEW(context, uint32_t, solids->shells.count), largest = 0;
    for (uint32_t i = 0; i < solids->shells.count; i++)
        largest = fabs(shells[i].volume) > fabs(shells[largest].volume) ? i : largest;
    for (uint32_t i = 0; owners && i < solids->shells.count; i++) {
        const wf_shell *outer = &shells[shells[i].outer];
        bool scrap = wf_is_sheet(outer) && !wf_is_sheet(&shells[largest]) &&
                     wf_is_in_box_of(&shells[largest], outer);
        owners[i] = scrap ? largest : shells[i].outer;
        *count += owners[i] == i;
    }
    return owners;
}

bool wf_split_into_solids(wf_context *context, wf_model *model) {
    if (!wf_need_solids(context, model))
        return false;
    const wf_solids *solids = model->solids;
    const wf_surface *surface = &model->surface;
    size_t count = 0, index = sizeof(uint32_t);
    const uint32_t *owners = assign_shells(context, solids, &count);
    if (!owners || count < 2)
        return owners != nullptr;
    splitter job = {
        &model->mesh, wf_allocate_filled(context, wf_mesh_face_count(&model->mesh), index, 0xFF),
        wf_allocate_filled(context, model->mesh.vertices.count, index, 0xFF),
        wf_allocate_filled(context, solids->shells.count, index, 0xFF), .latest = owners[0]};
    if (!job.of_face || !job.of_vertex || !job.part_of_shell)
        return false;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        const uint32_t *corners = &surface->corners.items[3 * triangle];
        job.of_face[surface->face_of[triangle]] = job.of_vertex[corners[0]] =
            job.of_vertex[corners[1]] = job.of_vertex[corners[2]] =
                owners[solids->shell_of[triangle]];
    }
    if (!add_runs(context, &job))
        return false;
    wf_free(context, job.of_face);
    wf_free(context, job.of_vertex);
    /* The one part's name, and the names above it, now stand for all of its solids. */
    const wf_parts old = model->mesh.parts;
    wf_subassembly whole = {old.list.items[0].name, 0, (uint32_t)wf_mesh_face_count(&model->mesh)};
    if (!WF_APPEND(context, &job.parts.subassemblies, old.subassemblies.items,
                   old.subassemblies.count) ||
        !WF_PUSH(context, &job.parts.subassemblies, whole))
        return false;
    model->mesh.parts = job.parts;
    return true;
}
