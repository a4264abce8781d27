/* Whole renders under bad luck: a file cut short, an allocation refused, a job cancelled. The
 * inputs are the fuzzers' seeds, and whatever the fuzzers have found. */
#include "drive.h"
#include "support.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void file_check(const char *path, drive_plan plan, wf_bytes input);

/* Files lie in a folder named after their target. */
static void for_each_file(const char *pattern, file_check *check) {
    glob_t found;
    assert_int_equal(glob(pattern, GLOB_BRACE, nullptr, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char target[16];
        assert_int_equal(sscanf(found.gl_pathv[i], "tests/fuzz/%*[^/]/%15[^/]", target), 1);
        wf_bytes input = read_file(found.gl_pathv[i]);
        check(found.gl_pathv[i], (drive_plan){.target = target, .variant = i}, input);
        free_bytes(input);
    }
    globfree(&found);
}

static drive_result survive(const char *path, drive_plan plan, wf_bytes input) {
    drive_result result = drive(plan, input);
    if (result.fault)
        fail_msg("%s, %zu bytes, variant %zu, allocation %zu, call %zu: %s (%s)", path, input.size,
                 plan.variant, plan.failing_allocation, plan.cancelling_call, result.fault,
                 result.error.message);
    return result;
}

static drive_result expect(wf_status status, const char *path, drive_plan plan, wf_bytes input) {
    drive_result result = survive(path, plan, input);
    if (result.error.status != status)
        fail_msg("%s, variant %zu, allocation %zu, call %zu: status %d, not %d (%s)", path,
                 plan.variant, plan.failing_allocation, plan.cancelling_call, result.error.status,
                 status, result.error.message);
    return result;
}

/* What is left of a text file may well be a mesh. What is left of these never is. */
static bool knows_its_end(const char *path, wf_bytes input, size_t size) {
    const char *extension = strrchr(path, '.');
    if (strstr(path, "binary") || strcmp(extension, ".glb") == 0 || strcmp(extension, ".3mf") == 0)
        return size + 4 <= input.size; /* but for padding */
    return (strcmp(extension, ".json") == 0 || strcmp(extension, ".gltf") == 0) &&
           memchr(input.data + size, '}', input.size - size);
}

static void cut_at_every_byte(const char *path, drive_plan plan, wf_bytes input) {
    for (size_t size = 0; size < input.size; size++) {
        wf_bytes cut = copy_bytes(input.data, size);
        plan.variant = size;
        for (int detect = 0; detect < 2; detect++) {
            plan.detect = detect;
            if (survive(path, plan, cut).error.status == WF_OK && knows_its_end(path, input, size))
                fail_msg("%s is drawn from its first %zu bytes", path, size);
        }
        free_bytes(cut);
    }
}

static void refuse_allocations(const char *path, drive_plan plan, wf_bytes input, size_t most) {
    size_t count = expect(WF_OK, path, plan, input).allocations;
    assert_true(count > 0);
    for (size_t i = 1; i <= count; i += 1 + count / most) {
        plan.failing_allocation = i;
        expect(WF_ERROR_BUSY, path, plan, input);
    }
}

static void cancel_calls(const char *path, drive_plan plan, wf_bytes input, size_t most) {
    size_t count = expect(WF_OK, path, plan, input).progress_calls;
    assert_true(count >= WF_STAGE_COUNT - 1);
    for (size_t i = 1; i <= count; i += 1 + count / most) {
        plan.cancelling_call = i;
        assert_int_equal(expect(WF_ERROR_CANCELLED, path, plan, input).progress_calls, i);
    }
}

/* Each file takes a few variants, and the files between them take every one. */
static void interrupt_everywhere(const char *path, drive_plan plan, wf_bytes input) {
    enum { VARIANTS_A_FILE = 5 };
    plan.variant *= VARIANTS_A_FILE;
    for (size_t i = 0; i < VARIANTS_A_FILE; i++, plan.variant++) {
        plan.detect = i % 2;
        plan.preload = i == 0;
        refuse_allocations(path, plan, input, SIZE_MAX);
        cancel_calls(path, plan, input, SIZE_MAX);
    }
}

static void replay(const char *path, drive_plan plan, wf_bytes input) {
    survive(path, fuzzing_plan(plan.target, input.size), input);
    for (plan.variant = 0; plan.variant < DRIVE_VARIANTS; plan.variant++)
        for (int way = 0; way < 2; way++) {
            plan.preload = way;
            survive(path, plan, input);
        }
}

static void readers_survive_truncation(void **) {
    for_each_file("tests/fuzz/seeds/*/*", cut_at_every_byte);
}

static void renders_survive_refusal_and_cancellation(void **) {
    for_each_file("tests/fuzz/seeds/*/*", interrupt_everywhere);
}

/* Large enough for loops to be cut into slices, for two threads, and to report progress. */
static void large_renders_survive_them_too(void **) {
    enum { SIDE = 130, TRIES = 12 };
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    for (int i = 0; i < SIDE * SIDE; i++) {
        fprintf(file, "v %d %d %d\n", i % SIDE, i / SIDE, i % 23 == 0 ? 5 : 0);
        if (i % SIDE && i / SIDE)
            fprintf(file, "f -1 -2 -%d -%d\n", SIDE + 2, SIDE + 1);
    }
    fclose(file);
    drive_plan plan = {.target = "obj", .large = true};
    refuse_allocations("a terrain", plan, (wf_bytes){text, size}, TRIES);
    cancel_calls("a terrain", plan, (wf_bytes){text, size}, TRIES);
    free(text);
}

static void seeds_and_findings_survive_every_variant(void **) {
    for_each_file("tests/fuzz/{seeds,found}/*/*", replay);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(readers_survive_truncation),
        cmocka_unit_test(renders_survive_refusal_and_cancellation),
        cmocka_unit_test(large_renders_survive_them_too),
        cmocka_unit_test(seeds_and_findings_survive_every_variant),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
