/* Hidden lines of random scenes, against a ray caster.
 *
 * EFFORT=50 draws fifty times as many scenes. A fault named lattice-17-dirt5-feature comes alone
 * with ONLY=lattice SEED=17 SCENES=1; DIRT=4 then narrows the dirt down to those bits of
 * specimen.h. */
#include "families.h"
#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    void (*build)(specimen *mesh, uint64_t *seed);
    size_t scenes;
    size_t named_views, close_ups; /* in ten */
    /* So many edges are at the brink of being a crease or a contour that jitter tips some over. */
    bool on_the_brink;
} family;

/* In the scene's own units, so that it can follow the scene when that is moved and scaled. */
typedef struct {
    char direction[160];
    wf_vec3 target;
    double rho;     /* 0 leaves the target and the distance to the library */
    double d;       /* 0 to fit */
    bool no_jitter; /* it would decide what is seen */
} viewpoint;

typedef struct {
    double scale;
    wf_vec3 shift;
} placement;

static viewpoint random_viewpoint(const family *kind, uint64_t *seed) {
    static const char *const VIEWS[] = {"front", "back", "left", "right", "top", "bottom", "iso"};
    static const char *const CANVASES[] = {"width=1000", "width=1000", "width=900 height=500"};
    viewpoint view = {.no_jitter = kind->on_the_brink};
    char angles[80];
    bool named = random_below(seed, 10) < kind->named_views, flat = random_below(seed, 2);
    double theta = random_between(seed, -WF_PI, WF_PI), phi = random_between(seed, 0, WF_PI);
    if (random_below(seed, 6) == 0)
        phi = (double)random_below(seed, 5) * WF_PI / 4;
    if (named)
        snprintf(angles, sizeof angles, "view=%s", VIEWS[random_below(seed, WF_COUNT_OF(VIEWS))]);
    else
        snprintf(angles, sizeof angles, "theta=%.17g phi=%.17g", theta, phi);
    const char *canvas = CANVASES[random_below(seed, WF_COUNT_OF(CANVASES))];
    snprintf(view.direction, sizeof view.direction, "%s projection=%s %s up=%s", angles,
             flat ? "orthographic" : "perspective", canvas, random_below(seed, 4) ? "z" : "y");

    if (random_below(seed, 10) >= kind->close_ups)
        return view;
    bool inside = random_below(seed, 2);
    /* Close up, with much off the canvas; or with the eye among the faces or inside a part. */
    view.no_jitter |= inside && named && !flat; /* the eye may lie exactly on a face */
    view.target = random_point(seed, named ? 0 : 0.6);
    view.rho = inside ? random_between(seed, 0.05, 1.5) : random_between(seed, 3, 8);
    view.d = inside ? random_between(seed, 200, 700) : random_between(seed, 1000, 5000);
    if (flat)
        view.d = view.rho * random_between(seed, 300, 3000);
    return view;
}

static placement random_placement(uint64_t *seed) {
    size_t kind = random_below(seed, 4);
    double scale = kind == 0 ? pow(10, random_between(seed, -25, 25)) : 1;
    double distance = kind == 1 ? pow(10, random_between(seed, 1, 6)) : 0;
    return (placement){scale, random_point(seed, distance)};
}

static wf_vec3 placed(wf_vec3 point, placement place) {
    return wf_add(wf_scale(point, place.scale), place.shift);
}

static void aim(trial *test, const viewpoint *view, placement place) {
    wf_vec3 target = placed(view->target, place);
    if (view->rho == 0)
        snprintf(test->view, sizeof test->view, "%s", view->direction);
    else
        snprintf(test->view, sizeof test->view, "%s rho=%.17g d=%.17g target=%.17g,%.17g,%.17g",
                 view->direction, view->rho * place.scale, view->d, target.x, target.y, target.z);
}

static void name_trial(trial *test, const char *scene, const char *state, const char *lines) {
    snprintf(test->name, sizeof test->name, "%s-%s-%s", scene, state, lines);
}

/* Every polygon side, or only the listed edges. The mesh is its own reference. */
static void try_plain_lines(trial test, const specimen *mesh, tally *total) {
    bool listed = mesh->edges.count && random_below(&test.plan.seed, 4) == 0;
    test.plan.mesh = mesh;
    test.plan.kind = listed ? WANT_LISTED : WANT_ALL;
    test.plan.dashes = random_below(&test.plan.seed, 2);
    answer drawing = run_trial(&test, total);
    free_answer(&drawing);
}

static void expect_lengths(const trial *test, const answer *clean, tally *total) {
    size_t faults = total->faults;
    answer drawing = run_trial(test, total);
    for (int dashed = 0; dashed <= test->plan.dashes && total->faults == faults; dashed++) {
        double length = drawn_length(&drawing, dashed), expected = drawn_length(clean, dashed);
        if (fabs(length - expected) <= 1e-3 * expected + 0.5)
            continue;
        char fault[160];
        snprintf(fault, sizeof fault, "%s lines total %.2f px, but %.2f for the clean scene",
                 dashed ? "dashed" : "solid", length, expected);
        report_fault(test, total, fault);
    }
    free_answer(&drawing);
}

/* Moved, scaled and badly saved, the scene must still have the features of the clean one. */
static void try_dirty_scene(trial test, const char *scene, specimen *mesh, const viewpoint *view,
                            const answer *clean, tally *total) {
    uint64_t *seed = &test.plan.seed;
    placement place = random_placement(seed);
    for (size_t i = 0; i < mesh->vertices.count; i++)
        mesh->vertices.items[i] = placed(mesh->vertices.items[i], place);
    aim(&test, view, place);
    unsigned dirt = (unsigned)random_bits(seed) & DIRT_ALL;
    dirt &= (unsigned)random_bits(seed) | (random_below(seed, 2) ? DIRT_ALL : 0);
    dirt = (unsigned)setting("DIRT", dirt);
    if (view->no_jitter)
        dirt &= ~(unsigned)DIRT_JITTER;
    specimen dirty = dirty_specimen(mesh, dirt, seed);
    char state[16];
    snprintf(state, sizeof state, "dirt%u", dirt);
    bool as_obj = random_below(seed, 2);
    test.input = specimen_text(&dirty, as_obj);
    test.has_visible = false;
    test.plan.dashes = random_below(seed, 3);
    name_trial(&test, scene, state, "feature");
    expect_lengths(&test, clean, total);
    name_trial(&test, scene, state, "plain");
    /* A model file's vertices are renumbered, and jitter opens slits between flush parts. */
    test.has_visible = !as_obj && !(dirt & DIRT_JITTER);
    try_plain_lines(test, &dirty, total);
    free_bytes(test.input);
    free_specimen(&dirty);
}

static void try_scene(const family *kind, size_t number, tally *total) {
    char scene[64];
    snprintf(scene, sizeof scene, "%s-%zu", kind->name, number);
    uint64_t seed = 0;
    for (const char *letter = scene; *letter; letter++)
        seed = 131 * seed + (unsigned char)*letter;
    specimen mesh = {};
    kind->build(&mesh, &seed);
    viewpoint view = random_viewpoint(kind, &seed);
    double crease = random_below(&seed, 4) ? WF_PI / 6 : random_between(&seed, 0.05, 1);
    bool as_obj = random_below(&seed, 3) == 0;
    trial test = {.input = specimen_text(&mesh, as_obj),
                  .has_visible = !as_obj,
                  .compare_ways = true,
                  .plan = {&mesh, WANT_FEATURES, crease, .dashes = true, .samples = 120, seed}};
    aim(&test, &view, (placement){.scale = 1});
    name_trial(&test, scene, "clean", "feature");
    answer clean = run_trial(&test, total);
    /* Without dashes, seams are not even looked for behind what covers them. */
    test.plan.dashes = false;
    name_trial(&test, scene, "clean", "removed");
    answer removed = run_trial(&test, total);
    free_answer(&removed);
    test.compare_ways = false;
    name_trial(&test, scene, "clean", "plain");
    try_plain_lines(test, &mesh, total);
    free_bytes(test.input);
    try_dirty_scene(test, scene, &mesh, &view, &clean, total);
    free_answer(&clean);
    free_specimen(&mesh);
}

/* Scenes that were once drawn wrongly. Each list ends with a 0. */
static const struct {
    const char *family;
    size_t numbers[32];
} ONCE_WRONG[] = {
    {"solids", {5932, 6417, 21847, 61854, 702120}},
    {"shards", {1200656}},
    {"sheets",
     {5384, 5471, 5709, 5787, 5819, 6011, 6611, 20545, 60074, 200614, 900213, 1200057, 1300651}},
    {"concave", {5644, 6727, 40759, 60807, 300350, 700007, 800598, 902269, 2000400}},
    {"lattice", {5066,  5702,  5857,  5884,   6328,   7407,   7453,   7470,   7673,
                 8136,  9153,  9596,  9825,   10182,  10646,  12045,  24415,  24454,
                 40313, 60331, 66023, 101880, 700607, 701702, 705762, 1402793}},
    {"slivers", {1069, 2100075, 2100108, 2100248, 2600029}},
    {"town", {22535, 901807, 1101522, 1500584}},
    {"pile", {1023, 5033, 5057, 5078, 5133, 2000257, 2500080, 2600030}},
    {"everted",
     {1067, 5062, 5170, 5248, 5263, 5266, 5314, 100080, 200322, 800032, 1000083, 1400091, 1500102}},
    {"knot", {5069, 5070, 5123, 5268, 5271, 5276, 5291, 5414, 5436, 5454}},
    {"heap", {1012, 1014}},
    {"fans", {20080}},
};

static void test_family(void **state) {
    const family *kind = *state;
    tally total = {};
    size_t first = setting("SEED", 1);
    for (size_t i = 0; i < WF_COUNT_OF(ONCE_WRONG) && !getenv("SCENES"); i++)
        if (strcmp(ONCE_WRONG[i].family, kind->name) == 0)
            for (const size_t *number = ONCE_WRONG[i].numbers; *number; number++)
                try_scene(kind, *number, &total);
    for (size_t i = 0; i < setting("SCENES", kind->scenes * setting("EFFORT", 1)); i++)
        try_scene(kind, first + i, &total);
    assert_tally(&total);
}

/* Two lines between the same ends, which bow apart by about the width at which lines coincide. */
static void test_a_thin_lens_is_not_drawn_twice(void **) {
    tally total = {};
    for (int step = 0; step < 40; step++) {
        double bow = 1e-7 * pow(1.15, step);
        const wf_vec3 corners[] = {{-1, 0, 0}, {0, bow, 0}, {1, 0, 0}, {0, -bow, 0}};
        specimen mesh = {};
        for (size_t i = 0; i < 4; i++)
            PUSH(mesh.edges, (index_pair){add_vertex(&mesh, corners[i]), (i + 1) % 4});
        trial test = {.name = "lens",
                      .input = specimen_text(&mesh, false),
                      .view = "view=top width=1000",
                      .plan = {&mesh, WANT_LISTED, WF_PI / 6, .samples = 20}};
        answer drawing = run_trial(&test, &total);
        assert_true(drawing.strokes.count > 0);
        free_answer(&drawing);
        free_bytes(test.input);
        free_specimen(&mesh);
    }
    assert_int_equal(total.faults, 0);
}

/* A grid of narrow Vs. Together they sweep half a turn, so one lies across any given direction. */
static void test_lines_coincide_whichever_way_they_run(void **) {
    enum { SIDE = 100, COUNT = SIDE * SIDE, SCALE = 10 };
    const double arm = 0.4;
    specimen mesh = {};
    for (size_t i = 0; i < COUNT; i++) {
        size_t tip = add_vertex(&mesh, (wf_vec3){(double)(i % SIDE), floor((double)i / SIDE), 0});
        for (size_t side = i; side < i + 2; side++) {
            double angle = WF_PI * (double)side / COUNT;
            wf_vec3 step = {arm * cos(angle), arm * sin(angle), 0};
            size_t end = add_vertex(&mesh, wf_add(mesh.vertices.items[tip], step));
            PUSH(mesh.edges, (index_pair){tip, end});
        }
    }
    wf_error error;
    wf_bytes input = specimen_text(&mesh, false);
    wf_bytes json =
        render_json(input, "view=top scale=10 hidden=remove fields=camera,paths", 1, false, &error);
    answer drawing = read_answer(json);
    assert_near(drawn_length(&drawing, false), COUNT * arm * SCALE, 0.1);
    free_answer(&drawing);
    free_bytes(json);
    free_bytes(input);
    free_specimen(&mesh);
}

/* ---- The audit itself ---- */

typedef enum { INTACT, SOLID, DASHED, MISSING, TWICE, GAP, STRAY, FLAG, SPOILS } spoil;

static void spoil_drawing(answer *drawing, spoil how) {
    stroke *solid = &drawing->strokes.items[0];
    stroke *dashed = &drawing->strokes.items[drawing->strokes.count - 1];
    stroke copy = *solid;
    if (how == SOLID)
        dashed->dashed = false;
    if (how == DASHED)
        solid->dashed = true;
    if (how == MISSING)
        drawing->strokes.count--;
    if (how == GAP)
        solid->a = wf_lerp(solid->a, solid->b, 1e-3);
    if (how == STRAY)
        copy = (stroke){{500, 400, 0}, {500.01, 400, 0}, false};
    if (how == TWICE || how == STRAY)
        PUSH(drawing->strokes, copy);
    if (how == FLAG)
        drawing->visible.items[0] = !drawing->visible.items[0];
}

static void test_audit_notices_a_spoiled_drawing(void **) {
    specimen mesh = {};
    const wf_vec3 corners[] = {{-1, -1, -1}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}};
    for (size_t i = 0; i < 4; i++)
        add_vertex(&mesh, corners[i]);
    for (size_t i = 0; i < 4; i++)
        add_triangle(&mesh, i, (i + 1) % 4, (i + 2) % 4);
    trial test = {.name = "tetrahedron",
                  .input = specimen_text(&mesh, false),
                  .has_visible = true,
                  .view = "width=1000",
                  .plan = {&mesh, WANT_FEATURES, WF_PI / 6, .dashes = true, .samples = 120}};
    for (spoil how = INTACT; how < SPOILS; how++) {
        tally total = {};
        answer drawing = run_trial(&test, &total);
        assert_int_equal(total.faults, 0);
        spoil_drawing(&drawing, how);
        audit_drawing(&drawing, test.plan, &total.audits);
        assert_int_equal(total.audits.fault[0] != '\0', how != INTACT);
        free_answer(&drawing);
    }
    free_bytes(test.input);
    free_specimen(&mesh);
}

int main() {
    static family families[] = {
        {"solids", build_solids, 40, 2, 5, false},    {"shards", build_shards, 40, 1, 5, false},
        {"sheets", build_sheets, 40, 2, 5, false},    {"concave", build_concave, 40, 4, 5, false},
        {"lattice", build_lattice, 120, 7, 5, false}, {"slivers", build_slivers, 6, 5, 5, false},
        {"crowd", build_crowd, 2, 2, 3, false},       {"boulder", build_boulder, 1, 2, 0, false},
        {"pile", build_pile, 6, 2, 3, false},         {"cage", build_cage, 2, 0, 0, false},
        {"everted", build_everted, 6, 2, 3, false},   {"town", build_town, 60, 4, 3, false},
        {"knot", build_knot, 6, 2, 3, true},          {"heap", build_heap, 1, 2, 3, true},
        {"thicket", build_thicket, 1, 2, 2, true},    {"fans", build_fans, 1, 2, 2, true},
        {"tome", build_tome, 2, 2, 2, false},
    };
    struct CMUnitTest tests[WF_COUNT_OF(families) + 3] = {
        cmocka_unit_test(test_a_thin_lens_is_not_drawn_twice),
        cmocka_unit_test(test_lines_coincide_whichever_way_they_run),
        cmocka_unit_test(test_audit_notices_a_spoiled_drawing)};
    for (size_t i = 0; i < WF_COUNT_OF(families); i++)
        tests[i + 3] = (struct CMUnitTest){
            .name = families[i].name, .test_func = test_family, .initial_state = &families[i]};
    if (getenv("ONLY"))
        cmocka_set_test_filter(getenv("ONLY"));
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
