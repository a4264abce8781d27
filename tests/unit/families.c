#include "families.h"

#include <stdlib.h>

static size_t random_count(uint64_t *seed, size_t low, size_t high) {
    return low + random_below(seed, high - low + 1);
}

static double random_whole(uint64_t *seed, int low, int high) {
    return floor(random_between(seed, low, high + 1));
}

static bool one_in(uint64_t *seed, size_t odds) {
    return random_below(seed, odds) == 0;
}

static wf_vec3 around_z(double radius, double turns, double z) {
    return (wf_vec3){radius * cos(2 * WF_PI * turns), radius * sin(2 * WF_PI * turns), z};
}

/* Turns the vertices from `first` on at random, scales them, and moves them up to `reach`. */
static void toss(specimen *mesh, size_t first, double scale, double reach, uint64_t *seed) {
    wf_vec3 x = wf_unit(random_point(seed, 1));
    wf_vec3 y = wf_unit(wf_cross(x, random_point(seed, 1)));
    wf_vec3 z = wf_cross(x, y), shift = random_point(seed, reach);
    for (size_t i = first; i < mesh->vertices.count; i++) {
        wf_vec3 point = wf_scale(mesh->vertices.items[i], scale);
        mesh->vertices.items[i] =
            wf_add(shift, (wf_vec3){wf_dot(x, point), wf_dot(y, point), wf_dot(z, point)});
    }
}

static void add_quad(specimen *mesh, size_t a, size_t b, size_t c, size_t d, bool split) {
    if (split) {
        add_triangle(mesh, a, b, c);
        add_triangle(mesh, a, c, d);
    } else {
        add_face(mesh, (size_t[]){a, b, c, d}, 4);
    }
}

/* ---- Turned shapes ---- */

/* Sweeps an outline of (radius, z) around z. A point on the axis becomes a single vertex. */
static void add_turned(specimen *mesh, const wf_vec2 *outline, size_t count, bool closed,
                       size_t segments, bool split) {
    LIST(size_t) rings = {};
    for (size_t i = 0; i < count; i++) {
        PUSH(rings, mesh->vertices.count);
        for (size_t j = 0; j < (outline[i].x > 0 ? segments : 1); j++)
            add_vertex(mesh, around_z(outline[i].x, (double)j / (double)segments, outline[i].y));
    }
    for (size_t i = 0; i + !closed < count; i++) {
        size_t lower = rings.items[i], upper = rings.items[(i + 1) % count];
        for (size_t j = 0; j < segments; j++) {
            size_t next = (j + 1) % segments;
            if (outline[i].x == 0)
                add_triangle(mesh, lower, upper + next, upper + j);
            else if (outline[(i + 1) % count].x == 0)
                add_triangle(mesh, lower + j, lower + next, upper);
            else
                add_quad(mesh, lower + j, lower + next, upper + next, upper + j, split);
        }
    }
    free(rings.items);
}

/* A ball has rows + 1 points from pole to pole; a ring has as many around its tube. */
static void add_round(specimen *mesh, bool ring, size_t rows, size_t segments, bool split) {
    LIST(wf_vec2) outline = {};
    for (size_t i = 0; i <= rows; i++) {
        double angle = WF_PI * (double)i / (ring ? (double)(rows + 1) / 2 : (double)rows);
        PUSH(outline, ring ? (wf_vec2){0.7 + 0.3 * sin(angle), -0.3 * cos(angle)}
                           : (wf_vec2){i % rows ? sin(angle) : 0, -cos(angle)});
    }
    add_turned(mesh, outline.items, outline.count, ring, segments, split);
    free(outline.items);
}

/* A cylinder, a cone or a tube. */
static void add_machined(specimen *mesh, size_t segments, uint64_t *seed) {
    double half = random_between(seed, 0.1, 1.5), bore = random_between(seed, 0.3, 0.95);
    bool split = one_in(seed, 2);
    wf_vec2 cylinder[] = {{0, -half}, {1, -half}, {1, half}, {0, half}};
    wf_vec2 cone[] = {{0, -half}, {1, -half}, {0, half}};
    wf_vec2 tube[] = {{bore, -half}, {1, -half}, {1, half}, {bore, half}};
    size_t kind = random_below(seed, 3);
    add_turned(mesh, (const wf_vec2 *[]){cylinder, cone, tube}[kind], kind == 1 ? 3 : 4, kind == 2,
               segments, split);
}

/* ---- Boxes ---- */

/* A parallelogram cut into cuts x cuts cells, with vertices of its own. */
static void add_panel(specimen *mesh, wf_vec3 origin, wf_vec3 u, wf_vec3 v, size_t cuts,
                      bool split) {
    size_t first = mesh->vertices.count, row = cuts + 1;
    for (size_t i = 0; i < row; i++)
        for (size_t j = 0; j < row; j++)
            add_vertex(mesh, wf_add(origin, wf_add(wf_scale(u, (double)i / (double)cuts),
                                                   wf_scale(v, (double)j / (double)cuts))));
    for (size_t i = 0; i < cuts; i++)
        for (size_t at = first + i * row; at < first + i * row + cuts; at++)
            add_quad(mesh, at, at + row, at + row + 1, at + 1, split);
}

/* Whole sizes and few cuts keep the coordinates exact, so that the sides meet. */
static void add_walls(specimen *mesh, wf_vec3 low, bool bottom, uint64_t *seed) {
    wf_vec3 sides[3] = {{.x = random_whole(seed, 1, 3)}};
    sides[1].y = random_whole(seed, 1, 3);
    sides[2].z = random_whole(seed, 1, 2);
    size_t cuts = random_count(seed, 1, 2);
    bool split = one_in(seed, 2);
    for (int axis = 0; axis < 3; axis++) {
        wf_vec3 u = sides[(axis + 1) % 3], v = sides[(axis + 2) % 3];
        if (bottom || axis < 2)
            add_panel(mesh, low, v, u, cuts, split);
        add_panel(mesh, wf_add(low, sides[axis]), u, v, cuts, split);
    }
}

static void add_box(specimen *mesh, wf_vec3 low, uint64_t *seed) {
    add_walls(mesh, low, true, seed);
}

static void add_octahedron(specimen *mesh, wf_vec3 middle, double reach) {
    size_t first = mesh->vertices.count;
    const wf_vec3 tips[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < WF_COUNT_OF(tips); i++)
        add_vertex(mesh, wf_add(middle, wf_scale(tips[i], reach)));
    for (size_t i = 0; i < 4; i++) {
        add_triangle(mesh, first + i, first + (i + 1) % 4, first + 4);
        add_triangle(mesh, first + (i + 1) % 4, first + i, first + 5);
    }
}

static void add_solid(specimen *mesh, double scale, double reach, uint64_t *seed) {
    size_t first = mesh->vertices.count, kind = random_below(seed, 4);
    size_t rows = random_count(seed, 3, 14), segments = random_count(seed, 3, 20);
    if (kind == 0)
        add_box(mesh, (wf_vec3){-1, -1, -1}, seed);
    else if (kind == 1)
        add_machined(mesh, segments, seed);
    else
        add_round(mesh, kind == 2, rows, segments, one_in(seed, 2));
    toss(mesh, first, scale * random_between(seed, 0.4, 1), reach, seed);
}

static void add_line(specimen *mesh, wf_vec3 from, wf_vec3 to) {
    size_t first = add_vertex(mesh, from);
    PUSH(mesh->edges, (index_pair){first, add_vertex(mesh, to)});
}

static void add_loose_lines(specimen *mesh, uint64_t *seed) {
    for (size_t lines = random_below(seed, 4); lines > 0; lines--) {
        wf_vec3 from = random_point(seed, 2);
        add_line(mesh, from, random_point(seed, 2));
    }
}

void build_solids(specimen *mesh, uint64_t *seed) {
    for (size_t parts = random_count(seed, 1, 4); parts > 0; parts--)
        add_solid(mesh, 1.3, 0.8, seed);
    add_loose_lines(mesh, seed);
}

void build_crowd(specimen *mesh, uint64_t *seed) {
    for (size_t parts = random_count(seed, 20, 60); parts > 0; parts--)
        add_solid(mesh, 0.7, 1.3, seed);
    add_loose_lines(mesh, seed);
}

void build_shards(specimen *mesh, uint64_t *seed) {
    for (size_t shards = random_count(seed, 1, 25); shards > 0; shards--) {
        size_t first = mesh->vertices.count;
        for (int corner = 0; corner < 3; corner++)
            add_vertex(mesh, random_point(seed, 1));
        add_triangle(mesh, first, first + 1, first + 2);
        toss(mesh, first, random_between(seed, 0.2, 2), 1, seed);
    }
    add_loose_lines(mesh, seed);
}

void build_slivers(specimen *mesh, uint64_t *seed) {
    add_machined(mesh, 4 * random_count(seed, 150, 400), seed);
    if (one_in(seed, 2))
        toss(mesh, 0, 1, 0, seed);
    if (one_in(seed, 2))
        add_solid(mesh, 0.8, 1, seed);
}

void build_boulder(specimen *mesh, uint64_t *seed) {
    add_round(mesh, true, 150, 400, true);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        wf_vec3 *point = &mesh->vertices.items[i];
        point->z += 0.3 * sin(6 * point->x) * cos(5 * point->y);
        *point = wf_add(*point, random_point(seed, 1e-3));
    }
    add_octahedron(mesh, random_point(seed, 0.5), 0.5);
    for (size_t i = mesh->faces.count; i > 1; i--) {
        index_pair *other = &mesh->faces.items[random_below(seed, i)],
                   last = mesh->faces.items[i - 1];
        mesh->faces.items[i - 1] = *other;
        *other = last;
    }
}

void build_everted(specimen *mesh, uint64_t *seed) {
    add_round(mesh, true, 7, 60, true);
    double phase = random_between(seed, 0, WF_PI);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        wf_vec3 *point = &mesh->vertices.items[i];
        point->z *= 2 * sin(2 * atan2(point->y, point->x) + phase);
    }
    toss(mesh, 0, 1.5, 0, seed);
    for (int parts = 0; parts < 3; parts++)
        add_solid(mesh, 0.5, 1, seed);
}

void build_pile(specimen *mesh, uint64_t *seed) {
    enum { CARDS = 400 };
    wf_vec3 lean = random_point(seed, 0.5);
    double untidiness = one_in(seed, 2) ? 0.2 : 0;
    for (size_t i = 0; i < CARDS; i++) {
        double height = (double)i / CARDS;
        wf_vec3 jog = random_point(seed, untidiness);
        wf_vec3 corner = {lean.x * height + jog.x - 1, lean.y * height + jog.y - 1, height};
        add_panel(mesh, corner, (wf_vec3){.x = 2}, (wf_vec3){.y = 2}, 1, true);
    }
    toss(mesh, 0, 1, 0, seed);
    add_loose_lines(mesh, seed);
}

/* The slats overlap like tiles, so each has borders of its own, and a few are missing. */
void build_cage(specimen *mesh, uint64_t *seed) {
    enum { SLATS = 500, LINES = 600 };
    for (size_t i = 0; i < SLATS; i++) {
        wf_vec3 from = around_z(1, (double)i / SLATS, -1),
                to = around_z(0.99, ((double)i + 1.5) / SLATS, -1);
        if (!one_in(seed, 30))
            add_panel(mesh, from, wf_sub(to, from), (wf_vec3){.z = 2}, 1, true);
    }
    for (size_t i = 0; i < LINES; i++) {
        wf_vec3 from = around_z(0.9, random_between(seed, 0, 1), random_between(seed, -0.3, 0.3));
        add_line(mesh, from, wf_scale(from, -1));
    }
}

/* ---- Lattices ---- */

static wf_vec3 random_node(uint64_t *seed, int low, int high) {
    double x = random_whole(seed, low, high), y = random_whole(seed, low, high);
    return (wf_vec3){x, y, random_whole(seed, low, high)};
}

/* Plates abut and overlap in planes of their own, and their borders lie off the boxes' faces. */
static void add_plates(specimen *mesh, uint64_t *seed) {
    double z = random_whole(seed, -2, 1) + 0.25;
    for (size_t plates = random_count(seed, 1, 3); plates > 0; plates--) {
        wf_vec3 origin = random_node(seed, -2, 0), size = random_node(seed, 1, 2);
        add_panel(mesh, (wf_vec3){origin.x + 0.25, origin.y + 0.25, z}, (wf_vec3){.x = size.x},
                  (wf_vec3){.y = size.y}, 1, one_in(seed, 2));
    }
}

void build_lattice(specimen *mesh, uint64_t *seed) {
    for (size_t boxes = random_count(seed, 1, 6); boxes > 0; boxes--)
        add_box(mesh, random_node(seed, -2, 0), seed);
    if (one_in(seed, 3)) {
        double reach = random_whole(seed, 1, 2);
        add_octahedron(mesh, random_node(seed, -1, 1), reach);
    }
    if (one_in(seed, 3))
        add_plates(mesh, seed);
    for (size_t lines = random_below(seed, 4); lines > 0; lines--) {
        wf_vec3 from = random_node(seed, -2, 0);
        add_line(mesh, from, random_node(seed, 1, 2));
    }
    if (one_in(seed, 4)) /* still flush, but only up to rounding */
        toss(mesh, 0, 1, 0, seed);
}

void build_town(specimen *mesh, uint64_t *seed) {
    for (size_t houses = random_count(seed, 2, 4); houses > 0; houses--) {
        wf_vec3 low = random_node(seed, -2, 0);
        add_walls(mesh, (wf_vec3){low.x, low.y, -1}, false, seed);
    }
    if (one_in(seed, 4))
        toss(mesh, 0, 1, 0, seed);
}

/* ---- Many crossings ---- */

void build_knot(specimen *mesh, uint64_t *seed) {
    size_t first = mesh->vertices.count, around = random_count(seed, 5, 12),
           along = random_count(seed, 30, 200);
    double radius = random_between(seed, 0.04, 0.25),
           rise = radius * random_between(seed, 0.1, 1.2);
    for (size_t i = 0; i < along; i++) {
        double turns = (double)i / (double)along;
        wf_vec3 wave = around_z(1, 3 * turns, 0);
        wf_vec3 middle = around_z(1 + 0.45 * wave.x, 2 * turns, rise * wave.y);
        wf_vec3 outward = wf_unit(wf_sub(around_z(2 + 0.9 * wave.x, 2 * turns, 0),
                                         around_z(-1.35 * wave.y, 2 * turns + 0.25, 0)));
        for (size_t j = 0; j < around; j++) {
            wf_vec3 offset = around_z(radius, (double)j / (double)around, 0);
            add_vertex(mesh, wf_add(middle, (wf_vec3){outward.x * offset.x, outward.y * offset.x,
                                                      offset.y}));
        }
    }
    for (size_t i = 0; i < along; i++) {
        size_t here = first + i * around, there = first + (i + 1) % along * around;
        for (size_t j = 0; j < around; j++)
            add_quad(mesh, here + j, there + j, there + (j + 1) % around, here + (j + 1) % around,
                     true);
    }
    toss(mesh, first, 1, 0, seed);
}

void add_block(specimen *mesh, wf_vec3 middle, const wf_vec3 edges[3]) {
    static const size_t faces[][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    size_t first = mesh->vertices.count;
    for (unsigned corner = 0; corner < 8; corner++) {
        wf_vec3 point = middle;
        for (int axis = 0; axis < 3; axis++)
            point = wf_add(point, wf_scale(edges[axis], corner >> axis & 1 ? 0.5 : -0.5));
        add_vertex(mesh, point);
    }
    for (size_t i = 0; i < WF_COUNT_OF(faces); i++)
        add_quad(mesh, first + faces[i][0], first + faces[i][1], first + faces[i][2],
                 first + faces[i][3], true);
}

void build_heap(specimen *mesh, uint64_t *seed) {
    bool hub = one_in(seed, 2);
    double jog = pow(10, random_between(seed, -2.5, -1));
    for (size_t boxes = random_count(seed, 40, 60); boxes > 0; boxes--) {
        size_t first = mesh->vertices.count;
        wf_vec3 edges[] = {{hub ? 0.15 : 1.5, 0, 0}, {0, hub ? 0.15 : 1, 0}, {0, 0, 2}};
        for (int i = 0; i < 3; i++)
            edges[i] = wf_add(edges[i], random_point(seed, jog));
        add_block(mesh, random_point(seed, jog), edges);
        if (hub)
            toss(mesh, first, 1, 0, seed);
    }
}

void build_thicket(specimen *mesh, uint64_t *seed) {
    enum { SIDE = 6 };
    const wf_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    for (size_t rod = 0; rod < (size_t)3 * SIDE * SIDE; rod++) {
        const wf_vec3 *own = &axes[rod % 3];
        size_t row = rod / 3 / SIDE, column = rod / 3 % SIDE;
        double width = random_between(seed, 0.5, 0.8) * 2 / SIDE;
        wf_vec3 middle = wf_add(wf_scale(own[0], (2.0 * (double)row + 1) / SIDE - 1),
                                wf_scale(own[1], (2.0 * (double)column + 1) / SIDE - 1));
        add_block(
            mesh, middle,
            (wf_vec3[]){wf_scale(own[0], width), wf_scale(own[1], width), wf_scale(own[2], 2)});
    }
    toss(mesh, 0, 1, 0, seed);
}

void build_fans(specimen *mesh, uint64_t *seed) {
    bool one_tip = one_in(seed, 2);
    for (int cones = 0; cones < 2; cones++) {
        size_t first = mesh->vertices.count;
        wf_vec2 outline[] = {{0, -1}, {random_between(seed, 0.7, 1), -1}, {0, 1}};
        add_turned(mesh, outline, 3, false, random_count(seed, 260, 320), true);
        wf_vec3 shift = random_point(seed, 0.4);
        shift.z = 0;
        for (size_t i = first; i < mesh->vertices.count - one_tip; i++)
            mesh->vertices.items[i] = wf_add(mesh->vertices.items[i], shift);
    }
    toss(mesh, 0, 1, 0, seed);
}

/* ---- Sheets ---- */

static void add_hills(specimen *mesh, uint64_t *seed) {
    size_t first = mesh->vertices.count;
    wf_vec3 waves = random_point(seed, 5);
    add_panel(mesh, (wf_vec3){-1, -1, 0}, (wf_vec3){.x = 2}, (wf_vec3){.y = 2},
              random_count(seed, 2, 14), true);
    for (size_t i = first; i < mesh->vertices.count; i++) {
        wf_vec3 *point = &mesh->vertices.items[i];
        point->z = 0.1 * waves.z * sin(waves.x * point->x) * cos(waves.y * point->y);
    }
}

static void add_one_sided_strip(specimen *mesh, size_t segments) {
    size_t first = mesh->vertices.count;
    for (size_t i = 0; i < segments; i++) {
        double turns = (double)i / (double)segments;
        wf_vec3 across = around_z(0.4, turns / 2, 0);
        add_vertex(mesh, around_z(1 + across.x, turns, across.y));
        add_vertex(mesh, around_z(1 - across.x, turns, -across.y));
    }
    size_t last = mesh->vertices.count - 2;
    for (size_t at = first; at < last; at += 2)
        add_quad(mesh, at, at + 1, at + 3, at + 2, true);
    add_quad(mesh, last, last + 1, first, first + 1, true);
}

static void add_book(specimen *mesh, size_t pages, uint64_t *seed) {
    size_t foot = add_vertex(mesh, (wf_vec3){.z = -1}), head = add_vertex(mesh, (wf_vec3){.z = 1});
    for (size_t i = 0; i < pages; i++) {
        double turns = ((double)i + random_between(seed, 0, 0.8)) / (double)pages;
        size_t corner = add_vertex(mesh, around_z(1, turns, -1));
        add_vertex(mesh, around_z(1, turns, 1));
        add_quad(mesh, foot, corner, corner + 1, head, one_in(seed, 2));
    }
}

void build_sheets(specimen *mesh, uint64_t *seed) {
    for (size_t sheets = random_count(seed, 1, 3); sheets > 0; sheets--) {
        size_t first = mesh->vertices.count, kind = random_below(seed, 4);
        size_t segments = random_count(seed, 8, 30);
        if (kind == 0)
            add_hills(mesh, seed);
        else if (kind == 1)
            add_one_sided_strip(mesh, segments);
        else if (kind == 2)
            add_book(mesh, random_count(seed, 3, 6), seed);
        else
            add_turned(mesh, (wf_vec2[]){{1, -1}, {0.6, 0}, {0.5, 1}}, 3, false, segments, false);
        toss(mesh, first, random_between(seed, 0.6, 1.4), 0.7, seed);
    }
    add_loose_lines(mesh, seed);
}

void build_tome(specimen *mesh, uint64_t *seed) {
    add_book(mesh, random_count(seed, 150, 200), seed);
    add_solid(mesh, 0.6, 1, seed);
    toss(mesh, 0, 1, 0, seed);
}

/* ---- Concave polygons ---- */

enum { MAX_BAND_STEPS = 24 };

/* The outline of a spiral or a comb, in the order of a band. Returns the number of corners. */
static size_t band_outline(wf_vec3 *outline, uint64_t *seed) {
    size_t steps = random_count(seed, 7, MAX_BAND_STEPS);
    bool spiral = one_in(seed, 2);
    for (size_t i = 0; i < steps; i++) {
        double along = (double)i / (double)steps, tooth = random_between(seed, -0.8, 1);
        double turns = (double)i / 11, radius = 0.4 + 0.45 * turns;
        outline[i] = spiral ? around_z(radius, turns, 0) : (wf_vec3){2 * along - 1, -1, 0};
        outline[2 * steps - 1 - i] =
            spiral ? around_z(radius - 0.25, turns, 0) : (wf_vec3){2 * along - 1, tooth, 0};
    }
    return 2 * steps;
}

static void add_band(specimen *mesh, uint64_t *seed) {
    wf_vec3 outline[2 * MAX_BAND_STEPS];
    size_t top[2 * MAX_BAND_STEPS], bottom[2 * MAX_BAND_STEPS];
    size_t count = band_outline(outline, seed);
    for (size_t i = 0; i < count; i++)
        top[i] = add_vertex(mesh, outline[i]);
    add_face(mesh, top, count);
    if (one_in(seed, 2))
        return;
    wf_vec3 depth = {.z = random_between(seed, 0.05, 0.8)};
    for (size_t i = 0; i < count; i++)
        bottom[i] = add_vertex(mesh, wf_sub(outline[i], depth));
    add_face(mesh, bottom, count);
    for (size_t i = 0; i < count; i++)
        add_quad(mesh, bottom[i], bottom[(i + 1) % count], top[(i + 1) % count], top[i], false);
}

void build_concave(specimen *mesh, uint64_t *seed) {
    for (size_t bands = random_count(seed, 1, 3); bands > 0; bands--) {
        size_t first = mesh->vertices.count;
        add_band(mesh, seed);
        if (bands > 1 || one_in(seed, 2))
            toss(mesh, first, 1, 0.6, seed);
    }
    add_loose_lines(mesh, seed);
}
