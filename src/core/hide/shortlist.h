/* A quick test, in floats, that rules out nearly all the lines which a triangle cannot hide. */
#ifndef WF_HIDE_SHORTLIST_H
#define WF_HIDE_SHORTLIST_H

#include "core/hide/line_bins.h"

typedef struct {
    uint32_t piece, triangle;
} wf_suspect;

typedef WF_LIST(wf_suspect) wf_suspects;

typedef struct {
    wf_suspects suspects;   /* in the order of the triangles; some may come twice */
    size_t work, most_work; /* in entries looked at; the search stops soon after the most */
} wf_shortlist;

enum { WF_SHORTLIST_BATCH = 64 };

/* Adds the pieces that a batch of the scene's triangles may hide. */
typedef bool wf_shortlister(wf_context *context, const wf_scene *scene, const wf_line_bins *bins,
                            const uint32_t *triangles, size_t count, wf_shortlist *list);
wf_shortlister wf_add_to_shortlist_baseline, wf_add_to_shortlist_avx2;

#endif
