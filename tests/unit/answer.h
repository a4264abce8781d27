/* Renders through the public API, and reads the JSON answer back. */
#ifndef TESTS_UNIT_ANSWER_H
#define TESTS_UNIT_ANSWER_H

#include "specimen.h"

typedef struct {
    wf_vec3 a, b; /* on the canvas; z is 0 */
    bool dashed;
} stroke;

typedef struct {
    double width, height;
    wf_camera camera;
    LIST(stroke) strokes; /* the segments of `paths` and `hidden_paths` */
    LIST(bool) visible;
} answer;

/* `options` are words such as "view=iso hidden=dash". With `preload`, the mesh goes through
 * wf_model_load. Returns the JSON, to release with free_bytes, or null data and the error. */
wf_bytes render_json(wf_bytes input, const char *options, unsigned threads, bool preload,
                     wf_error *error);

answer read_answer(wf_bytes json);
void free_answer(answer *drawing);
double drawn_length(const answer *drawing, bool dashed);

#endif
