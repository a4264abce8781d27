/* Lines and text that go with a view or make up a table, before they have a place on the sheet.
 * Coordinates are in canvas units, with y down. Sizes are in letters: the height of a capital. */
#ifndef WF_DRAFTING_MARKUP_H
#define WF_DRAFTING_MARKUP_H

#include "core/base/flat.h"
#include "core/drafting/wording.h"

typedef struct {
    wf_line_kind kind;
    wf_vec2 from, to;
} wf_marked_line;

typedef struct {
    wf_line_kind kind;
    wf_label label; /* its text is not copied */
    wf_box box;
} wf_marked_text;

/* What adds to a markup returns nothing. A failure stays in the context, for wf_markup_place. */
typedef struct {
    wf_context *context;
    double letter;
    WF_LIST(wf_marked_line) lines;
    WF_LIST(wf_marked_text) texts;
    wf_box bounds;
} wf_markup;

/* Empties it, and keeps its memory. */
void wf_markup_reset(wf_markup *markup, wf_context *context, double letter);

void wf_mark_line(wf_markup *markup, wf_line_kind kind, wf_vec2 from, wf_vec2 to);
void wf_mark_box(wf_markup *markup, wf_line_kind kind, wf_box box);
void wf_mark_circle(wf_markup *markup, wf_line_kind kind, wf_vec2 centre, double radius);
/* Long dashes and short ones, with a long one at each end. */
void wf_mark_chain(wf_markup *markup, wf_vec2 from, wf_vec2 to);
/* A filled head, `length` letters long, that points from `tail` to `tip`. */
void wf_mark_arrow(wf_markup *markup, wf_line_kind kind, wf_vec2 tail, wf_vec2 tip, double length);
void wf_mark_label(wf_markup *markup, wf_line_kind kind, wf_label label);

/* Adds it to the sheet, moved by `offset`. Its lines are broken where they would cross its text. */
bool wf_markup_place(const wf_markup *markup, wf_vec2 offset, wf_sheet *sheet);

#endif
