/* Makes programs and libraries from objects. */
#include "driver.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <string.h>

/* The toolkit's libraries. What the simulator has of them is all in its runtime, and the headers
 * of the rest are refused, so none may be taken from a real toolkit. */
static bool is_toolkit_library(gt_arena *arena, const char *flag)
{
    static const char names[] =
        " cuda cudart cudadevrt culibos cublas cublasLt curand cufft cufftw cusparse cusolver "
        "nvrtc nvJitLink nvjpeg nvToolsExt cupti cudnn nccl nvidia-ml ";
    if (!gt_text_starts_with(flag, "-l"))
        return false;
    const char *name = gt_text_replace(arena, flag + 2, "_static", "");
    return strstr(names, gt_format(arena, " %s ", name)) || gt_text_starts_with(name, "npp");
}

static void add_runtime(gt_driver *driver, gt_strings *command, bool asked_for)
{
    gt_arena *arena = driver->arena;
    const char *kind = driver->options.runtime,
               *dir = gt_path_join(arena, driver->toolkit, "lib64");
    if (gt_text_equal(kind, "shared"))
        GT_STRINGS_ADD(arena, command, gt_path_join(arena, dir, "libcudart.so"), "-Xlinker",
                       "-rpath", "-Xlinker", dir);
    else if (asked_for || !gt_text_equal(kind, "none"))
        gt_strings_add(arena, command, "-lcudart_static");
}

bool gt_link(gt_driver *driver, gt_strings inputs, const char *output)
{
    gt_arena *arena = driver->arena;
    gt_strings command = {0};
    bool asked_for_runtime = false;
    GT_STRINGS_ADD(arena, &command, driver->compiler,
                   gt_format(arena, "-L%s/lib64", driver->toolkit));
    gt_strings_add_all(arena, &command, driver->options.host_flags);
    if (driver->options.shared)
        gt_strings_add(arena, &command, "-shared");
    /* As with nvcc, the order of objects and libraries does not matter. */
    GT_STRINGS_ADD(arena, &command, "-o", output, "-Wl,--start-group");
    for (int flags = 0; flags < 2; flags++) {
        GT_EACH(const char *, input, inputs) {
            if (is_toolkit_library(arena, *input))
                asked_for_runtime = true;
            else if (gt_text_starts_with(*input, "-l") == flags)
                gt_strings_add(arena, &command, *input);
        }
    }
    add_runtime(driver, &command, asked_for_runtime);
    GT_STRINGS_ADD(arena, &command, "-Wl,--end-group", "-lstdc++", "-lm", "-lpthread", "-ldl");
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

bool gt_device_link(gt_driver *driver, const char *output)
{
    const char *empty = gt_driver_scratch(driver, ".cpp");
    gt_strings command = {0};
    GT_STRINGS_ADD(driver->arena, &command, driver->compiler, "-c", empty, "-o", output);
    return gt_fs_write(empty, "", 0, driver->err) && gt_driver_run(driver, command);
}
