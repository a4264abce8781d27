/* What recognising a format needs to know of OFF. */
#ifndef WF_READ_PLY_OFF_H
#define WF_READ_PLY_OFF_H

#include "core/read/text/lines.h"

/* Whether the keyword of an OFF file, or of one of its variants, comes next. */
bool wf_at_off_keyword(wf_cursor cursor);

#endif
