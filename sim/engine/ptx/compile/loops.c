#include "loops.h"

#include "liveness.h"

enum { LONGEST_CHAIN = 3 }; /* of definitions that are followed */

static bool is_inside(const gt_ptx_counted_loop *loop, const gt_ptx_instruction *in)
{
    return in && in->position >= loop->first && in->position <= loop->last;
}

static bool is_variable(const gt_ptx_register *reg)
{
    return !reg->is_constant && !reg->is_hoisted;
}

static bool only_adds(const gt_ptx_instruction *in)
{
    static const bool adds[GT_PTX_OPERATION_COUNT] = {
        [GT_PTX_OP_MOV32] = true,     [GT_PTX_OP_MOV64] = true, [GT_PTX_OP_ADD32] = true,
        [GT_PTX_OP_ADD64] = true,     [GT_PTX_OP_SUB32] = true, [GT_PTX_OP_SUB64] = true,
        [GT_PTX_OP_MAD32] = true,     [GT_PTX_OP_LOW] = true,   [GT_PTX_OP_EXTEND_S32] = true,
        [GT_PTX_OP_EXTEND_U32] = true};
    return adds[in->operation];
}

/* Whether the loop computes `reg` by adding to `from`. */
static bool is_sum_of(const gt_ptx_counted_loop *loop, const gt_ptx_register *reg,
                      const gt_ptx_register *from, int depth)
{
    for (const gt_ptx_mention *m = is_variable(reg) && depth ? reg->definitions : NULL; m;
         m = m->next) {
        const gt_ptx_instruction *in = m->instruction;
        for (unsigned i = 0; is_inside(loop, in) && only_adds(in) && i < in->source_count; i++) {
            if (in->sources[i] == from ||
                (in->sources[i]->is_single && is_sum_of(loop, in->sources[i], from, depth - 1)))
                return true;
        }
    }
    return false;
}

/* The register that the loop steps in each turn, if `reg` is it or is a sum of it; or NULL. */
static const gt_ptx_register *counter_of(const gt_ptx_counted_loop *loop,
                                         const gt_ptx_register *reg, int depth)
{
    if (!is_variable(reg))
        return NULL;
    if (reg->first <= loop->first && reg->last >= loop->last &&
        is_sum_of(loop, reg, reg, LONGEST_CHAIN))
        return reg;
    const gt_ptx_instruction *in = gt_ptx_definition(reg);
    const gt_ptx_register *counter = NULL;
    for (unsigned i = 0; depth && is_inside(loop, in) && only_adds(in) && i < in->source_count; i++)
        counter = counter ? counter : counter_of(loop, in->sources[i], depth - 1);
    return counter;
}

/* `in` is a comparison, a branch that holds one, or what joins several. */
static bool take_test(gt_ptx_counted_loop *loop, const gt_ptx_instruction *in, int depth)
{
    bool holds_one = in->operation == GT_PTX_OP_BRANCH && in->source_count == 2;
    loop->comparison = holds_one ? (gt_ptx_operation)in->variant : in->operation;
    bool compares_integers = loop->comparison <= GT_PTX_OP_LT_S64;
    for (unsigned i = 0; i < in->source_count; i++) {
        const gt_ptx_register *source = in->sources[i];
        if (compares_integers && (loop->counter = counter_of(loop, source, LONGEST_CHAIN))) {
            gt_ptx_register *bound = in->sources[1 - i];
            /* The loop may load it in each turn. */
            bound->first = bound->first < loop->first ? bound->first : loop->first;
            bound->last = bound->last > loop->last ? bound->last : loop->last;
            loop->bound = bound;
            return true;
        }
        if (source->width == GT_PTX_PREDICATE && is_variable(source) && depth &&
            gt_ptx_definition(source) && take_test(loop, gt_ptx_definition(source), depth - 1))
            return true;
    }
    return false;
}

static bool may_leave(const gt_ptx_counted_loop *loop, const gt_ptx_instruction *in)
{
    const gt_ptx_instruction *next = in->next;
    if (in->operation != GT_PTX_OP_BRANCH)
        return false;
    return !is_inside(loop, in->target) || !is_inside(loop, next) ||
           (next->operation == GT_PTX_OP_JUMP && !is_inside(loop, next->target));
}

/* A loop's one way back is its last instruction, so going backwards meets outer loops first. */
void gt_ptx_find_counted_loops(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    for (const gt_ptx_instruction *end = routine->last; end; end = end->previous) {
        if (!end->target || end->target->position > end->position)
            continue;
        gt_ptx_counted_loop loop = {.first = end->target->position, .last = end->position};
        const gt_ptx_instruction *in = end;
        while (in != end->target && !(may_leave(&loop, in) && take_test(&loop, in, LONGEST_CHAIN)))
            in = in->previous;
        if (loop.bound)
            *GT_PTX_PUSH(b->pool, routine->loops, routine->loop_count) = loop;
    }
}
