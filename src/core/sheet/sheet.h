/* A sheet: the canvas and all that is on it. It is all that a picture's writer sees. */
#ifndef WF_SHEET_SHEET_H
#define WF_SHEET_SHEET_H

#include "core/base/colour.h"
#include "core/base/text.h"
#include "core/lines/line.h"
#include "core/paths/pen.h"

/* A line of text. It is lettered with its layer's pen. */
typedef struct {
    wf_text text;
    wf_vec2 start; /* the left end of its baseline, as it is read */
    double height; /* of a capital letter */
    bool turned;   /* it reads from bottom to top */
} wf_label;

/* A circle that some of a layer's points lie on, for writers that have true arcs. */
typedef struct {
    wf_vec2 center;
    double radius;
    double sag; /* how far inside it the middle of its longest chord in the mesh is */
} wf_circle;

typedef struct {
    double width;
    wf_dashes dashes;
} wf_style;

/* The lines and text of one kind. Only a JSON answer has a layer for each part as well. */
typedef struct {
    wf_line_kind kind;
    uint32_t part;
    wf_style style;
    wf_paths paths;
    WF_LIST(wf_label) labels;
} wf_layer;

typedef WF_LIST(wf_layer) wf_layers;

/* Where one part shows in one colour: closed paths, filled by the non-zero winding rule. */
typedef struct {
    uint32_t part;
    wf_colour colour;
    wf_paths loops;
} wf_region;

typedef WF_LIST(wf_region) wf_regions;

/* Faces to be lit, which a raster has in place of regions. Only raster/ looks into the scene. */
typedef struct {
    const struct wf_scene *scene;
    wf_vec2 origin; /* of the scene's viewport */
    double crease;  /* faces that meet at less than this angle are shaded as one */
    wf_colour fill;
    const wf_colour *run_fills; /* in place of `fill`, one for each run of the mesh; or null */
    wf_vec3 light; /* a unit vector toward it, in eye space; 0 for over the eye's left shoulder */
} wf_shading;

struct wf_sheet;

/* A loop of frames, of which the sheet is the first. The others are drawn as they come to be
 * written, so that a long loop needs no more memory than a short one. */
typedef struct {
    size_t frame_count; /* 0 for a still picture */
    size_t frame;       /* which of them this sheet is */
    double period;      /* seconds for the whole loop */
    /* Makes a later frame, with the first one's size and colours. All that it allocates is freed
     * once that frame is written. */
    bool (*draw)(wf_context *context, const void *source, size_t frame, struct wf_sheet *sheet);
    const void *source;
    bool side_by_side; /* each is too little work to share out, so each thread draws its own */
} wf_animation;

/* From the bottom up: the background, shadings or regions, hidden lines, and the other layers. */
typedef struct wf_sheet {
    double width, height;
    bool in_mm;    /* else in pixels */
    int precision; /* decimals of a coordinate */
    wf_text title;
    wf_colour background, ink;
    wf_style styles[WF_LINE_KIND_COUNT]; /* that new layers get */
    WF_LIST(wf_shading) shadings;
    wf_regions regions;
    wf_layers layers; /* by kind, then by part */
    WF_LIST(wf_circle) circles;
    wf_animation animation;
} wf_sheet;

constexpr double WF_PIXELS_PER_MM = 96 / 25.4;

/* False for NaN too, as a point behind the eye is. */
static inline bool wf_is_on_sheet(const wf_sheet *sheet, wf_vec3 point) {
    return point.x >= 0 && point.x <= sheet->width && point.y >= 0 && point.y <= sheet->height;
}

static inline bool wf_is_last_frame(const wf_sheet *sheet) {
    return sheet->animation.frame + 1 >= sheet->animation.frame_count;
}

static inline bool wf_layer_is_empty(const wf_layer *layer) {
    return !layer->paths.steps.count && !layer->labels.count;
}

static inline bool wf_region_shows(const wf_region *region) {
    return region->colour.alpha && region->loops.steps.count;
}

/* Smoothing the edges of two neighbours apart lets the background through between them, unless each
 * is stroked in its own colour too. A rim would show through a colour that is not opaque. */
static inline bool wf_region_needs_rim(const wf_sheet *sheet, const wf_region *region) {
    return sheet->regions.count > 1 && region->colour.alpha == 255;
}

/* The name that answers use for it. */
const char *wf_line_kind_name(wf_line_kind kind);

/* The layer of that kind and part, added if there is none. Null on failure. Adding a layer moves
 * the others. */
wf_layer *wf_sheet_layer(wf_context *context, wf_sheet *sheet, wf_line_kind kind, uint32_t part);

/* The first layer of that kind, or null. */
const wf_layer *wf_sheet_find(const wf_sheet *sheet, wf_line_kind kind);

/* Adds a view's layers and regions, with the corner of its viewport at `origin`. */
bool wf_sheet_place(wf_context *context, wf_sheet *sheet, wf_layers layers, wf_regions regions,
                    wf_vec2 origin);

#endif
