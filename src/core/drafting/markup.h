/* Lines and text that go with a view or make up a table, before they have a place on the sheet.
 * Coordinates are in canvas units, with y down. Sizes are in letters: the height of a capital. */
#ifndef WF_DRAFTING_MARKUP_H
#define WF_DRAFTING_MARKUP_H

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

static inline wf_box wf_flat_box(double left, double top, double right, double bottom) {
    return (wf_box){{left, top, 0}, {right, bottom, 0}};
}

static inline wf_box wf_box_moved(wf_box box, wf_vec2 by) {
    return wf_flat_box(box.low.x + by.x, box.low.y + by.y, box.high.x + by.x, box.high.y + by.y);
}

static inline wf_box wf_box_padded(wf_box box, double x, double y) {
    return wf_flat_box(box.low.x - x, box.low.y - y, box.high.x + x, box.high.y + y);
}

static inline wf_vec2 wf_box_size(wf_box box) {
    return (wf_vec2){box.high.x - box.low.x, box.high.y - box.low.y};
}

static inline wf_vec2 wf_times(wf_vec2 point, double factor) {
    return (wf_vec2){point.x * factor, point.y * factor};
}

static inline wf_vec2 wf_step(wf_vec2 from, wf_vec2 way, double distance) {
    return (wf_vec2){from.x + way.x * distance, from.y + way.y * distance};
}

static inline double wf_span_of(wf_vec2 from, wf_vec2 to) {
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

/* A unit vector, or zero. */
static inline wf_vec2 wf_way(wf_vec2 from, wf_vec2 to) {
    double span = wf_span_of(from, to);
    return wf_times(wf_step(to, from, -1), span > 0 ? 1 / span : 0);
}

#endif
