/* What slicers keep beside the model in a 3MF project. */
#ifndef WF_READ_3MF_SLICER_H
#define WF_READ_3MF_SLICER_H

#include "core/read/3mf/package.h"

/* Gives the package's objects and components the names that the slicer shows. */
bool wf_3mf_read_slicer_settings(wf_context *context, wf_3mf_package *package);

#endif
