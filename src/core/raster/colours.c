#include "core/raster/colours.h"

#include <string.h>

enum { GROUP = 8 }; /* pixels that are mixed at once if they are alike */

static bool needs_colour(wf_colour colour) {
    return colour.alpha && (colour.red != colour.green || colour.red != colour.blue);
}

static wf_vec3 channels_of(wf_colour colour) {
    return (wf_vec3){colour.red, colour.green, colour.blue};
}

static uint8_t to_byte(double value) {
    return (uint8_t)lrint(value);
}

/* `stroke` and `face` are shares of the pixel, and `lit` is the face's colour times its share. */
static wf_pixel blend(const wf_colours *colours, double stroke, double face, wf_vec3 lit) {
    double paper = (1 - stroke - face) * colours->background.alpha * (1.0 / 255);
    double alpha = stroke + face + paper;
    wf_vec3 sum = wf_add(wf_add(wf_scale(channels_of(colours->ink), stroke),
                                wf_scale(channels_of(colours->background), paper)),
                         lit);
    /* A clear pixel has the ink's colour, so that careless scaling leaves no fringe. */
    wf_vec3 colour = alpha > 0 ? wf_scale(sum, 1 / alpha) : channels_of(colours->ink);
    uint8_t opacity = to_byte(alpha * 255),
            second = colours->channels <= 2 ? opacity : to_byte(colour.y);
    return (wf_pixel){{to_byte(colour.x), second, to_byte(colour.z), opacity}};
}

static wf_pixel mix(const wf_colours *colours, unsigned ink, wf_shade shade) {
    double stroke = ink * (1.0 / 255);
    if (!shade.samples)
        return blend(colours, stroke, 0, (wf_vec3){0, 0, 0});
    double face =
        (1 - stroke) * shade.samples * colours->fill.alpha * (1.0 / 255 / WF_FACE_SAMPLES);
    return blend(colours, stroke, face,
                 wf_scale(wf_light_colour(channels_of(colours->fill), shade.tone), face));
}

void wf_colours_prepare(const wf_sheet *sheet, wf_colours *colours) {
    colours->ink = sheet->ink;
    colours->background = sheet->background;
    colours->fill = sheet->shadings.count ? sheet->shadings.items[0].fill : (wf_colour){};
    colours->has_several_fills = false;
    for (size_t i = 0; i < sheet->shadings.count; i++) {
        const wf_shading *shading = &sheet->shadings.items[i];
        colours->has_several_fills |=
            shading->run_fills || !wf_same_colour(&shading->fill, &colours->fill);
    }
    bool coloured = needs_colour(colours->ink) || needs_colour(colours->background) ||
                    needs_colour(colours->fill) || colours->has_several_fills;
    colours->channels = (coloured ? 3U : 1U) + (colours->background.alpha < 255);
    for (unsigned i = 0; i < 256; i++) {
        colours->by_ink[i] = mix(colours, i, (wf_shade){});
        colours->by_tone[i] = mix(colours, 0, (wf_shade){WF_FACE_SAMPLES, (uint8_t)i});
    }
}

static inline wf_pixel mix_quickly(const wf_colours *colours, unsigned ink, wf_shade shade) {
    if (!shade.samples)
        return colours->by_ink[ink];
    return shade.samples == WF_FACE_SAMPLES && !ink ? colours->by_tone[shade.tone]
                                                    : mix(colours, ink, shade);
}

/* Whether the next few pixels have no ink, and one shade. */
static inline bool is_even(const uint8_t *ink, const wf_shade *shades) {
    static const uint8_t none[GROUP];
    return memcmp(ink, none, sizeof none) == 0 &&
           (!shades || memcmp(shades, shades + 1, GROUP * sizeof *shades) == 0);
}

void wf_colours_mix_row(const wf_colours *colours, const uint8_t *ink, const wf_shade *shades,
                        size_t width, uint8_t *out) {
    size_t channels = colours->channels;
    for (size_t x = 0; x < width;) {
        size_t end = wf_min_size(x + GROUP, width);
        /* Each pixel overwrites the unused channels of the one before. */
        if (end < width && is_even(ink + x, shades ? shades + x : nullptr)) {
            wf_pixel pixel = mix_quickly(colours, 0, shades ? shades[x] : (wf_shade){});
            for (size_t i = 0; i < GROUP; i++, x++, out += channels)
                memcpy(out, &pixel, sizeof pixel);
        }
        for (; x < end; x++, out += channels) {
            wf_pixel pixel = mix_quickly(colours, ink[x], shades ? shades[x] : (wf_shade){});
            memcpy(out, &pixel, sizeof pixel);
        }
    }
}

void wf_colours_mix_tints(const wf_colours *colours, const uint8_t *ink, const wf_floats *tints,
                          size_t width, uint8_t *out) {
    size_t channels = colours->channels;
    for (size_t x = 0; x < width; x++, out += channels) {
        wf_floats tint = tints[x];
        wf_pixel pixel;
        if (tint[3] == 0) {
            pixel = colours->by_ink[ink[x]];
        } else if (tint[3] == 1 && !ink[x]) {
            wf_ints whole = __builtin_convertvector(tint + 0.5F, wf_ints);
            pixel = (wf_pixel){{(uint8_t)whole[0], (uint8_t)whole[1], (uint8_t)whole[2], 255}};
        } else {
            double stroke = ink[x] * (1.0 / 255);
            pixel = blend(colours, stroke, (1 - stroke) * tint[3],
                          wf_scale((wf_vec3){tint[0], tint[1], tint[2]}, 1 - stroke));
        }
        memcpy(out, &pixel, sizeof pixel);
    }
}
