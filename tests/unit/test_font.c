/* Lettering, and cropping it to the sheet. */
#include "core/sheet/font.h"
#include "core/sheet/font/glyphs.h"
#include "core/write/crop.h"
#include "support.h"

static wf_paths strokes_of(wf_context *context, wf_label label) {
    wf_paths strokes = {};
    assert_true(wf_check_lettering(context, label.text, "a test"));
    assert_true(wf_label_strokes(context, &label, &strokes));
    return strokes;
}

static wf_paths letter_strokes(wf_context *context, uint32_t code) {
    char bytes[WF_LETTER_BYTES];
    wf_text text = {bytes, (size_t)(wf_print_letter(bytes, (wf_letter){{code}}) - bytes)};
    return strokes_of(context, (wf_label){text, .height = 1});
}

static bool same_strokes(wf_paths a, wf_paths b) {
    return a.point_count == b.point_count &&
           (!a.point_count || memcmp(a.points, b.points, a.point_count * sizeof *a.points) == 0);
}

/* Eth and D with a stroke are alike in every font. */
static void no_two_latin_letters_look_alike(void **state) {
    static wf_paths seen[0x180];
    for (uint32_t code = '!'; code < 0x180; code = code == '~' ? 0xC0 : code + 1) {
        seen[code] = letter_strokes(*state, code);
        assert_true(seen[code].point_count >= 2);
        for (uint32_t other = '!'; other < code && code != U'Đ'; other++)
            if (same_strokes(seen[code], seen[other]))
                fail_msg("U+%04X looks like U+%04X", code, other);
    }
    for (uint32_t code = 0xA0; code < 0xC0; code++)
        letter_strokes(*state, code);
}

static void every_stroke_has_two_points(void **state) {
    for (size_t i = 0; i < wf_glyph_count; i++) {
        wf_paths strokes = letter_strokes(*state, wf_glyphs[i].code);
        for (size_t step = 0; step < strokes.steps.count; step = wf_path_end(&strokes, step))
            assert_true(wf_starts_path(&strokes, step) && wf_path_end(&strokes, step) > step + 1);
    }
}

static void decomposed_accents_give_the_same_strokes(void **state) {
    wf_label whole = {wf_text_of("\u0219\u00ED\u1EBF\u013E"), .height = 3};
    wf_label apart = {wf_text_of("s\u0326i\u0301e\u0302\u0301l\u030C"), .height = 3};
    assert_true(same_strokes(strokes_of(*state, whole), strokes_of(*state, apart)));
}

static void strokes_stay_in_the_box(void **state) {
    const char *texts[] = {"H", "4× Ø5.5 ↧3", "Ångström (gy)", "Ẫq\u0303\u0301\u0308\u0304\u0302"};
    for (size_t i = 0; i < 2 * WF_COUNT_OF(texts); i++) {
        wf_label label = wf_label_around(wf_text_of(texts[i / 2]), (wf_vec2){40, 30}, 5, i % 2);
        wf_paths strokes = strokes_of(*state, label);
        wf_box box = wf_label_box(&label), ink = wf_paths_box(&strokes);
        assert_near(wf_flat_distance(wf_box_middle(box), (wf_vec3){40, 30, 0}), 0, 1e-12);
        assert_near(wf_box_diagonal(wf_box_join(box, ink)), wf_box_diagonal(box), 1e-12);
        if (i == 0)
            assert_near(ink.high.y - ink.low.y, 5, 1e-12);
    }
}

static void cropping_keeps_the_length_that_is_on_the_sheet(void **state) {
    enum { SAMPLES = 2000 };
    const wf_sheet sheet = {.width = 30, .height = 20};
    for (uint64_t run = 0, seed = 3; run < 50; run++) {
        wf_paths paths = {};
        double wanted = 0;
        for (size_t step = 0; step < 9; step++) {
            wf_vec3 to = {round(random_between(&seed, -9, 39)),
                          round(random_between(&seed, -9, 29)), 0};
            assert_true((step % 3 ? wf_line_to : wf_move_to)(*state, &paths, to.x, to.y));
            for (int i = 0; step % 3 && i < SAMPLES; i++) {
                wf_vec3 from = wf_path_point(&paths, step - 1);
                wf_vec3 at = wf_lerp(from, to, (i + 0.5) / SAMPLES);
                if (at.x >= 0 && at.x <= 30 && at.y >= 0 && at.y <= 20)
                    wanted += wf_flat_distance(from, to) / SAMPLES;
            }
        }
        assert_true(wf_crop_paths(*state, &sheet, &paths));
        assert_near(wf_paths_length(&paths), wanted, 0.15);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_latin_letters_look_alike),
        cmocka_unit_test(every_stroke_has_two_points),
        cmocka_unit_test(decomposed_accents_give_the_same_strokes),
        cmocka_unit_test(strokes_stay_in_the_box),
        cmocka_unit_test(cropping_keeps_the_length_that_is_on_the_sheet),
    };
    return cmocka_run_group_tests(tests, make_context, free_context);
}
