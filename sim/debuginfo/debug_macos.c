#include "debug.h"

#include "core/lock.h"
#include "core/report.h"
#include "dsym_macos.h"
#include "images.h"

#include <crt_externs.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

typedef struct {
    uintptr_t *next, *end;
} room;

static _Unwind_Reason_Code add_pc(struct _Unwind_Context *frame, void *data)
{
    room *left = data;
    *left->next++ = _Unwind_GetIP(frame);
    return left->next == left->end ? _URC_END_OF_STACK : _URC_NO_REASON;
}

/* backtrace() would give up on a fiber's stack. */
unsigned gt_sim_debug_calls(uintptr_t *pcs, unsigned most)
{
    room left = {pcs, pcs + most};
    _Unwind_Backtrace(add_pc, &left);
    return (unsigned)(left.next - pcs);
}

static void run_dsymutil(const char *program, const char *output)
{
    const char *argv[] = {"dsymutil", "--flat", "-o", output, program, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t pid;
    if (posix_spawnp(&pid, argv[0], &actions, NULL, (char **)argv, *_NSGetEnviron()) == 0) {
        while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    posix_spawn_file_actions_destroy(&actions);
}

/* A build that links object files makes no .dSYM folder, but it keeps those files. */
static bool gather_lines(gt_sim_image *m, const char *program)
{
    const char *folder = getenv("TMPDIR");
    char path[GT_OS_LONGEST_PATH];
    snprintf(path, sizeof path, "%s/gputest-lines-XXXXXX", folder && *folder ? folder : "/tmp");
    int fd = mkstemp(path);
    if (fd < 0)
        return false;
    close(fd);
    run_dsymutil(program, path);
    bool is_read = gt_sim_dsym_read(path, m->base, &m->lines, &m->linked_base);
    unlink(path);
    return is_read;
}

static gt_sim_image *read_module(const void *base, const void *file_name)
{
    gt_sim_image *m = gt_sim_alloc(sizeof *m);
    *m = (gt_sim_image){.base = base};
    const char *program = file_name;
    const char *slash = strrchr(program, '/');
    char path[GT_OS_LONGEST_PATH];
    snprintf(path, sizeof path, "%s.dSYM/Contents/Resources/DWARF/%s", program,
             slash ? slash + 1 : program);
    if (gt_sim_dsym_read(path, m->base, &m->lines, &m->linked_base) || gather_lines(m, program))
        gt_sim_line_table_open(&m->lines);
    return m;
}

static const gt_sim_image *module_at(uintptr_t pc)
{
    Dl_info image;
    if (!dladdr((void *)pc, &image) ||
        ((const struct mach_header_64 *)image.dli_fbase)->flags & MH_DYLIB_IN_CACHE)
        return NULL;
    return gt_sim_image_at(image.dli_fbase, read_module, image.dli_fname);
}

void gt_sim_debug_lines(uintptr_t pc, gt_sim_line_visitor *visit, void *data)
{
    gt_sim_image_lines(module_at(pc), pc, visit, data);
}

gt_sim_symbol gt_sim_symbol_at(uintptr_t address)
{
    Dl_info found;
    if (!dladdr((void *)address, &found))
        return (gt_sim_symbol){0};
    return (gt_sim_symbol){found.dli_sname, (uintptr_t)found.dli_saddr, 0};
}
