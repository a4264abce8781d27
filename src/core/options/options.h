/* The options of a drawing. One table serves the query, the JSON body, the flags and OpenAPI. */
#ifndef WF_OPTIONS_OPTIONS_H
#define WF_OPTIONS_OPTIONS_H

#include "core/base/colour.h"
#include "core/base/text.h"
#include "core/model/mesh.h"

struct cJSON;

typedef enum { WF_LINES_LISTED, WF_LINES_ALL, WF_LINES_FEATURE } wf_line_choice;
typedef enum { WF_HIDDEN_SHOW, WF_HIDDEN_REMOVE, WF_HIDDEN_DASH } wf_hidden;
typedef enum { WF_UNIT_PX, WF_UNIT_MM } wf_canvas_unit;
typedef enum { WF_PERSPECTIVE, WF_ORTHOGRAPHIC } wf_projection;
typedef enum { WF_UP_Z, WF_UP_Y } wf_up;

/* The rows of the table in options/table.c. */
typedef enum {
    WF_OPTION_THETA,
    WF_OPTION_PHI,
    WF_OPTION_RHO,
    WF_OPTION_EYE,
    WF_OPTION_D,
    WF_OPTION_TARGET,
    WF_OPTION_CENTER,
    WF_OPTION_VIEW,
    WF_OPTION_PROJECTION,
    WF_OPTION_UP,
    WF_OPTION_CAMERA,
    WF_OPTION_WIDTH,
    WF_OPTION_HEIGHT,
    WF_OPTION_MARGIN,
    WF_OPTION_UNIT,
    WF_OPTION_PAGE,
    WF_OPTION_SCALE,
    WF_OPTION_LINES,
    WF_OPTION_CREASE,
    WF_OPTION_HIDDEN,
    WF_OPTION_STROKE,
    WF_OPTION_STROKE_WIDTH,
    WF_OPTION_BACKGROUND,
    WF_OPTION_FILL,
    WF_OPTION_TITLE,
    WF_OPTION_PRECISION,
    WF_OPTION_FIELDS,
    WF_OPTION_FORMAT,
    WF_OPTION_VERTICES,
    WF_OPTION_EDGES,
    WF_OPTION_FACES,
    WF_OPTION_COUNT
} wf_option_id;

#define WF_OPTION_BIT(id) ((uint64_t)1 << (id))

/* The ranges of rho and d, and of a canvas's sides. What the view works out keeps to them too, so
 * that an answer's camera is always valid as options. */
#define WF_MIN_DISTANCE 1e-150
#define WF_MAX_DISTANCE 1e150
#define WF_MIN_SIDE 0.01
#define WF_MAX_SIDE 1e7

/* The value of `d` for "fit". */
#define WF_FIT 0.0

typedef enum {
    WF_FORMAT_DETECT,
    WF_FORMAT_JSON,
    WF_FORMAT_OBJ,
    WF_FORMAT_STL,
    WF_FORMAT_PLY,
    WF_FORMAT_OFF,
    WF_FORMAT_GLTF,
    WF_FORMAT_GLB,
    WF_FORMAT_3MF,
} wf_format;

/* Bits of wf_options.fields. */
enum {
    WF_FIELD_CAMERA = 1 << 0,
    WF_FIELD_MESH = 1 << 1,
    WF_FIELD_POINTS = 1 << 2,
    WF_FIELD_EDGES = 1 << 3,
    WF_FIELD_PATHS = 1 << 4,
    WF_FIELD_HIDDEN_PATHS = 1 << 5,
    WF_FIELD_VISIBLE = 1 << 6,
};

/* Zeroed, it has nothing given. */
typedef struct {
    uint64_t given; /* a bit for each option */
    wf_format format;
    wf_text vertices, edges, faces; /* a mesh in the query; `data` is NULL if not given */
    wf_line_choice lines;
    wf_hidden hidden;
    double crease; /* radians */
    wf_canvas_unit unit;
    wf_colour stroke, background, fill;
    double stroke_width;
    wf_text title;
    int precision;
    unsigned fields;

    double theta, phi, rho, d, scale;
    wf_vec3 target;
    wf_vec2 center;
    wf_projection projection;
    wf_up up;
    double width, height, margin;
    int view, page; /* which keyword was given; resolving turns them into angles and sizes */
} wf_options;

static inline bool wf_option_given(const wf_options *options, wf_option_id id) {
    return options->given & WF_OPTION_BIT(id);
}

/* Whether resolved options fix the canvas's size, rather than leave it to a default. */
static inline bool wf_options_give_size(const wf_options *options) {
    return wf_option_given(options, WF_OPTION_WIDTH) ||
           wf_option_given(options, WF_OPTION_HEIGHT) || wf_option_given(options, WF_OPTION_PAGE);
}

/* Sets an option from a query, a form field or a flag. The text is copied if it is kept. */
bool wf_options_set(wf_context *context, wf_options *options, wf_text name, wf_text value);

/* Sets an option from a member of a JSON body; the member's key is the name. */
bool wf_options_set_json(wf_context *context, wf_options *options, const struct cJSON *member);

/* Takes from the body's options whatever `options` does not give or overrule. */
void wf_options_merge(wf_options *options, const wf_options *body);

/* Merges the body's options, then fills in the defaults for this mesh and output. Those that depend
 * on the projected mesh are left to wf_view_choose. `body` may be NULL. */
bool wf_options_resolve(wf_context *context, wf_options *options, const wf_options *body,
                        const wf_mesh *mesh, wf_output output);

#endif
