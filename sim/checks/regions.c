#include "regions.h"

#include "core/host.h"
#include "core/lock.h"
#include "core/report.h"
#include "core/system.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* In a smaller one the gaps are narrow. */
#define ROOMY_ARENA ((size_t)1 << 36)

enum {
    SMALLEST_ARENA = 64 << 20,
    GAP = 256 << 10,
    WIDEST_GAP = 256 << 20,
    NARROW_GAP = 512,
    LARGE = 2 << 20,
    /* Of freed regions. Keeping the contents lets a program go on as it would on a GPU. */
    MOST_REMEMBERED = 4096,
    MOST_BYTES_KEPT = 64 << 20,
};

struct gt_sim_arena gt_sim_arena;

static void *tree;
static uintptr_t next_free;
static bool are_pinned;
static gt_sim_region *freed_while_pinned;

static struct {
    gt_sim_region *oldest, *oldest_kept, **end;
    size_t count, bytes_kept;
} quarantine = {.end = &quarantine.oldest};

/* Ranges that overlap are equal. */
static int compare(const void *left, const void *right)
{
    const gt_sim_region *a = left, *b = right;
    return a->end <= b->first ? -1 : b->end <= a->first;
}

static gt_sim_region *find(uintptr_t first, uintptr_t end)
{
    gt_sim_region key;
    key.first = first;
    key.end = end;
    gt_sim_lock();
    gt_sim_region **found = end > first ? tfind(&key, &tree, compare) : NULL;
    gt_sim_region *region = found ? *found : NULL;
    gt_sim_unlock();
    return region;
}

gt_sim_region *gt_sim_region_near(uintptr_t address)
{
    return find(address, address + 1);
}

gt_sim_region *gt_sim_region_within(uintptr_t address, size_t distance)
{
    gt_sim_region *found = NULL;
    for (size_t reach = 1; !found && reach <= distance && reach <= address; reach *= 2) {
        found = find(address - reach, address + 1);
        if (!found)
            found = find(address, address + reach);
    }
    return found;
}

static void open_arena(void)
{
    for (size_t size = gt_sim_largest_arena; !gt_sim_arena.size; size /= 2) {
        if (size < SMALLEST_ARENA)
            gt_sim_fatal("out of address space for the checkers");
        /* Under a limit on address space, the shadows need the most of it. */
        size_t tried = size == gt_sim_largest_arena ? size : size * 8;
        char *pages = gt_sim_pages_reserve(tried);
        if (pages && tried > size) {
            gt_sim_pages_unmap(pages, tried);
            pages = gt_sim_pages_reserve(size);
        }
        gt_sim_arena.start = (uintptr_t)pages;
        gt_sim_arena.size = pages ? size : 0;
    }
}

static gt_sim_region *enter(uintptr_t start, size_t size, uintptr_t first, uintptr_t end)
{
    gt_sim_region *region = gt_sim_alloc(sizeof *region);
    *region = (gt_sim_region){start,
                              size,
                              .case_number = gt_sim_arena.case_number,
                              .first = first,
                              .end = end,
                              .allocated = (void *)start,
                              .allocated_size = size,
                              .next = gt_sim_arena.live,
                              .link = &gt_sim_arena.live};
    if (!tsearch(region, &tree, compare))
        gt_sim_fatal("out of memory");
    if (region->next)
        region->next->link = &region->next;
    return gt_sim_arena.live = region;
}

static size_t round_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit * unit;
}

/* The arena's ends stay empty, so that an index of 32 bits cannot lead out of it. Returns 0 if
 * there is no room. */
static uintptr_t find_room(size_t extent, size_t alignment)
{
    size_t margin = gt_sim_arena.size / 32;
    uintptr_t low = gt_sim_arena.start + margin, high = low + gt_sim_arena.size - 2 * margin;
    for (int laps = 0; laps < 2;) {
        uintptr_t first = round_up(next_free < low ? low : next_free, alignment);
        const gt_sim_region *obstacle = find(first, first + extent);
        if (first > high || extent > high - first) {
            next_free = low;
            laps++;
        } else if (obstacle) {
            next_free = obstacle->end;
        } else {
            next_free = first + extent;
            return first;
        }
    }
    return 0;
}

gt_sim_region *gt_sim_region_allocate(size_t size, bool is_packed)
{
    gt_sim_lock();
    open_arena();
    bool is_roomy = gt_sim_arena.size >= ROOMY_ARENA;
    size_t unit = is_packed ? NARROW_GAP : is_roomy ? GAP : gt_sim_page_size();
    size_t gap = is_roomy ? round_up(size < WIDEST_GAP ? size : WIDEST_GAP, unit) : unit;
    size_t extent = gap + round_up(size, unit) + gap;
    uintptr_t first = size < gt_sim_arena.size ? find_room(extent, unit) : 0;
    bool has_memory = first && gt_sim_pages_commit((void *)(first + gap), size);
    gt_sim_region *region = has_memory ? enter(first + gap, size, first, first + extent) : NULL;
    gt_sim_unlock();
    if (region && size >= LARGE)
        gt_sim_pages_expect_dense(region->allocated, size);
    else if (region && is_packed) /* which shares its pages */
        memset(region->allocated, 0, size);
    return region;
}

gt_sim_region *gt_sim_region_adopt(void *start, size_t size)
{
    uintptr_t first = (uintptr_t)start;
    gt_sim_lock();
    gt_sim_region *region =
        find(first, first + size) ? NULL : enter(first, size, first, first + size);
    gt_sim_unlock();
    return region;
}

void gt_sim_region_drop_shadows(gt_sim_region *region)
{
    free(region->written);
    free(region->shadow);
    region->written = NULL;
    region->shadow = NULL;
    for (int i = 0; i < GT_SIM_FOOTPRINT_MAPS; i++) {
        free(region->footprints[i]);
        region->footprints[i] = NULL;
    }
    gt_sim_arena.version++;
}

static void discard_contents(const gt_sim_region *region)
{
    size_t page = gt_sim_page_size();
    uintptr_t first = round_up(region->first, page), end = region->end / page * page;
    if (first < end)
        gt_sim_pages_discard((void *)first, end - first);
}

static void put_in_quarantine(gt_sim_region *region)
{
    region->next = NULL;
    *quarantine.end = region;
    quarantine.end = &region->next;
    if (!quarantine.oldest_kept)
        quarantine.oldest_kept = region;
    quarantine.bytes_kept += region->allocated_size;

    bool is_full = ++quarantine.count > MOST_REMEMBERED;
    while (quarantine.oldest_kept && (quarantine.bytes_kept > MOST_BYTES_KEPT ||
                                      (is_full && quarantine.oldest_kept == quarantine.oldest))) {
        discard_contents(quarantine.oldest_kept);
        quarantine.bytes_kept -= quarantine.oldest_kept->allocated_size;
        quarantine.oldest_kept = quarantine.oldest_kept->next;
    }
    if (is_full) {
        gt_sim_region *oldest = quarantine.oldest;
        quarantine.oldest = oldest->next;
        quarantine.count--;
        tdelete(oldest, &tree, compare);
        free(oldest->freed_in);
        free(oldest);
    }
}

static void release(gt_sim_region *region)
{
    gt_sim_region_drop_shadows(region);
    if (gt_sim_arena_holds(region->start))
        put_in_quarantine(region);
    else
        free(region);
}

void gt_sim_region_free(gt_sim_region *region)
{
    gt_sim_lock();
    *region->link = region->next;
    if (region->next)
        region->next->link = region->link;
    region->is_freed = true;
    gt_sim_arena.version++;
    if (!gt_sim_arena_holds(region->start))
        tdelete(region, &tree, compare);
    if (are_pinned) {
        region->next = freed_while_pinned;
        freed_while_pinned = region;
    } else {
        release(region);
    }
    gt_sim_unlock();
}

void gt_sim_regions_pin(bool pin)
{
    gt_sim_lock();
    are_pinned = pin;
    while (!pin && freed_while_pinned) {
        gt_sim_region *region = freed_while_pinned;
        freed_while_pinned = region->next;
        release(region);
    }
    gt_sim_unlock();
}
