#include "footprint.h"

#include "attempt.h"
#include "blocks.h"
#include "core/lock.h"
#include "core/report.h"
#include "lanes.h"
#include "regions.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE = GT_SIM_FOOTPRINT_BYTES, PAGE_WORDS = PAGE / 4 };
/* A region's last two maps are for early loads and stores. */
enum { FIRST_EARLY_MAP = GT_SIM_FOOTPRINT_MAPS - 2 };

/* The first instruction that touched a page. */
typedef struct {
    const gt_sim_site *site;
    const gt_sim_call_stack *stack;
} page_user;

/* Of one region and one kind of access. Between attempts it is all zeros from `used_count` on. */
struct gt_sim_footprint_map {
    gt_sim_marks marks; /* from the region's first page */
    gt_sim_access_kind kind;
    bool is_sync, is_early;
    unsigned attempt; /* in which it was last opened */
    page_user *users;
    size_t *used; /* the pages that have a user */
    _Atomic size_t used_count;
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
        calloc(1, sizeof *map + pages * (sizeof *map->users + sizeof *map->used + PAGE_WORDS + 1));
    if (!map)
        gt_sim_fatal("out of memory");
    map->kind = site->kind;
    map->is_sync = site->kind == GT_SIM_ATOMIC || site->order != GT_SIM_WEAK;
    map->users = (page_user *)(map + 1);
    map->used = (size_t *)(map->users + pages);
    _Atomic uint8_t *words = (_Atomic uint8_t *)(map->used + pages);
    map->marks = (gt_sim_marks){start, words, words + pages * PAGE_WORDS};
    return map;
}

static gt_sim_footprint_map *open_map(gt_sim_region *region, const gt_sim_site *site,
                                      unsigned number)
{
    gt_sim_footprint_map **map = &region->footprints[number];
    if (!*map) {
        *map = make_map(region, site);
        (*map)->is_early = number >= FIRST_EARLY_MAP;
    }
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

gt_sim_footprint_map *gt_sim_footprint_open(gt_sim_region *region, const gt_sim_site *site)
{
    if (!listener || !listener->wants(region->kind))
        return NULL;
    bool is_sync = site->kind != GT_SIM_ATOMIC && site->order != GT_SIM_WEAK;
    return open_map(region, site, 2 * site->kind + is_sync);
}

const gt_sim_marks *gt_sim_footprint_marks(const gt_sim_footprint_map *map)
{
    return &map->marks;
}

static void open_page(gt_sim_footprint_map *map, size_t page, const gt_sim_lanes *by)
{
    if (atomic_exchange(&map->marks.pages[page], true))
        return;
    map->users[page] = (page_user){by->site, by->stack};
    map->used[map->used_count++] = page;
}

/* Bytes from `first` up to `end`, all in one word. */
GT_SIM_ALWAYS_INLINE void mark_bytes(gt_sim_footprint_map *map, size_t first, size_t end)
{
    _Atomic uint8_t *word = &map->marks.words[first / 4];
    uint8_t bits = (uint8_t)(((1U << (end - first)) - 1) << first % 4);
    if (bits & ~atomic_load_explicit(word, memory_order_relaxed))
        atomic_fetch_or_explicit(word, bits, memory_order_relaxed);
}

GT_SIM_ALWAYS_INLINE void mark_span(gt_sim_footprint_map *map, size_t first, size_t end)
{
    size_t first_whole = (first + 3) / 4 * 4, end_whole = end / 4 * 4;
    if (first_whole > end_whole) {
        mark_bytes(map, first, end);
        return;
    }
    if (first < first_whole)
        mark_bytes(map, first, first_whole);
    if (end_whole < end)
        mark_bytes(map, end_whole, end);
    if (end_whole - first_whole == 4)
        gt_sim_mark_words(&map->marks, first_whole, 4);
    else
        gt_sim_mark_words(&map->marks, first_whole, end_whole - first_whole);
}

/* `bits` has the marks of eight words, with the first in its lowest byte. */
static void mark_eight_words(gt_sim_footprint_map *map, size_t group, uint64_t bits)
{
    _Atomic uint64_t *marks = (_Atomic uint64_t *)map->marks.words + group;
    if (bits & ~atomic_load_explicit(marks, memory_order_relaxed))
        atomic_fetch_or_explicit(marks, bits, memory_order_relaxed);
}

/* Parts of a word take a locked instruction, which neighbouring lanes share. */
static void add_scattered_bytes(gt_sim_footprint_map *map, const gt_sim_access *access,
                                uint32_t lanes)
{
    enum { GROUP = 32 };
    size_t group = 0;
    uint64_t bits = 0, lane_bits = (1U << access->size) - 1;
    GT_SIM_EACH_LANE(lane, lanes) {
        size_t at = access->base + access->offsets[lane] - map->marks.start;
        if (!bits || at / GROUP != group) {
            mark_eight_words(map, group, bits);
            group = at / GROUP;
            bits = 0;
            if (!gt_sim_page_is_open(&map->marks, at))
                open_page(map, at / PAGE, &access->by);
        }
        bits |= lane_bits << (at % GROUP / 4 * 8 + at % 4);
    }
    mark_eight_words(map, group, bits);
}

void gt_sim_footprint_add(gt_sim_footprint_map *map, const gt_sim_access *access, uint32_t lanes)
{
    if (access->shape == GT_SIM_SCATTERED && access->size <= 2 &&
        !(access->by.site->flags & GT_SIM_SITE_UNALIGNED)) {
        add_scattered_bytes(map, access, lanes);
        return;
    }
    while (lanes) {
        gt_sim_span span = gt_sim_take_span(access, &lanes);
        size_t first = span.start - map->marks.start, end = first + span.size;
        for (size_t at = first; at < end; at = (at | (PAGE - 1)) + 1) {
            if (!gt_sim_page_is_open(&map->marks, at))
                open_page(map, at / PAGE, &access->by);
        }
        mark_span(map, first, end);
    }
}

/* A block that has read a flag may have waited in that way. */
void gt_sim_footprint_add_early(gt_sim_region *region, const gt_sim_access *access, uint32_t lanes)
{
    const gt_sim_site *site = access->by.site;
    if (site->kind == GT_SIM_ATOMIC || site->order != GT_SIM_WEAK || access->by.block->has_polled)
        return;
    gt_sim_lock();
    gt_sim_footprint_map *map = open_map(region, site, FIRST_EARLY_MAP + site->kind);
    gt_sim_unlock();
    gt_sim_footprint_add(map, access, lanes);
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
    if (a->is_early != b->is_early)
        return b->is_early - a->is_early;
    if (a->marks.start != b->marks.start)
        return a->marks.start > b->marks.start ? 1 : -1;
    return (int)(2 * a->kind + a->is_sync) - (int)(2 * b->kind + b->is_sync);
}

static void pack_marks(const uint8_t *restrict words, uint8_t *restrict bits)
{
    for (size_t i = 0; i < PAGE_WORDS / 2; i++) {
        uint16_t pair;
        memcpy(&pair, words + 2 * i, sizeof pair);
        bits[i] = (uint8_t)(pair | pair >> 4);
    }
}

static void close_map(gt_sim_footprint_map *map, bool counts, bool launch_releases)
{
    qsort(map->used, map->used_count, sizeof *map->used, compare_pages);
    for (size_t i = 0; i < map->used_count; i++) {
        size_t page = map->used[i];
        uint8_t *words = (uint8_t *)map->marks.words + page * PAGE_WORDS;
        uint64_t bits[PAGE / 64];
        pack_marks(words, (uint8_t *)bits);
        if (counts)
            listener->see(&(gt_sim_footprint){
                map->marks.start + page * PAGE, map->kind, map->is_sync, launch_releases, bits,
                map->users[page].site, map->users[page].stack, map->is_early});
        memset(words, 0, PAGE_WORDS);
        atomic_store_explicit(&map->marks.pages[page], false, memory_order_relaxed);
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
