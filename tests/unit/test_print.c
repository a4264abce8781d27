/* Number printing against printf, and the sine and cosine against libm. */
#include "support.h"

#include "core/base/angle.h"
#include "core/base/print.h"
#include "core/base/vector.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check_fixed(double value, int decimals) {
    char expected[64], actual[WF_PRINT_ROOM];
    int size = snprintf(expected, sizeof expected, "%.*f", decimals, value);
    while (decimals > 0 && expected[size - 1] == '0')
        size--;
    expected[size - (expected[size - 1] == '.')] = '\0';
    *wf_print_fixed(actual, value, decimals) = '\0';
    assert_string_equal(actual, strcmp(expected, "-0") == 0 ? "0" : expected);
    assert_true(strlen(actual) <= (value < 0) + wf_fixed_size(fabs(value), decimals));
}

static void fixed_matches_printf(void **) {
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        double size = pow(10, random_between(&seed, -14, 15));
        check_fixed(i % 3 ? size : -size, (int)random_below(&seed, WF_MAX_DECIMALS + 1));
    }
}

static void ties_and_carries_match_printf(void **) {
    static const double wholes[] = {0, 1, 2, 9, 99, 999, 999999, 99999999, 1e8, 1e14};
    static const double fractions[] = {0,     0.5,   0.25,  0.125,     0.375,
                                       0.005, 0.015, 0.995, 0.9999995, 1e-300};
    for (int decimals = 0; decimals <= WF_MAX_DECIMALS; decimals++) {
        for (size_t i = 0; i < WF_COUNT_OF(wholes) * WF_COUNT_OF(fractions); i++) {
            double value = wholes[i % WF_COUNT_OF(wholes)] + fractions[i / WF_COUNT_OF(wholes)];
            check_fixed(value, decimals);
            check_fixed(-value, decimals);
            check_fixed(nextafter(value, -1), decimals);
            check_fixed(nextafter(value, INFINITY), decimals);
        }
        for (int i = 0; i < 2000; i++)
            check_fixed((i + 0.5) / pow(10, decimals), decimals);
    }
}

static void any_finite_double_reads_back(void **) {
    uint64_t seed = 2;
    for (int i = 0; i < 20000; i++) {
        uint64_t bits = random_bits(&seed);
        double value = round(random_between(&seed, -1e9, 1e9)) / pow(10, i % 9);
        if (i % 2)
            memcpy(&value, &bits, sizeof value);
        if (!isfinite(value))
            value = -DBL_MAX;
        char text[WF_PRINT_ROOM];
        *wf_print_exact(text, value) = '\0';
        assert_true(strtod(text, nullptr) == value);
        *wf_print_fixed(text, value, i % 13) = '\0';
        assert_near(strtod(text, nullptr), value, 0.51 * pow(10, -(i % 13)) + 1e-16 * fabs(value));
        assert_true(strlen(text) <= 1 + wf_fixed_size(fabs(value), i % 13));
    }
}

static void exact_numbers_are_short(void **) {
    static const char *const texts[] = {"0",     "18",    "-0.5",      "0.1",
                                        "1e-20", "1e+60", "0.1234567", "3.141592653589793"};
    for (size_t i = 0; i < WF_COUNT_OF(texts); i++) {
        char text[WF_PRINT_ROOM];
        *wf_print_exact(text, strtod(texts[i], nullptr)) = '\0';
        assert_string_equal(text, texts[i]);
    }
}

static void integers_match_printf(void **) {
    uint64_t seed = 3;
    for (uint64_t i = 0; i < 100000; i++) {
        uint64_t number = i < 20000 ? i : random_bits(&seed) >> i % 64;
        char expected[32], actual[WF_PRINT_ROOM];
        snprintf(expected, sizeof expected, "%" PRIu64, number);
        *wf_print_integer(actual, number) = '\0';
        assert_string_equal(actual, expected);
    }
}

static void directions_match_libm(void **) {
    uint64_t seed = 4;
    for (int i = 0; i < 20000; i++) {
        double angle = random_between(&seed, -1, 1) * (i % 2 ? 7 : 1e4);
        assert_near(wf_direction(angle).x, cos(angle), 3e-16 + 5e-17 * fabs(angle));
        assert_near(wf_direction(angle).y, sin(angle), 3e-16 + 5e-17 * fabs(angle));
    }
    for (int quarters = -16; quarters <= 16; quarters++) {
        double angle = quarters * 90 * WF_PI / 180;
        assert_near(wf_direction(angle).x, round(cos(angle)), 0);
        assert_near(wf_direction(angle).y, round(sin(angle)), 0);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_matches_printf),
        cmocka_unit_test(ties_and_carries_match_printf),
        cmocka_unit_test(any_finite_double_reads_back),
        cmocka_unit_test(exact_numbers_are_short),
        cmocka_unit_test(integers_match_printf),
        cmocka_unit_test(directions_match_libm),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
