#include "server/routes/playground.h"

/* web.mk generates these. */
extern const unsigned char web_page[];
extern const size_t web_page_size;
extern const char web_policy[];

wf_bytes playground_page(void) {
    return (wf_bytes){(const char *)web_page, web_page_size};
}

const char *playground_policy(void) {
    return web_policy;
}
