/* What the machine, or the container, lets this process use. */
#ifndef WF_SERVER_OPERATIONS_SYSTEM_H
#define WF_SERVER_OPERATIONS_SYSTEM_H

#include <stddef.h>

/* The cores of the affinity mask, or the cgroup's CPU quota rounded up if that is less. */
unsigned system_core_count();

/* Bytes: the physical memory, or the cgroup's limit if that is less. */
size_t system_memory_limit();

/* Bytes, or 0 where /proc is not mounted. */
size_t system_resident_memory();

/* Raises the limit on open descriptors as far as is allowed, and returns it. */
size_t system_raise_descriptor_limit();

#endif
