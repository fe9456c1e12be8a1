#include "command.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/thrust.h"

#include <string.h>

/* nvcc optimises device code unless told to debug it. */
const char *gt_command_optimization(const gt_driver *driver, gt_input source)
{
    const gt_nvcc_options *options = &driver->options;
    const char *level = options->optimization;
    GT_EACH(const char *, flag, options->host_flags) {
        if (gt_text_starts_with(*flag, "-O"))
            level = *flag + 2;
    }
    if (level)
        return level;
    bool inspected = options->debug || options->device_debug || options->checks ||
                     gt_driver_has_coverage(driver);
    return source.kind == GT_INPUT_CUDA && !inspected ? "2" : "0";
}

const char *gt_command_standard(gt_driver *driver)
{
    const char *standard = driver->options.standard ? driver->options.standard : "c++17";
    return gt_format(driver->arena, "-std=%s",
                     gt_text_replace(driver->arena, standard, "c++", "gnu++"));
}

gt_strings gt_command_start(gt_driver *driver, gt_input source, const char *level)
{
    gt_arena *arena = driver->arena;
    gt_strings command = {0};
    GT_STRINGS_ADD(arena, &command, driver->compiler, gt_format(arena, "-O%s", level));
    if (source.kind != GT_INPUT_C)
        gt_strings_add(arena, &command, gt_command_standard(driver));
    if (driver->options.debug || driver->options.device_debug)
        gt_strings_add(arena, &command, "-g");
    return command;
}

void gt_command_add_version(gt_driver *driver, gt_strings *command)
{
    gt_arena *arena = driver->arena;
    GT_STRINGS_ADD(arena, command, "-D__NVCC__",
                   gt_format(arena, "-D__CUDACC_VER_MAJOR__=%d", gt_driver_release().major),
                   gt_format(arena, "-D__CUDACC_VER_MINOR__=%d", gt_driver_release().minor),
                   "-D__CUDACC_VER_BUILD__=0", "-isystem",
                   gt_path_join(arena, driver->toolkit, "include"));
    if (driver->options.per_thread_stream)
        gt_strings_add(arena, command, "-DCUDA_API_PER_THREAD_DEFAULT_STREAM");
}

void gt_command_add_prelude(gt_driver *driver, gt_strings *command)
{
    gt_arena *arena = driver->arena;
    const gt_nvcc_options *options = &driver->options;
    GT_STRINGS_ADD(arena, command, "-D__CUDACC__",
                   gt_format(arena, "-D__CUDA_ARCH_LIST__=%d0", options->arch),
                   gt_format(arena, "-DGT_SIM_ARCH=%d", options->arch));
    if (options->relocatable)
        gt_strings_add(arena, command, "-D__CUDACC_RDC__");
    if (options->device_debug)
        gt_strings_add(arena, command, "-D__CUDACC_DEBUG__");
    if (options->extended_lambda)
        gt_strings_add(arena, command, "-D__CUDACC_EXTENDED_LAMBDA__");
    if (options->relaxed_constexpr)
        gt_strings_add(arena, command, "-D__CUDACC_RELAXED_CONSTEXPR__");
    GT_STRINGS_ADD(arena, command, "-include",
                   gt_path_join(arena, driver->toolkit, "include/gputest/prelude.h"));
}

bool gt_command_is_toolkit_dir(gt_arena *arena, const char *dir)
{
    return gt_fs_is_file(gt_format(arena, "%s/crt/host_config.h", dir));
}

/* The folders of a real toolkit and of Thrust are searched last, so that our headers come first. */
static void add_include_dirs(gt_driver *driver, gt_strings *command, const char *flag,
                             gt_strings dirs)
{
    GT_EACH(const char *, dir, dirs) {
        bool is_last =
            gt_command_is_toolkit_dir(driver->arena, *dir) ||
            gt_fs_is_file(gt_format(driver->arena, "%s/thrust/system/cuda/config.h", *dir));
        GT_STRINGS_ADD(driver->arena, command, is_last ? "-idirafter" : flag, *dir);
    }
}

void gt_command_add_source(gt_driver *driver, gt_strings *command, gt_input source)
{
    gt_arena *arena = driver->arena;
    const gt_nvcc_options *options = &driver->options;
    add_include_dirs(driver, command, "-I", options->include_dirs);
    add_include_dirs(driver, command, "-isystem", options->system_include_dirs);
    const char *thrust_dir = gt_thrust_include_dir(arena);
    if (thrust_dir)
        GT_STRINGS_ADD(arena, command, "-idirafter", thrust_dir);
    gt_strings_add_all(arena, command, options->preprocessor_flags);
    GT_STRINGS_ADD(arena, command, "-x", source.kind == GT_INPUT_C ? "c" : "c++", source.text);
}

char *gt_command_beside(gt_arena *arena, const char *object, const char *extension)
{
    return gt_format(arena, "%.*s%s", (int)(strlen(object) - strlen(gt_path_extension(object))),
                     object, extension);
}

const char *gt_command_dependency_file(gt_driver *driver, const char *object)
{
    if (driver->options.dependency_file)
        return driver->options.dependency_file;
    return object ? gt_command_beside(driver->arena, object, ".d") : NULL;
}

void gt_command_add_dependency_flags(gt_driver *driver, gt_strings *command, const char *object)
{
    gt_arena *arena = driver->arena;
    const gt_nvcc_options *options = &driver->options;
    const char *file = gt_command_dependency_file(driver, object);
    if (!options->dependency_flag)
        return;
    gt_strings_add(arena, command, options->dependency_flag);
    if (file)
        GT_STRINGS_ADD(arena, command, "-MF", file);
    if (options->dependency_target)
        GT_STRINGS_ADD(arena, command, "-MT", options->dependency_target);
    else if (object)
        GT_STRINGS_ADD(arena, command, "-MQ", object);
    if (options->phony_targets)
        gt_strings_add(arena, command, "-MP");
}

bool gt_command_run(gt_driver *driver, gt_strings command, const char *output)
{
    if (output)
        GT_STRINGS_ADD(driver->arena, &command, "-o", output);
    return gt_driver_run(driver, command);
}
