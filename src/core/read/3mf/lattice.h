/* Beam lattices, whose beams are drawn as their centre lines. */
#ifndef WF_READ_3MF_LATTICE_H
#define WF_READ_3MF_LATTICE_H

#include "core/read/3mf/package.h"

/* Drops the beams that are shorter than their lattice allows, and cuts the others to its clipping
 * mesh. */
bool wf_3mf_clip_lattices(wf_context *context, wf_3mf_package *package);

#endif
