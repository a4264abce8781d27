/* The triangles are put into groups that cannot cut themselves, and only pairs from two groups are
 * tested. A sound shell is one group. In any other, each triangle is a group of its own. */
#include "core/seams/seams.h"

#include "core/seams/near_pairs.h"
#include "core/seams/self_crossing.h"
#include "core/seams/visible_pairs.h"
#include "core/surface/shells.h"

enum {
    /* An edge with more faces than this gets a group for them. */
    MOST_FACES_UNGROUPED = 8,
};

/* Returns each triangle's group, or NULL on failure. */
static uint32_t *group_triangles(wf_context *context, const wf_scene *scene, const uint32_t *shells,
                                 size_t *group_count) {
    size_t count = wf_surface_triangle_count(scene->surface);
    bool *suspect = WF_NEW_ZEROED(context, bool, count);
    uint32_t *groups = WF_NEW(context, uint32_t, count);
    if (wf_failed(context) || !wf_suspect_shells(context, scene, shells, suspect))
        return NULL;
    *group_count = 0;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        groups[triangle] = suspect[shells[triangle]] ? triangle : shells[triangle];
        *group_count += groups[triangle] == triangle;
    }
    wf_free(context, suspect);
    return groups;
}

/* Triangles on one edge cannot cut each other, though their boxes all overlap. Returns whether it
 * has made any group of such. */
static bool group_crowded_edges(const wf_surface *surface, uint32_t *groups) {
    const uint32_t *radial = surface->radial;
    uint32_t first_group = (uint32_t)wf_surface_triangle_count(surface), group = first_group;
    for (uint32_t leader = 0; leader < surface->corners.count; leader++) {
        size_t faces = 1;
        if (radial[leader] > leader)
            for (uint32_t other = radial[leader]; other != leader; other = radial[other])
                faces++;
        if (faces <= MOST_FACES_UNGROUPED)
            continue;
        for (uint32_t other = leader; faces-- > 0; other = radial[other])
            groups[other / 3] = group;
        group++;
    }
    return group > first_group;
}

static bool find_near_pairs(wf_context *context, const bool *skipped, wf_near_pairs *pairs,
                            bool *abound) {
    pairs->contacts = (wf_contacts){0};
    return wf_broad_phase(context, pairs->surface, pairs->groups, skipped, &pairs->contacts) &&
           wf_near_pairs_build(context, pairs) && wf_near_pairs_abound(context, pairs, abound);
}

bool wf_find_seams(wf_context *context, const wf_scene *scene, bool visible_only, wf_seams *seams) {
    const wf_surface *surface = scene->surface;
    if (surface->seams)
        return surface->seam_count == 0 ||
               WF_APPEND(context, seams, surface->seams, surface->seam_count);
    const bool *skipped = visible_only ? scene->covered : NULL;
    size_t mark = wf_memory_mark(context), count;
    const uint32_t *shells = wf_label_shells(context, surface, &count);
    uint32_t *groups = shells ? group_triangles(context, scene, shells, &count) : NULL;
    if (!groups)
        return false;
    wf_near_pairs pairs = {surface, shells, .groups = groups};
    bool abound = false;
    if ((count > 1 && !find_near_pairs(context, skipped, &pairs, &abound)) ||
        (abound && group_crowded_edges(surface, groups) &&
         !find_near_pairs(context, skipped, &pairs, &abound)))
        return false;
    if (!(abound && visible_only && !scene->reaches_behind_eye
              ? wf_intersect_visible_pairs(context, scene, &pairs, seams)
              : wf_intersect_near_pairs(context, &pairs, seams)))
        return false;
    wf_free_since(context, mark, seams->items);
    return true;
}

bool wf_keep_seams(wf_context *context, const wf_scene *scene, wf_surface *surface) {
    wf_seams seams = {0};
    if (!wf_find_seams(context, scene, false, &seams) || !WF_RESERVE(context, &seams, 1))
        return false;
    surface->seams = seams.items;
    surface->seam_count = seams.count;
    return true;
}
