/* Base64 data URIs, which can be nearly all of a glTF file. */
#ifndef WF_READ_GLTF_DATA_URI_H
#define WF_READ_GLTF_DATA_URI_H

#include "core/base/memory.h"
#include "core/base/text.h"

typedef WF_LIST(wf_text) wf_data_uris;

/* Replaces `json` by a copy in which each long data URI is a short reference to an item of `cut`,
 * so that cJSON neither scans nor copies it. The items point into the original. */
bool wf_cut_data_uris(wf_context *context, wf_text *json, wf_data_uris *cut);

/* The base64 text of a data URI or of such a reference; `data` is null for any other URI. */
wf_text wf_data_uri_base64(const wf_data_uris *cut, wf_text uri);

/* `bytes->data` is left null if the text is not base64, which is no failure. */
bool wf_decode_base64(wf_context *context, wf_text base64, wf_bytes *bytes);

#endif
