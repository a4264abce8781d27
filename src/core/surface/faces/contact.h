/* How two facets meet along a link, by the best that is known of the surfaces on either side. */
#ifndef WF_SURFACE_FACES_CONTACT_H
#define WF_SURFACE_FACES_CONTACT_H

#include "core/surface/faces/recovery.h"

enum { WF_MEETINGS = 128 };

/* How some pairs of regions last met. It starts zeroed. */
typedef struct {
    struct wf_meeting {
        uint32_t regions[2];
        float bend;
        uint8_t kind;
    } last[WF_MEETINGS];
} wf_meetings;

/* Sharp if the normals differ, tangent if only the curvatures do, and else smooth. `facet` is the
 * one that has the link, and must be of a region. */
wf_edge_kind wf_contact(const wf_recovery *job, wf_meetings *meetings, const wf_facet *facet,
                        const wf_link *link);

/* If the facets on both sides of a link are about as wide, they may be two steps of one curve. Then
 * this is how far they would sag from it. Otherwise it is infinite. */
double wf_step_sag(const wf_recovery *job, const wf_facet *facet, const wf_link *link);

#endif
