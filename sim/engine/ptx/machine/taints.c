#include "taints.h"

#include "checks/sites.h"
#include "faults.h"
#include "memory.h"
#include "registers.h"
#include "unwritten.h"
#include "watch.h"

#include <stdio.h>

void gt_ptx_run_unset(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_fill(warp, in->results[0], 0, mask);
}

/* Only the program of a final attempt follows the result. */
void gt_ptx_run_overflow(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (warp->block->checked)
        gt_ptx_watch_side_effect(warp);
    gt_ptx_copy(gt_ptx_result(warp, in, 0), gt_ptx_source(warp, in, 0), in->results[0]->width,
                mask);
}

/* NULL for what a function that returned too few results has left. */
static const gt_ptx_instruction *source_of(const gt_ptx_warp *warp, uint32_t taint)
{
    const gt_ptx_program *program = warp->block->run->program;
    size_t index = (size_t)(taint & GT_PTX_TAINT_SOURCE) - 1;
    return index < program->taint_source_count ? program->taint_sources[index] : NULL;
}

static void report_overflow(const gt_sim_lanes *source, const gt_sim_lanes *use, uint32_t taint,
                            const char *effect)
{
    gt_sim_place used = gt_sim_site_place(use->site, use->stack);
    bool is_signed = taint & GT_PTX_TAINT_OVERFLOWED;
    char what[512];
    snprintf(what, sizeof what, "%s here, and the result reaches %s at %s:%d",
             is_signed ? "a signed integer overflows" : "an integer wraps to 32 bits", effect,
             used.file ? gt_sim_place_name(used) : "?", used.line);
    gt_sim_emit_bad_value(source, is_signed ? GT_SIM_SIGNED_OVERFLOW : GT_SIM_UNSIGNED_WRAP, what);
}

static void report_absent_lane(const gt_sim_lanes *source, const gt_sim_lanes *use, uint32_t taint)
{
    gt_sim_place used = gt_sim_site_place(use->site, use->stack);
    char what[512];
    bool is_of_skipper = (taint & GT_PTX_TAINT_OF_SKIPPER) == GT_PTX_TAINT_OF_SKIPPER;
    snprintf(what, sizeof what, "this shuffle reads a lane %s at %s:%d",
             is_of_skipper
                 ? "which its mask names but which does not make the call, and that value is used"
                 : "that takes no part, and that undefined value is used by another",
             used.file ? gt_sim_place_name(used) : "?", used.line);
    gt_sim_emit_bad_value(source, is_of_skipper ? GT_SIM_SKIPPING_LANE : GT_SIM_ABSENT_LANE, what);
}

static void report_masked_lane(const gt_sim_lanes *source, const gt_sim_lanes *use)
{
    gt_sim_place used = gt_sim_site_place(use->site, use->stack);
    char what[512];
    snprintf(what, sizeof what,
             "this load has no 'other', so the items outside its mask are undefined, and they "
             "affect the result at %s:%d",
             used.file ? gt_sim_place_name(used) : "?", used.line);
    gt_sim_emit_bad_value(source, GT_SIM_MASKED_LANE, what);
}

static void report(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane, uint32_t taint,
                   const char *effect)
{
    const gt_ptx_instruction *source = source_of(warp, taint);
    if (!source)
        return;
    gt_sim_lanes use = gt_ptx_watched_lanes(warp, in->data, 1U << lane), from = use;
    from.site = &source->site;
    from.stack = source->routine == in->routine ? use.stack : NULL;
    if (!(taint & GT_PTX_TAINT_UNDEFINED))
        report_overflow(&from, &use, taint, effect);
    else if (source->operation == GT_PTX_OP_SHUFFLE)
        report_absent_lane(&from, &use, taint);
    else if (source->operation == GT_PTX_OP_LOAD)
        gt_sim_emit_undefined_use(&use, gt_ptx_unwritten_origin(source));
    else if (source->variant == GT_PTX_UNSET_MASKED)
        report_masked_lane(&from, &use);
    else
        gt_sim_emit_undefined_use(&use, gt_sim_undefined_local(&from));
    gt_ptx_heed_restart(warp);
}

/* Of the first lane whose taint is at least `least`. */
static void report_first(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask,
                         uint32_t least, const char *effect)
{
    const uint32_t *taints = gt_ptx_source(warp, in, 0)->u32;
    GT_PTX_EACH_LANE(lane, mask) {
        if (taints[lane] >= least) {
            report(warp, in, lane, taints[lane], effect);
            return;
        }
    }
}

void gt_ptx_run_tainted_address(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    report_first(warp, in, mask, GT_PTX_TAINT_WRAPPED, "an address");
}

void gt_ptx_run_tainted_branch(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    report_first(warp, in, mask, GT_PTX_TAINT_OVERFLOWED, "a branch");
}

void gt_ptx_run_tainted_operand(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    report_first(warp, in, mask, GT_PTX_TAINT_UNDEFINED, NULL);
}

void gt_ptx_run_tainted_argument(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    (void)in, (void)mask;
    gt_ptx_watch_side_effect(warp);
}

/* Nothing checks what the host does with a result, so a store to global memory is a value's use
 * unless it only copies memory or a struct. */
static bool is_mere_copy(const gt_ptx_warp *warp, uint32_t taint)
{
    const gt_ptx_instruction *source = source_of(warp, taint);
    return !source ||
           (!(taint & GT_PTX_TAINT_COMPUTED) && source->operation != GT_PTX_OP_SHUFFLE &&
            (source->operation == GT_PTX_OP_LOAD || source->variant == GT_PTX_UNSET_MEMBER));
}

/* The user's copy is reported where it is loaded again, but a library's would not be. */
static bool is_in_library(const gt_ptx_instruction *in)
{
    return in->site.location && in->site.location->is_library;
}

/* The items past the end of a tile are unset. A library's scan adds them in and takes them out
 * again, so they are followed no further than its shared memory. */
static bool is_unset_local(const gt_ptx_warp *warp, uint32_t taint)
{
    const gt_ptx_instruction *source = source_of(warp, taint);
    return source && source->operation != GT_PTX_OP_LOAD && source->variant != GT_PTX_UNSET_MASKED;
}

/* Sums that were loaded may be those of rows past a matrix's end, whose results are dropped. */
void gt_ptx_run_tainted_sum(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint32_t taint = gt_ptx_source(warp, in, 0)->u32[gt_ptx_first_lane(mask)];
    if (taint >= GT_PTX_TAINT_UNDEFINED && is_unset_local(warp, taint))
        report(warp, in, gt_ptx_first_lane(mask), taint, NULL);
}

/* Returns whether its bytes are to count as unwritten. */
static bool store_lane(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                       uint64_t address)
{
    const gt_ptx_instruction *store = in->data;
    bool is_undefined = true;
    for (unsigned i = 0; i < store->access.count; i++) {
        uint32_t taint = gt_ptx_source(warp, in, 1 + i)->u32[lane];
        if (taint < GT_PTX_TAINT_UNDEFINED ||
            (gt_ptx_is_shared(address) && is_in_library(store) && is_unset_local(warp, taint))) {
            is_undefined = false;
            continue;
        }
        gt_ptx_watch_side_effect(warp);
        bool is_copy = is_mere_copy(warp, taint);
        if (gt_ptx_is_shared(address)) {
            gt_ptx_unwritten_store(warp, (uint32_t)address + i * store->access.size,
                                   is_copy && !is_in_library(store) ? 0 : taint);
        } else if (!is_copy) {
            report(warp, in, lane, taint, NULL);
            return false;
        }
    }
    return is_undefined;
}

void gt_ptx_run_tainted_store(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint64_t addresses[GT_PTX_LANES];
    gt_ptx_addresses(warp, in->data, addresses);
    GT_PTX_EACH_LANE(lane, mask) {
        if (!gt_ptx_is_local(addresses[lane]) && store_lane(warp, in, lane, addresses[lane]))
            warp->undefined |= 1U << lane;
    }
}

/* Whole words at one address, which are whole rows. */
static bool move_taint_rows(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask,
                            bool is_store)
{
    const gt_ptx_access *access = &((const gt_ptx_instruction *)in->data)->access;
    const uint32_t *addresses = gt_ptx_source(warp, in, 0)->u32;
    uint32_t first = addresses[gt_ptx_first_lane(mask)], others = 0;
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        others |= addresses[lane] ^ first;
    first += (uint32_t)access->offset;
    if (others || access->size < 4 || first >= warp->local_size ||
        access->size * access->count > warp->local_size - first)
        return false;
    for (unsigned at = 0; at < access->size * access->count; at += 4) {
        gt_ptx_lanes *row = (gt_ptx_lanes *)gt_ptx_local_taint(warp, 0, first + at);
        if (is_store)
            gt_ptx_copy(row, gt_ptx_source(warp, in, 1 + at / access->size), GT_PTX_WORD, mask);
        else if (access->size == 4)
            gt_ptx_copy(gt_ptx_result(warp, in, at / 4), row, GT_PTX_WORD, mask);
    }
    return is_store || access->size == 4;
}

/* Each word of local memory has one taint. */
static void move_local_taints(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask,
                              bool is_store)
{
    const gt_ptx_access *access = &((const gt_ptx_instruction *)in->data)->access;
    const uint32_t *addresses = gt_ptx_source(warp, in, 0)->u32;
    for (unsigned i = 0; i < access->count; i++) {
        uint32_t *taints =
            gt_ptx_lanes_of(warp, is_store ? in->sources[1 + i] : in->results[i])->u32;
        GT_PTX_EACH_LANE(lane, mask) {
            uint32_t at = addresses[lane] + (uint32_t)access->offset + i * access->size;
            if (at >= warp->local_size || access->size > warp->local_size - at)
                continue;
            uint32_t *word = gt_ptx_local_taint(warp, lane, at);
            uint32_t *last = gt_ptx_local_taint(warp, lane, at + access->size - 1);
            if (is_store)
                *word = *last = access->size < 4 ? 0 : taints[lane];
            else
                taints[lane] = *word < *last ? *word : *last;
        }
    }
}

void gt_ptx_run_load_local_taints(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (!move_taint_rows(warp, in, mask, false))
        move_local_taints(warp, in, mask, false);
}

void gt_ptx_run_store_local_taints(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (!move_taint_rows(warp, in, mask, true))
        move_local_taints(warp, in, mask, true);
}

void gt_ptx_run_shuffle_taints(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_lanes taken;
    GT_PTX_EACH_LANE(lane, mask) {
        uint32_t from = gt_ptx_source(warp, in, 1)->u32[lane] % GT_PTX_LANES;
        taken.u32[lane] = mask >> from & 1 ? gt_ptx_source(warp, in, 0)->u32[from] : 0;
        if (from != lane && taken.u32[lane] && taken.u32[lane] < GT_PTX_TAINT_WRAPPED)
            taken.u32[lane] |= GT_PTX_TAINT_UNDEFINED;
    }
    gt_ptx_copy(gt_ptx_result(warp, in, 0), &taken, GT_PTX_WORD, mask);
}

void gt_ptx_run_reduce_taints(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const uint32_t *taints = gt_ptx_source(warp, in, 0)->u32;
    gt_ptx_lanes worst = {0};
    GT_PTX_EACH_LANE(from, mask) {
        GT_PTX_EACH_LANE(lane, taints[from] ? gt_ptx_source(warp, in, 1)->u32[from] : 0) {
            if (taints[from] > worst.u32[lane])
                worst.u32[lane] = taints[from] | GT_PTX_TAINT_COMPUTED;
        }
    }
    gt_ptx_copy(gt_ptx_result(warp, in, 0), &worst, GT_PTX_WORD, mask);
}

void gt_ptx_run_absent_lane_taints(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const gt_ptx_instruction *shuffle = in->data;
    gt_ptx_copy(gt_ptx_result(warp, in, 0), gt_ptx_source(warp, in, 0), GT_PTX_WORD, mask);
    gt_ptx_fill(warp, in->results[0], shuffle->taint, mask & warp->misled);
    gt_ptx_fill(warp, in->results[0], shuffle->taint | GT_PTX_TAINT_OF_SKIPPER,
                mask & warp->misled_by_skipper);
    warp->misled &= ~mask;
    warp->misled_by_skipper &= ~mask;
}
