/* Numbers with an exponent or many digits. The quick way is Eisel and Lemire's, cut down to one
 * 64-bit product; the rare number that it cannot decide goes to strtod. */
#include "core/base/scan.h"

#include <stdio.h>
#include <stdlib.h>

const double wf_exact_powers_of_ten[23] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                           1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                           1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

enum { LOWEST_POWER = -64, HIGHEST_POWER = 23, WORD_DIGITS = 19 };

/* The leading 64 bits of each power of ten, rounded down. */
static const uint64_t leading_bits[HIGHEST_POWER - LOWEST_POWER + 1] = {
    0xA87FEA27A539E9A5U, 0xD29FE4B18E88640EU, 0x83A3EEEEF9153E89U, 0xA48CEAAAB75A8E2BU,
    0xCDB02555653131B6U, 0x808E17555F3EBF11U, 0xA0B19D2AB70E6ED6U, 0xC8DE047564D20A8BU,
    0xFB158592BE068D2EU, 0x9CED737BB6C4183DU, 0xC428D05AA4751E4CU, 0xF53304714D9265DFU,
    0x993FE2C6D07B7FABU, 0xBF8FDB78849A5F96U, 0xEF73D256A5C0F77CU, 0x95A8637627989AADU,
    0xBB127C53B17EC159U, 0xE9D71B689DDE71AFU, 0x9226712162AB070DU, 0xB6B00D69BB55C8D1U,
    0xE45C10C42A2B3B05U, 0x8EB98A7A9A5B04E3U, 0xB267ED1940F1C61CU, 0xDF01E85F912E37A3U,
    0x8B61313BBABCE2C6U, 0xAE397D8AA96C1B77U, 0xD9C7DCED53C72255U, 0x881CEA14545C7575U,
    0xAA242499697392D2U, 0xD4AD2DBFC3D07787U, 0x84EC3C97DA624AB4U, 0xA6274BBDD0FADD61U,
    0xCFB11EAD453994BAU, 0x81CEB32C4B43FCF4U, 0xA2425FF75E14FC31U, 0xCAD2F7F5359A3B3EU,
    0xFD87B5F28300CA0DU, 0x9E74D1B791E07E48U, 0xC612062576589DDAU, 0xF79687AED3EEC551U,
    0x9ABE14CD44753B52U, 0xC16D9A0095928A27U, 0xF1C90080BAF72CB1U, 0x971DA05074DA7BEEU,
    0xBCE5086492111AEAU, 0xEC1E4A7DB69561A5U, 0x9392EE8E921D5D07U, 0xB877AA3236A4B449U,
    0xE69594BEC44DE15BU, 0x901D7CF73AB0ACD9U, 0xB424DC35095CD80FU, 0xE12E13424BB40E13U,
    0x8CBCCC096F5088CBU, 0xAFEBFF0BCB24AAFEU, 0xDBE6FECEBDEDD5BEU, 0x89705F4136B4A597U,
    0xABCC77118461CEFCU, 0xD6BF94D5E57A42BCU, 0x8637BD05AF6C69B5U, 0xA7C5AC471B478423U,
    0xD1B71758E219652BU, 0x83126E978D4FDF3BU, 0xA3D70A3D70A3D70AU, 0xCCCCCCCCCCCCCCCCU,
    0x8000000000000000U, 0xA000000000000000U, 0xC800000000000000U, 0xFA00000000000000U,
    0x9C40000000000000U, 0xC350000000000000U, 0xF424000000000000U, 0x9896800000000000U,
    0xBEBC200000000000U, 0xEE6B280000000000U, 0x9502F90000000000U, 0xBA43B74000000000U,
    0xE8D4A51000000000U, 0x9184E72A00000000U, 0xB5E620F480000000U, 0xE35FA931A0000000U,
    0x8E1BC9BF04000000U, 0xB1A2BC2EC5000000U, 0xDE0B6B3A76400000U, 0x8AC7230489E80000U,
    0xAD78EBC5AC620000U, 0xD8D726B7177A8000U, 0x878678326EAC9000U, 0xA968163F0A57B400U,
};

/* Takes an exponent if there is a whole one at `stop`. It saturates far past any text's length. */
static int64_t scan_exponent(const char **stop, const char *end) {
    const char *at = *stop;
    if (end - at < 2 || (*at++ | 0x20) != 'e')
        return 0;
    bool negative = *at == '-';
    at += negative | (*at == '+');
    int64_t exponent = 0;
    for (; at < end && wf_is_digit(*at); *stop = ++at)
        if (exponent < INT64_MAX / 100)
            exponent = exponent * 10 + (*at - '0');
    return negative ? -exponent : exponent;
}

/* Copies at most `room` significant digits, and returns how many. `dropped` counts the rest. */
static size_t copy_significant(const char *at, const char *stop, char *digits, size_t room,
                               int64_t *dropped, bool *inexact) {
    size_t count = 0;
    for (; at < stop; at++) {
        if (!wf_is_digit(*at) || (*at == '0' && count == 0))
            continue;
        if (count < room) {
            digits[count++] = *at;
        } else {
            ++*dropped;
            *inexact |= *at != '0';
        }
    }
    return count;
}

/* Written without a decimal point, a number means the same in every locale. */
static double round_slowly(const char *start, const char *stop, int64_t power) {
    enum { DECIDING_DIGITS = 768 }; /* no tie between two doubles has more */
    char text[DECIDING_DIGITS + 32] = "0";
    bool inexact = false;
    size_t count = copy_significant(start, stop, text + 1, DECIDING_DIGITS, &power, &inexact);
    snprintf(text + 1 + count, 30, "%de%lld", inexact, (long long)power - 1);
    return strtod(text, nullptr);
}

/* Rounds digits * 10^power, unless that is so near a tie that the bits left out could matter. */
static bool round_quickly(uint64_t digits, int64_t power, bool inexact, double *value) {
    if (power < LOWEST_POWER || power > HIGHEST_POWER)
        return false;
    int shift = __builtin_clzll(digits);
    uint64_t product =
        (uint64_t)((unsigned __int128)(digits << shift) * leading_bits[power - LOWEST_POWER] >> 64);
    /* The true product is larger by less than this. */
    uint64_t error = inexact ? 2 + (1ULL << shift) : 2;
    int spare_bits = 10 + (int)(product >> 63);
    uint64_t tie = 1ULL << (spare_bits - 1), rest = product & (2 * tie - 1);
    if (tie - rest <= error)
        return false;
    int64_t binary_power = (power * 217706 >> 16) + 1 - shift + spare_bits; /* log2(10) << 16 */
    /* The mantissa's leading bit adds the last 1 to the exponent, or 2 if rounding carries. */
    uint64_t bits =
        ((uint64_t)(binary_power + 1074) << 52) + (product >> spare_bits) + (rest > tie);
    memcpy(value, &bits, sizeof bits);
    return true;
}

double wf_finish_decimal(wf_decimal *decimal, const char *end) {
    const char *digits_end = decimal->stop;
    decimal->decimals -= scan_exponent(&decimal->stop, end);
    int64_t power = -decimal->decimals, dropped = 0;
    uint64_t digits = decimal->digits;
    bool inexact = false;
    int64_t significant = decimal->count;
    for (const char *at = decimal->start; significant > WORD_DIGITS && *at <= '0'; at++)
        significant -= *at == '0';
    if (significant > WORD_DIGITS) {
        char text[WORD_DIGITS] = {};
        copy_significant(decimal->start, digits_end, text, WORD_DIGITS, &dropped, &inexact);
        digits = 0;
        wf_scan_digits(text, text + WORD_DIGITS, &digits);
        decimal->digits = digits;
    }
    if (digits == 0)
        return 0;
    double value;
    if (round_quickly(digits, power + dropped, inexact, &value))
        return value;
    return round_slowly(decimal->start, digits_end, power);
}

const char *wf_scan_whole_double(const char *at, const char *end, int64_t *value) {
    double number;
    if (!wf_scan_double(&at, end, &number) || !wf_is_whole(number))
        return nullptr;
    *value = (int64_t)number;
    return at;
}
