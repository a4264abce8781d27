/* The drawing as coordinates. cJSON is not used: it is too slow for millions of numbers. */
#include "core/options/table.h"
#include "core/write/items.h"
#include "core/write/json_facts.h"
#include "core/write/write.h"

/* All of a document but its lists' items fits in this. */
enum { MARKUP_SIZE = 1024, EXACT_SIZE = sizeof "-0.0000012345678901234567," };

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

static size_t point_size(const wf_sheet *sheet, const wf_scene *scene) {
    double largest = wf_max(sheet->width, sheet->height);
    for (size_t i = 0; scene->leaves_canvas && i < scene->mesh->vertices.count; i++) {
        wf_vec3 point = scene->points.items[i];
        largest = wf_max(fabs(point.x), wf_max(fabs(point.y), largest));
    }
    return sizeof "[-,-]," - 1 + 2 * wf_fixed_size(largest, sheet->precision);
}

static char *print_vector(char *out, wf_vec3 vector) {
    out = wf_print_exact(WF_PRINT_LITERAL(out, "["), vector.x);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ","), vector.y);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ","), vector.z);
    return WF_PRINT_LITERAL(out, "]");
}

static char *print_vertices(char *out, const void *source, wf_slice slice) {
    for (size_t i = slice.begin; i < slice.end; i++)
        out = WF_PRINT_LITERAL(print_vector(out, ((const wf_vec3 *)source)[i]), ",");
    return out;
}

static char *print_depths(char *out, const void *source, wf_slice slice) {
    const wf_scene *scene = source;
    for (size_t i = slice.begin; i < slice.end; i++) {
        wf_vec3 eye = wf_view_to_eye(scene->view, scene->mesh->vertices.items[i]);
        out = WF_PRINT_LITERAL(wf_print_exact(out, scene->view->camera.rho - eye.z), ",");
    }
    return out;
}

static char *print_camera(char *out, const wf_view *view) {
    const wf_camera *camera = &view->camera;
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"camera\":{\"eye\":{\"rho\":"), camera->rho);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"theta\":"), camera->theta);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"phi\":"), camera->phi);
    out = wf_print_exact(WF_PRINT_LITERAL(out, "},\"d\":"), camera->d);
    out = print_vector(WF_PRINT_LITERAL(out, ",\"target\":"), camera->target);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ",\"center\":["), camera->center.x);
    out = wf_print_exact(WF_PRINT_LITERAL(out, ","), camera->center.y);
    out = stpcpy(WF_PRINT_LITERAL(out, "],\"projection\":\""),
                 camera->orthographic ? "orthographic" : "perspective");
    out = stpcpy(WF_PRINT_LITERAL(out, "\",\"up\":\""),
                 wf_option_table[WF_OPTION_UP].words[view->up_axis]);
    return WF_PRINT_LITERAL(out, "\"}");
}

static char *print_mesh(char *out, const wf_mesh *mesh) {
    out = wf_print_integer(WF_PRINT_LITERAL(out, ",\"mesh\":{\"vertices\":"), mesh->vertices.count);
    out = wf_print_integer(WF_PRINT_LITERAL(out, ",\"triangles\":"), wf_mesh_triangle_count(mesh));
    out = print_vector(WF_PRINT_LITERAL(out, ",\"bounds\":["), mesh->bounds.low);
    out = print_vector(WF_PRINT_LITERAL(out, ","), mesh->bounds.high);
    return WF_PRINT_LITERAL(out, "]}");
}

static char *print_head(char *out, const wf_sheet *sheet, const wf_report *report) {
    out = wf_print_side(WF_PRINT_LITERAL(out, "{\"width\":"), sheet->width, sheet->precision);
    out = wf_print_side(WF_PRINT_LITERAL(out, ",\"height\":"), sheet->height, sheet->precision);
    if (report->fields & WF_FIELD_CAMERA)
        out = print_camera(out, report->scene.view);
    return report->fields & WF_FIELD_MESH ? print_mesh(out, report->scene.mesh) : out;
}

typedef struct {
    unsigned field;
    const char *opening;
    wf_items items;
} list_member;

static char *print_list(wf_context *context, char *out, const list_member *member) {
    out = wf_print_items(context, stpcpy(out, member->opening), &member->items);
    return out ? WF_PRINT_LITERAL(out - (member->items.count > 0), "]") : nullptr;
}

/* The paths of all layers of visible model lines, or of hidden ones, as one list. */
static bool gather_paths(wf_context *context, const wf_sheet *sheet, bool hidden, wf_paths *paths) {
    *paths = (wf_paths){};
    for (size_t i = 0, found = 0; i < sheet->layers.count; i++) {
        const wf_layer *layer = &sheet->layers.items[i];
        if (hidden ? layer->kind != WF_LINE_HIDDEN : !wf_is_model_line(layer->kind))
            continue;
        if (++found == 1) {
            *paths = layer->paths; /* borrowed, since one layer alone needs no copy */
            continue;
        }
        if (found == 2) {
            wf_paths first = *paths;
            *paths = (wf_paths){};
            if (!wf_paths_append(context, paths, &first, (wf_vec2){0, 0}))
                return false;
        }
        if (!wf_paths_append(context, paths, &layer->paths, (wf_vec2){0, 0}))
            return false;
    }
    return true;
}

/* The head and the long lists, for which room is taken just once. */
static bool put_bulk(wf_context *context, const wf_sheet *sheet, const wf_report *report,
                     wf_buffer *out) {
    const wf_scene *scene = &report->scene;
    int decimals = sheet->precision;
    size_t vertices = scene->mesh->vertices.count;
    point_list points = {scene->points.items, decimals};
    wf_paths visible_paths, hidden_paths;
    wf_path_printer visible, hidden;
    if (!gather_paths(context, sheet, false, &visible_paths) ||
        !gather_paths(context, sheet, true, &hidden_paths) ||
        !wf_path_printer_init(context, &visible, sheet, &visible_paths, &path_arrays) ||
        !wf_path_printer_init(context, &hidden, sheet, &hidden_paths, &path_arrays))
        return false;
    size_t step_size = visible.step_size;
    size_t edge_size = sizeof "[,]," - 1 + 2 * wf_fixed_size((double)vertices, 0);
    const list_member lists[] = {
        {WF_FIELD_POINTS,
         ",\"points\":[",
         {print_points, &points, vertices, point_size(sheet, scene)}},
        {WF_FIELD_EDGES,
         ",\"edges\":[",
         {print_edges, report->edges.items, report->edges.count / 2, edge_size}},
        {WF_FIELD_PATHS,
         ",\"paths\":[",
         {print_paths, &visible, visible_paths.steps.count, step_size}},
        {wf_sheet_find(sheet, WF_LINE_HIDDEN) ? WF_FIELD_HIDDEN_PATHS : 0,
         ",\"hidden_paths\":[",
         {print_paths, &hidden, hidden_paths.steps.count, step_size}},
        {WF_FIELD_VISIBLE,
         ",\"visible\":[",
         {print_flags, report->vertex_visible, vertices, sizeof "false," - 1}},
        {WF_FIELD_VERTICES,
         ",\"vertices\":[",
         {print_vertices, scene->mesh->vertices.items, vertices, 3 * (size_t)EXACT_SIZE}},
        {WF_FIELD_DEPTH, ",\"depth\":[", {print_depths, scene, vertices, EXACT_SIZE}},
    };
    size_t bound = MARKUP_SIZE;
    for (size_t i = 0; i < WF_COUNT_OF(lists); i++)
        if (report->fields & lists[i].field)
            bound += wf_items_bound(&lists[i].items);
    if (!WF_RESERVE(context, out, bound))
        return false;
    char *end = print_head(out->items, sheet, report);
    for (size_t i = 0; end && i < WF_COUNT_OF(lists); i++)
        if (report->fields & lists[i].field)
            end = print_list(context, end, &lists[i]);
    return wf_keep_up_to(out, end);
}

static bool put_layer(const wf_json *json, const wf_sheet *sheet, const wf_parts *parts,
                      const wf_layer *layer) {
    bool has_part = layer->kind <= WF_LINE_HIDDEN && layer->part < parts->list.count;
    wf_json_string(json, "{\"kind\":", wf_text_of(wf_line_kind_name(layer->kind)));
    wf_json_string(json,
                   ",\"part\":", has_part ? parts->list.items[layer->part].name : (wf_text){});
    wf_path_printer printer;
    if (!wf_path_printer_init(json->context, &printer, sheet, &layer->paths, &path_arrays))
        return false;
    list_member paths = {
        0, ",\"paths\":[", {print_paths, &printer, layer->paths.steps.count, printer.step_size}};
    char *at = wf_room_for(json->context, json->out, wf_items_bound(&paths.items) + MARKUP_SIZE);
    if (!at || !wf_keep_up_to(json->out, print_list(json->context, at, &paths)))
        return false;
    wf_json_raw(json, "},");
    return !wf_failed(json->context);
}

bool wf_write_json(wf_context *context, const wf_sheet *sheet, const wf_report *report,
                   wf_buffer *out) {
    const wf_json json = {context, out, sheet->precision};
    if (!put_bulk(context, sheet, report, out))
        return false;
    if (report->fields & WF_FIELD_LAYERS) {
        wf_json_raw(&json, ",\"layers\":[");
        for (size_t i = 0; i < sheet->layers.count; i++)
            if (sheet->layers.items[i].paths.steps.count &&
                !put_layer(&json, sheet, &report->scene.mesh->parts, &sheet->layers.items[i]))
                return false;
        wf_json_end_list(&json);
    }
    wf_json_facts(&json, sheet, report);
    wf_json_raw(&json, "}\n");
    wf_finish_text(context, out, out->items + out->count);
    return !wf_failed(context);
}
