#include "core/paths/bands.h"

enum { STEPS_IN_BAND = 1 << 14, FEWEST_BANDS = 4, SEGMENTS_ACROSS_BAND = 8 };

typedef struct {
    double top, height;
    wf_bands bands;
} cutter;

static size_t band_at(const cutter *job, double y) {
    return (size_t)wf_clamp((y - job->top) / job->height, 0, (double)job->bands.count - 1);
}

/* Starts a path in a band's share of a layer. Layers come in order, so that is its last. */
static wf_paths *start_in(wf_context *context, wf_layers *band, wf_layer share, wf_vec3 at) {
    if ((band->count == 0 || band->items[band->count - 1].part != share.part) &&
        !WF_PUSH(context, band, share))
        return nullptr;
    wf_paths *paths = &band->items[band->count - 1].paths;
    return wf_move_to(context, paths, at.x, at.y) ? paths : nullptr;
}

static bool cut_path(wf_context *context, const cutter *job, const wf_paths *paths, size_t first,
                     size_t end, wf_layer share) {
    wf_vec3 from = wf_path_point(paths, first);
    size_t band = band_at(job, from.y);
    wf_paths *out = start_in(context, &job->bands.items[band], share, from);
    for (size_t step = first + 1; out && step < end; step++) {
        wf_vec3 to = wf_path_point(paths, step);
        for (size_t last = band_at(job, to.y); out && band != last;) {
            double border = job->top + job->height * (double)(band < last ? ++band : band--);
            wf_vec3 cut = wf_lerp(from, to, wf_clamp((border - from.y) / (to.y - from.y), 0, 1));
            out = wf_line_to(context, out, cut.x, cut.y)
                      ? start_in(context, &job->bands.items[band], share, cut)
                      : nullptr;
        }
        if (out && !wf_line_to(context, out, to.x, to.y))
            return false;
        from = to;
    }
    return out && wf_poll(context, end - first);
}

/* The odd shift keeps the borders off the middle of a drawing, where lines often run. */
static cutter lay_bands(const wf_layers *layers, double least_height) {
    size_t steps = 0;
    for (const wf_layer *layer = layers->items; layer != WF_END(layers); layer++)
        steps += layer->paths.steps.count;
    size_t count = steps / STEPS_IN_BAND;
    if (count < FEWEST_BANDS)
        return (cutter){};
    wf_box box = wf_box_empty();
    double length = 0;
    for (const wf_layer *layer = layers->items; layer != WF_END(layers); layer++) {
        box = wf_box_join(box, wf_paths_box(&layer->paths));
        length += wf_paths_length(&layer->paths);
    }
    double all = box.high.y - box.low.y,
           least = wf_max(least_height, SEGMENTS_ACROSS_BAND * length / (double)steps);
    count = (size_t)wf_min((double)count, all / least);
    if (count < FEWEST_BANDS)
        return (cutter){};
    double height = all / (double)count;
    return (cutter){box.low.y + 0.0414 * height, height, {nullptr, count, count}};
}

bool wf_cut_into_bands(wf_context *context, double least_height, wf_layers *layers,
                       wf_bands *bands) {
    cutter job = lay_bands(layers, least_height);
    if (job.bands.count == 0)
        return true;
    if (!(job.bands.items = WF_NEW_ZEROED(context, wf_layers, job.bands.count)))
        return false;
    for (uint32_t i = 0; i < layers->count; i++) {
        wf_paths *paths = &layers->items[i].paths;
        wf_layer share = {layers->items[i].kind, .part = i};
        for (size_t first = 0, end; first < paths->steps.count; first = end)
            if (!cut_path(context, &job, paths, first, end = wf_path_end(paths, first), share))
                return false;
        wf_paths_free(context, paths);
    }
    *bands = job.bands;
    return true;
}

bool wf_gather_bands(wf_context *context, wf_bands *bands, wf_layers *layers) {
    for (wf_layers *band = bands->items; band != WF_END(bands); band++) {
        for (wf_layer *share = band->items; share != WF_END(band); share++) {
            if (!wf_paths_append(context, &layers->items[share->part].paths, &share->paths,
                                 (wf_vec2){0, 0}))
                return false;
            wf_paths_free(context, &share->paths);
        }
        WF_LIST_FREE(context, band);
    }
    WF_LIST_FREE(context, bands);
    return true;
}
