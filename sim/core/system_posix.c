#include "system.h"

#include <pthread.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

void *gt_sim_pages_map(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *gt_sim_pages_reserve(size_t size)
{
    return gt_sim_pages_map(size);
}

bool gt_sim_pages_commit(void *start, size_t size)
{
    (void)start, (void)size;
    return true;
}

void gt_sim_pages_unmap(void *pages, size_t size)
{
    munmap(pages, size);
}

void gt_sim_pages_forbid(void *pages, size_t size)
{
    mprotect(pages, size, PROT_NONE);
}

size_t gt_sim_page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

void gt_sim_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    pthread_atfork(before, in_parent, in_child);
}

double gt_sim_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

const void *gt_sim_function_at(void *address)
{
    return _Unwind_FindEnclosingFunction(address);
}
