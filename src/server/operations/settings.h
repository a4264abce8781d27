/* How the server is set up: defaults, then the environment, then flags. */
#ifndef WF_SERVER_OPERATIONS_SETTINGS_H
#define WF_SERVER_OPERATIONS_SETTINGS_H

#include "core/internal.h"

#include <stdio.h>

typedef enum {
    LOG_OFF,
    LOG_ERROR, /* failed requests */
    LOG_INFO,  /* and mesh jobs */
    LOG_ALL,   /* every request */
} log_level;

/* The strings point into the arguments and the environment. */
typedef struct {
    const char *host;
    const char *models, *cors; /* Null if not set */
    wf_text token;             /* `data` is null if not set */
    bool list_models;
    size_t port, threads, max_queue, max_triangles, max_pixels;
    size_t max_body, max_memory, max_cache, max_uploads; /* bytes */
    double timeout, drain_delay;                         /* seconds */
    log_level log;
} server_settings;

/* `flags` ends with null. After a bad setting, says why on stderr and returns false. */
bool settings_read(server_settings *settings, char **flags);

/* From the environment. `data` is null if there is none. */
wf_text settings_token();

void settings_print_help(FILE *out);

#endif
