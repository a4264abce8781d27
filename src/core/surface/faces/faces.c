#include "core/surface/faces/faces.h"

#include "core/surface/faces/known.h"

bool wf_recover_faces(wf_context *context, const wf_mesh *mesh, const wf_surface *surface,
                      wf_faces *faces) {
    *faces = (wf_faces){.edge_kinds = WF_NEW(context, uint8_t, surface->corners.count)};
    if (!faces->edge_kinds)
        return false;
    float crease = wf_crease_bend(WF_PI / 6);
    for (uint32_t half_edge = 0; half_edge < surface->corners.count; half_edge++)
        faces->edge_kinds[half_edge] =
            wf_bend(surface, half_edge, surface->radial[half_edge]) > crease ? WF_EDGE_SHARP
                                                                             : WF_EDGE_SMOOTH;
    return wf_take_known_faces(context, mesh, surface, faces) &&
           wf_take_known_edges(context, mesh, surface, faces);
}
