#include "link.h"

#include "base/path.h"
#include "base/text.h"
#include "device_link.h"
#include "platform/fs.h"

#include <stdio.h>

/* What the simulator has of the toolkit's libraries is all in its runtime. Each of them has an
 * archive there, if only an empty one. */
static bool is_toolkit_library(const gt_driver *driver, const char *flag)
{
    if (!gt_text_starts_with(flag, "-l"))
        return false;
    const char *name = gt_text_equal(flag, "-lcudart") ? "cudart_static" : flag + 2;
    return gt_fs_is_file(gt_format(driver->arena, "%s/lib64/lib%s.a", driver->toolkit, name));
}

static bool add_runtime(gt_driver *driver, gt_strings *command, bool asked_for)
{
    gt_arena *arena = driver->arena;
    const char *kind = driver->options.runtime;
    bool is_shared = gt_text_equal(kind, "shared");
    /* A program can do with its own copy, but a library's would be a machine of its own. */
    if (is_shared && !driver->target->has_shared_runtime && driver->options.shared)
        return GT_FAIL(driver->err, GT_NOWHERE, "sim-unsupported: a DLL that shares the runtime");
    if (is_shared && driver->target->has_shared_runtime)
        gt_strings_add(arena, command,
                       gt_path_join(arena, driver->toolkit, "lib64/libgputest_cudart.so"));
    else if (asked_for || !gt_text_equal(kind, "none"))
        gt_strings_add(arena, command, "-lcudart_static");
    /* A program that loads libcuda.so.1 must find ours, and that must find the driver API in it. */
    if (driver->target->has_ptx_front_end && (asked_for || !gt_text_equal(kind, "none")))
        GT_STRINGS_ADD(arena, command, "-Wl,-u,gt_cu_entry_points", "-Xlinker", "-rpath",
                       "-Xlinker", gt_path_join(arena, driver->toolkit, "lib64"));
    return true;
}

/* Returns whether one of the toolkit's libraries was among them. */
static bool add_inputs(gt_driver *driver, gt_strings *command, gt_strings inputs)
{
    gt_arena *arena = driver->arena;
    gt_strings absent = gt_strings_split(arena, driver->target->absent_libraries, " ");
    bool asked_for_runtime = false;
    for (int flags = 0; flags < 2; flags++) {
        GT_EACH(const char *, input, inputs) {
            if (is_toolkit_library(driver, *input))
                asked_for_runtime = true;
            else if (gt_text_starts_with(*input, "-l") == flags &&
                     !gt_strings_contain(absent, *input))
                gt_strings_add(arena, command, *input);
        }
    }
    return asked_for_runtime;
}

bool gt_link(gt_driver *driver, gt_strings inputs, const char *output)
{
    gt_arena *arena = driver->arena;
    gt_strings command = {0};
    const char *device_object;
    if (!gt_device_link(driver, inputs, &device_object))
        return false;
    GT_STRINGS_ADD(arena, &command, driver->compiler,
                   gt_format(arena, "-L%s/lib64", driver->toolkit));
    gt_strings_add_all(arena, &command, driver->options.host_flags);
    if (driver->options.shared)
        gt_strings_add(arena, &command, "-shared");
    GT_STRINGS_ADD(arena, &command, "-o", output, device_object);
    /* As with nvcc, the order of objects and libraries does not matter. Apple's linker needs no
     * group for that. */
    if (driver->target->has_library_groups)
        gt_strings_add(arena, &command, "-Wl,--start-group");
    if (!add_runtime(driver, &command, add_inputs(driver, &command, inputs)))
        return false;
    if (driver->target->has_library_groups)
        gt_strings_add(arena, &command, "-Wl,--end-group");
    gt_driver_add_words(driver, &command, driver->target->libraries);
    return gt_driver_run(driver, command);
}

bool gt_keep_debug_info(gt_driver *driver, const char *program)
{
    const gt_nvcc_options *options = &driver->options;
    if (!driver->target->needs_dsymutil ||
        !(options->checks || options->debug || options->device_debug))
        return true;
    gt_strings command = {0};
    GT_STRINGS_ADD(driver->arena, &command, "dsymutil", program);
    return gt_driver_run(driver, command);
}

bool gt_archive(gt_driver *driver, gt_strings inputs, const char *output)
{
    gt_strings command = {0};
    GT_STRINGS_ADD(driver->arena, &command, "ar", "qcs", output);
    GT_EACH(const char *, input, inputs) {
        if (**input != '-')
            gt_strings_add(driver->arena, &command, *input);
    }
    if (!driver->options.dry_run)
        remove(output);
    return gt_driver_run(driver, command);
}
