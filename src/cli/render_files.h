/* The input and output of `wireframe render`. The path "-" is the standard stream. */
#ifndef WF_CLI_RENDER_FILES_H
#define WF_CLI_RENDER_FILES_H

#include "server/jobs/model_files.h"

/* Adds the input, and any .bin that it names, to `files`. On failure, the error is in the job
 * if it has one, else in errno. */
bool render_read_input(wf_job *job, const char *path, model_files *files);

/* A regular file gets all of the bytes or stays as it was. No other thread may be running, or it
 * could take a signal that must wait. On failure, errno says why. */
bool render_write_output(const char *path, wf_bytes bytes);

/* Whether writing `output` would destroy `input`. */
bool render_same_file(const char *input, const char *output);

#endif
