/* The parts of a URL, and its percent escapes. */
#ifndef WF_SERVER_PROTOCOL_URL_H
#define WF_SERVER_PROTOCOL_URL_H

#include "core/internal.h"

/* What follows the scheme and the host, if the URL has them. Null if nothing does. */
const char *url_without_authority(const char *url);

/* Writes the text with an escape for each byte but letters, digits and those in `kept`, cut to
 * `size` bytes with the NUL. If `kept` has a %, the text's own escapes stay. */
void url_escape(char *out, size_t size, wf_text text, const char *kept);

#endif
