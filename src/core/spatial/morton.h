/* Morton codes, or Z-order: points that are close together mostly have codes that are. */
#ifndef WF_SPATIAL_MORTON_H
#define WF_SPATIAL_MORTON_H

#include "core/base/vector.h"

enum { WF_MORTON_CELLS = 1024, WF_MORTON_BITS = 30 };

typedef struct {
    wf_vec3 low;
    double cells_per_unit;
} wf_morton_grid;

static inline wf_morton_grid wf_morton_grid_over(wf_box bounds) {
    wf_vec3 size = wf_sub(bounds.high, bounds.low);
    return (wf_morton_grid){bounds.low, WF_MORTON_CELLS / wf_max(size.x, wf_max(size.y, size.z))};
}

/* A cell's number along one axis, with its bits spread out for interleaving. */
static inline uint32_t wf_spread_cell(double place) {
    uint32_t bits = (uint32_t)wf_clamp(place, 0, WF_MORTON_CELLS - 1);
    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

static inline uint32_t wf_morton_code(wf_morton_grid grid, wf_vec3 point) {
    wf_vec3 p = wf_scale(wf_sub(point, grid.low), grid.cells_per_unit);
    return wf_spread_cell(p.x) << 2 | wf_spread_cell(p.y) << 1 | wf_spread_cell(p.z);
}

#endif
