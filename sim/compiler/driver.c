#include "driver.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/spawn.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

/* As for nvcc, -ccbin names a program or the folder that holds it. */
static const char *find_compiler(const gt_driver *driver, const char *chosen)
{
    gt_arena *arena = driver->arena;
    if (chosen && !gt_fs_is_dir(chosen))
        return gt_system_find_program(arena, chosen, NULL) ? chosen : NULL;
    gt_strings usual = gt_strings_split(arena, driver->target->compilers, " ");
    GT_EACH(const char *, name, usual) {
        const char *found = gt_system_find_program(arena, *name, chosen);
        if (found)
            return found;
    }
    return NULL;
}

static bool is_cl_or_clang(const char *chosen)
{
    const char *name = gt_path_name(chosen);
    return !gt_fs_is_dir(chosen) && (gt_text_matches("cl*", name) || gt_text_matches("CL*", name));
}

/* A build for Windows names the compiler that nvcc would use, so g++ takes the place of that. */
static bool choose_gcc(gt_driver *driver, const char *chosen)
{
    bool is_replaced = !chosen || is_cl_or_clang(chosen) || gt_fs_is_dir(chosen);
    driver->compiler = chosen && is_cl_or_clang(chosen) ? NULL : find_compiler(driver, chosen);
    if (!driver->compiler && is_replaced)
        driver->compiler = find_compiler(driver, NULL);
    if (!driver->compiler && !is_replaced)
        return GT_FAIL(driver->err, GT_NOWHERE, "cannot find the C++ compiler '%s'", chosen);
    if (!driver->compiler) {
        gt_error_set(driver->err, GT_NOWHERE,
                     "sim-unsupported: on Windows the simulator needs mingw-w64's g++");
        return GT_HINT(driver->err, "install it, as MSYS2 does, and put it on PATH");
    }
    GT_EACH(const char *, flag, driver->options.host_flags) {
        if (**flag != '/' || gt_fs_stat(*flag).kind != GT_FS_MISSING)
            continue;
        gt_error_set(driver->err, GT_NOWHERE, "sim-unsupported: cl's option '%s'", *flag);
        return GT_HINT(driver->err, "the simulator is built with g++: leave it out on sim");
    }
    return true;
}

static bool choose_compiler(gt_driver *driver)
{
    const char *chosen = driver->options.host_compiler;
    if (!chosen)
        chosen = gt_system_getenv("NVCC_CCBIN");
    if (driver->target->needs_gcc)
        return choose_gcc(driver, chosen);
    driver->compiler = find_compiler(driver, chosen);
    if (driver->compiler)
        return true;
    gt_error_set(driver->err, GT_NOWHERE, "cannot find the C++ compiler '%s'",
                 chosen ? chosen : "g++");
    return GT_HINT(driver->err, "install g++ or clang++, or name one with -ccbin");
}

static const gt_target_system *target_of(gt_arena *arena, const char *toolkit)
{
    const char *text = gt_fs_read_text(arena, gt_path_join(arena, toolkit, "system"));
    return text ? gt_target_system_find(gt_arena_strndup(arena, text, strcspn(text, "\r\n")))
                : NULL;
}

bool gt_driver_open(gt_driver *driver)
{
    gt_arena *arena = driver->arena;
    driver->toolkit = gt_path_join(arena, gt_system_support_dir(arena), "sim");
    driver->target = target_of(arena, driver->toolkit);
    if (!driver->target ||
        !gt_fs_is_file(gt_path_join(arena, driver->toolkit, "include/cuda_runtime.h")))
        return GT_FAIL(driver->err, GT_NOWHERE, "the simulator's files are missing from '%s'",
                       driver->toolkit);
    if (!choose_compiler(driver))
        return false;
    driver->scratch = gt_fs_make_temp_dir(arena, GT_NVCC_NAME, driver->err);
    return driver->scratch;
}

void gt_driver_close(gt_driver *driver)
{
    if (driver->scratch)
        gt_fs_remove_tree(driver->scratch);
    driver->scratch = NULL;
}

char *gt_driver_scratch(gt_driver *driver, const char *extension)
{
    return gt_format(driver->arena, "%s/%d%s", driver->scratch, ++driver->scratch_files, extension);
}

void gt_driver_add_words(gt_driver *driver, gt_strings *command, const char *words)
{
    gt_strings_add_all(driver->arena, command, gt_strings_split(driver->arena, words, " "));
}

/* In nvcc's form, which CMake reads. */
static void show(gt_strings command)
{
    gt_buffer line = {0};
    GT_EACH(const char *, word, command) {
        gt_buffer_putc(&line, ' ');
        gt_text_quote_shell(&line, *word);
    }
    fprintf(stderr, "#$%s\n", gt_buffer_text(&line));
    gt_buffer_close(&line);
}

bool gt_driver_run(gt_driver *driver, gt_strings command)
{
    gt_exit status;
    if (driver->options.verbose || driver->options.dry_run)
        show(command);
    if (driver->options.dry_run)
        return true;
    const char *log = driver->held ? gt_driver_scratch(driver, ".log") : NULL;
    if (log ? !gt_spawn_wait_to_file(command, log, &status, driver->err) ||
                  !gt_fs_read(log, INT32_MAX, driver->held, driver->err)
            : !gt_spawn_wait(command, &status, driver->err))
        return false;
    if (status.signal)
        return GT_FAIL(driver->err, GT_NOWHERE, "'%s' was ended by %s", command.items[0],
                       gt_signal_describe(driver->arena, status.signal));
    return status.code == 0;
}

bool gt_driver_ask(gt_driver *driver, gt_strings command, const char **output)
{
    const char *path = gt_driver_scratch(driver, ".log");
    gt_exit status;
    gt_error err = {0};
    bool ran = gt_spawn_wait_to_file(command, path, &status, &err);
    *output =
        ran ? gt_fs_read_text(driver->arena, path) : gt_arena_strdup(driver->arena, err.message);
    *output = *output ? *output : "";
    gt_error_clear(&err);
    return ran && !status.signal && status.code == 0;
}

const char *gt_driver_read(gt_driver *driver, const char *path)
{
    const char *text = driver->options.dry_run ? "" : gt_fs_read_text(driver->arena, path);
    if (!text)
        gt_fs_fail(driver->err, "read", path);
    return text;
}

bool gt_driver_has_coverage(const gt_driver *driver)
{
    gt_strings flags = driver->options.host_flags;
    return gt_strings_contain(flags, "--coverage") || gt_strings_contain(flags, "-coverage") ||
           gt_strings_contain(flags, "-fprofile-arcs") ||
           gt_strings_contain(flags, "-fprofile-instr-generate");
}

gt_cuda_release gt_driver_release(void)
{
    static const char folder[] = "/sim/include/cuda-12.";
    const char *dirs = gt_system_getenv("CPATH"), *found = dirs ? strstr(dirs, folder) : NULL;
    return found ? (gt_cuda_release){12, (int)strtol(found + strlen(folder), NULL, 10)}
                 : (gt_cuda_release){13, 0};
}
