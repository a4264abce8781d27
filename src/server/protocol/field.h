/* The grammar that HTTP's header values share: lists, parameters and weights. */
#ifndef WF_SERVER_PROTOCOL_FIELD_H
#define WF_SERVER_PROTOCOL_FIELD_H

#include "core/internal.h"

/* Takes the trimmed text before the next `separator` that is not in quotes off `rest`. */
wf_text field_next(wf_text *rest, char separator);

/* The parameter `name` of "item; a=1; b="2"", without quotes. `data` is null if it is absent. */
wf_text field_parameter(wf_text item, const char *name);

/* How much a list such as Accept or Accept-Encoding wants `offer`; 0 for not at all.
 * Of two offers with equal weights, the one that is named more exactly scores higher. */
unsigned field_preference(wf_text list, const char *offer);

#endif
