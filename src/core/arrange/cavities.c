/* A shell is a cavity if it lies wholly in the material of another shell of its part, and is wound
 * the other way. Any other shell is a solid, however it is wound and whatever it overlaps.
 * Rays that go up from some points of each shell tell which lies in which. */
#include "core/arrange/cavities.h"

#include "core/base/flat.h"
#include "core/spatial/kd_tree.h"

#include <stdlib.h>

enum { PROBES = 8 }; /* for each shell */

/* One crossing of a shell by a probe's ray. The probe's shell is probe / PROBES. */
typedef struct {
    uint32_t probe, shell;
} crossing;

typedef struct {
    wf_context *context;
    const wf_model *model;
    wf_solids *solids;
    bool *involved; /* for each shell, whether its part has shells that are wound both ways */
    wf_vec3 *probes;
    wf_vec3 corners[3]; /* of the triangle at hand */
    uint32_t shell;     /* and its shell */
    WF_LIST(crossing) crossings;
} nesting;

static bool may_hold(const nesting *job, uint32_t outer, uint32_t inner) {
    const wf_shell *a = &job->solids->shells.items[outer], *b = &job->solids->shells.items[inner];
    const wf_parts *parts = &job->model->mesh.parts;

    return fabs(b->volume) < fabs(a->volume) * (1 - WF_LEAST_ROUNDING) && wf_is_in_box_of(a, b) &&
           wf_run_of_face(parts, a->face)->part == wf_run_of_face(parts, b->face)->part;
}

/* Near the shell's farthest corner toward each corner of its box. They lie at odd places inside
 * triangles, so that a ray does not go through an edge. */
static bool place_probes(wf_context *context, nesting *job) {
    const wf_surface *surface = &job->model->surface;
    size_t count = PROBES * job->solids->shells.count;
    double *reach = WF_NEW(context, double, count);
    if (!reach || !(job->probes = WF_NEW_ZEROED(context, wf_vec3, count)))
        return false;
    for (size_t i = 0; i < count; i++)
        reach[i] = -INFINITY;
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        if (!job->involved[job->solids->shell_of[triangle]])
            continue;
        wf_vec3 side = wf_lerp(wf_surface_corner(surface, 3 * triangle),
                               wf_surface_corner(surface, 3 * triangle + 1), 0.4142135);
        wf_vec3 p = wf_lerp(side, wf_surface_corner(surface, 3 * triangle + 2), 0.3183098);
        for (size_t i = 0, at = PROBES * (size_t)job->solids->shell_of[triangle]; i < PROBES; i++) {
            double own = (i & 1 ? p.x : -p.x) + (i & 2 ? p.y : -p.y) + (i & 4 ? p.z : -p.z);
            if (own > reach[at + i]) {
                reach[at + i] = own;
                job->probes[at + i] = p;
            }
        }
    }
    wf_free(context, reach);
    return wf_poll(context, wf_surface_triangle_count(surface));
}

/* True only to stop the search, on failure. */
static bool note_crossing(const void *user, uint32_t probe) {
    nesting *job = *(nesting *const *)user;
    wf_vec3 p = job->probes[probe];
    wf_vec3 a = wf_sub(job->corners[0], p), b = wf_sub(job->corners[1], p),
            c = wf_sub(job->corners[2], p);
    double u = wf_cross(b, c).z, v = wf_cross(c, a).z, w = wf_cross(a, b).z;
    return probe / PROBES != job->shell && u > 0 && v > 0 && w > 0 &&
           u * a.z + v * b.z + w * c.z > 0 && may_hold(job, job->shell, probe / PROBES) &&
           !WF_PUSH(job->context, &job->crossings, (crossing){probe, job->shell});
}

static bool cast_rays(wf_context *context, nesting *job) {
    const wf_surface *surface = &job->model->surface;
    size_t count = PROBES * job->solids->shells.count;
    wf_vec2 *feet = WF_NEW(context, wf_vec2, count);
    for (size_t i = 0; feet && i < count; i++)
        feet[i] = wf_xy(job->probes[i]);
    wf_kd_tree tree;
    if (!feet || !wf_kd_tree_build(context, &tree, feet, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (job->involved[i / PROBES])
            wf_kd_tree_set(&tree, i, true);
    for (size_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        job->shell = job->solids->shell_of[triangle];
        if (!job->involved[job->shell])
            continue;
        double area = wf_surface_area(surface, triangle).z;
        wf_kd_search search = {.accepts = note_crossing, .user = &job};
        for (size_t i = 0; i < 3; i++) {
            job->corners[i] = wf_surface_corner(surface, 3 * triangle + (area < 0 ? 2 - i : i));
            search.corners[i] = wf_xy(job->corners[i]);
        }
        if ((area != 0 && wf_kd_tree_find(&tree, &search)) || !wf_poll(context, 1 + search.work))
            return false;
    }
    wf_kd_tree_free(context, &tree);
    return true;
}

static int by_shells(const void *first, const void *second) {
    const crossing *a = first, *b = second;
    if (a->probe / PROBES != b->probe / PROBES)
        return a->probe < b->probe ? -1 : 1;
    return wf_compare(a->shell, b->shell);
}

/* Each shell's `outer` becomes the smallest shell that holds it. */
static void offer_holder(wf_shell *shells, uint32_t holder, uint32_t inner) {
    if (shells[inner].outer == inner ||
        fabs(shells[holder].volume) < fabs(shells[shells[inner].outer].volume))
        shells[inner].outer = holder;
}

/* Rays may leave an open shell by its holes, so there it is enough that one does not. */
static void find_holders(const nesting *job) {
    wf_shell *shells = job->solids->shells.items;
    const crossing *at = job->crossings.items, *end = at + job->crossings.count;
    while (at < end) {
        const crossing *first = at;
        unsigned inside = 0;
        for (; at < end && by_shells(first, at) == 0; at++)
            inside ^= 1U << at->probe % PROBES;
        if (shells[first->shell].open ? inside != 0 : inside == (1U << PROBES) - 1)
            offer_holder(shells, first->shell, first->probe / PROBES);
    }
}

/* No ray need find the outer wall of a pipe that has no end faces, so open shells go by their
 * boxes too. Few files have many that are not flat, and the limit keeps the time linear. */
static void find_open_holders(const nesting *job) {
    enum { MOST_HOLDERS = 64 };
    wf_shell *shells = job->solids->shells.items;
    size_t count = job->solids->shells.count;
    for (uint32_t holder = 0, tried = 0; holder < count && tried < MOST_HOLDERS; holder++) {
        if (!shells[holder].open || wf_is_sheet(&shells[holder]))
            continue;
        tried++;
        for (uint32_t inner = 0; inner < count; inner++)
            if (shells[inner].open && may_hold(job, holder, inner))
                offer_holder(shells, holder, inner);
    }
}

/* A shell in a cavity is a solid again, so holders are settled first. They are always larger. */
static bool keep_cavities(wf_context *context, wf_solids *solids) {
    wf_shell *shells = solids->shells.items;
    bool *settled = WF_NEW_ZEROED(context, bool, solids->shells.count);
    uint32_t *chain = WF_NEW(context, uint32_t, solids->shells.count);
    for (uint32_t i = 0; settled && chain && i < solids->shells.count; i++) {
        size_t depth = 0;
        for (uint32_t at = i; !settled[at]; at = shells[at].outer) {
            settled[at] = true;
            chain[depth++] = at;
        }
        while (depth > 0) {
            wf_shell *own = &shells[chain[--depth]];
            const wf_shell *holder = &shells[own->outer];
            if (holder->outer == own->outer && (holder->volume < 0) != (own->volume < 0))
                own->sign = (int8_t)-own->sign;
            else
                own->outer = chain[depth];
        }
    }
    return settled && chain;
}

/* Sets `involved`. False if no shell is involved, and on failure. */
static bool mark_involved(wf_context *context, nesting *job) {
    const wf_parts *parts = &job->model->mesh.parts;
    const wf_shell *shells = job->solids->shells.items;
    size_t count = job->solids->shells.count;
    uint8_t *windings = WF_NEW_ZEROED(context, uint8_t, parts->list.count);
    if (!windings || !(job->involved = WF_NEW(context, bool, count)))
        return false;
    for (size_t i = 0; i < count; i++)
        windings[wf_run_of_face(parts, shells[i].face)->part] |= shells[i].volume < 0 ? 1 : 2;
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= job->involved[i] = windings[wf_run_of_face(parts, shells[i].face)->part] == 3;
    return any;
}

bool wf_find_cavities(wf_context *context, const wf_model *model, wf_solids *solids) {
    size_t mark = wf_memory_mark(context);
    nesting job = {context, model, .solids = solids};
    if (!mark_involved(context, &job))
        return !wf_failed(context);
    if (!place_probes(context, &job) || !cast_rays(context, &job))
        return false;
    if (job.crossings.count > 0) {
        qsort(job.crossings.items, job.crossings.count, sizeof(crossing), by_shells);
        find_holders(&job);
    }
    find_open_holders(&job);
    bool kept = keep_cavities(context, solids);
    wf_free_since(context, mark, nullptr);
    return kept;
}
