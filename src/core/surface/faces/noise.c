/* The coordinates themselves show how they were rounded: a sample of them lies on a decimal grid.
 * That holds even for a binary file that was converted from text. */
#include "core/surface/faces/noise.h"

#include "core/base/tolerance.h"
#include "core/surface/faces/spread.h"

enum { SAMPLES = 48 };

/* Whether the sample was written with this step for its last digit, where `decade` is the power of
 * ten above its largest coordinate. With `floating`, smaller numbers got finer steps. */
static bool is_on_grid(const wf_surface *surface, double step, double decade, bool floating) {
    for (uint32_t i = 0; i < 3 * SAMPLES; i++) {
        size_t corner = wf_spread(i / 3, surface->corners.count);
        wf_vec3 point = wf_surface_corner(surface, corner);
        double value = fabs(i % 3 == 0 ? point.x : i % 3 == 1 ? point.y : point.z);
        for (int shift = 0; floating && shift < 20 && 10 * value < decade; shift++)
            value *= 10;
        if (fabs(value - step * rint(value / step)) > 7e-8 * value + 1e-3 * step)
            return false;
    }
    return true;
}

double wf_noise_of(const wf_surface *surface, double size) {
    wf_box mirrored = {wf_scale(surface->bounds.high, -1), wf_scale(surface->bounds.low, -1)};
    wf_vec3 far = wf_box_join(surface->bounds, mirrored).high;
    double largest = wf_max(far.x, wf_max(far.y, far.z)), most = WF_MOST_NOISE * size;
    double noise =
        wf_min(1.2e-7 * wf_max(largest, size), wf_min(most, surface->precision.rounding));
    double decade = 1;
    while (decade < largest)
        decade *= 10;
    while (decade > 10 * largest && decade > 1e-300)
        decade /= 10;
    /* From four digits to seven. A still coarser grid is one that the part was designed on. */
    double step = decade / 1e4;
    for (int digits = 4; digits <= 7; digits++, step /= 10) {
        if (step > 2 * noise && step < 4 * most && is_on_grid(surface, step, decade, digits >= 6))
            return wf_min(0.6 * step, most);
    }
    return noise;
}
