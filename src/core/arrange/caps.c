/* Where very many solids overlap, their contours cross by the square of their number, and nearly
 * all under the caps of others. So they are divided and conquered: a solid that has no cap among
 * half of them has none among all, and is left out of the sweep. */
#include "core/arrange/caps.h"

#include "core/arrange/cap_sweep.h"

#include <stdlib.h>

enum { MOST_DEPTH = 16 };

typedef struct {
    double volume;
    uint32_t face, shell;
} contender;

/* Of two that are alike, the later in the file counts as smaller, as it is drawn on top. */
static int smallest_first(const void *first, const void *second) {
    const contender *a = first, *b = second;
    return a->volume != b->volume ? wf_compare(a->volume, b->volume) : wf_compare(b->face, a->face);
}

/* Null on failure. */
static uint32_t *rank_solids(wf_context *context, const wf_solids *solids) {
    size_t count = solids->shells.count;
    uint32_t *ranks = WF_NEW(context, uint32_t, count);
    contender *all = WF_NEW(context, contender, count);
    if (!ranks || !all)
        return nullptr;
    for (uint32_t i = 0; i < count; i++) {
        const wf_shell *own = &solids->shells.items[i];
        all[i] = (contender){fabs(own->volume), own->face, i};
    }
    qsort(all, count, sizeof *all, smallest_first);
    for (size_t i = 1; i < count; i++)
        if (all[i].volume <= all[i - 1].volume * (1 + WF_SAME_VOLUME))
            all[i].volume = all[i - 1].volume;
    qsort(all, count, sizeof *all, smallest_first);
    for (uint32_t i = 0; i < count; i++)
        ranks[all[i].shell] = i;
    wf_free(context, all);
    return ranks;
}

typedef struct {
    wf_cap_rules rules;
    bool *chosen; /* for each solid: room to work in */
} cap_search;

/* Of the loop that a chord starts. */
static uint32_t solid_of(const cap_search *job, const wf_chord *chord) {
    const wf_solids *solids = job->rules.solids;
    return solids->shells.items[solids->shell_of[chord->triangle]].outer;
}

/* The lowest bit in which the solids' numbers differ. */
static uint32_t dividing_bit(const cap_search *job, wf_chord_list chords) {
    uint32_t differences = 0;
    for (const wf_chord *own = chords.items; own != WF_END(&chords); own++)
        differences |= own->starts_loop ? solid_of(job, own) ^ solid_of(job, chords.items) : 0;
    return differences & -differences;
}

/* Chooses the solids whose numbers have that value under the mask, and no others. */
static void choose(const cap_search *job, wf_chord_list chords, uint32_t mask, uint32_t value) {
    for (const wf_chord *own = chords.items; own != WF_END(&chords); own++)
        if (own->starts_loop)
            job->chosen[solid_of(job, own)] = (solid_of(job, own) & mask) == value;
}

static bool add_chosen(wf_context *context, const cap_search *job, wf_chord_list chords,
                       wf_chord_list *list) {
    bool wanted = false;
    for (const wf_chord *own = chords.items; own != WF_END(&chords); own++) {
        wanted = own->starts_loop ? job->chosen[solid_of(job, own)] : wanted;
        if (wanted && !WF_PUSH(context, list, *own))
            return false;
    }
    return true;
}

static bool sweep_anew(wf_context *context, const cap_search *job, wf_chord_list chords,
                       size_t most_depth, wf_caps *caps, bool *done) {
    caps->triangles.count = caps->borders.count = caps->neighbours.count = 0;
    caps->area = 0;
    return wf_sweep_caps(context, &job->rules, chords, most_depth, caps, done);
}

static bool find_caps(wf_context *context, const cap_search *job, wf_chord_list chords,
                      wf_caps *caps) {
    bool done;
    if (!sweep_anew(context, job, chords, MOST_DEPTH, caps, &done) || done)
        return !wf_failed(context);
    uint32_t bit = dividing_bit(job, chords);
    wf_chord_list capped = {};
    for (uint32_t side = 0; side < 2; side++) {
        wf_chord_list half = {};
        choose(job, chords, bit, side * bit);
        if (!add_chosen(context, job, chords, &half) || !find_caps(context, job, half, caps))
            return false;
        choose(job, half, 0, WF_NONE); /* none */
        for (size_t i = 0; i < caps->triangles.count; i++)
            job->chosen[caps->triangles.items[i].solid] = true;
        if (!add_chosen(context, job, half, &capped))
            return false;
        WF_LIST_FREE(context, &half);
    }
    bool found = sweep_anew(context, job, capped, SIZE_MAX, caps, &done);
    WF_LIST_FREE(context, &capped);
    return found;
}

bool wf_find_caps(wf_context *context, const wf_solids *solids, wf_chord_list chords, double slack,
                  wf_caps *caps) {
    cap_search job = {{solids, rank_solids(context, solids), slack},
                      WF_NEW(context, bool, solids->shells.count)};
    if (wf_failed(context) || !find_caps(context, &job, chords, caps))
        return false;
    wf_free(context, job.rules.ranks);
    wf_free(context, job.chosen);
    return true;
}
