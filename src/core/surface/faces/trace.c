/* Finds the edges between free-form faces. An exporter follows each true edge with a smooth run of
 * mesh edges, so this is edge tracing with hysteresis: start from the strongest finding, go as
 * straight as the mesh allows, and keep the run if most of it agrees. A run that is kept hides the
 * weaker echoes in the rows beside it. */
#include "core/surface/faces/probe.h"
#include "core/surface/faces/recovery.h"

#include <stdlib.h>

typedef struct {
    const wf_link *link;
    uint32_t next[2]; /* another edge at each of its ends */
    uint32_t run;     /* the last that it was part of */
    bool is_probed, may_start;
    wf_finding finding;
} free_edge;

typedef struct {
    uint32_t edge;
    wf_finding finding;
} start;

typedef struct {
    const wf_surface *surface;
    const wf_facets *facets;
    wf_prober prober;
    uint8_t *kinds;
    WF_LIST(free_edge) edges;
    uint32_t *first_edge; /* for each vertex */
    bool *anchored;       /* for each vertex: an edge that was found ends there */
    bool *traced;         /* the same, of the runs that were kept */
    uint32_t run;
    wf_indices members; /* of this run */
    double votes[3];    /* and their lengths by kind */
    double strength;    /* the sum of their strengths times their lengths */
} tracer;

/* A finding holds until a run is kept beside the edge. */
static wf_finding finding_at(const tracer *job, uint32_t index) {
    free_edge *edge = &job->edges.items[index];
    const uint32_t *corners = job->surface->corners.items, half_edge = edge->link->half_edge;
    if (!edge->is_probed ||
        (edge->finding.kind &&
         (job->traced[corners[wf_opposite_corner(half_edge)]] ||
          job->traced[corners[wf_opposite_corner(job->surface->radial[half_edge])]])))
        edge->finding = wf_probe(&job->prober, half_edge);
    edge->is_probed = true;
    return edge->finding;
}

/* As a chord of the unit circle: the turn that a strong finding makes up for. */
static constexpr double MOST_BONUS = 0.35;

/* The edge that goes on from `vertex`: the straightest that agrees, or else a very straight one. */
static uint32_t go_on(const tracer *job, uint32_t last, uint32_t vertex, wf_finding *finding) {
    const wf_vec3 *points = job->surface->vertices;
    wf_vec3 heading = wf_unit(
        wf_sub(points[vertex], points[wf_link_other_end(job->edges.items[last].link, vertex)]));
    uint32_t best = WF_NONE;
    double most = -0.25, usual = job->strength / (job->votes[1] + job->votes[2]);
    int tries = 0;
    for (uint32_t index = job->first_edge[vertex]; index != WF_NONE && tries++ < 64;) {
        const free_edge *edge = &job->edges.items[index];
        wf_vec3 ahead =
            wf_unit(wf_sub(points[wf_link_other_end(edge->link, vertex)], points[vertex]));
        double score = -wf_length(wf_sub(heading, ahead));
        if (score + MOST_BONUS > most) {
            wf_finding found = finding_at(job, index);
            score += MOST_BONUS * 3 * found.strength / (3 * found.strength + 4 * usual);
            if (score > most) {
                most = score;
                best = index;
                *finding = found;
            }
        }
        index = edge->next[edge->link->ends[1] == vertex];
    }
    return best;
}

static void join(tracer *job, uint32_t index, wf_finding found) {
    free_edge *edge = &job->edges.items[index];
    edge->run = job->run;
    job->members.items[job->members.count++] = index;
    double length = wf_length(wf_link_vector(job->surface, edge->link));
    job->votes[found.kind] += length;
    job->strength += found.strength * length;
}

/* Returns whether the run ends at another edge, or at itself. */
static bool extend(tracer *job, uint32_t edge, uint32_t vertex) {
    enum { MOST_MISSES = 3 };
    size_t misses = 0;
    double smooth = job->votes[WF_EDGE_SMOOTH];
    while (!job->anchored[vertex]) {
        wf_finding found = {};
        edge = go_on(job, edge, vertex, &found);
        wf_edge_kind kind = found.kind;
        if (edge != WF_NONE && job->edges.items[edge].run == job->run)
            return true;
        if (edge == WF_NONE ||
            (!kind && misses >= MOST_MISSES + (job->members.count - misses) * 2 / 5)) {
            job->members.count -= misses;
            job->votes[WF_EDGE_SMOOTH] = smooth;
            return false;
        }
        join(job, edge, found);
        misses = kind ? 0 : misses + 1;
        smooth = kind ? job->votes[WF_EDGE_SMOOTH] : smooth;
        vertex = wf_link_other_end(job->edges.items[edge].link, vertex);
    }
    return true;
}

/* The fewest edges that make a run more than chance, by how many of its ends meet another edge. */
static size_t least_run(wf_edge_kind kind, int anchors) {
    static const size_t sharp[] = {12, 6, 1}, tangent[] = {24, 24, 2};
    return kind == WF_EDGE_SHARP ? sharp[anchors] : tangent[anchors];
}

/* Traces the run through an edge. Its strength is 0 if it cannot be kept as it is. */
static wf_finding trace_from(tracer *job, uint32_t first) {
    const wf_link *link = job->edges.items[first].link;
    wf_finding found = finding_at(job, first);
    job->members.count = 0;
    if (!found.kind)
        return found;
    job->run++;
    job->votes[0] = job->votes[1] = job->votes[2] = job->strength = 0;
    join(job, first, found);
    int anchors = extend(job, first, link->ends[0]);
    anchors += extend(job, first, link->ends[1]);
    double agree = job->votes[WF_EDGE_SHARP] + job->votes[WF_EDGE_TANGENT];
    wf_edge_kind kind = job->votes[WF_EDGE_SHARP] > 0.5 * agree ? WF_EDGE_SHARP : WF_EDGE_TANGENT;
    size_t least =
        least_run(kind, anchors) + (job->members.count == 1 && wf_is_diagonal(job->facets, link));
    bool holds = job->votes[WF_EDGE_SMOOTH] <= 0.5 * agree && job->members.count >= least;
    return (wf_finding){kind, .strength = holds ? job->strength : 0};
}

static bool keep_run(wf_context *context, tracer *job, uint8_t kind, wf_candidates *candidates) {
    for (size_t i = 0; i < job->members.count; i++) {
        const wf_link *link = job->edges.items[job->members.items[i]].link;
        job->kinds[link->half_edge] = job->kinds[job->surface->radial[link->half_edge]] = kind;
        job->anchored[link->ends[0]] = job->anchored[link->ends[1]] = true;
        job->traced[link->ends[0]] = job->traced[link->ends[1]] = true;
        if (!WF_PUSH(context, candidates, (wf_candidate){link->half_edge, WF_TRACED, kind}))
            return false;
    }
    return true;
}

/* Lists the edges that lie between free facets, and marks where those found so far end. */
static bool list_edges(wf_context *context, const wf_recovery *recovery, tracer *job) {
    for (uint32_t index = 0; index < recovery->facets.count; index++) {
        const wf_facet *facet = wf_facet_at(recovery, index);
        for (const wf_link *link = facet->links;
             facet->region == WF_NONE && link < facet->links_end; link++) {
            if (job->kinds[link->half_edge]) {
                job->anchored[link->ends[0]] = job->anchored[link->ends[1]] = true;
            } else if (link->facet != WF_NONE && link->facet > index &&
                       wf_facet_at(recovery, link->facet)->region == WF_NONE) {
                uint32_t *firsts[] = {&job->first_edge[link->ends[0]],
                                      &job->first_edge[link->ends[1]]};
                if (!WF_PUSH(context, &job->edges,
                             (free_edge){link, {*firsts[0], *firsts[1]}, .run = 0}))
                    return false;
                *firsts[0] = *firsts[1] = (uint32_t)job->edges.count - 1;
            }
        }
    }
    return true;
}

/* An edge starts at another, or shows in the size of the triangles beside it, or in its bend. */
static bool may_start(const tracer *job, const wf_link *link) {
    bool is_anchored = job->anchored[link->ends[0]] || job->anchored[link->ends[1]];
    if (link->bend > (is_anchored ? 0.02 : 0.1) || job->prober.hints[link->half_edge])
        return true;
    wf_vec3 a = wf_surface_area(job->surface, link->half_edge / 3);
    wf_vec3 b = wf_surface_area(job->surface, job->surface->radial[link->half_edge] / 3);
    double ratio = is_anchored ? 4 : 100; /* of the squared areas */
    return link->bend > 1e-4 &&
           (wf_dot(a, a) > ratio * wf_dot(b, b) || wf_dot(b, b) > ratio * wf_dot(a, a));
}

static bool probe_starts(wf_context *, void *shared, wf_slice slice) {
    const tracer *job = shared;
    for (uint32_t index = (uint32_t)slice.begin; index < slice.end; index++) {
        free_edge *edge = &job->edges.items[index];
        if ((edge->may_start = may_start(job, edge->link)))
            finding_at(job, index);
    }
    return true;
}

static int strongest_first(const void *first, const void *second) {
    const start *a = first, *b = second;
    if (a->finding.strength != b->finding.strength)
        return a->finding.strength > b->finding.strength ? -1 : 1;
    return a->edge < b->edge ? -1 : 1;
}

bool wf_trace_free_edges(wf_context *context, const wf_recovery *recovery, uint8_t *kinds,
                         wf_candidates *candidates) {
    const wf_surface *surface = recovery->surface;
    tracer job = {
        .surface = surface,
        .facets = &recovery->facets,
        .prober = {surface, kinds, recovery->hints, recovery->size, recovery->most_sag},
        .first_edge = wf_allocate_filled(context, surface->vertex_count, sizeof(uint32_t), 0xFF),
        .traced = WF_NEW_ZEROED(context, bool, surface->vertex_count),
        .anchored = WF_NEW_ZEROED(context, bool, surface->vertex_count),
    };
    job.kinds = kinds;
    WF_LIST(start) starts = {};
    if (wf_failed(context) || !list_edges(context, recovery, &job) ||
        !WF_RESERVE(context, &job.members, job.edges.count) ||
        !wf_parallel(context, job.edges.count, wf_slice_size(job.edges.count, 1024), probe_starts,
                     &job))
        return false;
    for (uint32_t index = 0; index < job.edges.count; index++) {
        if (job.edges.items[index].run || !job.edges.items[index].may_start)
            continue;
        start found = {index, trace_from(&job, index)};
        if ((found.finding.kind && !WF_PUSH(context, &starts, found)) || !wf_poll(context, 8))
            return false;
    }
    if (starts.count)
        qsort(starts.items, starts.count, sizeof(start), strongest_first);
    for (size_t i = 0; i < starts.count; i++) {
        if (kinds[job.edges.items[starts.items[i].edge].link->half_edge])
            continue;
        wf_finding run = trace_from(&job, starts.items[i].edge);
        if ((run.strength > 0 && !keep_run(context, &job, (uint8_t)run.kind, candidates)) ||
            !wf_poll(context, 16 * job.members.count))
            return false;
    }
    return true;
}
