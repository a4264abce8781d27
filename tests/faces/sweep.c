#include "sweep.h"

#include "../unit/specimen.h"

#include <stdio.h>
#include <stdlib.h>

static const double DEGREE = WF_PI / 180;

/* A point of the meshed profile, with x outward and y up. Each is a ring of the mesh. */
typedef struct {
    wf_vec3 at;
    wf_edge_kind kind;
    double twist; /* around the axis */
} ring;

/* A copy of the profile, at a corner of the polygon. */
typedef struct {
    wf_vec3 foot, outward;
    wf_edge_kind kind; /* tangent where a side of the polygon ends; sharp if there are few steps */
} meridian;

typedef struct {
    LIST(ring) rings;
    LIST(meridian) meridians;
    wf_vec3 axes[3];
} grid;

static wf_vec3 place_of(profile_corner corner) {
    return (wf_vec3){corner.out, corner.up, 0};
}

static int steps_for(double angle, double step) {
    return (int)ceil(angle / (step * DEGREE) - 1e-9);
}

static void add_fillet(const sweep *part, size_t index, grid *mesh) {
    wf_vec3 at = place_of(part->corners[index]);
    wf_vec3 in = wf_unit(wf_sub(at, place_of(part->corners[index - 1])));
    wf_vec3 out = wf_unit(wf_sub(place_of(part->corners[index + 1]), at));
    double turn = acos(wf_dot(in, out)), radius = part->corners[index].radius;
    wf_vec3 inward = wf_unit(wf_sub(out, wf_scale(in, wf_dot(in, out))));
    wf_vec3 start = wf_sub(at, wf_scale(in, radius * tan(turn / 2)));
    int steps = steps_for(turn, part->arc_step);
    for (int i = 0; i <= steps; i++) {
        double angle = turn * i / steps;
        wf_vec3 way = wf_add(wf_scale(in, sin(angle)), wf_scale(inward, 1 - cos(angle)));
        PUSH(mesh->rings, (ring){wf_add(start, wf_scale(way, radius)),
                                 i % steps ? WF_EDGE_SMOOTH : WF_EDGE_TANGENT, 0});
    }
}

static grid make_grid(const sweep *part, uint64_t *seed) {
    grid mesh = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (size_t i = 0; i < part->corner_count; i++) {
        bool is_edge = i > 0 && i + 1 < part->corner_count && !part->corners[i].is_step;
        if (part->corners[i].radius > 0)
            add_fillet(part, i, &mesh);
        else
            PUSH(mesh.rings,
                 (ring){place_of(part->corners[i]), is_edge ? WF_EDGE_SHARP : WF_EDGE_SMOOTH, 0});
    }
    double turn = 2 * WF_PI / part->sides, core = part->sides > 1 ? part->core : 0;
    int steps = steps_for(turn, part->step);
    ring *rings = mesh.rings.items;
    for (size_t i = 2; part->staggers && i + 1 < mesh.rings.count; i++)
        rings[i].twist =
            rings[i - 1].twist + (rings[i].kind && rings[i - 1].kind ? 0 : WF_PI / steps);
    for (int side = 0; side < part->sides; side++) {
        for (int i = 0; i < steps + (part->sides > 1); i++) {
            double angle = turn * (side - 0.5 + (double)i / steps);
            PUSH(mesh.meridians, (meridian){{core * cos(turn * side), core * sin(turn * side), 0},
                                            {cos(angle), sin(angle), 0},
                                            steps * part->sides <= 10           ? WF_EDGE_SHARP
                                            : part->sides > 1 && i % steps == 0 ? WF_EDGE_TANGENT
                                                                                : WF_EDGE_SMOOTH});
        }
    }
    if (part->seed) {
        mesh.axes[0] = wf_unit(random_point(seed, 1));
        mesh.axes[1] = wf_unit(wf_cross(mesh.axes[0], random_point(seed, 1)));
        mesh.axes[2] = wf_cross(mesh.axes[0], mesh.axes[1]);
    }
    return mesh;
}

static wf_vec3 point_at(const grid *mesh, size_t row, size_t column) {
    if (!mesh->rings.items || !mesh->meridians.items)
        abort();
    meridian own = mesh->meridians.items[column % mesh->meridians.count];
    wf_vec3 at = mesh->rings.items[row].at, aside = {-own.outward.y, own.outward.x, 0};
    double twist = mesh->rings.items[row].twist;
    wf_vec3 flat = wf_add(own.foot, wf_add(wf_scale(own.outward, at.x * cos(twist)),
                                           wf_scale(aside, at.x * sin(twist))));
    return wf_add(wf_add(wf_scale(mesh->axes[0], flat.x), wf_scale(mesh->axes[1], flat.y)),
                  wf_scale(mesh->axes[2], at.y));
}

static void write_face(FILE *file, const sweep *part, const wf_vec3 *corners, int count) {
    for (const wf_vec3 *p = corners; p < corners + count; p++)
        assert_true(fprintf(file, "v %.*g %.*g %.*g\n", part->digits, p->x, part->digits, p->y,
                            part->digits, p->z) > 0);
    assert_true(fputs(count == 3 ? "f -3 -2 -1\n" : "f -4 -3 -2 -1\nf -1 -2 -3 -4\n", file) >= 0);
}

static bool has_area(wf_vec3 a, wf_vec3 b, wf_vec3 c) {
    return wf_length(wf_cross(wf_sub(b, a), wf_sub(c, a))) >= 1e-9;
}

static void write_triangle(FILE *file, const sweep *part, wf_vec3 a, wf_vec3 b, wf_vec3 c) {
    wf_vec3 corners[] = {a, b, c};
    if (!has_area(a, b, c))
        return;
    write_face(file, part, corners, 3);
    if (part->saved != AS_TWO_COPIES)
        return;
    for (wf_vec3 *p = corners; p < corners + 3; p++)
        if (sin(1000 * (p->x + 2 * p->y + 3 * p->z)) > 0.95)
            p->z += pow(10, 1 - part->digits);
    write_face(file, part, corners, 3);
}

static void write_quad(FILE *file, const sweep *part, const wf_vec3 quad[4], size_t first) {
    if (part->saved == AS_TWO_SIDED_QUADS && has_area(quad[0], quad[1], quad[2]) &&
        has_area(quad[2], quad[3], quad[0])) {
        write_face(file, part, quad, 4);
        return;
    }
    write_triangle(file, part, quad[first], quad[first + 1], quad[first + 2]);
    write_triangle(file, part, quad[first], quad[first + 2], quad[(first + 3) % 4]);
}

static void write_mesh(FILE *file, const sweep *part, const grid *mesh, uint64_t *seed) {
    size_t top = mesh->rings.count - 1;
    for (size_t column = 0; column < mesh->meridians.count; column++) {
        for (size_t row = 0; row < top; row++) {
            const wf_vec3 quad[] = {point_at(mesh, row, column), point_at(mesh, row, column + 1),
                                    point_at(mesh, row + 1, column + 1),
                                    point_at(mesh, row + 1, column)};
            write_quad(file, part, quad,
                       part->staggers ? 1
                       : part->seed   ? random_below(seed, 2)
                                      : 0);
        }
        write_triangle(file, part, point_at(mesh, 0, 0), point_at(mesh, 0, column + 1),
                       point_at(mesh, 0, column));
        write_triangle(file, part, point_at(mesh, top, 0), point_at(mesh, top, column),
                       point_at(mesh, top, column + 1));
    }
}

static truth truth_of(wf_context *context, const grid *mesh) {
    truth known = {};
    wf_box box = wf_box_empty();
    const ring *rings = mesh->rings.items;
    for (size_t column = 0; column < mesh->meridians.count; column++) {
        for (size_t row = 0; row < mesh->rings.count; row++) {
            wf_vec3 own = point_at(mesh, row, column);
            box = wf_box_with(box, own);
            if (rings[row].kind)
                assert_true(
                    WF_PUSH(context, &known.edges,
                            (true_edge){own, point_at(mesh, row, column + 1), rings[row].kind}));
            /* A level face is one plane all round. */
            if (row && mesh->meridians.items[column].kind &&
                (fabs(rings[row].at.y - rings[row - 1].at.y) > 1e-9 ||
                 !(rings[row].kind || rings[row - 1].kind)))
                assert_true(WF_PUSH(context, &known.edges,
                                    (true_edge){own, point_at(mesh, row - 1, column),
                                                mesh->meridians.items[column].kind}));
        }
    }
    known.size = wf_box_diagonal(box);
    return known;
}

wf_bytes mesh_sweep(wf_context *context, const sweep *part, truth *wanted) {
    uint64_t seed = part->seed;
    grid mesh = make_grid(part, &seed);
    char *text = nullptr;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    write_mesh(file, part, &mesh, &seed);
    assert_int_equal(fclose(file), 0);
    WF_LIST(char) kept = {};
    assert_true(WF_APPEND(context, &kept, text, size));
    *wanted = truth_of(context, &mesh);
    free(text);
    free(mesh.rings.items);
    free(mesh.meridians.items);
    return (wf_bytes){kept.items, size};
}

/* Each fillet turns far enough for three rows, and takes under half of the lines beside it. */
static void round_corners(sweep *part, uint64_t *seed) {
    for (size_t i = 1; i + 1 < part->corner_count; i++) {
        wf_vec3 in = wf_sub(place_of(part->corners[i]), place_of(part->corners[i - 1]));
        wf_vec3 out = wf_sub(place_of(part->corners[i + 1]), place_of(part->corners[i]));
        double turn = acos(wf_dot(wf_unit(in), wf_unit(out)));
        double most = 0.4 * wf_min(wf_length(in), wf_length(out)) / tan(turn / 2);
        if (steps_for(turn, part->arc_step) >= 3 && random_below(seed, 3))
            part->corners[i].radius = wf_min(most, random_between(seed, 1, 5));
    }
}

sweep random_sweep(uint64_t *seed) {
    static const int SIDES[] = {1, 1, 1, 2, 3, 4, 4, 6}, DIGITS[] = {6, 7, 9};
    sweep part = {.corner_count = 1, .sides = SIDES[random_below(seed, WF_COUNT_OF(SIDES))]};
    part.core = random_between(seed, 10, 30);
    part.step = random_between(seed, 6, 30);
    part.arc_step = random_below(seed, 2) ? part.step : random_between(seed, 8, 30);
    part.digits = DIGITS[random_below(seed, WF_COUNT_OF(DIGITS))];
    part.seed = random_bits(seed) | 1;
    profile_corner at = {.out = random_between(seed, 12, 25)};
    part.corners[part.corner_count++] = at;
    /* Upright walls take turns with ledges and tapers, so that every corner is one. */
    for (size_t i = 0, count = 1 + random_below(seed, 6); i < count; i++) {
        double shift = i % 2 ? random_between(seed, 3, 9) : 0;
        bool is_ledge = i % 2 && i + 1 < count && random_below(seed, 2);
        at.out += at.out > 16 ? -shift : shift;
        at.up += is_ledge ? 0 : random_between(seed, 4, 16);
        part.corners[part.corner_count++] = at;
    }
    part.corners[part.corner_count++] = (profile_corner){.up = at.up};
    round_corners(&part, seed);
    return part;
}
