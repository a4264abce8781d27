/* `wireframe render`: one drawing, from a file to a file. */
#ifndef WF_CLI_RENDER_H
#define WF_CLI_RENDER_H

/* `words` follow "render", and end with null. Returns the exit status. */
int cli_render(char **words);

#endif
