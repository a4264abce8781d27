/* Budgets, pools and parallel loops. */
#include "support.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static const size_t MB = 1 << 20;

static wf_context *context_with(wf_pool *pool, size_t max_memory, unsigned threads) {
    wf_settings settings = wf_settings_default();
    settings.pool = pool;
    settings.max_memory = max_memory;
    settings.threads = threads;
    return wf_context_create(&settings);
}

static void a_job_past_its_own_limit_is_refused_for_good(void **) {
    wf_context *context = context_with(nullptr, 4 * MB, 1);
    void *first = wf_allocate(context, 3, MB);
    assert_non_null(first);
    wf_free(context, first);
    assert_non_null(wf_allocate(context, 3, MB));
    assert_null(wf_allocate(context, 3, MB));
    assert_int_equal(context->error.status, WF_ERROR_LIMIT);
    assert_contains(context->error.message, "4 MB");
    wf_context_destroy(context);
}

static void a_size_that_overflows_is_refused(void **) {
    wf_context *context = wf_context_create(nullptr);
    assert_null(wf_allocate(context, SIZE_MAX / 8 + 2, 8));
    wf_indices list = {};
    assert_false(WF_RESERVE(context, &list, SIZE_MAX));
    assert_int_equal(context->error.status, WF_ERROR_LIMIT);
    wf_context_destroy(context);
}

static void a_job_crowded_out_by_another_is_told_to_retry(void **) {
    wf_pool *pool = wf_pool_create(8 * MB);
    wf_context *first = context_with(pool, SIZE_MAX, 1), *second = context_with(pool, SIZE_MAX, 1);
    assert_non_null(wf_allocate(first, 3, MB));
    assert_true(wf_charge(first, 3 * MB));
    assert_null(wf_allocate(second, 3, MB));
    assert_int_equal(second->error.status, WF_ERROR_BUSY);
    wf_context_destroy(first);
    wf_context_destroy(second);
    assert_int_equal(wf_pool_used(pool), 0);
    wf_pool_destroy(pool);
}

/* Each block is filled with its own number, which a block that overlapped it would overwrite. */
static void pooled_blocks_never_overlap_or_pass_the_limit(void **) {
    enum { BLOCKS = 100 };
    wf_pool *pool = wf_pool_create(12 * MB);
    wf_extent held[BLOCKS] = {};
    uint64_t seed = 1;
    size_t used = 0;
    for (int step = 0; step < 2000; step++) {
        size_t i = random_below(&seed, BLOCKS),
               size = (1 + random_below(&seed, 8)) * WF_POOL_GRANULE;
        if (held[i].start) {
            for (size_t at = 0; at < held[i].size; at += WF_POOL_GRANULE)
                assert_int_equal(held[i].start[at], i);
            wf_pool_give(pool, held[i].start, held[i].size);
            used -= held[i].size;
            held[i].start = nullptr;
        } else {
            held[i] = (wf_extent){wf_pool_take(pool, size), size};
            assert_int_equal(held[i].start != nullptr, used + size <= pool->limit);
            for (size_t at = 0; held[i].start && at < size; at += WF_POOL_GRANULE)
                held[i].start[at] = (char)i;
            used += held[i].start ? size : 0;
        }
        assert_int_equal(wf_pool_used(pool), used);
        assert_true(pool->used + pool->spare_bytes <= pool->limit);
    }
    wf_pool_trim(pool);
    assert_int_equal(pool->spare_bytes, 0);
    wf_pool_destroy(pool);
}

static void freeing_to_a_mark_keeps_what_is_asked(void **) {
    wf_context *context = wf_context_create(nullptr);
    char *older = wf_allocate_filled(context, 1, MB, 'o');
    size_t mark = wf_memory_mark(context);
    assert_non_null(wf_allocate(context, 8, MB));
    char *kept = wf_allocate_filled(context, 1, MB, 'k');
    assert_non_null(wf_allocate(context, 8, MB));
    wf_free_since(context, mark, kept);
    assert_in_range(context->shared->heap.held, 2 * MB, 3 * MB);
    assert_true(older[MB - 1] == 'o' && kept[MB - 1] == 'k');
    wf_context_destroy(context);
}

static bool list_multiples_of_seven(wf_context *context, void *, wf_slice slice, void *found) {
    for (uint32_t i = (uint32_t)slice.begin; i < slice.end; i++)
        if (i % 7 == 0 && !WF_PUSH(context, (wf_indices *)found, i))
            return false;
    return true;
}

/* The first slice holds its thread back until another thread has failed. */
static bool fail_from_slice_forty(wf_context *context, void *shared, wf_slice slice) {
    atomic_bool *may_start = shared;
    while (slice.index == 0 && !*may_start)
        usleep(1000);
    if (slice.index >= 40)
        *may_start = true;
    return slice.index < 40 || wf_fail(context, WF_ERROR_MESH, "slice %zu", slice.index);
}

static void results_and_errors_come_in_order_at_any_thread_count(void **) {
    for (unsigned threads = 1; threads <= 5; threads++) {
        wf_context *context = context_with(nullptr, SIZE_MAX, threads);
        wf_indices found = {};
        assert_true(WF_COLLECT(context, 70000, 100, list_multiples_of_seven, nullptr, &found));
        assert_int_equal(found.count, 10000);
        for (size_t i = 0; i < found.count; i++)
            assert_int_equal(found.items[i], 7 * i);
        atomic_bool may_start = threads == 1;
        assert_false(wf_parallel(context, 1000, 1, fail_from_slice_forty, &may_start));
        assert_string_equal(context->error.message, "slice 40");
        wf_context_destroy(context);
    }
}

typedef struct {
    bool in_step; /* the two run side by side, and wait for each other */
    atomic_int step;
    char *block;
} two_errands;

static void take_step(two_errands *both, int step) {
    while (both->in_step && both->step != step - 1)
        usleep(100);
    both->step = step;
}

static bool allocate_aside(wf_context *context, void *shared) {
    two_errands *both = shared;
    take_step(both, 2);
    both->block = wf_allocate_filled(context, MB, 1, 'a');
    take_step(both, 3);
    return wf_fail(context, WF_ERROR_MESH, "aside");
}

static bool loop_and_free(wf_context *context, void *shared) {
    size_t mark = wf_memory_mark(context);
    take_step(shared, 1);
    take_step(shared, 4);
    wf_indices found = {};
    assert_true(WF_COLLECT(context, 70000, 100, list_multiples_of_seven, nullptr, &found));
    assert_int_equal(found.count, 10000);
    wf_free_since(context, mark, nullptr);
    return wf_fail(context, WF_ERROR_MESH, "other");
}

static void an_errand_aside_keeps_its_memory_and_its_error_comes_first(void **) {
    for (unsigned threads = 1; threads <= 4; threads++) {
        wf_context *context = context_with(nullptr, SIZE_MAX, threads);
        two_errands both = {.in_step = threads > 1};
        size_t mark = wf_memory_mark(context), held = context->shared->heap.held;
        assert_false(wf_run_both(context, true, (wf_errand){allocate_aside, &both},
                                 (wf_errand){loop_and_free, &both}));
        assert_string_equal(context->error.message, "aside");
        assert_true(context->shared->heap.held >= held + MB && both.block[MB - 1] == 'a');
        wf_free_since(context, mark, nullptr);
        assert_true(context->shared->heap.held < held + MB);
        wf_context_destroy(context);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_job_past_its_own_limit_is_refused_for_good),
        cmocka_unit_test(a_size_that_overflows_is_refused),
        cmocka_unit_test(a_job_crowded_out_by_another_is_told_to_retry),
        cmocka_unit_test(pooled_blocks_never_overlap_or_pass_the_limit),
        cmocka_unit_test(freeing_to_a_mark_keeps_what_is_asked),
        cmocka_unit_test(results_and_errors_come_in_order_at_any_thread_count),
        cmocka_unit_test(an_errand_aside_keeps_its_memory_and_its_error_comes_first),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
