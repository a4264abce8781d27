/* Spreads the things in a row, so that none overlaps the next. */
#ifndef WF_DRAFTING_SPREAD_H
#define WF_DRAFTING_SPREAD_H

#include <stddef.h>

/* Something in a row, which would like its start to be at `wish`. */
typedef struct {
    double wish, size, start;
} wf_slot;

/* Keeps their order, and moves them as little as it can for none to overlap. */
void wf_spread(wf_slot *slots, size_t count);

#endif
