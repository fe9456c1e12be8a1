/* The logs of Ninja, CMake and Make. */
#include "build/failure.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *log = gt_arena_strndup(arena, (const char *)data, size);
    gt_target target = {.name.text = "t"};
    gt_unit unit = {&target, &target.settings, .kind = size % 2 ? GT_CPU : GT_SIM};
    gt_job job = {.unit = &unit};
    gt_failure_steps(arena, log);
    gt_failure_settle(arena, &job, gt_failure_excerpt(arena, log));
    gt_arena_close(arena);
    return 0;
}
