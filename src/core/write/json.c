/* The drawing as coordinates. cJSON is not used: it is too slow for millions of numbers. */
#include "core/write/items.h"
#include "core/write/write.h"

/* All of a document but its lists' items fits in this. */
enum { MARKUP_SIZE = 1024 };

static const wf_path_syntax path_arrays = {{"],[", "]],[["}, {3, 5}, ','};

typedef struct {
    const wf_vec3 *points;
    int decimals;
} point_list;

/* Each item of a list is printed with a comma after it; the last becomes the bracket. */
static char *print_points(char *out, const void *source, wf_slice slice) {
    const point_list list = *(const point_list *)source;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 point = list.points[i];
        if (wf_behind_eye(point)) {
            out = WF_PRINT_LITERAL(out, "null,");
            continue;
        }
        out = wf_print_fixed(WF_PRINT_LITERAL(out, "["), point.x, list.decimals);
        out = wf_print_fixed(WF_PRINT_LITERAL(out, ","), point.y, list.decimals);
        out = WF_PRINT_LITERAL(out, "],");
    }
    return out;
}

static char *print_edges(char *out, const void *source, wf_slice slice) {
    const uint32_t *ends = source;
    for (size_t i = slice.begin; i < slice.end; i++) {
        out = wf_print_integer(WF_PRINT_LITERAL(out, "["), ends[2 * i]);
        out = wf_print_integer(WF_PRINT_LITERAL(out, ","), ends[2 * i + 1]);
        out = WF_PRINT_LITERAL(out, "],");
    }
    return out;
}

static char *print_flags(char *out, const void *source, wf_slice slice) {
    const uint8_t *flags = source;
    for (size_t i = slice.begin; i < slice.end; i++)
        out = flags[i] ? WF_PRINT_LITERAL(out, "true,") : WF_PRINT_LITERAL(out, "false,");
    return out;
}

static char *print_paths(char *out, const void *source, wf_slice slice) {
    const wf_path_printer *printer = source;
    if (slice.begin == 0)
        out = wf_print_point(WF_PRINT_LITERAL(out, "[["), printer, slice.begin++);
    out = wf_print_steps(out, printer, slice.begin, slice.end);
    return slice.end == printer->paths->steps.count ? WF_PRINT_LITERAL(out, "]],") : out;
}

static size_t point_size(const wf_scene *scene, int decimals) {
    double largest = wf_max(scene->view->width, scene->view->height);
    for (size_t i = 0; scene->leaves_canvas && i < scene->mesh->vertices.count; i++) {
        wf_vec3 point = scene->points.items[i];
        largest = wf_max(fabs(point.x), wf_max(fabs(point.y), largest));
    }
    return sizeof "[-,-]," - 1 + 2 * wf_fixed_size(largest, decimals);
}

static char *print_vector(char *out, wf_vec3 vector) {
    out = wf_print_exact(WF_PRINT_LITERAL(out, "["), vector.x);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ","), vector.y);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ","), vector.z);
    return WF_PRINT_LITERAL(out, "]");
}

static char *print_camera(char *out, const wf_camera *camera) {
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"camera\":{\"eye\":{\"rho\":"), camera->rho);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"theta\":"), camera->theta);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"phi\":"), camera->phi);
    out = wf_print_exact(WF_PRINT_LITERAL(out, "},\"d\":"), camera->d);
    out = print_vector(WF_PRINT_LITERAL(out, ",\"target\":"), camera->target);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"center\":["), camera->center.x);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ","), camera->center.y);
    out = stpcpy(WF_PRINT_LITERAL(out, "],\"projection\":\""),
                 camera->orthographic ? "orthographic" : "perspective");
    return stpcpy(out, camera->y_up ? "\",\"up\":\"y\"}" : "\",\"up\":\"z\"}");
}

static char *print_mesh(char *out, const wf_mesh *mesh) {
    out = wf_print_integer(WF_PRINT_LITERAL(out, ",\"mesh\":{\"vertices\":"), mesh->vertices.count);
    out = wf_print_integer(WF_PRINT_LITERAL(out, ",\"triangles\":"), wf_mesh_triangle_count(mesh));
    out = print_vector(WF_PRINT_LITERAL(out, ",\"bounds\":["), mesh->bounds.low);
    out = print_vector(WF_PRINT_LITERAL(out, ","), mesh->bounds.high);
    return WF_PRINT_LITERAL(out, "]}");
}

static char *print_head(char *out, const wf_options *options, const wf_scene *scene) {
    out =
        wf_print_side(WF_PRINT_LITERAL(out, "{\"width\":"), scene->view->width, options->precision);
    out = wf_print_side(WF_PRINT_LITERAL(out, ",\"height\":"), scene->view->height,
                        options->precision);
    if (options->fields & WF_FIELD_CAMERA)
        out = print_camera(out, &scene->view->camera);
    return options->fields & WF_FIELD_MESH ? print_mesh(out, scene->mesh) : out;
}

typedef struct {
    unsigned field;
    const char *opening;
    wf_items items;
} list_member;

static char *print_list(wf_context *context, char *out, const list_member *member) {
    out = wf_print_items(context, stpcpy(out, member->opening), &member->items);
    return out ? WF_PRINT_LITERAL(out - (member->items.count > 0), "]") : NULL;
}

bool wf_write_json(wf_context *context, const wf_options *options, const wf_scene *scene,
                   const wf_drawing *drawing, wf_buffer *out) {
    int decimals = options->precision;
    size_t vertices = scene->mesh->vertices.count;
    point_list points = {scene->points.items, decimals};
    wf_path_printer visible, hidden;
    if (!wf_path_printer_init(context, &visible, drawing, &drawing->visible, &path_arrays,
                              decimals) ||
        !wf_path_printer_init(context, &hidden, drawing, &drawing->hidden, &path_arrays, decimals))
        return false;
    size_t step_size = visible.step_size;
    size_t edge_size = sizeof "[,]," - 1 + 2 * wf_fixed_size((double)vertices, 0);
    const list_member lists[] = {
        {WF_FIELD_POINTS,
         ",\"points\":[",
         {print_points, &points, vertices, point_size(scene, decimals)}},
        {WF_FIELD_EDGES,
         ",\"edges\":[",
         {print_edges, drawing->edges.items, drawing->edges.count / 2, edge_size}},
        {WF_FIELD_PATHS,
         ",\"paths\":[",
         {print_paths, &visible, drawing->visible.steps.count, step_size}},
        {options->hidden == WF_HIDDEN_DASH ? WF_FIELD_HIDDEN_PATHS : 0,
         ",\"hidden_paths\":[",
         {print_paths, &hidden, drawing->hidden.steps.count, step_size}},
        {WF_FIELD_VISIBLE,
         ",\"visible\":[",
         {print_flags, drawing->vertex_visible, vertices, sizeof "false," - 1}},
    };
    size_t bound = MARKUP_SIZE;
    for (size_t i = 0; i < WF_COUNT_OF(lists); i++)
        if (options->fields & lists[i].field)
            bound += wf_items_bound(&lists[i].items);
    if (!WF_RESERVE(context, out, bound))
        return false;
    char *end = print_head(out->items, options, scene);
    for (size_t i = 0; end && i < WF_COUNT_OF(lists); i++)
        if (options->fields & lists[i].field)
            end = print_list(context, end, &lists[i]);
    if (end)
        wf_finish_text(context, out, WF_PRINT_LITERAL(end, "}\n"));
    return end != NULL;
}
