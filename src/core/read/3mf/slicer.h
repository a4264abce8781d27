/* What slicers keep beside the model in a 3MF project. */
#ifndef WF_READ_3MF_SLICER_H
#define WF_READ_3MF_SLICER_H

#include "core/read/3mf/package.h"

/* Whether the setting, if true, makes an object only a marker in Cura. */
bool wf_is_cura_role(wf_text setting);

/* Gives the package's objects and components their names and roles, and takes out of each object's
 * shape the volumes that are not solid. */
bool wf_3mf_read_slicer_settings(wf_context *context, wf_3mf_package *package);

#endif
