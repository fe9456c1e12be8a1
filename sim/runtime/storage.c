#include "storage.h"

#include "core/report.h"
#include "core/system.h"

#include <stdint.h>

/* Like a GPU, we map in large chunks: a small overrun goes unnoticed, and a wild one faults. */
enum { SMALLEST = 512, SIZE_CLASSES = 12, CHUNK = 2 << 20, GUARD = 1 << 20, SLACK = 64 << 10 };

#define MAX_BYTES ((size_t)1 << 39)

/* Free slots are listed outside themselves, where no kernel writes. */
typedef struct {
    void **free;
    size_t free_count, slot_count;
} size_class;

static size_class classes[SIZE_CLASSES];

static size_t usable_size(size_t size)
{
    return (size + SLACK - 1) / SLACK * SLACK + SLACK;
}

static char *map_guarded(size_t size)
{
    size_t usable = usable_size(size);
    char *pages = gt_sim_pages_map(GUARD + SLACK + usable + GUARD);
    if (!pages)
        return NULL;
    gt_sim_pages_forbid(pages, GUARD);
    gt_sim_pages_forbid(pages + GUARD + SLACK + usable, GUARD);
    return pages + GUARD + SLACK;
}

/* SIZE_CLASSES for a size that gets a mapping of its own. */
static int class_of(size_t size)
{
    int index = 0;
    while (index < SIZE_CLASSES && (size_t)SMALLEST << index < size)
        index++;
    return index;
}

static void add_slots(size_class *slots, size_t slot_size)
{
    char *chunk = map_guarded(CHUNK);
    if (!chunk)
        return;
    slots->slot_count += CHUNK / slot_size;
    slots->free = gt_sim_realloc(slots->free, slots->slot_count * sizeof *slots->free);
    for (size_t end = CHUNK; end; end -= slot_size)
        slots->free[slots->free_count++] = chunk + end - slot_size;
}

void *gt_sim_storage_alloc(size_t size)
{
    int index = class_of(size);
    if (index == SIZE_CLASSES) {
        char *start = size <= MAX_BYTES ? map_guarded(size) : NULL;
        if (start)
            gt_sim_pages_expect_dense(start, size);
        return start;
    }
    size_class *slots = &classes[index];
    if (!slots->free_count)
        add_slots(slots, (size_t)SMALLEST << index);
    return slots->free_count ? slots->free[--slots->free_count] : NULL;
}

void gt_sim_storage_free(void *start, size_t size)
{
    int index = class_of(size);
    if (index == SIZE_CLASSES)
        gt_sim_pages_unmap((char *)start - SLACK - GUARD,
                           GUARD + SLACK + usable_size(size) + GUARD);
    else
        classes[index].free[classes[index].free_count++] = start;
}
