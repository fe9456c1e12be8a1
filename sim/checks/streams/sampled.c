#include "sampled.h"

#include "core/lock.h"
#include "core/report.h"

#include <search.h>
#include <stdlib.h>

enum { PAGE = GT_SIM_FOOTPRINT_BYTES, CACHED_PAGES = 64 };

typedef struct page {
    uintptr_t key; /* its address, plus 1 for writes */
    struct page *next;
    _Atomic uint64_t bits[PAGE / 64];
} page;

static void *tree;
static page *first, **end = &first;
static _Atomic(page *) cached[CACHED_PAGES];

static int compare(const void *left, const void *right)
{
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
    return (a > b) - (a < b);
}

static page *open_page(uintptr_t key)
{
    gt_sim_lock();
    page **found = tfind(&key, &tree, compare), *opened = found ? *found : NULL;
    if (!opened) {
        opened = *end = gt_sim_alloc(sizeof *opened);
        opened->key = key;
        end = &opened->next;
        if (!tsearch(opened, &tree, compare))
            gt_sim_fatal("out of memory");
    }
    gt_sim_unlock();
    return opened;
}

/* A texel is at most 16 bytes, and aligned to its size. */
void gt_sim_sampled_add(uintptr_t address, size_t size, bool is_write)
{
    uintptr_t key = address / PAGE * PAGE + is_write;
    _Atomic(page *) *slot = &cached[(address / PAGE + is_write) % CACHED_PAGES];
    page *at = *slot;
    if (!at || at->key != key)
        *slot = at = open_page(key);
    _Atomic uint64_t *word = &at->bits[address % PAGE / 64];
    uint64_t bits = ((UINT64_C(1) << size) - 1) << address % 64;
    if (bits & ~atomic_load_explicit(word, memory_order_relaxed))
        atomic_fetch_or_explicit(word, bits, memory_order_relaxed);
}

void gt_sim_sampled_take(void (*see)(const gt_sim_footprint *footprint))
{
    for (int i = 0; first && i < CACHED_PAGES; i++)
        cached[i] = NULL;
    while (first) {
        page *taken = first;
        first = taken->next;
        see(&(gt_sim_footprint){taken->key & ~(uintptr_t)1,
                                taken->key & 1 ? GT_SIM_STORE : GT_SIM_LOAD,
                                .bytes = (const uint64_t *)taken->bits});
        tdelete(taken, &tree, compare);
        free(taken);
    }
    end = &first;
}
