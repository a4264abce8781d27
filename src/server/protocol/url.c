#include "server/protocol/url.h"

#include <ctype.h>
#include <stdio.h>

const char *url_without_authority(const char *url) {
    const char *authority = url[0] == '/' ? nullptr : strstr(url, "://");
    return authority ? strchr(authority + strlen("://"), '/') : url;
}

void url_escape(char *out, size_t size, wf_text text, const char *kept) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t used = 0;
    for (size_t i = 0; i < text.size && used + sizeof "%FF" <= size; i++) {
        bool stray_percent = bytes[i] == '%' && !(i + 2 < text.size && isxdigit(bytes[i + 1]) &&
                                                  isxdigit(bytes[i + 2]));
        if (isalnum(bytes[i]) || (bytes[i] && strchr(kept, bytes[i]) && !stray_percent))
            out[used++] = text.data[i];
        else
            used += (size_t)snprintf(out + used, sizeof "%FF", "%%%02X", bytes[i]);
    }
    out[used] = '\0';
}
