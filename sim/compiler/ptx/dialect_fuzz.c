/* The input is a source file. Every remedy is tried on it, at a place that its first bytes give. */
#include "dialect.h"

#include "spaces.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const messages[] = {
        "use 'template' keyword to treat 'a' as a template",
        "missing 'typename' prior to 'a'",
        "embedding a #pragma directive within macro arguments is not supported",
        "expected expression",
        "expected ')'",
        "invalid % escape in inline assembly string",
        "__shared__ variable 'a' cannot be 'extern'",
        "initialization is not supported for __shared__ variables",
        "'a' cannot overload __host__ function",
        "reference to __host__ function in __host__ __device__ function",
        "reference to __host__ variable in __device__ function",
    };
    if (size < 3)
        return 0;
    gt_arena *arena = gt_arena_open();
    const char *path = gt_fuzz_file(data + 3, size - 3);
    const char *said =
        gt_format(arena, "%s:1:%d: error: %s\n%s:1:%d: note: previous declaration\n", path, data[0],
                  messages[data[1] % GT_COUNT(messages)], path, data[2]);
    gt_drafts drafts = {.arena = arena};
    gt_spaces_rules rules = {"/toolkit", .is_device_side = data[1] & 0x80};
    gt_diagnostics errors = gt_diagnostics_read(arena, said);
    gt_spaces_crossings(&drafts, errors, rules);
    gt_dialect_mend(&drafts, errors);
    gt_spaces_mend(&drafts, errors, rules);
    gt_drafts_commit(&drafts);
    gt_diagnostics_read(arena, gt_arena_strndup(arena, (const char *)data, size));
    gt_arena_close(arena);
    return 0;
}
