#include "server/routes/inputs.h"

#include "server/protocol/gzip.h"

#include <xxhash.h>

/* The others get past caches, or sign the URL. */
static bool is_option(wf_text name, wf_text value) {
    return name.size + value.size > 0 && !wf_text_is(name, "v") && !wf_text_is(name, "_") &&
           !wf_text_is(name, "expires") && !wf_text_is(name, "sig");
}

static enum MHD_Result set_option(void *user, enum MHD_ValueKind, const char *name_data,
                                  size_t name_size, const char *value_data, size_t value_size) {
    wf_job *job = user;
    wf_text name = {name_data, name_size}, value = {value_data ? value_data : "", value_size};
    return !is_option(name, value) || wf_options_set(job->context, &job->options, name, value);
}

bool inputs_read_query(const request *call, wf_job *job) {
    /* Iterating sees repeated names and NUL bytes, which a lookup would hide. */
    MHD_get_connection_values_n(call->http, MHD_GET_ARGUMENT_KIND, set_option, job);
    return !wf_failed(job->context);
}

static enum MHD_Result hash_option(void *user, enum MHD_ValueKind, const char *name,
                                   size_t name_size, const char *value, size_t value_size) {
    uint64_t *hash = user;
    if (is_option((wf_text){name, name_size}, (wf_text){value, value_size}))
        *hash =
            XXH3_64bits_withSeed(value, value_size, XXH3_64bits_withSeed(name, name_size, *hash));
    return MHD_YES;
}

uint64_t inputs_hash_query(const request *call, uint64_t seed) {
    MHD_get_connection_values_n(call->http, MHD_GET_ARGUMENT_KIND, hash_option, &seed);
    return seed;
}

bool inputs_read_body(const request *call, wf_bytes body, wf_job *job, request_files *found) {
    *found = (request_files){};
    if (body.size == 0)
        return true;
    if (call->gzip_body && !(body = found->inflated = gzip_inflate(job->context, body)).data)
        return false;
    if (!multipart_is_form(call->headers.content_type))
        return body.size == 0 ||
               WF_PUSH(job->context, &found->files, (wf_file){nullptr, body.data, body.size});
    wf_options fields = {};
    if (!multipart_read(job->context, call->headers.content_type, body, &found->files, &fields))
        return false;
    wf_options_merge(&job->options, &fields);
    return true;
}

bool inputs_fail_for_no_file(wf_job *job) {
    return wf_fail(job->context, WF_ERROR_MESH,
                   "the body is empty or holds no file; send a model file or a JSON mesh, as with "
                   "curl --data-binary @part.stl");
}
