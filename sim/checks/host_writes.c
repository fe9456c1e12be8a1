#include "host_writes.h"

#include "core/host.h"
#include "runtime/module.h"
#include "written.h"

static bool is_distrusted;

void gt_sim_host_writes_distrust(void)
{
    is_distrusted = true;
}

static void begin_tracking(gt_sim_region *region)
{
    region->has_been_used = true;
    region->tracks_host = !is_distrusted && gt_sim_modules_are_all_checked() &&
                          gt_sim_pages_are_untouched(region->allocated, region->allocated_size);
    gt_sim_written_reset(region);
    gt_sim_written_prepare(region);
}

/* The host's threads set bits without counting them. */
static void count_again(gt_sim_region *region)
{
    size_t written = 0;
    for (size_t i = 0; i * 64 < region->size; i++) {
        uint64_t bits = region->written[i];
        written += bits == UINT64_MAX ? 64 : bits ? (size_t)__builtin_popcountll(bits) : 0;
    }
    region->unwritten = region->size - written;
}

void gt_sim_host_writes_begin_use(gt_sim_region *region)
{
    if (region->is_shared || region->is_freed ||
        (region->kind != GT_SIM_MANAGED_MEMORY && region->kind != GT_SIM_PINNED_MEMORY))
        return;
    if (!region->has_been_used)
        begin_tracking(region);
}

void gt_sim_host_writes_count(gt_sim_region *region)
{
    if (region->unwritten && atomic_exchange(&region->has_host_writes, false))
        count_again(region);
}

void gt_sim_host_writes_see(gt_sim_region *region, uintptr_t address, size_t size)
{
    size_t first = address - region->start, end = first + size;
    GT_SIM_EACH_WORD(at, first, end) {
        uint64_t *word = &region->written[at / 64], bits = gt_sim_word_bits(at, end);
        if (!(bits & ~__atomic_load_n(word, __ATOMIC_RELAXED)))
            continue;
        __atomic_fetch_or(word, bits, __ATOMIC_RELAXED);
        atomic_store_explicit(&region->has_host_writes, true, memory_order_relaxed);
    }
}

void gt_sim_host_writes_review(gt_sim_region *region, uintptr_t address, size_t size)
{
    const char *bytes = (const char *)region->start;
    size_t at = address > region->start ? address - region->start : 0;
    size_t end = at < region->size && size < region->size - at ? at + size : region->size;
    for (; region->tracks_host && region->unwritten && at < end; at++) {
        uint64_t bits = region->written[at / 64];
        if (bits == UINT64_MAX) {
            at |= 63;
        } else if (bytes[at] && !(bits >> at % 64 & 1)) {
            region->tracks_host = false;
            region->unwritten = 0;
        }
    }
}
