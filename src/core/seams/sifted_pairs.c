#include "core/seams/sifted_pairs.h"

#include "core/base/parallel.h"
#include "core/hide/survey.h"
#include "core/seams/sieve.h"

#include <stdatomic.h>

enum {
    SLICE = 64, /* blocks */
    ONE_SAMPLE_IN = 16,
    /* In the sieve's units of work: an exact test, and what a BVH costs. */
    WORK_FOR_PAIR = 12,
    WORK_FOR_CONTACT = 150,
};

typedef struct {
    const wf_near_pairs *pairs;
    wf_sieve sieve;
    size_t most_work;
    atomic_size_t work;
} search;

static bool intersect_pairs(wf_context *context, const wf_near_pairs *pairs, wf_indices left,
                            wf_seams *seams) {
    const wf_seam_test tester = {pairs->scene->surface, pairs->groups.shells, .both_wings = false};
    for (const uint32_t *pair = left.items; pair != WF_END(&left); pair += 2) {
        bool is_first_higher = pairs->groups.of[pair[0]] > pairs->groups.of[pair[1]];
        if (!wf_intersect(context, &tester, pair[is_first_higher], &pair[!is_first_higher], 1,
                          seams))
            return false;
    }
    return true;
}

static bool sift(wf_context *context, const search *job, size_t block, wf_siftings *left) {
    bool sifted = WF_WIDEST(wf_sift_block)(context, &job->sieve, block, left);
    left->work += WORK_FOR_PAIR * left->pairs.count / 2;
    return sifted && wf_poll(context, WF_SIEVE_WAYS);
}

/* Sets `work` to what a sample of the blocks says that all would take. */
static bool estimate_work(wf_context *context, search *job) {
    wf_siftings left = {.work = 0};
    for (size_t i = 0; i < job->sieve.block_count / ONE_SAMPLE_IN && job->work <= job->most_work;
         i++) {
        if (!sift(context, job, wf_one_of_group(i, ONE_SAMPLE_IN), &left))
            return false;
        job->work = ONE_SAMPLE_IN * left.work;
    }
    return true;
}

/* Gives up once the work passes the most. Whether it does so does not hang on timing. */
static bool intersect_slice(wf_context *context, void *shared, wf_slice slice, void *seams) {
    search *job = shared;
    wf_siftings left = {.work = 0};
    size_t before = job->work;
    for (size_t block = slice.begin; block < slice.end; block++) {
        if (!sift(context, job, block, &left))
            return false;
        if (before + left.work > job->most_work)
            break;
        if (!intersect_pairs(context, job->pairs, left.pairs, seams))
            return false;
    }
    job->work += left.work;
    WF_LIST_FREE(context, &left.pairs);
    WF_LIST_FREE(context, &left.queue);
    return true;
}

/* Both lists are in order. */
static bool list_either(wf_context *context, wf_indices a, wf_indices b, wf_indices *all) {
    *all = (wf_indices){WF_NEW(context, uint32_t, a.count + b.count), 0, a.count + b.count};
    if (!all->items)
        return false;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        uint32_t one = i < a.count ? a.items[i] : WF_NONE,
                 other = j < b.count ? b.items[j] : WF_NONE;
        all->items[all->count++] = one < other ? one : other;
        i += one <= other;
        j += other <= one;
    }
    return true;
}

/* Once begun, it is worth going on for as long again. */
static bool intersect_if_quick(wf_context *context, search *job, wf_seams *seams) {
    size_t blocks = job->sieve.block_count;
    if (!estimate_work(context, job) || job->work > job->most_work)
        return !wf_failed(context);
    job->work = 0;
    job->most_work *= 2;
    return WF_COLLECT(context, blocks, wf_slice_size(blocks, SLICE), intersect_slice, job, seams);
}

bool wf_intersect_sifted_pairs(wf_context *context, const wf_near_pairs *pairs, wf_seams *seams,
                               bool *done) {
    wf_indices higher = pairs->contacts.with_higher, lower = pairs->contacts.with_lower, all = {};
    *done = higher.count == 0 || lower.count == 0;
    if (*done || higher.count + lower.count > WF_MOST_SIFTED)
        return true;
    size_t mark = wf_memory_mark(context);
    search job = {pairs, .most_work = WORK_FOR_CONTACT * (higher.count + lower.count)};
    if (!list_either(context, higher, lower, &all) ||
        !wf_sieve_build(context, pairs->scene->surface, pairs->groups.of, all, &job.sieve) ||
        !intersect_if_quick(context, &job, seams))
        return false;
    *done = job.work <= job.most_work;
    if (!*done)
        WF_LIST_FREE(context, seams);
    wf_free_since(context, mark, seams->items);
    return wf_check_seam_count(context, seams->count);
}
