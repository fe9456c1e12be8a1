/* Integer arithmetic. A 16-bit instruction is a 32-bit one on extended sources. */
#include "table.h"

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

static int64_t signed_value(const gt_ptx_instruction *in, uint64_t bits)
{
    return gt_ptx_bits(in->type) == 64 ? (int64_t)bits : (int32_t)bits;
}

static bool is_less(const gt_ptx_instruction *in, uint64_t a, uint64_t b)
{
    return gt_ptx_is_signed(in->type) ? signed_value(in, a) < signed_value(in, b) : a < b;
}

static uint64_t saturated(int64_t value)
{
    return (uint64_t)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

static uint64_t add_saturating(const gt_ptx_instruction *in, const uint64_t *s)
{
    return saturated(signed_value(in, s[0]) + signed_value(in, s[1]));
}

static uint64_t subtract_saturating(const gt_ptx_instruction *in, const uint64_t *s)
{
    return saturated(signed_value(in, s[0]) - signed_value(in, s[1]));
}

static uint64_t mad_saturating(const gt_ptx_instruction *in, const uint64_t *s)
{
    return saturated((signed_value(in, s[0]) * signed_value(in, s[1]) >> 32) +
                     signed_value(in, s[2]));
}

static uint64_t high_product(const gt_ptx_instruction *in, const uint64_t *s)
{
    if (gt_ptx_is_signed(in->type))
        return (uint64_t)((int128)(int64_t)s[0] * (int64_t)s[1] >> 64);
    return (uint64_t)((uint128)s[0] * s[1] >> 64);
}

static uint64_t product24(const gt_ptx_instruction *in, const uint64_t *s)
{
    int64_t product = gt_ptx_is_signed(in->type)
                          ? ((int64_t)(s[0] << 40) >> 40) * ((int64_t)(s[1] << 40) >> 40)
                          : (int64_t)((s[0] & 0xffffff) * (s[1] & 0xffffff));
    int64_t sum = (int32_t)(product >> (in->modifiers & GT_PTX_HI ? 16 : 0));
    sum += in->source_count == 3 ? (int32_t)s[2] : 0;
    return in->modifiers & GT_PTX_SAT ? saturated(sum) : (uint64_t)sum;
}

/* Division by zero gives all ones. */
static uint64_t divide(const gt_ptx_instruction *in, const uint64_t *s)
{
    if (!s[1] || !gt_ptx_is_signed(in->type))
        return s[1] ? s[0] / s[1] : UINT64_MAX;
    return s[1] == UINT64_MAX ? -s[0] : (uint64_t)((int64_t)s[0] / (int64_t)s[1]);
}

static uint64_t remainder_of(const gt_ptx_instruction *in, const uint64_t *s)
{
    return s[1] ? s[0] - divide(in, s) * s[1] : UINT64_MAX;
}

static uint64_t add_difference(const gt_ptx_instruction *in, const uint64_t *s)
{
    return s[2] + (is_less(in, s[0], s[1]) ? s[1] - s[0] : s[0] - s[1]);
}

static int32_t part_of(uint64_t word, unsigned number, unsigned bits, gt_ptx_type type)
{
    uint32_t top = (uint32_t)word << (32 - bits - number * bits);
    return gt_ptx_is_signed(type) ? (int32_t)top >> (32 - bits) : (int32_t)(top >> (32 - bits));
}

static uint64_t dot4(const gt_ptx_instruction *in, const uint64_t *s)
{
    uint64_t sum = s[2];
    for (unsigned i = 0; i < 4; i++)
        sum += (uint64_t)(part_of(s[0], i, 8, in->type) * part_of(s[1], i, 8, in->source_type));
    return sum;
}

static uint64_t dot2(const gt_ptx_instruction *in, const uint64_t *s)
{
    uint64_t sum = s[2];
    for (unsigned i = 0, first = in->modifiers & GT_PTX_HI ? 2 : 0; i < 2; i++)
        sum += (uint64_t)(part_of(s[0], i, 16, in->type) *
                          part_of(s[1], first + i, 8, in->source_type));
    return sum;
}

static gt_ptx_register *product(gt_ptx_lowering *l)
{
    gt_ptx_register *a = l->sources[0], *b = l->sources[1];
    bool is_signed = gt_ptx_is_signed(l->is.type), is_short = gt_ptx_bits(l->is.type) == 16;
    if (gt_ptx_has(l, "wide") && !is_short)
        return is_signed ? DO(MULWIDE_S32, a, b) : DO(MULWIDE_U32, a, b);
    if (!(l->is.modifiers & GT_PTX_HI))
        return SIZED(MUL, a, b);
    if (IS_WIDE)
        return gt_ptx_emit_lanes(l, high_product, GT_PTX_DWORD, (gt_ptx_register *[]){a, b, NULL});
    if (is_short)
        return DO(SHR_U32, DO(MUL32, a, b), WORD(16));
    return is_signed ? DO(MULHI_S32, a, b) : DO(MULHI_U32, a, b);
}

static void expand_mul(gt_ptx_lowering *l)
{
    l->results[0] = product(l);
}

static void expand_mad(gt_ptx_lowering *l)
{
    gt_ptx_register *p = product(l), *c = l->sources[2];
    l->results[0] = p->width == GT_PTX_DWORD ? DO(ADD64, p, c) : DO(ADD32, p, c);
}

static gt_ptx_register *is_below(gt_ptx_lowering *l, gt_ptx_register *a, gt_ptx_register *b)
{
    return SIZED(LT_U, a, b);
}

/* `carry_in` is a predicate. As on a GPU, a subtraction adds the complement, so its carry is the
 * opposite of a borrow. */
static void add_with_carry(gt_ptx_lowering *l, gt_ptx_register *a, gt_ptx_register *b,
                           bool plain_carry)
{
    bool takes_carry = strchr(l->is.form->name, 'c');
    gt_ptx_register *carry =
        takes_carry ? gt_ptx_select(l->b, l->carry, NUMBER(1), NUMBER(0)) : NUMBER(plain_carry);
    gt_ptx_register *part = SIZED(ADD, a, b), *sum = SIZED(ADD, part, carry);
    if (l->is.modifiers & GT_PTX_CC)
        gt_ptx_move(l->b, l->carry, DO(OR_PRED, is_below(l, part, a), is_below(l, sum, part)));
    l->results[0] = sum;
}

static void expand_add_carry(gt_ptx_lowering *l)
{
    add_with_carry(l, l->sources[0], l->sources[1], false);
}

static void expand_sub_carry(gt_ptx_lowering *l)
{
    add_with_carry(l, l->sources[0], SIZED(XOR, l->sources[1], NUMBER(UINT64_MAX)), true);
}

static void expand_mad_carry(gt_ptx_lowering *l)
{
    add_with_carry(l, product(l), l->sources[2], false);
}

static void expand_neg(gt_ptx_lowering *l)
{
    l->results[0] = SIZED(SUB, NUMBER(0), l->sources[0]);
}

static void expand_abs(gt_ptx_lowering *l)
{
    gt_ptx_register *a = l->sources[0], *negated = SIZED(SUB, NUMBER(0), a);
    l->results[0] = IS_WIDE ? gt_ptx_select(l->b, DO(LT_S64, a, DWORD(0)), negated, a)
                            : DO(MAX_S32, a, negated);
}

static void expand_extreme64(gt_ptx_lowering *l)
{
    gt_ptx_register *a = l->sources[0], *b = l->sources[1];
    gt_ptx_register *is_first_less =
        gt_ptx_is_signed(l->is.type) ? DO(LT_S64, a, b) : DO(LT_U64, a, b);
    bool wants_less = strcmp(l->is.form->name, "min") == 0;
    l->results[0] = gt_ptx_select(l->b, is_first_less, wants_less ? a : b, wants_less ? b : a);
}

static gt_ptx_register *apply_with_relu(gt_ptx_lowering *l, gt_ptx_register *a, gt_ptx_register *b)
{
    gt_ptx_register *result = GT_PTX_DO(l->b, l->is.form->operation, a, b);
    return l->is.modifiers & GT_PTX_RELU ? DO(MAX_S32, result, WORD(0)) : result;
}

static void expand_relu(gt_ptx_lowering *l)
{
    l->results[0] = apply_with_relu(l, l->sources[0], l->sources[1]);
}

static void expand_pair(gt_ptx_lowering *l)
{
    gt_ptx_type type = gt_ptx_element_of(l->is.type);
    gt_ptx_register *halves[2];
    for (unsigned i = 0; i < 2; i++)
        halves[i] =
            apply_with_relu(l, gt_ptx_extend(l->b, DO(SHR_U32, l->sources[0], WORD(16 * i)), type),
                            gt_ptx_extend(l->b, DO(SHR_U32, l->sources[1], WORD(16 * i)), type));
    l->results[0] = DO(PACK16, halves[0], halves[1]);
}

#define NARROW "u16|s16|u32|s32"
#define ANY NARROW "|u64|s64"
#define CARRYING "u32|s32|u64|s64"

const gt_ptx_form gt_ptx_integer_forms[] = {
    {"add", NARROW, "t:tt", .operation = GT_PTX_OP_ADD32},
    {"add", "u64|s64", "t:tt", .operation = GT_PTX_OP_ADD64},
    {"add", "u16x2|s16x2", "t:tt", expand_pair, .operation = GT_PTX_OP_ADD32},
    {"add", "sat s32", "t:tt", .lane = add_saturating},
    {"sub", NARROW, "t:tt", .operation = GT_PTX_OP_SUB32},
    {"sub", "u64|s64", "t:tt", .operation = GT_PTX_OP_SUB64},
    {"sub", "sat s32", "t:tt", .lane = subtract_saturating},
    {"mul", "lo " ANY, "t:tt", .expand = expand_mul},
    {"mul", "hi " ANY, "t:xx", .expand = expand_mul},
    {"mul", "wide " NARROW, "w:xx", .expand = expand_mul},
    {"mad", "lo " NARROW, "t:ttt", .operation = GT_PTX_OP_MAD32},
    {"mad", "lo|hi " ANY, "t:xxt", .expand = expand_mad},
    {"mad", "wide " NARROW, "w:xxw", .expand = expand_mad},
    {"mad", "hi sat s32", "t:ttt", .lane = mad_saturating},
    {"mul24", "lo|hi u32|s32", "t:tt", .lane = product24},
    {"mad24", "lo|hi sat? u32|s32", "t:ttt", .lane = product24},
    {"sad", ANY, "t:xxt", .lane = add_difference},
    {"div", "u16|u32", "t:xx", .operation = GT_PTX_OP_DIV_U32},
    {"div", "s16|s32", "t:xx", .operation = GT_PTX_OP_DIV_S32},
    {"div", "u64|s64", "t:tt", .lane = divide},
    {"rem", "u16|u32", "t:xx", .operation = GT_PTX_OP_REM_U32},
    {"rem", "s16|s32", "t:xx", .operation = GT_PTX_OP_REM_S32},
    {"rem", "u64|s64", "t:tt", .lane = remainder_of},
    {"abs", "s16|s32|s64", "t:x", .expand = expand_abs},
    {"neg", "s16|s32|s64", "t:t", .expand = expand_neg},
    {"min", "u16|u32", "t:xx", .operation = GT_PTX_OP_MIN_U32},
    {"min", "relu? s16|s32", "t:xx", expand_relu, .operation = GT_PTX_OP_MIN_S32},
    {"min", "relu? u16x2|s16x2", "t:tt", expand_pair, .operation = GT_PTX_OP_MIN_S32},
    {"min", "u64|s64", "t:tt", .expand = expand_extreme64},
    {"max", "u16|u32", "t:xx", .operation = GT_PTX_OP_MAX_U32},
    {"max", "relu? s16|s32", "t:xx", expand_relu, .operation = GT_PTX_OP_MAX_S32},
    {"max", "relu? u16x2|s16x2", "t:tt", expand_pair, .operation = GT_PTX_OP_MAX_S32},
    {"max", "u64|s64", "t:tt", .expand = expand_extreme64},
    {"dp4a", "u32|s32 u32|s32", "u:uuu", .lane = dot4},
    {"dp2a", "lo|hi u32|s32 u32|s32", "u:uuu", .lane = dot2},

    {"add", "cc " CARRYING, "t:tt", .expand = expand_add_carry},
    {"addc", "cc? " CARRYING, "t:tt", .expand = expand_add_carry},
    {"sub", "cc " CARRYING, "t:tt", .expand = expand_sub_carry},
    {"subc", "cc? " CARRYING, "t:tt", .expand = expand_sub_carry},
    {"mad", "lo|hi cc " CARRYING, "t:ttt", .expand = expand_mad_carry},
    {"madc", "lo|hi cc? " CARRYING, "t:ttt", .expand = expand_mad_carry},
    {0},
};
