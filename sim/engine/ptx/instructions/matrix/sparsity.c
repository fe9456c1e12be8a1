#include "sparsity.h"

#include "machine/faults.h"
#include "protocol/causes.h"

static bool is_narrow(const gt_ptx_product *p)
{
    return gt_ptx_element_bits(p->a) <= 8;
}

/* Of each four. */
static unsigned lanes_with_metadata(const gt_ptx_product *p)
{
    return is_narrow(p) ? p->depth : p->depth / 2;
}

gt_ptx_sparsity gt_ptx_take_metadata(gt_ptx_lowering *l, const gt_ptx_product *p,
                                     const gt_ptx_term *terms)
{
    if (p->rows != 2 || p->depth < 2 || p->a == GT_PTX_OF_F64 || p->a == GT_PTX_OF_B1)
        gt_ptx_no_such_shape(l);
    gt_ptx_take(l, gt_ptx_value(l, terms, GT_PTX_B32));
    return (gt_ptx_sparsity){
        true, gt_ptx_has(l, "sp::ordered_metadata"),
        gt_ptx_immediate(l, terms + 1, "sparsity selector", 0, 4 / lanes_with_metadata(p) - 1)};
}

static bool has_meaning(const gt_ptx_product *p, gt_ptx_sparsity sparsity, unsigned nibble)
{
    if (p->a == GT_PTX_OF_TF32)
        return nibble == 0x4 || nibble == 0xe;
    return sparsity.is_ordered ? nibble % 4 < nibble / 4 : nibble % 4 != nibble / 4;
}

/* The eight bytes that one word stands for. `lane` has the metadata. Zeros may have any, since
 * kernels clear both for the part of a tile that lies outside the matrix. */
static uint64_t spread(gt_ptx_warp *warp, unsigned lane, const gt_ptx_product *p,
                       gt_ptx_sparsity sparsity, uint32_t word, uint32_t metadata)
{
    unsigned unit = is_narrow(p) ? 8 : 16;
    uint64_t dense = 0;
    for (unsigned start = 0; word; start += 4 * unit, metadata >>= 4) {
        uint64_t first = word & ((1U << unit) - 1), second = word >> unit & ((1U << unit) - 1);
        if ((first || second) && !has_meaning(p, sparsity, metadata % 16))
            gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH,
                         "the sparsity metadata has the indices %u and %u, which this instruction "
                         "does not allow",
                         metadata % 4, metadata / 4 % 4);
        dense |= first << (start + metadata % 4 * unit) | second
                                                              << (start + metadata / 4 % 4 * unit);
        word = word >> unit >> unit;
    }
    return dense;
}

void gt_ptx_make_dense(gt_ptx_warp *warp, const gt_ptx_product *p, gt_ptx_sparsity sparsity,
                       const gt_ptx_lanes *metadata, gt_ptx_fragments *f, gt_ptx_lanes *tiles)
{
    for (unsigned number = 0; number < p->depth; number++) {
        unsigned row = number % 2, k = number / 2;
        for (unsigned lane = 0; lane < GT_PTX_LANES; lane++) {
            unsigned t = lane % 4, holder = lane - t + sparsity.selector * lanes_with_metadata(p) +
                                            (is_narrow(p) ? number : k);
            unsigned shift = is_narrow(p) ? 8 * t : 16 * row + 4 * t;
            uint64_t dense = spread(warp, holder, p, sparsity, f->a[number]->u32[lane],
                                    metadata->u32[holder] >> shift);
            gt_ptx_lanes *tile = &tiles[gt_ptx_tile_number(2, p->depth, row, 2 * k + t / 2)];
            memcpy(&tile->u32[lane - t + t % 2 * 2], &dense, sizeof dense);
        }
    }
    for (unsigned number = 0; number < 2 * p->depth; number++)
        f->a[number] = &tiles[number];
}
