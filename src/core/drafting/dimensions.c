/* Each row of dimensions is put beyond all that is already there on its side of the view. So no
 * text can meet other text or the view, and nothing has to be searched for. */
#include "core/drafting/dimensions.h"

#include "core/drafting/spread.h"

/* In letters. */
static constexpr double ARROW = 1.1;
static constexpr double FOOT_GAP = 0.4; /* between the model and an extension line */
static constexpr double TEXT_GAP = 0.4;
static constexpr double FIRST_ROW = 3.2;
static constexpr double ORDINATE_PITCH = 1.45;

/* A side has coordinates of its own: x runs along it, and y points away from the view. */
static wf_vec2 to_side(wf_side side, wf_vec2 point) {
    double sign = side == WF_BELOW || side == WF_RIGHT ? 1 : -1;
    return side & 1 ? (wf_vec2){point.y, sign * point.x} : (wf_vec2){point.x, sign * point.y};
}

static wf_vec2 from_side(wf_side side, double along, double out) {
    double sign = side == WF_BELOW || side == WF_RIGHT ? 1 : -1;
    return side & 1 ? (wf_vec2){sign * out, along} : (wf_vec2){along, sign * out};
}

static double reach(wf_side side, wf_box box) {
    return wf_max(to_side(side, wf_xy(box.low)).y, to_side(side, wf_xy(box.high)).y);
}

static void line_out(wf_markup *markup, wf_side side, double along, double from, double to) {
    if (to > from)
        wf_mark_line(markup, WF_LINE_DIMENSION, from_side(side, along, from),
                     from_side(side, along, to));
}

static void mark_linear(wf_markup *markup, const wf_linear *linear, wf_box view, double zoom) {
    const double letter = markup->letter;
    wf_side side = linear->side;
    /* Text stands above its line, or left of it: outside the line on two sides, inside on two. */
    double lift = (side == WF_LEFT || side == WF_ABOVE ? 1 : -1) * (TEXT_GAP + 0.5) * letter;
    double row = wf_max(reach(side, view) + FIRST_ROW * letter,
                        reach(side, markup->bounds) + (lift > 0 ? 1.2 : 2.2) * letter);
    wf_vec2 a = to_side(side, wf_times(linear->feet[0], zoom));
    wf_vec2 b = to_side(side, wf_times(linear->feet[1], zoom));
    line_out(markup, side, a.x, a.y + FOOT_GAP * letter, row + 0.6 * letter);
    line_out(markup, side, b.x, b.y + FOOT_GAP * letter, row + 0.6 * letter);
    double low = wf_min(a.x, b.x), high = wf_max(a.x, b.x), middle = (low + high) / 2;
    double width = wf_text_width(wf_text_of(linear->text), letter);
    bool text_fits = high - low > width + letter;
    bool arrows_fit = text_fits && high - low > 3 * ARROW * letter;
    double tail = arrows_fit ? 0 : 1.8 * ARROW * letter, from = low - tail, to = high + tail;
    if (!text_fits && side & 1) {
        middle = from + 0.4 * letter - width / 2;
        from = middle - width / 2;
    } else if (!text_fits) {
        middle = to - 0.4 * letter + width / 2;
        to = middle + width / 2;
    }
    wf_mark_line(markup, WF_LINE_DIMENSION, from_side(side, from, row), from_side(side, to, row));
    double inward = arrows_fit ? letter : -letter;
    wf_mark_arrow(markup, WF_LINE_DIMENSION, from_side(side, low + inward, row),
                  from_side(side, low, row), ARROW);
    wf_mark_arrow(markup, WF_LINE_DIMENSION, from_side(side, high - inward, row),
                  from_side(side, high, row), ARROW);
    wf_mark_label(markup, WF_LINE_DIMENSION,
                  wf_label_around(wf_text_of(linear->text), from_side(side, middle, row + lift),
                                  letter, side & 1));
}

/* The line of an ordinate links the holes that share it, and leaves their centre marks alone. */
static void mark_ordinates(wf_markup *markup, wf_ordinates list, wf_side side, double zoom) {
    const double letter = markup->letter, pitch = ORDINATE_PITCH * letter;
    wf_slot *slots = list.count ? WF_NEW(markup->context, wf_slot, list.count) : nullptr;
    if (!slots)
        return;
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].text)
            slots[count++] =
                (wf_slot){to_side(side, wf_times(list.items[i].foot, zoom)).x, pitch, 0};
    wf_spread(slots, count);
    double most_jog = 0;
    for (size_t i = 0; i < count; i++)
        most_jog = wf_max(most_jog, fabs(slots[i].start - slots[i].wish));
    double bend = reach(side, markup->bounds) + 0.5 * letter;
    double bent = bend + wf_clamp(most_jog * 0.7, letter, 3 * letter), end = bent + 0.5 * letter;
    const wf_slot *slot = slots;
    for (const wf_ordinate *own = list.items; own != WF_END(&list); own++) {
        double from = to_side(side, wf_times(own->foot, zoom)).y +
                      (own->rim > 0 ? own->rim * zoom + WF_OVERSHOOT * letter : 0);
        if (!own->text) {
            double next = to_side(side, wf_times(own[1].foot, zoom)).y -
                          (own[1].rim > 0 ? own[1].rim * zoom + WF_OVERSHOOT * letter : 0);
            line_out(markup, side, slot->wish, from + FOOT_GAP * letter, next - FOOT_GAP * letter);
            continue;
        }
        line_out(markup, side, slot->wish, from + FOOT_GAP * letter, bend);
        wf_mark_line(markup, WF_LINE_DIMENSION, from_side(side, slot->wish, bend),
                     from_side(side, slot->start, bent));
        line_out(markup, side, slot->start, bent, end);
        wf_text text = wf_text_of(own->text);
        double middle = end + TEXT_GAP * letter + wf_text_width(text, letter) / 2;
        wf_mark_label(markup, WF_LINE_DIMENSION,
                      wf_label_around(text, from_side(side, slot++->start, middle), letter,
                                      side == WF_BELOW));
    }
    wf_free(markup->context, slots);
}

/* A chain line with thick ends, where arrows show which way the section looks: ISO 128-44. */
static void mark_cut(wf_markup *markup, const wf_elevation *view, wf_box box, double zoom) {
    const double letter = markup->letter;
    wf_vec2 sight = view->cut_sight, ends[2];
    for (int i = 0; i < 2; i++) {
        wf_side side = (wf_side)((fabs(sight.y) > 0.5) + 2 * i);
        double along = to_side(side, wf_times(view->cut_point, zoom)).x, edge = reach(side, box);
        ends[i] = from_side(side, along, edge + 0.6 * letter);
        wf_mark_line(markup, WF_LINE_FRAME, ends[i], from_side(side, along, edge + 2.6 * letter));
        wf_vec2 tip = from_side(side, along, edge + 1.9 * letter);
        wf_vec2 tail = wf_step(tip, sight, -2.8 * letter);
        wf_mark_line(markup, WF_LINE_ANNOTATION, tail, tip);
        wf_mark_arrow(markup, WF_LINE_ANNOTATION, tail, tip, 1.4);
        wf_mark_label(markup, WF_LINE_ANNOTATION,
                      wf_label_around(wf_text_of("A"), wf_step(tail, sight, -1.1 * letter),
                                      1.4 * letter, false));
    }
    wf_mark_chain(markup, ends[0], ends[1]);
}

double wf_mark_dimensions(wf_markup *markup, const wf_elevation *view, double zoom,
                          wf_side callouts) {
    wf_box box = wf_flat_box(0, 0, view->size.x * zoom, view->size.y * zoom);
    double overshoot = WF_OVERSHOOT * markup->letter;
    markup->bounds = wf_box_join(markup->bounds, wf_box_padded(box, overshoot, overshoot));
    if (view->has_cut)
        mark_cut(markup, view, box, zoom);
    mark_ordinates(markup, view->ordinates[WF_BELOW], WF_BELOW, zoom);
    mark_ordinates(markup, view->ordinates[WF_LEFT], WF_LEFT, zoom);
    for (size_t i = 0; i < view->linears.count; i++)
        mark_linear(markup, &view->linears.items[i], box, zoom);
    return wf_mark_callouts(markup, view, zoom, callouts);
}
