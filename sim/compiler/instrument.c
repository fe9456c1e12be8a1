#include "instrument.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

bool gt_instrument_is_possible(gt_driver *driver)
{
    GT_EACH(const char *, flag, driver->options.host_flags) {
        if (!gt_text_starts_with(*flag, "-fsanitize=") ||
            (!strstr(*flag, "address") && !strstr(*flag, "thread") && !strstr(*flag, "memory")))
            continue;
        gt_error_set(driver->err, GT_NOWHERE, "the simulator's checks cannot be combined with %s",
                     *flag);
        return GT_HINT(driver->err, "leave that flag out on sim, or set 'sim: {checks: false}'");
    }
    return true;
}

void gt_instrument_add_header(gt_driver *driver, gt_strings *command)
{
    GT_STRINGS_ADD(driver->arena, command, "-include",
                   gt_path_join(driver->arena, driver->toolkit, "include/gputest/checked.h"));
}

void gt_instrument_add_hooks(gt_driver *driver, gt_strings *command, bool is_clang)
{
    gt_arena *arena = driver->arena;
    GT_STRINGS_ADD(arena, command, driver->target->debug_flag, "-fno-lto", "-fno-builtin-memcpy",
                   "-fno-builtin-memmove", "-fno-builtin-memset", "-fno-omit-frame-pointer",
                   "-fno-optimize-sibling-calls", "-fno-stack-protector");
    if (is_clang && driver->target->clang_hides_sanitizer)
        /* With an offset, the code does not ask a sanitizer's runtime where its shadow is. */
        GT_STRINGS_ADD(arena, command, "-Xclang", "-fsanitize=kernel-address", "-Xclang",
                       "-fsanitize-recover=kernel-address", "-mllvm", "-asan-mapping-offset=0");
    else
        GT_STRINGS_ADD(arena, command, "-fsanitize=kernel-address",
                       "-fsanitize-recover=kernel-address");
    /* Its table of addresses would keep the hooks' own names, which nothing defines. */
    if (is_clang)
        GT_STRINGS_ADD(arena, command, "-fno-addrsig", "-mllvm",
                       "-asan-instrumentation-with-call-threshold=0", "-mllvm", "-asan-stack=0",
                       "-mllvm", "-asan-opt-same-temp=0");
    else
        GT_STRINGS_ADD(arena, command, "--param=asan-instrumentation-with-call-threshold=0",
                       "--param=asan-stack=0", "--param=asan-globals=1");
}

void gt_instrument_add_flags(gt_driver *driver, gt_strings *command, bool is_clang)
{
    gt_instrument_add_hooks(driver, command, is_clang);
    gt_strings_add(driver->arena, command,
                   is_clang ? "-fsanitize=alignment,array-bounds" : "-fsanitize=alignment,bounds");
}
