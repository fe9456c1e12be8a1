#include "system.h"

#include "signals_posix.h"

#include <unistd.h>

/* macOS has no advice for this. */
void gt_sim_pages_expect_dense(void *pages, size_t size)
{
    (void)pages, (void)size;
}

int gt_sim_cpu_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

/* On arm64 every SIGBUS has the code BUS_ADRALN, also that of a guard page. */
bool gt_sim_is_malformed_access(const siginfo_t *info)
{
    (void)info;
    return false;
}

bool gt_sim_other_threads_are_running(void)
{
    return false;
}
