/* The playground: one self-contained page, built from src/web by web.mk. */
#ifndef WF_SERVER_ROUTES_PLAYGROUND_H
#define WF_SERVER_ROUTES_PLAYGROUND_H

#include "wireframe.h"

/* HTML in UTF-8. Like the policy, it lives as long as the program. */
wf_bytes playground_page();

/* The page's Content-Security-Policy. */
const char *playground_policy();

#endif
