/* A test of winding numbers along a grid of rays.
 *
 * Along any ray, the faces of a sound shell take turns: one toward the eye, one away. Where a shell
 * passes through itself, two in a row face the same way, or a stretch is inside out. Casting
 * the rays costs a small share of an exact search. */
#include "core/hide/soundness.h"

#include "core/base/parallel.h"
#include "core/hide/rays.h"
#include "core/hide/survey.h"
#include "core/surface/shells.h"

#include <string.h>

enum {
    SLICE = 1 << 13,
    SAMPLES = 250,
    /* Up to these numbers of triangles, a mesh is spared the rays and gets the exact search. */
    MOST_OF_ANY = 1000,
    MOST_EVENLY_CUT = 20000,
    MOST_WITH_SHEETS = 50000,
    MANY_SHELLS = 8,
    FEWEST_RAYS = 4, /* through a shell, to tell its outside by */
};

/* What the rays have found of one shell. */
typedef struct {
    uint32_t entries[2]; /* rays that met it first one way round, and the other */
    uint32_t strays;     /* rays that hit it an odd number of times, and so prove nothing */
    bool repeats;
    bool was_open;         /* before a section cut it; set only in a section */
    uint32_t front_strays; /* those that meet its front first, and so not through a section */
    bool is_small;         /* too few rays met it to tell its outside */
    double volume;         /* set only then; six times as large, and signed */
} evidence;

static void judge_ray(const wf_hit *hits, size_t count, evidence *shells) {
    for (size_t first = 0, end; first < count; first = end) {
        uint32_t shell = wf_hit_shell(hits[first]);
        bool repeats = false, clockwise = wf_hit_is_clockwise(hits[first]);
        for (end = first + 1; end < count && wf_hit_shell(hits[end]) == shell; end++)
            repeats |= wf_hit_is_clockwise(hits[end]) == wf_hit_is_clockwise(hits[end - 1]);
        if ((end - first) % 2) {
            shells[shell].strays++;
            shells[shell].front_strays += !clockwise;
        } else {
            shells[shell].entries[clockwise]++;
            shells[shell].repeats |= repeats;
        }
    }
}

/* Sweeps and sculptures have even, plump triangles. They often graze themselves between two rays,
 * and are quick to search. Neither holds for what a CAD kernel exports. Judges by one
 * triangle in so many. */
static bool is_evenly_cut(const wf_surface *surface, size_t one_in) {
    enum { UNEVEN = 4, SLENDER = 60 };
    size_t samples = wf_surface_triangle_count(surface) / one_in;
    double areas = 0, squared_areas = 0, squared_lengths = 0;
    for (size_t i = 0; i < samples; i++) {
        size_t triangle = wf_one_of_group(i, one_in);
        double area = wf_length(wf_surface_area(surface, triangle));
        areas += area;
        squared_areas += area * area;
        squared_lengths += wf_longest_side_squared(surface, triangle);
    }
    return (double)samples * squared_areas < UNEVEN * areas * areas &&
           squared_lengths < SLENDER * areas;
}

/* A section is to cost no more than the whole. */
static size_t whole_count(const wf_surface *surface) {
    return wf_max_size(wf_surface_triangle_count(surface), surface->uncut_count);
}

/* Rays cannot judge a sheet, which has no inside. A few strays are only cracks, or a scan's holes.
 */
static bool is_sheet(const wf_surface *surface, evidence own) {
    size_t strays = surface->uncut_count ? own.front_strays : own.strays;
    return whole_count(surface) <= MOST_WITH_SHEETS && (own.was_open || !surface->uncut_count) &&
           4 * strays > own.entries[0] + own.entries[1];
}

static void find_borders_off_the_cut(const wf_surface *surface, const uint32_t *shells,
                                     evidence *found) {
    const uint32_t *corners = surface->corners.items;
    for (uint32_t own = 0; own < surface->corners.count; own++)
        if (surface->radial[own] == own &&
            !wf_lies_in_cut(surface, corners[own], corners[wf_next_half_edge(own)]))
            found[shells[own / 3]].was_open = true;
}

/* A small shell's volume tells its outside, unless a fold shows that it is crumpled. */
static void orient_small_shells(const wf_surface *surface, evidence *found, wf_soundness *verdict) {
    for (uint32_t triangle = 0; triangle < wf_surface_triangle_count(surface); triangle++) {
        uint32_t shell = verdict->shells[triangle];
        if (!found[shell].is_small)
            continue;
        double volume = found[shell].volume += wf_cone_volume(surface, triangle, shell);
        for (uint32_t own = 3 * triangle; own < 3 * triangle + 3; own++)
            found[shell].is_small &= !wf_is_turned_back(surface, own);
        verdict->back[shell] =
            (int8_t)(found[shell].is_small * WF_FACING_EYE * ((volume < 0) - (volume > 0)));
    }
}

static bool judge_by_rays(wf_context *context, const wf_scene *scene, wf_soundness *verdict) {
    size_t mark = wf_memory_mark(context), count = wf_surface_triangle_count(scene->surface);
    evidence *found = WF_NEW(context, evidence, count); /* but only a shell's own is ever touched */
    wf_rays rays;
    if (!found || !wf_cast_rays(context, scene, &rays))
        return false;
    const uint32_t *shells = verdict->shells = rays.shells;
    verdict->shell_count = rays.shell_count;
    for (uint32_t shell = 0, left = (uint32_t)rays.shell_count; left > 0; shell++)
        if (shells[shell] == shell)
            found[shell] = (evidence){}, left--;
    if (scene->surface->uncut_count)
        find_borders_off_the_cut(scene->surface, shells, found);
    for (size_t ray = 0; ray < rays.count; ray++)
        judge_ray(rays.hits + rays.starts[ray], rays.starts[ray + 1] - rays.starts[ray], found);
    bool any_small = false;
    for (uint32_t shell = 0, left = (uint32_t)rays.shell_count; left > 0; shell++) {
        if (shells[shell] != shell)
            continue;
        left--;
        evidence own = found[shell];
        /* A ray may come in by a section and leave by a hole, and meet the back first. */
        bool both_ways = own.entries[0] && own.entries[1] && !own.was_open;
        verdict->suspect[shell] = own.repeats || both_ways || is_sheet(scene->surface, own);
        if (verdict->suspect[shell] || own.strays)
            continue;
        verdict->back[shell] = own.entries[0] ? 1 : -1;
        any_small |= found[shell].is_small = own.entries[0] + own.entries[1] < FEWEST_RAYS;
    }
    if (any_small)
        orient_small_shells(scene->surface, found, verdict);
    wf_free_since(context, mark, shells);
    return true;
}

typedef struct {
    const wf_surface *surface;
    const uint32_t *shells;
} rim_search;

/* Whether as many of a shell's faces run one way along the edge as the other. They do where a solid
 * touches itself or another along an edge, and that leaves no way in. */
static bool is_balanced(const rim_search *job, uint32_t own) {
    enum { MOST_FACES = 8 };
    const wf_surface *surface = job->surface;
    int balance = 1;
    uint32_t other = surface->radial[own];
    for (int faces = 1; other != own && faces < MOST_FACES; other = surface->radial[other], faces++)
        if (job->shells[other / 3] == job->shells[own / 3])
            balance += wf_wound_alike(surface, own, other) ? -1 : 1;
    return other == own && balance == 0;
}

/* Lists the shells whose back may show through a hole, or where their winding changes. */
static bool list_open_shells(wf_context *context, void *shared, wf_slice slice, void *found) {
    const rim_search job = *(rim_search *)shared;
    const wf_surface surface = *job.surface;
    wf_indices *open = found;
    for (uint32_t own = 3 * (uint32_t)slice.begin; own < 3 * slice.end; own++) {
        if (wf_is_paired(&surface, own) || is_balanced(&job, own))
            continue;
        uint32_t shell = job.shells[own / 3];
        if ((open->count == 0 || open->items[open->count - 1] != shell) &&
            !WF_PUSH(context, open, shell))
            return false;
    }
    return true;
}

/* A closed shell that bends just one way at all its edges hides its back for certain. That settles
 * bars and boxes, which are often too slender for the rays. */
static bool find_convex_shells(wf_context *context, const wf_surface *surface,
                               wf_soundness *verdict) {
    enum { BENDS_IN = 1, BENDS_OUT = 2 };
    size_t count = wf_surface_triangle_count(surface);
    uint8_t *bends = WF_NEW_ZEROED(context, uint8_t, count);
    if (!bends)
        return false;
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        uint32_t shell = verdict->shells[triangle];
        if (verdict->back[shell] || bends[shell] == (BENDS_IN | BENDS_OUT))
            continue;
        wf_vec3 normal = wf_unit(wf_surface_area(surface, triangle));
        for (uint32_t own = 3 * triangle; own < 3 * triangle + 3; own++) {
            wf_vec3 beyond = wf_surface_corner(surface, wf_opposite_corner(surface->radial[own]));
            double height = wf_dot(normal, wf_sub(beyond, wf_surface_corner(surface, own)));
            if (!wf_is_paired(surface, own))
                bends[shell] = BENDS_IN | BENDS_OUT;
            else if (fabs(height) > surface->tolerance)
                bends[shell] |= height < 0 ? BENDS_IN : BENDS_OUT;
        }
    }
    for (size_t shell = 0; shell < count; shell++)
        if (bends[shell] == BENDS_IN || bends[shell] == BENDS_OUT)
            verdict->back[shell] = bends[shell] == BENDS_IN ? -WF_FACING_EYE : WF_FACING_EYE;
    wf_free(context, bends);
    return true;
}

static bool forget_open_shells(wf_context *context, const wf_surface *surface,
                               wf_soundness *verdict) {
    wf_indices open = {};
    size_t count = wf_surface_triangle_count(surface);
    if (!surface->is_closed &&
        !WF_COLLECT(context, count, wf_slice_size(count, SLICE), list_open_shells,
                    (&(rim_search){surface, verdict->shells}), &open))
        return false;
    for (size_t i = 0; i < open.count; i++)
        verdict->back[open.items[i]] = 0;
    WF_LIST_FREE(context, &open);
    return true;
}

static bool is_spared_the_rays(const wf_surface *surface) {
    size_t count = wf_surface_triangle_count(surface);
    return count <= MOST_OF_ANY ||
           (whole_count(surface) <= MOST_EVENLY_CUT && is_evenly_cut(surface, count / SAMPLES) &&
            is_evenly_cut(surface, 1));
}

const wf_soundness *wf_judge_shells(wf_context *context, const wf_scene *scene) {
    if (scene->soundness)
        return scene->soundness;
    const wf_surface *surface = scene->surface;
    if (surface->soundness && !scene->reaches_behind_eye)
        return surface->soundness;
    size_t count = wf_surface_triangle_count(surface);
    wf_soundness *verdict = WF_NEW(context, wf_soundness, 1);
    if (!verdict)
        return nullptr;
    *verdict = (wf_soundness){.suspect = WF_NEW_ZEROED(context, bool, count),
                              .back = WF_NEW_ZEROED(context, int8_t, count)};
    if (wf_failed(context))
        return nullptr;
    /* An eye among the faces may be inside a shell. */
    if (scene->reaches_behind_eye || is_spared_the_rays(surface)) {
        memset(verdict->suspect, true, count);
        verdict->shells = wf_label_shells(context, surface, &verdict->shell_count);
    } else {
        judge_by_rays(context, scene, verdict);
    }
    bool judged =
        !wf_failed(context) &&
        (scene->reaches_behind_eye ||
         ((verdict->shell_count < MANY_SHELLS || find_convex_shells(context, surface, verdict)) &&
          forget_open_shells(context, surface, verdict)));
    return judged ? verdict : nullptr;
}
