/* Region growing: a face takes each neighbouring facet that is a chord of its shape. A shape that
 * was fitted to a few facets strays further away, so it is fitted again whenever growth stalls. */
#include "core/surface/faces/grow.h"

#include "core/surface/faces/spread.h"

enum { MOST_REFITS = 12, MOST_CHECKED = 128 };

typedef struct {
    wf_recovery *job;
    wf_region *region;
    double tolerance;
    double nearest; /* the least distance for which a facet was refused */
    uint32_t worst; /* the vertex that has the region's misfit */
    float bend;
    double area;     /* the most that a facet which was checked had */
    size_t explored; /* members whose neighbours have been looked at */
} grower;

static bool faces_alike(const grower *grow, const wf_facet *facet, wf_vec3 normal) {
    wf_vec3 own = wf_shape_local(&grow->region->shape,
                                 wf_triangle_normal(grow->job->surface, facet->triangle));
    double cosine = wf_dot(own, normal), least = facet->area < 0.25 * grow->area ? 0.4 : 0.85;
    return cosine * cosine > least * wf_dot(normal, normal);
}

/* The facets of a coarse, thin torus sag so far that the normal at their middles means nothing. */
static wf_vec3 normal_at_corners(const grower *grow, const wf_facet *facet) {
    wf_vec3 sum = {0, 0, 0};
    for (const uint32_t *vertex = facet->vertices; vertex < facet->vertices_end; vertex++) {
        wf_foot foot = wf_shape_foot(&grow->region->shape, grow->job->surface->vertices[*vertex]);
        sum = wf_add(sum, wf_foot_normal(&grow->region->shape, &foot));
    }
    return sum;
}

/* The vertices of a flat cap or of a flat on a shaft lie on the shape too, but its middle is far
 * from it, or faces another way. */
static bool is_chord(grower *grow, const wf_facet *facet, bool trusted) {
    wf_region *region = grow->region;
    wf_foot foot = wf_shape_foot(&region->shape, wf_facet_middle(grow->job->surface, facet));
    double sag = fabs(foot.distance);
    if (!trusted && wf_facet_size(facet) > 3 && sag > 4.5 * region->sag + grow->tolerance)
        return false;
    bool is_deep = wf_facet_size(facet) == 4 && sag * fabs(region->shape.meridian) > 0.1;
    if (!faces_alike(grow, facet,
                     is_deep ? normal_at_corners(grow, facet)
                             : wf_foot_normal(&region->shape, &foot)))
        return false;
    region->sag = wf_max(sag, region->sag);
    return true;
}

/* Whether a vertex that is not quite on the shape may still be one of its face's. An exporter
 * follows some edges only roughly, but by far less than its facets sag. */
static bool is_near_enough(const grower *grow, const wf_facet *facet, double distance) {
    const wf_recovery *job = grow->job;
    if (distance > job->leeway)
        return false;
    return (wf_is_ruled(grow->region->shape.geometry) && distance <= 0.6 * grow->region->sag) ||
           distance <= 0.2 * fabs(wf_shape_distance(&grow->region->shape,
                                                    wf_facet_middle(job->surface, facet)));
}

/* A boolean operation on a prism leaves vertices on its flat sides, just inside the cylinder. */
static bool is_on_chord(const wf_region *region, double distance, bool trusted) {
    return wf_is_ruled(region->shape.geometry) && distance * region->shape.parallel > 0 &&
           (trusted || fabs(distance) < 1.2 * region->sag);
}

/* A facet that is no larger and no more bent than those before it needs no closer look. */
static inline bool is_usual(const grower *grow, const wf_facet *facet, float bend) {
    return bend <= 1.2f * grow->bend && facet->area <= 1.1 * grow->area;
}

/* Whether it is a triangle whose corners have all been taken, as every other one is. */
static inline bool is_surrounded(const wf_recovery *job, const wf_facet *facet) {
    const uint32_t *visits = job->vertex_visits, *corners = facet->vertices;
    return wf_facet_size(facet) == 3 && visits[corners[2]] == job->visit &&
           visits[corners[1]] == job->visit && visits[corners[0]] == job->visit;
}

static bool take(grower *grow, uint32_t index, float bend, bool trusted) {
    wf_recovery *job = grow->job;
    wf_region *region = grow->region;
    const wf_facet *facet = wf_facet_at(job, index);
    size_t before = job->vertices.count, strays = 0, size = wf_facet_size(facet);
    double misfit = region->misfit;
    uint32_t worst = grow->worst;
    bool fits = true;
    for (const uint32_t *vertex = facet->vertices; fits && vertex < facet->vertices_end; vertex++) {
        if (job->vertex_visits[*vertex] == job->visit)
            continue;
        double rise = wf_shape_distance(&region->shape, job->surface->vertices[*vertex]);
        double distance = fabs(rise);
        /* A vertex that the facet can spare is left out, however near, or it would spoil the fit.
         */
        bool may_stray = strays + 5 <= size && is_on_chord(region, rise, trusted);
        if (distance <= grow->tolerance || (!may_stray && is_near_enough(grow, facet, distance))) {
            job->vertex_visits[*vertex] = job->visit;
            job->vertices.items[job->vertices.count++] = *vertex;
            worst = distance > misfit ? *vertex : worst;
            misfit = wf_max(distance, misfit);
        } else {
            fits = may_stray;
            strays++;
            grow->nearest = wf_min(distance, grow->nearest);
        }
    }
    if (fits && !is_usual(grow, facet, bend)) {
        fits = is_chord(grow, facet, trusted);
        grow->bend = fits && bend > grow->bend && bend < 0.08f ? bend : grow->bend;
        grow->area = fits ? wf_max(facet->area, grow->area) : grow->area;
    }
    if (fits) {
        job->members.items[job->members.count++] = index;
        region->misfit = misfit;
        grow->worst = worst;
    }
    while (!fits && job->vertices.count > before)
        job->vertex_visits[job->vertices.items[--job->vertices.count]] = 0;
    return fits;
}

/* A row of a torus is also a cone, and a region of a few facets may be chance. */
static bool may_take(const grower *grow, const wf_facet *facet) {
    const wf_region *owner = wf_region_of(grow->job, facet);
    return !owner || 2 * (size_t)owner->facet_count <= grow->job->members.count ||
           (wf_is_ruled(owner->shape.geometry) && !wf_is_ruled(grow->region->shape.geometry));
}

static void explore(grower *grow) {
    wf_recovery *job = grow->job;
    for (; grow->explored < job->members.count; grow->explored++) {
        const wf_facet *facet = wf_facet_at(job, job->members.items[grow->explored]);
        for (const wf_link *link = facet->links; link < facet->links_end; link++) {
            if (link->bend > WF_WILD_BEND)
                continue;
            wf_facet *next = wf_facet_at(job, link->facet);
            if (next->visit == job->visit)
                continue;
            next->visit = job->visit;
            if (next->region == WF_NONE && is_surrounded(job, next) &&
                is_usual(grow, next, link->bend))
                job->members.items[job->members.count++] = link->facet;
            else if (!may_take(grow, next) || !take(grow, link->facet, link->bend, false))
                job->refused.items[job->refused.count++] = link->facet;
        }
    }
}

static void retry_refused(grower *grow) {
    wf_indices *refused = &grow->job->refused;
    size_t kept = 0;
    grow->nearest = INFINITY;
    for (size_t i = 0; i < refused->count; i++) {
        uint32_t facet = refused->items[i];
        if (!may_take(grow, wf_facet_at(grow->job, facet)) || !take(grow, facet, WF_NO_BEND, false))
            refused->items[kept++] = facet;
    }
    refused->count = kept;
}

void wf_sample_grown(const wf_recovery *job, wf_sample *sample) {
    size_t count = job->vertices.count;
    sample->count = wf_min_size(count, WF_SAMPLE_SIZE);
    for (uint32_t i = 0; i < sample->count; i++) {
        size_t at = count <= WF_SAMPLE_SIZE ? i : wf_spread(i, count);
        wf_sample_put(sample, i, job->surface->vertices[job->vertices.items[at]]);
    }
}

/* False if that made it no better. */
static bool refit(grower *grow) {
    wf_recovery *job = grow->job;
    wf_shape shape = grow->region->shape;
    wf_sample sample = {};
    wf_sample_grown(job, &sample);
    if (job->vertices.count > WF_SAMPLE_SIZE)
        wf_sample_put(&sample, 1, job->surface->vertices[grow->worst]);
    double limit = wf_max(grow->tolerance, grow->region->misfit);
    if (wf_fit(&shape, &sample, job->noise, limit) > limit)
        return false;
    double misfit = 0;
    uint32_t worst = grow->worst;
    for (size_t i = 0; i < job->vertices.count; i += 1 + job->vertices.count / MOST_CHECKED) {
        uint32_t vertex = job->vertices.items[i];
        double distance = fabs(wf_shape_distance(&shape, job->surface->vertices[vertex]));
        worst = distance > misfit ? vertex : worst;
        misfit = wf_max(misfit, distance);
    }
    if (!(misfit <= 1.5 * limit))
        return false;
    grow->region->shape = shape;
    grow->region->misfit = misfit;
    grow->worst = worst;
    return true;
}

void wf_grow(wf_recovery *job, const wf_seed *seed, wf_region *region) {
    *region = (wf_region){.shape = seed->shape};
    grower grow = {
        job, region, seed->tolerance, INFINITY, wf_facet_at(job, seed->facets[0])->vertices[0], 0,
        0,   0};
    job->visit++;
    job->members.count = job->vertices.count = job->refused.count = 0;
    for (size_t i = 0; i < seed->count; i++) {
        wf_facet_at(job, seed->facets[i])->visit = job->visit;
        if (!take(&grow, seed->facets[i], WF_NO_BEND, true))
            job->refused.items[job->refused.count++] = seed->facets[i];
    }
    size_t fitted = job->vertices.count;
    explore(&grow);
    for (int i = 0; i < MOST_REFITS && job->vertices.count > fitted; i++) {
        fitted = job->vertices.count;
        bool strays = region->misfit > 0.3 * seed->tolerance ||
                      grow.nearest < 3 * seed->tolerance + 30 * region->misfit;
        if (!strays || !refit(&grow))
            break;
        retry_refused(&grow);
        explore(&grow);
    }
    region->facet_count = (uint32_t)job->members.count;
    if (region->misfit > job->tolerance / 2) {
        wf_sample sample = {};
        wf_sample_grown(job, &sample);
        size_t strays = 0;
        for (size_t i = 0; i < sample.count; i++)
            strays += fabs(wf_shape_distance(&region->shape, wf_sample_point(&sample, i))) >
                      job->tolerance / 2;
        region->is_rough = 4 * strays > sample.count;
    }
    region->has_rows = !region->is_rough && 100 * job->vertices.count < 85 * job->members.count;
}
