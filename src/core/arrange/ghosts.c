#include "core/arrange/ghosts.h"

#include "core/arrange/clip.h"
#include "core/arrange/facts.h"
#include "core/arrange/place.h"
#include "core/arrange/separate.h"

/* A ghost has its object's name, which instances share. */
static const wf_part_facts *owner_of(const wf_arrangement *arrangement,
                                     const wf_part_facts *ghost) {
    const wf_part_facts *best = arrangement->parts.items, *end = best + arrangement->parts.count;
    for (const wf_part_facts *part = best + 1; part < end; part++) {
        int named = (wf_text_compare(part->name, ghost->name) == 0) -
                    (wf_text_compare(best->name, ghost->name) == 0);
        if (named > 0 || (named == 0 && wf_box_overlap(part->bounds, ghost->bounds) >
                                            wf_box_overlap(best->bounds, ghost->bounds)))
            best = part;
    }
    return best;
}

static bool replace_ghosts(wf_context *context, const wf_mesh *ghosts, wf_mesh *mesh) {
    mesh->ghosts = ghosts->corners.count ? WF_NEW(context, wf_mesh, 1) : nullptr;
    if (mesh->ghosts)
        *mesh->ghosts = *ghosts;
    return !wf_failed(context);
}

bool wf_place_ghosts(wf_context *context, const wf_arrangement *arrangement, wf_mesh *mesh) {
    wf_model model = {.mesh = *mesh->ghosts};
    wf_arrangement own = {};
    if (!wf_list_parts(context, &model.mesh, &own))
        return false;
    for (wf_part_facts *ghost = own.parts.items; ghost != WF_END(&own.parts); ghost++) {
        const wf_part_facts *owner = owner_of(arrangement, ghost);
        ghost->drawn = owner->drawn;
        ghost->offset = owner->offset;
        if (!wf_poll(context, arrangement->parts.count))
            return false;
    }
    return wf_place_parts(context, own.parts.items, &model) &&
           replace_ghosts(context, &model.mesh, mesh);
}

bool wf_cut_ghosts(wf_context *context, wf_plane plane, wf_mesh *mesh) {
    wf_model model = {.mesh = *mesh->ghosts};
    wf_knife knife;
    wf_rebuild built;
    return wf_need_surface(context, &model) && wf_separate_solids(context, &model) &&
           wf_knife_for(context, &model, plane, &knife) &&
           wf_rebuild_begin(context, &model, 2 * wf_surface_triangle_count(&model.surface),
                            &built) &&
           wf_clip_model(context, &knife, &built) && wf_rebuild_finish(context, &built, &model) &&
           replace_ghosts(context, &model.mesh, mesh);
}
