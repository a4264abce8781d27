/* What each option is called, takes and means. Parsing, --help and OpenAPI all read this. */
#ifndef WF_OPTIONS_TABLE_H
#define WF_OPTIONS_TABLE_H

#include "core/options/options.h"

/* An angle, a distance or a colour may also be one of the option's `words`, if it has any. */
typedef enum {
    WF_KIND_NUMBER,
    WF_KIND_ANGLE,    /* radians, or degrees as "30deg" */
    WF_KIND_DISTANCE, /* a number above 0 */
    WF_KIND_RATIO,    /* a number, or "1:2" */
    WF_KIND_INTEGER,
    WF_KIND_POINT,    /* a number for each of `words` */
    WF_KIND_KEYWORD,  /* one of `words`, kept as its index */
    WF_KIND_KEYWORDS, /* some of `words`, kept as a bit for each */
    WF_KIND_SWITCH,   /* true or false, kept as an int; as a flag it needs no value */
    WF_KIND_ANGLES,   /* an angle for each of `words` */
    WF_KIND_SLICES,   /* a whole number, perhaps after an axis, as "x:40" */
    WF_KIND_SECTION,  /* an axis, and perhaps a number, as "x:1.5" */
    WF_KIND_COLOUR,
    WF_KIND_TEXT,
    WF_KIND_NAMES, /* text with commas between its items; in JSON, also a list */
    WF_KIND_LIST,  /* kept as text for the mesh reader */
    WF_KIND_GROUP, /* sets the options that `words` names, and keeps nothing itself */
} wf_option_kind;

enum { WF_OPTION_NAME_SIZE = 16 };

typedef struct {
    char name[WF_OPTION_NAME_SIZE];
    wf_option_kind kind;
    size_t offset, size;                   /* of its value in wf_options */
    double low, high;                      /* the range of each of its numbers */
    const char *const *words;              /* ends with null */
    const char *help, *fallback, *example; /* `fallback` is the default in words, or null */
} wf_option;

extern const wf_option wf_option_table[WF_OPTION_COUNT];

/* Ignores letter case, and takes - for _. Null if there is no such option. */
const wf_option *wf_option_find(wf_text name);

/* The option whose name is the fewest edits away; null if none is close. */
const wf_option *wf_option_nearest(wf_text name);

/* 1 or 0 for true or false and their usual synonyms, else -1. */
int wf_switch_value(wf_text text);
/* A switch's flag needs no value, and takes the next argument, if any, only if this holds. */
bool wf_is_switch_word(const char *word);

/* What the option takes, as in "show, remove or dash" or "a number from 0 to 12". */
typedef struct {
    char text[256];
} wf_phrase;

wf_phrase wf_option_values(const wf_option *option);

/* Its help, values and default as sentences, cut to `size` bytes with the NUL. */
void wf_option_describe(const wf_option *option, char *text, size_t size);

#endif
