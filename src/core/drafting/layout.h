/* Finds places in the frame for the tiles of a sheet. */
#ifndef WF_DRAFTING_LAYOUT_H
#define WF_DRAFTING_LAYOUT_H

#include "core/drafting/markup.h"

typedef enum {
    WF_TILE_ALIGNED, /* in the front view's row or column */
    WF_TILE_PICTURE, /* anywhere, but best at the top right */
    WF_TILE_SECTION, /* anywhere, but best level with its row */
    WF_TILE_TABLE,   /* anywhere, but best over the title block */
} wf_tile_role;

typedef struct {
    wf_tile_role role;
    int column, row; /* from the front view, rightward and downward */
    wf_box bounds;   /* around its origin */
    wf_vec2 origin;  /* the result */
} wf_tile;

enum { WF_MOST_TILES = 16 };

typedef struct {
    wf_box frame, title_block;
    wf_vec2 front;                /* the size of the front view, even if it is not drawn */
    double clearance;             /* the least around each tile */
    wf_tile tiles[WF_MOST_TILES]; /* the aligned ones first */
    size_t count;
    int packing; /* which way of packing them succeeded */
    double miss; /* how far the picture is from the top right corner */
} wf_page;

/* Places the tiles close together. False if they do not fit. */
bool wf_pack(wf_page *page);

/* For tiles that do fit: shares the spare room out among the views. */
void wf_loosen(wf_page *page);

#endif
