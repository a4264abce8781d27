#include "core/annotate/annotate.h"

#include "core/annotate/placer.h"
#include "core/base/flat.h"
#include "core/base/print.h"
#include "core/hide/occlude.h"

/* More could not be read on any canvas that can be looked at. */
enum { MAX_LABELS = 10000, AXIS_POINTS = 4 };

/* Of a capital. On paper it is ISO 3098's usual size. */
static double text_height(const wf_options *options) {
    double least = 7 * options->stroke_width;
    if (options->unit == WF_UNIT_MM)
        return wf_max(3.5, least);
    return wf_max(wf_clamp(wf_min(options->width, options->height) / 50, 9, 200), least);
}

static bool add_axes(wf_context *context, double length, wf_overlay *overlay, wf_points *points) {
    const wf_vec3 ends[AXIS_POINTS] = {{0, 0, 0}, {length, 0, 0}, {0, length, 0}, {0, 0, length}};
    uint32_t origin = (uint32_t)overlay->points.count;
    for (uint32_t tip = origin + 1; tip < origin + AXIS_POINTS; tip++)
        if (!wf_add_line(context, &overlay->lines, origin, tip, wf_tag_for(WF_LINE_ANNOTATION, 0)))
            return false;
    return WF_APPEND(context, &overlay->points, ends, AXIS_POINTS) &&
           WF_APPEND(context, points, ends, AXIS_POINTS);
}

bool wf_plan_annotations(wf_context *context, const wf_options *options, wf_model *model,
                         wf_annotations *plan) {
    *plan = (wf_annotations){};
    if (!wf_parse_marks(context, options->marks, &plan->marks))
        return false;
    for (size_t i = 0; i < plan->marks.count; i++)
        if (!WF_PUSH(context, &plan->around.points, plan->marks.items[i].position))
            return false;
    if (options->labels.data || options->marks.data || options->axes > 0)
        plan->around.clearance = 1.5 * text_height(options);
    return options->axes == 0 ||
           add_axes(context, options->axes, &model->overlay, &plan->around.points);
}

bool wf_annotations_need_faces(const wf_options *options) {
    bool hides = options->hidden != WF_HIDDEN_SHOW;
    return options->marks.data || (hides && (options->labels.data || options->axes > 0));
}

typedef struct {
    const wf_options *options;
    const wf_scene *scene;
    wf_sheet *sheet;
    double height;
    wf_vec3 *points;  /* those of the plan, on the canvas */
    uint8_t *visible; /* for each of them */
} annotator;

static bool shows(const annotator *job, wf_vec3 point, bool visible) {
    return wf_is_on_sheet(job->sheet, point) && (visible || job->options->hidden == WF_HIDDEN_SHOW);
}

static bool add_ring(wf_context *context, const annotator *job, wf_vec3 center) {
    enum { SIDES = 12 };
    wf_layer *layer = wf_sheet_layer(context, job->sheet, WF_LINE_ANNOTATION, 0);
    return layer &&
           wf_paths_add_ring(context, &layer->paths, wf_xy(center), 0.17 * job->height, SIDES);
}

static bool add_path(wf_context *context, const annotator *job, const wf_vec3 *points,
                     size_t count) {
    wf_layer *layer = wf_sheet_layer(context, job->sheet, WF_LINE_ANNOTATION, 0);
    for (size_t i = 0; layer && i < count; i++)
        if (!(i ? wf_line_to : wf_move_to)(context, &layer->paths, points[i].x, points[i].y))
            return false;
    return layer;
}

/* An axis that is seen end-on has none. */
static bool add_arrowhead(wf_context *context, const annotator *job, wf_vec3 origin, wf_vec3 tip) {
    double length = wf_flat_distance(origin, tip), size = 0.7 * job->height;
    if (!(length > size))
        return true;
    wf_vec3 back = wf_scale(wf_sub(origin, tip), size / length),
            side = {back.y / 3, -back.x / 3, 0};
    const wf_vec3 points[] = {wf_add(tip, wf_add(back, side)), tip,
                              wf_add(tip, wf_sub(back, side))};
    return add_path(context, job, points, WF_COUNT_OF(points));
}

/* Signs go first, so that the text keeps clear of them. */
static bool add_signs(wf_context *context, const annotator *job, const wf_annotations *plan) {
    size_t origin = plan->marks.count;
    for (size_t i = 0; i < plan->around.points.count; i++)
        if (i != origin && shows(job, job->points[i], job->visible[i]) &&
            !(i < origin ? add_ring(context, job, job->points[i])
                         : add_arrowhead(context, job, job->points[origin], job->points[i])))
            return false;
    return true;
}

/* An axis is named even where its tip is hidden, if it is drawn dashed. */
static bool name_points(wf_context *context, const annotator *job, const wf_annotations *plan,
                        wf_placer *placer) {
    static const char *const axis_names[AXIS_POINTS] = {"", "x", "y", "z"};
    for (size_t i = 0; i < plan->around.points.count; i++) {
        bool is_mark = i < plan->marks.count;
        wf_text text =
            is_mark ? plan->marks.items[i].text : wf_text_of(axis_names[i - plan->marks.count]);
        wf_vec3 point = job->points[i];
        if (shows(job, point,
                  job->visible[i] || (!is_mark && job->options->hidden == WF_HIDDEN_DASH)) &&
            !wf_place_label(context, placer, text, wf_xy(point)))
            return false;
    }
    return true;
}

static bool vertex_shows(const annotator *job, const uint8_t *visible, size_t vertex) {
    const uint8_t *used = job->scene->mesh->used;
    return (!used || used[vertex]) &&
           shows(job, job->scene->points.items[vertex], !visible || visible[vertex]);
}

static bool name_vertices(wf_context *context, const annotator *job, const uint8_t *visible,
                          wf_placer *placer) {
    const wf_mesh *mesh = job->scene->mesh;
    wf_text names = job->options->labels;
    bool numbered = wf_text_is(names, "index");
    size_t shown = 0;
    for (size_t i = 0; i < mesh->vertices.count && numbered; i++)
        shown += vertex_shows(job, visible, i);
    if (shown > MAX_LABELS)
        return wf_fail_option(context, "labels",
                              "labels: more than %d vertices show; name a few points with marks",
                              MAX_LABELS);
    for (size_t i = 0; i < mesh->vertices.count && names.data; i++) {
        char digits[WF_PRINT_ROOM];
        wf_text text = numbered ? (wf_text){digits, (size_t)(wf_print_integer(digits, i) - digits)}
                                : wf_next_item(&names, ',');
        if (vertex_shows(job, visible, i) &&
            !wf_place_label(context, placer, text, wf_xy(job->scene->points.items[i])))
            return false;
    }
    return numbered || wf_trim(names).size == 0 ||
           wf_fail_option(context, "labels", "labels has more names than the mesh's %zu vertices",
                          mesh->vertices.count);
}

bool wf_annotate(wf_context *context, const wf_options *options, const wf_annotations *plan,
                 const wf_drawing *drawing, wf_sheet *sheet, wf_marks *placed) {
    *placed = (wf_marks){};
    wf_points own = plan->around.points;
    if (!options->labels.data && own.count == 0)
        return true;
    const wf_scene *scene = &drawing->scene;
    annotator job = {options, scene, sheet, text_height(options),
                     .points = WF_NEW(context, wf_vec3, own.count)};
    for (size_t i = 0; job.points && i < own.count; i++)
        job.points[i] = wf_view_project(scene->view, own.items[i]);
    if (!job.points || !(job.visible = wf_occlude_points(context, scene, job.points, own.count)))
        return false;
    for (size_t i = 0; i < plan->marks.count; i++) {
        wf_mark mark = plan->marks.items[i];
        if (!WF_PUSH(context, placed,
                     (wf_mark){mark.text, mark.position, job.points[i], job.visible[i]}))
            return false;
    }
    wf_placer placer;
    return add_signs(context, &job, plan) && wf_placer_init(context, sheet, job.height, &placer) &&
           name_points(context, &job, plan, &placer) &&
           name_vertices(context, &job, drawing->vertex_visible, &placer);
}
