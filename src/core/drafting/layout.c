/* The aligned views move as one group, which is pushed into a corner of the frame. Each other tile
 * then takes the free place nearest to where it would like to be. Such a place always touches the
 * frame or other tiles, so there are few to try. To spread the views over the sheet, they are
 * padded by as much as still fits, which is found by bisection. */
#include "core/drafting/layout.h"

/* How the tiles that are not aligned are placed, from the best looking to the tightest. */
typedef enum { LEVEL_SECTION, PICTURE_FIRST, TABLES_FIRST, MANNERS } manner;

enum { CORNERS = 3 };

typedef struct {
    wf_page *page;
    wf_vec2 padding; /* of views, besides the clearance */
    wf_box taken[WF_MOST_TILES + 1];
    size_t count;
} packing;

static wf_box room_for(const packing *work, const wf_tile *tile) {
    double least = work->page->clearance, share = tile->role != WF_TILE_TABLE;
    return wf_box_padded(tile->bounds, least + share * work->padding.x,
                         least + share * work->padding.y);
}

/* Whether it is in the frame and overlaps no tile. Touching, give or take rounding, is allowed. */
static bool is_free(const packing *work, wf_box box) {
    box = wf_box_padded(box, -1e-6 * work->page->clearance, -1e-6 * work->page->clearance);
    const wf_box frame = work->page->frame;
    if (box.low.x < frame.low.x || box.low.y < frame.low.y || box.high.x > frame.high.x ||
        box.high.y > frame.high.y)
        return false;
    for (const wf_box *other = work->taken; other < work->taken + work->count; other++)
        if (box.low.x < other->high.x && other->low.x < box.high.x && box.low.y < other->high.y &&
            other->low.y < box.high.y)
            return false;
    return true;
}

/* Moves a view out along its row or column until it is past the boxes that are in its way. */
static wf_vec2 push_out(const wf_tile *tile, wf_box room, const wf_box *others, size_t count) {
    wf_vec2 origin = {0, 0};
    for (const wf_box *other = others; other < others + count; other++) {
        if (tile->column > 0)
            origin.x = wf_max(origin.x, other->high.x - room.low.x);
        else if (tile->column < 0)
            origin.x = wf_min(origin.x, other->low.x - room.high.x);
        else if (other->low.x < room.high.x && room.low.x < other->high.x)
            origin.y = tile->row > 0 ? wf_max(origin.y, other->high.y - room.low.y)
                                     : wf_min(origin.y, other->low.y - room.high.y);
    }
    return origin;
}

/* Gives the aligned views their places around the front view, and returns the box around them. */
static wf_box align(const packing *work) {
    wf_page *page = work->page;
    wf_box placed[WF_MOST_TILES + 1], all = wf_box_empty();
    bool in_row = false, in_column = false;
    for (size_t i = 0; i < page->count && page->tiles[i].role == WF_TILE_ALIGNED; i++) {
        in_row |= page->tiles[i].column != 0;
        in_column |= page->tiles[i].row != 0;
    }
    size_t count = 0;
    if (in_row && in_column)
        placed[count++] = wf_flat_box(0, 0, page->front.x, page->front.y);
    /* The front view, its neighbours, the back view, and then the column. */
    for (int turn = 0; turn < 4; turn++)
        for (size_t i = 0; i < page->count && page->tiles[i].role == WF_TILE_ALIGNED; i++) {
            wf_tile *tile = &page->tiles[i];
            if ((tile->row ? 3 : tile->column < 0 ? 1 : tile->column) != turn)
                continue;
            wf_box room = room_for(work, tile);
            tile->origin = push_out(tile, room, placed, turn ? count : 0);
            placed[count] = wf_box_moved(room, tile->origin);
            all = wf_box_join(all, placed[count++]);
        }
    return all;
}

/* The y that puts a section level with the views that look the same way up, or NaN. */
static double level_for(const wf_page *page, const wf_tile *section) {
    for (const wf_tile *tile = page->tiles; tile->role == WF_TILE_ALIGNED; tile++)
        if (tile->row == section->row)
            return tile->origin.y;
    return NAN;
}

static bool place_freely(packing *work, wf_tile *tile, bool level) {
    const wf_box frame = work->page->frame, room = room_for(work, tile);
    double xs[2 * WF_MOST_TILES + 5] = {frame.high.x - room.high.x, frame.low.x - room.low.x};
    double ys[2 * WF_MOST_TILES + 5] = {frame.low.y - room.low.y, frame.high.y - room.high.y};
    const wf_vec2 wish = {xs[0],
                          level ? level_for(work->page, tile) : ys[tile->role != WF_TILE_PICTURE]};
    size_t count = 2;
    for (const wf_box *other = work->taken; other < work->taken + work->count; other++) {
        xs[count] = other->low.x - room.high.x;
        ys[count++] = other->low.y - room.high.y;
        xs[count] = other->high.x - room.low.x;
        ys[count++] = other->high.y - room.low.y;
    }
    ys[0] = level ? wish.y : ys[0];
    double least = INFINITY;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < (level ? 1 : count); j++) {
            double miss = fabs(xs[i] - wish.x) + fabs(ys[j] - wish.y);
            if (miss < least && is_free(work, wf_box_moved(room, (wf_vec2){xs[i], ys[j]}))) {
                least = miss;
                tile->origin = (wf_vec2){xs[i], ys[j]};
            }
        }
    work->taken[work->count++] = wf_box_moved(room, tile->origin);
    if (tile->role == WF_TILE_PICTURE)
        work->page->miss = least;
    return least < INFINITY;
}

static bool pack_from(packing *work, int corner, manner way) {
    wf_page *page = work->page;
    wf_box group = align(work), frame = page->frame;
    wf_vec2 shift = {corner == 2 ? frame.high.x - group.high.x : frame.low.x - group.low.x,
                     corner == 1 ? frame.high.y - group.high.y : frame.low.y - group.low.y};
    work->taken[0] = page->title_block;
    work->count = 1;
    size_t aligned = 0;
    for (; aligned < page->count && page->tiles[aligned].role == WF_TILE_ALIGNED; aligned++) {
        wf_tile *tile = &page->tiles[aligned];
        tile->origin = wf_step(tile->origin, shift, 1);
        wf_box box = wf_box_moved(room_for(work, tile), tile->origin);
        if (!is_free(work, box))
            return false;
        work->taken[work->count++] = box;
    }
    static const wf_tile_role turns[MANNERS][3] = {
        [LEVEL_SECTION] = {WF_TILE_SECTION, WF_TILE_PICTURE, WF_TILE_TABLE},
        [PICTURE_FIRST] = {WF_TILE_PICTURE, WF_TILE_SECTION, WF_TILE_TABLE},
        [TABLES_FIRST] = {WF_TILE_TABLE, WF_TILE_SECTION, WF_TILE_PICTURE}};
    for (int turn = 0; turn < 3; turn++)
        for (size_t i = aligned; i < page->count; i++)
            if (page->tiles[i].role == turns[way][turn] &&
                !place_freely(work, &page->tiles[i], way == LEVEL_SECTION && turn == 0))
                return false;
    return true;
}

static bool pack_padded(wf_page *page, wf_vec2 padding) {
    packing work = {page, .padding = padding};
    return pack_from(&work, page->packing % CORNERS, (manner)(page->packing / CORNERS));
}

bool wf_pack(wf_page *page) {
    for (page->packing = 0; page->packing < MANNERS * CORNERS; page->packing++)
        if (pack_padded(page, (wf_vec2){0, 0}))
            return true;
    return false;
}

void wf_loosen(wf_page *page) {
    enum { HALVINGS = 7 };
    static const wf_vec2 ways[] = {{1, 1}, {1, 0}, {0, 1}};
    wf_vec2 padding = {0, 0}, size = wf_box_size(page->frame);
    double most_miss = page->miss > 0 ? INFINITY : 0;
    for (size_t i = 0; i < WF_COUNT_OF(ways); i++)
        for (int halving = 0; halving < HALVINGS; halving++) {
            wf_vec2 more = wf_step(padding, ways[i], wf_max(size.x, size.y) / (4 << halving));
            if (pack_padded(page, more) && page->miss <= most_miss)
                padding = more;
        }
    pack_padded(page, padding);
}
