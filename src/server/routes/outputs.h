/* The types of answer, listed in words for messages and --help. */
#ifndef WF_SERVER_ROUTES_OUTPUTS_H
#define WF_SERVER_ROUTES_OUTPUTS_H

#include "core/internal.h"

/* As in ".svg, .json or .png", where `prefix` is the dot. */
wf_phrase outputs_extensions(const char *prefix);
wf_phrase outputs_media_types();

#endif
