#include "server/operations/system.h"

#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* Reads a limit from one cgroup's folder; INFINITY where it sets none. */
typedef double limit_reader(const char *folder);

/* Returns the file's number at `index`. "max", -1 and a missing file all mean no limit. */
static double read_number(const char *folder, const char *name, int index) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    char line[64];
    char *cursor = fgets(line, sizeof line, file);
    fclose(file);
    double value = 0;
    for (int i = 0; cursor && i <= index; i++)
        value = strtod(cursor, &cursor);
    return value > 0 ? value : INFINITY;
}

static double cores_of(double quota, double period) {
    return isinf(period) ? INFINITY : quota / period;
}

static double read_cores(const char *folder) {
    return fmin(cores_of(read_number(folder, "cpu.max", 0), read_number(folder, "cpu.max", 1)),
                cores_of(read_number(folder, "cpu.cfs_quota_us", 0),
                         read_number(folder, "cpu.cfs_period_us", 0)));
}

static double read_memory(const char *folder) {
    return fmin(read_number(folder, "memory.max", 0),
                read_number(folder, "memory.limit_in_bytes", 0));
}

/* A group is bound by its ancestors too. In a container only the mount's root may exist. */
static double lowest_up_to_root(const char *mount, char *group, limit_reader *read_limit) {
    double lowest = INFINITY;
    for (;;) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "/sys/fs/cgroup/%s%s", mount, group);
        lowest = fmin(lowest, read_limit(folder));
        char *slash = strrchr(group, '/');
        if (!slash)
            return lowest;
        *slash = '\0';
    }
}

static bool lists_controller(char *list, const char *controller) {
    for (const char *name; (name = strsep(&list, ","));)
        if (strcmp(name, controller) == 0)
            return true;
    return false;
}

/* Each line of /proc/self/cgroup is "id:controllers:path"; version 2 names no controllers. */
static double cgroup_limit(const char *controller, limit_reader *read_limit) {
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (!file)
        return INFINITY;
    double lowest = INFINITY;
    char line[PATH_MAX / 2];
    while (fgets(line, sizeof line, file)) {
        *strchrnul(line, '\n') = '\0';
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group)
            continue;
        if (!*controllers)
            lowest = fmin(lowest, lowest_up_to_root("", group, read_limit));
        else if (lists_controller(controllers, controller))
            lowest = fmin(lowest, lowest_up_to_root(controller, group, read_limit));
    }
    fclose(file);
    return lowest;
}

unsigned system_core_count() {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)fmax(1, fmin((double)cores, ceil(cgroup_limit("cpu", read_cores))));
}

size_t system_memory_limit() {
    double physical = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (size_t)fmin(physical, cgroup_limit("memory", read_memory));
}

size_t system_resident_memory() {
    double pages = read_number("/proc/self", "statm", 1);
    return isinf(pages) ? 0 : (size_t)pages * (size_t)sysconf(_SC_PAGESIZE);
}

size_t system_raise_descriptor_limit() {
    struct rlimit limit = {};
    getrlimit(RLIMIT_NOFILE, &limit);
    bool raised = setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0;
    size_t count = raised ? limit.rlim_max : limit.rlim_cur;
    /* Once there are threads, each doubling of the kernel's table holds up accept() for many
     * milliseconds. So it is grown now. */
    close(fcntl(STDERR_FILENO, F_DUPFD, (int)fmin((double)count - 1, 16383)));
    return count;
}
