/* The readers of what compilers, vswhere and the probes of the driver and of Python print. */
#include "diagnose/compiler_log.h"
#include "machine/driver.h"
#include "machine/framework_fit.h"
#include "machine/machine.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *text = gt_arena_strndup(arena, (const char *)data, size);
    gt_diagnose_first_error(arena, text);
    gt_diagnose_unsupported(arena, text);
    gt_compiler_read_version(arena, text);
    gt_compiler_read_include_dirs(arena, text);
    gt_compiler_read_archs(arena, text);
    gt_gpus_conclude(arena, &(gt_exec){.output = gt_format(arena, GT_DRIVER_ANSWER "%s", text)},
                     text);
    gt_vswhere_conclude(arena, &(gt_exec){.ok = true, .output = text});
    gt_framework framework = {"torch", "python3", .probe = &(gt_exec){.output = ""},
                              .result_file = gt_fuzz_file(data, size)};
    gt_framework_conclude(arena, &framework);
    gt_framework_refuse_gpu(arena, &framework, &(gt_gpus){.driver_version = 12040}, 90);
    gt_arena_close(arena);
    return 0;
}
