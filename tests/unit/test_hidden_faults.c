/* Small models that were once drawn wrongly. Each length is worked out from the design. */
#include "answer.h"

#include <stdio.h>

static void expect_length(const char *name, const char *view, double expected) {
    char path[100], options[200];
    snprintf(path, sizeof path, "tests/cases/faults/%s", name);
    snprintf(options, sizeof options, "view=iso scale=10 %s", view);
    wf_bytes input = read_file(path);
    wf_error error;
    wf_bytes json = render_json(input, options, 1, false, &error);
    assert_string_equal(error.message, "");
    answer drawing = read_answer(json);
    assert_near(drawn_length(&drawing, false), expected, 3e-3 * expected);
    free_answer(&drawing);
    free_bytes(json);
    free_bytes(input);
}

static void flush_open_boxes_keep_their_inside_corners(void **) {
    expect_length("open_tower.stl", "", 253.11);
}

static void a_bar_that_passes_through_itself_has_seams(void **) {
    expect_length("self_crossing.stl", "theta=-50deg phi=60deg crease=30deg", 2935.85);
}

static void a_flush_panel_survives_six_digits(void **) {
    expect_length("six_digits.stl", "theta=-8deg", 1763.63);
}

static void windows_on_a_wall_survive_three_decimals(void **) {
    expect_length("wall_mm.obj", "up=z theta=-22deg", 487.45);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flush_open_boxes_keep_their_inside_corners),
        cmocka_unit_test(a_bar_that_passes_through_itself_has_seams),
        cmocka_unit_test(a_flush_panel_survives_six_digits),
        cmocka_unit_test(windows_on_a_wall_survive_three_decimals),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
