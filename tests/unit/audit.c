#include "audit.h"

#include <stdio.h>
#include <stdlib.h>

/* In pixels: what a line may be off by beyond the caster's doubt, and how close together and how
 * long two strokes must run to be the same line twice. */
static const double SLACK = 0.01, SAME_LINE = 1e-4, SAME_LENGTH = 0.5;

typedef struct {
    const answer *drawing;
    audit_plan plan;
    caster rays;
    wanted_lines wanted;
    LIST(shadow) shadows; /* of the wanted lines */
    audit_result *result;
} audit;

static void report(audit *job, wf_vec3 spot, const char *subject, const char *complaint) {
    if (!job->result->fault[0])
        snprintf(job->result->fault, sizeof job->result->fault, "at (%.4f, %.4f), %s %s", spot.x,
                 spot.y, subject, complaint);
}

/* All the items in turn if they are few, else random ones. */
static size_t pick(audit *job, size_t sample, size_t count) {
    return count <= job->plan.samples ? sample % count : random_below(&job->plan.seed, count);
}

static double reach_at(const audit *job, wf_vec3 point) {
    return doubt_on_canvas(&job->rays, point) + SLACK;
}

static bool is_on_canvas(const audit *job, wf_vec3 spot, double inset) {
    return spot.x >= inset && spot.x <= job->drawing->width - inset && spot.y >= inset &&
           spot.y <= job->drawing->height - inset;
}

/* How far from `a` to `b` the point nearest the origin is, in x and y alone. */
static double nearest_share(wf_vec3 a, wf_vec3 b) {
    double x = b.x - a.x, y = b.y - a.y;
    return wf_clamp(-(a.x * x + a.y * y) / (x * x + y * y), 0, 1);
}

static double distance_to(const stroke *line, wf_vec3 spot) {
    double share = nearest_share(wf_sub(line->a, spot), wf_sub(line->b, spot));
    return wf_flat_distance(wf_lerp(line->a, line->b, share), spot);
}

static bool is_inked(const audit *job, wf_vec3 spot, double reach, bool dashes_count) {
    for (size_t i = 0; i < job->drawing->strokes.count; i++) {
        const stroke *line = &job->drawing->strokes.items[i];
        if ((dashes_count || !line->dashed) && spot.x + reach >= wf_min(line->a.x, line->b.x) &&
            spot.x - reach <= wf_max(line->a.x, line->b.x) && distance_to(line, spot) <= reach)
            return true;
    }
    return false;
}

/* Finds the point of a line that lands on a spot, give or take `looseness` times the reach. */
static bool passes_spot(const audit *job, const wanted_line *line, wf_vec3 spot, double looseness,
                        wf_vec3 *point) {
    double share = nearest_share(offset_from(&job->rays, line->a, spot),
                                 offset_from(&job->rays, line->b, spot));
    *point = wf_lerp(line->a, line->b, share);
    wf_vec3 miss = offset_from(&job->rays, *point, spot);
    double doubt = DOUBT * (1 + line->extra_doubt);
    double allowed = looseness * (doubt * job->rays.camera.d + SLACK * miss.z);
    return miss.z > 0 && miss.x * miss.x + miss.y * miss.y <= allowed * allowed;
}

/* ---- From the mesh to the drawing ---- */

static void check_point_is_drawn(audit *job, const wanted_line *line, wf_vec3 point) {
    if (!is_well_in_front(&job->rays, point))
        return;
    wf_vec3 spot = on_canvas(&job->rays, point);
    double reach = reach_at(job, point);
    /* A line that points at the eye leaves no mark. */
    wf_vec3 sideways = wf_cross(wf_sub(line->b, line->a), sight_line(&job->rays, point));
    if (!is_on_canvas(job, spot, reach) || wf_length(sideways) < 10 * DOUBT)
        return;
    verdict found = judge_point(&job->rays, point);
    job->result->verdicts[found]++;
    if (found == SEEN && !is_inked(job, spot, reach, false))
        report(job, spot, line->reason, "is in plain view, but has no solid line");
    if (found == UNSEEN && job->plan.dashes && !is_inked(job, spot, reach, true))
        report(job, spot, line->reason, "is hidden, but has no dashed line");
}

static void check_wanted_lines(audit *job) {
    for (size_t i = 0; i < job->plan.samples && job->wanted.required.count; i++) {
        size_t index = job->wanted.required.items[pick(job, i, job->wanted.required.count)];
        const wanted_line *line = &job->wanted.lines.items[index];
        double share = random_between(&job->plan.seed, 0, 1);
        check_point_is_drawn(job, line, wf_lerp(line->a, line->b, share));
    }
}

/* Whether the ray to a point skims a side or a corner on its way. In a named view a vertex is often
 * just behind another, or behind an edge-on face, where the caster's few rays all miss. */
static bool is_skimmed(const audit *job, wf_vec3 point) {
    wf_vec3 spot = on_canvas(&job->rays, point), found;
    for (size_t i = 0; i < 3 * job->rays.facets.count; i++) {
        const wf_vec3 *corner = job->rays.facets.items[i / 3].corner;
        wf_vec3 normal = job->rays.facets.items[i / 3].normal;
        if (!is_well_in_front(&job->rays, corner[i % 3]) && fabs(wf_dot(normal, point)) < DOUBT &&
            fabs(wf_dot(normal, corner[0])) < DOUBT)
            return true; /* the ray runs in a face that the eye itself may lie on */
        wanted_line parts[] = {{.a = corner[i % 3], .b = corner[(i + 1) % 3]},
                               {.a = corner[i % 3], .b = corner[i % 3]}};
        for (size_t k = 0; k < WF_COUNT_OF(parts); k++)
            if (passes_spot(job, &parts[k], spot, 1, &found) && found.z > point.z + DOUBT)
                return true;
    }
    return false;
}

static void check_visible_flags(audit *job) {
    size_t count = wf_min_size(job->drawing->visible.count, job->rays.points.count);
    for (size_t i = 0; i < wf_min_size(count, job->plan.samples); i++) {
        size_t vertex = pick(job, i, count);
        wf_vec3 point = job->rays.points.items[vertex];
        bool behind = is_behind_eye(&job->rays, wf_sub(point, (wf_vec3){.z = DOUBT}));
        verdict found = behind ? UNSEEN : judge_point(&job->rays, point);
        if (found == DOUBTFUL || (found == SEEN) == job->drawing->visible.items[vertex] ||
            (found == SEEN && is_skimmed(job, point)))
            continue;
        char name[40];
        snprintf(name, sizeof name, "visible[%zu]", vertex);
        report(job, on_canvas(&job->rays, point), name,
               found == SEEN ? "should be true" : "should be false");
    }
}

static wf_vec3 random_spot(audit *job) {
    double x = random_between(&job->plan.seed, 1, job->drawing->width - 1);
    return (wf_vec3){x, random_between(&job->plan.seed, 1, job->drawing->height - 1), 0};
}

/* Closes in on a place where the area that faces cover ends. This needs no notion of an edge. */
static void check_outline_point(audit *job) {
    enum { TRIES = 10, HALVINGS = 20 };
    wf_vec3 inside = {}, outside = {}, hit = {};
    bool have_inside = false, have_outside = false;
    for (int i = 0; i < TRIES + HALVINGS; i++) {
        bool have_both = have_inside && have_outside;
        if (!have_both && i >= TRIES)
            return;
        wf_vec3 spot = have_both ? wf_lerp(inside, outside, 0.5) : random_spot(job);
        bool covered = cast_ray(&job->rays, spot, &hit);
        *(covered ? &inside : &outside) = spot;
        *(covered ? &have_inside : &have_outside) = true;
    }
    if (!is_well_in_front(&job->rays, hit))
        return;
    double reach = reach_at(job, hit);
    wf_vec3 beyond = wf_add(outside, wf_scale(wf_unit(wf_sub(outside, inside)), 10 * reach));
    if (cast_ray(&job->rays, beyond, &hit)) /* only a crack */
        return;
    job->result->outline_points++;
    if (!is_inked(job, inside, reach, false))
        report(job, inside, "the outline", "has no solid line");
}

/* ---- From the drawing to the mesh ---- */

static void check_ink_has_cause(audit *job, wf_vec3 spot, bool dashed) {
    bool has_line = false;
    for (size_t i = 0; i < job->wanted.lines.count; i++) {
        wf_vec3 point;
        if (!may_cover(&job->shadows.items[i], spot, SLACK) ||
            !passes_spot(job, &job->wanted.lines.items[i], spot, 1, &point))
            continue;
        if (judge_point(&job->rays, point) != (dashed ? SEEN : UNSEEN))
            return;
        has_line = true;
    }
    report(job, spot, dashed ? "a dashed line" : "a solid line",
           !has_line ? "has no edge or seam that calls for it"
           : dashed  ? "is in plain view"
                     : "is hidden");
}

/* A stroke that stops a little short leaves a gap too small for random samples to find. */
static void check_beyond_end(audit *job, wf_vec3 end, wf_vec3 other_end) {
    wf_vec3 spot = wf_add(end, wf_scale(wf_unit(wf_sub(end, other_end)), 10 * SLACK));
    for (size_t i = 0; i < job->wanted.required.count; i++) {
        size_t index = job->wanted.required.items[i];
        const wanted_line *line = &job->wanted.lines.items[index];
        wf_vec3 point;
        if (may_cover(&job->shadows.items[index], spot, SLACK) &&
            passes_spot(job, line, spot, 0.01, &point)) {
            check_point_is_drawn(job, line, point);
            return;
        }
    }
}

static void check_drawn_once(audit *job, const stroke *line) {
    wf_vec3 along = wf_unit(wf_sub(line->b, line->a));
    for (size_t i = 0; i < job->drawing->strokes.count; i++) {
        const stroke *other = &job->drawing->strokes.items[i];
        double u = wf_dot(along, wf_sub(other->a, line->a));
        double v = wf_dot(along, wf_sub(other->b, line->a));
        double from = wf_max(wf_min(u, v), 0);
        double to = wf_min(wf_max(u, v), wf_dot(along, wf_sub(line->b, line->a)));
        if (other == line || to - from < SAME_LENGTH)
            continue;
        wf_vec3 start = wf_add(line->a, wf_scale(along, from));
        if (distance_to(other, start) > SAME_LINE ||
            distance_to(other, wf_add(line->a, wf_scale(along, to))) > SAME_LINE)
            continue;
        char subject[40];
        snprintf(subject, sizeof subject, "a stretch of %.1f px", to - from);
        report(job, wf_add(start, wf_scale(along, (to - from) / 2)), subject,
               line->dashed == other->dashed ? "is drawn twice" : "is both solid and dashed");
    }
}

/* Strokes are picked by count and not by length, so that a speck gets the same scrutiny. */
static void check_strokes(audit *job) {
    size_t count = job->drawing->strokes.count;
    for (size_t i = 0; i < wf_min_size(2 * count, job->plan.samples); i++) {
        const stroke *line = &job->drawing->strokes.items[pick(job, i, count)];
        bool backward = random_below(&job->plan.seed, 2);
        wf_vec3 end = backward ? line->a : line->b, start = backward ? line->b : line->a;
        if (!is_on_canvas(job, end, -SLACK))
            report(job, end, "a line", "leaves the canvas");
        if (line->dashed && !job->plan.dashes)
            report(job, end, "a dashed line", "was not asked for");
        double stub = wf_min(0.5, 10 * SLACK / wf_flat_distance(start, end));
        check_ink_has_cause(job, wf_lerp(end, start, stub), line->dashed);
        check_ink_has_cause(job,
                            wf_lerp(end, start, random_between(&job->plan.seed, stub, 1 - stub)),
                            line->dashed);
        check_beyond_end(job, end, start);
        check_drawn_once(job, line);
    }
}

void audit_drawing(const answer *drawing, audit_plan plan, audit_result *result) {
    audit job = {.drawing = drawing, .plan = plan, .result = result};
    job.rays = make_caster(plan.mesh, drawing->camera);
    job.wanted = find_wanted_lines(plan.mesh, &job.rays, plan.kind, plan.crease);
    for (size_t i = 0; i < job.wanted.lines.count; i++) {
        const wanted_line *line = &job.wanted.lines.items[i];
        PUSH(job.shadows,
             shadow_of(&job.rays, (wf_vec3[]){line->a, line->b}, 2, 1 + line->extra_doubt));
    }
    check_wanted_lines(&job);
    check_strokes(&job);
    check_visible_flags(&job);
    bool outlined = plan.kind == WANT_FEATURES || plan.kind == WANT_PLAIN_FEATURES;
    for (size_t i = 0; outlined && i < plan.samples / 10; i++)
        check_outline_point(&job);
    free(job.shadows.items);
    free_wanted_lines(&job.wanted);
    free_caster(&job.rays);
}
