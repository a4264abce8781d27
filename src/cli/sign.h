/* `wireframe sign`: prints a signed URL. */
#ifndef WF_CLI_SIGN_H
#define WF_CLI_SIGN_H

/* `words` follow "sign", and end with null. Returns the exit status. */
int cli_sign(char **words);

#endif
