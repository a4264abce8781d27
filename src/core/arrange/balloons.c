/* Balloons take places on a ring around the model. Two then swap places whenever that makes their
 * leaders shorter together, and since it would for any two that cross, none do in the end. */
#include "core/arrange/balloons.h"

#include "core/arrange/anchors.h"
#include "core/arrange/ring.h"
#include "core/base/flat.h"
#include "core/base/print.h"
#include "core/sheet/font.h"

/* In radii: from the model to a balloon's centre, between two centres, and all that one needs. */
static constexpr double STAND_OFF = 2.0;
static constexpr double PITCH = 2.5;
static constexpr double ROOM = 3.2;
/* Of the usual radius. Smaller numbers could not be read. */
static constexpr double SMALLEST = 0.3;

enum { MOST_BALLOONS = 500 };

typedef struct {
    uint32_t number;
    wf_vec2 anchor;
    size_t place;
} balloon;

typedef struct {
    WF_LIST(balloon) balloons;
    wf_places places;
    double radius;
    const wf_layer *dimensions; /* those of the sheet, or null */
    wf_vec2 origin;
} layout;

static double usual_radius(const wf_options *options) {
    double least = 7 * options->stroke_width, shorter = wf_min(options->width, options->height);
    return wf_max(options->unit == WF_UNIT_MM ? 4 : wf_max(shorter / 55, 9), least);
}

double wf_balloon_room(const wf_options *options) {
    return ROOM * usual_radius(options);
}

/* ---- Choosing ---- */

/* Of the instances of a part, one that shows well and is near the outside. */
static double merit(wf_anchor anchor, const wf_hull *hull, double radius) {
    return 30 * wf_min(anchor.clearance, radius / 2) - wf_hull_depth(hull, anchor.point);
}

static bool choose_anchors(wf_context *context, const wf_arrangement *arrangement,
                           const wf_drawing *drawing, const wf_hull *hull, layout *job) {
    const wf_part_facts *parts = arrangement->parts.items;
    const wf_anchor *anchors = wf_find_anchors(context, drawing, arrangement->parts.count);
    wf_anchor *best = WF_NEW_ZEROED(context, wf_anchor, arrangement->kind_count + 1);
    if (!anchors || !best)
        return false;
    bool highlights = false;
    for (size_t i = 0; i < arrangement->parts.count; i++)
        highlights |= parts[i].highlighted && parts[i].drawn;
    for (size_t i = 0; i < arrangement->parts.count; i++) {
        wf_anchor *kind = &best[parts[i].number];
        if (anchors[i].clearance > 0 && parts[i].highlighted == highlights &&
            (kind->clearance == 0 ||
             merit(anchors[i], hull, job->radius) > merit(*kind, hull, job->radius)))
            *kind = anchors[i];
    }
    for (uint32_t number = 1; number <= arrangement->kind_count; number++)
        if (best[number].clearance > 0 &&
            !WF_PUSH(context, &job->balloons, (balloon){number, best[number].point, 0}))
            return false;
    return true;
}

/* ---- Placing ---- */

static double leader_length(const layout *job, const balloon *own, size_t place) {
    return own ? wf_distance(own->anchor, job->places.items[place]) : 0;
}

/* Each balloon in turn takes the place that gains most, from whichever has it. */
static bool shorten_leaders(wf_context *context, layout *job) {
    balloon **holders = WF_NEW_ZEROED(context, balloon *, job->places.count);
    if (!holders)
        return false;
    balloon *first = job->balloons.items, *end = first + job->balloons.count;
    for (balloon *own = first; own < end; own++)
        holders[own->place = (size_t)(own - first)] = own;
    for (bool gains = true; gains && wf_poll(context, job->balloons.count * job->places.count);) {
        gains = false;
        for (balloon *own = first; own < end; own++) {
            size_t from = own->place, best = from;
            double most = job->radius * 1e-9, length = leader_length(job, own, from);
            for (size_t to = 0; to < job->places.count; to++) {
                double gain = length - leader_length(job, own, to) +
                              leader_length(job, holders[to], to) -
                              leader_length(job, holders[to], from);
                best = gain > most ? to : best;
                most = wf_max(gain, most);
            }
            holders[from] = holders[best];
            if (holders[from])
                holders[from]->place = from;
            holders[own->place = best] = own;
            gains |= best != from;
        }
    }
    wf_free(context, holders);
    return !wf_failed(context);
}

static bool leaders_are_clear(const layout *job) {
    const balloon *first = job->balloons.items, *end = first + job->balloons.count;
    for (const balloon *own = first; own < end; own++)
        for (const balloon *other = first; other < end; other++)
            if (other != own &&
                wf_distance_to_segment(job->places.items[other->place], own->anchor,
                                       job->places.items[own->place]) < 1.1 * job->radius)
                return false;
    return true;
}

static bool touches(const wf_layer *layer, wf_vec2 center, double radius) {
    for (size_t step = 1; step < layer->paths.steps.count; step++) {
        wf_vec3 a = wf_path_point(&layer->paths, step - 1), b = wf_path_point(&layer->paths, step);
        if (!wf_starts_path(&layer->paths, step) &&
            wf_distance_to_segment(center, wf_xy(a), wf_xy(b)) < radius)
            return true;
    }
    for (size_t i = 0; i < layer->labels.count; i++) {
        wf_box box = wf_label_box(&layer->labels.items[i]);
        wf_vec2 nearest = {wf_clamp(center.x, box.low.x, box.high.x),
                           wf_clamp(center.y, box.low.y, box.high.y)};
        if (wf_distance(center, nearest) < radius)
            return true;
    }
    return false;
}

static void avoid_dimensions(layout *job) {
    size_t kept = 0;
    for (size_t i = 0; i < job->places.count; i++) {
        wf_vec2 place = job->places.items[kept] = job->places.items[i];
        kept += !touches(job->dimensions, wf_step(job->origin, place, 1), 1.1 * job->radius);
    }
    job->places.count = kept;
}

/* Crowded balloons shrink. As a last resort they stand over the model or its dimensions. */
static bool place_balloons(wf_context *context, const wf_view *view, const wf_hull *hull,
                           layout *job) {
    const double usual = job->radius, shrink = 0.88;
    for (int squeezes = 0; squeezes < 2 && job->balloons.count <= MOST_BALLOONS; squeezes++) {
        job->radius = usual;
        for (bool last = false; !last; job->radius *= last ? 1 : shrink) {
            last = job->radius * shrink < usual * (squeezes ? SMALLEST : 0.6);
            double rim = 1.1 * job->radius;
            wf_box room = {{rim, rim, 0}, {view->width - rim, view->height - rim, 0}};
            if (!wf_ring_around(context, hull, STAND_OFF * usual, PITCH * job->radius, room,
                                squeezes, &job->places))
                return false;
            if (job->dimensions && !squeezes)
                avoid_dimensions(job);
            if (job->places.count < job->balloons.count)
                continue;
            if (!shorten_leaders(context, job))
                return false;
            if ((last && squeezes) || leaders_are_clear(job))
                return true;
        }
    }
    return wf_fail_option(context, "balloons",
                          "balloons: %zu kinds of part show, and there is no room for so many; "
                          "choose some with highlight or only",
                          job->balloons.count);
}

/* ---- Drawing ---- */

/* Rings within each other, since a pen cannot fill. */
static bool add_dot(wf_context *context, wf_vec2 center, double radius, const wf_sheet *sheet,
                    wf_layer *layer) {
    enum { RINGS = 3, SIDES = 12 };
    radius = wf_min(radius, wf_min(wf_min(center.x, sheet->width - center.x),
                                   wf_min(center.y, sheet->height - center.y)));
    int rings = (int)wf_clamp(ceil(radius / layer->style.width - 0.5), 1, RINGS);
    for (int i = 0; i < rings; i++)
        if (!wf_paths_add_ring(context, &layer->paths, center, radius * (rings - i) / (rings + 0.5),
                               SIDES))
            return false;
    return true;
}

/* A leader that ends inside an outline ends in a dot, as ISO 128 has it. */
static bool draw_balloon(wf_context *context, const layout *job, const balloon *own,
                         wf_sheet *sheet) {
    enum { SIDES = 48 };
    wf_vec2 center = wf_step(job->origin, job->places.items[own->place], 1);
    wf_vec2 tip = wf_step(job->origin, own->anchor, 1);
    double radius = job->radius, share = radius / wf_distance(center, tip);
    char digits[WF_PRINT_ROOM];
    wf_text text = {digits, (size_t)(wf_print_integer(digits, own->number) - digits)};
    double height = radius * wf_min(0.9, 1.3 / wf_text_width(text, 1));
    wf_layer *layer = wf_sheet_layer(context, sheet, WF_LINE_ANNOTATION, 0);
    if (!layer || !wf_paths_add_ring(context, &layer->paths, center, radius, SIDES) ||
        !WF_PUSH(context, &sheet->circles,
                 (wf_circle){center, radius, radius * (1 - cos(WF_PI / SIDES))}))
        return false;
    if (share < 1 && !(wf_move_to(context, &layer->paths, center.x + (tip.x - center.x) * share,
                                  center.y + (tip.y - center.y) * share) &&
                       wf_line_to(context, &layer->paths, tip.x, tip.y)))
        return false;
    return add_dot(context, tip, radius / 8, sheet, layer) &&
           wf_sheet_add_label(context, sheet, WF_LINE_ANNOTATION,
                              wf_label_around(text, center, height, false));
}

bool wf_add_balloons(wf_context *context, const wf_options *options,
                     const wf_arrangement *arrangement, const wf_drawing *drawing, wf_vec2 origin,
                     wf_sheet *sheet) {
    layout job = {.radius = usual_radius(options), wf_sheet_find(sheet, WF_LINE_DIMENSION), origin};
    wf_hull hull = wf_hull_of(drawing);
    if (!choose_anchors(context, arrangement, drawing, &hull, &job) ||
        (job.balloons.count > 0 && !place_balloons(context, &drawing->view, &hull, &job)))
        return false;
    for (size_t i = 0; i < job.balloons.count; i++)
        if (!draw_balloon(context, &job, &job.balloons.items[i], sheet))
            return false;
    return true;
}
