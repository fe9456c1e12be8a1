#include "infinities.h"

#include "formats.h"
#include "machine/registers.h"
#include "machine/watch.h"

#include <math.h>
#include <stdio.h>

/* A constant such as -1e9f or -FLT_MAX stands for infinity, and is converted to become one. */
#define STANDS_FOR_INFINITY 1e9

enum { FIRST_OPERAND = 2 };

static double element_of(const gt_ptx_warp *warp, const gt_ptx_register *reg, unsigned lane,
                         gt_ptx_type type, unsigned element)
{
    uint64_t bits = gt_ptx_get(warp, reg, lane);
    return gt_ptx_decode_float(gt_ptx_element_count(type) == 2 ? bits >> 16 * element : bits,
                               gt_ptx_element_of(type));
}

static bool has_overflowed(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                           unsigned element)
{
    gt_ptx_type type = in->source_type;
    bool is_conversion = gt_ptx_element_of(type) != gt_ptx_element_of(in->type);
    if (!isinf(element_of(warp, in->sources[1], lane, in->type, element)))
        return false;
    for (unsigned i = FIRST_OPERAND; i < in->source_count && type >= GT_PTX_F16; i++) {
        double size = fabs(element_of(warp, in->sources[i], lane, type, element));
        if (!isfinite(size) || (is_conversion && size >= STANDS_FOR_INFINITY))
            return false;
    }
    return true;
}

void gt_ptx_report_infinity(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                            const char *type)
{
    gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, 1U << lane);
    char what[128];
    snprintf(what, sizeof what, "finite operands give a result that is too large for %s", type);
    gt_sim_emit_bad_value(&lanes, GT_SIM_NARROW_FLOAT_OVERFLOW, what);
    gt_ptx_heed_restart(warp);
}

static const char *name_of(gt_ptx_type type)
{
    return gt_ptx_element_of(type) == GT_PTX_F16 ? "a half, which ends at 65504" : "a bfloat16";
}

/* Its sources are the alarm's, the result, and then the operands. */
static void run_infinite(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask) {
        for (unsigned i = 0; i < gt_ptx_element_count(in->type); i++) {
            if (!gt_ptx_source(warp, in, 0)->u32[lane] || !has_overflowed(warp, in, lane, i))
                continue;
            gt_ptx_report_infinity(warp, in, lane, name_of(in->type));
            return;
        }
    }
}

static bool can_overflow(const gt_ptx_lowering *l)
{
    static const char *const names[] = {"add", "sub", "mul", "fma", "ex2", "cvt"};
    gt_ptx_type element = gt_ptx_element_of(l->is.type);
    if ((element != GT_PTX_F16 && element != GT_PTX_BF16) || !l->is.form->operands ||
        l->result_count != 1 || l->is.modifiers & (GT_PTX_SAT | GT_PTX_SATFINITE))
        return false;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(l->is.form->name, names[i]) == 0)
            return true;
    }
    return false;
}

void gt_ptx_watch_infinities(gt_ptx_lowering *l)
{
    if (!can_overflow(l))
        return;
    bool is_conversion = strcmp(l->is.form->name, "cvt") == 0;
    bool is_half = gt_ptx_element_of(l->is.type) == GT_PTX_F16;
    if (is_conversion && (!is_half || gt_ptx_bits(gt_ptx_element_of(l->is.source_type)) < 16))
        return;
    gt_ptx_register *infinite = GT_PTX_DO(l->b, GT_PTX_OP_INFINITE_HALVES, l->results[0],
                                          gt_ptx_word(l->b, is_half ? 0x7c00 : 0x7f80));
    gt_ptx_instruction *in =
        gt_ptx_emit_like(l, GT_PTX_OP_ALARM, 0, FIRST_OPERAND + l->source_count);
    in->run = run_infinite;
    in->source_type = is_conversion ? l->is.source_type : l->is.type;
    in->sources[0] = infinite;
    in->sources[1] = l->results[0];
    memcpy(in->sources + FIRST_OPERAND, l->sources, l->source_count * sizeof *l->sources);
}

/* Its sources are the alarm's, and then the product's. */
static void run_infinite_sum(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint32_t infinite = 0;
    GT_PTX_EACH_LANE(lane, mask) {
        infinite |= (uint32_t)(gt_ptx_source(warp, in, 0)->u32[lane] != 0) << lane;
        for (unsigned i = 1; i < in->source_count; i++) {
            if (isinf(element_of(warp, in->sources[i], lane, GT_PTX_F16X2, 0)) ||
                isinf(element_of(warp, in->sources[i], lane, GT_PTX_F16X2, 1)))
                return;
        }
    }
    if (infinite)
        gt_ptx_report_infinity(warp, in, gt_ptx_first_lane(infinite), name_of(GT_PTX_F16));
}

void gt_ptx_watch_infinite_sums(gt_ptx_lowering *l, gt_ptx_instruction *product)
{
    gt_ptx_instruction *last = product;
    while (last->next)
        last = last->next;
    /* The sums' own registers are assigned after the product, and are sources of it too. */
    gt_ptx_build_after(l->b, product);
    gt_ptx_register *infinite = gt_ptx_word(l->b, 0);
    for (unsigned i = 0; i < product->result_count; i++)
        infinite = GT_PTX_DO(l->b, GT_PTX_OP_OR32, infinite,
                             GT_PTX_DO(l->b, GT_PTX_OP_INFINITE_HALVES, product->results[i],
                                       gt_ptx_word(l->b, 0x7c00)));
    gt_ptx_instruction *in = gt_ptx_emit_like(l, GT_PTX_OP_ALARM, 0, 1 + product->source_count);
    in->run = run_infinite_sum;
    in->sources[0] = infinite;
    memcpy(in->sources + 1, product->sources, product->source_count * sizeof *in->sources);
    gt_ptx_build_after(l->b, last);
}

void gt_ptx_check_atomic_sums(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask,
                              const gt_ptx_lanes *operands)
{
    gt_ptx_type type = gt_ptx_element_of(in->type);
    GT_PTX_EACH_LANE(lane, mask) {
        for (unsigned i = 0; i < gt_ptx_element_count(in->type); i++) {
            double sum = element_of(warp, in->results[0], lane, in->type, i) +
                         gt_ptx_decode_float(operands->u32[lane] >> 16 * i, type);
            if (isfinite(sum) &&
                isinf(gt_ptx_decode_float(gt_ptx_encode_float(sum, type, 0), type)))
                gt_ptx_report_infinity(warp, in, lane, name_of(type));
        }
    }
}
