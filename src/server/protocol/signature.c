#include "server/protocol/signature.h"

#include <nettle/base16.h>
#include <nettle/hmac.h>
#include <nettle/memops.h>

enum { HEX_SIZE = BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE) };

signature_hex signature_make(wf_text token, wf_text target) {
    struct hmac_sha256_ctx hmac;
    uint8_t digest[SHA256_DIGEST_SIZE];
    hmac_sha256_set_key(&hmac, token.size, (const uint8_t *)token.data);
    hmac_sha256_update(&hmac, target.size, (const uint8_t *)target.data);
    hmac_sha256_digest(&hmac, sizeof digest, digest);
    signature_hex hex = {""};
    base16_encode_update(hex.text, sizeof digest, digest);
    return hex;
}

size_t signature_find_parameter(wf_text target, const char *name, wf_text *value) {
    size_t count = 0;
    for (wf_next_item(&target, '?'); target.data;) {
        wf_text parameter = wf_next_item(&target, '&');
        if (wf_text_is(wf_next_item(&parameter, '='), name)) {
            *value = parameter;
            count++;
        }
    }
    return count;
}

static bool parse_seconds(wf_text digits, time_t *seconds) {
    enum { MOST_DIGITS = 18 }; /* which cannot overflow */
    *seconds = 0;
    for (size_t i = 0; i < digits.size; i++) {
        if (i == MOST_DIGITS || digits.data[i] < '0' || digits.data[i] > '9')
            return false;
        *seconds = *seconds * 10 + (digits.data[i] - '0');
    }
    return digits.size > 0;
}

signature_verdict signature_check(wf_text token, wf_text target, time_t now, time_t *expires) {
    static const char mark[] = "&sig=";
    wf_text value = {};
    size_t count = signature_find_parameter(target, "sig", &value), tail = strlen(mark) + HEX_SIZE;
    if (count == 0)
        return SIGNATURE_ABSENT;
    if (count > 1 || target.size < tail ||
        memcmp(target.data + target.size - tail, mark, strlen(mark)) != 0)
        return SIGNATURE_WRONG;
    char given[HEX_SIZE];
    for (size_t i = 0; i < HEX_SIZE; i++)
        given[i] = wf_lower(target.data[target.size - HEX_SIZE + i]);
    target.size -= tail;
    if (!memeql_sec(given, signature_make(token, target).text, HEX_SIZE) ||
        signature_find_parameter(target, "expires", &value) != 1 || !parse_seconds(value, expires))
        return SIGNATURE_WRONG;
    return now < *expires ? SIGNATURE_VALID : SIGNATURE_EXPIRED;
}
