/* Greedy point labelling: places on growing rings round the point are tried, and the first that is
 * clear of lines and text is taken, or else the one that is least in the way. Where several labels
 * have had to go over others, no more searches are made: each would meet all that went before. */
#include "core/annotate/placer.h"

#include "core/base/angle.h"
#include "core/base/flat.h"
#include "core/sheet/font.h"

enum { DIRECTIONS = 16, RINGS = 8, MOST_FAILURES = 8 };

/* In heights of the text. */
static constexpr double PADDING = 0.25;
static constexpr double FIRST_GAP = 0.45;
static constexpr double LEADER_GAP = 1.2;

/* What it costs to cover these, in lines. */
enum { TEXT_COST = 1000, BORDER_COST = 1000000 };

/* Its sides, and lines through it, which a smaller box inside it would meet. */
static bool take_box(wf_context *context, wf_placer *placer, wf_box box) {
    wf_vec3 middle = wf_box_middle(box);
    const wf_segment strokes[] = {
        {{box.low.x, box.low.y}, {box.high.x, box.low.y}},
        {{box.low.x, middle.y}, {box.high.x, middle.y}},
        {{box.low.x, box.high.y}, {box.high.x, box.high.y}},
        {{box.low.x, box.low.y}, {box.low.x, box.high.y}},
        {{box.high.x, box.low.y}, {box.high.x, box.high.y}},
    };
    for (size_t i = 0; i < WF_COUNT_OF(strokes); i++)
        if (!wf_segment_grid_add(context, &placer->taken, strokes[i]))
            return false;
    return true;
}

bool wf_placer_init(wf_context *context, wf_sheet *sheet, double height, wf_placer *placer) {
    const wf_layer *layers = sheet->layers.items, *end = WF_END(&sheet->layers);
    wf_box drawn = wf_box_empty(), canvas = {{0, 0, 0}, {sheet->width, sheet->height, 0}};
    size_t count = 0;
    double length = 0;
    for (const wf_layer *layer = layers; layer < end; layer++) {
        drawn = wf_box_join(drawn, wf_paths_box(&layer->paths));
        count += layer->paths.steps.count;
        length += wf_paths_length(&layer->paths);
    }
    wf_vec3 middle = wf_box_middle(count ? drawn : canvas);
    *placer = (wf_placer){sheet, height, .middle = {middle.x, middle.y}};
    /* A search runs along the middle of a label, and must find all that is within its box. */
    if (!wf_segment_grid_init(context, &placer->taken, canvas, count + 256, length, height) ||
        !wf_segment_grid_init(context, &placer->failures, canvas, 256, 0, height))
        return false;
    for (const wf_layer *layer = layers; layer < end; layer++)
        if (!wf_segment_grid_add_paths(context, &placer->taken, &layer->paths))
            return false;
    placer->line_count = placer->taken.segments.count;
    for (const wf_layer *layer = layers; layer < end; layer++)
        for (size_t i = 0; i < layer->labels.count; i++)
            if (!take_box(context, placer, wf_label_box(&layer->labels.items[i])))
                return false;
    return true;
}

/* The separating axis test. */
static bool meets(wf_box box, wf_segment line) {
    wf_vec3 middle = wf_box_middle(box), half = wf_sub(box.high, middle);
    wf_vec2 step = {(line.to.x - line.from.x) / 2, (line.to.y - line.from.y) / 2};
    wf_vec2 apart = {line.from.x + step.x - middle.x, line.from.y + step.y - middle.y};
    return fabs(apart.x) <= half.x + fabs(step.x) && fabs(apart.y) <= half.y + fabs(step.y) &&
           fabs(apart.x * step.y - apart.y * step.x) <=
               half.x * fabs(step.y) + half.y * fabs(step.x);
}

static bool cost_of(wf_context *context, wf_placer *placer, wf_box box, size_t *cost) {
    const wf_sheet *sheet = placer->sheet;
    wf_box padding = wf_reach_around(PADDING * placer->height);
    box = (wf_box){wf_add(box.low, padding.low), wf_add(box.high, padding.high)};
    double y = wf_box_middle(box).y;
    if (!wf_segment_grid_find(context, &placer->taken,
                              (wf_segment){{box.low.x, y}, {box.high.x, y}}))
        return false;
    *cost =
        box.low.x < 0 || box.low.y < 0 || box.high.x > sheet->width || box.high.y > sheet->height
            ? BORDER_COST
            : 0;
    for (size_t i = 0; i < placer->taken.found.count; i++) {
        uint32_t number = placer->taken.found.items[i];
        if (meets(box, placer->taken.segments.items[number].segment))
            *cost += number < placer->line_count ? 1 : TEXT_COST;
    }
    return true;
}

typedef struct {
    wf_vec2 heading;
    double gap; /* from the point to the box */
    wf_box box;
    size_t cost;
} spot;

static spot spot_at(wf_vec2 point, wf_vec2 heading, double gap, wf_vec3 half) {
    double reach = gap + wf_min(half.x / fabs(heading.x), half.y / fabs(heading.y));
    wf_vec3 middle = {point.x + reach * heading.x, point.y + reach * heading.y, 0};
    return (spot){heading, gap, .box = {wf_sub(middle, half), wf_add(middle, half)}};
}

static wf_vec2 outward_at(const wf_placer *placer, wf_vec2 point) {
    wf_vec2 out = wf_way(placer->middle, point);
    return out.x != 0 || out.y != 0 ? out : (wf_vec2){1, 0};
}

/* On each ring it turns farther and farther from straight outward, to either side in turn. */
static bool find_spot(wf_context *context, wf_placer *placer, wf_vec2 point, wf_vec3 half,
                      spot *best) {
    wf_vec2 out = outward_at(placer, point);
    *best = (spot){.cost = SIZE_MAX};
    double gap = FIRST_GAP * placer->height;
    for (int i = 0; i < RINGS * DIRECTIONS && best->cost > 0; i++) {
        gap *= i > 0 && i % DIRECTIONS == 0 ? 1.5 : 1;
        int steps = (i % DIRECTIONS + 1) / 2 * (i % 2 ? 1 : -1);
        wf_vec2 turn = wf_direction(2 * WF_PI * steps / DIRECTIONS);
        wf_vec2 heading = {out.x * turn.x - out.y * turn.y, out.x * turn.y + out.y * turn.x};
        spot own = spot_at(point, heading, gap, half);
        if (!cost_of(context, placer, own.box, &own.cost))
            return false;
        if (own.cost < best->cost)
            *best = own;
    }
    return true;
}

static bool add_leader(wf_context *context, wf_placer *placer, wf_vec2 point, spot to) {
    double length = to.gap - PADDING * placer->height;
    wf_segment leader = {point, {point.x + length * to.heading.x, point.y + length * to.heading.y}};
    wf_layer *layer = wf_sheet_layer(context, placer->sheet, WF_LINE_ANNOTATION, 0);
    return layer && wf_move_to(context, &layer->paths, leader.from.x, leader.from.y) &&
           wf_line_to(context, &layer->paths, leader.to.x, leader.to.y) &&
           wf_segment_grid_add(context, &placer->taken, leader);
}

static bool add_text(wf_context *context, const wf_placer *placer, wf_text text, spot at) {
    wf_label label = wf_label_around(text, wf_xy(wf_box_middle(at.box)), placer->height, false);
    return wf_sheet_add_label(context, placer->sheet, WF_LINE_ANNOTATION, label);
}

bool wf_place_label(wf_context *context, wf_placer *placer, wf_text text, wf_vec2 point) {
    if (text.size == 0)
        return true;
    wf_box size = wf_label_box(&(wf_label){text, .height = placer->height});
    wf_vec3 half = wf_scale(wf_sub(size.high, size.low), 0.5);
    const wf_segment here = {point, point};
    if (!wf_segment_grid_find(context, &placer->failures, here))
        return false;
    if (placer->failures.found.count >= MOST_FAILURES) { /* inward, it stays on the canvas */
        wf_vec2 inward = wf_times(outward_at(placer, point), -1);
        return add_text(context, placer, text,
                        spot_at(point, inward, FIRST_GAP * placer->height, half));
    }
    spot best;
    return find_spot(context, placer, point, half, &best) &&
           add_text(context, placer, text, best) && take_box(context, placer, best.box) &&
           (best.cost < TEXT_COST || wf_segment_grid_add(context, &placer->failures, here)) &&
           (best.gap < LEADER_GAP * placer->height || add_leader(context, placer, point, best));
}
