#include "system.h"

#include "record/os.h"

#include <pthread.h>
#include <stdlib.h>
#include <windows.h>

enum { COMMIT_STEP = 64 << 10 };

typedef struct reservation {
    void *start;
    struct reservation *next;
} reservation;

static reservation *reservations;
static SRWLOCK lock = SRWLOCK_INIT;

void *gt_sim_pages_map(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

bool gt_sim_pages_commit(void *start, size_t size)
{
    return !size || VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE);
}

static bool is_reservation(const void *start)
{
    AcquireSRWLockShared(&lock);
    const reservation *found = reservations;
    while (found && found->start != start)
        found = found->next;
    ReleaseSRWLockShared(&lock);
    return found;
}

static LONG WINAPI commit_on_touch(EXCEPTION_POINTERS *exception)
{
    const EXCEPTION_RECORD *fault = exception->ExceptionRecord;
    MEMORY_BASIC_INFORMATION page;
    if (fault->ExceptionCode != EXCEPTION_ACCESS_VIOLATION ||
        fault->ExceptionInformation[0] == EXCEPTION_EXECUTE_FAULT ||
        !VirtualQuery((void *)fault->ExceptionInformation[1], &page, sizeof page) ||
        !is_reservation(page.AllocationBase))
        return EXCEPTION_CONTINUE_SEARCH;
    /* Another thread may have committed it since. */
    size_t size = page.RegionSize < COMMIT_STEP ? page.RegionSize : COMMIT_STEP;
    bool is_usable = page.State == MEM_COMMIT ? page.Protect == PAGE_READWRITE
                                              : gt_sim_pages_commit(page.BaseAddress, size);
    return is_usable ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_CONTINUE_SEARCH;
}

void *gt_sim_pages_reserve(size_t size)
{
    static void *handler;
    reservation *added = malloc(sizeof *added);
    void *start = added ? VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_READWRITE) : NULL;
    if (!start) {
        free(added);
        return NULL;
    }
    AcquireSRWLockExclusive(&lock);
    *added = (reservation){start, reservations};
    reservations = added;
    if (!handler)
        handler = AddVectoredExceptionHandler(TRUE, commit_on_touch);
    ReleaseSRWLockExclusive(&lock);
    return start;
}

void gt_sim_pages_unmap(void *pages, size_t size)
{
    (void)size;
    AcquireSRWLockExclusive(&lock);
    reservation **link = &reservations;
    while (*link && (*link)->start != pages)
        link = &(*link)->next;
    reservation *found = *link;
    if (found)
        *link = found->next;
    ReleaseSRWLockExclusive(&lock);
    free(found);
    VirtualFree(pages, 0, MEM_RELEASE);
}

void gt_sim_pages_forbid(void *pages, size_t size)
{
    DWORD before;
    VirtualProtect(pages, size, PAGE_NOACCESS, &before);
}

/* Large pages take a privilege here. */
void gt_sim_pages_expect_dense(void *pages, size_t size)
{
    (void)pages, (void)size;
}

size_t gt_sim_page_size(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

int gt_sim_cpu_count(void)
{
    DWORD_PTR allowed, all;
    bool is_known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed;
    return is_known ? __builtin_popcountll(allowed)
                    : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

bool gt_sim_helper_start(void *(*body)(void *))
{
    pthread_t thread;
    return pthread_create(&thread, NULL, body, NULL) == 0 && pthread_detach(thread) == 0;
}

/* Windows has no fork. */
void gt_sim_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    (void)before, (void)in_parent, (void)in_child;
}

double gt_sim_seconds(void)
{
    return (double)gt_os_microseconds() * 1e-6;
}

const void *gt_sim_function_at(void *address)
{
    DWORD64 image;
    const RUNTIME_FUNCTION *function = RtlLookupFunctionEntry((DWORD64)address - 1, &image, NULL);
    return function ? (const char *)image + function->BeginAddress : NULL;
}

bool gt_sim_other_threads_are_running(void)
{
    return false;
}
