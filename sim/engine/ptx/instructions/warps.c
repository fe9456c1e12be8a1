/* What the lanes of a warp do together, and the barriers of a block. */
#include "lower/special.h"
#include "machine/barriers.h"
#include "machine/registers.h"
#include "table.h"

static uint32_t members_of(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                           uint32_t present)
{
    return gt_ptx_source(warp, in, in->source_count - 1)->u32[lane] & present;
}

static void run_active_mask(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_fill(warp, in->results[0], mask, mask);
}

/* The instructions from before .sync take the lanes that happen to be there. */
static gt_ptx_register *members_or_active(gt_ptx_lowering *l, gt_ptx_register *members)
{
    if (!members != !gt_ptx_has(l, "sync"))
        gt_ptx_malformed(l, "takes a member mask if, and only if, it has .sync");
    if (members)
        return members;
    members = gt_ptx_new_register(l->b, GT_PTX_WORD);
    gt_ptx_emit_small(l, run_active_mask, members, NULL);
    return members;
}

/* `sources` ends with NULL. */
static gt_ptx_register *emit_collective(gt_ptx_lowering *l, gt_ptx_operation operation,
                                        gt_ptx_warp_function *run, gt_ptx_register *const *sources)
{
    unsigned count = 0;
    while (sources[count])
        count++;
    gt_ptx_instruction *in = gt_ptx_emit_like(l, operation, 1, count);
    in->run = run;
    memcpy(in->sources, sources, count * sizeof *sources);
    return in->results[0] = gt_ptx_new_register(l->b, GT_PTX_WORD);
}

static void run_shuffle(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_lanes taken;
    GT_PTX_EACH_LANE(lane, mask) {
        uint32_t from = gt_ptx_source(warp, in, 1)->u32[lane] % GT_PTX_LANES;
        taken.u32[lane] = mask >> from & 1 ? gt_ptx_source(warp, in, 0)->u32[from] : 0;
    }
    gt_ptx_copy(gt_ptx_result(warp, in, 0), &taken, GT_PTX_WORD, mask);
}

/* The source lane is worked out apart, since it seldom changes during a launch. */
static void expand_shfl(gt_ptx_lowering *l)
{
    enum { UP, DOWN, BUTTERFLY };
    gt_ptx_register *lane = gt_ptx_lane_number(l), *b = DO(AND32, l->sources[1], WORD(31));
    gt_ptx_register *segment = DO(AND32, DO(SHR_U32, l->sources[2], WORD(8)), WORD(31));
    gt_ptx_register *within = DO(XOR32, segment, WORD(31)), *first = DO(AND32, lane, segment);
    gt_ptx_register *limit = DO(OR32, first, DO(AND32, l->sources[2], within));
    gt_ptx_register *from = l->is.variant == UP          ? DO(SUB32, lane, b)
                            : l->is.variant == DOWN      ? DO(ADD32, lane, b)
                            : l->is.variant == BUTTERFLY ? DO(XOR32, lane, b)
                                                         : DO(OR32, first, DO(AND32, b, within));
    l->results[1] = l->is.variant == UP ? gt_ptx_compare_not(l->b, GT_PTX_OP_LT_S32, from, limit)
                                        : gt_ptx_compare_not(l->b, GT_PTX_OP_LT_S32, limit, from);
    from = gt_ptx_select(l->b, l->results[1], from, lane);
    gt_ptx_register *members = members_or_active(l, l->sources[3]);
    l->results[0] = emit_collective(l, GT_PTX_OP_SHUFFLE, run_shuffle,
                                    (gt_ptx_register *[]){l->sources[0], from, members, NULL});
}

static void run_ballot(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint32_t agreed = gt_ptx_source(warp, in, 0)->mask & mask;
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_result(warp, in, 0)->u32[lane] = members_of(warp, in, lane, agreed);
}

static gt_ptx_register *ballot(gt_ptx_lowering *l, gt_ptx_register *predicate,
                               gt_ptx_register *members)
{
    return emit_collective(l, GT_PTX_OP_BALLOT, run_ballot,
                           (gt_ptx_register *[]){predicate, members, NULL});
}

static void expand_vote(gt_ptx_lowering *l)
{
    enum { BALLOT, ANY, ALL };
    gt_ptx_register *predicate = l->sources[0], *members = members_or_active(l, l->sources[1]);
    gt_ptx_register *agreed = l->is.variant == ALL ? NULL : ballot(l, predicate, members);
    if (l->is.variant <= ANY) {
        l->results[0] = l->is.variant == BALLOT
                            ? agreed
                            : gt_ptx_compare_not(l->b, GT_PTX_OP_EQ32, agreed, WORD(0));
        return;
    }
    gt_ptx_register *all = DO(EQ32, ballot(l, gt_ptx_not(l->b, predicate), members), WORD(0));
    l->results[0] = agreed ? DO(OR_PRED, all, DO(EQ32, agreed, WORD(0))) : all;
}

static void run_match(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_lanes matches;
    bool wants_all = in->variant;
    for (uint32_t left = mask, equal; left; left &= ~equal) {
        uint64_t value = gt_ptx_get(warp, in->sources[0], gt_ptx_first_lane(left));
        equal = 0;
        GT_PTX_EACH_LANE(lane, left)
            equal |= (uint32_t)(gt_ptx_get(warp, in->sources[0], lane) == value) << lane;
        GT_PTX_EACH_LANE(lane, equal) {
            uint32_t members = members_of(warp, in, lane, mask);
            matches.u32[lane] = wants_all && members & ~equal ? 0 : members & equal;
        }
    }
    gt_ptx_copy(gt_ptx_result(warp, in, 0), &matches, GT_PTX_WORD, mask);
}

static void expand_match(gt_ptx_lowering *l)
{
    l->results[0] = emit_collective(l, GT_PTX_OP_COLLECTIVE, run_match, l->sources);
    l->results[1] = gt_ptx_compare_not(l->b, GT_PTX_OP_EQ32, l->results[0], WORD(0));
}

static uint32_t reduce(const gt_ptx_instruction *in, const uint32_t *values, uint32_t lanes)
{
    uint32_t flip = gt_ptx_is_signed(in->type) ? 1U << 31 : 0, a = values[gt_ptx_first_lane(lanes)];
    GT_PTX_EACH_LANE(lane, lanes & (lanes - 1)) {
        uint32_t b = values[lane];
        bool is_less = (a ^ flip) < (b ^ flip);
        a = (uint32_t[]){a + b, is_less ? a : b, is_less ? b : a, a & b, a | b, a ^ b}[in->variant];
    }
    return a;
}

static void run_redux(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_lanes results;
    uint32_t reduced = 0, result = 0;
    GT_PTX_EACH_LANE(lane, mask) {
        uint32_t members = members_of(warp, in, lane, mask) | 1U << lane;
        if (members != reduced)
            result = reduce(in, gt_ptx_source(warp, in, 0)->u32, reduced = members);
        results.u32[lane] = result;
    }
    gt_ptx_copy(gt_ptx_result(warp, in, 0), &results, GT_PTX_WORD, mask);
}

static void expand_elect(gt_ptx_lowering *l)
{
    gt_ptx_register *present =
        ballot(l, gt_ptx_constant(l->b, GT_PTX_PREDICATE, true), l->sources[0]);
    l->results[0] = DO(POPC, DO(SUB32, DO(AND32, present, DO(SUB32, WORD(0), present)), WORD(1)));
    l->results[1] = DO(EQ32, l->results[0], gt_ptx_lane_number(l));
}

static void run_warp_barrier(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    (void)warp, (void)in, (void)mask;
}

static void emit_barrier(gt_ptx_lowering *l, unsigned variant, gt_ptx_register *threads,
                         gt_ptx_register *predicate)
{
    gt_ptx_register *number = l->sources[0];
    bool is_plain =
        variant == GT_PTX_BARRIER_WAITS && number->is_constant && !number->value && !threads;
    gt_ptx_instruction *in =
        gt_ptx_emit(l->b, is_plain ? GT_PTX_OP_BLOCK_BARRIER : GT_PTX_OP_COLLECTIVE, 0, 4);
    in->run = gt_ptx_run_barrier;
    in->variant = variant;
    in->traits = GT_PTX_MEETS_BLOCK;
    in->sources[0] = number;
    in->sources[1] = threads ? threads : WORD(0);
    in->sources[2] = predicate ? predicate : gt_ptx_constant(l->b, GT_PTX_PREDICATE, false);
    in->sources[3] = WORD(GT_PTX_ALL_LANES);
}

static void expand_barrier(gt_ptx_lowering *l)
{
    emit_barrier(l, l->is.variant, l->sources[1], NULL);
}

static gt_ptx_register *votes_for(gt_ptx_lowering *l, bool truth)
{
    gt_ptx_register *count = gt_ptx_new_register(l->b, GT_PTX_WORD);
    gt_ptx_emit_small(l, gt_ptx_run_barrier_votes, count, NULL)->variant = truth;
    return count;
}

static void expand_barrier_reduction(gt_ptx_lowering *l)
{
    enum { COUNT, OR };
    gt_ptx_register *predicate = l->sources[2] ? l->sources[2] : l->sources[1];
    gt_ptx_register *threads = l->sources[2] ? l->sources[1] : NULL;
    if (l->source_count != 3 || predicate->width != GT_PTX_PREDICATE ||
        (threads && threads->width != GT_PTX_WORD))
        gt_ptx_malformed(l, "takes a barrier, perhaps a count of threads, and a predicate");
    emit_barrier(l, GT_PTX_BARRIER_COUNTS, threads, predicate);
    l->results[0] = l->is.variant == COUNT ? votes_for(l, true)
                    : l->is.variant == OR  ? DO(LT_U32, WORD(0), votes_for(l, true))
                                           : DO(EQ32, votes_for(l, false), WORD(0));
}

#define BARRIER(name)                                                                              \
    {name, "cta? #sync|arrive aligned?", ":uu?", .expand = expand_barrier},                        \
    {                                                                                              \
        name, "cta? red #popc|or|and aligned? u32|pred", "t:u*p?",                                 \
            .expand = expand_barrier_reduction                                                     \
    }

const gt_ptx_form gt_ptx_warp_forms[] = {
    {"activemask", "b32", "u:", .run = run_active_mask, .traits = GT_PTX_NO_EFFECT},
    {"shfl", "sync? #up|down|bfly|idx b32", "up?:uuuu?", .expand = expand_shfl},
    {"vote", "sync? #ballot|any|all|uni b32|pred", "t:pu?", .expand = expand_vote},
    {"match", "#any|all sync b32|b64", "up?:tu", .expand = expand_match},
    {"redux", "sync #add|min|max|and|or|xor u32|s32|b32", "u:uu", .operation = GT_PTX_OP_COLLECTIVE,
     .run = run_redux, .traits = GT_PTX_REDUCES},
    {"elect", "sync", "up:u", .expand = expand_elect},
    {"bar", "warp sync", ":u", .operation = GT_PTX_OP_WARP_BARRIER, .run = run_warp_barrier},
    BARRIER("bar"),
    BARRIER("barrier"),
    {0},
};
