/* One XML model file of a 3MF package. */
#ifndef WF_READ_3MF_MODEL_H
#define WF_READ_3MF_MODEL_H

#include "core/read/3mf/package.h"

/* Adds what the file holds to the package's lists. */
bool wf_3mf_read_model(wf_context *context, wf_3mf_package *package, const wf_zip_entry *file);

#endif
