#include "platform/descendants_select.h"

#include <string.h>

static void add_children(gt_arena *arena, gt_descendants all, gt_descendant parent,
                         gt_descendants *found)
{
    GT_EACH(gt_descendant, process, all) {
        if (process->parent != parent.pid || process->top)
            continue;
        process->top = parent.top;
        GT_PUSH(arena, found, *process);
    }
}

gt_descendants gt_descendants_select(gt_arena *arena, gt_descendants all, int root)
{
    gt_descendants found = {0};
    GT_EACH(gt_descendant, process, all) {
        if (process->parent != root && !process->is_stray)
            continue;
        process->top = process->pid;
        GT_PUSH(arena, &found, *process);
    }
    for (uint32_t i = 0; i < found.count; i++)
        add_children(arena, all, found.items[i], &found);
    return found;
}

char *gt_descendants_block_variable(gt_arena *arena, const char *block, size_t size,
                                    const char *name)
{
    size_t prefix = strlen(name) + 1;
    for (size_t at = 0, length; at < size; at += length + 1) {
        const char *entry = block + at;
        length = strnlen(entry, size - at);
        if (length >= prefix && memcmp(entry, name, prefix - 1) == 0 && entry[prefix - 1] == '=')
            return gt_arena_strndup(arena, entry + prefix, length - prefix);
    }
    return NULL;
}

char *gt_descendants_procargs_variable(gt_arena *arena, const char *bytes, size_t size,
                                       const char *name)
{
    int arguments;
    size_t at = sizeof arguments;
    if (size < at)
        return NULL;
    memcpy(&arguments, bytes, sizeof arguments);
    at += strnlen(bytes + at, size - at);
    while (at < size && !bytes[at])
        at++;
    for (; arguments > 0 && at < size; arguments--)
        at += strnlen(bytes + at, size - at) + 1;
    return at < size ? gt_descendants_block_variable(arena, bytes + at, size - at, name) : NULL;
}
