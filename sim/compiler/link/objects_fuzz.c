#include "plan.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_objects objects = {0};
    gt_objects_read(arena, gt_fuzz_file(data, size), &objects);
    gt_object plain = {.manifests = gt_manifests_read(arena, (const char *)data, size)};
    GT_PUSH(arena, &objects, plain);
    gt_link_plan_make(arena, objects);
    gt_arena_close(arena);
    return 0;
}
