#include "host_posix.h"

#include "system.h"

#include <errno.h>
#include <link.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

const size_t gt_sim_largest_arena = (size_t)1 << 41;

/* `found->start` is the address that is sought. */
static int search_module(struct dl_phdr_info *module, size_t size, void *result)
{
    gt_sim_host_memory *found = result;
    (void)size;
    for (int i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        bool is_local = segment->p_type == PT_TLS;
        uintptr_t start =
            is_local ? (uintptr_t)module->dlpi_tls_data : module->dlpi_addr + segment->p_vaddr;
        if ((!is_local && segment->p_type != PT_LOAD) || !start ||
            found->start - start >= segment->p_memsz)
            continue;
        *found = (gt_sim_host_memory){is_local                  ? GT_SIM_THREAD_DATA
                                      : segment->p_flags & PF_W ? GT_SIM_STATIC_DATA
                                                                : GT_SIM_CONSTANT_DATA,
                                      start, segment->p_memsz};
        return 1;
    }
    return 0;
}

gt_sim_host_memory gt_sim_host_memory_at(uintptr_t address)
{
    gt_sim_host_memory found = {.start = address};
    if (dl_iterate_phdr(search_module, &found))
        return found;
    unsigned char resident;
    bool is_mapped = mincore((void *)(address & -gt_sim_page_size()), 1, &resident) == 0;
    return (gt_sim_host_memory){.kind = is_mapped ? GT_SIM_OTHER_DATA : GT_SIM_UNMAPPED};
}

bool gt_sim_pages_are_untouched(void *pages, size_t size)
{
    unsigned char resident[1024];
    size_t page = gt_sim_page_size(), most = sizeof resident * page;
    for (size_t at = 0; at < size; at += most) {
        size_t part = size - at < most ? size - at : most;
        if (mincore((char *)pages + at, part, resident) != 0)
            return false;
        for (size_t i = 0; i * page < part; i++) {
            if (resident[i] & 1)
                return false;
        }
    }
    return true;
}

void gt_sim_pages_discard(void *pages, size_t size)
{
    madvise(pages, size, MADV_DONTNEED);
}

/* Unlike fork(), this runs none of the program's handlers and sends it no SIGCHLD. */
pid_t gt_sim_fork(void)
{
    long child = syscall(SYS_clone, 0, 0, 0, 0, 0);
    /* qemu-user, which runs containers for other processors, has no child without a signal. */
    return (pid_t)(child < 0 && errno == EINVAL ? syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) : child);
}

bool gt_sim_reap(pid_t child)
{
    return waitpid(child, NULL, __WALL) >= 0;
}

static void (*exit_handler)(void);

void gt_sim_on_exit(void (*handler)(void))
{
    exit_handler = handler;
}

__attribute__((destructor(101))) static void end_program(void)
{
    if (exit_handler)
        exit_handler();
}

/* Present in a program with coverage. */
void __gcov_dump(void) __attribute__((weak));
void gt_sim_coverage_save(void) __attribute__((weak));

void gt_sim_exit_now(int status)
{
    if (gt_sim_coverage_save)
        gt_sim_coverage_save();
    if (__gcov_dump)
        __gcov_dump();
    _exit(status);
}
