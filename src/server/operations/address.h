/* Sockets at the server's host and port. After a failure, the functions say why on stderr and
 * return -1. */
#ifndef WF_SERVER_OPERATIONS_ADDRESS_H
#define WF_SERVER_OPERATIONS_ADDRESS_H

#include "server/operations/settings.h"

typedef struct {
    char text[128];
} server_url;

/* The socket does not block. */
int address_listen(const server_settings *settings, server_url *url);
/* Connecting, reading and writing each give up after `seconds`. */
int address_connect(const server_settings *settings, int seconds);

#endif
