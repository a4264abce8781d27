/* Reads an input, and compares the mesh or the error with what is expected. */
#ifndef TESTS_UNIT_READING_H
#define TESTS_UNIT_READING_H

#include "support.h"

#include "core/read/read.h"

/* A string literal, which may hold NULs. */
#define BYTES(literal) ((wf_text){literal, sizeof(literal) - 1})

/* Meshes are compared as text: the vertices, then each face and each edge. */
#define TRIANGLE "0,0,0 2,0,0 0,1,0 f0,1,2"

/* The mesh as text, or the error's message. `settings` may be null. Free the result. */
char *describe_reading(wf_text input, wf_format format, const wf_settings *settings,
                       wf_status *status);
char *describe_mesh(const wf_mesh *mesh);

void expect_mesh(wf_text input, const char *expected);
/* The parts as "lid,bolt,bolt=1", where =1 gives an instance's original, then " |", and then each
 * run as " f4e0:1#ff8000": its first face and edge, its part and any colour. Free the result. */
char *describe_parts(const wf_mesh *mesh);
void expect_parts(wf_text input, const char *expected);
void expect_error(wf_text input, wf_status status, const char *phrase);

#define expect_broken(literal, phrase) expect_error(BYTES(literal), WF_ERROR_MESH, phrase)

#endif
