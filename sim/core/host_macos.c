#include "host_posix.h"

#include "report.h"
#include "system.h"

#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <mach-o/getsect.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

const size_t gt_sim_largest_arena = (size_t)1 << 41;

/* The calling thread's copy of an image's thread-local variables. It starts with the lowest. */
static gt_sim_host_memory thread_data_of(const struct mach_header_64 *image)
{
    unsigned long size = 0, data_size = 0, zeros_size = 0;
    struct tlv_descriptor *variables =
        (void *)getsectiondata(image, "__DATA", "__thread_vars", &size);
    const uint8_t *data = getsectiondata(image, "__DATA", "__thread_data", &data_size);
    const uint8_t *zeros = getsectiondata(image, "__DATA", "__thread_bss", &zeros_size);
    gt_sim_host_memory found = {GT_SIM_THREAD_DATA, UINTPTR_MAX, 0};
    for (size_t i = 0; variables && i < size / sizeof *variables; i++) {
        uintptr_t address = (uintptr_t)variables[i].thunk(&variables[i]);
        found.start = address < found.start ? address : found.start;
        found.size = data && zeros ? (size_t)(zeros - data) + zeros_size : data_size + zeros_size;
    }
    return found;
}

static gt_sim_host_memory find_on_heap(uintptr_t address)
{
    for (uint32_t i = 0; i < _dyld_image_count(); i++) {
        const struct mach_header_64 *image = (const void *)_dyld_get_image_header(i);
        if (!image || image->flags & MH_DYLIB_IN_CACHE) /* the system's own */
            continue;
        gt_sim_host_memory found = thread_data_of(image);
        if (address - found.start < found.size)
            return found;
    }
    return (gt_sim_host_memory){.kind = GT_SIM_OTHER_DATA};
}

gt_sim_host_memory gt_sim_host_memory_at(uintptr_t address)
{
    /* Unlike Linux's, this mincore() accepts a hole. */
    if (msync((void *)(address & -gt_sim_page_size()), 1, MS_ASYNC) != 0)
        return (gt_sim_host_memory){.kind = GT_SIM_UNMAPPED};
    Dl_info image;
    if (!dladdr((void *)address, &image))
        return find_on_heap(address);
    unsigned long size = 0;
    uintptr_t data = (uintptr_t)getsegmentdata(image.dli_fbase, "__DATA", &size);
    if (address - data < size)
        return (gt_sim_host_memory){GT_SIM_STATIC_DATA, data, size};
    return (gt_sim_host_memory){GT_SIM_CONSTANT_DATA, address, 1};
}

/* MADV_DONTNEED would leave their contents. */
bool gt_sim_pages_are_untouched(void *pages, size_t size)
{
    (void)pages, (void)size;
    return false;
}

void gt_sim_pages_discard(void *pages, size_t size)
{
    if (mmap(pages, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0) ==
        MAP_FAILED)
        gt_sim_fatal("out of address space for the checkers");
}

/* The C library works in a child only after its own fork(). */
pid_t gt_sim_fork(void)
{
    return fork();
}

bool gt_sim_reap(pid_t child)
{
    return waitpid(child, NULL, 0) >= 0;
}

/* Here a destructor's priority counts only within its file. */
void gt_sim_on_exit(void (*handler)(void))
{
    atexit(handler);
}

/* Apple's linker would refuse a weak name that nothing defines. */
void gt_sim_exit_now(int status)
{
    void (*save_coverage)(void);
    *(void **)&save_coverage = dlsym(RTLD_DEFAULT, "__gcov_dump");
    if (save_coverage)
        save_coverage();
    _exit(status);
}
