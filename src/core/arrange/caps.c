/* Triangulation by a plane sweep, after Bentley and Ottmann.
 *
 * The sweep line keeps the edges that it crosses in order. The gap to the right of each belongs to
 * a solid or to none, by the non-zero winding rule for each shell. Two neighbours change places
 * only if they are clearly the wrong way round where the first of them ends. So each pair does it
 * at most once, and rounding can cost a sliver but never derail the sweep. */
#include "core/arrange/caps.h"

#include "core/base/queue.h"
#include "core/surface/polygon.h"

#include <stdlib.h>

enum { MOST_FENCES = 64 };

/* The sweep runs at an odd angle, so that no side of a designed part lies along it. */
static const wf_vec2 TURN = {0.9928086358538663, 0.11971220728891936};

typedef struct {
    wf_vec2 low, high;
    double slope; /* of x against y */
    uint32_t triangle, shell;
    int opens;       /* 1 if the material is to its right, -1 if to its left, 0 for a fence */
    uint32_t onward; /* the edge that goes on from `high`, or WF_NONE */
    bool continues;  /* it is the `onward` of another */

    /* While the sweep line crosses it. */
    uint32_t place;         /* in the order */
    uint32_t right;         /* the next edge, or WF_NONE */
    uint32_t before, after; /* the solids to its left and right */
    uint32_t neighbour;     /* the last solid to its left, as last reported */
    double filled[2]; /* how far up the left and the right side of its gap there are triangles */
    double border_since, crosses_right_at;
} edge;

typedef struct {
    double y;
    uint32_t edge;
    bool ends;
} event;

typedef struct {
    wf_context *context;
    const wf_shell *shells;
    double slack, y;

    WF_LIST(edge) edges;
    WF_LIST(event) events;
    wf_queue crossings; /* of edges with their right neighbours; some are out of date */
    wf_indices order;
    int *windings, *hollows; /* for each shell; and for each solid, how many cavities are open */
    bool *tangled;           /* for each shell, whether it has crossed itself */
    wf_indices entered;      /* the solids whose winding is not 0 */
    wf_caps *caps;
} sweep;

static wf_vec2 turned(wf_vec2 p) {
    return (wf_vec2){p.x * TURN.x - p.y * TURN.y, p.x * TURN.y + p.y * TURN.x};
}

static double x_at(const edge *own, double y) {
    return y >= own->high.y ? own->high.x : own->low.x + (y - own->low.y) * own->slope;
}

/* In the plane's own axes again. */
static wf_vec2 point_at(const edge *own, double y) {
    double x = x_at(own, y);
    return (wf_vec2){x * TURN.x + y * TURN.y, y * TURN.x - x * TURN.y};
}

/* ---- Edges and events ---- */

static void join(edge *edges, uint32_t earlier, uint32_t later) {
    if (edges[earlier].opens != edges[later].opens)
        return;
    bool rises = edges[earlier].opens < 0;
    edges[rises ? earlier : later].onward = rises ? later : earlier;
    edges[rises ? later : earlier].continues = true;
}

static bool add_loop(sweep *job, const wf_chord *chords, size_t count, uint32_t shell) {
    uint32_t first = (uint32_t)job->edges.count;
    for (const wf_chord *chord = chords; chord < chords + count; chord++) {
        wf_vec2 from = turned(chord->from), to = turned(chord->to);
        bool rises = from.y < to.y;
        if (from.y != to.y &&
            !WF_PUSH(job->context, &job->edges,
                     (edge){rises ? from : to, rises ? to : from, (to.x - from.x) / (to.y - from.y),
                            chord->triangle, shell, rises ? -1 : 1, .onward = WF_NONE}))
            return false;
    }
    for (uint32_t i = first; i < job->edges.count; i++)
        join(job->edges.items, i, i + 1 < job->edges.count ? i + 1 : first);
    return true;
}

/* Each vertex makes a triangle, so a round hole makes many thin ones. Fences keep those from
 * reaching right across the cap, where every line behind it would have to cross them all. */
static bool add_fences(sweep *job) {
    wf_box box = wf_box_empty();
    for (const edge *own = job->edges.items; own != WF_END(&job->edges); own++)
        box = wf_box_with(wf_box_with(box, (wf_vec3){own->low.x, own->low.y, 0}),
                          (wf_vec3){own->high.x, own->high.y, 0});
    int count = (int)wf_min(sqrt((double)job->edges.count) / 3, MOST_FENCES);
    for (int i = 1; i < count; i++) {
        double x = box.low.x + (box.high.x - box.low.x) * i / count;
        if (!WF_PUSH(job->context, &job->edges,
                     (edge){{x, box.low.y}, {x, box.high.y}, .shell = WF_NONE, .onward = WF_NONE}))
            return false;
    }
    return true;
}

static int by_height(const void *first, const void *second) {
    const event *a = first, *b = second;
    return a->y != b->y ? wf_compare(a->y, b->y) : wf_compare(a->edge, b->edge);
}

static bool list_events(sweep *job, const wf_solids *solids, wf_chord_list chords) {
    if (!WF_RESERVE(job->context, &job->edges, chords.count + MOST_FENCES))
        return false;
    for (size_t first = 0, end; first < chords.count; first = end) {
        for (end = first + 1; end < chords.count && !chords.items[end].starts_loop;)
            end++;
        if (!add_loop(job, &chords.items[first], end - first,
                      solids->shell_of[chords.items[first].triangle]))
            return false;
    }
    if (!add_fences(job))
        return false;
    for (uint32_t i = 0; i < job->edges.count; i++) {
        const edge *own = &job->edges.items[i];
        if (!WF_PUSH(job->context, &job->events, (event){own->high.y, i, true}) ||
            (!own->continues &&
             !WF_PUSH(job->context, &job->events, (event){own->low.y, i, false})))
            return false;
    }
    if (job->events.count > 1)
        qsort(job->events.items, job->events.count, sizeof(event), by_height);
    return true;
}

/* ---- Output ---- */

static bool add_triangle(sweep *job, uint32_t solid, wf_vec2 a, wf_vec2 b, wf_vec2 c) {
    double area = wf_polygon_area(a, b, c) / 2;
    if (area <= job->slack * job->slack)
        return true;
    job->caps->area += area;
    return WF_PUSH(job->context, &job->caps->triangles, (wf_cap_triangle){{a, b, c}, solid});
}

enum { LEFT, RIGHT };

/* Fills one side of the gap to the edge's right, up to the sweep line. That takes one triangle, or
 * two if the other side lags so far behind that it is out of sight. */
static bool fill_side(sweep *job, edge *own, int side) {
    double since = own->filled[side], other_since = own->filled[!side];
    own->filled[side] = job->y;
    if (own->after == WF_NONE || own->right == WF_NONE || since == job->y)
        return true;
    const edge *sides[] = {own, &job->edges.items[own->right]};
    wf_vec2 base[2], top = point_at(sides[side], job->y);
    base[side] = point_at(sides[side], since);
    base[!side] = point_at(sides[!side], other_since);
    if (other_since < since && wf_polygon_area(base[LEFT], base[RIGHT], top) <= 0) {
        wf_vec2 level = point_at(sides[!side], own->filled[!side] = since);
        if (!add_triangle(job, own->after, base[LEFT], base[RIGHT], level))
            return false;
        base[!side] = level;
    }
    return add_triangle(job, own->after, base[LEFT], base[RIGHT], top);
}

static bool close_gap(sweep *job, edge *own) {
    return fill_side(job, own, LEFT) && fill_side(job, own, RIGHT);
}

static bool close_border(sweep *job, edge *own) {
    double since = own->border_since;
    own->border_since = job->y;
    return own->before == own->after || since == job->y ||
           WF_PUSH(job->context, &job->caps->borders,
                   (wf_cap_border){point_at(own, since), point_at(own, job->y), own->before,
                                   own->after, own->triangle});
}

/* ---- The order ---- */

/* How far `b` is to the right of `a`. Shells are taken to be a little thinner than they are, so
 * that two which touch never count as overlapping. */
static double lead(const sweep *job, const edge *a, const edge *b, double y) {
    return x_at(b, y) - x_at(a, y) + (a->shell == b->shell ? 0 : b->opens - a->opens) * job->slack;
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
    return close_gap(job, own) && close_border(job, own);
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
    own->right = own->before = own->after = own->neighbour = WF_NONE;
    own->filled[LEFT] = own->filled[RIGHT] = own->border_since = job->y;
    own->crosses_right_at = INFINITY;
    return true;
}

/* At most vertices a contour just goes on, and only the two gaps beside it change. */
static bool go_onward(sweep *job, edge *own) {
    edge *next = &job->edges.items[own->onward];
    edge *left = own->place > 0 ? edge_at(job, own->place - 1) : NULL;
    if (!fill_side(job, own, LEFT) || !close_border(job, own) ||
        (left && !fill_side(job, left, RIGHT)))
        return false;
    job->order.items[own->place] = own->onward;
    next->place = own->place;
    next->before = own->before;
    next->after = own->after;
    next->neighbour = own->neighbour;
    next->filled[LEFT] = next->border_since = job->y;
    next->filled[RIGHT] = own->filled[RIGHT];
    own->crosses_right_at = INFINITY;
    return set_right(job, next, own->right) && (!left || set_right(job, left, own->onward));
}

/* ---- Which solid each gap belongs to ---- */

/* Of two that are alike, the later in the file counts as smaller, as it is drawn on top. */
static bool is_smaller(const wf_shell *shells, uint32_t a, uint32_t b) {
    float own = (float)fabs(shells[a].volume / shells[b].volume);
    return own < 1 || (!(own > 1) && shells[a].face > shells[b].face);
}

/* Steps over an edge, and returns the solid beyond it. `entered` has room for every shell. */
static uint32_t step_over(sweep *job, const edge *own) {
    int *winding = &job->windings[own->shell];
    int change = (*winding == 0) - (*winding + own->opens == 0);
    *winding += own->opens;
    uint32_t solid = job->shells[own->shell].outer, *entered = job->entered.items, best = WF_NONE;
    if (solid != own->shell)
        job->hollows[solid] += change;
    else if (change > 0)
        entered[job->entered.count++] = solid;
    for (size_t i = job->entered.count; i-- > 0;) {
        uint32_t other = entered[i];
        if (job->windings[other] == 0)
            entered[i] = entered[--job->entered.count];
        else if (job->hollows[other] == 0 &&
                 (best == WF_NONE || is_smaller(job->shells, other, best)))
            best = other;
    }
    return best;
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
    if (enters && (here == WF_NONE || is_smaller(job->shells, solid, here)))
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

/* Gives an edge the solid to its right, and closes its gap and its border if they change. Those to
 * its left must be up to date. */
static bool update(sweep *job, size_t place, uint32_t after) {
    edge *own = edge_at(job, place);
    uint32_t before = place > 0 ? edge_at(job, place - 1)->after : WF_NONE;
    uint32_t right = place + 1 < job->order.count ? job->order.items[place + 1] : WF_NONE;
    if (((right != own->right || after != own->after) && !close_gap(job, own)) ||
        ((before != own->before || after != own->after) && !close_border(job, own)))
        return false;
    own->before = before;
    own->after = after;
    return (right == own->right || set_right(job, own, right)) &&
           (after == WF_NONE || after == before || note_neighbour(job, own));
}

static bool update_all(sweep *job) {
    uint32_t solid = WF_NONE;
    for (size_t place = 0; place < job->order.count; place++) {
        const edge *own = edge_at(job, place);
        solid = own->opens ? step_over(job, own) : solid;
        if (!update(job, place, solid) || !wf_poll(job->context, 1 + job->entered.count / 16))
            return false;
    }
    return true;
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
    if ((place > 0 && !update(job, place - 1, before)) || !update(job, place, between) ||
        !update(job, place + 1, after))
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
                     : low == 0 || update(job, low - 1, edge_at(job, low - 1)->after);
}

bool wf_find_caps(wf_context *context, const wf_solids *solids, wf_chord_list chords, double slack,
                  wf_caps *caps) {
    size_t shells = solids->shells.count;
    sweep job = {context,
                 solids->shells.items,
                 slack,
                 .windings = WF_NEW_ZEROED(context, int, shells),
                 .hollows = WF_NEW_ZEROED(context, int, shells),
                 .tangled = WF_NEW_ZEROED(context, bool, shells),
                 .caps = caps};
    if (wf_failed(context) || !WF_RESERVE(context, &job.entered, shells) ||
        !list_events(&job, solids, chords))
        return false;
    const event *events = job.events.items;
    for (size_t first = 0, end; first < job.events.count; first = end) {
        for (end = first + 1; end < job.events.count && events[end].y == events[first].y;)
            end++;
        if (!cross_until(&job, events[first].y) ||
            !pass_vertices(&job, events + first, end - first))
            return false;
    }
    WF_LIST_FREE(context, &job.edges);
    WF_LIST_FREE(context, &job.events);
    return true;
}
