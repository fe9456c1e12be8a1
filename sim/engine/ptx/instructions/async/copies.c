/* cp.async, by which each lane copies up to 16 bytes to shared memory, and the groups of copies. */
#include "../table.h"
#include "machine/announce.h"
#include "machine/faults.h"
#include "machine/flights.h"
#include "machine/memory.h"
#include "protocol/causes.h"

enum { TO, FROM, VALID }; /* sources; the variant is the size */

typedef struct {
    gt_sim_site reads, writes;
} sites;

typedef struct {
    gt_ptx_flight flight;
    uint64_t to[GT_PTX_LANES], from[GT_PTX_LANES];
    uint32_t valid[GT_PTX_LANES]; /* bytes to read; the rest become zeros */
    uint32_t undefined;
} copy;

static void announce(copy *c, uint32_t lanes, gt_sim_async_stage stage)
{
    const sites *of = c->flight.instruction->data;
    gt_sim_access access = {.by = c->flight.by, .stage = stage};
    access.by.site = &of->reads;
    for (uint32_t left = lanes; left; left &= ~access.by.mask) {
        access.size = c->valid[gt_ptx_first_lane(left)];
        access.by.mask = 0;
        for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
            access.by.mask |= (uint32_t)(c->valid[lane] == access.size) << lane;
        access.by.mask &= left;
        if (access.size)
            c->undefined |= gt_ptx_announce(c->flight.warp, &access, c->from);
    }
    access.by.site = &of->writes;
    access.by.mask = lanes;
    access.size = c->flight.instruction->variant;
    access.undefined = c->undefined & lanes;
    gt_ptx_announce(c->flight.warp, &access, c->to);
}

static void land(gt_ptx_flight *flight, uint32_t lanes)
{
    copy *c = (copy *)flight;
    unsigned size = flight->instruction->variant;
    if (flight->by.block)
        announce(c, lanes, GT_SIM_COMPLETED);
    GT_PTX_EACH_LANE(lane, lanes) {
        char *to = gt_ptx_host_address(flight->warp, lane, c->to[lane], size);
        const char *from = (const char *)(uintptr_t)c->from[lane];
        if (c->valid[lane] == GT_PTX_MAX_ACCESS) {
            memcpy(to, from, GT_PTX_MAX_ACCESS);
            continue;
        }
        memset(to, 0, size);
        if (c->valid[lane])
            memcpy(to, from, c->valid[lane]);
    }
}

static void run_copy(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    unsigned size = in->variant;
    copy *c = gt_ptx_flight_in_group(warp, in, mask, GT_PTX_COPIES, sizeof *c);
    c->flight.land = land;
    c->undefined = 0;
    memcpy(c->to, gt_ptx_source(warp, in, TO), sizeof c->to);
    memcpy(c->from, gt_ptx_source(warp, in, FROM), sizeof c->from);
    memcpy(c->valid, gt_ptx_source(warp, in, VALID), sizeof c->valid);
    GT_PTX_EACH_LANE(lane, mask) {
        if (c->valid[lane] > size)
            gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH,
                         "cp.async is to read %u bytes for a copy of %u", c->valid[lane], size);
    }
    if (warp->block->checked)
        announce(c, mask, GT_SIM_ISSUED);
    GT_PTX_EACH_LANE(lane, mask) {
        gt_ptx_shared_address(warp, lane, c->to[lane], size, size);
        if (c->valid[lane])
            gt_ptx_global_address(warp, lane, c->from[lane], c->valid[lane], size);
    }
}

/* The operand is a number of bytes, or a predicate that says to read none. */
static gt_ptx_register *valid_bytes(gt_ptx_lowering *l, const gt_ptx_term *term, unsigned size)
{
    const gt_ptx_symbol *symbol = gt_ptx_symbol_of(l, term);
    if (symbol && symbol->type == GT_PTX_PRED)
        return gt_ptx_select(l->b, gt_ptx_value(l, term, GT_PTX_PRED), WORD(0), WORD(size));
    return gt_ptx_value(l, term, GT_PTX_U32);
}

static void expand_copy(gt_ptx_lowering *l)
{
    const gt_ptx_term *terms = l->statement->operands;
    unsigned policies = gt_ptx_has(l, "L2::cache_hint");
    gt_ptx_expect_operands(l, 3 + policies, 4 + policies);
    unsigned size = gt_ptx_immediate(l, &terms[2], "size", gt_ptx_has(l, "cg") ? 16 : 4, 16);
    if (size & (size - 1))
        gt_ptx_malformed(l, "copies 4, 8 or 16 bytes, and not %u", size);
    gt_ptx_take_address(l, &terms[TO], GT_PTX_SHARED);
    gt_ptx_take_address(l, &terms[FROM], GT_PTX_GLOBAL);
    gt_ptx_take(l, l->statement->operand_count - policies == 4 ? valid_bytes(l, &terms[3], size)
                                                               : WORD(size));
    sites *of = GT_PTX_NEW(l->b->pool, sites, 1);
    *of = (sites){gt_ptx_async_site(l->b->location, GT_SIM_LOAD),
                  gt_ptx_async_site(l->b->location, GT_SIM_STORE)};
    gt_ptx_instruction *in = gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, run_copy, 0);
    in->data = of;
    in->variant = size;
    l->b->program->is_async = true;
}

/* The variant of these is the kind of group, and the source how many may be left. */

static void run_commit(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_commit_group(warp, in->variant, mask);
}

static void run_wait(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_await_groups(warp, in->variant, mask, (unsigned)in->sources[0]->value);
}

static void run_wait_for_reads(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_await_reads(warp, in->variant, mask, (unsigned)in->sources[0]->value);
}

static void emit_for_groups(gt_ptx_lowering *l, gt_ptx_warp_function *run, unsigned left)
{
    gt_ptx_emit_small(l, run, NULL, WORD(left))->variant =
        gt_ptx_has(l, "bulk") ? GT_PTX_BULK_COPIES : GT_PTX_COPIES;
    l->b->program->is_async = true;
}

static void expand_commit(gt_ptx_lowering *l)
{
    emit_for_groups(l, run_commit, 0);
    if (gt_ptx_has(l, "wait_all"))
        emit_for_groups(l, run_wait, 0);
}

static void expand_wait(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 1, 1);
    emit_for_groups(l, gt_ptx_has(l, "read") ? run_wait_for_reads : run_wait,
                    gt_ptx_immediate(l, l->statement->operands, "number of groups", 0, INT32_MAX));
}

const gt_ptx_form gt_ptx_copy_forms[] = {
    {"cp", "async ca|cg shared|shared::cta global L2::*? L2::*?", .expand = expand_copy},
    {"cp", "async bulk? commit_group", ":", .expand = expand_commit},
    {"cp", "async wait_all", ":", .expand = expand_commit},
    {"cp", "async wait_group", .expand = expand_wait},
    {"cp", "async bulk wait_group read?", .expand = expand_wait},
    {0},
};
