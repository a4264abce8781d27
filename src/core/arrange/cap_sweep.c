/* Triangulation by a plane sweep, after Bentley and Ottmann.
 *
 * The sweep line keeps the edges that it crosses in order. The gap to the right of each belongs to
 * a solid or to none, by the non-zero winding rule for each shell. Two neighbours change places
 * only if they are clearly the wrong way round where the first of them ends. So each pair does it
 * at most once, and rounding can cost a sliver but never derail the sweep.
 *
 * Triangles fill the bays between walls: the edges with another solid on each side, and fences. */
#include "core/arrange/cap_sweep.h"

#include "core/arrange/cap_edges.h"
#include "core/base/queue.h"
#include "core/surface/polygon.h"

typedef wf_cap_edge edge;
typedef wf_cap_event event;

typedef struct {
    wf_context *context;
    const wf_shell *shells;
    const uint32_t *ranks;
    double slack, y;

    wf_cap_edges edges;
    wf_cap_events events;
    wf_queue crossings; /* of edges with their right neighbours; some are out of date */
    wf_indices order;
    int *windings, *hollows; /* for each shell; and for each solid, how many cavities are open */
    bool *tangled;           /* for each shell, whether it has crossed itself */
    wf_queue entered;        /* solids by rank; some have been left again */
    size_t depth, deepest;   /* how many solids' windings are not 0, and the most so far */
    wf_caps *caps;
} sweep;

/* ---- Output ---- */

static bool add_triangle(sweep *job, uint32_t solid, wf_vec2 a, wf_vec2 b, wf_vec2 c) {
    double area = wf_polygon_area(a, b, c) / 2;
    if (area <= job->slack * job->slack)
        return true;
    job->caps->area += area;
    return WF_PUSH(job->context, &job->caps->triangles, (wf_cap_triangle){{a, b, c}, solid});
}

enum { LEFT, RIGHT };

/* Fills one side of the bay to the wall's right, up to the sweep line. That takes one triangle, or
 * two if the other side lags so far behind that it is out of sight. */
static bool fill_side(sweep *job, edge *own, int side) {
    double since = own->filled[side], other_since = own->filled[!side];
    own->filled[side] = job->y;
    if (own->owner == WF_NONE || own->across == WF_NONE || since == job->y)
        return true;
    const edge *sides[] = {own, &job->edges.items[own->across]};
    wf_vec2 base[2], top = wf_cap_point_at(sides[side], job->y);
    base[side] = wf_cap_point_at(sides[side], since);
    base[!side] = wf_cap_point_at(sides[!side], other_since);
    if (other_since < since && wf_polygon_area(base[LEFT], base[RIGHT], top) <= 0) {
        wf_vec2 level = wf_cap_point_at(sides[!side], own->filled[!side] = since);
        if (!add_triangle(job, own->owner, base[LEFT], base[RIGHT], level))
            return false;
        base[!side] = level;
    }
    return add_triangle(job, own->owner, base[LEFT], base[RIGHT], top);
}

static bool close_bay(sweep *job, edge *own) {
    return fill_side(job, own, LEFT) && fill_side(job, own, RIGHT);
}

static bool close_border(sweep *job, edge *own) {
    double since = own->border_since;
    own->border_since = job->y;
    return own->before == own->after || since == job->y ||
           WF_PUSH(job->context, &job->caps->borders,
                   (wf_cap_border){wf_cap_point_at(own, since), wf_cap_point_at(own, job->y),
                                   own->before, own->after, own->triangle});
}

/* ---- The order ---- */

/* How far `b` is to the right of `a`. Shells are taken to be a little thinner than they are, so
 * that two which touch never count as overlapping. */
static double lead(const sweep *job, const edge *a, const edge *b, double y) {
    return wf_cap_x_at(b, y) - wf_cap_x_at(a, y) +
           (a->shell == b->shell ? 0 : b->opens - a->opens) * job->slack;
}

static double crossing_of(const sweep *job, const edge *a, const edge *b) {
    double end = wf_min(a->high.y, b->high.y), last = lead(job, a, b, end);
    if (last >= -job->slack / 2)
        return INFINITY;
    double now = lead(job, a, b, job->y);
    return now <= 0 ? job->y : wf_min(job->y + (end - job->y) * now / (now - last), end);
}

static bool set_right(sweep *job, edge *own, uint32_t right) {
    own->right = right;
    own->crosses_right_at =
        right == WF_NONE ? INFINITY : crossing_of(job, own, &job->edges.items[right]);
    return own->crosses_right_at == INFINITY ||
           wf_queue_push(job->context, &job->crossings,
                         (wf_queued){own->crosses_right_at, (uint32_t)(own - job->edges.items)});
}

static edge *edge_at(const sweep *job, size_t place) {
    return &job->edges.items[job->order.items[place]];
}

static bool is_wall(const edge *own) {
    return own->before != own->after || own->opens == 0;
}

/* The last one before that place, or null. */
static edge *wall_before(const sweep *job, size_t place) {
    while (place > 0 && !is_wall(edge_at(job, place - 1)))
        place--;
    return place > 0 ? edge_at(job, place - 1) : nullptr;
}

/* Moves the edges from `place` on by one, to make a slot or to close one. */
static void shift(sweep *job, size_t place, int by) {
    uint32_t *slot = &job->order.items[place];
    size_t count = job->order.count - place;
    for (size_t i = 0; i < count; i++)
        job->edges.items[slot[i]].place += (uint32_t)by;
    memmove(slot + by, slot, count * sizeof *slot);
    job->order.count += (size_t)by;
}

static bool take_out(sweep *job, edge *own) {
    shift(job, own->place + 1, -1);
    own->crosses_right_at = INFINITY;
    return close_bay(job, own) && close_border(job, own);
}

static bool insert(sweep *job, uint32_t index) {
    edge *own = &job->edges.items[index];
    size_t place = 0;
    for (size_t end = job->order.count; place < end;) {
        size_t middle = (place + end) / 2;
        if (lead(job, edge_at(job, middle), own, job->y) > 0)
            place = middle + 1;
        else
            end = middle;
    }
    if (!WF_RESERVE(job->context, &job->order, 1))
        return false;
    shift(job, place, 1);
    job->order.items[place] = index;
    own->place = (uint32_t)place;
    own->right = own->before = own->after = own->neighbour = own->across = own->owner = WF_NONE;
    own->filled[LEFT] = own->filled[RIGHT] = own->border_since = job->y;
    own->crosses_right_at = INFINITY;
    return true;
}

/* At most vertices a contour just goes on, and only the two bays beside it change. */
static bool go_onward(sweep *job, edge *own) {
    edge *next = &job->edges.items[own->onward];
    edge *left = own->place > 0 ? edge_at(job, own->place - 1) : nullptr;
    edge *wall = is_wall(own) ? wall_before(job, own->place) : nullptr;
    if (wall && wall->across != job->order.items[own->place])
        wall = nullptr; /* one between them has just ended, so its bay is about to be closed */
    if (!fill_side(job, own, LEFT) || !close_border(job, own) ||
        (wall && !fill_side(job, wall, RIGHT)))
        return false;
    if (wall)
        wall->across = own->onward;
    job->order.items[own->place] = own->onward;
    next->place = own->place;
    next->before = own->before;
    next->after = own->after;
    next->neighbour = own->neighbour;
    next->across = own->across;
    next->owner = own->owner;
    next->filled[LEFT] = next->border_since = job->y;
    next->filled[RIGHT] = own->filled[RIGHT];
    own->crosses_right_at = INFINITY;
    return set_right(job, next, own->right) && (!left || set_right(job, left, own->onward));
}

/* ---- Which solid each gap belongs to ---- */

static bool is_within(const sweep *job, uint32_t solid) {
    return job->windings[solid] != 0 && job->hollows[solid] == 0;
}

/* Steps over an edge, and finds the solid beyond it. */
static bool step_over(sweep *job, const edge *own, uint32_t *beyond) {
    int *winding = &job->windings[own->shell];
    int change = (*winding == 0) - (*winding + own->opens == 0);
    *winding += own->opens;
    uint32_t solid = job->shells[own->shell].outer;
    if (solid != own->shell)
        job->hollows[solid] += change;
    else
        job->depth += (size_t)change;
    job->deepest = wf_max_size(job->depth, job->deepest);
    if (is_within(job, solid) &&
        !wf_queue_push(job->context, &job->entered, (wf_queued){job->ranks[solid], solid}))
        return false;
    while (job->entered.count > 0 && !is_within(job, job->entered.items[0].item))
        wf_queue_pop(&job->entered);
    *beyond = job->entered.count > 0 ? job->entered.items[0].item : WF_NONE;
    return true;
}

/* The same without the windings, from the solid on one side of the edge alone. `way` is 1 to step
 * right and -1 to step left. False if that does not tell. */
static bool guess_over(const sweep *job, const edge *own, int way, uint32_t here,
                       uint32_t *beyond) {
    *beyond = here;
    if (own->opens == 0)
        return true;
    uint32_t solid = job->shells[own->shell].outer;
    bool enters = own->opens == way;
    if (enters && (here == WF_NONE || job->ranks[solid] < job->ranks[here]))
        *beyond = solid;
    return !job->tangled[own->shell] && here != solid && (enters || here != WF_NONE);
}

/* For an edge at which a solid begins. */
static bool note_neighbour(sweep *job, edge *own) {
    const edge *last = own;
    while (last->before == WF_NONE && last->place > 0)
        last = edge_at(job, last->place - 1);
    uint32_t known = own->neighbour;
    own->neighbour = last->before;
    return own->neighbour == WF_NONE || own->neighbour == known || own->neighbour == own->after ||
           WF_PUSH(job->context, &job->caps->neighbours,
                   (wf_cap_neighbours){{own->neighbour, own->after}, lead(job, last, own, job->y)});
}

/* Gives an edge the solid to its right, and closes its border if that changes. Those to its left
 * must be up to date. */
static bool update(sweep *job, size_t place, uint32_t after) {
    edge *own = edge_at(job, place);
    uint32_t before = place > 0 ? edge_at(job, place - 1)->after : WF_NONE;
    uint32_t right = place + 1 < job->order.count ? job->order.items[place + 1] : WF_NONE;
    if ((before != own->before || after != own->after) && !close_border(job, own))
        return false;
    own->before = before;
    own->after = after;
    return (right == own->right || set_right(job, own, right)) &&
           (after == WF_NONE || after == before || note_neighbour(job, own));
}

static bool set_bay(sweep *job, edge *own, uint32_t across, uint32_t owner) {
    bool closed = (across == own->across && owner == own->owner) || close_bay(job, own);
    own->across = across;
    own->owner = owner;
    return closed;
}

/* Brings the bays up to date, after the edges from `place` up to `end` have changed. */
static bool update_bays(sweep *job, size_t place, size_t end) {
    edge *wall = wall_before(job, place);
    for (; place < job->order.count; place++) {
        edge *own = edge_at(job, place);
        if (!is_wall(own)) {
            if (!set_bay(job, own, WF_NONE, WF_NONE))
                return false;
            continue;
        }
        if (wall && !set_bay(job, wall, job->order.items[place], wall->after))
            return false;
        if (place >= end)
            return true;
        wall = own;
    }
    return !wall || set_bay(job, wall, WF_NONE, WF_NONE);
}

static bool update_all(sweep *job) {
    uint32_t solid = WF_NONE;
    for (size_t place = 0; place < job->order.count; place++) {
        const edge *own = edge_at(job, place);
        if ((own->opens && !step_over(job, own, &solid)) || !update(job, place, solid) ||
            !wf_poll(job->context, 1))
            return false;
    }
    return update_bays(job, 0, job->order.count);
}

/* Whether at most one of two edges is a wall, and neither has other solids beside it. */
static bool keep_their_bays(const edge *a, const edge *b, const uint32_t solids[3]) {
    return !(is_wall(a) && is_wall(b)) && a->before == solids[0] && a->after == solids[1] &&
           b->before == solids[1] && b->after == solids[2];
}

/* After two edges at `place` have begun or changed places. Only the gap between them is new, and
 * the solids on either side most often tell whose it is. */
static bool update_pair(sweep *job, size_t place) {
    size_t end = place + 2;
    uint32_t before = place > 0 ? edge_at(job, place - 1)->after : WF_NONE, between;
    uint32_t after = end < job->order.count ? edge_at(job, end)->before : WF_NONE;
    if (!guess_over(job, edge_at(job, place), 1, before, &between) &&
        !guess_over(job, edge_at(job, place + 1), -1, after, &between))
        return update_all(job);
    bool same_bays = keep_their_bays(edge_at(job, place), edge_at(job, place + 1),
                                     (uint32_t[]){before, between, after});
    if ((place > 0 && !update(job, place - 1, before)) || !update(job, place, between) ||
        !update(job, place + 1, after) || !(same_bays || update_bays(job, place, end)))
        return false;
    while (end < job->order.count && edge_at(job, end)->after == WF_NONE)
        end++;
    return end == job->order.count || update(job, end, edge_at(job, end)->after);
}

/* ---- The sweep ---- */

/* Swaps the neighbours that cross by that height. */
static bool cross_until(sweep *job, double y) {
    while (job->crossings.count > 0 && job->crossings.items[0].key <= y) {
        wf_queued next = wf_queue_pop(&job->crossings);
        edge *own = &job->edges.items[next.item];
        if (own->crosses_right_at != next.key)
            continue;
        job->y = next.key;
        edge *other = &job->edges.items[own->right];
        if (own->opens && own->shell == other->shell && own->low.y != other->low.y)
            job->tangled[own->shell] = true;
        size_t place = other->place = own->place++;
        job->order.items[place] = own->right;
        job->order.items[place + 1] = next.item;
        if (!update_pair(job, place) || !wf_poll(job->context, 1))
            return false;
    }
    job->y = y;
    return true;
}

/* All the events at one height. Edges start and end in pairs, so windings add up only after all. */
static bool pass_vertices(sweep *job, const event *events, size_t count) {
    edge *edges = job->edges.items;
    const edge *changed[2];
    size_t starts = 0, ends = 0;
    for (const event *at = events; at < events + count; at++) {
        edge *own = &edges[at->edge];
        if (at->ends && own->onward != WF_NONE) {
            if (!go_onward(job, own))
                return false;
            continue;
        }
        changed[(starts + ends) % 2] = own;
        ++*(at->ends ? &ends : &starts);
        if (!(at->ends ? take_out(job, own) : insert(job, at->edge)) ||
            !wf_poll(job->context, job->order.count / 64))
            return false;
    }
    if (starts + ends == 0)
        return wf_poll(job->context, count);
    if (starts + ends != 2 || starts == 1 || changed[0]->shell != changed[1]->shell)
        return update_all(job);
    size_t low = wf_min_size(changed[0]->place, changed[1]->place),
           high = wf_max_size(changed[0]->place, changed[1]->place);
    if (starts == 2)
        return high == low + 1 ? update_pair(job, low) : update_all(job);
    /* Each has kept the place that it had when it was taken out. */
    bool adjacent =
        changed[0]->place == changed[1]->place || changed[0]->place == changed[1]->place + 1;
    return !adjacent ? update_all(job)
                     : low == 0 || (update(job, low - 1, edge_at(job, low - 1)->after) &&
                                    update_bays(job, low, low));
}

static bool run_sweep(sweep *job, size_t most_depth) {
    const event *events = job->events.items;
    for (size_t first = 0, end; first < job->events.count && job->deepest <= most_depth;
         first = end) {
        for (end = first + 1; end < job->events.count && events[end].y == events[first].y;)
            end++;
        if (!cross_until(job, events[first].y) || !pass_vertices(job, events + first, end - first))
            return false;
    }
    return true;
}

static void end_sweep(sweep *job) {
    wf_free(job->context, job->windings);
    wf_free(job->context, job->hollows);
    wf_free(job->context, job->tangled);
    WF_LIST_FREE(job->context, &job->edges);
    WF_LIST_FREE(job->context, &job->events);
    WF_LIST_FREE(job->context, &job->crossings);
    WF_LIST_FREE(job->context, &job->order);
    WF_LIST_FREE(job->context, &job->entered);
}

bool wf_sweep_caps(wf_context *context, const wf_cap_rules *rules, wf_chord_list chords,
                   size_t most_depth, wf_caps *caps, bool *done) {
    const wf_solids *solids = rules->solids;
    size_t shells = solids->shells.count;
    sweep job = {context,
                 solids->shells.items,
                 rules->ranks,
                 rules->slack,
                 .windings = WF_NEW_ZEROED(context, int, shells),
                 .hollows = WF_NEW_ZEROED(context, int, shells),
                 .tangled = WF_NEW_ZEROED(context, bool, shells),
                 .caps = caps};
    if (wf_failed(context) ||
        !wf_list_cap_edges(context, solids, chords, &job.edges, &job.events) ||
        !run_sweep(&job, most_depth))
        return false;
    *done = job.deepest <= most_depth;
    end_sweep(&job);
    return true;
}
