/* Which dimensions go in which view. Its points are in the mesh's units, from the top left corner
 * of the view, with y down. */
#ifndef WF_DRAFTING_PLAN_H
#define WF_DRAFTING_PLAN_H

#include "core/drafting/markup.h"
#include "core/drafting/measures.h"
#include "core/view/view.h"

/* What is written below or above a view measures its x, and the low bit tells which. */
typedef enum { WF_BELOW, WF_LEFT, WF_ABOVE, WF_RIGHT } wf_side;

/* A distance between two points, written with arrows. */
typedef struct {
    wf_side side;
    wf_vec2 feet[2];
    const char *text;
} wf_linear;

/* A point's distance from the datum. Points with the same one share a line and a number. */
typedef struct {
    wf_vec2 foot;
    double rim;      /* the radius of the hole around it, or 0 */
    double distance; /* with a sign */
    double value;    /* the same in hundredths of a mm */
    const char *text;
} wf_ordinate;

typedef WF_LIST(wf_ordinate) wf_ordinates;

/* Text with a leader, which may point at any one of several targets. */
typedef struct {
    const char *text;
    size_t first_target, target_count;
} wf_callout;

/* A circle, seen along `axis`, which is in the view's coordinates. A point has no radius. */
typedef struct {
    wf_vec2 centre;
    double radius;
    wf_vec3 axis;
    wf_vec2 middle; /* of an arc, the direction of its middle; else zero */
    double spread;  /* how far the arc goes each way, in radians */
} wf_target;

enum { WF_TABLE_COLUMNS = 3 };

typedef WF_LIST(const char *) wf_table_cells;

enum {
    WF_MOST_CALLOUTS = 16,  /* in one view */
    WF_MOST_ORDINATES = 12, /* of holes on one of its sides; more go in a table */
};

/* One view along an axis of the mesh. */
typedef struct {
    const char *name;
    wf_vec3 right, up, toward, corner;
    wf_vec2 size;
    bool shows_hidden, is_section;
    bool outline_only;   /* it draws only the border of the model's shadow */
    wf_vec3 plane;       /* a point on that of a section */
    bool lacks_datum[2]; /* for ordinates below and to the left: it is cut away */

    WF_LIST(wf_linear) linears; /* from the innermost */
    wf_ordinates ordinates[2];  /* below and to the left, in order along the side */
    size_t stations[2];         /* how many of them differ */
    WF_LIST(wf_callout) callouts;
    WF_LIST(wf_target) targets, pitch_circles, centres; /* the last are of arcs and bosses */
    wf_table_cells table; /* a name, x and y for each hole, if they have no ordinates */

    /* The plane of a section, if this view shows where it is. */
    bool has_cut;
    wf_vec2 cut_point, cut_sight;
} wf_elevation;

/* How much is written. A crowded sheet gets less. */
typedef struct {
    size_t callouts, table_rows; /* for each view */
    /* Flat faces, bosses and more radii are written if there is room, and are never owed. A view
     * takes them until it has this many callouts. */
    size_t extras;
} wf_detail;

typedef struct {
    wf_context *context;
    wf_measures *measures;
    wf_elevation views[WF_VIEW_ISO + 1]; /* a section comes last */
    size_t view_count;
    bool is_sheet;                     /* and so owes the dimensions that none of its views shows */
    const struct wf_hole_kinds *holes; /* found the first time that they are planned */
    wf_detail detail;
    double letter;    /* the height of a capital, in the mesh's units */
    wf_vec3 datum;    /* the corner, or the point on a round part's axis, that places are from */
    size_t left_out;  /* dimensions */
    const char *note; /* a dimension that no view can point at, or null */
} wf_plan;

wf_elevation wf_elevation_of(const wf_view *view, wf_box bounds);

/* Notes which lines the view is drawn with. */
void wf_set_lines(wf_elevation *view, const wf_options *options);

/* Whether a face that is edge-on beside the spot is a full line in the view. */
bool wf_is_drawn(wf_plan *plan, const wf_elevation *view, wf_spot *beside);

static inline wf_vec2 wf_project(const wf_elevation *view, wf_vec3 point) {
    wf_vec3 offset = wf_sub(point, view->corner);
    return (wf_vec2){wf_dot(offset, view->right), -wf_dot(offset, view->up)};
}

/* For a view that looks like the front, the right or the top. `rest` is around what is not cut
 * away. */
void wf_make_section(wf_elevation *view, wf_vec3 plane, wf_box whole, wf_box rest);

/* A sheet's section gets only what no other view shows. */
static inline bool wf_is_aside(const wf_plan *plan, const wf_elevation *view) {
    return view->is_section && plan->is_sheet;
}

/* The direction in the mesh that is measured on that side. */
static inline wf_vec3 wf_measured_on(const wf_elevation *view, wf_side side) {
    return side & 1 ? view->up : view->right;
}

/* A corner of the box that is nearest to the side below the view, or to that on its left. */
wf_vec3 wf_nearest_corner(const wf_elevation *view, wf_side side, wf_box box);

/* Levels of detail. The ones before WF_OWED have extras, and WF_BARE has only overall sizes. */
enum { WF_FULLEST = 0, WF_OWED = 2, WF_BARE = 6 };

/* For a canvas that is `area` square letters. */
wf_detail wf_detail_at(int level, double area);

/* Replaces the dimensions of the plan's views. `letter` is in the mesh's units. */
bool wf_plan_dimensions(wf_plan *plan, const wf_options *options, wf_detail detail, double letter);

/* The steps of wf_plan_dimensions. Like a markup's, they leave a failure in the context. */
void wf_plan_holes(wf_plan *plan);
void wf_plan_steps(wf_plan *plan);
void wf_plan_radii(wf_plan *plan);
void wf_plan_flats(wf_plan *plan);
/* Whether an extra ordinate would share a line, or else fit with `gap` letters to the others. */
bool wf_has_room_for(const wf_plan *plan, const wf_elevation *view, wf_side side, wf_vec3 point,
                     double gap);
void wf_plan_ordinate(wf_plan *plan, wf_elevation *view, wf_side side, wf_vec3 point, double rim);
void wf_plan_callout(wf_plan *plan, wf_elevation *view, const char *text);
void wf_plan_target(wf_plan *plan, wf_elevation *view, wf_target target); /* of the last callout */
void wf_clear_ordinates(wf_elevation *view);

#endif
