/* Binary STL has no signature, so it is recognised by its size and its numbers. */
#ifndef WF_READ_STL_BINARY_H
#define WF_READ_STL_BINARY_H

#include "core/model/mesh.h"

/* Sure enough to overrule whatever the 80 bytes of free text at the start may say. */
bool wf_is_binary_stl(wf_text input);
/* True also of one that is cut off. Ask it last. */
bool wf_may_be_binary_stl(wf_text input);

/* Two weaker signs. Text does not hold as many facets as its bytes would count. */
bool wf_holds_counted_facets(wf_text input);
bool wf_has_early_nul(wf_text input);

bool wf_read_binary_stl(wf_context *context, wf_text input, wf_mesh *mesh);

#endif
