/* Which of several files are models. */
#ifndef WF_READ_FILES_CHOOSE_H
#define WF_READ_FILES_CHOOSE_H

#include "core/read/files/folder.h"

/* Lists the files to draw, in order. Fails with WF_ERROR_FORMAT if there are none. */
bool wf_choose_models(const wf_folder *folder, wf_indices *chosen);

#endif
