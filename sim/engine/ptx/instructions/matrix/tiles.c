/* ldmatrix, stmatrix and movmatrix. Lanes 8i to 8i + 7 have the addresses of the rows of tile i. */
#include "../table.h"
#include "fragments.h"
#include "machine/announce.h"
#include "machine/memory.h"

/* The variant is the number of tiles, with this. */
enum { TRANSPOSES = 8 };

static unsigned find_rows(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask,
                          const void *stored, char **rows)
{
    unsigned tiles = in->variant % TRANSPOSES;
    const uint64_t *addresses = gt_ptx_source(warp, in, 0)->u64;
    gt_ptx_require_whole_warp(warp, mask);
    if (warp->block->checked)
        gt_ptx_announce_for_warp(warp, in, tiles * GT_PTX_TILE, GT_PTX_TILE_BYTES, addresses,
                                 stored);
    for (unsigned lane = 0; lane < tiles * GT_PTX_TILE; lane++)
        rows[lane] = gt_ptx_shared_address(warp, lane, addresses[lane], GT_PTX_TILE_BYTES,
                                           GT_PTX_TILE_BYTES);
    return tiles;
}

static void run_load(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    char *rows[GT_PTX_LANES];
    for (unsigned i = 0, tiles = find_rows(warp, in, mask, NULL, rows); i < tiles; i++) {
        gt_ptx_lanes *tile = gt_ptx_result(warp, in, i);
        for (unsigned g = 0; g < GT_PTX_TILE; g++)
            memcpy(&tile->u32[4 * g], rows[i * GT_PTX_TILE + g], GT_PTX_TILE_BYTES);
        if (in->variant & TRANSPOSES)
            gt_ptx_transpose_tile(tile);
    }
}

static void run_store(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    char *rows[GT_PTX_LANES], values[GT_PTX_LANES][GT_PTX_TILE_BYTES];
    for (unsigned i = 0; i < in->variant % TRANSPOSES; i++) {
        gt_ptx_lanes tile;
        memcpy(&tile, gt_ptx_source(warp, in, 1 + i), sizeof tile.u32);
        if (in->variant & TRANSPOSES)
            gt_ptx_transpose_tile(&tile);
        memcpy((char *)values + i * sizeof tile.u32, &tile, sizeof tile.u32);
    }
    for (unsigned i = 0, tiles = find_rows(warp, in, mask, values, rows); i < tiles * GT_PTX_TILE;
         i++)
        memcpy(rows[i], values[i], GT_PTX_TILE_BYTES);
}

static void expand_transfer(gt_ptx_lowering *l)
{
    bool is_store = strcmp(l->is.form->name, "stmatrix") == 0;
    unsigned tiles = 1U << l->is.variant;
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_expect_operands(l, 2, 2);
    gt_ptx_take_address(l, &terms[!is_store], l->is.space);
    if (is_store)
        gt_ptx_take_fragment(l, &terms[1], tiles, GT_PTX_OF_F16);
    gt_ptx_instruction *in = gt_ptx_emit_for_warp(l, is_store ? run_store : run_load, terms,
                                                  is_store ? 0 : tiles, GT_PTX_OF_F16);
    in->variant = tiles | (gt_ptx_has(l, "trans") ? TRANSPOSES : 0);
    in->site.kind = is_store ? GT_SIM_STORE : GT_SIM_LOAD;
}

static void run_move(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    gt_ptx_lanes *tile = gt_ptx_result(warp, in, 0);
    gt_ptx_require_whole_warp(warp, mask);
    memcpy(tile, gt_ptx_source(warp, in, 0), sizeof tile->u32);
    gt_ptx_transpose_tile(tile);
}

static void expand_move(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 2, 2);
    gt_ptx_take_fragment(l, &l->statement->operands[1], 1, GT_PTX_OF_F16);
    gt_ptx_emit_for_warp(l, run_move, l->statement->operands, 1, GT_PTX_OF_F16);
}

#define TRANSFER "sync aligned m8n8 #x1|x2|x4 trans? shared|shared::cta? b16"

const gt_ptx_form gt_ptx_tile_forms[] = {
    {"ldmatrix", TRANSFER, .expand = expand_transfer},
    {"stmatrix", TRANSFER, .expand = expand_transfer},
    {"movmatrix", "sync aligned m8n8 trans b16", .expand = expand_move},
    {0},
};
