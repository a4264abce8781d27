#include "cli/sign.h"

#include "cli/fail.h"
#include "server/operations/settings.h"
#include "server/protocol/signature.h"
#include "server/protocol/url.h"

#include <stdlib.h>

static int print_signed(wf_text token, const char *url, time_t expires) {
    const char *target = url_without_authority(url);
    if (!target || target[0] != '/')
        return fail(BAD_USAGE, "'%s' has no path that begins with a slash, such as /cube.svg", url);
    wf_text value;
    if (signature_find_parameter(wf_text_of(target), "expires", &value) ||
        signature_find_parameter(wf_text_of(target), "sig", &value))
        return fail(BAD_USAGE, "the URL has expires or sig already; leave them out");
    size_t size = 3 * strlen(target) + 64;
    char *text = malloc(size);
    if (!text)
        return fail(FAILURE, "out of memory");
    /* The signature covers the target as it is sent, so what a client might escape is escaped. */
    url_escape(text, size, wf_text_of(target), "-._~/?&=:,;+*@!$()%");
    size_t used = strlen(text);
    snprintf(text + used, size - used, "%cexpires=%lld", strchr(target, '?') ? '&' : '?',
             (long long)expires);
    printf("%.*s%s&sig=%s\n", (int)(target - url), url, text,
           signature_make(token, wf_text_of(text)).text);
    free(text);
    return SUCCESS;
}

int cli_sign(char **words) {
    const char *url = nullptr, *lifetime = "3600";
    for (const char *word; (word = *words++);) {
        wf_text rest = wf_text_of(word);
        if (wf_text_skip(&rest, "--expires-in") && (rest.size == 0 || rest.data[0] == '='))
            lifetime = rest.size > 0 ? rest.data + 1 : *words ? *words++ : "";
        else if (word[0] == '-' || url)
            return fail(BAD_USAGE, "sign takes one URL and --expires-in, not '%s'", word);
        else
            url = word;
    }
    char *end;
    long long seconds = strtoll(lifetime, &end, 10);
    if (*end || seconds < 1 || seconds > UINT32_MAX)
        return fail(BAD_USAGE, "--expires-in: '%s' is not a whole number of seconds from 1 to %u",
                    lifetime, UINT32_MAX);
    if (!url)
        return fail(BAD_USAGE, "name the URL to sign, such as '/models/part.stl.svg?view=iso'");
    wf_text token = settings_token();
    if (token.size == 0)
        return fail(BAD_USAGE, "set WIREFRAME_TOKEN to the server's token, which is the key");
    return print_signed(token, url, time(nullptr) + seconds);
}
