/* Times the library, stage by stage:
 *     library_driver RUNS THREADS TYPE PATH|SHAPE [OPTION VALUE]...
 * A path has a slash in it. */
#include "core/internal.h"
#include "driver.h"

#include <stdint.h>
#include <string.h>

typedef struct {
    wf_stage stage;
    double since;
    double spent[WF_STAGE_COUNT];
} stopwatch;

static bool note_stage(void *user, wf_stage stage) {
    stopwatch *watch = user;
    double now = now_ms();
    watch->spent[watch->stage] += now - watch->since;
    watch->stage = stage;
    watch->since = now;
    return true;
}

/* Draws the shape if `input` has no data. */
static bool time_job(wf_settings settings, wf_bytes input, const char *shape, wf_output output,
                     char **options) {
    static const char *const STAGES[WF_STAGE_COUNT] = {"read", "weld", "prepare", "draw", "write"};
    double start = now_ms();
    stopwatch watch = {.since = start};
    settings.progress = note_stage;
    settings.user = &watch;
    wf_job *job = wf_job_create(&settings);
    if (!job)
        return false;
    for (; options[0] && options[1]; options += 2)
        wf_job_set_option(job, options[0], options[1]);
    wf_bytes answer = input.data ? wf_render_bytes(job, input.data, input.size, output)
                                 : wf_render_shape(job, shape, output);
    note_stage(&watch, watch.stage);
    if (!answer.data)
        fprintf(stderr, "%s\n", wf_job_error(job)->message);
    wf_job_destroy(job);
    printf("total;dur=%.4f", now_ms() - start);
    for (int stage = 0; stage < WF_STAGE_COUNT; stage++)
        printf(", %s;dur=%.4f", STAGES[stage], watch.spent[stage]);
    putchar('\n');
    return answer.data != nullptr;
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("usage: library_driver RUNS THREADS TYPE PATH|SHAPE [OPTION VALUE]...\n", stderr);
        return EXIT_FAILURE;
    }
    wf_settings settings = wf_settings_default();
    settings.threads = (unsigned)strtoul(argv[2], nullptr, 10);
    settings.pool = wf_pool_create(SIZE_MAX);
    wf_output output;
    if (!wf_find_writer(wf_text_of(argv[3]), &output))
        return EXIT_FAILURE;
    wf_bytes input = {};
    if (strchr(argv[4], '/'))
        input.data = map_file(argv[4], &input.size);
    bool ok = true;
    for (long runs = strtol(argv[1], nullptr, 10); ok && runs > 0; runs--)
        ok = time_job(settings, input, argv[4], output, argv + 5);
    wf_pool_destroy(settings.pool);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
