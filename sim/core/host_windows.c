#include "host.h"

#include "report.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* Wine keeps a byte for each page that is reserved. */
const size_t gt_sim_largest_arena = (size_t)1 << 37;

/* gcc's record of a thread-local variable, of which each thread gets a copy on the heap. */
typedef struct gt_sim_thread_variable {
    size_t size;
} thread_variable;

void *__emutls_get_address(thread_variable *variable);
/* Checked code calls this in its place: see gputest/ports/coff.h. */
void *gt_sim_checked_thread_variable(thread_variable *variable);

enum { RECENT = 256 };

static struct {
    SRWLOCK lock;
    thread_variable **all, *volatile recent[RECENT];
    size_t count;
} variables = {.lock = SRWLOCK_INIT};

static void add_variable(thread_variable *variable)
{
    AcquireSRWLockExclusive(&variables.lock);
    size_t at = 0;
    while (at < variables.count && variables.all[at] != variable)
        at++;
    if (at == variables.count) {
        variables.all = gt_sim_realloc(variables.all, ++variables.count * sizeof *variables.all);
        variables.all[at] = variable;
    }
    ReleaseSRWLockExclusive(&variables.lock);
}

void *gt_sim_checked_thread_variable(thread_variable *variable)
{
    thread_variable *volatile *recent = &variables.recent[(uintptr_t)variable / 32 % RECENT];
    if (*recent != variable) {
        add_variable(variable);
        *recent = variable;
    }
    return __emutls_get_address(variable);
}

static gt_sim_host_memory find_on_heap(uintptr_t address)
{
    gt_sim_host_memory found = {.kind = GT_SIM_OTHER_DATA};
    AcquireSRWLockShared(&variables.lock);
    for (size_t i = 0; i < variables.count; i++) {
        uintptr_t start = (uintptr_t)__emutls_get_address(variables.all[i]);
        if (address - start < variables.all[i]->size)
            found = (gt_sim_host_memory){GT_SIM_THREAD_DATA, start, variables.all[i]->size};
    }
    ReleaseSRWLockShared(&variables.lock);
    return found;
}

/* The program's block of the variables that a compiler leaves to Windows instead. */
static gt_sim_host_memory native_variables(void)
{
    extern const IMAGE_TLS_DIRECTORY _tls_used;
    extern ULONG _tls_index;
    uintptr_t *blocks;
    __asm__("mov %%gs:0x58, %0" : "=r"(blocks));
    return (gt_sim_host_memory){GT_SIM_THREAD_DATA, blocks[_tls_index],
                                _tls_used.EndAddressOfRawData - _tls_used.StartAddressOfRawData};
}

gt_sim_host_memory gt_sim_host_memory_at(uintptr_t address)
{
    const DWORD writable = PAGE_READWRITE | PAGE_WRITECOPY;
    MEMORY_BASIC_INFORMATION pages;
    if (!VirtualQuery((void *)address, &pages, sizeof pages) || pages.State != MEM_COMMIT)
        return (gt_sim_host_memory){.kind = GT_SIM_UNMAPPED};
    if (pages.Type == MEM_IMAGE)
        return (gt_sim_host_memory){pages.Protect & writable ? GT_SIM_STATIC_DATA
                                                             : GT_SIM_CONSTANT_DATA,
                                    (uintptr_t)pages.BaseAddress, pages.RegionSize};
    gt_sim_host_memory native = native_variables();
    return address - native.start < native.size ? native : find_on_heap(address);
}

/* They are committed again when they are touched. */
bool gt_sim_pages_are_untouched(void *pages, size_t size)
{
    (void)pages, (void)size;
    return false;
}

void gt_sim_pages_discard(void *pages, size_t size)
{
    VirtualFree(pages, size, MEM_DECOMMIT);
}

const bool gt_sim_can_fork = false;

bool gt_sim_child_start(void *answer, size_t size)
{
    memset(answer, 0, size);
    return false;
}

void gt_sim_child_answer(const void *answer, size_t size)
{
    (void)answer, (void)size;
    abort();
}

static void (*abort_handler)(void), (*previous_abort)(int);

static void on_abort(int number)
{
    signal(number, previous_abort);
    abort_handler(); /* NOLINT(bugprone-signal-handler): only raise() calls this */
    raise(number);
}

void gt_sim_on_abort(void (*handler)(void))
{
    abort_handler = handler;
    previous_abort = signal(SIGABRT, on_abort);
}

void gt_sim_on_exit(void (*handler)(void))
{
    atexit(handler);
}

/* Present in a program with coverage. */
void __gcov_dump(void) __attribute__((weak));

void gt_sim_exit_now(int status)
{
    if (__gcov_dump)
        __gcov_dump();
    _exit(status);
}
