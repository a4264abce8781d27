/* A seccomp allow-list. It needs no privilege, namespace or file, so it also works in an empty
 * container. Any other call fails, so a library that looks for a settings file just finds none. */
#include "converters/confine.h"

#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

/* The main stack is the only memory that the parent's limit leaves out. */
enum { STACK_BYTES = 8 << 20 };

static const int harmless[] = {
    SCMP_SYS(brk),
    SCMP_SYS(munmap),
    SCMP_SYS(mremap),
    SCMP_SYS(mprotect),
    SCMP_SYS(madvise),
    SCMP_SYS(futex),
    SCMP_SYS(sched_yield),
    SCMP_SYS(rseq),
    SCMP_SYS(set_robust_list),
    SCMP_SYS(gettid),
    SCMP_SYS(rt_sigprocmask),
    SCMP_SYS(rt_sigaction),
    SCMP_SYS(rt_sigreturn),
    SCMP_SYS(clock_gettime),
    SCMP_SYS(gettimeofday),
    SCMP_SYS(restart_syscall),
    SCMP_SYS(exit),
    SCMP_SYS(exit_group),
};

static bool allow_if(scmp_filter_ctx filter, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1, condition) == 0;
}

static bool add_rules(scmp_filter_ctx filter) {
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++)
        if (seccomp_rule_add(filter, SCMP_ACT_ALLOW, harmless[i], 0) != 0)
            return false;
    return allow_if(filter, SCMP_SYS(read), SCMP_A0(SCMP_CMP_EQ, STDIN_FILENO, 0)) &&
           allow_if(filter, SCMP_SYS(write), SCMP_A0(SCMP_CMP_EQ, STDIN_FILENO, 0)) &&
           /* Shared and stack mappings would escape the limit on memory. */
           allow_if(filter, SCMP_SYS(mmap),
                    SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_SHARED | MAP_GROWSDOWN, 0)) &&
           /* Threads, and no processes. */
           allow_if(filter, SCMP_SYS(clone),
                    SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD));
}

static bool limit_stack() {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max < STACK_BYTES ? limit.rlim_max : STACK_BYTES;
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

bool confine() {
    /* A process that is not dumpable leaves no core file. */
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || prctl(PR_SET_DUMPABLE, 0) != 0 || !limit_stack())
        return false;
    /* With ENOSYS, glibc goes from clone3, whose flags a filter cannot see, back to clone. */
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    bool confined = filter && add_rules(filter) && seccomp_load(filter) == 0;
    seccomp_release(filter);
    return confined;
}
