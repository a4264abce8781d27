/* Draws a model file as SVG:  cc render.c $(pkg-config --cflags --libs wireframe) -o render
 *                             ./render < bracket.stl > bracket.svg */
#include <wireframe.h>

#include <stdio.h>

int main(void) {
    static char input[64 << 20];
    size_t size = fread(input, 1, sizeof input, stdin);
    wf_job *job = feof(stdin) ? wf_job_create(NULL) : NULL;
    if (!job) {
        fputs("cannot read the input, or it is too large\n", stderr);
        return 1;
    }

    /* After an error every later call fails too, so one check at the end is enough. */
    wf_job_set_option(job, "view", "iso");
    wf_job_set_option(job, "hidden", "dash");
    wf_bytes svg = wf_render_bytes(job, input, size, WF_OUTPUT_SVG);

    bool written = svg.data && fwrite(svg.data, 1, svg.size, stdout) == svg.size;
    if (!svg.data)
        fprintf(stderr, "%s\n", wf_job_error(job)->message);
    wf_job_destroy(job); /* frees the SVG too */
    return written ? 0 : 1;
}
