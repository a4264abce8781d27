#include "core/options/table.h"

#include "core/base/print.h"

#include <stdio.h>

#define MEMBER(name) offsetof(wf_options, name), sizeof(((wf_options *)0)->name)
#define WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})
#define MAX_ANGLE 1e12

/* Keywords are in the order of their enums, and of the views and pages in resolve.c. */
const wf_option wf_option_table[WF_OPTION_COUNT] = {
    [WF_OPTION_THETA] = {"theta", WF_KIND_ANGLE, MEMBER(theta), -MAX_ANGLE, MAX_ANGLE,
                         .help = "The eye's azimuth, from +x toward +y.", .fallback = "0.5",
                         .example = "30deg"},
    [WF_OPTION_PHI] = {"phi", WF_KIND_ANGLE, MEMBER(phi), -MAX_ANGLE, MAX_ANGLE,
                       .help = "The eye's angle down from straight above.", .fallback = "1",
                       .example = "60deg"},
    [WF_OPTION_RHO] = {"rho", WF_KIND_NUMBER, MEMBER(rho), WF_MIN_DISTANCE, WF_MAX_DISTANCE,
                       .help = "The distance from the target to the eye.",
                       .fallback =
                           "18 for built-in shapes, else 5.196 times the bounding box's diagonal",
                       .example = "18"},
    [WF_OPTION_EYE] = {"eye", WF_KIND_GROUP, WORDS("rho", "theta", "phi"),
                       .help = "The eye's three coordinates at once.", .example = "18,0.5,1"},
    [WF_OPTION_D] = {"d", WF_KIND_DISTANCE, MEMBER(d), WF_MIN_DISTANCE, WF_MAX_DISTANCE,
                     .help = "The distance from the eye to the screen: a larger one magnifies.",
                     .fallback = "fit; for built-in shapes, 10/3 of the canvas's shorter side",
                     .example = "fit"},
    [WF_OPTION_TARGET] = {"target", WF_KIND_POINT, MEMBER(target), -WF_MAX_COORDINATE,
                          WF_MAX_COORDINATE, WORDS("x", "y", "z"),
                          .help = "The point that the eye looks at, in the mesh's own axes.",
                          .fallback = "the origin if rho is given, else the bounding box's centre",
                          .example = "0,0,0"},
    [WF_OPTION_CENTER] = {"center", WF_KIND_POINT, MEMBER(center), -WF_MAX_DISTANCE,
                          WF_MAX_DISTANCE, WORDS("x", "y"),
                          .help = "Where the target lands on the canvas.",
                          .fallback = "the middle; with fit or scale, wherever centres the drawing",
                          .example = "150,150"},
    [WF_OPTION_VIEW] =
        {"view", WF_KIND_KEYWORD, MEMBER(view),
         WORDS("front", "back", "left", "right", "top", "bottom", "iso"),
         .help = "Sets theta, phi and an orthographic projection, unless those are given.",
         .example = "iso"},
    [WF_OPTION_PROJECTION] = {"projection", WF_KIND_KEYWORD, MEMBER(projection),
                              WORDS("perspective", "orthographic"),
                              .help = "Whether distant things look smaller.",
                              .fallback = "perspective", .example = "orthographic"},
    [WF_OPTION_UP] = {"up", WF_KIND_KEYWORD, MEMBER(up), WORDS("z", "y"),
                      .help = "The mesh's axis that points up.",
                      .fallback = "y for OBJ and glTF, else z", .example = "z"},
    [WF_OPTION_CAMERA] = {"camera", WF_KIND_GROUP,
                          WORDS("eye", "d", "target", "center", "projection", "up"),
                          .help = "The camera of a JSON answer, to get the same view again.",
                          .example = "{\"eye\":[18,0.5,1],\"d\":1000}"},
    [WF_OPTION_WIDTH] = {"width", WF_KIND_NUMBER, MEMBER(width), WF_MIN_SIDE, WF_MAX_SIDE,
                         .help = "The canvas's width.",
                         .fallback = "the height, else 300; 800 for model files", .example = "400"},
    [WF_OPTION_HEIGHT] = {"height", WF_KIND_NUMBER, MEMBER(height), WF_MIN_SIDE, WF_MAX_SIDE,
                          .help = "The canvas's height.", .fallback = "the width",
                          .example = "400"},
    [WF_OPTION_MARGIN] = {"margin", WF_KIND_NUMBER, MEMBER(margin), 0, WF_MAX_SIDE,
                          .help = "The border that fit and scale keep free.",
                          .fallback = "5% of the shorter side; 10 with unit=mm", .example = "20"},
    [WF_OPTION_UNIT] =
        {"unit", WF_KIND_KEYWORD, MEMBER(unit), WORDS("px", "mm"),
         .help = "The unit of every canvas length. With mm, an SVG is ready for a pen plotter.",
         .fallback = "px", .example = "mm"},
    [WF_OPTION_PAGE] = {"page", WF_KIND_KEYWORD, MEMBER(page),
                        WORDS("a5", "a5-landscape", "a4", "a4-landscape", "a3", "a3-landscape",
                              "letter", "letter-landscape"),
                        .help = "Makes the canvas a sheet of paper, and the unit mm.",
                        .example = "a4"},
    [WF_OPTION_SCALE] =
        {"scale", WF_KIND_RATIO, MEMBER(scale), WF_MIN_DISTANCE, WF_MAX_DISTANCE,
         .help = "Canvas units for each mesh unit at the target, in place of d. With no size "
                 "given, the canvas is the drawing plus its margin.",
         .example = "2:1"},
    [WF_OPTION_LINES] =
        {"lines", WF_KIND_KEYWORD, MEMBER(lines), WORDS("listed", "all", "feature"),
         .help = "What to draw: the given edges; those and every polygon's sides; or those and "
                 "creases, borders, silhouettes and seams.",
         .fallback = "feature for model files, else listed if there are edges, else all",
         .example = "feature"},
    [WF_OPTION_CREASE] = {"crease", WF_KIND_ANGLE, MEMBER(crease), 0, WF_PI,
                          .help =
                              "An edge is a crease if its faces' normals differ by more than this.",
                          .fallback = "30deg", .example = "45deg"},
    [WF_OPTION_HIDDEN] = {"hidden", WF_KIND_KEYWORD, MEMBER(hidden),
                          WORDS("show", "remove", "dash"),
                          .help = "What becomes of lines behind faces.",
                          .fallback = "remove for model files and with fill, else show",
                          .example = "dash"},
    [WF_OPTION_STROKE] = {"stroke", WF_KIND_COLOUR, MEMBER(stroke), .help = "The lines' colour.",
                          .fallback = "#111", .example = "navy"},
    [WF_OPTION_STROKE_WIDTH] = {"stroke_width", WF_KIND_NUMBER, MEMBER(stroke_width), 1e-6,
                                WF_MAX_SIDE, .help = "The lines' thickness.",
                                .fallback = "1; 0.35 with unit=mm", .example = "2"},
    [WF_OPTION_BACKGROUND] = {"background", WF_KIND_COLOUR, MEMBER(background),
                              .help = "The canvas's colour.",
                              .fallback = "white; none with unit=mm", .example = "none"},
    [WF_OPTION_FILL] = {"fill", WF_KIND_COLOUR, MEMBER(fill),
                        .help = "The colour of shaded faces, in a PNG only.", .fallback = "none",
                        .example = "steelblue"},
    [WF_OPTION_TITLE] = {"title", WF_KIND_TEXT, MEMBER(title), .high = 10000,
                         .help = "The title of an SVG.", .example = "Bracket"},
    [WF_OPTION_PRECISION] = {"precision", WF_KIND_INTEGER, MEMBER(precision), 0, WF_MAX_DECIMALS,
                             .help = "The decimals of a coordinate.",
                             .fallback = "2 for SVG (3 with unit=mm), 6 for JSON", .example = "3"},
    [WF_OPTION_FIELDS] = {"fields", WF_KIND_KEYWORDS, MEMBER(fields),
                          WORDS("camera", "mesh", "points", "edges", "paths", "hidden_paths",
                                "visible", "width", "height"),
                          .help =
                              "The members of a JSON answer. Width and height are always there.",
                          .fallback = "camera,mesh,points,edges,paths",
                          .example = "points,visible"},
    [WF_OPTION_FORMAT] = {"format", WF_KIND_KEYWORD, MEMBER(format),
                          WORDS("auto", "json", "obj", "stl", "ply", "off", "gltf", "glb", "3mf"),
                          .help = "The input's format.",
                          .fallback = "auto, which goes by the content", .example = "auto"},
    [WF_OPTION_VERTICES] = {"vertices", WF_KIND_LIST, MEMBER(vertices),
                            .help = "The points of a mesh given as options.",
                            .example = "1,-1,-1;1,1,-1;0,0,1"},
    [WF_OPTION_EDGES] = {"edges", WF_KIND_LIST, MEMBER(edges),
                         .help = "Its lines, as pairs of vertices counted from 0.",
                         .example = "0,1;1,2;2,0"},
    [WF_OPTION_FACES] = {"faces", WF_KIND_LIST, MEMBER(faces),
                         .help = "Its polygons, of three or more vertices each.",
                         .example = "0,1,2"},
};

/* Writes the name as the table would spell it, cut to `size` bytes. */
static void spell(wf_text name, char *spelling, size_t size) {
    for (size_t i = 0; i < wf_min_size(name.size, size); i++)
        spelling[i] = (char)(name.data[i] == '-' ? '_'
                             : name.data[i]      ? wf_lower(name.data[i])
                                                 : '?');
}

const wf_option *wf_option_find(wf_text name) {
    char spelling[WF_OPTION_NAME_SIZE] = {0};
    spell(name, spelling, sizeof spelling);
    for (const wf_option *option = wf_option_table; option < wf_option_table + WF_OPTION_COUNT;
         option++)
        if (memcmp(option->name, spelling, sizeof spelling) == 0)
            return option;
    return NULL;
}

enum { LONGEST_COMPARED = 31 };

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(wf_text a, wf_text b) {
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = wf_min_size(wf_min_size(cost[i - 1][j], cost[i][j - 1]) + 1,
                                   cost[i - 1][j - 1] + (a.data[i - 1] != b.data[j - 1]));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = wf_min_size(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a.size][b.size];
}

/* What people call an option when they guess. Spelling alone would not lead them to it. */
static const struct {
    const char *guess;
    wf_option_id id;
} synonyms[] = {
    {"color", WF_OPTION_STROKE},
    {"bg", WF_OPTION_BACKGROUND},
    {"size", WF_OPTION_WIDTH},
    {"w", WF_OPTION_WIDTH},
    {"h", WF_OPTION_HEIGHT},
    {"zoom", WF_OPTION_D},
    {"distance", WF_OPTION_RHO},
    {"azimuth", WF_OPTION_THETA},
    {"elevation", WF_OPTION_PHI},
    {"points", WF_OPTION_VERTICES},
    {"triangles", WF_OPTION_FACES},
    {"indices", WF_OPTION_FACES},
    {"line_width", WF_OPTION_STROKE_WIDTH},
    {"padding", WF_OPTION_MARGIN},
};

/* Edits for each letter, so that a short name is not near to everything. */
static double unlikeness(wf_text typed, const char *name) {
    wf_text known = wf_text_of(name);
    return (double)edit_distance(typed, known) / (double)wf_max_size(typed.size, known.size);
}

const wf_option *wf_option_nearest(wf_text name) {
    char spelling[LONGEST_COMPARED] = {0};
    spell(name, spelling, sizeof spelling);
    wf_text typed = {spelling, wf_min_size(name.size, sizeof spelling)};
    const wf_option *nearest = wf_option_table;
    double least = INFINITY;
    for (size_t i = 0; i < WF_OPTION_COUNT + WF_COUNT_OF(synonyms); i++) {
        bool real = i < WF_OPTION_COUNT;
        const wf_option *option = &wf_option_table[real ? i : synonyms[i - WF_OPTION_COUNT].id];
        double found = unlikeness(typed, real ? option->name : synonyms[i - WF_OPTION_COUNT].guess);
        if (found < least) {
            least = found;
            nearest = option;
        }
    }
    return nearest;
}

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

wf_phrase wf_option_values(const wf_option *option) {
    wf_phrase phrase = {{0}};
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
        break;
    case WF_KIND_DISTANCE:
        return (wf_phrase){"a number above 0, or fit"};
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
        return (wf_phrase){"a CSS colour name, hex such as 1a2b3c, rgb(...), currentColor or none"};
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
