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
    double sure, folds; /* the lengths of those of its edges */
    double turn;        /* the sum of length times the square root of bend */
} chain;

typedef struct {
    const wf_surface *surface;
    wf_candidates candidates;
    double size;
    uint32_t *degrees; /* for each vertex, its candidates that still count */
    uint32_t *others;  /* and their numbers, joined by exclusive or: one of two gives the other */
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
    run->length += length;
    run->votes[edge.kind] += length;
    run->sure += edge.evidence == WF_SURE ? length : 0;
    if (edge.evidence == WF_FOLD) {
        run->folds += length;
        run->turn += length * sqrt(wf_bend(job->surface, edge.half_edge,
                                           job->surface->radial[edge.half_edge]));
    }
}

static chain follow(judge *job, uint32_t first) {
    chain run = {0};
    count_edge(job, first, &run);
    for (int end = 0; end < 2; end++) {
        uint32_t edge = first, vertex = end_of(job, first, end);
        while (job->degrees[vertex] == 2 && job->chain_of[job->others[vertex] ^ edge] == WF_NONE) {
            edge ^= job->others[vertex];
            count_edge(job, edge, &run);
            vertex ^= end_of(job, edge, 0) ^ end_of(job, edge, 1);
        }
        run.ends[end] = vertex;
    }
    const double *votes = run.votes;
    run.kind = votes[WF_EDGE_SMOOTH] > 0.6 * run.length        ? WF_EDGE_SMOOTH
               : votes[WF_EDGE_SHARP] > votes[WF_EDGE_TANGENT] ? WF_EDGE_SHARP
                                                               : WF_EDGE_TANGENT;
    return run;
}

static bool find_chains(wf_context *context, judge *job) {
    job->chains.count = 0;
    for (uint32_t index = 0; index < job->candidates.count; index++) {
        for (int end = 0; end < 2; end++)
            job->degrees[end_of(job, index, end)] = job->others[end_of(job, index, end)] = 0;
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

static bool is_spur(const judge *job, const chain *run) {
    bool loose = job->degrees[run->ends[0]] == 1 || job->degrees[run->ends[1]] == 1 ||
                 run->ends[0] == run->ends[1];
    if (!loose || run->sure > 0)
        return false;
    if (run->folds < 0.5 * run->length)
        return run->ends[0] != run->ends[1] && run->length < job->size / 100;
    return run->length < job->size / 50 || run->turn < 0.9 * run->folds;
}

/* Returns whether any candidate went. */
static bool prune(judge *job) {
    size_t kept = 0, count = job->candidates.count;
    for (size_t index = 0; index < count; index++) {
        wf_candidate edge = job->candidates.items[index];
        const chain *run = &job->chains.items[job->chain_of[index]];
        if (edge.evidence != WF_SURE && (run->kind == WF_EDGE_SMOOTH || is_spur(job, run)))
            continue;
        edge.kind = edge.evidence == WF_SURE ? edge.kind : run->kind;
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
                 WF_NEW(context, uint32_t, candidates.count),
                 {0}};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (wf_failed(context) || !find_chains(context, &job))
            return false;
        if (!prune(&job))
            break;
    }
    for (size_t index = 0; index < job.candidates.count; index++) {
        wf_candidate edge = job.candidates.items[index];
        kinds[edge.half_edge] = kinds[surface->radial[edge.half_edge]] = edge.kind;
    }
    return true;
}
