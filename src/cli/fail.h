/* How a command ends. */
#ifndef WF_CLI_FAIL_H
#define WF_CLI_FAIL_H

/* Exit statuses. */
enum { SUCCESS, FAILURE, BAD_USAGE };

/* Prints one line on stderr, whatever a file's name holds, and returns `status`. */
[[gnu::format(printf, 2, 3)]] int fail(int status, const char *format, ...);

#endif
