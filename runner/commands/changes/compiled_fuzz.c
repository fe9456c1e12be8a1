#include "changes/compiled.h"
#include "testing/fuzz.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    if (rename(gt_fuzz_file(data, size), "unit-inputs") != 0)
        abort();
    gt_compiled compiled = gt_compiled_load(arena, ".");
    GT_EACH(gt_compiled_unit *const, unit, compiled.units)
        gt_compiled_is_current(*unit);
    gt_arena_close(arena);
    return 0;
}
