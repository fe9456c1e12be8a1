#include "host.h"

#include "engine/system.h"

#include <errno.h>
#include <link.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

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

void gt_sim_pages_discard(void *pages, size_t size)
{
    madvise(pages, size, MADV_DONTNEED);
}

static void *mailbox;

bool gt_sim_copy_start(void *answer, size_t size)
{
    memset(answer, 0, size);
    mailbox = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (mailbox == MAP_FAILED)
        return false;
    /* Unlike fork(), this runs none of the program's handlers and sends it no SIGCHLD. */
    long copy = syscall(SYS_clone, 0, 0, 0, 0, 0);
    if (copy == 0) {
        close(STDOUT_FILENO);
        close(STDERR_FILENO);
        signal(SIGVTALRM, SIG_DFL);
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 1}, NULL);
        return true;
    }
    while (copy > 0 && waitpid((pid_t)copy, NULL, __WALL) < 0 && errno == EINTR)
        continue;
    memcpy(answer, mailbox, size);
    munmap(mailbox, size);
    return false;
}

void gt_sim_copy_answer(const void *answer, size_t size)
{
    memcpy(mailbox, answer, size);
    _exit(0);
}

static void (*abort_handler)(void);
static struct sigaction previous_abort;

static void on_abort(int number)
{
    sigaction(number, &previous_abort, NULL);
    abort_handler();
    raise(number);
}

void gt_sim_on_abort(void (*handler)(void))
{
    abort_handler = handler;
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort}, &previous_abort);
}
