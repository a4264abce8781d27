/* Binary STL has no signature, so it is recognised by its size and its numbers. */
#ifndef WF_READ_STL_STL_H
#define WF_READ_STL_STL_H

#include "core/base/text.h"

/* Sure enough to overrule whatever the 80 bytes of free text at the start may say. */
bool wf_is_binary_stl(wf_text input);
/* True also of one that is cut off. Ask it last. */
bool wf_may_be_binary_stl(wf_text input);

#endif
