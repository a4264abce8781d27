#include "core/options/value.h"

#include "core/base/scan.h"

void wf_copy_with_plus_signs(char *copy, wf_text text) {
    for (size_t i = 0; i < text.size; i++) {
        bool lost_plus = i > 0 && text.data[i] == ' ' && wf_lower(text.data[i - 1]) == 'e';
        copy[i] = (char)(lost_plus ? '+' : text.data[i]);
    }
}

bool wf_take_number(wf_text *text, double *number) {
    char mended[128];
    size_t size = wf_min_size(text->size, sizeof mended);
    wf_copy_with_plus_signs(mended, (wf_text){text->data, size});
    const char *cursor = mended;
    if (size == 0 || !wf_scan_double(&cursor, mended + size, number) || !isfinite(*number))
        return false;
    size_t taken = (size_t)(cursor - mended);
    *text = wf_trim((wf_text){text->data + taken, text->size - taken});
    return true;
}

static bool parse_number(const wf_option *option, wf_text text, double *number) {
    if (!wf_take_number(&text, number))
        return false;
    bool angle = option->kind == WF_KIND_ANGLE || option->kind == WF_KIND_ANGLES;
    if (angle && (wf_text_is(text, "deg") || wf_text_is(text, "°"))) {
        *number = *number / 180 * WF_PI;
    } else if (option->kind == WF_KIND_RATIO && text.size > 0 && text.data[0] == ':') {
        double divisor;
        text = wf_trim((wf_text){text.data + 1, text.size - 1});
        if (!wf_take_number(&text, &divisor) || text.size > 0 || divisor <= 0)
            return false;
        *number /= divisor;
    } else if (text.size > 0 && !(angle && wf_text_is(text, "rad"))) {
        return false;
    }
    *number += 0.0; /* -0 is the same value as 0 */
    return *number >= option->low && *number <= option->high;
}

static bool parse_integer(const wf_option *option, wf_text text, int *integer) {
    double number;
    if (!parse_number(option, text, &number))
        return false;
    *integer = (int)number;
    return *integer == number;
}

static bool parse_point(const wf_option *option, wf_text text, double *numbers) {
    for (size_t i = 0; option->words[i]; i++)
        if (!parse_number(option, wf_next_item(&text, ','), &numbers[i]))
            return false;
    return !text.data;
}

static bool parse_keywords(const wf_option *option, wf_text text, int *bits) {
    *bits = 0;
    while (text.data) {
        wf_text word = wf_next_item(&text, ',');
        int index = wf_find_word(option->words, word);
        if (index >= 0)
            *bits |= 1 << index;
        else if (word.size > 0)
            return false;
    }
    return *bits != 0;
}

static bool is_xml_text(wf_text text) {
    for (size_t length; (length = wf_xml_character_length(text)) > 0;)
        text = (wf_text){text.data + length, text.size - length};
    return text.size == 0;
}

int wf_switch_value(wf_text text) {
    static const char *const words[] = {"false", "true", "0",  "1",    "no",
                                        "yes",   "off",  "on", nullptr};
    int word = wf_find_word(words, text);
    return word < 0 ? -1 : word % 2;
}

bool wf_is_switch_word(const char *word) {
    return word && (wf_text_is(wf_text_of(word), "true") || wf_text_is(wf_text_of(word), "false"));
}

static bool parse_number_or_word(const wf_option *option, wf_text text, double *number) {
    int word = option->words ? wf_find_word(option->words, text) : -1;
    *number = -1 - word;
    return word >= 0 || parse_number(option, text, number);
}

/* An axis, a number, or both with a colon between. */
static bool parse_axial(const wf_option *option, wf_text text, wf_axial *value) {
    static const char *const axes[] = {"x", "y", "z", nullptr};
    wf_text rest = text;
    *value = (wf_axial){.axis = wf_find_word(axes, wf_next_item(&rest, ':'))};
    wf_text number = value->axis < 0 ? text : rest;
    value->has_number = number.data != nullptr;
    if (number.data && !parse_number(option, wf_trim(number), &value->number))
        return false;
    return option->kind == WF_KIND_SECTION ? value->axis >= 0
                                           : value->has_number && wf_is_whole(value->number);
}

static bool parse_colour_or_word(const wf_option *option, wf_text text, wf_colour *colour) {
    *colour = (wf_colour){0xD0, 0xD0, 0xD0, 255, "model"};
    return (option->words && wf_find_word(option->words, text) >= 0) ||
           wf_parse_colour(text, colour);
}

bool wf_parse_value(const wf_option *option, wf_text text, wf_value *value) {
    switch (option->kind) {
    case WF_KIND_SWITCH:
        value->integer = wf_switch_value(text);
        return value->integer >= 0;
    case WF_KIND_SLICES:
    case WF_KIND_SECTION:
        return parse_axial(option, text, &value->axial);
    case WF_KIND_INTEGER:
        return parse_integer(option, text, &value->integer);
    case WF_KIND_POINT:
    case WF_KIND_ANGLES:
        return parse_point(option, text, value->numbers);
    case WF_KIND_KEYWORD:
        value->integer = wf_find_word(option->words, text);
        return value->integer >= 0;
    case WF_KIND_KEYWORDS:
        return parse_keywords(option, text, &value->integer);
    case WF_KIND_COLOUR:
        return parse_colour_or_word(option, text, &value->colour);
    case WF_KIND_TEXT:
    case WF_KIND_NAMES:
    case WF_KIND_LIST:
        value->text = text;
        return option->kind == WF_KIND_LIST ||
               ((double)text.size <= option->high && is_xml_text(text));
    default:
        return parse_number_or_word(option, text, value->numbers);
    }
}
