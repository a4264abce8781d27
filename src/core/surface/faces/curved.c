/* Finds cylinders, cones, spheres and tori by hypothesis and test: fit a shape to a seed, grow it,
 * and keep it if it has more vertices than chance could explain.
 *
 * Faces are peeled off from the surest to the least sure, so that later seeds are hemmed in by the
 * faces around them and seldom straddle an edge. */
#include "core/surface/faces/grow.h"

#include <string.h>

/* The searches, in order. */
typedef enum {
    LONE_STRIPS,  /* rows of facets that have no inner vertex: most cylinders and cones */
    PATCHES,      /* spheres and tori */
    OTHER_STRIPS, /* cylinders and cones that were cut into several rows, or have slivers */
    LAST_PATCHES, /* smaller ones, in what is left */
    SHORT_STRIPS, /* see rows.c */
    ROWS,
    PASS_COUNT
} search_pass;

/* A facet's `tried` has a bit for each pass in which it is no seed again, and this one. */
enum { IN_FAILED_PATCH = 1 << PASS_COUNT };

typedef struct {
    wf_recovery *job;
    bool *on_rim;    /* for each vertex: a patch cannot spread around it */
    wf_indices open; /* the facets in which the pass may find a seed */
    search_pass pass;
} searcher;

static void mark_tried(const searcher *search, const uint32_t *facets, size_t count,
                       unsigned also) {
    for (size_t i = 0; i < count; i++)
        wf_facet_at(search->job, facets[i])->tried |= (uint8_t)(1U << search->pass | also);
}

static bool try_as(const wf_recovery *job, const wf_sample *sample, wf_shape guess, double limit,
                   wf_shape *shape) {
    if (!(wf_fit(&guess, sample, job->noise, limit) <= limit))
        return false;
    *shape = guess;
    return true;
}

/* Takes the simplest geometry that fits about as well. */
static void simplify(const wf_recovery *job, const wf_sample *sample, double misfit,
                     wf_shape *shape) {
    double limit = wf_clamp(3 * misfit, job->noise, wf_max(job->tolerance, 1.5 * misfit));
    double k = fabs(shape->parallel), m = fabs(shape->meridian);
    if (shape->geometry == WF_TORUS) {
        if (fabs(shape->parallel - shape->meridian) < 0.03 * m)
            try_as(job, sample, wf_shape_as(shape, WF_SPHERE), limit, shape);
        else if (m < 0.01 * k)
            try_as(job, sample, wf_shape_as(shape, WF_CONE), limit, shape);
        else if (k < 0.01 * m && fabs(shape->geodesic) < 0.01 * m) {
            wf_shape exchanged = wf_shape_exchanged(shape);
            try_as(job, sample, wf_shape_as(&exchanged, WF_CYLINDER), limit, shape);
        }
    }
    if (shape->geometry == WF_CONE && fabs(shape->geodesic) < 0.01 * k)
        try_as(job, sample, wf_shape_as(shape, WF_CYLINDER), limit, shape);
}

enum { ENOUGH_RINGS = 5 };

/* The first few circles about a torus's axis that its vertices lie on, as points of its profile. */
static size_t list_rings(const wf_recovery *job, const wf_shape *shape, const wf_sample *sample,
                         wf_vec3 rings[ENOUGH_RINGS]) {
    size_t count = 0;
    double apart =
        wf_max(10 * job->tolerance, 0.02 * sqrt(wf_facet_at(job, job->members.items[0])->area));
    for (size_t i = 0; i < sample->count && count < ENOUGH_RINGS; i++) {
        wf_foot foot = wf_shape_foot(shape, wf_sample_point(sample, i));
        rings[count] = (wf_vec3){foot.y, foot.z, 0};
        size_t same = 0;
        while (wf_flat_distance(rings[same], rings[count]) > apart)
            same++;
        count += same == count;
    }
    return count;
}

/* The gap between fewer than enough rings if they are evenly spaced, or else 0. */
static double even_gap(const wf_vec3 *rings, size_t count, double slack) {
    double gaps[6], least = INFINITY;
    size_t pairs = 0, even = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++, pairs++) {
            gaps[pairs] = wf_flat_distance(rings[i], rings[j]);
            least = wf_min(least, gaps[pairs]);
        }
    }
    for (size_t i = 0; i < pairs; i++)
        even += gaps[i] < (1 + slack) * least;
    return even + 1 >= count ? least : 0;
}

/* Any three rings around one axis lie on a torus, and so do the four of a band with two chamfers.
 * Those are not evenly spaced. */
static bool has_rings_enough(const wf_recovery *job, const wf_shape *shape,
                             const wf_sample *sample) {
    wf_vec3 rings[ENOUGH_RINGS];
    size_t count = list_rings(job, shape, sample, rings);
    return count == ENOUGH_RINGS || (count == 4 && even_gap(rings, count, 0.1) > 0);
}

/* A modeller that bevels the rim of a prism mitres its corners, and those lie on a torus only
 * roughly. This is how roughly, if growth stopped at three rings that may be of such a bevel. */
static double bevel_tolerance(const wf_recovery *job, const wf_shape *shape,
                              const wf_sample *sample) {
    wf_vec3 rings[ENOUGH_RINGS];
    if (shape->geometry != WF_TORUS || job->members.count < 20 ||
        list_rings(job, shape, sample, rings) != 3)
        return 0;
    double gap = even_gap(rings, 3, 0.02);
    return gap * fabs(shape->meridian) > WF_PI / 18 && gap < job->size / 15 ? 0.02 * gap : 0;
}

/* Likewise, the four edges of a flat between two chamfers lie on a cylinder. */
static bool has_even_steps(const wf_recovery *job, const wf_region *region) {
    for (size_t i = 0; i < job->members.count; i++) {
        wf_vec3 middle = wf_facet_middle(job->surface, wf_facet_at(job, job->members.items[i]));
        if (fabs(wf_shape_distance(&region->shape, middle)) < 0.75 * region->sag)
            return false;
    }
    return true;
}

/* And any two rings around one axis lie on a sphere. Then one is often a facet: a cone's flat top.
 */
static bool is_ring_around_flat(const wf_recovery *job) {
    for (size_t i = 0; i < job->members.count; i++) {
        size_t size = wf_facet_size(wf_facet_at(job, job->members.items[i]));
        if (size > 4 && 2 * size >= job->vertices.count)
            return true;
    }
    return false;
}

/* Whether it has more vertices than chance could explain. */
static bool is_convincing(const wf_recovery *job, const wf_region *region,
                          const wf_sample *sample) {
    if (region->facet_count < 3 || job->vertices.count < 8)
        return false;
    if (region->shape.geometry == WF_SPHERE && is_ring_around_flat(job))
        return false;
    if (region->shape.geometry == WF_TORUS)
        return job->vertices.count >= 11 && has_rings_enough(job, &region->shape, sample);
    return region->facet_count > 3 || has_even_steps(job, region);
}

static void claim(searcher *search, uint32_t index) {
    wf_recovery *job = search->job;
    for (size_t i = 0; i < job->members.count; i++) {
        wf_facet *facet = wf_facet_at(job, job->members.items[i]);
        if (facet->region != WF_NONE)
            wf_region_of(job, facet)->facet_count--;
        facet->region = index;
    }
    for (size_t i = 0; i < job->vertices.count; i++)
        search->on_rim[job->vertices.items[i]] = true;
}

/* Grows a seed that fits. */
static bool grow_face(wf_context *context, searcher *search, wf_seed *seed) {
    wf_recovery *job = search->job;
    wf_region region;
    wf_sample sample = {};
    if (seed->sample.count)
        simplify(job, &seed->sample, wf_misfit(&seed->shape, &seed->sample), &seed->shape);
    wf_grow(job, seed, &region);
    wf_sample_grown(job, &sample);
    double rough = bevel_tolerance(job, &region.shape, &sample);
    if (rough > seed->tolerance) {
        seed->shape = region.shape;
        seed->tolerance = rough;
        wf_grow(job, seed, &region);
        wf_sample_grown(job, &sample);
    }
    if (job->vertices.count > seed->sample.count)
        simplify(job, &sample, region.misfit, &region.shape);

    if (!is_convincing(job, &region, &sample)) {
        mark_tried(search, job->members.items, job->members.count, 0);
        return wf_poll(context, job->members.count);
    }
    if (!WF_PUSH(context, &job->regions, region))
        return false;
    claim(search, (uint32_t)job->regions.count - 1);
    return wf_poll(context, job->members.count);
}

static bool fit_strip(const wf_recovery *job, wf_seed *seed) {
    wf_shape guess = seed->shape;
    return (fabs(guess.geodesic) < 1e-3 * fabs(guess.parallel) &&
            try_as(job, &seed->sample, wf_shape_as(&guess, WF_CYLINDER), job->tolerance / 2,
                   &seed->shape)) ||
           try_as(job, &seed->sample, guess, job->tolerance / 2, &seed->shape);
}

static bool fit_patch(const wf_recovery *job, wf_seed *seed) {
    wf_shape guess = seed->shape;
    double limit = job->tolerance / 2;
    if (fabs(guess.parallel - guess.meridian) < 0.3 * fabs(guess.meridian) &&
        try_as(job, &seed->sample, wf_shape_as(&guess, WF_SPHERE), limit, &seed->shape))
        return true;
    return seed->sample.count >= 10 &&
           (try_as(job, &seed->sample, guess, limit, &seed->shape) ||
            try_as(job, &seed->sample, wf_shape_exchanged(&guess), limit, &seed->shape));
}

/* The longest link that leads on, and that runs across `first` if that is given. */
static const wf_link *first_rung(const wf_recovery *job, const wf_facet *facet,
                                 const wf_link *first) {
    const wf_link *best = nullptr;
    double most = 0;
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        if (!wf_leads_to_free(job, link))
            continue;
        wf_vec3 along = wf_link_vector(job->surface, link);
        double square = wf_dot(along, along);
        if (square > most &&
            !(first && fabs(wf_dot(along, wf_unit(wf_link_vector(job->surface, first)))) >
                           0.7 * sqrt(square))) {
            most = square;
            best = link;
        }
    }
    return best;
}

/* One that is on no rim, or WF_NONE. */
static uint32_t inner_vertex(const searcher *search, const wf_facet *facet) {
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        if (!search->on_rim[link->ends[0]])
            return link->ends[0];
    }
    return WF_NONE;
}

static bool touches_face(const wf_recovery *job, const wf_facet *facet) {
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        if (link->bend <= WF_SOFT_BEND && !wf_leads_to_free(job, link))
            return true;
    }
    return false;
}

static bool find_patch(searcher *search, uint32_t index, uint32_t vertex, wf_seed *seed) {
    wf_recovery *job = search->job;
    if (!wf_seed_patch(job, index, vertex, search->on_rim, search->pass == PATCHES ? 13 : 11, seed))
        return false;
    if (fit_patch(job, seed))
        return true;
    mark_tried(search, seed->facets, seed->count, IN_FAILED_PATCH);
    return false;
}

static bool find_strip(searcher *search, uint32_t index, wf_seed *seed) {
    wf_recovery *job = search->job;
    wf_facet *facet = wf_facet_at(job, index);
    /* The quads of a thin torus are long in the way that its rows run, so short rungs go first. */
    bool is_inner_quad = wf_facet_size(facet) == 4 && inner_vertex(search, facet) != WF_NONE;
    const wf_link *rung = is_inner_quad ? first_rung(job, facet, nullptr) : nullptr;
    seed->takes_slivers = search->pass == OTHER_STRIPS;
    for (int way = 0; way < 2 && (rung = first_rung(job, facet, rung)); way++) {
        if (!wf_seed_strip(job, index, rung, 10, seed))
            continue;
        if (fit_strip(job, seed))
            return true;
        /* The ends of a strip may be of other faces, unless it is amid a surface. */
        mark_tried(search, seed->facets, is_inner_quad ? seed->count : seed->count / 2, 0);
    }
    return false;
}

static bool find_even_steps(searcher *search, uint32_t index, wf_seed *seed) {
    wf_recovery *job = search->job;
    const wf_facet *facet = wf_facet_at(job, index);
    seed->takes_slivers = false;
    for (const wf_link *link = facet->links; link + 1 < facet->links_end; link++) {
        const wf_link *far = wf_even_steps(job, facet, link);
        if (far && (search->pass == ROWS
                        ? wf_seed_rows(job, index, link, far, seed)
                        : wf_seed_strip(job, index, link, 8, seed) && fit_strip(job, seed)))
            return true;
    }
    return false;
}

/* Where an earlier pass has failed, a later one tries only beside a face, which hems a seed in. */
static bool find_seed(searcher *search, uint32_t index, wf_seed *seed) {
    const wf_facet *facet = wf_facet_at(search->job, index);
    if (search->pass >= SHORT_STRIPS)
        return wf_facet_size(facet) == 4 && find_even_steps(search, index, seed);
    uint32_t vertex = inner_vertex(search, facet);
    bool is_inner = vertex != WF_NONE, patch_failed = facet->tried & IN_FAILED_PATCH;
    switch (search->pass) {
    case LONE_STRIPS:
        return !is_inner && find_strip(search, index, seed);
    case PATCHES:
        return is_inner && find_patch(search, index, vertex, seed);
    case OTHER_STRIPS:
        return !(is_inner && patch_failed && wf_facet_size(facet) == 3) &&
               (!(facet->tried & 1U << LONE_STRIPS) || touches_face(search->job, facet)) &&
               find_strip(search, index, seed);
    default:
        return is_inner && (!patch_failed || touches_face(search->job, facet)) &&
               find_patch(search, index, vertex, seed);
    }
}

/* A rim is where a free surface ends, or where facets differ in area by more than `alike`. */
static void mark_rims(const searcher *search, double alike) {
    const wf_recovery *job = search->job;
    const wf_facet *facets = job->facets.items;
    bool *on_rim = memset(search->on_rim, 0, job->surface->vertex_count);
    for (size_t i = 0; i < search->open.count; i++) {
        const wf_facet facet = facets[search->open.items[i]];
        for (const wf_link *link = facet.links; link < facet.links_end; link++) {
            const wf_facet *next = &facets[link->facet == WF_NONE ? 0 : link->facet];
            bool is_rim = (link->bend > WF_SOFT_BEND) | (next->region != WF_NONE) |
                          (facet.area > alike * next->area);
            on_rim[link->ends[0]] |= is_rim;
            on_rim[link->ends[1]] |= is_rim;
        }
    }
}

static inline bool is_open(const searcher *search, const wf_facet *facet) {
    if (search->pass != ROWS)
        return facet->region == WF_NONE;
    return facet->region != WF_NONE &&
           wf_is_ruled(wf_region_of(search->job, facet)->shape.geometry);
}

static void list_open_facets(searcher *search) {
    const wf_recovery *job = search->job;
    const wf_facet *facets = job->facets.items;
    uint32_t *open = search->open.items;
    size_t count = 0;
    if (search->pass == LONE_STRIPS) {
        for (; count < job->facets.count; count++)
            open[count] = (uint32_t)count;
    } else if (search->pass == ROWS) {
        for (uint32_t i = 0, end = (uint32_t)job->facets.count; i < end; i++) {
            if (wf_facet_size(&facets[i]) == 4 && is_open(search, &facets[i]))
                open[count++] = i;
        }
    } else {
        for (size_t i = 0; i < search->open.count; i++) {
            open[count] = open[i];
            count += facets[open[i]].region == WF_NONE;
        }
    }
    search->open.count = count;
}

static bool run_pass(wf_context *context, searcher *search) {
    wf_seed seed = {};
    list_open_facets(search);
    if (search->pass == LONE_STRIPS || search->pass == LAST_PATCHES)
        mark_rims(search, search->pass == LONE_STRIPS ? 4 : 30);
    for (size_t i = 0; i < search->open.count; i++) {
        uint32_t index = search->open.items[i];
        const wf_facet *facet = wf_facet_at(search->job, index);
        if (!is_open(search, facet) || facet->tried & 1U << search->pass)
            continue;
        if ((find_seed(search, index, &seed) && !grow_face(context, search, &seed)) ||
            !wf_poll(context, 8))
            return false;
    }
    return true;
}

bool wf_find_curved_faces(wf_context *context, wf_recovery *job) {
    searcher search = {job, WF_NEW(context, bool, job->surface->vertex_count), .pass = LONE_STRIPS};
    job->members.count = job->refused.count = 0;
    if (!search.on_rim || !WF_RESERVE(context, &search.open, job->facets.count) ||
        !WF_RESERVE(context, &job->members, job->facets.count) ||
        !WF_RESERVE(context, &job->refused, job->facets.count))
        return false;
    for (; search.pass < PASS_COUNT; search.pass++) {
        if (!run_pass(context, &search))
            return false;
    }
    wf_free(context, search.on_rim);
    WF_LIST_FREE(context, &search.open);
    return true;
}
