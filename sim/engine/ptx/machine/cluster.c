#include "cluster.h"

#include "block.h"
#include "core/report.h"
#include "flights.h"

#include <stdlib.h>

static void dissolve(gt_ptx_block *first)
{
    gt_ptx_cluster *cluster = first->cluster;
    gt_ptx_drop_flights(cluster);
    for (unsigned rank = 1; rank < cluster->size; rank++)
        gt_ptx_block_close(cluster->blocks[rank]);
    free(cluster);
    first->cluster = NULL;
}

void gt_ptx_cluster_close(gt_ptx_block *first)
{
    if (first->cluster)
        dissolve(first);
    gt_ptx_block_close(first);
}

static gt_ptx_cluster *form(gt_ptx_block *first, const gt_ptx_run *run)
{
    unsigned size = run->cluster.x * run->cluster.y * run->cluster.z;
    size_t warps = size * ((run->block_size + GT_PTX_LANES - 1) / GT_PTX_LANES);
    gt_ptx_cluster *cluster = gt_sim_alloc(sizeof *cluster + warps * sizeof *cluster->warps);
    cluster->size = size;
    cluster->warp_count = warps;
    for (unsigned rank = 0; rank < size; rank++) {
        gt_ptx_block *block = rank ? gt_ptx_block_open(first->worker) : first;
        block->cluster = cluster;
        block->rank = rank;
        cluster->blocks[rank] = block;
    }
    return cluster;
}

void gt_ptx_cluster_start(gt_ptx_block *first, uint64_t number, const uint32_t index[3])
{
    const gt_ptx_run *run = first->worker->run;
    if (first->cluster && first->prepared_for != run->serial)
        dissolve(first);
    if (!run->program->is_async && !run->grid->cluster.x) {
        gt_ptx_block_start(first, number, index);
        return;
    }
    gt_ptx_cluster *cluster = first->cluster ? first->cluster : form(first, run);
    dim3 shape = run->cluster, all = run->grid->blocks;
    cluster->vain_rounds = 0;
    memset(cluster->arrived, 0, sizeof cluster->arrived);
    for (unsigned rank = 0; rank < cluster->size; rank++) {
        uint32_t at[3] = {index[0] * shape.x + rank % shape.x,
                          index[1] * shape.y + rank / shape.x % shape.y,
                          index[2] * shape.z + rank / shape.x / shape.y};
        gt_ptx_block_start(cluster->blocks[rank], ((uint64_t)at[2] * all.y + at[1]) * all.x + at[0],
                           at);
    }
}

void gt_ptx_stall(gt_ptx_warp *warp, uint32_t lanes)
{
    gt_ptx_waits_of(warp)->stalled |= lanes;
    if (warp->fuel > 0) {
        warp->fuel_forfeited += warp->fuel;
        warp->fuel = 0;
    }
}

/* Whether all lanes that could go on have stalled in the block's last turn. */
static bool has_stalled(gt_ptx_block *block)
{
    uint32_t others = 0;
    GT_PTX_EACH_LANE(place, block->ready) {
        gt_ptx_warp *warp = &block->warps[place];
        uint32_t lanes = warp->running.lanes;
        for (unsigned i = 0; i < warp->ready.count; i++)
            lanes |= warp->ready.groups[i].lanes;
        others |= lanes & ~gt_ptx_waits_of(warp)->stalled;
    }
    for (unsigned i = 0; i < block->warp_count; i++)
        gt_ptx_waits_of(&block->warps[i])->stalled = 0;
    return !others;
}

/* Threads that wait only for their own cluster gain nothing from its being set aside. */
bool gt_ptx_cluster_run(gt_ptx_block *first)
{
    gt_ptx_cluster *cluster = first->cluster;
    if (!cluster)
        return gt_ptx_block_run(first);
    for (;; cluster->vain_rounds++) {
        bool has_ended = true, is_stalled = true;
        for (unsigned rank = 0; rank < cluster->size; rank++) {
            gt_ptx_block *block = cluster->blocks[rank];
            if (block->alive && !gt_ptx_block_run(block)) {
                has_ended = false;
                is_stalled &= has_stalled(block);
            }
            if (rank) {
                first->steps += block->steps;
                block->steps = 0;
            }
        }
        if (has_ended || !is_stalled || first->run->stopped) {
            cluster->vain_rounds = 0;
            return has_ended;
        }
    }
}
