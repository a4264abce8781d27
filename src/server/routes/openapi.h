/* The service's OpenAPI 3.1 description. */
#ifndef WF_SERVER_ROUTES_OPENAPI_H
#define WF_SERVER_ROUTES_OPENAPI_H

/* JSON text for the caller to free, or null if memory is short. */
char *openapi_document();

#endif
