/* Callouts stand in one row above a view, or in one column to its right. Each points at the nearest
 * of its targets, and neighbours change places until no two leaders cross. */
#include "core/base/angle.h"
#include "core/drafting/dimensions.h"
#include "core/drafting/spread.h"

/* In letters. */
static constexpr double LINE_PITCH = 1.7;
static constexpr double SHELF_DROP =
    0.56; /* from a baseline to the line under it, which must clear a bracket */

typedef struct {
    const char *text;
    wf_target target; /* on the canvas */
    wf_vec2 anchor;   /* about where the arrow will be */
    double width, wish;
    int lines;
    wf_vec2 elbow;
} note;

static wf_target nearest_target(const wf_elevation *view, const wf_callout *callout, wf_side side) {
    const wf_vec2 toward = side == WF_RIGHT ? (wf_vec2){1, -0.1} : (wf_vec2){0.1, -1};
    const wf_target *first = &view->targets.items[callout->first_target], *best = first;
    for (const wf_target *own = first; own < first + callout->target_count; own++) {
        wf_vec2 gain = wf_step(own->centre, best->centre, -1);
        if (gain.x * toward.x + gain.y * toward.y > 0)
            best = own;
    }
    return *best;
}

/* The direction from an arc's centre to where a leader along `way` meets it squarely, from outside
 * or through the centre. If it cannot, the nearest that is still well within the arc. */
static wf_vec2 way_to_arc(const wf_target *arc, wf_vec2 way) {
    double along = way.x * arc->middle.x + way.y * arc->middle.y;
    double across = way.y * arc->middle.x - way.x * arc->middle.y;
    double limit = arc->spread < WF_PI ? 0.75 * arc->spread : WF_PI, angle = atan2(across, along);
    if (fabs(angle) > limit && along < 0)
        angle = atan2(-across, -along);
    wf_vec2 turn = wf_direction(wf_clamp(angle, -limit, limit));
    return wf_step(wf_times(arc->middle, turn.x), (wf_vec2){-arc->middle.y, arc->middle.x}, turn.y);
}

static bool is_arc(const wf_target *target) {
    return target->middle.x != 0 || target->middle.y != 0;
}

static note note_of(const wf_markup *markup, const wf_elevation *view, const wf_callout *callout,
                    double zoom, wf_side side) {
    note made = {callout->text, .target = nearest_target(view, callout, side)};
    made.target.centre = wf_times(made.target.centre, zoom);
    made.target.radius *= zoom;
    for (wf_text rest = wf_text_of(made.text); rest.data; made.lines++)
        made.width = wf_max(made.width, wf_text_width(wf_next_item(&rest, '\n'), markup->letter));
    wf_vec2 at = made.target.centre, radial = {0, 0};
    if (is_arc(&made.target)) {
        radial = way_to_arc(&made.target, side == WF_RIGHT ? (wf_vec2){2, -1} : (wf_vec2){1, -2});
        at = wf_step(at, radial, made.target.radius);
    }
    made.anchor = at;
    /* A slanted leader cannot be taken for an edge or for an extension line. */
    double run = side == WF_RIGHT ? markup->bounds.high.x - at.x : at.y - markup->bounds.low.y;
    double slant = wf_min(0.5 * run + markup->letter, 0.25 * run + 3 * markup->letter);
    bool falls = radial.x * radial.y > 0; /* the arc's radius, toward the right */
    bool downward = (falls || (!is_arc(&made.target) &&
                               at.y - slant < (made.lines * LINE_PITCH - 3.7) * markup->letter)) &&
                    at.y + slant < view->size.y * zoom;
    made.wish =
        side == WF_ABOVE ? at.x + (falls ? -slant : slant) : at.y + (downward ? slant : -slant);
    return made;
}

/* A note stands on its shelf, so in a column it takes the room above its elbow. */
static void find_elbows(const wf_markup *markup, note *notes, size_t count, wf_side side) {
    const double letter = markup->letter;
    wf_slot slots[WF_MOST_CALLOUTS];
    for (size_t i = 0; i < count; i++) {
        double height = (notes[i].lines * LINE_PITCH + 0.8) * letter;
        slots[i] = side == WF_RIGHT ? (wf_slot){notes[i].wish - height, height, 0}
                                    : (wf_slot){notes[i].wish, notes[i].width + 2.4 * letter, 0};
    }
    wf_spread(slots, count);
    for (size_t i = 0; i < count; i++)
        notes[i].elbow =
            side == WF_RIGHT
                ? (wf_vec2){markup->bounds.high.x + 1.5 * letter, slots[i].start + slots[i].size}
                : (wf_vec2){slots[i].start, markup->bounds.low.y - 1.5 * letter};
}

static bool is_left_of(const note *line, wf_vec2 point) {
    wf_vec2 way = wf_step(line->elbow, line->anchor, -1);
    wf_vec2 offset = wf_step(point, line->anchor, -1);
    return way.x * offset.y > way.y * offset.x;
}

static bool cross(const note *a, const note *b) {
    return is_left_of(a, b->elbow) != is_left_of(a, b->anchor) &&
           is_left_of(b, a->elbow) != is_left_of(b, a->anchor);
}

static void swap(note *a, note *b) {
    note kept = *a;
    *a = *b;
    *b = kept;
}

static void arrange(const wf_markup *markup, note *notes, size_t count, wf_side side) {
    for (size_t i = 1; i < count; i++)
        for (size_t j = i; j > 0 && notes[j].wish < notes[j - 1].wish; j--)
            swap(&notes[j], &notes[j - 1]);
    find_elbows(markup, notes, count, side);
    for (size_t swaps = 0, i = 1; i < count && swaps < count * count; i++) {
        if (!cross(&notes[i - 1], &notes[i]))
            continue;
        swap(&notes[i - 1], &notes[i]);
        find_elbows(markup, notes, count, side);
        swaps++;
        i = 0;
    }
}

/* The point of the target's rim that is toward the elbow. */
static wf_vec2 tip_of(const note *own) {
    wf_vec2 way = wf_way(own->target.centre, own->elbow);
    if (is_arc(&own->target))
        way = way_to_arc(&own->target, way);
    wf_vec3 radial = wf_unit(wf_reject((wf_vec3){way.x, way.y, 0}, own->target.axis));
    return wf_step(own->target.centre, wf_xy(radial), own->target.radius);
}

static void mark_note(wf_markup *markup, const note *own) {
    const double letter = markup->letter;
    wf_vec2 tip = tip_of(own), start = {own->elbow.x + 0.5 * letter, own->elbow.y};
    wf_mark_arrow(markup, WF_LINE_DIMENSION, own->elbow, tip, 1.1);
    wf_mark_line(markup, WF_LINE_DIMENSION, tip, own->elbow);
    wf_mark_line(markup, WF_LINE_DIMENSION, own->elbow, (wf_vec2){start.x + own->width, start.y});
    int line = 0;
    for (wf_text rest = wf_text_of(own->text); rest.data; line++) {
        double drop = (line + 1 - own->lines) * LINE_PITCH - SHELF_DROP;
        wf_label label = {
            wf_next_item(&rest, '\n'), {start.x, start.y + drop * letter}, letter, false};
        wf_mark_label(markup, WF_LINE_DIMENSION, label);
    }
}

double wf_mark_callouts(wf_markup *markup, const wf_elevation *view, double zoom, wf_side side) {
    note notes[WF_MOST_CALLOUTS];
    size_t count = view->callouts.count;
    for (size_t i = 0; i < count; i++)
        notes[i] = note_of(markup, view, &view->callouts.items[i], zoom, side);
    arrange(markup, notes, count, side);
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        mark_note(markup, &notes[i]);
        length += wf_distance(notes[i].anchor, notes[i].elbow) +
                  (side == WF_ABOVE ? wf_max(0, notes[i].elbow.x - view->size.x * zoom) : 0);
    }
    return length;
}
