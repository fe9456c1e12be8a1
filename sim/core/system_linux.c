#include "system.h"

#include "signals_posix.h"

#include <sched.h>
#include <sys/mman.h>

void gt_sim_pages_expect_dense(void *pages, size_t size)
{
    madvise(pages, size, MADV_HUGEPAGE);
}

int gt_sim_cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

bool gt_sim_is_malformed_access(const siginfo_t *info)
{
    return info->si_code == (info->si_signo == SIGBUS ? BUS_ADRALN : SI_KERNEL);
}
