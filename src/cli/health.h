/* `wireframe health`: a container's health check. */
#ifndef WF_CLI_HEALTH_H
#define WF_CLI_HEALTH_H

#include "server/operations/settings.h"

/* Asks the server at the settings' host and port for /healthz. If it is not well, says why on
 * stderr. */
bool health_check(const server_settings *settings);

#endif
