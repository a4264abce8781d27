#include "core/base/parallel.h"

#include "core/base/vector.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    MAX_HELPERS = 15,
    /* Waking a sleeping core takes longer than most gaps between one loop and the next.
     * Without this wait, jobs of a few milliseconds take 4 to 9% longer. */
    YIELDS_BEFORE_SLEEP = 2000,
    /* A report takes the job's lock, which threads would pass to and fro between short slices. */
    SLICES_PER_SHARED_REPORT = 8,
};

/* A thread starts on the same stretch of every loop, so it finds what the last loop wrote in its
 * own cache. Then it helps with the others' stretches. */
typedef struct {
    alignas(64) atomic_size_t next;
    size_t end;
} stretch;

typedef struct {
    wf_task *task;
    void *shared;
    size_t count, slice_size;
    wf_context context;         /* what each thread starts from */
    atomic_size_t failed_slice; /* changed under the team's lock, like `error` */
    wf_error error;
    size_t threads;
    stretch *stretches; /* one a thread */
} loop;

typedef struct {
    wf_errand errand;
    wf_context context;
    atomic_bool done;
} aside;

struct wf_team {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    loop *open;         /* the loop that helpers may still join */
    aside *offered;     /* the errand that waits for a helper */
    atomic_uint round;  /* rises with each change */
    atomic_uint busy;   /* helpers inside the loop */
    atomic_uint seated; /* helpers that have taken a number */
    size_t wanted;      /* helpers that the job may use; the others sleep */
    size_t job_count;
    bool ending;
    cpu_set_t cores; /* that the job may use */
    size_t helper_count;
    pthread_t helpers[MAX_HELPERS];
};

static bool run_slice(wf_context *context, const loop *work, size_t index, size_t report_every) {
    size_t begin = index * work->slice_size;
    wf_slice slice = {index, begin, wf_min_size(begin + work->slice_size, work->count)};
    return (index == 0 || index % report_every != 0 || wf_report_progress(context)) &&
           work->task(context, work->shared, slice);
}

/* Only the slices after a failed one are passed over. */
static void run_stretch(wf_context *context, wf_team *crew, loop *work, stretch *own) {
    for (size_t index;
         (index = atomic_fetch_add(&own->next, 1)) < wf_min_size(own->end, work->failed_slice);) {
        if (run_slice(context, work, index, SLICES_PER_SHARED_REPORT))
            continue;
        pthread_mutex_lock(&crew->lock);
        if (index < work->failed_slice) {
            work->failed_slice = index;
            work->error = context->error;
        }
        pthread_mutex_unlock(&crew->lock);
        context->error = work->context.error; /* it may yet help with earlier slices */
    }
}

static void run_slices(wf_team *crew, loop *work, size_t seat) {
    wf_context context = work->context;
    context.seat = (uint8_t)(seat + 1);
    for (size_t i = 0; i < work->threads; i++)
        run_stretch(&context, crew, work, &work->stretches[(seat + i) % work->threads]);
}

static void run_aside(wf_team *crew, aside *own) {
    own->errand.run(&own->context, own->errand.shared);
    pthread_mutex_lock(&crew->lock);
    own->done = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

static void join_loop(wf_team *crew, loop *work, size_t seat) {
    run_slices(crew, work, seat);
    pthread_mutex_lock(&crew->lock);
    atomic_fetch_sub(&crew->busy, 1);
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

static void *help(void *argument) {
    wf_team *crew = argument;
    size_t seat = atomic_fetch_add(&crew->seated, 1) + 1, last_job = 0;
    bool wanted = false;
    for (unsigned seen = 0;;) {
        for (int i = 0; wanted && i < YIELDS_BEFORE_SLEEP && atomic_load(&crew->round) == seen; i++)
            sched_yield();
        pthread_mutex_lock(&crew->lock);
        while (atomic_load(&crew->round) == seen)
            pthread_cond_wait(&crew->changed, &crew->lock);
        seen = atomic_load(&crew->round);
        wanted = seat <= crew->wanted;
        aside *errand = wanted ? crew->offered : nullptr;
        loop *work = wanted && !errand ? crew->open : nullptr;
        crew->offered = errand ? nullptr : crew->offered;
        bool ending = crew->ending, is_new_job = wanted && last_job != crew->job_count;
        cpu_set_t cores;
        if (is_new_job) {
            cores = crew->cores;
            last_job = crew->job_count;
        }
        if (work)
            atomic_fetch_add(&crew->busy, 1);
        pthread_mutex_unlock(&crew->lock);
        if (ending)
            return nullptr;
        if (is_new_job) /* see hire */
            sched_setaffinity(0, sizeof cores, &cores);
        if (errand)
            run_aside(crew, errand);
        else if (work)
            join_loop(crew, work, seat);
    }
}

static wf_team *new_team() {
    wf_team *crew = calloc(1, sizeof *crew);
    if (crew) {
        wf_lock_init(&crew->lock);
        pthread_cond_init(&crew->changed, nullptr);
    }
    return crew;
}

/* A helper that woke on the caller's core could wait there for much of a short job, which would
 * then take a tenth longer. So it is kept off that core until it runs. Helpers that cannot be
 * started are not missed: the caller takes their slices. */
static void hire(wf_team *crew, size_t helpers) {
    pthread_mutex_lock(&crew->lock);
    crew->job_count++;
    sched_getaffinity(0, sizeof crew->cores, &crew->cores);
    cpu_set_t others = crew->cores;
    pthread_mutex_unlock(&crew->lock);
    CPU_CLR((size_t)sched_getcpu(), &others);
    others = CPU_COUNT(&others) > 0 ? others : crew->cores;
    for (size_t i = 0; i < crew->helper_count; i++)
        pthread_setaffinity_np(crew->helpers[i], sizeof others, &others);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (CPU_COUNT(&others) > 0)
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    while (crew->helper_count < helpers &&
           pthread_create(&crew->helpers[crew->helper_count], &attributes, help, crew) == 0)
        crew->helper_count++;
    pthread_attr_destroy(&attributes);
}

/* Tells of a change that was made under the lock, and lets go of that. Helpers that are not wanted
 * go to sleep. */
static void announce(wf_team *crew, size_t wanted) {
    crew->wanted = wanted;
    atomic_fetch_add(&crew->round, 1);
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(&crew->changed);
}

static size_t threads_for(const wf_context *context, const wf_team *crew) {
    return wf_min_size(context->settings.threads, crew->helper_count + 1);
}

static void wait_for_helpers(wf_team *crew) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && atomic_load(&crew->busy) > 0; i++)
        sched_yield();
    pthread_mutex_lock(&crew->lock);
    crew->open = nullptr;
    while (atomic_load(&crew->busy) > 0)
        pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

static bool run_with_team(wf_context *context, wf_team *crew, loop *work) {
    work->context = *context;
    work->context.settings.threads = 1; /* a loop inside a task runs in place */
    atomic_init(&work->failed_slice, SIZE_MAX);
    stretch stretches[MAX_HELPERS + 1];
    size_t slices = wf_slice_count(work->count, work->slice_size);
    size_t threads = work->threads = threads_for(context, crew);
    for (size_t i = 0; i < threads; i++)
        stretches[i] = (stretch){slices * i / threads, slices * (i + 1) / threads};
    work->stretches = stretches;
    pthread_mutex_lock(&crew->lock);
    crew->open = work;
    announce(crew, threads - 1);
    run_slices(crew, work, 0);
    wait_for_helpers(crew);
    if (work->failed_slice != SIZE_MAX)
        context->error = work->error;
    return !wf_failed(context);
}

/* Null if there is no memory for one. */
static wf_team *team_of(wf_context *context) {
    wf_shared *shared = context->shared;
    if (shared->team)
        return shared->team;
    shared->team = shared->kept_team && *shared->kept_team ? *shared->kept_team : new_team();
    shared->heap.threaded = shared->team != nullptr;
    if (shared->team)
        hire(shared->team, wf_min_size(context->settings.threads - 1, MAX_HELPERS));
    return shared->team;
}

void wf_parallel_wake(wf_context *context) {
    wf_team *crew = context->settings.threads > 1 ? team_of(context) : nullptr;
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    announce(crew, threads_for(context, crew) - 1);
}

bool wf_parallel(wf_context *context, size_t count, size_t slice_size, wf_task *task,
                 void *shared) {
    if (count <= slice_size)
        return count == 0 || task(context, shared, (wf_slice){0, 0, count});
    loop work = {.task = task, .shared = shared, .count = count, .slice_size = slice_size};
    wf_team *crew = context->settings.threads > 1 ? team_of(context) : nullptr;
    if (crew)
        return run_with_team(context, crew, &work);
    for (size_t index = 0; index < wf_slice_count(count, slice_size); index++)
        if (!run_slice(context, &work, index, 1))
            return false;
    return true;
}

/* If no helper has taken the errand yet, the caller does. */
static void finish_aside(wf_team *crew, aside *own) {
    pthread_mutex_lock(&crew->lock);
    bool untaken = crew->offered == own;
    crew->offered = nullptr;
    pthread_mutex_unlock(&crew->lock);
    if (untaken)
        run_aside(crew, own);
    for (int i = 0; i < YIELDS_BEFORE_SLEEP && !own->done; i++)
        sched_yield();
    pthread_mutex_lock(&crew->lock);
    while (!own->done)
        pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

bool wf_run_both(wf_context *context, bool side_by_side, wf_errand serial, wf_errand other) {
    wf_heap *heap = &context->shared->heap;
    wf_team *crew =
        side_by_side && context->settings.threads > 1 && !heap->aside ? team_of(context) : nullptr;
    if (!crew)
        return serial.run(context, serial.shared) && other.run(context, other.shared);
    aside own = {serial, *context, false};
    own.context.settings.threads = 1;
    own.context.seat = WF_SEAT_ASIDE;
    heap->aside = true;
    pthread_mutex_lock(&crew->lock);
    crew->offered = &own;
    announce(crew, threads_for(context, crew) - 1);
    other.run(context, other.shared);
    finish_aside(crew, &own);
    heap->aside = false;
    if (wf_failed(&own.context))
        context->error = own.context.error;
    return !wf_failed(context);
}

void wf_team_end(wf_team *crew) {
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    crew->ending = true;
    announce(crew, 0);
    for (size_t i = 0; i < crew->helper_count; i++)
        pthread_join(crew->helpers[i], nullptr);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

void wf_parallel_keep_in(wf_context *context, wf_team **kept) {
    context->shared->kept_team = kept;
}

void wf_parallel_stop(wf_context *context) {
    wf_shared *shared = context->shared;
    if (shared->team && shared->kept_team) {
        pthread_mutex_lock(&shared->team->lock);
        announce(*shared->kept_team = shared->team, 0);
    } else {
        wf_team_end(shared->team);
    }
    shared->team = nullptr;
    shared->heap.threaded = false;
}
