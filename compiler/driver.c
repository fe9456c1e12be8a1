#include "driver.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/spawn.h"
#include "platform/system.h"

/* As for nvcc, -ccbin names a program or the folder that holds it. */
static const char *find_compiler(gt_arena *arena, const char *chosen)
{
    static const char *const usual[] = {"g++", "c++", "clang++"};
    if (!chosen)
        chosen = gt_system_getenv("NVCC_CCBIN");
    if (chosen && !gt_fs_is_dir(chosen))
        return gt_system_find_program(arena, chosen, NULL) ? chosen : NULL;
    for (size_t i = 0; i < GT_COUNT(usual); i++) {
        const char *found = gt_system_find_program(arena, usual[i], chosen);
        if (found)
            return found;
    }
    return NULL;
}

bool gt_driver_open(gt_driver *driver)
{
    gt_arena *arena = driver->arena;
    const char *chosen = driver->options.host_compiler;
    driver->toolkit = gt_path_join(arena, gt_system_support_dir(arena), "sim");
    if (!gt_fs_is_file(gt_path_join(arena, driver->toolkit, "include/cuda_runtime.h")))
        return GT_FAIL(driver->err, GT_NOWHERE, "the simulator's files are missing from '%s'",
                       driver->toolkit);
    driver->compiler = find_compiler(arena, chosen);
    if (!driver->compiler) {
        gt_error_set(driver->err, GT_NOWHERE, "cannot find the C++ compiler '%s'",
                     chosen ? chosen : "g++");
        return GT_HINT(driver->err, "install g++ or clang++, or name one with -ccbin");
    }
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
    if (!gt_spawn_wait(command, &status, driver->err))
        return false;
    if (status.signal)
        return GT_FAIL(driver->err, GT_NOWHERE, "'%s' was ended by %s", command.items[0],
                       gt_signal_describe(driver->arena, status.signal));
    return status.code == 0;
}

bool gt_driver_has_coverage(const gt_driver *driver)
{
    gt_strings flags = driver->options.host_flags;
    return gt_strings_contain(flags, "--coverage") || gt_strings_contain(flags, "-coverage") ||
           gt_strings_contain(flags, "-fprofile-arcs") ||
           gt_strings_contain(flags, "-fprofile-instr-generate");
}
