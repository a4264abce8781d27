#include "server/routes/playground.h"

/* web.mk generates both files. */
static const unsigned char page[] = {
#embed "web/page.html"
};
static const char policy[] = {
#embed "web/policy.txt" suffix(, '\0')
};

wf_bytes playground_page() {
    return (wf_bytes){(const char *)page, sizeof page};
}

const char *playground_policy() {
    return policy;
}
