#include "core/base/print.h"

#include <stdio.h>
#include <stdlib.h>

/* Below this, a double's whole part has at most the 15 digits that always survive reading. */
static constexpr double MAX_FIXED = 1e15;
enum { MAX_EXACT_SIZE = sizeof "-1.2345678901234567e-308" - 1, EIGHT_DIGITS = 100000000 };

char *wf_print_long_integer(char *out, uint64_t number) {
    out = wf_print_integer(out, number / EIGHT_DIGITS);
    wf_store_digits(out, wf_eight_digits((uint32_t)(number % EIGHT_DIGITS)));
    return out + 8;
}

char *wf_print_any_fixed(char *out, double value, int decimals) {
    double size = fabs(value), scale = wf_exact_powers_of_ten[decimals];
    if (!(size < MAX_FIXED))
        return wf_print_exact(out, value);
    int64_t whole = (int64_t)size, one = (int64_t)scale;
    double fraction = size - (double)whole, scaled = fraction * scale;
    int64_t part = (int64_t)scaled;
    double excess = scaled - (double)part - 0.5;
    if (excess == 0) /* the product's rounding may have made the tie */
        excess = fma(fraction, scale, -scaled);
    part += excess > 0 || (excess == 0 && (decimals ? part : whole) % 2);
    if (part == one) {
        whole++;
        part = 0;
    }
    *out = '-';
    out += value < 0 && (whole || part);
    out = wf_print_integer(out, (uint64_t)whole);
    if (part == 0)
        return out;
    /* A leading 1 keeps the fraction's zeros, and the point then takes its place. */
    char *end = wf_print_integer(out, (uint64_t)(one + part));
    *out = '.';
    while (end[-1] == '0')
        end--;
    return end;
}

wf_numeral wf_numeral_of(double value, int decimals) {
    wf_numeral numeral;
    *wf_print_fixed(numeral.text, value, decimals) = '\0';
    return numeral;
}

size_t wf_fixed_size(double largest, int decimals) {
    char digits[WF_PRINT_ROOM];
    size_t whole = (size_t)(wf_print_integer(
                                digits, (uint64_t)(largest < MAX_FIXED ? largest : MAX_FIXED) + 1) -
                            digits);
    size_t size = whole + (size_t)decimals + (decimals > 0);
    return largest < MAX_FIXED || size > MAX_EXACT_SIZE ? size : MAX_EXACT_SIZE;
}

/* snprintf and strtod agree on the locale's decimal point, which is then replaced. */
static char *print_by_trial(char *out, double value) {
    char text[WF_PRINT_ROOM];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (digits == 17 || strtod(text, nullptr) == value)
            break;
    }
    bool pointed = false;
    for (const char *c = text; *c; c++) {
        if (strchr("0123456789e+-", *c)) {
            *out++ = *c;
        } else if (!pointed) {
            *out++ = '.';
            pointed = true;
        }
    }
    return out;
}

char *wf_print_exact(char *out, double value) {
    /* Most are short decimals. Dividing two exact doubles rounds just as reading the text does. */
    enum { DECIMALS = 6 };
    double scale = wf_exact_powers_of_ten[DECIMALS];
    if (fabs(value) * scale < MAX_FIXED && rint(value * scale) / scale == value)
        return wf_print_fixed(out, value, DECIMALS);
    return print_by_trial(out, value);
}
