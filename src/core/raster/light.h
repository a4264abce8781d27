/* Studio light, and the colour that it gives a face. */
#ifndef WF_RASTER_LIGHT_H
#define WF_RASTER_LIGHT_H

#include "core/base/vector.h"
#include "core/raster/lanes.h"

typedef struct {
    wf_floats key;   /* toward the key light, and half a unit long */
    wf_floats gloss; /* the normal that mirrors it into the eye */
} wf_light;

/* `toward` is a unit vector in eye space. If it is 0 the key light stands above and to the left,
 * which gives each of a box's three faces its own tone in an isometric view. */
static inline wf_light wf_light_from(wf_vec3 toward) {
    if (wf_dot(toward, toward) == 0)
        return (wf_light){{-0.21F, 0.31F, 0.33F}, {-0.23F, 0.34F, 0.912F}};
    wf_vec3 halfway = wf_unit(wf_add(toward, (wf_vec3){0, 0, 1}));
    return (wf_light){(wf_floats){(float)toward.x, (float)toward.y, (float)toward.z} / 2,
                      {(float)halfway.x, (float)halfway.y, (float)halfway.z}};
}

/* The tones, 0 to 255, of four normals in eye space, which may have any length. The key light wraps
 * round, so that no side is left flat. */
static inline wf_floats wf_light_tones(wf_light light, wf_floats x, wf_floats y, wf_floats z) {
    wf_floats scale = 1 / wf_lanes_sqrt(x * x + y * y + z * z + 1e-9F);
    wf_floats key = 0.5F + (light.key[0] * x + light.key[1] * y + light.key[2] * z) * scale;
    /* Below the floor its powers would be subnormal, which is slow. */
    wf_floats gloss = wf_lanes_clamp(
        (light.gloss[0] * x + light.gloss[1] * y + light.gloss[2] * z) * scale, 0.25F, 1);
    for (int i = 0; i < 5; i++)
        gloss *= gloss;
    return wf_lanes_clamp(10 + 165 * key * key + 52 * z * scale + 38 * gloss, 0, 255);
}

/* The fill colour at a tone, as red, green and blue from 0 to 255. */
static inline wf_vec3 wf_light_colour(wf_vec3 fill, unsigned tone) {
    /* Pure black has no room for shadows, and pure white none for highlights. */
    const double blackest = 64, whitest = 236;
    double lift = wf_max(blackest - wf_max(wf_max(fill.x, fill.y), fill.z), 0) -
                  wf_max(wf_min(wf_min(fill.x, fill.y), fill.z) - whitest, 0);
    fill = wf_add(fill, (wf_vec3){lift, lift, lift});
    /* A face that looks at the eye has about the fill colour itself. Lighter ones tend to white. */
    const double plain = 172, deepest_shadow = 0.42, brightest_gloss = 0.42;
    if (tone <= plain)
        return wf_scale(fill, deepest_shadow + (1 - deepest_shadow) / plain * tone);
    return wf_lerp(fill, (wf_vec3){255, 255, 255},
                   brightest_gloss / (255 - plain) * (tone - plain));
}

#endif
