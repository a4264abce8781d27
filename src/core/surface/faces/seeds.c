/* Gathers the few facets from which a curved face is grown, and guesses their shape. */
#include "core/surface/faces/seeds.h"

/* Facets of one face seldom differ more in area than this, and a flat face beside them does. */
static constexpr double ALIKE = 3.0;

static void begin(wf_recovery *job, wf_seed *seed) {
    job->visit++;
    seed->count = seed->sample.count = 0;
    seed->tolerance = job->tolerance;
}

static bool add_facet(wf_recovery *job, uint32_t index, wf_seed *seed) {
    wf_facet *facet = wf_facet_at(job, index);
    if (seed->count == WF_SEED_SIZE)
        return false;
    facet->visit = job->visit;
    seed->facets[seed->count++] = index;
    return true;
}

static void add_vertex(wf_recovery *job, uint32_t vertex, wf_sample *sample) {
    if (job->vertex_visits[vertex] != job->visit && sample->count < WF_SAMPLE_SIZE) {
        job->vertex_visits[vertex] = job->visit;
        wf_sample_put(sample, sample->count++, job->surface->vertices[vertex]);
    }
}

static void add_ends(wf_recovery *job, const wf_link *link, wf_sample *sample) {
    add_vertex(job, link->ends[0], sample);
    add_vertex(job, link->ends[1], sample);
}

static wf_vec3 normal_like(const wf_recovery *job, uint32_t facet, wf_vec3 like) {
    wf_vec3 normal = wf_triangle_normal(job->surface, wf_facet_at(job, facet)->triangle);
    return wf_dot(normal, like) < 0 ? wf_scale(normal, -1) : normal;
}

/* One end of a strip: its last facet, the rung before that, and the rung after. */
typedef struct {
    uint32_t facet;
    const wf_link *inner, *outer;
} strip_end;

/* The link that is most like the last rung, and does not lead back. */
static const wf_link *next_rung(const wf_recovery *job, uint32_t index, const wf_link *last) {
    const wf_facet *facet = wf_facet_at(job, index);
    wf_vec3 along = wf_link_vector(job->surface, last);
    const wf_link *best = nullptr;
    double most = 0;
    for (const wf_link *link = facet->links; link < facet->links_end; link++) {
        if (link->facet != WF_NONE && wf_facet_at(job, link->facet)->visit == job->visit)
            continue;
        wf_vec3 own = wf_link_vector(job->surface, link);
        double dot = wf_dot(along, own), reach = dot * dot / wf_dot(own, own) * fabs(dot);
        if (wf_facet_size(facet) == 3)
            reach = fabs(dot) * (wf_leads_to_free(job, link) ? 1 : 1e-6) + 1e-300;
        if (reach > most) {
            most = reach;
            best = link;
        }
    }
    return best;
}

static bool extend(wf_recovery *job, strip_end *end, wf_seed *seed) {
    const wf_link *link = end->outer;
    if (!link || !wf_leads_to_free(job, link))
        return false;
    const wf_facet *from = wf_facet_at(job, seed->takes_slivers ? seed->facets[0] : end->facet),
                   *to = wf_facet_at(job, link->facet);
    if (to->visit == job->visit || to->area > ALIKE * from->area ||
        (from->area > ALIKE * to->area &&
         !(seed->takes_slivers && wf_facet_size(to) == 3 && wf_facet_size(from) <= 5)) ||
        !add_facet(job, link->facet, seed))
        return false;
    *end = (strip_end){link->facet, link, next_rung(job, link->facet, link)};
    if (end->outer)
        add_ends(job, end->outer, &seed->sample);
    return end->outer;
}

/* Where a rung crosses the shape's x axis, and how it leans toward x. */
static wf_vec2 rung_line(const wf_recovery *job, const wf_shape *shape, const wf_link *rung) {
    wf_vec3 from = wf_sub(job->surface->vertices[rung->ends[0]], shape->origin);
    wf_vec3 along = wf_link_vector(job->surface, rung);
    double lean = wf_dot(along, shape->x) / wf_dot(along, shape->y);
    return (wf_vec2){wf_dot(from, shape->x) - lean * wf_dot(from, shape->y), lean};
}

/* The planes of the two end facets meet along the middle ruling, and the end rungs at the apex. */
static bool guess_cone(const wf_recovery *job, const strip_end ends[2], const wf_link *middle,
                       wf_shape *shape) {
    const wf_vec3 *points = job->surface->vertices;
    wf_vec3 normal = wf_triangle_normal(job->surface, middle->half_edge / 3);
    wf_vec3 a = normal_like(job, ends[0].facet, normal),
            b = normal_like(job, ends[1].facet, normal);
    *shape = wf_shape_plane(wf_lerp(points[middle->ends[0]], points[middle->ends[1]], 0.5),
                            wf_unit(wf_add(a, b)), wf_cross(a, b));
    wf_vec2 outer[2], inner[2];
    for (int i = 0; i < 2; i++) {
        outer[i] = rung_line(job, shape, ends[i].outer);
        inner[i] = rung_line(job, shape, ends[i].inner);
    }
    double span = outer[1].x + inner[1].x - outer[0].x - inner[0].x;
    shape->geometry = WF_CONE;
    shape->parallel = -2 * wf_dot(wf_sub(b, a), shape->x) / span;
    shape->geodesic = -(outer[1].y + inner[1].y - outer[0].y - inner[0].y) / span;
    /* The strip may lie mostly to one side of the middle rung. */
    double centre = (outer[0].x + inner[0].x + outer[1].x + inner[1].x) / 4;
    shape->origin = wf_add(shape->origin, wf_scale(shape->x, centre));
    shape->origin =
        wf_sub(shape->origin, wf_scale(shape->z, shape->parallel * centre * centre / 2));
    return isfinite(shape->parallel + shape->geodesic);
}

/* Only the ends of rungs are sampled. A boolean operation on a prism leaves other vertices, which
 * lie on its flat sides and not on the cylinder. */
bool wf_seed_strip(wf_recovery *job, uint32_t facet, const wf_link *link, size_t vertices,
                   wf_seed *seed) {
    begin(job, seed);
    add_facet(job, facet, seed);
    add_ends(job, link, &seed->sample);
    strip_end ends[2] = {{facet, nullptr, link}, {facet, link, nullptr}};
    if (!extend(job, &ends[0], seed) || !(ends[1].outer = next_rung(job, facet, link)))
        return false;
    add_ends(job, ends[1].outer, &seed->sample);
    bool open[2] = {true, true};
    for (int side = 1; seed->sample.count < vertices || seed->count < 3; side = !side) {
        open[side] = open[side] && extend(job, &ends[side], seed);
        if (!ends[side].outer)
            return false;
        if (!open[0] && !open[1])
            break;
    }
    if (seed->sample.count < 8 || seed->count < 3)
        return false;
    return guess_cone(job, ends, link, &seed->shape);
}

typedef struct {
    uint32_t vertex, facet;
} fan;

/* Adds the facets around a vertex, and lists the new vertices that have whole fans themselves. */
static bool add_fan(wf_recovery *job, fan centre, const bool *on_rim, wf_seed *seed, fan *fans,
                    size_t *fan_count) {
    uint32_t index = centre.facet, previous = WF_NONE;
    for (int turn = 0; turn < WF_SEED_SIZE; turn++) {
        const wf_facet *facet = wf_facet_at(job, index);
        if (facet->region != WF_NONE || wf_facet_size(facet) > WF_SAMPLE_SIZE / 2)
            return false;
        if (facet->visit != job->visit) {
            if (!add_facet(job, index, seed))
                return false;
            for (const uint32_t *vertex = facet->vertices; vertex < facet->vertices_end; vertex++) {
                size_t count = seed->sample.count;
                add_vertex(job, *vertex, &seed->sample);
                if (seed->sample.count > count && !on_rim[*vertex])
                    fans[(*fan_count)++] = (fan){*vertex, index};
            }
        }
        const wf_link *link = facet->links;
        while (link < facet->links_end &&
               ((link->ends[0] != centre.vertex && link->ends[1] != centre.vertex) ||
                link->facet == previous))
            link++;
        if (link == facet->links_end || link->facet == centre.facet)
            return true;
        previous = index;
        index = link->facet;
    }
    return false;
}

bool wf_seed_patch(wf_recovery *job, uint32_t facet, uint32_t vertex, const bool *on_rim,
                   size_t vertices, wf_seed *seed) {
    begin(job, seed);
    add_vertex(job, vertex, &seed->sample);
    fan fans[WF_SAMPLE_SIZE] = {{vertex, facet}};
    size_t done = 0, count = 1;
    /* One fan may be the tip of a cone, which lies on a sphere too. */
    for (; done < count && (done < 2 || seed->sample.count < vertices); done++) {
        if (!add_fan(job, fans[done], on_rim, seed, fans, &count))
            return false;
    }
    wf_vec3 normal = {0, 0, 0};
    for (size_t i = 0; i < seed->count; i++)
        normal = wf_add(normal, normal_like(job, seed->facets[i], normal));
    const wf_vec3 points[] = {wf_sample_point(&seed->sample, 0), wf_sample_point(&seed->sample, 1)};
    seed->shape = wf_shape_plane(points[0], wf_unit(normal), wf_sub(points[1], points[0]));
    if (done < 2 || seed->sample.count < 8)
        return false;
    wf_guess_torus(&seed->shape, &seed->sample);
    return true;
}
