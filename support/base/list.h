/* Growing arrays in an arena. A zeroed list is empty. Growth moves the items, so pointers to
 * them last only until the next push. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

#define GT_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Appends a value. `list` is evaluated several times, and the value must not read it. */
#define GT_PUSH(arena, list, ...)                                                                  \
    do {                                                                                           \
        (list)->items = gt_list_grow((arena), (list)->items, (list)->count, &(list)->capacity,     \
                                     sizeof *(list)->items);                                       \
        (list)->items[(list)->count] = (__VA_ARGS__);                                              \
        (list)->count++;                                                                           \
    } while (0)

/* Loops with `item` pointing at each element. */
#define GT_EACH(type, item, list)                                                                  \
    for (type *item = (list).items; item && item < (list).items + (list).count; item++)

/* Returns `items`, or a larger copy if it is full. */
void *gt_list_grow(gt_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size);

/* A list of borrowed strings. */
typedef GT_LIST(const char *) gt_strings;

void gt_strings_add(gt_arena *arena, gt_strings *list, const char *text);
void gt_strings_add_all(gt_arena *arena, gt_strings *list, gt_strings more);
/* Adds `text` unless the list holds it already. */
void gt_strings_add_new(gt_arena *arena, gt_strings *list, const char *text);
/* Adds each argument: GT_STRINGS_ADD(arena, &argv, "-o", path). */
#define GT_STRINGS_ADD(arena, list, ...)                                                           \
    gt_strings_add_array((arena), (list), (const char *const[]){__VA_ARGS__, NULL})
/* `array` ends with NULL. */
void gt_strings_add_array(gt_arena *arena, gt_strings *list, const char *const *array);

bool gt_strings_contain(gt_strings list, const char *text);
void gt_strings_sort(gt_strings *list);
char *gt_strings_join(gt_arena *arena, gt_strings list, const char *separator);
/* The non-empty pieces of `text` between any of the characters in `separators`. */
gt_strings gt_strings_split(gt_arena *arena, const char *text, const char *separators);
