/* Files with few digits, or a stray facet, must be drawn as the exact design is. EFFORT=50 tries
 * fifty times as many. */
#include "answer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SCENES = 150, MOST_QUADS = 32 };

typedef struct {
    wf_vec3 corners[4];
} quad;

typedef struct {
    quad quads[MOST_QUADS];
    size_t count;
} design;

static void add_quad(design *own, wf_vec3 origin, wf_vec3 u, wf_vec3 v) {
    own->quads[own->count++] =
        (quad){{origin, wf_add(origin, u), wf_add(origin, wf_add(u, v)), wf_add(origin, v)}};
}

static void add_box(design *own, wf_vec3 low, wf_vec3 size) {
    const wf_vec3 sides[] = {
        {.x = size.x}, {.y = size.y}, {.z = size.z}, {.x = size.x}, {.y = size.y}};
    for (size_t axis = 0; axis < 3; axis++) {
        add_quad(own, low, sides[axis + 2], sides[axis + 1]);
        add_quad(own, wf_add(low, sides[axis]), sides[axis + 1], sides[axis + 2]);
    }
}

/* A wall or a block, with a row of panels, inlays or bosses flush on its top. */
static design flush_details(uint64_t *seed) {
    design own = {.count = 0};
    if (random_below(seed, 2))
        add_quad(&own, (wf_vec3){0, 0, 0}, (wf_vec3){.x = 1}, (wf_vec3){.y = 0.6});
    else
        add_box(&own, (wf_vec3){0, 0, -0.3}, (wf_vec3){1, 0.6, 0.3});
    for (size_t i = random_below(seed, 3); i < 3; i++) {
        wf_vec3 low = {0.3 * (double)i + random_between(seed, 0.05, 0.15),
                       random_between(seed, 0.05, 0.2), 0};
        wf_vec3 size = {random_between(seed, 0.08, 0.17), random_between(seed, 0.1, 0.35), 0.1};
        size_t kind = random_below(seed, 4);
        if (kind < 2)
            add_quad(&own, low, (wf_vec3){.x = size.x}, (wf_vec3){.y = size.y});
        else
            add_box(&own, (wf_vec3){low.x, low.y, kind == 2 ? -size.z : 0}, size);
    }
    return own;
}

/* Tilts, turns, scales and moves the design, and shuffles its faces. */
static void pose(design *own, double size, uint64_t *seed) {
    double tilt = random_between(seed, 0.1, 0.6), turn = random_between(seed, 0, 2 * WF_PI);
    wf_vec3 shift = random_point(seed, size);
    for (size_t i = 0; i < own->count; i++) {
        for (wf_vec3 *p = own->quads[i].corners; p < own->quads[i].corners + 4; p++) {
            double y = p->y * cos(tilt) - p->z * sin(tilt), z = p->y * sin(tilt) + p->z * cos(tilt);
            wf_vec3 turned = {p->x * cos(turn) - y * sin(turn), p->x * sin(turn) + y * cos(turn),
                              z};
            *p = wf_add(shift, wf_scale(turned, size));
        }
        quad moved = own->quads[i], *other = &own->quads[random_below(seed, i + 1)];
        own->quads[i] = *other;
        *other = moved;
    }
}

typedef struct {
    bool fixed; /* `digits` counts decimals, and not significant digits */
    int digits;
    bool as_stl;
    const char *more; /* lines of OBJ to end the file with */
} writing;

static void print_point(FILE *out, const char *word, wf_vec3 p, writing how) {
    fprintf(out, how.fixed ? "%s %.*f %.*f %.*f\n" : "%s %.*g %.*g %.*g\n", word, how.digits, p.x,
            how.digits, p.y, how.digits, p.z);
}

static void print_quad(FILE *out, const quad *own, writing how) {
    for (size_t half = 0; how.as_stl && half < 2; half++) {
        fputs("facet normal 0 0 0\nouter loop\n", out);
        for (size_t i = 0; i < 3; i++)
            print_point(out, "vertex", own->corners[i ? i + half : 0], how);
        fputs("endloop\nendfacet\n", out);
    }
    for (size_t i = 0; !how.as_stl && i < 4; i++)
        print_point(out, "v", own->corners[i], how);
    fputs(how.as_stl ? "" : "f -4 -3 -2 -1\n", out);
}

static double length_of(const design *own, writing how, const char *options) {
    char *text = nullptr;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    fputs(how.as_stl ? "solid design\n" : "", out);
    for (size_t i = 0; i < own->count; i++)
        print_quad(out, &own->quads[i], how);
    fputs(how.as_stl ? "endsolid design\n" : how.more ? how.more : "", out);
    fclose(out);
    wf_error error;
    wf_bytes json = render_json((wf_bytes){text, size}, options, 1, false, &error);
    assert_string_equal(error.message, "");
    answer drawing = read_answer(json);
    double length = drawn_length(&drawing, false);
    free_answer(&drawing);
    free_bytes(json);
    free(text);
    return length;
}

static size_t scene_count() {
    return SCENES * setting("EFFORT", 1);
}

static void flush_details_survive_few_digits(void **) {
    size_t faults = 0;
    for (uint64_t scene = 1; scene <= scene_count(); scene++) {
        uint64_t seed = scene;
        design own = flush_details(&seed);
        pose(&own, pow(10, random_between(&seed, 0.5, 2.5)), &seed);
        const writing ways[] = {{true, .digits = 3}, {true, .digits = 4}, {false, .digits = 6}};
        writing how = ways[scene % WF_COUNT_OF(ways)];
        how.as_stl = random_below(&seed, 2);
        const char *options =
            scene % 2 ? "up=z phi=0.6" : "up=z phi=0.6 crease=30deg projection=orthographic";
        double exact = length_of(&own, (writing){.digits = 17}, options);
        double rounded = length_of(&own, how, options);
        if (fabs(rounded - exact) > 3e-3 * exact) {
            print_message("scene %zu: %.1f px, but %.1f if exact\n", (size_t)scene, rounded, exact);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

static void a_far_facet_of_no_area_changes_nothing(void **) {
    for (uint64_t scene = 1; scene <= scene_count(); scene++) {
        uint64_t seed = scene;
        design own = flush_details(&seed);
        pose(&own, 10, &seed);
        /* A point, a line, three corners in line, and a line that starts on the model. */
        static const char *const FACETS[] = {"-3 -3 -3", "-3 -2 -3", "-3 -2 -1", "-4 -1 -1"};
        wf_vec3 far = random_point(&seed, pow(10, random_between(&seed, 3, 9)));
        char stray[300];
        snprintf(stray, sizeof stray,
                 "v %.0f %.0f %.0f\nv %.0f %.0f %.0f\nv %.0f %.0f %.0f\nf %s\n", far.x, far.y,
                 far.z, 2 * rint(far.x), far.y, far.z, 4 * rint(far.x), far.y, far.z,
                 FACETS[scene % WF_COUNT_OF(FACETS)]);
        double alone = length_of(&own, (writing){.digits = 17}, "");
        assert_near(length_of(&own, (writing){.digits = 17, .more = stray}, ""), alone,
                    1e-4 * alone);
    }
}

/* Whole numbers are a design, and no rounding: a step of one unit in two thousand is kept. */
static void whole_numbers_stay_exact(void **) {
    design bare = {.count = 0};
    add_quad(&bare, (wf_vec3){0, 0, 0}, (wf_vec3){2000, 0, 100}, (wf_vec3){0, 2000, 100});
    design buried = bare;
    add_quad(&buried, (wf_vec3){400, 400, 39}, (wf_vec3){400, 0, 20}, (wf_vec3){0, 400, 20});
    const writing whole = {true, .digits = 0};
    assert_near(length_of(&buried, whole, "up=z view=top"),
                length_of(&bare, whole, "up=z view=top"), 0.01);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flush_details_survive_few_digits),
        cmocka_unit_test(a_far_facet_of_no_area_changes_nothing),
        cmocka_unit_test(whole_numbers_stay_exact),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
