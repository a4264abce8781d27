#include "core/read/convert/locate.h"

#include "core/base/vector.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const near_own_file[] = {"", "/../libexec/wireframe"};
static const char *const system_folders[] = {"/usr/local/libexec/wireframe",
                                             "/usr/libexec/wireframe"};

static bool is_in(const char *folder, const char *below, const char *program, char *path) {
    return snprintf(path, PATH_MAX, "%s%s/%s", folder, below, program) < PATH_MAX &&
           access(path, X_OK) == 0;
}

/* The shared library or the program that holds this code. */
static bool find_own_file(char *path) {
    Dl_info symbol;
    struct link_map *object;
    if (dladdr1(system_folders, &symbol, (void **)&object, RTLD_DL_LINKMAP) && object->l_name[0])
        return realpath(object->l_name, path);
    /* A chroot has no /proc. */
    const char *started_as =
        (const char *)getauxval(AT_EXECFN); // NOLINT(performance-no-int-to-ptr)
    return realpath("/proc/self/exe", path) || (started_as && realpath(started_as, path));
}

/* A program that links the library may lie in /tmp, where anyone could put a converter. */
static bool is_trusted(const char *path, uid_t own_file_owner) {
    struct stat file;
    return lstat(path, &file) == 0 &&
           (file.st_uid == own_file_owner || file.st_uid == 0 || file.st_uid == geteuid());
}

static bool is_near_own_file(const char *program, char *path) {
    char own[PATH_MAX];
    struct stat file;
    if (!find_own_file(own) || stat(own, &file) != 0)
        return false;
    *strrchr(own, '/') = '\0';
    for (size_t i = 0; i < WF_COUNT_OF(near_own_file); i++)
        if (is_in(own, near_own_file[i], program, path) && is_trusted(path, file.st_uid))
            return true;
    return false;
}

bool wf_locate_converter(const char *folder, const char *program, char path[PATH_MAX]) {
    if (folder)
        return is_in(folder, "", program, path);
    bool found = is_near_own_file(program, path);
    for (size_t i = 0; !found && i < WF_COUNT_OF(system_folders); i++)
        found = is_in(system_folders[i], "", program, path);
    return found;
}
