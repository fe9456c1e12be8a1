/* Floating-point arithmetic. Halves are computed in single precision, which has enough bits that
 * rounding twice does no harm. The approximate instructions are as exact as the C library. */
#include "formats.h"
#include "table.h"

#include <math.h>

enum { DIRECTED = GT_PTX_RZ | GT_PTX_RM | GT_PTX_RP, CANONICAL_NAN = 0x7fffffff, ONE = 0x3f800000 };

typedef union {
    uint64_t bits;
    double f64;
    float f32;
} number;

static uint64_t single(float value)
{
    return isnan(value) ? CANONICAL_NAN : (uint32_t)(number){.f32 = value}.bits;
}

/* gt_ptx_run_lanes has set the rounding mode. */
#define LANE_FUNCTION(name, of_singles, of_doubles)                                                \
    static uint64_t name(const gt_ptx_instruction *in, const uint64_t *s)                          \
    {                                                                                              \
        number n[3] = {{0}};                                                                       \
        for (unsigned i = 0; i < in->source_count; i++)                                            \
            n[i].bits = s[i];                                                                      \
        return in->type == GT_PTX_F64 ? (number){.f64 = (of_doubles)}.bits : single(of_singles);   \
    }

LANE_FUNCTION(add, n[0].f32 + n[1].f32, n[0].f64 + n[1].f64)
LANE_FUNCTION(subtract, n[0].f32 - n[1].f32, n[0].f64 - n[1].f64)
LANE_FUNCTION(multiply, n[0].f32 *n[1].f32, n[0].f64 *n[1].f64)
LANE_FUNCTION(fuse, fmaf(n[0].f32, n[1].f32, n[2].f32), fma(n[0].f64, n[1].f64, n[2].f64))
LANE_FUNCTION(divide, n[0].f32 / n[1].f32, n[0].f64 / n[1].f64)
LANE_FUNCTION(root, sqrtf(n[0].f32), sqrt(n[0].f64))
LANE_FUNCTION(sine, sinf(n[0].f32), 0)
LANE_FUNCTION(cosine, cosf(n[0].f32), 0)
LANE_FUNCTION(logarithm, log2f(n[0].f32), 0)
LANE_FUNCTION(hyperbolic_tangent, tanhf(n[0].f32), 0)
LANE_FUNCTION(inverse_root, 0, 1 / sqrt(n[0].f64))
LANE_FUNCTION(least, 0, n[0].f64 == n[1].f64 ? (number){s[0] | s[1]}.f64 : fmin(n[0].f64, n[1].f64))
LANE_FUNCTION(most, 0, n[0].f64 == n[1].f64 ? (number){s[0] & s[1]}.f64 : fmax(n[0].f64, n[1].f64))

static uint64_t test_property(const gt_ptx_instruction *in, const uint64_t *s)
{
    number n = {s[0]};
    int kind = in->type == GT_PTX_F64 ? fpclassify(n.f64) : fpclassify(n.f32);
    bool is_finite = kind != FP_NAN && kind != FP_INFINITE;
    return (bool[]){is_finite,
                    kind == FP_INFINITE,
                    kind != FP_NAN,
                    kind == FP_NAN,
                    is_finite && kind != FP_SUBNORMAL,
                    kind == FP_SUBNORMAL}[in->variant];
}

/* Works on sources that are f32 or f64. */
typedef gt_ptx_register *calculation(gt_ptx_lowering *l, gt_ptx_register **sources);

static gt_ptx_register *calculate(gt_ptx_lowering *l, gt_ptx_register **sources)
{
    const gt_ptx_form *form = l->is.form;
    if (!form->operation || l->is.modifiers & DIRECTED)
        return gt_ptx_emit_lanes(l, form->lane, gt_ptx_width_of(l->is.type), sources);
    gt_ptx_register *result = gt_ptx_compute(l->b, form->operation, sources);
    if (!(l->is.modifiers & (GT_PTX_RN | GT_PTX_SAT)) &&
        gt_ptx_element_of(l->is.type) != GT_PTX_F16 && gt_ptx_element_of(l->is.type) != GT_PTX_BF16)
        l->b->routine->last->traits |= GT_PTX_CONTRACTS;
    return result;
}

static void for_each_element(gt_ptx_lowering *l, calculation *compute)
{
    gt_ptx_register *results[2];
    unsigned count = gt_ptx_element_count(l->is.type);
    for (unsigned element = 0; element < count; element++) {
        gt_ptx_register *sources[GT_PTX_MAX_LANE_SOURCES] = {0};
        for (unsigned i = 0; i < l->source_count && l->sources[i]; i++)
            sources[i] = gt_ptx_widen(l, l->sources[i], l->is.type, element);
        gt_ptx_register *result = compute(l, sources);
        if (l->is.modifiers & GT_PTX_SAT)
            result = DO(SATURATE, result);
        if (l->is.modifiers & GT_PTX_RELU)
            result = gt_ptx_select(l->b, DO(LE_F32, result, WORD(0)), WORD(0), result);
        results[element] = gt_ptx_narrow(l, result, l->is.type);
    }
    l->results[0] = count == 2 ? DO(PACK16, results[0], results[1]) : results[0];
}

static void expand(gt_ptx_lowering *l)
{
    for_each_element(l, calculate);
}

/* The row's operation flushes by itself. */
static void expand_flushing(gt_ptx_lowering *l)
{
    l->results[0] = calculate(l, l->sources);
}

static gt_ptx_register *calculate_reciprocal(gt_ptx_lowering *l, gt_ptx_register **sources)
{
    gt_ptx_register *one = IS_WIDE ? DWORD((number){.f64 = 1}.bits) : WORD(ONE);
    return calculate(l, (gt_ptx_register *[]){one, sources[0], NULL, NULL});
}

static void expand_rcp(gt_ptx_lowering *l)
{
    for_each_element(l, calculate_reciprocal);
}

/* It multiplies by a reciprocal, which is zero for a divisor above 2^126. */
static gt_ptx_register *calculate_quick_quotient(gt_ptx_lowering *l, gt_ptx_register **sources)
{
    gt_ptx_register *a = sources[0], *b = sources[1];
    gt_ptx_register *is_huge = DO(LT_F32, WORD(0x7e800000), DO(AND32, b, WORD(INT32_MAX)));
    return gt_ptx_select(l->b, is_huge, DO(MUL_F32, a, DO(AND32, b, WORD(0x80000000))),
                         DO(DIV_F32, a, b));
}

static void expand_div_approx(gt_ptx_lowering *l)
{
    for_each_element(l, calculate_quick_quotient);
}

static gt_ptx_register *calculate_extreme(gt_ptx_lowering *l, gt_ptx_register **sources)
{
    bool takes_sizes = gt_ptx_has(l, "abs");
    gt_ptx_register *result = NULL, *are_numbers = gt_ptx_constant(l->b, GT_PTX_PREDICATE, true);
    for (unsigned i = 0; sources[i]; i++) {
        gt_ptx_register *next = takes_sizes ? DO(AND32, sources[i], WORD(INT32_MAX)) : sources[i];
        result = result ? GT_PTX_DO(l->b, l->is.form->operation, result, next) : next;
        are_numbers = DO(AND_PRED, are_numbers, DO(EQ_F32, next, next));
    }
    if (l->is.modifiers & GT_PTX_XORSIGN) {
        gt_ptx_register *sign = DO(AND32, DO(XOR32, sources[0], sources[1]), WORD(0x80000000));
        result = gt_ptx_select(l->b, DO(EQ_F32, result, result), DO(OR32, result, sign), result);
    }
    if (l->is.modifiers & GT_PTX_KEEPS_NAN)
        return gt_ptx_select(l->b, are_numbers, result, WORD(CANONICAL_NAN));
    return result;
}

static void expand_extreme(gt_ptx_lowering *l)
{
    for_each_element(l, calculate_extreme);
}

static uint64_t sign_bit(const gt_ptx_lowering *l)
{
    return UINT64_C(1) << (IS_WIDE ? 63 : 31);
}

static gt_ptx_register *calculate_sign(gt_ptx_lowering *l, gt_ptx_register **sources)
{
    if (strcmp(l->is.form->name, "neg") == 0)
        return SIZED(XOR, sources[0], NUMBER(sign_bit(l)));
    return SIZED(AND, sources[0], NUMBER(sign_bit(l) - 1));
}

static void expand_sign(gt_ptx_lowering *l)
{
    for_each_element(l, calculate_sign);
}

static void expand_copysign(gt_ptx_lowering *l)
{
    l->results[0] = SIZED(OR, SIZED(AND, l->sources[0], NUMBER(sign_bit(l))),
                          SIZED(AND, l->sources[1], NUMBER(sign_bit(l) - 1)));
}

/* Ones in each half in which neither factor is from outside a tensor. */
static uint64_t halves_in_bounds(const gt_ptx_instruction *in, const uint64_t *factors)
{
    uint64_t kept = 0;
    (void)in;
    for (unsigned shift = 0; shift < 32; shift += 16) {
        if ((uint16_t)(factors[0] >> shift) != GT_PTX_OUT_OF_BOUNDS_NAN &&
            (uint16_t)(factors[1] >> shift) != GT_PTX_OUT_OF_BOUNDS_NAN)
            kept |= UINT64_C(0xffff) << shift;
    }
    return kept;
}

static void expand_fma_in_bounds(gt_ptx_lowering *l)
{
    gt_ptx_register *kept =
        gt_ptx_emit_lanes(l, halves_in_bounds, GT_PTX_WORD,
                          (gt_ptx_register *[]){l->sources[0], l->sources[1], NULL});
    expand(l);
    l->results[0] = DO(AND32, l->results[0], kept);
}

#define ROUNDING "rn|rz|rm|rp"
#define HALVES "f16|f16x2|bf16|bf16x2"

#define ARITHMETIC(name, operands, NAME, function, for_halves)                                     \
    {name, "rn? ftz f32", operands, expand_flushing, .operation = GT_PTX_OP_##NAME##_FTZ},         \
        {name,   ROUNDING "? ftz? sat? f32", operands,                                             \
         expand, GT_PTX_OP_##NAME##_F32,     .lane = function},                                    \
        {name, ROUNDING "? f64", operands, expand, GT_PTX_OP_##NAME##_F64, .lane = function},      \
    {                                                                                              \
        name, "rn? ftz? sat|relu? " HALVES, operands, expand, .operation = for_halves              \
    }

const gt_ptx_form gt_ptx_float_forms[] = {
    ARITHMETIC("add", "t:tt", ADD, add, GT_PTX_OP_ADD_F32),
    ARITHMETIC("sub", "t:tt", SUB, subtract, GT_PTX_OP_SUB_F32),
    ARITHMETIC("mul", "t:tt", MUL, multiply, GT_PTX_OP_MUL_F32),
    ARITHMETIC("fma", "t:ttt", FMA, fuse, GT_PTX_OP_FMA_ODD),
    {"fma", "rn oob sat|relu? " HALVES, "t:ttt", expand_fma_in_bounds,
     .operation = GT_PTX_OP_FMA_ODD},
    ARITHMETIC("mad", "t:ttt", FMA, fuse, GT_PTX_OP_FMA_ODD),
    {"div", "approx ftz? f32", "t:tt", .expand = expand_div_approx},
    {"div", "full|" ROUNDING " ftz? f32", "t:tt", expand, GT_PTX_OP_DIV_F32, .lane = divide},
    {"div", ROUNDING " f64", "t:tt", expand, GT_PTX_OP_DIV_F64, .lane = divide},
    {"rcp", "approx|" ROUNDING " ftz? f32", "t:t", expand_rcp, GT_PTX_OP_DIV_F32, .lane = divide},
    {"rcp", "approx|" ROUNDING " ftz? f64", "t:t", expand_rcp, GT_PTX_OP_DIV_F64, .lane = divide},
    {"sqrt", "approx|" ROUNDING " ftz? f32", "t:t", expand, GT_PTX_OP_SQRT_F32, .lane = root},
    {"sqrt", ROUNDING " f64", "t:t", expand, GT_PTX_OP_SQRT_F64, .lane = root},
    {"rsqrt", "approx ftz? f32", "t:t", expand, .operation = GT_PTX_OP_RSQRT_F32},
    {"rsqrt", "approx ftz? f64", "t:t", .lane = inverse_root},
    {"sin", "approx ftz? f32", "t:t", expand, .lane = sine},
    {"cos", "approx ftz? f32", "t:t", expand, .lane = cosine},
    {"lg2", "approx ftz? f32", "t:t", expand, .lane = logarithm},
    {"ex2", "approx ftz? f32|" HALVES, "t:t", expand, .operation = GT_PTX_OP_EXP2_F32},
    {"tanh", "approx f32|" HALVES, "t:t", expand, .lane = hyperbolic_tangent},
    {"min", "ftz? NaN? xorsign? abs? f32|" HALVES, "t:ttt?", expand_extreme,
     .operation = GT_PTX_OP_MIN_F32},
    {"max", "ftz? NaN? xorsign? abs? f32|" HALVES, "t:ttt?", expand_extreme,
     .operation = GT_PTX_OP_MAX_F32},
    {"min", "f64", "t:tt", .lane = least},
    {"max", "f64", "t:tt", .lane = most},
    {"abs", "ftz? f32|f64|" HALVES, "t:t", .expand = expand_sign},
    {"neg", "ftz? f32|f64|" HALVES, "t:t", .expand = expand_sign},
    {"copysign", "f32|f64", "t:tt", .expand = expand_copysign},
    {"testp", "#finite|infinite|number|notanumber|normal|subnormal f32|f64", "p:t",
     .lane = test_property},
    {0},
};
