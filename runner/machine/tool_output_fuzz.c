/* The readers of what compilers and the driver's probe print. */
#include "diagnose/compiler_log.h"
#include "machine/driver.h"
#include "machine/machine.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *text = gt_arena_strndup(arena, (const char *)data, size);
    gt_diagnose_first_error(arena, text);
    gt_diagnose_unsupported(arena, text);
    gt_compiler_read_version(arena, text);
    gt_gpus_conclude(arena, &(gt_exec){.output = gt_format(arena, GT_DRIVER_ANSWER "%s", text)},
                     text);
    gt_arena_close(arena);
    return 0;
}
