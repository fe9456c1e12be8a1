#include "liveness.h"

enum { FARTHEST_LOOK = 64 }; /* instructions */

typedef struct {
    gt_ptx_pool *pool;
    gt_ptx_register *registers;
    gt_ptx_basic_block *block, **work;
    size_t block_count;
} analysis;

/* Returns false for a register that needs no analysis. */
static bool mention(analysis *a, gt_ptx_register *reg, const gt_ptx_instruction *in)
{
    if (reg->is_constant || reg->is_hoisted)
        return false;
    if (reg->seen_by != a->work) {
        reg->seen_by = a->work;
        reg->defined_in = reg->definitions = reg->exposed_uses = NULL;
        reg->use_count = 0;
        reg->first = in->position;
        reg->next = a->registers;
        a->registers = reg;
    }
    reg->last = in->position;
    return true;
}

static void add_mention(analysis *a, gt_ptx_mention **list, gt_ptx_instruction *in)
{
    gt_ptx_mention *added = GT_PTX_NEW(a->pool, gt_ptx_mention, 1);
    *added = (gt_ptx_mention){in, a->block, *list};
    *list = added;
}

static void note_operands(analysis *a, gt_ptx_instruction *in)
{
    for (unsigned i = 0; i < in->source_count; i++) {
        gt_ptx_register *reg = in->sources[i];
        if (!mention(a, reg, in))
            continue;
        reg->use_count++;
        if (reg->defined_in != a->block &&
            !(reg->exposed_uses && reg->exposed_uses->block == a->block))
            add_mention(a, &reg->exposed_uses, in);
    }
    for (unsigned i = 0; i < in->result_count; i++) {
        if (!mention(a, in->results[i], in))
            continue;
        in->results[i]->defined_in = a->block;
        add_mention(a, &in->results[i]->definitions, in);
    }
}

static void include(gt_ptx_register *reg, uint32_t position)
{
    reg->first = position < reg->first ? position : reg->first;
    reg->last = position > reg->last ? position : reg->last;
}

/* Walks back from each use to the definitions. Returns whether some path has none. */
static bool follow(analysis *a, gt_ptx_register *reg)
{
    static uint64_t stamps;
    uint64_t stamp = ++stamps;
    size_t count = 0;
    bool may_be_unset = false;
    for (const gt_ptx_mention *m = reg->definitions; m; m = m->next)
        m->block->defines = stamp;
    for (const gt_ptx_mention *m = reg->exposed_uses; m; m = m->next)
        (a->work[count++] = m->block)->is_reached = stamp;
    while (count) {
        const gt_ptx_basic_block *block = a->work[--count];
        include(reg, block->start);
        may_be_unset |= !block->start;
        for (size_t i = 0; i < block->predecessor_count; i++) {
            gt_ptx_basic_block *before = block->predecessors[i];
            include(reg, before->end);
            if (before->defines != stamp && before->is_reached != stamp)
                (a->work[count++] = before)->is_reached = stamp;
        }
    }
    return may_be_unset;
}

gt_ptx_register *gt_ptx_find_liveness(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    analysis a = {.pool = b->pool, .block = routine->first->block};
    for (const gt_ptx_instruction *in = routine->first; in; in = in->next)
        a.block_count += in->operation == GT_PTX_OP_LABEL;
    a.work = GT_PTX_NEW(b->pool, gt_ptx_basic_block *, a.block_count);
    uint32_t position = 0;
    for (gt_ptx_instruction *in = routine->first; in; in = in->next) {
        in->position = position++;
        if (in->operation == GT_PTX_OP_LABEL) {
            a.block = in->block;
            a.block->start = in->position;
        }
        a.block->end = in->position;
        note_operands(&a, in);
    }
    for (gt_ptx_register *reg = a.registers; reg; reg = reg->next) {
        bool may_be_unset = reg->exposed_uses && follow(&a, reg);
        reg->is_single = !may_be_unset && reg->definitions && !reg->definitions->next;
    }
    return a.registers;
}

static bool is_among(gt_ptx_register *const *registers, unsigned count, const gt_ptx_register *reg)
{
    for (unsigned i = 0; i < count; i++) {
        if (registers[i] == reg)
            return true;
    }
    return false;
}

bool gt_ptx_writes(const gt_ptx_instruction *in, const gt_ptx_register *reg)
{
    return is_among(in->results, in->result_count, reg);
}

bool gt_ptx_reads(const gt_ptx_instruction *in, const gt_ptx_register *reg)
{
    return is_among(in->sources, in->source_count, reg);
}

/* A single register cannot be written again between two instructions that depend on each other in
 * turn: that would be a path to the second which avoids the first. */
static bool holds(const gt_ptx_register *reg, const gt_ptx_instruction *earlier,
                  const gt_ptx_instruction *later)
{
    if (reg->is_single)
        return true;
    const gt_ptx_instruction *in = earlier;
    for (int steps = 0; in && in != later && steps < FARTHEST_LOOK; in = in->next, steps++) {
        if (gt_ptx_writes(in, reg) || (in->operation == GT_PTX_OP_LABEL &&
                                       (in->block->predecessor_count != 1 ||
                                        in->block->predecessors[0]->end + 1 != in->block->start)))
            return false;
    }
    return in == later;
}

bool gt_ptx_sources_hold(const gt_ptx_instruction *earlier, const gt_ptx_instruction *later)
{
    for (unsigned i = 0; i < earlier->source_count; i++) {
        if (!holds(earlier->sources[i], earlier, later))
            return false;
    }
    return true;
}
