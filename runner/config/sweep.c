#include "config/sweep.h"

#include "base/buffer.h"

size_t gt_sweep_size(gt_sweep sweep)
{
    uint64_t size = 1;
    for (uint32_t i = 0; i < sweep.count && size <= GT_MAX_CASES; i++)
        size *= sweep.items[i].values.count;
    return size > GT_MAX_CASES ? GT_MAX_CASES + 1 : (size_t)size;
}

gt_word gt_sweep_value(gt_sweep sweep, size_t combination, size_t axis)
{
    for (size_t later = axis + 1; later < sweep.count; later++)
        combination /= sweep.items[later].values.count;
    gt_words values = sweep.items[axis].values;
    return values.items[combination % values.count];
}

char *gt_sweep_name(gt_arena *arena, gt_sweep sweep, size_t combination)
{
    gt_buffer name = {0};
    for (size_t axis = 0; axis < sweep.count; axis++)
        gt_buffer_printf(&name, "%s%s=%s", axis ? "," : "", sweep.items[axis].name.text,
                         gt_sweep_value(sweep, combination, axis).text);
    return gt_buffer_finish(&name, arena);
}
