#include "core/seams/seams.h"

#include "core/hide/soundness.h"
#include "core/seams/sifted_pairs.h"
#include "core/seams/visible_pairs.h"

static bool is_beside_canvas(const wf_view *view, wf_triangle corners) {
    wf_box canvas = {{0, 0, -INFINITY}, {view->width, view->height, INFINITY}};
    return wf_box_overlap(wf_box_around(*corners.a, *corners.b, *corners.c), canvas) < 0;
}

static bool culls_from_outside(const wf_near_pairs *pairs) {
    return pairs->cover && !pairs->scene->reaches_behind_eye;
}

/* Marks the surface's triangles that are wholly hidden or off the canvas. One that is seen edge-on
 * from outside counts as hidden, as a seam in it lies behind its face's own outline. Null if none
 * can be, or on failure. */
static const bool *mark_unseen(wf_context *context, const wf_near_pairs *pairs) {
    const wf_scene scene = *pairs->scene;
    if (!pairs->cover && !scene.leaves_canvas)
        return nullptr;
    const bool *covered = pairs->cover ? scene.covered : nullptr;
    bool skips_edge_on = culls_from_outside(pairs);
    size_t count = wf_surface_triangle_count(scene.surface);
    bool *unseen = wf_allocate_filled(context, count, sizeof *unseen, true);
    for (uint32_t i = 0; unseen && i < scene.corners.count / 3; i++) {
        uint32_t source = wf_scene_source(&scene, i);
        if (source < count) /* else it is of a section's cap */
            unseen[source] &=
                (covered && covered[i]) || (skips_edge_on && scene.facing[source] == 0) ||
                (scene.leaves_canvas && is_beside_canvas(scene.view, wf_scene_triangle(&scene, i)));
    }
    return unseen;
}

static bool list_all(wf_context *context, size_t count, const bool *skipped, wf_contacts *meeting) {
    wf_indices *all = &meeting->with_higher;
    if (!WF_RESERVE(context, all, count))
        return false;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        all->items[all->count] = triangle;
        all->count += !(skipped && skipped[triangle]);
    }
    meeting->with_lower = *all;
    return true;
}

static bool find_contacts(wf_context *context, const bool *skipped, wf_near_pairs *pairs) {
    const wf_surface *surface = pairs->scene->surface;
    pairs->contacts = (wf_contacts){};
    /* Where each triangle is a group of its own, all of them meet another. */
    return pairs->groups.count == wf_surface_triangle_count(surface)
               ? list_all(context, pairs->groups.count, skipped, &pairs->contacts)
               : wf_broad_phase(context, surface, pairs->groups.of, skipped, &pairs->contacts);
}

/* `crowded` gets some triangles that meet very many others, if such abound. */
static bool build_tree(wf_context *context, wf_near_pairs *pairs, wf_indices *crowded) {
    return wf_near_pairs_build(context, pairs) && wf_near_pairs_sample(context, pairs, crowded);
}

/* Up to this size, the broad phase would cost more than it saves the sieve. */
static bool sift(wf_context *context, const bool *skipped, wf_near_pairs *pairs, wf_seams *seams,
                 bool *done) {
    enum { MOST_SIFTED_WHOLE = 1 << 15 };
    size_t count = wf_surface_triangle_count(pairs->scene->surface);
    if (count > MOST_SIFTED_WHOLE)
        return find_contacts(context, skipped, pairs) &&
               wf_intersect_sifted_pairs(context, pairs, seams, done);
    return list_all(context, count, skipped, &pairs->contacts) &&
           wf_intersect_sifted_pairs(context, pairs, seams, done) &&
           (*done || find_contacts(context, skipped, pairs));
}

static bool search(wf_context *context, const bool *skipped, wf_near_pairs *pairs,
                   wf_seams *seams) {
    wf_indices crowded = {};
    bool done = false, regrouped = false;
    if (wf_failed(context) || !sift(context, skipped, pairs, seams, &done) || done)
        return !wf_failed(context);
    if (!build_tree(context, pairs, &crowded) ||
        (crowded.count &&
         !wf_regroup(context, pairs->scene->surface, crowded, &pairs->groups, &regrouped)) ||
        (regrouped &&
         !(find_contacts(context, skipped, pairs) && build_tree(context, pairs, &crowded))))
        return false;
    if (crowded.count && culls_from_outside(pairs) &&
        !wf_intersect_visible_pairs(context, pairs, seams, &done))
        return false;
    return done || wf_intersect_near_pairs(context, pairs, seams);
}

static bool find_seams(wf_context *context, wf_near_pairs pairs, bool for_any_view,
                       wf_seams *seams) {
    const wf_surface *surface = pairs.scene->surface;
    if (surface->seams)
        return surface->seam_count == 0 ||
               WF_APPEND(context, seams, surface->seams, surface->seam_count);
    size_t mark = wf_memory_mark(context);
    if (!wf_group_by_shells(context, pairs.scene, &pairs.groups) ||
        (pairs.groups.count > 1 &&
         !search(context, for_any_view ? nullptr : mark_unseen(context, &pairs), &pairs, seams)))
        return false;
    wf_free_since(context, mark, seams->items);
    return true;
}

bool wf_find_seams(wf_context *context, const wf_scene *scene, const wf_hi_z *cover,
                   wf_seams *seams) {
    return find_seams(context, (wf_near_pairs){scene, .cover = cover}, false, seams);
}

bool wf_keep_seams(wf_context *context, const wf_scene *scene, wf_surface *surface) {
    wf_seams seams = {};
    surface->soundness = wf_judge_shells(context, scene);
    if (!surface->soundness ||
        !find_seams(context, (wf_near_pairs){scene, .cover = nullptr}, true, &seams) ||
        !WF_RESERVE(context, &seams, 1))
        return false;
    surface->seams = seams.items;
    surface->seam_count = seams.count;
    return true;
}
