#include "infinities.h"

#include "formats.h"
#include "machine/registers.h"
#include "machine/watch.h"

#include <math.h>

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

/* Its sources are the alarm's, the result, and then the operands. */
static void run_infinite(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    bool is_half = gt_ptx_element_of(in->type) == GT_PTX_F16;
    GT_PTX_EACH_LANE(lane, mask) {
        for (unsigned i = 0; i < gt_ptx_element_count(in->type); i++) {
            if (!gt_ptx_source(warp, in, 0)->u32[lane] || !has_overflowed(warp, in, lane, i))
                continue;
            gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, 1U << lane);
            gt_sim_emit_bad_value(&lanes, GT_SIM_NARROW_FLOAT_OVERFLOW,
                                  is_half ? "finite operands give an infinite half, whose largest "
                                            "value is 65504"
                                          : "finite operands give an infinite bfloat16");
            gt_ptx_heed_restart(warp);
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
