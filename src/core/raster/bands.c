#include "core/raster/bands.h"

wf_bins wf_bins_plan(const wf_raster *raster, uint32_t group_count) {
    uint32_t last_band = (uint32_t)(raster->height - 1) >> raster->band_shift;
    wf_bins bins = {*raster, last_band + 1, .level_count = wf_level_of(last_band) + 1};
    bins.nowhere = group_count * bins.level_count * bins.band_count;
    return bins;
}

bool wf_bins_fill(wf_context *context, wf_bins *bins, const uint32_t *slots, size_t count) {
    /* Counts stand two places late, so that filling moves each start to its own place. */
    size_t places = (size_t)bins->nowhere + 3;
    uint32_t *starts = bins->starts = WF_NEW_ZEROED(context, uint32_t, places);
    uint32_t *items = bins->items = WF_NEW(context, uint32_t, count);
    if (!starts || !items)
        return false;
    for (size_t i = 0; i < count; i++)
        starts[slots[i] + 2]++;
    for (size_t place = 2; place < places; place++)
        starts[place] += starts[place - 1];
    for (size_t i = 0; i < count; i++)
        items[starts[slots[i] + 1]++] = (uint32_t)i;
    wf_free(context, slots);
    return wf_poll(context, count);
}

wf_bin wf_bins_at(const wf_bins *bins, size_t group, size_t level, wf_band band) {
    size_t slot = (group * bins->level_count + level) * bins->band_count + band.index;
    size_t first_slot = slot + 1 - wf_min_size((size_t)1 << level, band.index + 1);
    return (wf_bin){bins->items + bins->starts[first_slot], bins->items + bins->starts[slot + 1]};
}
