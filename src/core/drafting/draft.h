/* A sheet in the making: its views, and the scale and the places that are chosen for them. */
#ifndef WF_DRAFTING_DRAFT_H
#define WF_DRAFTING_DRAFT_H

#include "core/drafting/layout.h"
#include "core/drafting/tables.h"
#include "core/draw/draw.h"

/* A view on the sheet. */
typedef struct {
    const char *name;
    wf_options options;
    wf_view view; /* aimed at the middle of what it shows, but not yet scaled */
    wf_vec2 size; /* in the mesh's units */
    wf_tile tile;
    wf_model *model;
    const wf_elevation *elevation; /* Null for iso */
    double balloon_room;
    const char *caption;  /* or null */
    wf_markup markups[2]; /* with its callouts to the right, and above */
    int best_markup;      /* which of them looks better */
    wf_markup *markup;    /* the one that fits */
    wf_box box;           /* of the model, on the canvas */
    const wf_drawing *drawing;
} wf_panel;

typedef struct {
    wf_context *context;
    const wf_options *options;
    wf_model *model, *picture, cut; /* what the straight views show, iso, and the section */
    double letter;
    wf_measures measures;
    wf_plan plan;
    wf_kind_rows kinds; /* for the parts list */
    wf_panel panels[WF_VIEW_COUNT + 1];
    size_t panel_count;
    wf_vec2 front; /* the size of the front view, in the mesh's units */

    /* Set by wf_fit_draft. The page's tiles are the panels and then the tables. */
    double scale;
    size_t listed; /* of the kinds */
    wf_page page;
    wf_markup tables[WF_VIEW_COUNT], title_block;
} wf_draft;

static inline bool wf_has_picture(const wf_options *options) {
    return options->views & (WF_VIEWS_AUTO | 1U << WF_VIEW_ISO);
}

/* For a draft that has its measures. It cuts the model if there is to be a section. */
bool wf_add_panels(wf_draft *draft);

/* Chooses the scale and how much to write, and lays the sheet out inside the page's frame. */
bool wf_fit_draft(wf_draft *draft);

/* The plane that cuts through the most holes that no outside view explains. False if none does. */
bool wf_choose_section(const wf_plan *plan, wf_up up, wf_axial *plane);

/* Has the view that best shows where the plane is draw its cutting line. False if none can. */
bool wf_plan_cutting_line(wf_plan *plan, wf_vec3 point, wf_vec3 toward);

#endif
