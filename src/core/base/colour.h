/* A colour to draw with. */
#ifndef WF_BASE_COLOUR_H
#define WF_BASE_COLOUR_H

#include <stdint.h>

typedef struct {
    uint8_t red, green, blue, alpha; /* `none` has alpha 0; `currentColor` is black in a PNG */
    char text[24];                   /* as SVG 1.1 spells it, without the alpha */
} wf_colour;

/* However they are spelt. */
static inline bool wf_same_colour(const wf_colour *a, const wf_colour *b) {
    return a->red == b->red && a->green == b->green && a->blue == b->blue && a->alpha == b->alpha;
}

#endif
