/* Where the converters are installed. */
#ifndef WF_READ_CONVERT_LOCATE_H
#define WF_READ_CONVERT_LOCATE_H

#include <limits.h>

/* Looks in `folder` alone, or in the usual places if that is null. */
bool wf_locate_converter(const char *folder, const char *program, char path[PATH_MAX]);

#endif
