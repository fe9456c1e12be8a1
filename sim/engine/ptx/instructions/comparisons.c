/* Comparisons and selections. */
#include "formats.h"
#include "table.h"

#define RELATIONS "#eq|ne|lt|le|gt|ge|lo|ls|hi|hs|equ|neu|ltu|leu|gtu|geu|num|nan"

enum { EQ, NE, LT, LE, GT, GE, LO, LS, HI, HS, EQU, NEU, LTU, LEU, GTU, GEU, NUM, NOT_NUM };

static gt_ptx_register *compare(gt_ptx_lowering *l, gt_ptx_operation comparison, bool inverts,
                                gt_ptx_register *a, gt_ptx_register *b)
{
    return inverts ? gt_ptx_compare_not(l->b, comparison, a, b) : GT_PTX_DO(l->b, comparison, a, b);
}

static gt_ptx_register *compare_integers(gt_ptx_lowering *l, gt_ptx_type type, gt_ptx_register *a,
                                         gt_ptx_register *b)
{
    unsigned relation = l->is.variant;
    bool is_wide = a->width == GT_PTX_DWORD, is_signed = gt_ptx_is_signed(type) && relation < LO;
    if (relation > HS)
        gt_ptx_malformed(l, "is for floating-point numbers");
    if (relation <= NE)
        return compare(l, is_wide ? GT_PTX_OP_EQ64 : GT_PTX_OP_EQ32, relation == NE, a, b);
    relation -= relation >= LO ? LO - LT : 0;
    gt_ptx_operation less = is_signed ? is_wide ? GT_PTX_OP_LT_S64 : GT_PTX_OP_LT_S32
                            : is_wide ? GT_PTX_OP_LT_U64
                                      : GT_PTX_OP_LT_U32;
    bool swaps = relation == LE || relation == GT;
    return compare(l, less, relation == LE || relation == GE, swaps ? b : a, swaps ? a : b);
}

static gt_ptx_register *compare_floats(gt_ptx_lowering *l, gt_ptx_register *a, gt_ptx_register *b)
{
    /* An unordered relation is the opposite of an ordered one. */
    static const unsigned opposites[] = {
        [EQU] = NE, [NEU] = EQ, [LTU] = GE, [LEU] = GT, [GTU] = LE, [GEU] = LT, [NOT_NUM] = NUM};
    bool inverts = l->is.variant >= EQU && l->is.variant != NUM, is_wide = a->width == GT_PTX_DWORD;
    unsigned relation = inverts ? opposites[l->is.variant] : l->is.variant;
    gt_ptx_operation equal = is_wide ? GT_PTX_OP_EQ_F64 : GT_PTX_OP_EQ_F32;
    gt_ptx_operation less = is_wide ? GT_PTX_OP_LT_F64 : GT_PTX_OP_LT_F32;
    gt_ptx_operation at_most = is_wide ? GT_PTX_OP_LE_F64 : GT_PTX_OP_LE_F32;
    switch (relation) {
    case EQ:
        return compare(l, equal, inverts, a, b);
    case LT:
    case LE:
        return compare(l, relation == LT ? less : at_most, inverts, a, b);
    case GT:
    case GE:
        return compare(l, relation == GT ? less : at_most, inverts, b, a);
    case NE:
        return GT_PTX_DO(l->b, inverts ? GT_PTX_OP_AND_PRED : GT_PTX_OP_OR_PRED,
                         compare(l, less, inverts, a, b), compare(l, less, inverts, b, a));
    case NUM:
        return GT_PTX_DO(l->b, inverts ? GT_PTX_OP_OR_PRED : GT_PTX_OP_AND_PRED,
                         compare(l, equal, inverts, a, a), compare(l, equal, inverts, b, b));
    default:
        gt_ptx_malformed(l, "is for unsigned numbers");
    }
}

static gt_ptx_register *compare_element(gt_ptx_lowering *l, gt_ptx_type type, unsigned element)
{
    gt_ptx_register *a = l->sources[0], *b = l->sources[1];
    if (!gt_ptx_is_float(type))
        return compare_integers(l, type, gt_ptx_extend(l->b, a, type),
                                gt_ptx_extend(l->b, b, type));
    return compare_floats(l, gt_ptx_widen(l, a, type, element), gt_ptx_widen(l, b, type, element));
}

static gt_ptx_register *combine(gt_ptx_lowering *l, gt_ptx_register *truth)
{
    gt_ptx_operation operation = gt_ptx_has(l, "and")   ? GT_PTX_OP_AND_PRED
                                 : gt_ptx_has(l, "or")  ? GT_PTX_OP_OR_PRED
                                 : gt_ptx_has(l, "xor") ? GT_PTX_OP_XOR_PRED
                                                        : GT_PTX_OP_MOV_PRED;
    if ((operation == GT_PTX_OP_MOV_PRED) != !l->sources[2])
        gt_ptx_malformed(l, "takes a predicate if, and only if, it has .and, .or or .xor");
    return l->sources[2] ? GT_PTX_DO(l->b, operation, truth, l->sources[2]) : truth;
}

static void expand_setp(gt_ptx_lowering *l)
{
    gt_ptx_register *truth = compare_element(l, l->is.type, 0);
    l->results[0] = combine(l, truth);
    if (l->statement->operands[1].follows_bar)
        l->results[1] =
            combine(l, gt_ptx_element_count(l->is.type) == 2 ? compare_element(l, l->is.type, 1)
                                                             : gt_ptx_not(l->b, truth));
}

static void expand_set(gt_ptx_lowering *l)
{
    gt_ptx_type type = gt_ptx_element_of(l->is.type);
    gt_ptx_register *truth =
        WORD(gt_ptx_is_float(type) ? gt_ptx_encode_float(1, type, 0) : UINT32_MAX);
    gt_ptx_register *results[2];
    unsigned count = gt_ptx_element_count(l->is.source_type);
    for (unsigned i = 0; i < count; i++)
        results[i] = gt_ptx_select(l->b, combine(l, compare_element(l, l->is.source_type, i)),
                                   truth, WORD(0));
    l->results[0] = count == 2 ? DO(PACK16, results[0], results[1]) : results[0];
}

static void expand_selp(gt_ptx_lowering *l)
{
    l->results[0] = gt_ptx_select(l->b, l->sources[2], l->sources[0], l->sources[1]);
}

static void expand_slct(gt_ptx_lowering *l)
{
    gt_ptx_register *c = gt_ptx_widen(l, l->sources[2], l->is.source_type, 0);
    gt_ptx_register *takes_first = l->is.source_type == GT_PTX_F32
                                       ? DO(LE_F32, WORD(0), c)
                                       : gt_ptx_compare_not(l->b, GT_PTX_OP_LT_S32, c, WORD(0));
    l->results[0] = gt_ptx_select(l->b, takes_first, l->sources[0], l->sources[1]);
}

#define PLAIN "b16|b32|b64|u16|u32|u64|s16|s32|s64|f32|f64"
#define HALVES "f16|f16x2|bf16|bf16x2"

const gt_ptx_form gt_ptx_comparison_forms[] = {
    {"setp", RELATIONS " and|or|xor? ftz? " PLAIN "|" HALVES, "pp?:ttp?", .expand = expand_setp},
    {"set", RELATIONS " and|or|xor? ftz? u16|s16|u32|s32|f32|" HALVES " " PLAIN "|" HALVES,
     "t:ssp?", .expand = expand_set},
    {"selp", PLAIN, "t:ttp", .expand = expand_selp},
    {"slct", "ftz? " PLAIN " s32|f32", "t:tts", .expand = expand_slct},
    {0},
};
