/* Finds an option by its name, or by what was probably meant. */
#include "core/options/table.h"

/* Writes the name as the table would spell it, cut to `size` bytes. */
static void spell(wf_text name, char *spelling, size_t size) {
    for (size_t i = 0; i < wf_min_size(name.size, size); i++)
        spelling[i] = (char)(name.data[i] == '-' ? '_'
                             : name.data[i]      ? wf_lower(name.data[i])
                                                 : '?');
}

const wf_option *wf_option_find(wf_text name) {
    char spelling[WF_OPTION_NAME_SIZE] = {};
    spell(name, spelling, sizeof spelling);
    for (const wf_option *option = wf_option_table; option < wf_option_table + WF_OPTION_COUNT;
         option++)
        if (memcmp(option->name, spelling, sizeof spelling) == 0)
            return option;
    return nullptr;
}

enum { LONGEST_COMPARED = 31 };

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(wf_text a, wf_text b) {
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {};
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
    {"bg_color", WF_OPTION_BACKGROUND},
    {"thickness", WF_OPTION_STROKE_WIDTH},
    {"paper", WF_OPTION_PAGE},
    {"cut", WF_OPTION_SECTION},
    {"hide", WF_OPTION_OMIT},
    {"exclude", WF_OPTION_OMIT},
    {"frames", WF_OPTION_SPIN},
    {"padding", WF_OPTION_MARGIN},
};

/* Three edits in eight letters. A wrong hint is worse than none. */
static constexpr double FARTHEST_SUGGESTED = 0.38;

/* Edits for each letter, so that a short name is not near to everything. */
static double unlikeness(wf_text typed, const char *name) {
    wf_text known = wf_text_of(name);
    return (double)edit_distance(typed, known) / (double)wf_max_size(typed.size, known.size);
}

const wf_option *wf_option_nearest(wf_text name) {
    char spelling[LONGEST_COMPARED] = {};
    spell(name, spelling, sizeof spelling);
    wf_text typed = {spelling, wf_min_size(name.size, sizeof spelling)};
    const wf_option *nearest = nullptr;
    double least = FARTHEST_SUGGESTED;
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
