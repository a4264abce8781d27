/* What the stages of drawing a view share. draw.c gives their order. */
#ifndef WF_DRAW_JOB_H
#define WF_DRAW_JOB_H

#include "core/arrange/arrange.h"
#include "core/draw/draw.h"
#include "core/hide/cover.h"
#include "core/lines/features.h"
#include "core/regions/regions.h"
#include "core/seams/seams.h"

typedef struct {
    const wf_options *options;
    const wf_model *model;
    const wf_section *section; /* Null if the model is whole */
    wf_wanted wanted;
    wf_drawing *drawing;
    wf_scene *scene; /* the drawing's */
    wf_edge_rule rule;
    bool solid;    /* the faces count */
    bool features; /* are drawn, so the drawn lines also bound the regions */
    bool shadow;   /* its border is drawn, in place of the edges */
    bool hatches;
    bool surveyed; /* the next two have been found */
    wf_hi_z cover;
    wf_seams seams;
    wf_lines lines;
    size_t exposed;      /* so many of the last lines lie where nothing can hide them */
    wf_region_plan plan; /* has no regions if none are wanted */
    wf_surface walls;    /* these two are for without_caps */
    wf_scene uncapped;
} wf_draw_job;

static inline bool wf_has_areas(const wf_draw_job *work) {
    return work->plan.regions.count || work->shadow || work->hatches;
}

static inline bool wf_hides(const wf_draw_job *work) {
    return work->solid && (work->options->hidden != WF_HIDDEN_SHOW || wf_has_areas(work));
}

/* The mesh's own edges. */
bool wf_select_lines(wf_context *context, wf_draw_job *work);

/* Finds the cover for about so many lines, and the seams. */
bool wf_survey_scene(wf_context *context, wf_draw_job *work, size_t lines);

/* Adds the lines that are no edges, such as seams and slices, and clips all to the canvas. */
bool wf_complete_lines(wf_context *context, wf_draw_job *work);

/* Turns the lines into the drawing's layers and regions. */
bool wf_draw_paths(wf_context *context, wf_draw_job *work);

#endif
