#include "base/list.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>

void *gt_list_grow(gt_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 1;
    void *grown = gt_arena_alloc(arena, *capacity * size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void gt_strings_add(gt_arena *arena, gt_strings *list, const char *text)
{
    GT_PUSH(arena, list, text);
}

void gt_strings_add_all(gt_arena *arena, gt_strings *list, gt_strings more)
{
    GT_EACH(const char *, text, more)
        gt_strings_add(arena, list, *text);
}

void gt_strings_add_new(gt_arena *arena, gt_strings *list, const char *text)
{
    if (!gt_strings_contain(*list, text))
        gt_strings_add(arena, list, text);
}

void gt_strings_add_array(gt_arena *arena, gt_strings *list, const char *const *array)
{
    for (; *array; array++)
        gt_strings_add(arena, list, *array);
}

bool gt_strings_contain(gt_strings list, const char *text)
{
    GT_EACH(const char *, item, list) {
        if (strcmp(*item, text) == 0)
            return true;
    }
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void gt_strings_sort(gt_strings *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_strings);
}

char *gt_strings_join(gt_arena *arena, gt_strings list, const char *separator)
{
    gt_buffer joined = {0};
    for (uint32_t i = 0; i < list.count; i++)
        gt_buffer_printf(&joined, "%s%s", i ? separator : "", list.items[i]);
    return gt_buffer_finish(&joined, arena);
}

gt_strings gt_strings_split(gt_arena *arena, const char *text, const char *separators)
{
    gt_strings pieces = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        gt_strings_add(arena, &pieces, gt_arena_strndup(arena, text, length));
        text += length;
    }
    return pieces;
}
