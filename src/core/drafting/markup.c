#include "core/drafting/markup.h"

#include "core/base/angle.h"

/* In letters. */
static constexpr double TEXT_CLEARANCE = 0.2;
static constexpr double LONG_DASH = 3.2;
static constexpr double SHORT_DASH = 0.3;
static constexpr double DASH_GAP = 0.4;

void wf_markup_reset(wf_markup *markup, wf_context *context, double letter) {
    markup->context = context;
    markup->letter = letter;
    markup->lines.count = markup->texts.count = 0;
    markup->bounds = wf_box_empty();
}

void wf_mark_line(wf_markup *markup, wf_line_kind kind, wf_vec2 from, wf_vec2 to) {
    markup->bounds = wf_box_with(wf_box_with(markup->bounds, (wf_vec3){from.x, from.y, 0}),
                                 (wf_vec3){to.x, to.y, 0});
    if (from.x != to.x || from.y != to.y)
        (void)WF_PUSH(markup->context, &markup->lines, (wf_marked_line){kind, from, to});
}

void wf_mark_box(wf_markup *markup, wf_line_kind kind, wf_box box) {
    const wf_vec2 corners[] = {{box.low.x, box.low.y},
                               {box.high.x, box.low.y},
                               {box.high.x, box.high.y},
                               {box.low.x, box.high.y}};
    for (int i = 0; i < 4; i++)
        wf_mark_line(markup, kind, corners[i], corners[(i + 1) % 4]);
}

void wf_mark_circle(wf_markup *markup, wf_line_kind kind, wf_vec2 centre, double radius) {
    enum { SIDES = 40 };
    wf_vec2 last = {centre.x + radius, centre.y};
    for (int i = 1; i <= SIDES; i++) {
        wf_vec2 next = wf_step(centre, wf_direction(2 * WF_PI * i / SIDES), radius);
        wf_mark_line(markup, kind, last, next);
        last = next;
    }
}

void wf_mark_chain(wf_markup *markup, wf_vec2 from, wf_vec2 to) {
    const double gap = DASH_GAP * markup->letter, dot = SHORT_DASH * markup->letter;
    double span = wf_distance(from, to), between = 2 * gap + dot;
    size_t dashes =
        (size_t)wf_clamp(round((span + between) / (LONG_DASH * markup->letter + between)), 1, 1000);
    double period = (span + between) / (double)dashes;
    wf_vec2 way = wf_way(from, to);
    for (size_t i = 0; i < dashes; i++) {
        wf_vec2 start = wf_step(from, way, (double)i * period);
        if (i > 0)
            wf_mark_line(markup, WF_LINE_CENTER, wf_step(start, way, -gap - dot),
                         wf_step(start, way, -gap));
        wf_mark_line(markup, WF_LINE_CENTER, start, wf_step(start, way, period - between));
    }
}

/* A pen fills it with a fan of strokes. */
void wf_mark_arrow(wf_markup *markup, wf_line_kind kind, wf_vec2 tail, wf_vec2 tip, double length) {
    wf_vec2 way = wf_way(tail, tip), aside = {-way.y, way.x};
    wf_vec2 base = wf_step(tip, way, -length * markup->letter);
    for (int third = 1; third <= 3; third++) {
        double half = 0.045 * third * length * markup->letter;
        wf_mark_line(markup, kind, tip, wf_step(base, aside, half));
        wf_mark_line(markup, kind, wf_step(base, aside, half), wf_step(base, aside, -half));
        wf_mark_line(markup, kind, wf_step(base, aside, -half), tip);
    }
}

void wf_mark_label(wf_markup *markup, wf_line_kind kind, wf_label label) {
    wf_marked_text text = {kind, label, wf_label_box(&label)};
    if (label.text.size && WF_PUSH(markup->context, &markup->texts, text))
        markup->bounds = wf_box_join(markup->bounds, text.box);
}

/* Draws what lies outside the texts from `first` on. */
static bool place_line(const wf_markup *markup, wf_marked_line line, size_t first, wf_vec2 offset,
                       wf_paths *paths) {
    double clearance = TEXT_CLEARANCE * markup->letter;
    for (size_t i = first; i < markup->texts.count; i++) {
        wf_box box = wf_box_padded(markup->texts.items[i].box, clearance, clearance);
        wf_shares inside = wf_shares_within(line.from, line.to, box);
        if (inside.enters >= inside.leaves)
            continue;
        wf_vec2 way = wf_step(line.to, line.from, -1);
        wf_marked_line before = {line.kind, line.from, wf_step(line.from, way, inside.enters)};
        if (inside.enters > 0 && !place_line(markup, before, i + 1, offset, paths))
            return false;
        if (inside.leaves == 1)
            return true;
        line.from = wf_step(line.from, way, inside.leaves);
    }
    wf_vec2 from = wf_step(line.from, offset, 1), to = wf_step(line.to, offset, 1);
    wf_vec3 pen =
        paths->steps.count ? wf_path_point(paths, paths->steps.count - 1) : (wf_vec3){NAN, NAN, 0};
    return ((pen.x == from.x && pen.y == from.y) ||
            wf_move_to(markup->context, paths, from.x, from.y)) &&
           wf_line_to(markup->context, paths, to.x, to.y);
}

bool wf_markup_place(const wf_markup *markup, wf_vec2 offset, wf_sheet *sheet) {
    wf_context *context = markup->context;
    wf_layer *layer = nullptr;
    for (size_t i = 0; i < markup->lines.count; i++) {
        wf_marked_line line = markup->lines.items[i];
        if (!layer || layer->kind != line.kind)
            layer = wf_sheet_layer(context, sheet, line.kind, 0);
        if (!layer || !place_line(markup, line, 0, offset, &layer->paths) || !wf_poll(context, 1))
            return false;
    }
    for (size_t i = 0; i < markup->texts.count; i++) {
        wf_label label = markup->texts.items[i].label;
        label.start = wf_step(label.start, offset, 1);
        if (!wf_sheet_add_label(context, sheet, markup->texts.items[i].kind, label))
            return false;
    }
    return !wf_failed(context);
}
