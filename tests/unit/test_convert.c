/* The child process, tried with a converter that misbehaves: tests/cad/rogue.c. */
#include "core/read/convert/child.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { BUDGET = 64 << 20, THREADS = 4 };

static const wf_converter rogue = {"wireframe-step", "STEP", "get it"};
static char *folder;

static wf_settings limited() {
    wf_settings settings = wf_settings_default();
    settings.converters = folder;
    settings.max_memory = BUDGET;
    settings.max_triangles = 1000;
    return settings;
}

static int count_descriptors() {
    int count = 0;
    for (int descriptor = 0; descriptor < 1024; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

/* Also checks that no process, descriptor or charge is left, and that an answer is the echo. */
static void expect(wf_settings settings, const char *input, wf_status status, const char *phrase) {
    int descriptors = count_descriptors();
    wf_context *context = wf_context_create(&settings);
    wf_bytes answer = wf_convert(context, &rogue, wf_text_of(input));
    if (context->error.status != status || !strstr(context->error.message, phrase))
        fail_msg("%.20s: %d, %s", input, context->error.status, context->error.message);
    assert_int_equal(answer.data != nullptr, status == WF_OK);
    if (answer.data)
        assert_memory_equal(answer.data, input, strlen(input));
    assert_int_equal(context->shared->heap.charged, 0);
    wf_context_destroy(context);
    assert_true(waitpid(-1, nullptr, WNOHANG) < 0 && errno == ECHILD);
    assert_int_equal(count_descriptors(), descriptors);
}

static char *large_input() {
    enum { SIZE = 6 << 20 };
    char *input = memset(malloc(SIZE), 'x', SIZE);
    memcpy(input + SIZE - sizeof " echo", " echo", sizeof " echo");
    return input;
}

static void passes_bytes_both_ways(void **) {
    char *input = large_input();
    expect(limited(), input, WF_OK, "");
    free(input);
}

static void each_fault_has_its_cause(void **) {
    expect(limited(), "crash", WF_ERROR_MESH, "the STEP reader crashed on this file (signal");
    expect(limited(), "quit", WF_ERROR_MESH, "stopped before it had answered");
    expect(limited(), "cut", WF_ERROR_MESH, "stopped before it had answered");
    expect(limited(), "boast", WF_ERROR_MESH, "garbled");
    expect(limited(), "babble", WF_ERROR_MESH, "garbled");
    expect(limited(), "swear", WF_ERROR_MESH, "a?b??[0m\xc3\xa9");
    expect(limited(), "many", WF_ERROR_LIMIT, "more than 1000 triangles");
    expect(limited(), "old", WF_ERROR_FORMAT, "from another release of wireframe; get it");
    wf_settings elsewhere = limited();
    elsewhere.converters = "no/such/folder";
    expect(elsewhere, "echo", WF_ERROR_FORMAT, "not installed; get it");
}

static void the_child_is_confined(void **) {
    int inheritable = dup(STDERR_FILENO);
    expect(limited(), "escape", WF_ERROR_MESH, "could do nothing");
    close(inheritable);
}

static void its_memory_counts_for_job_and_pool(void **) {
    wf_settings settings = limited();
    expect(settings, "snack", WF_OK, "");
    expect(settings, "glut", WF_ERROR_LIMIT, "more than 64 MB of memory");
    settings.pool = wf_pool_create(BUDGET);
    size_t of_other_jobs = BUDGET - (16 << 20);
    assert_true(wf_pool_reserve(settings.pool, of_other_jobs));
    expect(settings, "snack", WF_ERROR_BUSY, "memory");
    assert_int_equal(wf_pool_used(settings.pool), of_other_jobs);
    wf_pool_release(settings.pool, of_other_jobs);
    wf_pool_destroy(settings.pool);
}

static bool count_down(void *user, wf_stage) {
    return --*(int *)user > 0;
}

static void it_is_cancelled_at_any_point(void **) {
    char *input = large_input();
    for (int calls = 1; calls <= 24; calls++) {
        int left = calls;
        wf_settings settings = limited();
        settings.progress = count_down;
        settings.user = &left;
        expect(settings, "hang", WF_ERROR_CANCELLED, "");
        left = calls;
        expect(settings, input, WF_ERROR_CANCELLED, "");
    }
    free(input);
}

static void a_caller_may_ignore_its_children(void **) {
    signal(SIGCHLD, SIG_IGN);
    expect(limited(), "echo", WF_OK, "");
    expect(limited(), "crash", WF_ERROR_MESH, "the STEP reader");
    assert_true(signal(SIGCHLD, SIG_DFL) == SIG_IGN);
}

static void *convert_often(void *failures) {
    wf_settings settings = limited();
    for (int i = 0; i < 10; i++) {
        wf_context *context = wf_context_create(&settings);
        wf_convert(context, &rogue, wf_text_of("escape"));
        *(int *)failures += strcmp(context->error.message, "could do nothing") != 0;
        wf_context_destroy(context);
    }
    return nullptr;
}

static void threads_leak_nothing_to_each_others_children(void **) {
    pthread_t threads[THREADS];
    int failures[THREADS] = {};
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], nullptr, convert_often, &failures[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], nullptr);
        assert_int_equal(failures[i], 0);
    }
}

int main(int count, char **words) {
    if (count < 1 || asprintf(&folder, "%s/rogue", dirname(words[0])) < 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_bytes_both_ways),
        cmocka_unit_test(each_fault_has_its_cause),
        cmocka_unit_test(the_child_is_confined),
        cmocka_unit_test(its_memory_counts_for_job_and_pool),
        cmocka_unit_test(it_is_cancelled_at_any_point),
        cmocka_unit_test(a_caller_may_ignore_its_children),
        cmocka_unit_test(threads_leak_nothing_to_each_others_children),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
