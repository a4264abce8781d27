/* The names of files that came together. They are only ever compared, and never opened. */
#ifndef WF_READ_FILES_PATH_H
#define WF_READ_FILES_PATH_H

#include "core/base/text.h"

enum { WF_LONGEST_PATH = 1024 };

/* Of "parts/lid.v2.stl" these are "parts/", "lid.v2.stl", "lid.v2" and "stl". */
wf_text wf_path_folder(wf_text path);
wf_text wf_path_name(wf_text path);
wf_text wf_path_stem(wf_text path);
wf_text wf_path_extension(wf_text path);

/* These write to `room`, which has WF_LONGEST_PATH bytes or as many as they are given. What does
 * not fit is cut. */

/* A URI's path without its percent escapes, and with slashes for backslashes. */
wf_text wf_path_of_uri(wf_text uri, char *room);
/* One spelling for all the ways to write `path` from within `folder`: unescaped, in lower case,
 * and with no leading slash, "." or "..". */
wf_text wf_path_key(wf_text folder, wf_text path, char *room);

#endif
