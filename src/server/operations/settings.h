/* How the server is set up: defaults, then the environment, then flags. */
#ifndef WF_SERVER_OPERATIONS_SETTINGS_H
#define WF_SERVER_OPERATIONS_SETTINGS_H

#include <stdbool.h>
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
    const char *models, *cors, *token; /* NULL if not set */
    size_t port, threads, max_queue, max_triangles, max_pixels;
    size_t max_body, max_memory, max_cache; /* bytes */
    double timeout, drain_delay;            /* seconds */
    log_level log;
} server_settings;

/* `flags` ends with NULL. After a bad setting, says why on stderr and returns false. */
bool settings_read(server_settings *settings, char **flags);

void settings_print_help(FILE *out);

#endif
