#include "tool.h"

#include "driver/files.h"
#include "protocol/jit.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int find_library(struct dl_phdr_info *object, size_t size, void *path)
{
    (void)size;
    *(const char **)path = object->dlpi_name;
    return strstr(object->dlpi_name, "/lib64/libgputest_cud") != NULL;
}

/* That of the toolkit which the program was linked with. With the static runtime, that is on the
 * program's search path for libraries. */
static const char *find_tool(gt_ptx_pool *pool)
{
    const char *library, *chosen = getenv(GT_JIT_COMPILER_VARIABLE);
    if (chosen)
        return chosen;
    dlopen("libgputest_cuda.so", RTLD_LAZY);
    if (!dl_iterate_phdr(find_library, (void *)&library))
        return "gputest-nvcc";
    return gt_ptx_pool_format(pool, "%.*s/../bin/nvcc", (int)(strrchr(library, '/') - library),
                              library);
}

static int spawn(pid_t *child, gt_rtc_strings command, const char *log)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    int error =
        posix_spawnp(child, command.items[0], &actions, NULL, (char **)command.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

const char *gt_rtc_run_tool(gt_ptx_pool *pool, gt_rtc_strings arguments, const char *log)
{
    gt_rtc_strings command = {0};
    gt_rtc_strings_add(pool, &command, find_tool(pool));
    for (size_t i = 0; i <= arguments.count; i++)
        gt_rtc_strings_add(pool, &command, i < arguments.count ? arguments.items[i] : NULL);
    pid_t child;
    int error = spawn(&child, command, log);
    if (error)
        return gt_ptx_pool_format(pool,
                                  "sim-unsupported: compiling at run time without %s: %s; "
                                  "name gputest-nvcc in " GT_JIT_COMPILER_VARIABLE "\n",
                                  command.items[0], strerror(error));
    /* The program may ignore its children's statuses, so only the output counts. */
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    const char *printed = gt_cu_read_file(pool, log, NULL);
    return printed ? printed : "";
}
