/* Placing a crowd of labels. Work is counted, never timed. */
#include "core/annotate/placer.h"
#include "core/sheet/font.h"
#include "support.h"

enum { SIDE = 400, HEIGHT = 9 };

/* Returns how many strokes a search among the labels can meet. */
static size_t place_crowd(wf_context *context, size_t count) {
    wf_sheet sheet = {.width = SIDE, .height = SIDE};
    wf_placer placer;
    uint64_t seed = 5;
    assert_true(wf_placer_init(context, &sheet, HEIGHT, &placer));
    for (size_t i = 0; i < count; i++) {
        wf_vec2 point = {random_between(&seed, 150, 250), random_between(&seed, 150, 250)};
        assert_true(wf_place_label(context, &placer, wf_text_of("1234"), point));
    }
    assert_true(wf_place_label(context, &placer, wf_text_of("1234"), (wf_vec2){40, 40}));
    const wf_layer *layer = wf_sheet_find(&sheet, WF_LINE_ANNOTATION);
    assert_int_equal(layer->labels.count, count + 1);
    /* The one that stands apart still gets the first place that is tried, which is outward. */
    wf_box alone = wf_label_box(&layer->labels.items[count]);
    assert_true(wf_box_middle(alone).x < 40 && alone.high.y < 40);
    return placer.taken.segments.count;
}

static void labels_that_have_no_room_add_no_work_for_the_next(void **state) {
    assert_true(place_crowd(*state, 10000) < 2 * place_crowd(*state, 1000));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_that_have_no_room_add_no_work_for_the_next),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}
