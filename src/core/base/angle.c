#include "core/base/angle.h"

#include "core/base/vector.h"

wf_vec2 wf_direction(double angle) {
    int quarters;
    double rest = remquo(angle, WF_PI / 2, &quarters);
    if (fabs(rest) < 1e-14) /* the rounding of an angle such as 270 degrees */
        rest = 0;
    /* Taylor's series from the smallest term up. Within an eighth of a turn, the rest is under
     * 1e-19. */
    double square = rest * rest, sine = 1, cosine = 1;
    for (int n = 18; n > 0; n -= 2) {
        sine = 1 - sine * (square * (1.0 / (n * (n + 1))));
        cosine = 1 - cosine * (square * (1.0 / (n * (n - 1))));
    }
    sine *= rest;
    wf_vec2 turned = (unsigned)quarters & 1 ? (wf_vec2){-sine, cosine} : (wf_vec2){cosine, sine};
    return (unsigned)quarters & 2 ? (wf_vec2){-turned.x, -turned.y} : turned;
}
