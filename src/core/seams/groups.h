/* Puts triangles into groups that cannot cut themselves. Only pairs from two groups are tested. */
#ifndef WF_SEAMS_GROUPS_H
#define WF_SEAMS_GROUPS_H

#include "core/view/scene.h"

typedef struct {
    uint32_t hub;
    double radius; /* no sliver's far edge is nearer to the hub */
} wf_fan;

typedef struct {
    const uint32_t *shells; /* each triangle's */
    uint32_t *of;           /* each triangle's group */
    size_t count;           /* of groups; 0 once they are regrouped */

    /* The slivers around a vertex of very many are a fan. They all touch at that hub, but any two
     * that cut each other also do so well away from it. A fan's groups are those from
     * `fan_stride` times its number on, where the first fan's number is 1. */
    uint32_t fan_stride;
    WF_LIST(wf_fan) fans;
} wf_groups;

/* A sound shell is one group. In any other, each triangle is a group of its own. */
bool wf_group_by_shells(wf_context *context, const wf_scene *scene, wf_groups *groups);

/* For a mesh in which very many triangles touch without cutting each other. Makes groups of the
 * sheets on one edge and of the triangles in one plane with any of `crowded`, and finds the fans.
 */
bool wf_regroup(wf_context *context, const wf_surface *surface, wf_indices crowded,
                wf_groups *groups, bool *changed);

#endif
