/* Decimal text to numbers, in any locale. The text needs no terminator or padding.
 *
 * A scanner skips no blanks. On success it moves the cursor past the number; what follows is the
 * caller's to judge. The common cases are inline, as they are most of the time spent reading. */
#ifndef WF_BASE_SCAN_H
#define WF_BASE_SCAN_H

#include "core/base/inline.h"

#include <stdint.h>
#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are loaded low byte first");

WF_INLINE bool wf_is_digit(char c) {
    return (unsigned char)(c - '0') < 10;
}

/* The number whose eight digits are the bytes of `word`, each from 0 to 9. */
WF_INLINE uint64_t wf_join_digits(uint64_t word) {
    word = (word * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FFU;
    word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFFU;
    return (word * (10000ULL << 32 | 1)) >> 32;
}

/* Appends a run of digits to `value`, which wraps past 19 of them. Returns the run's end. */
WF_INLINE const char *wf_scan_digits(const char *at, const char *end, uint64_t *value) {
    static const uint32_t tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    for (; end - at >= 8; at += 8) {
        uint64_t word;
        memcpy(&word, at, 8);
        word ^= 0x3030303030303030U;
        uint64_t others = ((word + 0x7676767676767676U) | word) & 0x8080808080808080U;
        if (others) {
            unsigned count = (unsigned)__builtin_ctzll(others) / 8;
            *value = *value * tens[count] + wf_join_digits(word << 8 << (56 - 8 * count));
            return at + count;
        }
        *value = *value * 100000000 + wf_join_digits(word);
    }
    for (; at < end && wf_is_digit(*at); at++)
        *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

/* An optional sign and digits. Fails past 18 digits. */
WF_INLINE bool wf_scan_integer(const char **cursor, const char *end, int64_t *value) {
    const char *digits = *cursor;
    bool negative = false;
    if (digits < end && !wf_is_digit(*digits)) {
        negative = *digits == '-';
        digits += negative || *digits == '+';
    }
    uint64_t magnitude = 0;
    const char *at = wf_scan_digits(digits, end, &magnitude);
    if (at == digits || at - digits > 18)
        return false;
    *value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    *cursor = at;
    return true;
}

/* An unsigned number, scanned up to its exponent. */
typedef struct {
    const char *start, *stop;
    uint64_t digits; /* without the point; wrapped if there are more than 19, until finished */
    int64_t count, decimals;
} wf_decimal;

/* The rest of wf_scan_double: takes any exponent, moves `stop` past it, takes it off `decimals`,
 * and rounds. */
double wf_finish_decimal(wf_decimal *decimal, const char *end);

extern const double wf_exact_powers_of_ten[23];

/* How finely a file writes its numbers. Being maxima, these do not depend on the numbers' order. */
typedef struct {
    uint64_t digits;  /* the largest run of significant digits, read as an integer */
    int64_t decimals; /* the most places after the point, once any exponent is applied */
} wf_fineness;

WF_INLINE void wf_refine(wf_fineness *most, wf_fineness one) {
    if (__builtin_expect(one.digits > most->digits, false))
        most->digits = one.digits;
    if (__builtin_expect(one.decimals > most->decimals, false))
        most->decimals = one.decimals;
}

/* As wf_scan_double, for the numbers of a model file, where blanks stand between them. These may
 * have a decimal comma, as programs write in many locales, and they count towards `fineness`. */
WF_INLINE bool wf_scan_coordinate(const char **cursor, const char *end, double *value,
                                  wf_fineness *fineness) {
    const char *at = *cursor;
    if (at >= end)
        return false;
    uint64_t negative = *at == '-';
    at += negative | (*at == '+');
    const char *start = at;
    uint64_t digits = 0;
    for (; at < end && wf_is_digit(*at); at++)
        digits = digits * 10 + (uint64_t)(*at - '0');
    int64_t count = at - start, decimals = 0;
    if (at < end && (fineness ? (*at | ('.' ^ ',')) : *at) == '.') {
        const char *fraction = at + 1;
        at = wf_scan_digits(fraction, end, &digits);
        decimals = at - fraction;
        count += decimals;
    }
    if (count == 0)
        return false;
    double magnitude;
    if (count <= 15 && (uint64_t)decimals <= 15 && (at == end || (*at | 0x20) != 'e')) {
        /* Both are exact, so the quotient is rounded once. */
        magnitude = (double)(int64_t)digits / wf_exact_powers_of_ten[decimals];
    } else {
        wf_decimal decimal = {start, at, digits, count, decimals};
        magnitude = wf_finish_decimal(&decimal, end);
        at = decimal.stop;
        digits = decimal.digits;
        decimals = decimal.decimals;
    }
    if (fineness)
        wf_refine(fineness, (wf_fineness){digits, decimals});
    /* No branch: signs are as good as random. */
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    bits |= negative << 63;
    memcpy(value, &bits, sizeof bits);
    *cursor = at;
    return true;
}

/* A number such as 1, -2.5, +.5, 3. or 1e-7, rounded correctly. One that is too large gives an
 * infinity, for the caller to refuse; "inf", "nan" and hexadecimal are not numbers. */
WF_INLINE bool wf_scan_double(const char **cursor, const char *end, double *value) {
    return wf_scan_coordinate(cursor, end, value, nullptr);
}

/* Whether the value is an integer that a double holds exactly. */
WF_INLINE bool wf_is_whole(double value) {
    return value >= -0x1p53 && value <= 0x1p53 && value == (double)(int64_t)value;
}

/* The rest of wf_scan_index. Returns the number's end, or null. */
const char *wf_scan_whole_double(const char *at, const char *end, int64_t *value);

/* An integer, also when it is written as 3.0 or 3e0, as arrays of floats are. */
WF_INLINE bool wf_scan_index(const char **cursor, const char *end, int64_t *value) {
    const char *at = *cursor;
    if (!wf_scan_integer(&at, end, value) || (at < end && (*at == '.' || (*at | 0x20) == 'e'))) {
        int64_t whole = 0;
        at = wf_scan_whole_double(*cursor, end, &whole);
        *value = whole;
    }
    *cursor = at ? at : *cursor;
    return at;
}

#endif
