/* Logic, shifts and bit fields. */
#include "table.h"

static uint64_t low_bits(uint64_t count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t extract_field(const gt_ptx_instruction *in, const uint64_t *s)
{
    uint64_t bits = gt_ptx_bits(in->type), start = s[1] & 0xff, length = s[2] & 0xff;
    uint64_t kept = start < bits ? low_bits(least(length, bits - start)) : 0;
    bool is_negative =
        gt_ptx_is_signed(in->type) && length && s[0] >> least(start + length - 1, bits - 1) & 1;
    return (s[0] >> (start & 63) & kept) | (is_negative ? ~kept : 0);
}

static uint64_t insert_field(const gt_ptx_instruction *in, const uint64_t *s)
{
    uint64_t start = s[2] & 0xff;
    if (start >= gt_ptx_bits(in->type))
        return s[1];
    uint64_t field = low_bits(s[3] & 0xff) << start;
    return (s[1] & ~field) | (s[0] << start & field);
}

static uint64_t find_top_bit(const gt_ptx_instruction *in, const uint64_t *s)
{
    unsigned top = gt_ptx_bits(in->type) - 1;
    uint64_t a = gt_ptx_is_signed(in->type) && s[0] >> top ? ~s[0] & low_bits(top) : s[0];
    if (!a)
        return UINT32_MAX;
    unsigned place = 63 - (unsigned)__builtin_clzll(a);
    return in->modifiers & GT_PTX_SHIFTAMT ? top - place : place;
}

static uint64_t reverse(const gt_ptx_instruction *in, const uint64_t *s)
{
    uint64_t a = __builtin_bswap64(s[0]);
    a = (a & 0x0f0f0f0f0f0f0f0f) << 4 | (a >> 4 & 0x0f0f0f0f0f0f0f0f);
    a = (a & 0x3333333333333333) << 2 | (a >> 2 & 0x3333333333333333);
    a = (a & 0x5555555555555555) << 1 | (a >> 1 & 0x5555555555555555);
    return a >> (64 - gt_ptx_bits(in->type));
}

static uint64_t find_nth_set(const gt_ptx_instruction *in, const uint64_t *s)
{
    (void)in;
    int64_t offset = (int32_t)s[2], left = offset < 0 ? -offset : offset;
    if (!offset)
        return s[1] < 32 && s[0] >> s[1] & 1 ? s[1] : UINT32_MAX;
    for (uint64_t place = s[1]; place < 32; place += offset < 0 ? UINT64_MAX : 1) {
        if (s[0] >> place & 1 && --left == 0)
            return place;
    }
    return UINT32_MAX;
}

static uint64_t clamped_or_wrapped(const gt_ptx_instruction *in, uint64_t count)
{
    return in->modifiers & GT_PTX_CLAMP ? least(count, 32) : count & 31;
}

static uint64_t make_mask(const gt_ptx_instruction *in, const uint64_t *s)
{
    return low_bits(clamped_or_wrapped(in, s[1])) << clamped_or_wrapped(in, s[0]);
}

static uint64_t extend_field(const gt_ptx_instruction *in, const uint64_t *s)
{
    return extract_field(in, (uint64_t[]){s[0], 0, clamped_or_wrapped(in, s[1])});
}

/* With a field that is known and lies within the word, two shifts do. */
static void expand_bfe(gt_ptx_lowering *l)
{
    gt_ptx_register *a = l->sources[0], *start = l->sources[1], *length = l->sources[2];
    if (IS_WIDE || !start->is_constant || !length->is_constant || !length->value ||
        start->value + length->value > 32)
        l->results[0] = gt_ptx_emit_lanes(l, extract_field, a->width, l->sources);
    else if (gt_ptx_is_signed(l->is.type))
        l->results[0] = DO(SHR_S32, DO(SHL32, a, WORD(32 - start->value - length->value)),
                           WORD(32 - length->value));
    else
        l->results[0] = DO(AND32, DO(SHR_U32, a, start), WORD(low_bits(length->value)));
}

static void expand_bfi32(gt_ptx_lowering *l)
{
    gt_ptx_register *start = DO(AND32, l->sources[2], WORD(0xff)), *all = WORD(UINT32_MAX);
    gt_ptx_register *above = DO(SHL32, all, DO(AND32, l->sources[3], WORD(0xff)));
    gt_ptx_register *field = DO(SHL32, DO(XOR32, above, all), start);
    l->results[0] = DO(OR32, DO(AND32, l->sources[1], DO(XOR32, field, all)),
                       DO(AND32, DO(SHL32, l->sources[0], start), field));
}

static void expand_not(gt_ptx_lowering *l)
{
    l->results[0] = l->is.type == GT_PTX_PRED ? gt_ptx_not(l->b, l->sources[0])
                                              : SIZED(XOR, l->sources[0], NUMBER(UINT64_MAX));
}

static void expand_cnot(gt_ptx_lowering *l)
{
    l->results[0] = gt_ptx_select(l->b, SIZED(EQ, l->sources[0], NUMBER(0)), NUMBER(1), NUMBER(0));
}

/* The function of `count` sources that a truth table gives. The first source is its top bit. */
static gt_ptx_register *apply_table(gt_ptx_lowering *l, gt_ptx_register **sources, unsigned count,
                                    unsigned table)
{
    if (!count)
        return WORD(table & 1 ? UINT32_MAX : 0);
    unsigned half = 1U << (count - 1), if_clear = table & ((1U << half) - 1);
    unsigned change = (table >> half ^ table) & ((1U << half) - 1);
    gt_ptx_register *rest = apply_table(l, sources + 1, count - 1, if_clear);
    if (!change)
        return rest;
    return DO(XOR32, rest, DO(AND32, *sources, apply_table(l, sources + 1, count - 1, change)));
}

static void expand_lop3(gt_ptx_lowering *l)
{
    if (!l->sources[3]->is_constant)
        gt_ptx_malformed(l, "needs a number as its table");
    gt_ptx_register *result = apply_table(l, l->sources, 3, l->sources[3]->value & 0xff);
    l->results[0] = result;
    if (l->sources[4])
        l->results[1] =
            GT_PTX_DO(l->b, l->is.variant ? GT_PTX_OP_OR_PRED : GT_PTX_OP_AND_PRED,
                      gt_ptx_compare_not(l->b, GT_PTX_OP_EQ32, result, WORD(0)), l->sources[4]);
}

static void expand_shf(gt_ptx_lowering *l)
{
    gt_ptx_register *count = l->is.modifiers & GT_PTX_CLAMP ? DO(MIN_U32, l->sources[2], WORD(32))
                                                            : DO(AND32, l->sources[2], WORD(31));
    l->results[0] = DO(FUNNEL, l->sources[0], l->sources[1],
                       gt_ptx_has(l, "l") ? DO(SUB32, WORD(32), count) : count);
}

static void expand_popc64(gt_ptx_lowering *l)
{
    l->results[0] = DO(ADD32, DO(POPC, DO(LOW, l->sources[0])), DO(POPC, DO(HIGH, l->sources[0])));
}

static void expand_clz64(gt_ptx_lowering *l)
{
    gt_ptx_register *high = DO(CLZ, DO(HIGH, l->sources[0]));
    l->results[0] = DO(MAD32, DO(SHR_U32, high, WORD(5)), DO(CLZ, DO(LOW, l->sources[0])), high);
}

/* Each mode has four selectors, of which the last source's low two bits choose one. */
static void expand_prmt_mode(gt_ptx_lowering *l)
{
    static const uint64_t selectors[] = {0x6543543243213210, 0x0123701267015670,
                                         0x3333222211110000, 0x3333322232113210,
                                         0x3210221011100000, 0x3232101032321010};
    gt_ptx_register *shift = DO(SHL32, DO(AND32, l->sources[2], WORD(3)), WORD(4));
    l->results[0] = DO(PERMUTE, l->sources[0], l->sources[1],
                       DO(LOW, DO(SHR_U64, DWORD(selectors[l->is.variant]), shift)));
}

const gt_ptx_form gt_ptx_bit_forms[] = {
    {"and", "b16|b32|u32|s32", "t:tt", .operation = GT_PTX_OP_AND32},
    {"and", "b64", "t:tt", .operation = GT_PTX_OP_AND64},
    {"and", "pred", "t:tt", .operation = GT_PTX_OP_AND_PRED},
    {"or", "b16|b32|u32|s32", "t:tt", .operation = GT_PTX_OP_OR32},
    {"or", "b64", "t:tt", .operation = GT_PTX_OP_OR64},
    {"or", "pred", "t:tt", .operation = GT_PTX_OP_OR_PRED},
    {"xor", "b16|b32|u32|s32", "t:tt", .operation = GT_PTX_OP_XOR32},
    {"xor", "b64", "t:tt", .operation = GT_PTX_OP_XOR64},
    {"xor", "pred", "t:tt", .operation = GT_PTX_OP_XOR_PRED},
    {"not", "b16|b32|b64|pred", "t:t", .expand = expand_not},
    {"cnot", "b16|b32|b64", "t:x", .expand = expand_cnot},
    {"lop3", "#and|or? b32", "tp?:tttup?", .expand = expand_lop3},
    {"shl", "b16|b32", "t:tu", .operation = GT_PTX_OP_SHL32},
    {"shl", "b64", "t:tu", .operation = GT_PTX_OP_SHL64},
    {"shr", "b16|u16|b32|u32", "t:xu", .operation = GT_PTX_OP_SHR_U32},
    {"shr", "s16|s32", "t:xu", .operation = GT_PTX_OP_SHR_S32},
    {"shr", "b64|u64", "t:tu", .operation = GT_PTX_OP_SHR_U64},
    {"shr", "s64", "t:tu", .operation = GT_PTX_OP_SHR_S64},
    {"shf", "l|r clamp|wrap b32", "t:ttu", .expand = expand_shf},
    {"popc", "b32", "u:t", .operation = GT_PTX_OP_POPC},
    {"popc", "b64", "u:t", .expand = expand_popc64},
    {"clz", "b32", "u:t", .operation = GT_PTX_OP_CLZ},
    {"clz", "b64", "u:t", .expand = expand_clz64},
    {"bfind", "shiftamt? u32|s32|u64|s64", "u:t", .lane = find_top_bit},
    {"fns", "b32", "u:uuu", .lane = find_nth_set},
    {"brev", "b32|b64", "t:t", .lane = reverse},
    {"bfe", "u32|s32|u64|s64", "t:tuu", .expand = expand_bfe},
    {"bfi", "b32", "t:ttuu", .expand = expand_bfi32},
    {"bfi", "b64", "t:ttuu", .lane = insert_field},
    {"bmsk", "clamp|wrap b32", "u:uu", .lane = make_mask},
    {"szext", "clamp|wrap u32|s32", "t:tu", .lane = extend_field},
    {"prmt", "b32", "t:ttt", .operation = GT_PTX_OP_PERMUTE},
    {"prmt", "#f4e|b4e|rc8|ecl|ecr|rc16 b32", "t:ttt", .expand = expand_prmt_mode},
    {0},
};
