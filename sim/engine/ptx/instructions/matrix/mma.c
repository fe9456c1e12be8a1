/* mma and wmma.mma: products of matrices that a warp has in its registers. */
#include "../formats.h"
#include "../infinities.h"
#include "../table.h"
#include "machine/registers.h"
#include "sparsity.h"
#include "wmma.h"

#include <fenv.h>

/* The `data` of an instruction, whose sources are A, B, C and perhaps the metadata. */
typedef struct {
    gt_ptx_product product;
    gt_ptx_sparsity sparsity;
    unsigned in_a, in_b, in_c; /* registers */
    bool by_rows[2];
} operands;

static unsigned find_fragments(const gt_ptx_warp *warp, const gt_ptx_instruction *in,
                               gt_ptx_fragments *f)
{
    const operands *of = in->data;
    for (unsigned i = 0; i < in->result_count; i++)
        f->d[i] = gt_ptx_result(warp, in, i);
    unsigned next = gt_ptx_find_sources(warp, in, 0, of->in_a, f->a);
    next = gt_ptx_find_sources(warp, in, next, of->in_b, f->b);
    return gt_ptx_find_sources(warp, in, next, of->in_c, f->c);
}

static void run_product(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const operands *of = in->data;
    gt_ptx_fragments f;
    gt_ptx_lanes dense[GT_PTX_MAX_A];
    gt_ptx_require_whole_warp(warp, mask);
    unsigned next = find_fragments(warp, in, &f);
    if (of->sparsity.is_sparse)
        gt_ptx_make_dense(warp, &of->product, of->sparsity, gt_ptx_source(warp, in, next), &f,
                          dense);
    int rounding = gt_ptx_rounding_of(in->modifiers);
    if (rounding != FE_TONEAREST)
        fesetround(rounding);
    gt_ptx_multiply(&of->product, &f);
    if (rounding != FE_TONEAREST)
        fesetround(FE_TONEAREST);
}

/* Volta's m8n8k4 for halves is four products, each by lanes 4q to 4q + 3 and the four that lie 16
 * above them. These give a lane of the first product, and an element's place in its fragment. */
typedef struct {
    unsigned lane, element;
} holder;

static holder holder_of_factor(unsigned outer, unsigned k, bool is_along_k)
{
    unsigned half = outer / 4 * 16;
    return is_along_k ? (holder){half + outer % 4, k} : (holder){half + k, outer % 4};
}

static holder holder_of_sum(unsigned row, unsigned column, gt_ptx_element element)
{
    unsigned half = row / 4 * 16;
    if (element == GT_PTX_OF_F16)
        return (holder){half + row % 4, column};
    return (holder){half + (row & 1) + (column & 2), (row & 2) + (column & 5)};
}

static double element_at(const gt_ptx_lanes *const *fragment, holder at, unsigned product,
                         gt_ptx_element element)
{
    unsigned lane = at.lane + 4 * product;
    if (element == GT_PTX_OF_F32)
        return fragment[at.element]->f32[lane];
    return gt_ptx_decode_float(fragment[at.element / 2]->u32[lane] >> at.element % 2 * 16,
                               GT_PTX_F16);
}

static void run_four_products(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const operands *of = in->data;
    const gt_ptx_product *p = &of->product;
    gt_ptx_fragments f;
    gt_ptx_require_whole_warp(warp, mask);
    find_fragments(warp, in, &f);
    for (unsigned i = 0; i < 4 * GT_PTX_TILE * GT_PTX_TILE; i++) {
        unsigned q = i / 64, row = i / 8 % 8, column = i % 8;
        double sum = element_at(f.c, holder_of_sum(row, column, p->c), q, p->c);
        for (unsigned k = 0; k < 4; k++)
            sum += element_at(f.a, holder_of_factor(row, k, of->by_rows[0]), q, p->a) *
                   element_at(f.b, holder_of_factor(column, k, !of->by_rows[1]), q, p->b);
        holder to = holder_of_sum(row, column, p->d);
        bool is_half = p->d == GT_PTX_OF_F16;
        uint32_t *word = &f.d[is_half ? to.element / 2 : to.element]->u32[to.lane + 4 * q];
        uint32_t bits = (uint32_t)(is_half ? gt_ptx_encode_float(sum, GT_PTX_F16, 0)
                                           : gt_ptx_encode_float(sum, GT_PTX_F32, GT_PTX_RZ));
        *word = is_half && to.element % 2 ? *word | bits << 16 : bits;
    }
}

static operands *operands_of(gt_ptx_lowering *l, const gt_ptx_matrix_opcode *opcode)
{
    operands *of = GT_PTX_NEW(l->b->pool, operands, 1);
    gt_ptx_product p = gt_ptx_product_of(l, opcode);
    *of = (operands){p, .in_a = p.rows * p.depth, .in_b = p.columns * p.depth,
                     .in_c = gt_ptx_sum_registers(&p, p.c),
                     .by_rows = {opcode->by_rows[0], opcode->by_rows[1]}};
    if (l->is.modifiers & (GT_PTX_RZ | GT_PTX_RM | GT_PTX_RP) && p.a != GT_PTX_OF_F64)
        gt_ptx_malformed(l, "takes a rounding mode only for .f64");
    return of;
}

static void take_operands(gt_ptx_lowering *l, const operands *of)
{
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_take_fragment(l, &terms[1], of->in_a, of->product.a);
    gt_ptx_take_fragment(l, &terms[2], of->in_b, of->product.b);
    gt_ptx_take_fragment(l, &terms[3], of->in_c, of->product.c);
}

static void emit_product(gt_ptx_lowering *l, gt_ptx_warp_function *run, const operands *of)
{
    const gt_ptx_product *p = &of->product;
    unsigned in_d =
        of->in_c * gt_ptx_registers_in_sum_tile(p->d) / gt_ptx_registers_in_sum_tile(p->c);
    gt_ptx_instruction *in = gt_ptx_emit_for_warp(l, run, l->statement->operands, in_d, p->d);
    in->data = of;
    in->traits |= GT_PTX_MULTIPLIES;
    in->variant = of->in_a + of->in_b;
    if (l->b->program->is_checked && p->d == GT_PTX_OF_F16)
        gt_ptx_watch_infinite_sums(l, in);
}

static bool is_shape_of_mma(const gt_ptx_product *p, bool is_sparse)
{
    unsigned depth = is_sparse ? p->depth / 2 : p->depth;
    bool is_double = p->a == GT_PTX_OF_F64;
    if (p->columns != 1 || p->rows > 2 || (is_sparse && p->depth % 2))
        return false;
    if (p->rows == 1)
        return depth == 1 && (is_double || p->d == GT_PTX_OF_S32);
    return depth == 1 || depth == 2 || (depth == 4 && is_double);
}

static void expand_mma(gt_ptx_lowering *l)
{
    bool is_sparse = gt_ptx_has(l, "sp") || gt_ptx_has(l, "sp::ordered_metadata");
    gt_ptx_expect_operands(l, is_sparse ? 6 : 4, is_sparse ? 6 : 4);
    gt_ptx_matrix_opcode opcode = gt_ptx_read_matrix_opcode(l);
    operands *of = operands_of(l, &opcode);
    bool is_four = opcode.m == 8 && opcode.n == 8 && opcode.k == 4 && !is_sparse &&
                   of->product.a == GT_PTX_OF_F16;
    if (is_four) {
        of->in_a = of->in_b = 2;
        of->in_c *= 4;
    } else if (!is_shape_of_mma(&of->product, is_sparse) || !of->by_rows[0] || of->by_rows[1]) {
        gt_ptx_no_such_shape(l);
    }
    of->in_a /= is_sparse ? 2 : 1;
    take_operands(l, of);
    if (is_sparse)
        of->sparsity = gt_ptx_take_metadata(l, &of->product, &l->statement->operands[4]);
    emit_product(l, is_four ? run_four_products : run_product, of);
}

/* wmma.load has undone the layouts. With halves as factors, only D's and C's types are named. */
static void expand_wmma(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 4, 4);
    gt_ptx_matrix_opcode opcode = gt_ptx_read_matrix_opcode(l);
    if (opcode.element_count == 2) {
        opcode.elements[3] = opcode.elements[1];
        opcode.elements[1] = opcode.elements[2] = GT_PTX_OF_F16;
    }
    operands *of = operands_of(l, &opcode);
    if (!gt_ptx_is_shape_of_wmma(&opcode, of->product.a))
        gt_ptx_no_such_shape(l);
    if (of->product.a == GT_PTX_OF_F16)
        of->in_a = of->in_b = GT_PTX_WMMA_HALF_REGISTERS;
    take_operands(l, of);
    emit_product(l, run_product, of);
}

#define PRODUCT "sync aligned m* row|col row|col"
#define TYPES                                                                                      \
    " satfinite? rn|rz|rm|rp?" GT_PTX_SUMS GT_PTX_FACTORS GT_PTX_FACTORS GT_PTX_SUMS               \
    " xor|and? popc?"

const gt_ptx_form gt_ptx_mma_forms[] = {
    {"mma", "sp|sp::ordered_metadata? " PRODUCT TYPES, .expand = expand_mma},
    {"wmma", "mma " PRODUCT " f16|f32 f16|f32", .expand = expand_wmma},
    {"wmma", "mma " PRODUCT TYPES, .expand = expand_wmma},
    {0},
};
