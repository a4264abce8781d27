/* Reads the bores on one axis as a machinist would make them: the narrowest is drilled, and a wider
 * one whose floor it opens into is its counterbore. */
#include "core/drafting/measures.h"

/* Of the drill's radius: printed holes have a layer or two between it and a counterbore's floor. */
static constexpr double WIDEST_BRIDGE = 0.4;

typedef struct {
    wf_context *context;
    wf_measures *measures;
    const wf_axis *axis;
    const wf_barrel *bores; /* those on the axis, from the narrowest */
    bool *taken;
    size_t count;
} job;

/* One end of a drilling. */
typedef struct {
    double at, rim;
    const char *text; /* a line for each counterbore and countersink, each after a line break */
} mouth;

static const wf_barrel *take_counterbore(const job *work, const wf_barrel *inner, int end) {
    for (size_t i = (size_t)(inner - work->bores) + 1; i < work->count; i++) {
        const wf_barrel *outer = &work->bores[i];
        if (!work->taken[i] && outer->ends[!end].closed && !outer->ends[end].closed &&
            fabs(outer->ends[!end].face - inner->ends[end].face) < WIDEST_BRIDGE * inner->radius) {
            work->taken[i] = true;
            return outer;
        }
    }
    return nullptr;
}

/* Works outward from a bore, since a counterbore's depth is from the outermost face. */
static mouth mouth_of(const job *work, const wf_barrel *bore, int end, int most_counterbores) {
    const wf_barrel_end *own = &bore->ends[end];
    const wf_barrel *outer =
        own->closed || !most_counterbores ? nullptr : take_counterbore(work, bore, end);
    if (outer) {
        mouth found = mouth_of(work, outer, end, most_counterbores - 1);
        found.text = wf_printed(
            work->context, "\n" WF_SIGN_COUNTERBORE " Ø%s " WF_SIGN_DEPTH "%s%s",
            wf_in_mm(work->measures, 2 * outer->radius).text,
            wf_in_mm(work->measures, fabs(found.at - outer->ends[!end].face)).text, found.text);
        return found;
    }
    if (own->sink == 0)
        return (mouth){own->face, bore->radius, ""};
    double degrees = wf_degrees(2 * atan(own->slope));
    return (mouth){own->face, own->sink,
                   wf_printed(work->context, "\n" WF_SIGN_COUNTERSINK " Ø%s × %s°",
                              wf_in_mm(work->measures, 2 * own->sink).text,
                              wf_figure_of(degrees).text)};
}

static const char *text_of(const job *work, const wf_barrel *drill, const mouth mouths[2],
                           const wf_drilling *hole) {
    wf_context *context = work->context;
    wf_numeral depth = wf_in_mm(work->measures, fabs(mouths[1].at - mouths[0].at));
    int floors = drill->ends[0].closed + drill->ends[1].closed;
    /* A plain THRU would send the drill on into whatever lies beyond, a narrower bore included. */
    bool clear = hole->in_sight[0] && hole->in_sight[1] &&
                 drill->radius < work->bores->radius * (1 + WF_SAME_RADIUS);
    const char *length = floors == 2   ? wf_printed(context, "× %s LONG", depth.text)
                         : floors == 1 ? wf_printed(context, WF_SIGN_DEPTH "%s", depth.text)
                         : clear       ? "THRU"
                                       : "THRU WALL";
    bool both = *mouths[1].text && hole->reversible;
    return wf_printed(context, "Ø%s %s%s%s%s", wf_in_mm(work->measures, 2 * drill->radius).text,
                      length, mouths[0].text,
                      both              ? "\nBOTH ENDS"
                      : *mouths[1].text ? "\nFAR SIDE:"
                                        : "",
                      both ? "" : mouths[1].text);
}

static void look_into(const job *work, wf_drilling *hole, bool mouth_open, bool end_open) {
    const wf_vec3 *ends = hole->ends;
    /* Most holes are clear from end to end, and one ray shows it. */
    wf_probe *probe = &work->measures->probe;
    wf_vec3 far = wf_scale(hole->out, wf_box_diagonal(probe->surface->bounds));
    bool clear = mouth_open && end_open &&
                 wf_is_clear(work->context, probe, wf_add(ends[0], far), wf_sub(ends[1], far));
    for (int end = 0; end < 2; end++)
        hole->in_sight[end] = clear || ((end ? end_open : mouth_open) &&
                                        wf_can_escape(work->context, probe, ends[end],
                                                      wf_scale(hole->out, end ? -1 : 1)));
}

/* A bore that opens into an undercut has no floor of its own. Yet if a narrower one lies beyond, a
 * drill must stop there, as it does at a floor. */
static void close_at_narrower(const job *work, wf_barrel *bore) {
    for (const wf_barrel *other = work->bores; other < bore; other++)
        for (int end = 0; end < 2; end++) {
            double gap = (other->ends[!end].face - bore->ends[end].face) * (end ? 1 : -1);
            bore->ends[end].closed |= other->radius < bore->radius * (1 - WF_SAME_RADIUS) &&
                                      gap > -work->measures->tolerance && gap < bore->radius;
        }
}

static bool add_drilling(const job *work, const wf_barrel *drill) {
    enum { MOST_COUNTERBORES = 2 };
    mouth low = mouth_of(work, drill, 0, MOST_COUNTERBORES);
    mouth high = mouth_of(work, drill, 1, MOST_COUNTERBORES);
    bool through = !drill->ends[0].closed && !drill->ends[1].closed;
    int top = through ? high.rim >= low.rim : drill->ends[0].closed;
    const mouth mouths[2] = {top ? high : low, top ? low : high};
    wf_drilling hole = {.out = wf_scale(work->axis->direction, top ? 1 : -1),
                        .radius = drill->radius,
                        .reversible = drill->ends[0].closed == drill->ends[1].closed &&
                                      strcmp(low.text, high.text) == 0,
                        .plain = through && !*low.text && !*high.text};
    for (int end = 0; end < 2; end++) {
        hole.ends[end] = wf_along(work->axis, mouths[end].at);
        hole.rims[end] = mouths[end].rim;
    }
    look_into(work, &hole, !drill->ends[top].closed, !drill->ends[!top].closed);
    hole.text = text_of(work, drill, mouths, &hole);
    if (*mouths[1].text && *mouths[0].text && !hole.reversible)
        hole.far_text = text_of(work, drill, (mouth[]){mouths[1], mouths[0]}, &hole);
    return !wf_failed(work->context) && WF_PUSH(work->context, &work->measures->drillings, hole) &&
           wf_poll(work->context, work->count);
}

/* A hole with draft, or for a taper pin. */
static bool add_taper(const job *work, const wf_cone *cone) {
    int wide = cone->radii[1] > cone->radii[0];
    double length = cone->ends[1] - cone->ends[0];
    if (cone->radii[wide] - cone->radii[!wide] > WF_STEEPEST_TAPER * length)
        return true;
    wf_drilling hole = {
        {wf_along(work->axis, cone->ends[wide]), wf_along(work->axis, cone->ends[!wide])},
        wf_scale(work->axis->direction, wide ? 1 : -1),
        cone->radii[!wide],
        .rims = {cone->radii[wide], cone->radii[!wide]}};
    look_into(work, &hole, true, true);
    hole.text = wf_printed(
        work->context, "Ø%s TAPER TO Ø%s\nOVER %s", wf_in_mm(work->measures, 2 * hole.rims[0]).text,
        wf_in_mm(work->measures, 2 * hole.rims[1]).text, wf_in_mm(work->measures, length).text);
    return !wf_failed(work->context) && WF_PUSH(work->context, &work->measures->drillings, hole);
}

bool wf_find_drillings(wf_context *context, const wf_rounds *rounds, wf_barrels barrels,
                       wf_cones cones, wf_measures *measures) {
    bool *taken = WF_NEW_ZEROED(context, bool, barrels.count);
    if (!taken)
        return false;
    for (size_t first = 0, end = 0; first < barrels.count; first = end) {
        wf_barrel *bores = &barrels.items[first];
        while (++end < barrels.count && barrels.items[end].axis == bores->axis &&
               barrels.items[end].concave == bores->concave)
            continue;
        job work = {context, measures,      &rounds->axes.items[bores->axis],
                    bores,   taken + first, end - first};
        for (size_t i = 0; bores->concave && i < work.count; i++) {
            close_at_narrower(&work, &bores[i]);
            if (!wf_poll(context, i))
                return false;
        }
        for (size_t i = 0; bores->concave && i < work.count; i++)
            if (!work.taken[i] && !add_drilling(&work, &bores[i]))
                return false;
    }
    for (size_t i = 0; i < cones.count; i++) {
        job work = {context, measures, .axis = &rounds->axes.items[cones.items[i].axis]};
        if (cones.items[i].concave && !add_taper(&work, &cones.items[i]))
            return false;
    }
    return true;
}
