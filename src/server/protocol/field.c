#include "server/protocol/field.h"

#include "core/internal.h"

wf_text field_next(wf_text *rest, char separator) {
    wf_text item = {rest->data, 0};
    bool quoted = false;
    for (; item.size < rest->size && (quoted || item.data[item.size] != separator); item.size++)
        quoted ^= item.data[item.size] == '"';
    size_t taken = item.size + (item.size < rest->size);
    if (taken > 0)
        *rest = (wf_text){rest->data + taken, rest->size - taken};
    return wf_trim(item);
}

wf_text field_parameter(wf_text item, const char *name) {
    field_next(&item, ';');
    while (item.size > 0) {
        wf_text value = field_next(&item, ';');
        if (!wf_text_is(field_next(&value, '='), name))
            continue;
        value = wf_trim(value);
        bool quoted = value.size >= 2 && value.data[0] == '"' && value.data[value.size - 1] == '"';
        return quoted ? (wf_text){value.data + 1, value.size - 2} : value;
    }
    return (wf_text){};
}

typedef enum { UNMATCHED, BY_WILDCARD, BY_FAMILY, BY_NAME, MATCH_KINDS } match_kind;

static match_kind match(wf_text range, const char *offer) {
    if (wf_text_is(range, offer))
        return BY_NAME;
    if (wf_text_is(range, "*") || wf_text_is(range, "*/*"))
        return BY_WILDCARD;
    bool family = range.size > 2 && memcmp(range.data + range.size - 2, "/*", 2) == 0;
    return family && strncasecmp(range.data, offer, range.size - 1) == 0 ? BY_FAMILY : UNMATCHED;
}

/* In thousandths. */
static unsigned weight_of(wf_text item) {
    wf_text text = field_parameter(item, "q");
    double weight = 1;
    if (text.data)
        wf_scan_double(&text.data, text.data + text.size, &weight);
    return weight >= 1 ? 1000 : weight > 0 ? (unsigned)(weight * 1000 + 0.5) : 0;
}

unsigned field_preference(wf_text list, const char *offer) {
    match_kind best = UNMATCHED;
    unsigned weight = 0;
    while (list.size > 0) {
        wf_text item = field_next(&list, ','), rest = item;
        match_kind kind = match(field_next(&rest, ';'), offer);
        if (kind > best) {
            best = kind;
            weight = weight_of(item);
        }
    }
    return weight ? weight * MATCH_KINDS + best : 0;
}
