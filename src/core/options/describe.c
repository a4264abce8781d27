/* Says in words what an option takes, for errors, --help and OpenAPI. */
#include "core/options/table.h"

#include "core/base/print.h"

#include <stdio.h>

static void add(wf_phrase *phrase, const char *text) {
    size_t used = strlen(phrase->text);
    snprintf(phrase->text + used, sizeof phrase->text - used, "%s", text);
}

static void add_words(wf_phrase *phrase, const wf_option *option, const char *comma,
                      const char *last) {
    for (const char *const *word = option->words; *word; word++) {
        add(phrase, word == option->words ? "" : word[1] ? comma : last);
        add(phrase, *word);
    }
}

static void add_number(wf_phrase *phrase, const char *before, double number) {
    char digits[WF_PRINT_ROOM];
    *wf_print_exact(digits, number) = '\0';
    add(phrase, before);
    add(phrase, digits);
}

static void add_alternatives(wf_phrase *phrase, const wf_option *option) {
    if (option->words) {
        add(phrase, ", or ");
        add_words(phrase, option, ", ", " or ");
    }
}

wf_phrase wf_option_values(const wf_option *option) {
    wf_phrase phrase = {};
    switch (option->kind) {
    case WF_KIND_NUMBER:
    case WF_KIND_INTEGER:
        add(&phrase, option->kind == WF_KIND_NUMBER ? "a number" : "a whole number");
        if (option->low == WF_MIN_DISTANCE) {
            add(&phrase, " above 0");
        } else {
            add_number(&phrase, " from ", option->low);
            add_number(&phrase, " to ", option->high);
        }
        break;
    case WF_KIND_ANGLE:
        add(&phrase, option->low < 0 ? "an angle" : "an angle from 0 to pi");
        add(&phrase, " in radians, or in degrees as 30deg");
        add_alternatives(&phrase, option);
        break;
    case WF_KIND_ANGLES:
        return (wf_phrase){"theta,phi, in radians or as 30deg"};
    case WF_KIND_DISTANCE:
        add(&phrase, "a number above 0");
        add_alternatives(&phrase, option);
        break;
    case WF_KIND_SWITCH:
        return (wf_phrase){"true or false"};
    case WF_KIND_SLICES:
        add_number(&phrase, "a whole number up to ", option->high);
        add(&phrase, ", or an axis and that, as x:40");
        break;
    case WF_KIND_SECTION:
        return (wf_phrase){"x, y or z, and optionally a place in mesh units, as y:12.5"};
    case WF_KIND_RATIO:
        return (wf_phrase){"a number above 0, or a ratio such as 1:2"};
    case WF_KIND_POINT:
    case WF_KIND_GROUP:
        if (option == &wf_option_table[WF_OPTION_CAMERA])
            add(&phrase, "a JSON object with any of ");
        add_words(&phrase, option, ",", ",");
        break;
    case WF_KIND_KEYWORD:
        add_words(&phrase, option, ", ", " or ");
        break;
    case WF_KIND_KEYWORDS:
        add(&phrase, "a comma-separated list from ");
        add_words(&phrase, option, ", ", " and ");
        break;
    case WF_KIND_COLOUR:
        add(&phrase, "a CSS colour name, hex such as 1a2b3c, rgb(...), currentColor or none");
        add_alternatives(&phrase, option);
        break;
    case WF_KIND_NAMES:
        add_number(&phrase, "names with commas between, in UTF-8, of at most ", option->high);
        add(&phrase, " bytes");
        break;
    case WF_KIND_TEXT:
        add_number(&phrase, "UTF-8 text without control characters, of at most ", option->high);
        add(&phrase, " bytes");
        break;
    case WF_KIND_LIST:
        return (wf_phrase){"a JSON list, or items separated by semicolons"};
    }
    return phrase;
}

void wf_option_describe(const wf_option *option, char *text, size_t size) {
    snprintf(text, size, "%s Takes %s.%s%s%s", option->help, wf_option_values(option).text,
             option->fallback ? " Default: " : "", option->fallback ? option->fallback : "",
             option->fallback ? "." : "");
}
