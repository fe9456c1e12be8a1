#include "global_usage.h"

#include "core/lock.h"
#include "written.h"

/* With smaller granules, the owners would take more memory than the allocation. */
enum { LEAST_GRANULE_SHIFT = 2 };

static gt_sim_lesson *lesson_for_kernel(gt_sim_shadow *shadow)
{
    const gt_sim_kernel *kernel = gt_sim_checking.launch->grid->kernel;
    for (gt_sim_lesson *lesson = shadow->lessons; lesson < shadow->lessons + GT_SIM_LESSONS;
         lesson++) {
        if (lesson->kernel == kernel)
            return lesson;
    }
    return NULL;
}

static gt_sim_usage join(gt_sim_usage a, gt_sim_usage b)
{
    if (a == GT_SIM_UNUSED || a == b)
        return b;
    return a == GT_SIM_ONLY_ATOMIC || b == GT_SIM_ONLY_ATOMIC ? GT_SIM_RECORDED : a > b ? a : b;
}

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

/* Has the kernel's next attempts use the allocation at least so carefully. */
static void learn(gt_sim_shadow *shadow, gt_sim_usage usage, unsigned shift)
{
    gt_sim_lock();
    gt_sim_lesson *lesson = lesson_for_kernel(shadow);
    if (!lesson) {
        lesson = &shadow->lessons[shadow->lessons_learnt++ % GT_SIM_LESSONS];
        *lesson = (gt_sim_lesson){gt_sim_checking.launch->grid->kernel, usage, shift};
    }
    lesson->usage = join(lesson->usage, usage);
    lesson->shift = least(lesson->shift, shift);
    gt_sim_unlock();
    gt_sim_request_restart();
}

static bool can_number_threads(void)
{
    const gt_sim_grid *grid = gt_sim_checking.launch->grid;
    double blocks = (double)grid->blocks.x * grid->blocks.y * grid->blocks.z;
    return blocks * gt_sim_checked_block_size() < INT32_MAX;
}

static gt_sim_usage usage_with(gt_sim_usage known, const gt_sim_site *site, uint64_t tag,
                               unsigned shift)
{
    bool is_async = site->flags & GT_SIM_SITE_ASYNC;
    gt_sim_usage usage = join(known, site->kind == GT_SIM_LOAD    ? GT_SIM_ONLY_LOADED
                                     : site->kind == GT_SIM_STORE ? GT_SIM_CLAIMED
                                                                  : GT_SIM_ONLY_ATOMIC);
    bool is_too_weak = usage == GT_SIM_ONLY_ATOMIC
                           ? is_async || !(tag & GT_SIM_RECORD_WIDE)
                           : usage == GT_SIM_CLAIMED &&
                                 (is_async || shift < LEAST_GRANULE_SHIFT || !can_number_threads());
    return is_too_weak ? GT_SIM_RECORDED : usage;
}

void gt_sim_global_usage_open(gt_sim_shadow *shadow, const gt_sim_access *access, uint64_t tag)
{
    unsigned shift = gt_sim_granule_shift(shadow->region->start | access->size);
    if (shadow->usage == GT_SIM_UNUSED) {
        const gt_sim_lesson *lesson = lesson_for_kernel(shadow);
        shadow->owner_shift = lesson ? least(lesson->shift, shift) : shift;
        shadow->usage = usage_with(lesson ? lesson->usage : GT_SIM_UNUSED, access->by.site, tag,
                                   shadow->owner_shift);
    }
    shift = least(shift, shadow->owner_shift);
    gt_sim_usage usage = usage_with(shadow->usage, access->by.site, tag, shift);
    if (usage != shadow->usage)
        learn(shadow, usage, shift);
}

/* Saves a chunk's bytes, and makes its owners if it needs them. */
__attribute__((noinline)) static uint32_t *open_chunk(gt_sim_shadow *shadow,
                                                      const gt_sim_access *access, size_t offset)
{
    static uint32_t no_owners;
    _Atomic(uint32_t *) *slot = &shadow->owners[offset / GT_SIM_CHUNK_SIZE];
    gt_sim_cursor cursor = gt_sim_cursor_open(shadow, access);
    cursor.saves = true;
    const gt_sim_chunk *chunk = gt_sim_cursor_seek(&cursor, offset);
    uint32_t *owners = atomic_load_explicit(slot, memory_order_relaxed);
    if (!owners) {
        size_t size = gt_sim_chunk_granules(shadow, chunk, shadow->owner_shift) * sizeof *owners;
        owners = shadow->usage == GT_SIM_CLAIMED
                     ? gt_sim_scratch_take_zeroed(&cursor.worker->scratch, size)
                     : &no_owners;
        atomic_store_explicit(slot, owners, memory_order_release);
    }
    gt_sim_cursor_close(&cursor);
    return owners;
}

static uint32_t *owners_at(gt_sim_shadow *shadow, const gt_sim_access *access, size_t offset)
{
    uint32_t *owners =
        atomic_load_explicit(&shadow->owners[offset / GT_SIM_CHUNK_SIZE], memory_order_acquire);
    return owners ? owners : open_chunk(shadow, access, offset);
}

void gt_sim_global_usage_save(gt_sim_shadow *shadow, const gt_sim_access *access, uint32_t lanes)
{
    GT_SIM_EACH_LANE(lane, lanes) {
        size_t offset = gt_sim_lane_address(access, lane) - shadow->region->start;
        owners_at(shadow, access, offset);
        owners_at(shadow, access, offset + access->size - 1);
    }
}

uint32_t gt_sim_global_usage_claim(gt_sim_shadow *shadow, const gt_sim_access *access,
                                   uint32_t lanes, unsigned shift)
{
    if (shift < shadow->owner_shift) {
        learn(shadow, GT_SIM_CLAIMED, shift);
        return 0;
    }
    gt_sim_claimant *block = &access->by.block->claimant;
    uint32_t thread = block->first_thread + gt_sim_lane_rank(&access->by, 0), not_stored = 0;
    gt_sim_owner_tally tally = {0};
    shift = shadow->owner_shift;
    GT_SIM_EACH_LANE(lane, lanes) {
        size_t at = gt_sim_lane_address(access, lane) - shadow->region->start;
        tally.not_stored = 0;
        for (size_t end = at + access->size; at < end; at += (size_t)1 << shift)
            gt_sim_own(owners_at(shadow, access, at), access->by.site->kind == GT_SIM_STORE,
                       (gt_sim_granules){at % GT_SIM_CHUNK_SIZE >> shift, 1, 0, lane}, thread,
                       &tally);
        not_stored |= tally.not_stored << lane;
    }
    block->granules_owned += tally.taken;
    if (tally.conflicts)
        learn(shadow, GT_SIM_RECORDED, shift);
    return not_stored;
}

/* Of a chunk's owners, those that have any of `bits`. */
static size_t count_owners(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk, uint32_t bits)
{
    enum { STRIDE = 64 }; /* a loop of known length is vectorised at any level of optimisation */
    const uint32_t *owners = shadow->owners[chunk->index];
    size_t count = owners ? gt_sim_chunk_granules(shadow, chunk, shadow->owner_shift) : 0;
    uint32_t found = 0;
    for (; count >= STRIDE; count -= STRIDE, owners += STRIDE) {
        for (int i = 0; i < STRIDE; i++)
            found += (owners[i] & bits) != 0;
    }
    while (count--)
        found += (owners[count] & bits) != 0;
    return found;
}

void gt_sim_global_usage_verify(void)
{
    if (gt_sim_checking.mode != GT_SIM_PARALLEL || gt_sim_must_restart())
        return;
    uint64_t owned = 0;
    for (const gt_sim_shadow *shadow = gt_sim_global_shadows(); shadow; shadow = shadow->next) {
        for (const gt_sim_chunk *chunk = shadow->used; chunk && shadow->usage == GT_SIM_CLAIMED;
             chunk = chunk->next)
            owned += count_owners(shadow, chunk, UINT32_MAX);
    }
    if (owned != gt_sim_blocks_granules_owned())
        gt_sim_require_mode(GT_SIM_SERIAL);
}

static size_t mark_stored(const gt_sim_shadow *shadow, const gt_sim_chunk *chunk)
{
    const uint32_t *owners = shadow->owners[chunk->index];
    unsigned shift = shadow->owner_shift;
    size_t count = gt_sim_chunk_granules(shadow, chunk, shift), marked = 0;
    size_t start = chunk->index * GT_SIM_CHUNK_SIZE;
    size_t stored = count_owners(shadow, chunk, GT_SIM_OWNER_HAS_STORED);
    if (stored == count)
        return gt_sim_written_set_bits(shadow->region, start, count << shift);
    for (size_t first = 0, end; stored; first = end + 1) {
        for (end = first; end < count && owners[end] & GT_SIM_OWNER_HAS_STORED; end++)
            stored--;
        if (end > first)
            marked += gt_sim_written_set_bits(shadow->region, start + (first << shift),
                                              (end - first) << shift);
    }
    return marked;
}

void gt_sim_global_usage_commit(void)
{
    for (const gt_sim_shadow *shadow = gt_sim_global_shadows(); shadow; shadow = shadow->next) {
        if (shadow->usage != GT_SIM_CLAIMED || !shadow->region->unwritten)
            continue;
        for (gt_sim_chunk *chunk = shadow->used; chunk; chunk = chunk->next)
            chunk->newly_written += mark_stored(shadow, chunk);
    }
}
