/* Patterns of part names: names with commas between, where * matches anything, in any case. */
#ifndef WF_ARRANGE_PATTERN_H
#define WF_ARRANGE_PATTERN_H

#include "core/model/part.h"

/* For each part, whether the pattern matches it. Null on failure. A name that matches nothing
 * fails, since that slip would leave a part out of a manual unnoticed. */
bool *wf_match_parts(wf_context *context, const char *option, wf_text pattern,
                     const wf_parts *parts);

#endif
