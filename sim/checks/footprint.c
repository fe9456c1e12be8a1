#include "footprint.h"

#include "attempt.h"
#include "core/report.h"
#include "lanes.h"
#include "regions.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE = GT_SIM_FOOTPRINT_BYTES, PAGE_WORDS = PAGE / 64 };

/* The first instruction that touched a page. */
typedef struct {
    _Atomic(const gt_sim_site *) site;
    const gt_sim_call_stack *stack;
} page_user;

/* Of one region and one kind of access. Between attempts it is all zeros from `used_count` on. */
struct gt_sim_footprint_map {
    uintptr_t start; /* of the region's first page */
    gt_sim_access_kind kind;
    bool is_sync;
    unsigned attempt; /* in which it was last opened */
    page_user *users;
    size_t *used; /* the pages that have a user */
    _Atomic size_t used_count;
    _Atomic uint64_t bits[];
};

static const gt_sim_footprint_listener *listener;
static gt_sim_footprint_map **open_maps;
static size_t open_count, open_capacity;

void gt_sim_footprint_listen(const gt_sim_footprint_listener *new_listener)
{
    listener = new_listener;
}

static gt_sim_footprint_map *make_map(const gt_sim_region *region, const gt_sim_site *site)
{
    uintptr_t start = region->start / PAGE * PAGE;
    size_t pages = (region->start + region->size - start + PAGE - 1) / PAGE;
    /* Not gt_sim_alloc, which would touch all of it. */
    gt_sim_footprint_map *map =
        calloc(1, sizeof *map + pages * (PAGE / 8 + sizeof *map->users + sizeof *map->used));
    if (!map)
        gt_sim_fatal("out of memory");
    map->start = start;
    map->kind = site->kind;
    map->is_sync = site->kind == GT_SIM_ATOMIC || site->order != GT_SIM_WEAK;
    map->users = (page_user *)(map->bits + pages * PAGE_WORDS);
    map->used = (size_t *)(map->users + pages);
    return map;
}

gt_sim_footprint_map *gt_sim_footprint_open(gt_sim_region *region, const gt_sim_site *site)
{
    if (!listener || !listener->wants(region->kind))
        return NULL;
    bool is_sync = site->kind != GT_SIM_ATOMIC && site->order != GT_SIM_WEAK;
    gt_sim_footprint_map **map = &region->footprints[2 * site->kind + is_sync];
    if (!*map)
        *map = make_map(region, site);
    if ((*map)->attempt != gt_sim_checking.attempt) {
        (*map)->attempt = gt_sim_checking.attempt;
        if (open_count == open_capacity) {
            open_capacity = 2 * open_capacity + 16;
            open_maps = gt_sim_realloc(open_maps, open_capacity * sizeof *open_maps);
        }
        open_maps[open_count++] = *map;
    }
    return *map;
}

static void claim_page(gt_sim_footprint_map *map, size_t page, const gt_sim_lanes *by)
{
    const gt_sim_site *none = NULL;
    if (!atomic_compare_exchange_strong(&map->users[page].site, &none, by->site))
        return;
    map->users[page].stack = by->stack;
    map->used[map->used_count++] = page;
}

GT_SIM_ALWAYS_INLINE void add_bits(gt_sim_footprint_map *map, size_t word, uint64_t bits,
                                   const gt_sim_lanes *by)
{
    uint64_t known = atomic_load_explicit(&map->bits[word], memory_order_relaxed);
    if (!(bits & ~known))
        return;
    if (gt_sim_checking.mode != GT_SIM_PARALLEL || (known | bits) == UINT64_MAX)
        atomic_store_explicit(&map->bits[word], known | bits, memory_order_relaxed);
    else
        atomic_fetch_or_explicit(&map->bits[word], bits, memory_order_relaxed);
    if (!known && !atomic_load_explicit(&map->users[word / PAGE_WORDS].site, memory_order_relaxed))
        claim_page(map, word / PAGE_WORDS, by);
}

void gt_sim_footprint_add(gt_sim_footprint_map *map, const gt_sim_access *access, uint32_t lanes)
{
    while (lanes) {
        gt_sim_span span = gt_sim_take_span(access, &lanes);
        size_t first = span.start - map->start, end = first + span.size;
        GT_SIM_EACH_WORD(at, first, end)
            add_bits(map, at / 64, gt_sim_word_bits(at, end), &access->by);
    }
}

static int compare_pages(const void *left, const void *right)
{
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    return (a > b) - (a < b);
}

static int compare_maps(const void *left, const void *right)
{
    const gt_sim_footprint_map *a = *(gt_sim_footprint_map *const *)left;
    const gt_sim_footprint_map *b = *(gt_sim_footprint_map *const *)right;
    if (a->start != b->start)
        return a->start > b->start ? 1 : -1;
    return (int)(2 * a->kind + a->is_sync) - (int)(2 * b->kind + b->is_sync);
}

static void close_map(gt_sim_footprint_map *map, bool counts, bool launch_releases)
{
    qsort(map->used, map->used_count, sizeof *map->used, compare_pages);
    for (size_t i = 0; i < map->used_count; i++) {
        size_t page = map->used[i];
        uint64_t *bits = (uint64_t *)&map->bits[page * PAGE_WORDS];
        if (counts)
            listener->see(&(gt_sim_footprint){map->start + page * PAGE, map->kind, map->is_sync,
                                              launch_releases, bits, map->users[page].site,
                                              map->users[page].stack});
        memset(bits, 0, PAGE / 8);
        atomic_store_explicit(&map->users[page].site, NULL, memory_order_relaxed);
    }
    map->used_count = 0;
}

void gt_sim_footprint_end_attempt(bool counts, bool launch_releases)
{
    if (!open_count)
        return;
    qsort(open_maps, open_count, sizeof *open_maps, compare_maps);
    for (size_t i = 0; i < open_count; i++)
        close_map(open_maps[i], counts, launch_releases);
    open_count = 0;
}
