/* Numbers to text, whatever the locale. Each function returns the end of what it wrote and adds no
 * NUL. It may scribble past that end, but stays within WF_PRINT_ROOM bytes of `out`. */
#ifndef WF_BASE_PRINT_H
#define WF_BASE_PRINT_H

#include "core/base/scan.h"

#include <math.h>

enum { WF_MAX_DECIMALS = 12, WF_PRINT_ROOM = 48 };

static inline char *wf_print_bytes(char *out, const char *bytes, size_t size) {
    return (char *)memcpy(out, bytes, size) + size;
}

#define WF_PRINT_LITERAL(out, literal) wf_print_bytes(out, "" literal, sizeof(literal) - 1)

/* The eight decimal digits of a number below 10^8, one a byte, the first in the lowest. Each step
 * divides all the lanes at once, by multiplying with a reciprocal. */
static inline uint64_t wf_eight_digits(uint32_t number) {
    uint64_t high = number / 10000, fours = high | (number - high * 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x7F0000007FU;
    uint64_t twos = (fours << 16) - hundreds * ((100 << 16) - 1);
    uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000FU;
    return (twos << 8) - tens * ((10 << 8) - 1);
}

static inline void wf_store_digits(char *out, uint64_t digits) {
    digits |= 0x3030303030303030U;
    memcpy(out, &digits, sizeof digits);
}

char *wf_print_long_integer(char *out, uint64_t number);

static inline char *wf_print_integer(char *out, uint64_t number) {
    if (number >= 100000000)
        return wf_print_long_integer(out, number);
    uint64_t digits = wf_eight_digits((uint32_t)number);
    int zeros = __builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    wf_store_digits(out, digits >> 8 * zeros);
    return out + 8 - zeros;
}

char *wf_print_any_fixed(char *out, double value, int decimals);

/* The last `decimals` of eight digits as a fraction without trailing zeros; nothing if it is 0. */
WF_INLINE char *wf_print_fraction(char *out, uint64_t digits, int decimals) {
    uint64_t fraction = digits >> 8 * (7 - decimals) >> 8;
    *out = '.';
    wf_store_digits(out + 1, fraction);
    return out + (fraction ? 2 + (63 ^ (unsigned)__builtin_clzll(fraction)) / 8 : 0);
}

/* A finite value rounded as printf's %.*f would, but without trailing zeros and never as "-0".
 * From 10^15 up it is written as wf_print_exact does. */
WF_INLINE char *wf_print_fixed(char *out, double value, int decimals) {
    double scale = wf_exact_powers_of_ten[decimals], scaled = value * scale;
    double shifted = scaled + 0x1p52; /* its low bits are now the nearest integer */
    uint64_t rounded;
    memcpy(&rounded, &shifted, sizeof rounded);
    rounded -= 0x4330000000000000U;
    if (decimals > 7 || rounded >= 1000000000000000U || fabs(shifted - 0x1p52 - scaled) == 0.5)
        return wf_print_any_fixed(out, value, decimals); /* long, negative, or maybe a tie */
    if (decimals <= 4 && rounded < 100000000) {          /* one word holds all its digits */
        uint64_t digits = wf_eight_digits((uint32_t)rounded);
        unsigned zeros = (unsigned)__builtin_ctzll(digits | (uint64_t)1 << 8 * (7 - decimals)) / 8;
        wf_store_digits(out, digits >> 8 * zeros);
        return wf_print_fraction(out + 8 - decimals - zeros, digits, decimals);
    }
    uint64_t whole = (uint64_t)(int64_t)value, one = (uint64_t)(int64_t)scale;
    uint64_t part = rounded - whole * one; /* if it rounded up to `one`, its last digits are 0 */
    out = wf_print_integer(out, whole + (part == one));
    return wf_print_fraction(out, wf_eight_digits((uint32_t)part), decimals);
}

/* The same as a string, for %s. Use it in place: wf_numeral_of(width, 3).text. */
typedef struct {
    char text[WF_PRINT_ROOM];
} wf_numeral;

wf_numeral wf_numeral_of(double value, int decimals);

/* The most that wf_print_fixed writes for a value from 0 to `largest`. */
size_t wf_fixed_size(double largest, int decimals);

/* A finite value in as few digits as read back to just that value. */
char *wf_print_exact(char *out, double value);

#endif
