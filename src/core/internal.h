/* All that the server and the command use of the core beyond wireframe.h. It is not installed, and
 * may change in any release. Drawing itself always goes through wireframe.h. */
#ifndef WF_INTERNAL_H
#define WF_INTERNAL_H

/* Memory under a job's limit and the shared budget. */
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/job.h"

/* Text that has no final NUL, and numbers. */
#include "core/base/print.h"
#include "core/base/scan.h"
#include "core/base/text.h"
#include "core/base/vector.h"

/* The tables that routes, flags, --help and OpenAPI are made from. */
#include "core/model/shapes.h"
#include "core/options/table.h"
#include "core/write/writers.h"

#endif
