/* The options of a drawing. One table serves the query, the JSON body, the flags and OpenAPI. */
#ifndef WF_OPTIONS_OPTIONS_H
#define WF_OPTIONS_OPTIONS_H

#include "core/base/colour.h"
#include "core/base/text.h"
#include "core/model/mesh.h"

struct cJSON;

typedef enum { WF_LINES_LISTED, WF_LINES_ALL, WF_LINES_FEATURE, WF_LINES_OUTLINE } wf_line_choice;
typedef enum { WF_HIDDEN_SHOW, WF_HIDDEN_REMOVE, WF_HIDDEN_DASH } wf_hidden;
typedef enum { WF_UNIT_PX, WF_UNIT_MM } wf_canvas_unit;
typedef enum { WF_PERSPECTIVE, WF_ORTHOGRAPHIC } wf_projection;
typedef enum { WF_UP_Z, WF_UP_Y, WF_UP_X, WF_UP_MINUS_X, WF_UP_MINUS_Y, WF_UP_MINUS_Z } wf_up;
typedef enum { WF_TANGENT_SHOW, WF_TANGENT_REMOVE } wf_tangent;
typedef enum { WF_THIRD_ANGLE, WF_FIRST_ANGLE } wf_sheet_layout;
typedef enum { WF_DIMENSIONS_NONE, WF_DIMENSIONS_OVERALL, WF_DIMENSIONS_ALL } wf_dimensions;

typedef enum {
    WF_VIEW_FRONT,
    WF_VIEW_BACK,
    WF_VIEW_LEFT,
    WF_VIEW_RIGHT,
    WF_VIEW_TOP,
    WF_VIEW_BOTTOM,
    WF_VIEW_ISO,
    WF_VIEW_COUNT
} wf_named_view;

/* The bit of `views` for "auto". */
enum { WF_VIEWS_AUTO = 1 << WF_VIEW_COUNT };

/* The rows of the table in options/table.c. */
typedef enum {
    /* The view */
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
    WF_OPTION_SPIN,
    WF_OPTION_PERIOD,
    /* The sheet */
    WF_OPTION_WIDTH,
    WF_OPTION_HEIGHT,
    WF_OPTION_MARGIN,
    WF_OPTION_UNIT,
    WF_OPTION_PAGE,
    WF_OPTION_SCALE,
    WF_OPTION_VIEWS,
    WF_OPTION_LAYOUT,
    WF_OPTION_DIMENSIONS,
    WF_OPTION_TITLE,
    WF_OPTION_BLOCK,
    WF_OPTION_LABELS,
    WF_OPTION_AXES,
    WF_OPTION_MARKS,
    WF_OPTION_BALLOONS,
    WF_OPTION_PRECISION,
    WF_OPTION_FIELDS,
    /* The style */
    WF_OPTION_LINES,
    WF_OPTION_CREASE,
    WF_OPTION_TANGENT,
    WF_OPTION_HIDDEN,
    WF_OPTION_MERGE,
    WF_OPTION_MIN_LENGTH,
    WF_OPTION_SLICES,
    WF_OPTION_HATCH,
    WF_OPTION_LIGHT,
    WF_OPTION_STROKE,
    WF_OPTION_STROKE_WIDTH,
    WF_OPTION_OUTLINE_WIDTH,
    WF_OPTION_BACKGROUND,
    WF_OPTION_FILL,
    WF_OPTION_HIGHLIGHT,
    WF_OPTION_HIGHLIGHT_FILL,
    /* The model */
    WF_OPTION_FORMAT,
    WF_OPTION_MODEL_UNIT,
    WF_OPTION_VERTICES,
    WF_OPTION_EDGES,
    WF_OPTION_FACES,
    WF_OPTION_ONLY,
    WF_OPTION_OMIT,
    WF_OPTION_EXPLODE,
    WF_OPTION_MOVE,
    WF_OPTION_SECTION,
    WF_OPTION_COUNT
} wf_option_id;

static_assert(WF_OPTION_COUNT <= 64, "each has a bit");
#define WF_OPTION_BIT(id) ((uint64_t)1 << (id))

/* The ranges of rho and d, and of a canvas's sides. What the view works out keeps to them too, so
 * that an answer's camera is always valid as options. */
constexpr double WF_MIN_DISTANCE = 1e-150;
constexpr double WF_MAX_DISTANCE = 1e150;
constexpr double WF_MIN_SIDE = 0.01;
constexpr double WF_MAX_SIDE = 1e7;

/* An option that takes a number or a word keeps its first word as -1, its second as -2. */
constexpr double WF_FIT = -1.0;
constexpr double WF_ORBIT = -2.0;
constexpr double WF_CREASE_AUTO = -1.0;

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
    WF_FORMAT_STEP,
    WF_FORMAT_IGES,
    WF_FORMAT_ZIP,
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
    WF_FIELD_VERTICES = 1 << 7,
    WF_FIELD_DEPTH = 1 << 8,
    WF_FIELD_LAYERS = 1 << 9,
    WF_FIELD_PARTS = 1 << 10,
    WF_FIELD_MARKS = 1 << 11,
    WF_FIELD_SECTION = 1 << 12,
    WF_FIELD_HOLES = 1 << 13,
    WF_FIELD_VIEWS = 1 << 14,
    WF_FIELD_TEXTS = 1 << 15,
};

/* A number along one of the mesh's axes, as in "x:40". Either may be left out. */
typedef struct {
    int axis; /* 0 to 2 for x to z, or -1 */
    int has_number;
    double number;
} wf_axial;

/* Zeroed, it has nothing given. A text's `data` is null if it is not given. */
typedef struct {
    uint64_t given; /* a bit for each option */

    /* The view */
    double theta, phi, rho, d;
    wf_vec3 target;
    wf_vec2 center;
    wf_named_view view;
    wf_projection projection;
    wf_up up;
    int spin;
    double period;

    /* The sheet */
    double width, height, margin, scale;
    wf_canvas_unit unit;
    int page;       /* which keyword was given; resolving turns it into a size */
    unsigned views; /* a bit for each wf_named_view, and WF_VIEWS_AUTO */
    wf_sheet_layout layout;
    wf_dimensions dimensions;
    wf_text title, block, labels, marks;
    double axes;
    int balloons, precision;
    unsigned fields;

    /* The style */
    wf_line_choice lines;
    wf_hidden hidden;
    wf_tangent tangent;
    double crease; /* radians, or WF_CREASE_AUTO */
    double merge, min_length, hatch;
    bool fitted_dashes; /* no option sets it: see wf_dashes */
    wf_axial slices;
    wf_vec2 light; /* theta and phi */
    double stroke_width, outline_width;
    wf_colour stroke, background, fill, highlight_fill;
    wf_text highlight;

    /* The model */
    wf_format format;
    int model_unit; /* which keyword was given: see wf_model_millimetres */
    wf_text vertices, edges, faces;
    wf_text only, omit, move;
    double explode;
    wf_axial section;
} wf_options;

/* Whether `fill` is "model". Its channels are then the grey of parts that have no colour. */
static inline bool wf_is_model_fill(const wf_colour *fill) {
    return strcmp(fill->text, "model") == 0;
}

/* The angle for what cannot use recovered edges, such as shading. */
static inline double wf_crease_angle(const wf_options *options) {
    return options->crease == WF_CREASE_AUTO ? WF_PI / 6 : options->crease;
}

/* How many millimetres one of the mesh's units is; 0 if neither the options nor the file say. */
double wf_model_millimetres(const wf_options *options, const wf_mesh *mesh);

/* Canvas units for each mesh unit at a `scale` of 1. */
static inline double wf_scale_unit(const wf_options *options, const wf_mesh *mesh) {
    double millimetres = wf_model_millimetres(options, mesh);
    return options->unit == WF_UNIT_MM && millimetres > 0 ? millimetres : 1;
}

/* A named view's theta and phi. */
wf_vec2 wf_view_angles(wf_named_view view);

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

/* What an answer is for, as far as defaults go. */
typedef enum { WF_FOR_SCREEN, WF_FOR_RASTER, WF_FOR_PAPER, WF_FOR_DATA } wf_medium;

/* Merges the body's options, then fills in the defaults for this mesh and medium. Those that depend
 * on the projected mesh are left to wf_view_choose. `body` may be null. */
bool wf_options_resolve(wf_context *context, wf_options *options, const wf_options *body,
                        const wf_mesh *mesh, wf_medium medium);

/* Sets the default target and rho again, for a mesh that has changed since it was resolved. */
void wf_options_aim(wf_options *options, const wf_mesh *mesh);

#endif
