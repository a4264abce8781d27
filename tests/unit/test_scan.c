/* The number scanners, against the C library's. */
#include "support.h"

#include "core/base/scan.h"
#include "core/base/vector.h"

#include <stdio.h>
#include <stdlib.h>

static void expect_as_strtod(const char *text) {
    char *expected_stop;
    double expected = strtod(text, &expected_stop), actual = 0;
    wf_bytes copy = copy_bytes(text, strlen(text));
    const char *cursor = copy.data;
    bool scanned = wf_scan_double(&cursor, copy.data + copy.size, &actual);
    if (scanned != (expected_stop != text) || cursor - copy.data != expected_stop - text ||
        actual != expected || signbit(actual) != signbit(expected))
        fail_msg("%s gave %a, not %a", text, actual, expected);
    free_bytes(copy);
}

static void scans_edge_cases(void **) {
    char cases[] =
        "0 -0 +0.0 -0e5 .5 5. -.5e1 1.e2 . - + -. e5 .e5 1e 1e+ 1e-x 1E5 1e+05 1.2.3 1,5 "
        "--1 1e308 1.8e308 1e999 -1e999 1e-999 4.9e-324 2.4703282292062327e-324 "
        "2.2250738585072011e-308 9007199254740993 9007199254740992.99999999999999 "
        "9007199254740993.00000000000000000000001 1e23 8.5e22 0.99999999999999999 "
        "18446744073709551616 0000000000000000000000001.5 0.000000000000000000000000 "
        "1e99999999999999999999999 0e99999999999999999999999 1e-99999999999999999999";
    expect_as_strtod("");
    for (char *text = strtok(cases, " "); text; text = strtok(nullptr, " "))
        expect_as_strtod(text);
}

static void refuses_words_and_blanks(void **) {
    static const char *const cases[] = {"inf", "-inf", "nan", " 1", "\xB9"};
    for (size_t i = 0; i < WF_COUNT_OF(cases); i++) {
        const char *cursor = cases[i];
        double value;
        assert_false(wf_scan_double(&cursor, cursor + strlen(cursor), &value));
        assert_ptr_equal(cursor, cases[i]);
    }
}

static void scans_printed_doubles(void **) {
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        double value = random_between(&seed, -1, 1) * pow(10, random_between(&seed, -70, 45));
        int digits = (int)random_below(&seed, 25);
        char text[128];
        snprintf(text, sizeof text,
                 i % 3 == 0   ? "%.*e"
                 : i % 3 == 1 ? "%.*g 1234567"
                              : "%.*f\xFF",
                 digits, i % 2 ? value : random_between(&seed, -100, 100));
        expect_as_strtod(text);
    }
}

/* The hardest numbers lie halfway between two doubles, or just beside that. */
static void scans_near_ties(void **) {
    uint64_t seed = 2;
    for (int i = 0; i < 100000; i++) {
        double low = random_between(&seed, 1, 2) * pow(10, random_between(&seed, -50, 40));
        long double tie = ((long double)low + nextafter(low, INFINITY)) / 2;
        char text[1024];
        snprintf(text, sizeof text, "%.*Le", i % 100 ? 15 + (int)random_below(&seed, 10) : 900,
                 tie);
        if (i % 200 == 0)
            strchr(text, 'e')[-1] = '1';
        expect_as_strtod(text);
    }
}

static void scans_integers(void **) {
    uint64_t seed = 3;
    for (int i = 0; i < 20000; i++) {
        long long expected = (long long)(random_bits(&seed) >> (5 + random_below(&seed, 59)));
        expected *= i % 2 ? 1 : -1;
        char text[64];
        int length = snprintf(text, sizeof text, i % 3 ? "%lld" : "%+lld", expected);
        snprintf(text + length, 16, "/12345678");
        wf_bytes copy = copy_bytes(text, (size_t)length + random_below(&seed, 10));
        const char *cursor = copy.data;
        int64_t actual = 0;
        assert_true(wf_scan_integer(&cursor, copy.data + copy.size, &actual));
        assert_int_equal(actual, expected);
        assert_int_equal(cursor - copy.data, length);
        free_bytes(copy);
    }
    static const char *const refused[] = {"", "-", "+-1", " 1", ".5", "18446744073709551617"};
    for (size_t i = 0; i < WF_COUNT_OF(refused); i++) {
        const char *cursor = refused[i];
        int64_t value;
        assert_false(wf_scan_integer(&cursor, cursor + strlen(cursor), &value));
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scans_edge_cases),      cmocka_unit_test(refuses_words_and_blanks),
        cmocka_unit_test(scans_printed_doubles), cmocka_unit_test(scans_near_ties),
        cmocka_unit_test(scans_integers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
