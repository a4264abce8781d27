/* Merges a body's options under a query's, and fills in the defaults. */
#include "core/options/table.h"

#define BIT(name) WF_OPTION_BIT(WF_OPTION_##name)
#define GIVEN(options, name) wf_option_given(options, WF_OPTION_##name)

/* A query's option also wins over those in the body that say the same thing another way. */
static uint64_t overruled_by(const wf_options *query) {
    uint64_t overruled = query->given;
    if (GIVEN(query, VIEW))
        overruled |= BIT(THETA) | BIT(PHI) | BIT(PROJECTION);
    if (GIVEN(query, D))
        overruled |= BIT(SCALE);
    if (GIVEN(query, PAGE))
        overruled |= BIT(WIDTH) | BIT(HEIGHT) | BIT(UNIT);
    if (GIVEN(query, WIDTH) || GIVEN(query, HEIGHT) ||
        (GIVEN(query, UNIT) && query->unit == WF_UNIT_PX))
        overruled |= BIT(PAGE);
    return overruled;
}

void wf_options_merge(wf_options *options, const wf_options *body) {
    uint64_t taken = body->given & ~overruled_by(options);
    for (size_t id = 0; id < WF_OPTION_COUNT; id++) {
        const wf_option *option = &wf_option_table[id];
        if (taken & WF_OPTION_BIT(id))
            memcpy((char *)options + option->offset, (const char *)body + option->offset,
                   option->size);
    }
    options->given |= taken;
    /* Even if its size is overruled, the body's page says what its other lengths are in. */
    if (GIVEN(body, PAGE) && !GIVEN(options, UNIT))
        options->unit = WF_UNIT_MM;
}

static bool resolve_page(wf_context *context, wf_options *options) {
    static const wf_vec2 portrait[] = {{148, 210}, {210, 297}, {297, 420},  {215.9, 279.4},
                                       {420, 594}, {594, 841}, {841, 1189}, {279.4, 431.8}};
    wf_vec2 size = portrait[options->page / 2];
    if (options->page % 2)
        size = (wf_vec2){size.y, size.x};
    if (GIVEN(options, UNIT) && options->unit != WF_UNIT_MM)
        return wf_fail_option(context, "unit", "a page is measured in mm: leave out unit or page");
    bool other_width = GIVEN(options, WIDTH) && options->width != size.x;
    if (other_width || (GIVEN(options, HEIGHT) && options->height != size.y)) {
        const char *side = other_width ? "width" : "height";
        return wf_fail_option(context, side, "page and %s disagree: leave one of them out", side);
    }
    options->unit = WF_UNIT_MM;
    options->width = size.x;
    options->height = size.y;
    return true;
}

static void resolve_size(wf_options *options, const wf_mesh *mesh) {
    if (!GIVEN(options, WIDTH))
        options->width = GIVEN(options, HEIGHT)           ? options->height
                         : mesh->source == WF_SOURCE_FILE ? 800
                                                          : 300;
    if (!GIVEN(options, HEIGHT))
        options->height = options->width;
}

wf_vec2 wf_view_angles(wf_named_view view) {
    static const wf_vec2 angles[WF_VIEW_COUNT] = {
        [WF_VIEW_FRONT] = {-WF_PI / 2, WF_PI / 2},
        [WF_VIEW_BACK] = {WF_PI / 2, WF_PI / 2},
        [WF_VIEW_LEFT] = {WF_PI, WF_PI / 2},
        [WF_VIEW_RIGHT] = {0, WF_PI / 2},
        [WF_VIEW_TOP] = {-WF_PI / 2, 0},
        [WF_VIEW_BOTTOM] = {-WF_PI / 2, WF_PI},
        [WF_VIEW_ISO] = {-WF_PI / 4, 0.9553166181245093}, /* acos(1 / sqrt(3)) */
    };
    return angles[view];
}

double wf_model_millimetres(const wf_options *options, const wf_mesh *mesh) {
    static const double millimetres[] = {0.001, 1, 10, 1000, 25.4, 304.8};
    return GIVEN(options, MODEL_UNIT) ? millimetres[options->model_unit] : mesh->millimetres;
}

void wf_options_aim(wf_options *options, const wf_mesh *mesh) {
    const wf_camera classic = wf_camera_default();
    if (!GIVEN(options, TARGET))
        options->target = GIVEN(options, RHO) ? classic.target : wf_box_middle(mesh->bounds);
    if (!GIVEN(options, RHO)) {
        /* 3 sqrt(3) diagonals, in a form that is exactly 18 for the cube. */
        wf_vec3 size = wf_sub(mesh->bounds.high, mesh->bounds.low);
        double rho = sqrt(27 * wf_dot(size, size));
        options->rho = mesh->source == WF_SOURCE_SHAPE || rho < WF_MIN_DISTANCE ? classic.rho : rho;
    }
}

static void resolve_camera(wf_options *options, const wf_mesh *mesh) {
    const wf_camera classic = wf_camera_default();
    bool named = GIVEN(options, VIEW), shape = mesh->source == WF_SOURCE_SHAPE;
    if (!GIVEN(options, THETA))
        options->theta = named                            ? wf_view_angles(options->view).x
                         : mesh->source == WF_SOURCE_FILE ? -WF_PI / 3
                                                          : classic.theta;
    if (!GIVEN(options, PHI))
        options->phi = named ? wf_view_angles(options->view).y : classic.phi;
    if (!GIVEN(options, PROJECTION))
        options->projection = named ? WF_ORTHOGRAPHIC : WF_PERSPECTIVE;
    if (!GIVEN(options, UP))
        options->up = mesh->y_up ? WF_UP_Y : WF_UP_Z;
    if (!GIVEN(options, D))
        options->d = shape ? classic.d * wf_min(options->width, options->height) / 300 : WF_FIT;
    /* A fit to the first frame alone would crop the others. */
    if (options->spin && (!GIVEN(options, D) || options->d == WF_FIT))
        options->d = WF_ORBIT;
    wf_options_aim(options, mesh);
}

static void resolve_lines(wf_options *options, const wf_mesh *mesh) {
    /* A sheet shows a part, whatever its mesh came from. */
    bool part = mesh->source == WF_SOURCE_FILE || (options->views && mesh->corners.count);
    bool solid = options->fill.alpha || options->highlight.data || options->hatch > 0 ||
                 options->slices.number > 0 || GIVEN(options, SECTION);
    if (!GIVEN(options, LINES))
        options->lines = part || GIVEN(options, SECTION) ? WF_LINES_FEATURE
                         : mesh->edges.count             ? WF_LINES_LISTED
                                                         : WF_LINES_ALL;
    if (!GIVEN(options, CREASE))
        options->crease = part ? WF_CREASE_AUTO : WF_PI / 6;
    if (!GIVEN(options, HIDDEN))
        options->hidden = part || solid ? WF_HIDDEN_REMOVE : WF_HIDDEN_SHOW;
    /* A plain wireframe for the screen is asked for to see every edge, and has no pen to spare. */
    bool plain = options->lines <= WF_LINES_ALL && options->hidden == WF_HIDDEN_SHOW &&
                 options->unit == WF_UNIT_PX;
    if (!GIVEN(options, MERGE))
        options->merge = part && !plain ? options->stroke_width / 4 : 0;
    if (!GIVEN(options, MIN_LENGTH))
        options->min_length = part && !plain ? options->stroke_width / 2 : 0;
    options->fitted_dashes = part && options->unit == WF_UNIT_MM;
}

static void resolve_style(wf_options *options, wf_medium medium) {
    static const wf_colour ink = {0x11, 0x11, 0x11, 255, "#111"}, none = {.text = "none"},
                           white = {255, 255, 255, 255, "white"},
                           orange = {255, 165, 0, 255, "orange"};
    bool mm = options->unit == WF_UNIT_MM;
    if (!GIVEN(options, FILL))
        options->fill = none;
    if (!GIVEN(options, HIGHLIGHT_FILL))
        options->highlight_fill = orange;
    if (!GIVEN(options, STROKE))
        options->stroke = ink;
    if (!GIVEN(options, BACKGROUND))
        options->background = mm && !(options->views && medium == WF_FOR_RASTER) ? none : white;
    if (!GIVEN(options, STROKE_WIDTH))
        options->stroke_width = mm ? 0.35 : 1;
    if (!GIVEN(options, OUTLINE_WIDTH))
        options->outline_width = options->stroke_width;
}

static void resolve_answer(wf_options *options, wf_medium medium) {
    if (!GIVEN(options, PERIOD))
        options->period = 6;
    if (!GIVEN(options, DIMENSIONS))
        options->dimensions = options->views ? WF_DIMENSIONS_ALL : WF_DIMENSIONS_NONE;
    if (!GIVEN(options, PRECISION))
        options->precision = medium == WF_FOR_DATA ? 6 : options->unit == WF_UNIT_MM ? 3 : 2;
    if (!GIVEN(options, FIELDS))
        options->fields = WF_FIELD_MESH | WF_FIELD_PATHS |
                          (options->views ? 0 : WF_FIELD_CAMERA | WF_FIELD_POINTS | WF_FIELD_EDGES);
    if (options->fields & WF_FIELD_PATHS)
        options->fields |= WF_FIELD_HIDDEN_PATHS;
}

static bool resolve_canvas(wf_context *context, wf_options *options, const wf_mesh *mesh,
                           wf_medium medium) {
    enum { A4_LANDSCAPE = 3 };
    bool paper = medium == WF_FOR_PAPER || options->views;
    if (paper && GIVEN(options, UNIT) && options->unit != WF_UNIT_MM)
        return wf_fail_option(context, "unit", "unit=px cannot go with %s, which is measured in mm",
                              options->views ? "views" : "a PDF or a DXF");
    if (paper)
        options->unit = WF_UNIT_MM;
    if (GIVEN(options, PAGE))
        return resolve_page(context, options);
    if (options->views && !wf_options_give_size(options)) {
        options->page = A4_LANDSCAPE;
        return resolve_page(context, options);
    }
    resolve_size(options, mesh);
    return true;
}

bool wf_options_resolve(wf_context *context, wf_options *options, const wf_options *body,
                        const wf_mesh *mesh, wf_medium medium) {
    if (body && body->given)
        wf_options_merge(options, body);
    if (!resolve_canvas(context, options, mesh, medium))
        return false;
    resolve_camera(options, mesh);
    resolve_style(options, medium);
    resolve_lines(options, mesh);
    resolve_answer(options, medium);
    return true;
}
