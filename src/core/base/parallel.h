/* Spreads a loop over the job's threads. The loop is cut the same way whatever their number, so
 * results, and which error is reported, never depend on it. */
#ifndef WF_BASE_PARALLEL_H
#define WF_BASE_PARALLEL_H

#include "core/base/context.h"

typedef struct {
    size_t index;      /* which slice this is, from 0 */
    size_t begin, end; /* its items */
} wf_slice;

/* A task uses the context that it is given, and not its caller's. */
typedef bool wf_task(wf_context *context, void *shared, wf_slice slice);

static inline size_t wf_slice_count(size_t count, size_t slice_size) {
    return (count + slice_size - 1) / slice_size;
}

/* `usual`, or down to an eighth of it, so that a small part is shared out too. */
static inline size_t wf_slice_size(size_t count, size_t usual) {
    size_t size = count / 8 + 1;
    return size < usual / 8 ? usual / 8 : size > usual ? usual : size;
}

/* Runs `task` on each slice of [0, count), and reports progress between slices. A slice should be
 * 0.05 to 2 ms of work. If slices fail, the error is the first one's. */
bool wf_parallel(wf_context *context, size_t count, size_t slice_size, wf_task *task, void *shared);

/* Some work, with all that it needs. */
typedef struct {
    bool (*run)(wf_context *context, void *shared);
    void *shared;
} wf_errand;

/* Runs two that do not wait on each other. If `side_by_side`, a helper takes `serial` aside, and
 * runs its loops in place. The loops of `other` are shared among the threads that are free. If both
 * fail, the error is that of `serial`. */
bool wf_run_both(wf_context *context, bool side_by_side, wf_errand serial, wf_errand other);

/* With fewer triangles, a thread costs more than a pass over them. */
enum { WF_FEWEST_ASIDE = 1 << 10 };

/* Whether passes over so many are best run side by side. Over more, each is shared out itself. */
static inline bool wf_is_part_sized(size_t triangles) {
    return triangles >= WF_FEWEST_ASIDE && triangles <= 1 << 17;
}

/* Whether whole drawings are best made side by side, by the count of a model's triangles and what
 * seams and slices add. A small one is too little work to share out. Large ones take turns, and so
 * need the memory of only one. */
static inline bool wf_fits_side_by_side(size_t items) {
    return items <= 100000;
}

/* As wf_parallel, for tasks that each make a list: their lists are appended to `list` in order.
 * `found` is the slice's own empty list, of the same type. */
typedef bool wf_collect_task(wf_context *context, void *shared, wf_slice slice, void *found);

#define WF_COLLECT(context, count, slice_size, task, shared, list)                                 \
    wf_collect(context, count, slice_size, task, shared, list, sizeof *(list)->items)

bool wf_collect(wf_context *context, size_t count, size_t slice_size, wf_collect_task *task,
                void *shared, void *list, size_t item_size);

/* For a job that is sure to use its helpers: they wake while it gets to its first loop. */
void wf_parallel_wake(wf_context *context);

/* Ends the helper threads, or gives them back. The next wf_parallel takes them up again. */
void wf_parallel_stop(wf_context *context);

/* Starting a thread takes a twentieth of a small part's time. So a thread that runs job after job
 * can keep their helpers asleep in `*kept`, which starts as null. Each job must be stopped before
 * the next begins. */
void wf_parallel_keep_in(wf_context *context, wf_team **kept);
void wf_team_end(wf_team *crew);

#endif
