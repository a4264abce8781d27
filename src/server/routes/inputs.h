/* What a request gives a job: the options in its query, and the files and options in its body. */
#ifndef WF_SERVER_ROUTES_INPUTS_H
#define WF_SERVER_ROUTES_INPUTS_H

#include "server/protocol/multipart.h"
#include "server/routes/request.h"

/* The functions leave any error in the job. */
bool inputs_read_query(const request *call, wf_job *job);
/* Equal for two queries that differ only in parameters that are no options. */
uint64_t inputs_hash_query(const request *call, uint64_t seed);

typedef struct {
    file_list files;   /* empty if the body holds none */
    wf_bytes inflated; /* in the job's memory, if the body was compressed */
} request_files;

/* `body` is as it was sent. */
bool inputs_read_body(const request *call, wf_bytes body, wf_job *job, request_files *found);
bool inputs_fail_for_no_file(wf_job *job);

#endif
