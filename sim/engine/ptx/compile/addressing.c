#include "addressing.h"

#include "liveness.h"

enum { DEEPEST_SUM = 6, DEEPEST_NARROWING = 32, LARGEST_SHIFT = 24 };

/* The window that a generic address is a sum with, or 0. */
static uint64_t window_in(const gt_ptx_register *address, int depth)
{
    if (address->is_constant)
        return address->value >> 32 << 32;
    const gt_ptx_instruction *sum = gt_ptx_definition(address);
    if (!sum || sum->operation != GT_PTX_OP_ADD64 || depth == DEEPEST_SUM)
        return 0;
    uint64_t all = 0;
    for (int i = 0; i < 2; i++) {
        uint64_t window = window_in(sum->sources[i], depth + 1);
        all += window == GT_PTX_SHARED_WINDOW || window == GT_PTX_LOCAL_WINDOW ? window : 0;
    }
    return all;
}

static gt_ptx_register *low_word(gt_ptx_builder *b, gt_ptx_register *reg, int depth);

/* The 32-bit operation that gives the low word of another's result from those of its sources. */
static gt_ptx_operation narrow_operation(gt_ptx_operation operation)
{
    switch (operation) {
    case GT_PTX_OP_MOV64:
    case GT_PTX_OP_EXTEND_U32:
    case GT_PTX_OP_EXTEND_S32:
        return GT_PTX_OP_MOV32;
    case GT_PTX_OP_ADD64:
        return GT_PTX_OP_ADD32;
    case GT_PTX_OP_SUB64:
        return GT_PTX_OP_SUB32;
    case GT_PTX_OP_MUL64:
    case GT_PTX_OP_MULWIDE_U32:
    case GT_PTX_OP_MULWIDE_S32:
        return GT_PTX_OP_MUL32;
    case GT_PTX_OP_AND64:
        return GT_PTX_OP_AND32;
    case GT_PTX_OP_OR64:
        return GT_PTX_OP_OR32;
    case GT_PTX_OP_SHL64:
        return GT_PTX_OP_SHL32;
    case GT_PTX_OP_SELECT64:
        return GT_PTX_OP_SELECT32;
    default:
        return GT_PTX_OP_LOW;
    }
}

static void define_low_word(gt_ptx_builder *b, gt_ptx_register *reg, gt_ptx_instruction *wide,
                            int depth)
{
    gt_ptx_operation operation =
        depth < DEEPEST_NARROWING ? narrow_operation(wide->operation) : GT_PTX_OP_LOW;
    gt_ptx_register *sources[3] = {reg};
    unsigned count = operation == GT_PTX_OP_LOW ? 1 : wide->source_count;
    for (unsigned i = 0; operation != GT_PTX_OP_LOW && i < count; i++)
        sources[i] = low_word(b, wide->sources[i], depth + 1);
    gt_ptx_build_after(b, wide);
    gt_ptx_instruction *narrow = gt_ptx_emit(b, operation, 1, count);
    narrow->results[0] = reg->low_word;
    memcpy(narrow->sources, sources, count * sizeof *sources);
}

/* A register that is kept equal to the low word of `reg`. What only it needed is then dead. */
static gt_ptx_register *low_word(gt_ptx_builder *b, gt_ptx_register *reg, int depth)
{
    if (reg->width != GT_PTX_DWORD)
        return reg;
    if (reg->is_constant)
        return gt_ptx_word(b, reg->value);
    if (!reg->low_word) {
        reg->low_word = gt_ptx_new_register(b, GT_PTX_WORD);
        for (const gt_ptx_mention *m = reg->definitions; m; m = m->next)
            define_low_word(b, reg, m->instruction, depth);
    }
    return reg->low_word;
}

static const gt_ptx_instruction *holding_definition(const gt_ptx_register *reg,
                                                    const gt_ptx_instruction *access)
{
    const gt_ptx_instruction *definition = gt_ptx_definition(reg);
    return definition && gt_ptx_sources_hold(definition, access) ? definition : NULL;
}

static void fold_offsets(gt_ptx_instruction *in)
{
    for (int depth = 0; depth < DEEPEST_SUM; depth++) {
        const gt_ptx_instruction *sum = holding_definition(in->sources[0], in);
        if (!sum || (sum->operation != GT_PTX_OP_ADD64 && sum->operation != GT_PTX_OP_ADD32))
            return;
        unsigned constant = sum->sources[1]->is_constant;
        /* A variable's address is a better base than an offset. */
        if (!sum->sources[constant]->is_constant ||
            (in->access.space == GT_PTX_GENERIC &&
             sum->sources[constant]->value + INT32_MAX > UINT32_MAX))
            return;
        in->access.offset = (int64_t)((uint64_t)in->access.offset + sum->sources[constant]->value);
        in->sources[0] = sum->sources[!constant];
    }
}

/* Finds a word and a scale whose product is `distance`. */
static bool fold_index(gt_ptx_instruction *in, const gt_ptx_register *distance)
{
    const gt_ptx_instruction *step = gt_ptx_definition(distance);
    uint64_t scale = 1;
    if (step && (step->operation == GT_PTX_OP_SHL64 || step->operation == GT_PTX_OP_MUL64)) {
        uint64_t amount = step->sources[1]->value;
        if (!step->sources[1]->is_constant ||
            amount > (step->operation == GT_PTX_OP_SHL64 ? LARGEST_SHIFT : 1U << LARGEST_SHIFT))
            return false;
        scale = step->operation == GT_PTX_OP_SHL64 ? 1U << amount : amount;
        step = gt_ptx_definition(step->sources[0]);
    }
    if (!step || !gt_ptx_sources_hold(step, in))
        return false;
    if (step->operation == GT_PTX_OP_MULWIDE_S32 || step->operation == GT_PTX_OP_MULWIDE_U32)
        scale *= step->sources[1]->is_constant ? step->sources[1]->value : 0;
    else if (step->operation != GT_PTX_OP_EXTEND_S32 && step->operation != GT_PTX_OP_EXTEND_U32)
        return false;
    if (!scale || scale > INT32_MAX)
        return false;
    in->sources[0] = step->sources[0];
    in->access.scale = (uint32_t)scale;
    in->access.is_signed =
        step->operation == GT_PTX_OP_MULWIDE_S32 || step->operation == GT_PTX_OP_EXTEND_S32;
    return true;
}

static void fold_base(gt_ptx_instruction *in)
{
    const gt_ptx_instruction *sum = gt_ptx_definition(in->sources[0]);
    for (int i = 0; sum && sum->operation == GT_PTX_OP_ADD64 && i < 2; i++) {
        if (sum->sources[i]->is_uniform && fold_index(in, sum->sources[!i])) {
            in->sources[1] = sum->sources[i];
            return;
        }
    }
}

void gt_ptx_fold_addresses(gt_ptx_builder *b, gt_ptx_routine *routine)
{
    gt_ptx_find_liveness(b, routine);
    for (gt_ptx_instruction *in = routine->first; in; in = in->next) {
        if (!in->access.size)
            continue;
        uint64_t window = in->access.space == GT_PTX_GENERIC ? window_in(in->sources[0], 0) : 0;
        if (window == GT_PTX_SHARED_WINDOW || window == GT_PTX_LOCAL_WINDOW)
            in->access.space = window == GT_PTX_SHARED_WINDOW ? GT_PTX_SHARED : GT_PTX_LOCAL;
        fold_offsets(in);
        if (in->access.space == GT_PTX_GENERIC)
            fold_base(in);
        else
            in->sources[0] = low_word(b, in->sources[0], 0);
    }
}
