/* wgmma: products by four warps, each of which takes 16 rows. A product is made when it is issued.
 * For the checkers it goes on reading shared memory, and writing its sums, until its wait. */
#include "../async/swizzle.h"
#include "../table.h"
#include "lower/special.h"
#include "machine/announce.h"
#include "machine/barriers.h"
#include "machine/faults.h"
#include "machine/flights.h"
#include "machine/memory.h"
#include "protocol/causes.h"
#include "sparsity.h"

enum { WARPS = 4, ROWS = 2 /* of tiles, for each warp */ };

/* The `data` of an instruction. Its sources are D, A, B, perhaps the metadata, and whether to add
 * D. */
typedef struct {
    gt_ptx_product product;
    gt_ptx_sparsity sparsity;
    unsigned in_a; /* registers, or 0 for a descriptor */
    bool transposes[2];
    gt_sim_site reads;
} operands;

typedef struct {
    uint32_t start, leading, stride; /* in bytes */
    unsigned span, base;             /* of the swizzle */
    bool is_transposed;
} descriptor;

/* The rows of the tiles that a product reads. */
typedef struct {
    unsigned count;
    uint64_t at[(GT_PTX_MAX_A + GT_PTX_MAX_B) * GT_PTX_TILE + GT_PTX_LANES];
} row_list;

typedef struct {
    gt_ptx_flight flight;
    unsigned count;
    uint64_t rows[];
} reading;

static descriptor descriptor_in(gt_ptx_warp *warp, const gt_ptx_lanes *lanes, bool is_transposed)
{
    static const unsigned spans[] = {GT_PTX_TILE_BYTES, 128, 64, 32};
    uint64_t bits = lanes->u64[0];
    for (unsigned lane = 1; lane < GT_PTX_LANES; lane++) {
        if (lanes->u64[lane] != bits)
            gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH,
                         "the lanes of a warp give different descriptors for one matrix");
    }
    return (descriptor){(bits & 0x3fff) << 4,
                        (bits >> 16 & 0x3fff) << 4,
                        (bits >> 32 & 0x3fff) << 4,
                        spans[bits >> 62],
                        bits >> 49 & 7,
                        is_transposed};
}

/* Of the first row of a tile, before the swizzle. `outer` counts tiles along M or N. */
static uint32_t tile_offset(const descriptor *d, unsigned outer, unsigned k)
{
    unsigned in_span = d->span / GT_PTX_TILE_BYTES;
    bool swaps = d->is_transposed && in_span > 1;
    unsigned along = swaps ? outer : k, across = swaps ? k : outer;
    return d->start + across * d->stride + along / in_span * d->leading +
           along % in_span * GT_PTX_TILE_BYTES;
}

static void list_tile(row_list *rows, const descriptor *d, unsigned outer, unsigned k)
{
    uint32_t offset = tile_offset(d, outer, k);
    for (unsigned g = 0; g < GT_PTX_TILE; g++, offset += d->span)
        rows->at[rows->count++] = GT_PTX_SHARED_WINDOW + gt_ptx_swizzle(offset, d->span, d->base);
}

static void load_tiles(gt_ptx_warp *warp, const uint64_t *rows, unsigned count, bool transposes,
                       gt_ptx_lanes *tiles, const gt_ptx_lanes **fragment)
{
    for (unsigned i = 0; i < count; i++) {
        for (unsigned g = 0; g < GT_PTX_TILE; g++) {
            uint32_t offset = (uint32_t)*rows++;
            if (offset < GT_PTX_FIRST_SHARED || offset + GT_PTX_TILE_BYTES > warp->shared_size)
                gt_ptx_fault(warp, 0, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                             "a matrix descriptor reaches offset %u, outside the block's shared "
                             "memory; its fields count in units of 16 bytes",
                             offset);
            memcpy(&tiles[i].u32[4 * g], warp->shared + offset, GT_PTX_TILE_BYTES);
        }
        if (transposes)
            gt_ptx_transpose_tile(&tiles[i]);
        fragment[i] = &tiles[i];
    }
}

static void announce_reading(const reading *r, gt_sim_async_stage stage)
{
    gt_sim_access access = {.by = r->flight.by, .stage = stage, .size = GT_PTX_TILE_BYTES};
    access.by.site = &((const operands *)r->flight.instruction->data)->reads;
    for (unsigned first = 0; first < r->count; first += GT_PTX_LANES) {
        access.by.mask = gt_ptx_first_lanes(r->count - first);
        gt_ptx_announce(r->flight.warp, &access, &r->rows[first]);
    }
}

static void land_reading(gt_ptx_flight *flight, uint32_t lanes)
{
    (void)lanes;
    announce_reading((reading *)flight, GT_SIM_COMPLETED);
}

static void start_reading(gt_ptx_warp *warp, const gt_ptx_instruction *in, const uint64_t *rows,
                          unsigned count)
{
    size_t size = sizeof(reading) + (count + GT_PTX_LANES) * sizeof *rows;
    reading *r = gt_ptx_flight_in_group(warp, in, GT_PTX_ALL_LANES, GT_PTX_PRODUCTS, size);
    if (!gt_ptx_waits_of(warp)->has_fenced_products)
        gt_sim_emit_bad_value(&r->flight.by, GT_SIM_UNFENCED_SUM,
                              "no wgmma.fence comes before a warpgroup's first wgmma");
    r->flight.land = land_reading;
    r->count = count;
    memset(&r->rows[count], 0, GT_PTX_LANES * sizeof *rows);
    memcpy(r->rows, rows, count * sizeof *rows);
    announce_reading(r, GT_SIM_ISSUED);
}

/* Reads A unless it is in registers, and B, from the descriptors in the sources from `next` on. */
static void load_factors(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned next,
                         gt_ptx_fragments *f, gt_ptx_lanes *tiles)
{
    const operands *of = in->data;
    const gt_ptx_product *p = &of->product;
    unsigned in_a = of->in_a ? 0 : ROWS * p->depth / (of->sparsity.is_sparse ? 2 : 1);
    row_list rows;
    rows.count = 0;
    if (in_a) {
        descriptor a = descriptor_in(warp, gt_ptx_source(warp, in, next), of->transposes[0]);
        for (unsigned i = 0; i < in_a; i++)
            list_tile(&rows, &a, warp->number % WARPS * ROWS + i % ROWS, i / ROWS);
    }
    descriptor b = descriptor_in(warp, gt_ptx_source(warp, in, next + (in_a ? 1 : of->in_a)),
                                 of->transposes[1]);
    for (unsigned i = 0; i < p->columns * p->depth; i++)
        list_tile(&rows, &b, i / p->depth, i % p->depth);
    /* All four warps read the same B, so the first speaks for them. */
    if (warp->block->checked)
        start_reading(warp, in, rows.at, warp->number % WARPS ? in_a * GT_PTX_TILE : rows.count);
    load_tiles(warp, rows.at, in_a, of->transposes[0], tiles, f->a);
    load_tiles(warp, &rows.at[in_a * GT_PTX_TILE], p->columns * p->depth, of->transposes[1],
               &tiles[in_a], f->b);
}

static void run_product(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    static const gt_ptx_lanes zeros;
    const operands *of = in->data;
    gt_ptx_fragments f;
    gt_ptx_lanes tiles[GT_PTX_MAX_A + GT_PTX_MAX_B], dense[GT_PTX_MAX_A];
    gt_ptx_require_whole_warp(warp, mask);
    if ((warp->number | (WARPS - 1)) >= warp->block->warp_count)
        gt_ptx_fault(warp, 0, cudaErrorIllegalInstruction, GT_CAUSE_BARRIER_DIVERGENCE,
                     "wgmma needs all 128 threads of a warpgroup, and the block has %u threads",
                     warp->block->run->block_size);
    bool adds = gt_ptx_source(warp, in, in->source_count - 2)->mask & 1;
    for (unsigned i = 0; i < in->result_count; i++) {
        f.c[i] = adds ? gt_ptx_source(warp, in, i) : &zeros;
        f.d[i] = gt_ptx_result(warp, in, i);
    }
    gt_ptx_find_sources(warp, in, in->result_count, of->in_a, f.a);
    load_factors(warp, in, in->result_count, &f, tiles);
    if (of->sparsity.is_sparse)
        gt_ptx_make_dense(warp, &of->product, of->sparsity,
                          gt_ptx_source(warp, in, in->source_count - 3), &f, dense);
    gt_ptx_multiply(&of->product, &f);
}

static bool is_minus_one(gt_ptx_lowering *l, const gt_ptx_term *term)
{
    if (term->kind != GT_PTX_INTEGER || (term->value != 1 && term->value != UINT64_MAX))
        gt_ptx_malformed(l, "takes 1 or -1 as the scale of a matrix");
    return term->value != 1;
}

static operands *operands_of(gt_ptx_lowering *l, bool is_sparse)
{
    operands *of = GT_PTX_NEW(l->b->pool, operands, 1);
    gt_ptx_matrix_opcode opcode = gt_ptx_read_matrix_opcode(l);
    opcode.elements[3] = opcode.elements[0];
    of->product = gt_ptx_product_of(l, &opcode);
    if (of->product.rows != WARPS * ROWS || of->product.depth != (is_sparse ? 4 : 2))
        gt_ptx_no_such_shape(l);
    of->product.rows = ROWS;
    of->reads = gt_ptx_async_site(l->b->location, GT_SIM_LOAD);
    of->reads.flags |= GT_SIM_SITE_ASYNC_PROXY;
    return of;
}

static void expand_product(gt_ptx_lowering *l)
{
    bool is_sparse = gt_ptx_has(l, "sp");
    operands *of = operands_of(l, is_sparse);
    gt_ptx_product *p = &of->product;
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_expect_operands(l, 4, 10);
    of->in_a = terms[1].kind == GT_PTX_VECTOR ? 4 : 0;
    unsigned scales = p->d == GT_PTX_OF_S32 ? 0 : 2, first_option = is_sparse ? 6 : 4;
    unsigned transposes = gt_ptx_element_bits(p->a) != 16 ? 0 : of->in_a ? 1 : 2;
    gt_ptx_expect_operands(l, first_option + scales + transposes,
                           first_option + scales + transposes);

    const gt_ptx_term *options = &terms[first_option];
    p->negates = scales && is_minus_one(l, options) != is_minus_one(l, options + 1);
    for (unsigned i = 0; i < transposes; i++)
        of->transposes[2 - transposes + i] =
            gt_ptx_immediate(l, &options[scales + i], "choice to transpose", 0, 1);

    unsigned sums = gt_ptx_sum_registers(p, p->d);
    gt_ptx_take_fragment(l, terms, sums, p->d);
    if (of->in_a)
        gt_ptx_take_fragment(l, &terms[1], of->in_a, p->a);
    else
        gt_ptx_take(l, gt_ptx_value(l, &terms[1], GT_PTX_B64));
    gt_ptx_take(l, gt_ptx_value(l, &terms[2], GT_PTX_B64));
    if (is_sparse)
        of->sparsity = gt_ptx_take_metadata(l, p, &terms[3]);
    gt_ptx_take(l, gt_ptx_value(l, options - 1, GT_PTX_PRED));
    gt_ptx_instruction *in = gt_ptx_emit_for_warp(l, run_product, terms, sums, p->d);
    in->data = of;
    in->traits = GT_PTX_ACCUMULATES;
    l->b->program->is_async = true;
}

static void run_fence(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    (void)in, (void)mask;
    gt_ptx_waits_of(warp)->has_fenced_products = true;
}

static void expand_fence(gt_ptx_lowering *l)
{
    gt_ptx_emit_small(l, run_fence, NULL, NULL);
    l->b->program->is_async = true;
}

static void run_commit(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    (void)in;
    gt_ptx_commit_group(warp, GT_PTX_PRODUCTS, mask);
}

static void expand_commit(gt_ptx_lowering *l)
{
    gt_ptx_emit_for_warp(l, run_commit, NULL, 0, GT_PTX_OF_F32);
    l->b->program->is_async = true;
}

static void run_wait(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_await_groups(warp, GT_PTX_PRODUCTS, mask, in->variant);
}

/* A thread that has waited may hand the operands' memory on, as CUTLASS's do, so the other warps
 * must have made their parts. */
static void expand_wait(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 1, 1);
    unsigned left = gt_ptx_immediate(l, l->statement->operands, "number of groups", 0, INT32_MAX);
    gt_ptx_emit_for_warp(l, run_wait, NULL, 0, GT_PTX_OF_F32)->variant = left;
    gt_ptx_register *warp =
        gt_ptx_special_register(l, &(gt_ptx_term){GT_PTX_NAME, .name = "%warpid"});
    gt_ptx_take(l,
                DO(ADD32, DO(DIV_U32, DO(LOW, warp), WORD(WARPS)), WORD(GT_PTX_WARPGROUP_BARRIER)));
    gt_ptx_take(l, WORD(WARPS * GT_PTX_LANES));
    gt_ptx_take(l, gt_ptx_constant(l->b, GT_PTX_PREDICATE, false));
    gt_ptx_instruction *in = gt_ptx_emit_for_warp(l, gt_ptx_run_barrier, NULL, 0, GT_PTX_OF_F32);
    in->variant = GT_PTX_BARRIER_WAITS;
    in->traits = GT_PTX_MEETS_BLOCK;
    l->b->program->is_async = true;
}

#define FACTORS " f16|bf16|tf32|e4m3|e5m2|s8|u8|b1"

const gt_ptx_form gt_ptx_wgmma_forms[] = {
    {"wgmma", "mma_async sp? sync aligned m* satfinite? f16|f32|s32" FACTORS FACTORS " and? popc?",
     .expand = expand_product},
    {"wgmma", "fence sync aligned", ":", .expand = expand_fence},
    {"wgmma", "commit_group sync aligned", ":", .expand = expand_commit},
    {"wgmma", "wait_group sync aligned", .expand = expand_wait},
    {0},
};
