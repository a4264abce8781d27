/* Ear clipping, shortest diagonal first.
 *
 * A convex corner is an ear if the outline does not enter the triangle that it makes with its
 * neighbours. Only corners that are not convex can spoil an ear; a k-d tree keeps track of them.
 * Clipping changes nothing but the two neighbours, so only they are looked at again. An outline
 * that crosses itself runs out of ears, and then loses the corner that does the least harm. */
#include "core/base/tolerance.h"
#include "core/spatial/kd_tree.h"
#include "core/surface/polygon.h"

#include <string.h>

/* Every corner waits in a queue, and the lowest queue is served first. Slivers keep to a fine
 * order: a long one that goes before a shorter one skims past many corners, and is slow to test.
 * Other ears share a queue for each doubling, so that neighbours in memory are clipped together. */
enum {
    STEP_BITS = 6,                  /* 2^6 queues for each doubling of the squared diagonal */
    SLIVER_DELAY = 12 << STEP_BITS, /* a sliver waits as if its diagonal were 64 times as long */
};

enum {
    QUEUE_EMPTY_EAR, /* repeated points and spikes, which cover nothing */
    QUEUE_SHORTEST,  /* convex corners, by their diagonals */
    QUEUE_LONGEST = 64 * 64 - 4,
    QUEUE_STRAIGHT,
    QUEUE_SPOILT,
    QUEUE_REFLEX,
    QUEUE_COUNT,
};

typedef struct {
    uint32_t before, after; /* along the outline */
    uint32_t ahead, behind; /* in its queue, which is a circular list */
    uint32_t queue;
} corner;

typedef struct {
    const wf_vec2 *points;
    double noise;
    int longest; /* the step of QUEUE_LONGEST */
    corner *corners;
    wf_kd_tree spoilers;
    uint64_t occupied[64], occupied_words; /* a bit for each queue, and for each word of those */
    uint32_t *fronts;                      /* of the occupied queues */
    uint32_t tip;                          /* the corner under test */
} clipper;

static void enqueue(clipper *clip, uint32_t index, uint32_t queue) {
    corner *self = &clip->corners[index];
    self->queue = queue;
    if (clip->occupied[queue / 64] >> queue % 64 & 1) {
        self->behind = clip->fronts[queue];
        self->ahead = clip->corners[self->behind].ahead;
        clip->corners[self->ahead].behind = clip->corners[self->behind].ahead = index;
    } else {
        clip->occupied[queue / 64] |= (uint64_t)1 << queue % 64;
        clip->occupied_words |= (uint64_t)1 << queue / 64;
        clip->fronts[queue] = self->ahead = self->behind = index;
    }
}

static void dequeue(clipper *clip, uint32_t index) {
    const corner *self = &clip->corners[index];
    if (self->behind == index)
        clip->occupied[self->queue / 64] &= ~((uint64_t)1 << self->queue % 64);
    if (!clip->occupied[self->queue / 64])
        clip->occupied_words &= ~((uint64_t)1 << self->queue / 64);
    if (clip->fronts[self->queue] == index)
        clip->fronts[self->queue] = self->behind;
    clip->corners[self->ahead].behind = self->behind;
    clip->corners[self->behind].ahead = self->ahead;
}

/* 1 if `point` is left of the line, -1 if it is right of it, 0 if rounding leaves that in doubt. */
static int orient(const clipper *clip, wf_vec2 from, wf_vec2 to, wf_vec2 point) {
    double area = wf_polygon_area(from, to, point);
    double doubt = clip->noise * (fabs(to.x - from.x) + fabs(to.y - from.y));
    return (area > doubt) - (area < -doubt);
}

static bool almost_between(wf_vec2 point, wf_vec2 a, wf_vec2 b) {
    return wf_polygon_dot(point, a, b) < 0 &&
           fabs(wf_polygon_area(a, point, b)) < WF_NEARLY_IN_LINE * wf_polygon_dot(a, b, b);
}

/* Nearly a logarithm: the exponent and the first bits of the fraction. */
static int step_of(double squared_length) {
    uint64_t bits;
    memcpy(&bits, &squared_length, sizeof bits);
    return (int)(bits >> (52 - STEP_BITS));
}

static uint32_t choose_queue(const clipper *clip, uint32_t index) {
    const corner *self = &clip->corners[index];
    wf_vec2 a = clip->points[self->before], b = clip->points[index], c = clip->points[self->after];
    bool folded = wf_polygon_dot(b, a, c) >= 0;
    /* Measured from the longest edge, whose direction is the surest. */
    int turn = !folded                                             ? orient(clip, c, a, b)
               : wf_polygon_dot(b, a, a) > wf_polygon_dot(b, c, c) ? orient(clip, a, b, c)
                                                                   : orient(clip, b, c, a);
    if (turn <= 0)
        return turn < 0 ? QUEUE_REFLEX : folded ? QUEUE_EMPTY_EAR : QUEUE_STRAIGHT;
    int step = step_of(wf_polygon_dot(a, c, c));
    /* Points that were in line before a file rounded them make slivers, now or at the next clip. */
    if (almost_between(b, a, c) ||
        almost_between(clip->points[clip->corners[self->before].before], a, c) ||
        almost_between(clip->points[clip->corners[self->after].after], a, c))
        step += SLIVER_DELAY;
    else
        step = step >> STEP_BITS << STEP_BITS;
    return (uint32_t)wf_clamp(QUEUE_LONGEST + step - clip->longest, QUEUE_SHORTEST, QUEUE_LONGEST);
}

static void classify(clipper *clip, uint32_t index) {
    uint32_t queue = choose_queue(clip, index);
    enqueue(clip, index, queue);
    wf_kd_tree_set(&clip->spoilers, index, queue > QUEUE_LONGEST);
}

static bool same_place(wf_vec2 a, wf_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool spoils_ear(const void *user, uint32_t index) {
    const clipper *clip = user;
    const corner *tip = &clip->corners[clip->tip], *self = &clip->corners[index];
    wf_vec2 a = clip->points[tip->before], b = clip->points[clip->tip];
    wf_vec2 c = clip->points[tip->after], point = clip->points[index];
    if (same_place(point, a) || same_place(point, c))
        return false;
    int by_ab = orient(clip, a, b, point), by_bc = orient(clip, b, c, point);
    if (by_ab < 0 || by_bc < 0 || orient(clip, c, a, point) < 0)
        return false;
    /* A corner that only touches the ear's edges, as a bridge to a hole does, spoils it if one of
     * its own edges leads inwards. So does the outside of a bend in a bridge, by having both. */
    size_t along_ear = 0;
    for (size_t i = 0; i < 2; i++) {
        wf_vec2 end = clip->points[i ? self->after : self->before];
        int from_ab = by_ab ? 1 : orient(clip, a, b, end),
            from_bc = by_bc ? 1 : orient(clip, b, c, end);
        if (from_ab > 0 && from_bc > 0)
            return true;
        along_ear += from_ab >= 0 && from_bc >= 0;
    }
    return !by_ab && !by_bc && along_ear == 2;
}

static bool is_spoilt(clipper *clip, uint32_t index, size_t *work) {
    const corner *self = &clip->corners[index];
    clip->tip = index;
    wf_kd_search search = {
        .corners = {clip->points[self->before], clip->points[index], clip->points[self->after]},
        .margin = 2 * clip->noise,
        .accepts = spoils_ear,
        .user = clip,
    };
    bool spoilt = wf_kd_tree_find(&clip->spoilers, &search);
    *work += search.work / 4;
    return spoilt;
}

/* Takes the next corner to clip out of its queue. */
static uint32_t take_corner(clipper *clip, size_t *work) {
    for (;;) {
        int word = __builtin_ctzll(clip->occupied_words);
        int queue = 64 * word + __builtin_ctzll(clip->occupied[word]);
        uint32_t index = clip->fronts[queue];
        dequeue(clip, index);
        if (queue == QUEUE_EMPTY_EAR || queue > QUEUE_LONGEST || !is_spoilt(clip, index, work))
            return index;
        enqueue(clip, index, QUEUE_SPOILT);
    }
}

static void remove_corner(clipper *clip, uint32_t index) {
    uint32_t before = clip->corners[index].before, after = clip->corners[index].after;
    clip->corners[before].after = after;
    clip->corners[after].before = before;
    wf_kd_tree_set(&clip->spoilers, index, false);
    dequeue(clip, before);
    dequeue(clip, after);
    classify(clip, before);
    classify(clip, after);
}

bool wf_clip_ears(wf_context *context, const wf_polygon *outline, uint32_t *triangles) {
    uint32_t count = outline->count;
    uint32_t fronts[QUEUE_COUNT];
    clipper clip = {
        .points = outline->points,
        .noise = outline->noise,
        .longest = step_of(8 * outline->size * outline->size) + SLIVER_DELAY,
        .fronts = fronts,
    };
    clip.corners = WF_NEW(context, corner, count);
    if (!clip.corners || !wf_kd_tree_build(context, &clip.spoilers, outline->points, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        clip.corners[i] = (corner){.before = (i ? i : count) - 1, .after = (i + 1) % count};
    for (uint32_t i = 0; i < count; i++) {
        classify(&clip, i);
        if (!wf_poll(context, 1))
            return false;
    }
    for (uint32_t left = count; left > 2; left--) {
        size_t work = 4;
        uint32_t index = take_corner(&clip, &work);
        *triangles++ = outline->vertices[clip.corners[index].before];
        *triangles++ = outline->vertices[index];
        *triangles++ = outline->vertices[clip.corners[index].after];
        remove_corner(&clip, index);
        if (!wf_poll(context, work))
            return false;
    }
    wf_kd_tree_free(context, &clip.spoilers);
    wf_free(context, clip.corners);
    return true;
}
