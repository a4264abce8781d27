#include "core/raster/bands.h"

/* An item of level n ends fewer than 1 << n bands below its first. */
static size_t level_of(size_t bands_below) {
    return (size_t)(63 - __builtin_clzll(2 * bands_below + 1));
}

static size_t slot_of(const wf_bins *bins, wf_reach reach) {
    return level_of(reach.last - reach.first) * bins->band_count + reach.first;
}

bool wf_bins_fill(wf_context *context, const wf_raster *raster, const wf_reach *reaches,
                  size_t count, wf_bins *bins) {
    bins->band_count = wf_band_count(raster);
    bins->level_count = level_of(bins->band_count - 1) + 1;
    size_t slots = bins->level_count * bins->band_count;
    /* Counts stand two places late, so that filling moves each start to its own place. */
    uint32_t *starts = bins->starts = WF_NEW_ZEROED(context, uint32_t, slots + 2);
    bins->items = WF_NEW(context, uint32_t, count);
    if (!starts || !bins->items)
        return false;
    for (size_t i = 0; i < count; i++)
        if (reaches[i].first != WF_NONE)
            starts[slot_of(bins, reaches[i]) + 2]++;
    for (size_t slot = 2; slot < slots + 2; slot++)
        starts[slot] += starts[slot - 1];
    for (size_t i = 0; i < count; i++)
        if (reaches[i].first != WF_NONE)
            bins->items[starts[slot_of(bins, reaches[i]) + 1]++] = (uint32_t)i;
    return wf_poll(context, count);
}

wf_bin wf_bins_at(const wf_bins *bins, size_t level, wf_band band) {
    const uint32_t *next = bins->starts + level * bins->band_count + band.index + 1;
    const uint32_t *first = next - wf_min_size((size_t)1 << level, band.index + 1);
    return (wf_bin){bins->items + *first, bins->items + *next};
}
