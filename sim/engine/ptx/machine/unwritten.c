#include "unwritten.h"

#include "checks/lanes.h"
#include "checks/table.h"
#include "registers.h"

static gt_sim_table origins; /* by load */
static gt_sim_table stored;  /* taints, by block and word of shared memory */

/* Of the last load that had any. */
static struct {
    const gt_ptx_instruction *load;
    gt_ptx_lanes elements[GT_PTX_MAX_ELEMENTS];
} latest;

static uint32_t taint_of(const gt_ptx_warp *warp, const gt_sim_access *access, unsigned lane,
                         unsigned element)
{
    const gt_ptx_instruction *load = warp->running.at->instruction;
    size_t skip = (size_t)element * load->access.size;
    uintptr_t offset = gt_sim_lane_address(access, lane) + skip - (uintptr_t)warp->shared;
    const uint32_t *taint =
        access->target ? gt_sim_table_get(&stored, warp->block->number, offset / 4) : NULL;
    if (taint && *taint && gt_sim_is_unwritten(access, lane, skip, load->access.size))
        return *taint;
    const gt_sim_undefined *origin =
        gt_sim_undefined_element(access, lane, skip, load->access.size);
    if (!origin)
        return 0;
    const gt_sim_undefined **known =
        gt_sim_table_ensure(&origins, (uintptr_t)load, 0, sizeof *known);
    *known = origin;
    return load->taint;
}

/* What a builtin or a copy reads is not followed. */
static void report_at_once(const gt_sim_access *access, uint32_t lanes)
{
    gt_sim_lanes by = access->by;
    GT_PTX_EACH_LANE(lane, lanes) {
        by.mask = 1U << lane;
        gt_sim_emit_undefined_use(&by, gt_sim_undefined_load(access, lane));
    }
}

void gt_ptx_unwritten_see(gt_ptx_warp *warp, const gt_sim_access *access, uint32_t lanes)
{
    const gt_ptx_instruction *load = warp->running.at->instruction;
    if (load->operation != GT_PTX_OP_LOAD) {
        report_at_once(access, lanes);
        return;
    }
    if (!load->taint) /* nothing depends on its value */
        return;
    if (latest.load != load)
        memset(latest.elements, 0, sizeof latest.elements);
    latest.load = load;
    GT_PTX_EACH_LANE(lane, lanes) {
        for (unsigned i = 0; i < load->access.count; i++)
            latest.elements[i].u32[lane] = taint_of(warp, access, lane, i);
    }
}

void gt_ptx_run_load_taints(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    static const gt_ptx_lanes none;
    for (unsigned i = 0; i < in->result_count; i++)
        gt_ptx_copy(gt_ptx_result(warp, in, i),
                    latest.load == in->data ? &latest.elements[i] : &none, GT_PTX_WORD, mask);
    latest.load = NULL;
}

const gt_sim_undefined *gt_ptx_unwritten_origin(const gt_ptx_instruction *load)
{
    const gt_sim_undefined **known = gt_sim_table_get(&origins, (uintptr_t)load, 0);
    return known ? *known : NULL;
}

void gt_ptx_unwritten_store(const gt_ptx_warp *warp, uint32_t offset, uint32_t taint)
{
    uint64_t block = warp->block->number;
    uint32_t *known = taint ? gt_sim_table_ensure(&stored, block, offset / 4, sizeof *known)
                            : gt_sim_table_get(&stored, block, offset / 4);
    if (known)
        *known = taint;
}

void gt_ptx_unwritten_end_attempt(void)
{
    gt_sim_table_clear(&origins, NULL);
    gt_sim_table_clear(&stored, NULL);
    latest.load = NULL;
}
