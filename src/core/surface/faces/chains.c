/* A chain is a run of candidate edges from one junction to the next. Its edges vote on its kind, by
 * length. Then spurs are pruned: a true edge ends at another, or fades out over a long way, so a
 * short chain with a loose end is a flaw of the mesh. */
#include "core/surface/faces/chains.h"

#include "core/surface/faces/facets.h"

typedef struct {
    uint32_t ends[2];
    uint32_t count;
    uint8_t kind;
    double length, votes[3];
    double faint;     /* the length of its edges that are faint */
    uint32_t corners; /* hard turns */
    double folds;     /* the length of its edges that are folds */
    double turn;      /* the sum of length times the square root of bend */
    double square;    /* the length of its folds that are about right angles */
    uint32_t zigzags; /* hard turns that undo the one before */
    uint32_t group;   /* a union-find forest of the chains that touch */
    /* At a root, of its whole group: */
    wf_box bounds;
    bool has_faces; /* it has more than folds */
    double all_folds, all_square;
    uint32_t all_edges, all_chains;
} chain;

typedef struct {
    const wf_surface *surface;
    wf_candidates candidates;
    double size;
    uint32_t *degrees; /* for each vertex, its candidates that still count */
    uint32_t *others;  /* and their numbers, joined by exclusive or: one of two gives the other */
    bool *anchored;    /* for each vertex: a sure edge ends there */
    uint32_t *chain_of;
    WF_LIST(chain) chains;
} judge;

static uint32_t end_of(const judge *job, uint32_t candidate, int end) {
    uint32_t half_edge = job->candidates.items[candidate].half_edge;
    return job->surface->corners.items[end ? wf_next_half_edge(half_edge) : half_edge];
}

static void count_edge(judge *job, uint32_t index, chain *run) {
    wf_candidate edge = job->candidates.items[index];
    double length = wf_length(wf_surface_vector(job->surface, edge.half_edge));
    job->chain_of[index] = (uint32_t)job->chains.count;
    run->count++;
    run->bounds = wf_box_with(run->bounds, wf_surface_corner(job->surface, edge.half_edge));
    run->length += length;
    run->votes[edge.kind] += length;
    run->faint += edge.evidence == WF_FAINT ? length : 0;
    if (edge.evidence == WF_FOLD) {
        run->folds += length;
        double bend = wf_bend(job->surface, edge.half_edge, job->surface->radial[edge.half_edge]);
        run->turn += length * sqrt(bend);
        run->square += fabs(bend - 2) < 0.4 ? length : 0;
    }
}

/* By its edges' votes. A true edge is no zigzag, and a faint one has no corner either. */
static wf_edge_kind kind_of(const chain *run) {
    const double *votes = run->votes;
    wf_edge_kind kind =
        votes[WF_EDGE_SHARP] > votes[WF_EDGE_TANGENT] ? WF_EDGE_SHARP : WF_EDGE_TANGENT;
    bool zigzags = run->zigzags >= 2 && run->zigzags > 0.12 * run->count &&
                   (kind == WF_EDGE_TANGENT || run->turn < 1.2 * run->folds);
    bool wanders = run->corners && run->faint > 0.5 * run->length;
    return zigzags || wanders || votes[WF_EDGE_SMOOTH] > 0.6 * run->length ? WF_EDGE_SMOOTH : kind;
}

static chain follow(judge *job, uint32_t first) {
    chain run = {.bounds = wf_box_empty(), .group = (uint32_t)job->chains.count};
    count_edge(job, first, &run);
    for (int end = 0; end < 2; end++) {
        uint32_t edge = first, vertex = end_of(job, first, end);
        const wf_vec3 *points = job->surface->vertices;
        wf_vec3 heading = wf_sub(points[vertex], points[end_of(job, first, !end)]),
                last_turn = {0, 0, 0};
        while (job->degrees[vertex] == 2 && job->chain_of[job->others[vertex] ^ edge] == WF_NONE) {
            edge ^= job->others[vertex];
            count_edge(job, edge, &run);
            uint32_t next = vertex ^ end_of(job, edge, 0) ^ end_of(job, edge, 1);
            wf_vec3 ahead = wf_sub(points[next], points[vertex]);
            double dot = wf_dot(heading, ahead);
            if (dot * fabs(dot) < 0.6 * wf_dot(heading, heading) * wf_dot(ahead, ahead)) {
                wf_vec3 turn = wf_cross(heading, ahead);
                run.zigzags += wf_dot(turn, last_turn) < 0;
                last_turn = turn;
                run.corners++;
            }
            heading = ahead;
            vertex = next;
        }
        run.ends[end] = vertex;
    }
    run.kind = (uint8_t)kind_of(&run);
    return run;
}

static bool find_chains(wf_context *context, judge *job) {
    job->chains.count = 0;
    for (uint32_t index = 0; index < job->candidates.count; index++) {
        for (int end = 0; end < 2; end++) {
            uint32_t vertex = end_of(job, index, end);
            job->degrees[vertex] = job->anchored[vertex] ? 2 : 0;
            job->others[vertex] = 0;
        }
        job->chain_of[index] = WF_NONE;
    }
    for (uint32_t index = 0; index < job->candidates.count; index++) {
        for (int end = 0; end < 2; end++) {
            job->degrees[end_of(job, index, end)]++;
            job->others[end_of(job, index, end)] ^= index;
        }
    }
    for (uint32_t index = 0; index < job->candidates.count; index++) {
        if (job->chain_of[index] != WF_NONE)
            continue;
        chain run = follow(job, index);
        if (!WF_PUSH(context, &job->chains, run) || !wf_poll(context, run.count))
            return false;
    }
    return true;
}

static chain *root_of(const judge *job, uint32_t index) {
    chain *chains = job->chains.items;
    while (chains[index].group != index)
        index = chains[index].group = chains[chains[index].group].group;
    return &chains[index];
}

/* `others` is free by now, and gets a chain that ends at each vertex. */
static void find_groups(const judge *job) {
    for (uint32_t index = 0; index < job->chains.count; index++) {
        chain *run = &job->chains.items[index];
        run->has_faces = run->folds < 0.99 * run->length || job->anchored[run->ends[0]] ||
                         job->anchored[run->ends[1]];
        run->all_square = run->square;
        run->all_folds = run->folds;
        run->all_edges = run->count;
        run->all_chains = 1;
        job->others[run->ends[0]] = job->others[run->ends[1]] = index;
    }
    for (uint32_t i = 0; i < 2 * job->chains.count; i++) {
        chain *own = root_of(job, i / 2);
        chain *other = root_of(job, job->others[job->chains.items[i / 2].ends[i % 2]]);
        if (own == other)
            continue;
        own->group = other->group;
        other->bounds = wf_box_join(other->bounds, own->bounds);
        other->has_faces |= own->has_faces;
        other->all_square += own->all_square;
        other->all_edges += own->all_edges;
        other->all_chains += own->all_chains;
        other->all_folds += own->all_folds;
    }
}

/* A small knot of folds, as noise leaves on a scan. A small thing has square corners instead. */
static bool is_speck(const judge *job, const chain *run) {
    const chain *group = root_of(job, run->group);
    bool is_tangle = group->all_edges < 5 * group->all_chains &&
                     group->all_folds < group->all_edges * job->size / 100;
    return !group->has_faces && wf_box_diagonal(group->bounds) < job->size / (is_tangle ? 8 : 15) &&
           group->all_square < 0.4 * group->all_folds;
}

static bool is_spur(const judge *job, const chain *run) {
    bool loose = job->degrees[run->ends[0]] == 1 || job->degrees[run->ends[1]] == 1 ||
                 run->ends[0] == run->ends[1];
    if (!loose)
        return false;
    if (run->folds < 0.5 * run->length)
        return run->ends[0] != run->ends[1] && run->length < job->size / 30;
    return run->length < job->size / 50 || run->turn < 0.9 * run->folds;
}

/* Returns whether any candidate went. */
static bool prune(judge *job) {
    size_t kept = 0, count = job->candidates.count;
    for (chain *run = job->chains.items; run != WF_END(&job->chains); run++)
        run->kind = is_spur(job, run) || is_speck(job, run) ? WF_EDGE_SMOOTH : run->kind;
    for (size_t index = 0; index < count; index++) {
        wf_candidate edge = job->candidates.items[index];
        const chain *run = &job->chains.items[job->chain_of[index]];
        if (run->kind == WF_EDGE_SMOOTH)
            continue;
        edge.kind = run->kind;
        job->candidates.items[kept++] = edge;
    }
    job->candidates.count = kept;
    return kept < count;
}

bool wf_judge_chains(wf_context *context, const wf_surface *surface, wf_candidates candidates,
                     double size, uint8_t *kinds) {
    enum { MOST_ROUNDS = 4 };
    judge job = {surface,
                 candidates,
                 size,
                 WF_NEW(context, uint32_t, surface->vertex_count),
                 WF_NEW(context, uint32_t, surface->vertex_count),
                 WF_NEW_ZEROED(context, bool, surface->vertex_count),
                 WF_NEW(context, uint32_t, candidates.count),
                 {}};
    if (wf_failed(context))
        return false;
    job.candidates.count = 0;
    for (uint32_t index = 0; index < candidates.count; index++) {
        wf_candidate edge = candidates.items[index];
        if (edge.evidence != WF_SURE) {
            job.candidates.items[job.candidates.count++] = edge;
            continue;
        }
        job.anchored[end_of(&job, index, 0)] = job.anchored[end_of(&job, index, 1)] = true;
        kinds[edge.half_edge] = kinds[surface->radial[edge.half_edge]] = edge.kind;
    }
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!find_chains(context, &job))
            return false;
        find_groups(&job);
        if (!prune(&job))
            break;
    }
    for (size_t index = 0; index < job.candidates.count; index++) {
        wf_candidate edge = job.candidates.items[index];
        kinds[edge.half_edge] = kinds[surface->radial[edge.half_edge]] = edge.kind;
    }
    return true;
}
