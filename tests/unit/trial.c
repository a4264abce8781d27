#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 600, FAULTS_SHOWN = 20 };

static void spell_options(const trial *test, char *options) {
    static const char *const LINES[] = {[WANT_LISTED] = "listed",
                                        [WANT_ALL] = "all",
                                        [WANT_FEATURES] = "feature",
                                        [WANT_PLAIN_FEATURES] = "feature"};
    bool dashes = test->plan.dashes;
    snprintf(options, MAX_OPTIONS,
             "%s lines=%s hidden=%s crease=%.17g merge=0 min_length=0 precision=9 "
             "fields=camera,paths%s%s",
             test->view, LINES[test->plan.kind], dashes ? "dash" : "remove", test->plan.crease,
             dashes ? ",hidden_paths" : "", test->has_visible ? ",visible" : "");
}

void report_fault(const trial *test, tally *total, const char *fault) {
    if (total->faults++ >= FAULTS_SHOWN)
        return;
    char options[MAX_OPTIONS], path[256];
    snprintf(path, sizeof path, "build/%s.mesh", test->name);
    if (!test->path) {
        FILE *file = open_file(path, "wb");
        assert_int_equal(fwrite(test->input.data, 1, test->input.size, file), test->input.size);
        fclose(file);
    }
    fprintf(stderr, "%s: %s\n    build/wireframe render %s -o build/fault.svg", test->name, fault,
            test->path ? test->path : path);
    spell_options(test, options);
    for (char *rest = options, *word; (word = strsep(&rest, " "));)
        if (*word)
            fprintf(stderr, " --%s", word);
    fputc('\n', stderr);
}

static void compare_ways(const trial *test, const char *options, wf_bytes expected, tally *total) {
    for (int preload = 0; preload < 2; preload++) {
        wf_error error;
        wf_bytes json = render_json(test->input, options, preload ? 2 : 3, preload, &error);
        if (json.size != expected.size || memcmp(json.data, expected.data, json.size) != 0)
            report_fault(test, total,
                         preload ? "a loaded model gives other bytes" : "threads change the bytes");
        free_bytes(json);
    }
}

answer run_trial(const trial *test, tally *total) {
    char options[MAX_OPTIONS];
    spell_options(test, options);
    wf_error error;
    wf_bytes json = render_json(test->input, options, 1, false, &error);
    if (!json.data) {
        report_fault(test, total, error.message);
        return (answer){};
    }
    answer drawing = read_answer(json);
    total->audits.fault[0] = '\0';
    audit_drawing(&drawing, test->plan, &total->audits);
    if (total->audits.fault[0])
        report_fault(test, total, total->audits.fault);
    if (test->has_visible && drawing.visible.count != test->plan.mesh->vertices.count)
        report_fault(test, total, "`visible` has not one entry for each vertex");
    if (test->compare_ways)
        compare_ways(test, options, json, total);
    free_bytes(json);
    return drawing;
}

void assert_tally(const tally *total) {
    const size_t *verdicts = total->audits.verdicts;
    print_message("%zu samples seen, %zu hidden, %zu in doubt; %zu on the outline\n",
                  verdicts[SEEN], verdicts[UNSEEN], verdicts[DOUBTFUL],
                  total->audits.outline_points);
    if (total->faults)
        fail_msg("%zu faults", total->faults);
    assert_true(verdicts[SEEN] > 0 && verdicts[UNSEEN] > 0 && total->audits.outline_points > 0);
    assert_true(verdicts[SEEN] + verdicts[UNSEEN] > 3 * verdicts[DOUBTFUL]);
}
