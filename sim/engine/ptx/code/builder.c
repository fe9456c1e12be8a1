#include "builder.h"

void gt_ptx_build_before(gt_ptx_builder *b, gt_ptx_instruction *in)
{
    b->routine = in->routine;
    b->before = in;
    b->statement = in->statement;
    b->location = in->site.location;
}

void gt_ptx_build_after(gt_ptx_builder *b, gt_ptx_instruction *in)
{
    gt_ptx_build_before(b, in);
    b->before = in->next;
}

gt_ptx_register *gt_ptx_new_register(gt_ptx_builder *b, gt_ptx_width width)
{
    gt_ptx_register *reg = GT_PTX_NEW(b->pool, gt_ptx_register, 1);
    reg->width = width;
    return reg;
}

gt_ptx_register *gt_ptx_constant(gt_ptx_builder *b, gt_ptx_width width, uint64_t value)
{
    value = width == GT_PTX_DWORD ? value : width == GT_PTX_WORD ? (uint32_t)value : value != 0;
    gt_ptx_register *reg = gt_ptx_map_find(&b->constants[width], gt_ptx_number_key(value));
    if (reg)
        return reg;
    reg = gt_ptx_new_register(b, width);
    reg->value = value;
    reg->is_constant = reg->is_single = reg->is_invariant = reg->is_uniform = true;
    gt_ptx_map_set(&b->constants[width], b->pool, gt_ptx_number_key(value), reg);
    return reg;
}

gt_ptx_register *gt_ptx_word(gt_ptx_builder *b, uint64_t value)
{
    return gt_ptx_constant(b, GT_PTX_WORD, value);
}

gt_ptx_instruction *gt_ptx_new_instruction(gt_ptx_builder *b, gt_ptx_operation operation,
                                           unsigned results, unsigned sources)
{
    gt_ptx_instruction *in = GT_PTX_NEW(b->pool, gt_ptx_instruction, 1);
    in->operation = operation;
    in->traits = operation < GT_PTX_OP_GENERAL ? GT_PTX_PURE : 0;
    in->result_count = results;
    in->source_count = sources;
    in->results = GT_PTX_NEW(b->pool, gt_ptx_register *, results + sources);
    in->sources = in->results + results;
    in->statement = b->statement;
    in->site.location = b->location;
    return in;
}

void gt_ptx_insert(gt_ptx_builder *b, gt_ptx_instruction *in)
{
    in->routine = b->routine;
    in->next = b->before;
    in->previous = b->before ? b->before->previous : b->routine->last;
    *(in->previous ? &in->previous->next : &b->routine->first) = in;
    *(in->next ? &in->next->previous : &b->routine->last) = in;
}

void gt_ptx_remove(gt_ptx_instruction *in)
{
    *(in->previous ? &in->previous->next : &in->routine->first) = in->next;
    *(in->next ? &in->next->previous : &in->routine->last) = in->previous;
}

gt_ptx_instruction *gt_ptx_emit(gt_ptx_builder *b, gt_ptx_operation operation, unsigned results,
                                unsigned sources)
{
    gt_ptx_instruction *in = gt_ptx_new_instruction(b, operation, results, sources);
    gt_ptx_insert(b, in);
    return in;
}

static gt_ptx_width result_width(gt_ptx_operation operation)
{
    static const gt_ptx_width widths[GT_PTX_OP_GENERAL] = {
#define X(name, type, ...) [GT_PTX_OP_##name] = sizeof((gt_ptx_lanes *)0)->type / 128,
        GT_PTX_ARITHMETIC(X)
#undef X
            [GT_PTX_OP_SELECT32] = GT_PTX_WORD,
        [GT_PTX_OP_SELECT64] = GT_PTX_DWORD,
        [GT_PTX_OP_BLOCK_INDEX] = GT_PTX_WORD,
    };
    return widths[operation];
}

static unsigned count_of(gt_ptx_register *const sources[4])
{
    unsigned count = 0;
    while (sources[count])
        count++;
    return count;
}

gt_ptx_register *gt_ptx_compute(gt_ptx_builder *b, gt_ptx_operation operation,
                                gt_ptx_register *const sources[4])
{
    gt_ptx_instruction *in = gt_ptx_emit(b, operation, 1, count_of(sources));
    memcpy(in->sources, sources, in->source_count * sizeof *sources);
    return in->results[0] = gt_ptx_new_register(b, result_width(operation));
}

void gt_ptx_rewrite(gt_ptx_builder *b, gt_ptx_instruction *in, gt_ptx_operation operation,
                    gt_ptx_register *const sources[4])
{
    in->operation = operation;
    in->traits = GT_PTX_PURE;
    in->source_count = count_of(sources);
    in->sources = GT_PTX_NEW(b->pool, gt_ptx_register *, in->source_count);
    memcpy(in->sources, sources, in->source_count * sizeof *sources);
}

gt_ptx_operation gt_ptx_move_of(gt_ptx_width width)
{
    return width == GT_PTX_WORD    ? GT_PTX_OP_MOV32
           : width == GT_PTX_DWORD ? GT_PTX_OP_MOV64
                                   : GT_PTX_OP_MOV_PRED;
}

void gt_ptx_move(gt_ptx_builder *b, gt_ptx_register *to, gt_ptx_register *from)
{
    gt_ptx_instruction *in = gt_ptx_emit(b, gt_ptx_move_of(to->width), 1, 1);
    in->results[0] = to;
    in->sources[0] = from;
}

gt_ptx_register *gt_ptx_select(gt_ptx_builder *b, gt_ptx_register *predicate, gt_ptx_register *set,
                               gt_ptx_register *clear)
{
    return GT_PTX_DO(b, set->width == GT_PTX_DWORD ? GT_PTX_OP_SELECT64 : GT_PTX_OP_SELECT32, set,
                     clear, predicate);
}

gt_ptx_register *gt_ptx_not(gt_ptx_builder *b, gt_ptx_register *predicate)
{
    return GT_PTX_DO(b, GT_PTX_OP_XOR_PRED, predicate, gt_ptx_constant(b, GT_PTX_PREDICATE, true));
}

gt_ptx_register *gt_ptx_compare_not(gt_ptx_builder *b, gt_ptx_operation comparison,
                                    gt_ptx_register *left, gt_ptx_register *right)
{
    gt_ptx_instruction *in = gt_ptx_emit(b, comparison, 1, 2);
    in->traits |= GT_PTX_INVERTS;
    in->sources[0] = left;
    in->sources[1] = right;
    return in->results[0] = gt_ptx_new_register(b, GT_PTX_PREDICATE);
}

void gt_ptx_branch(gt_ptx_builder *b, gt_ptx_register *predicate, bool inverts,
                   gt_ptx_instruction *label)
{
    gt_ptx_instruction *in =
        gt_ptx_emit(b, predicate ? GT_PTX_OP_BRANCH : GT_PTX_OP_JUMP, 0, predicate != NULL);
    in->target = label;
    in->traits = inverts ? GT_PTX_INVERTS : 0;
    if (predicate)
        in->sources[0] = predicate;
}
