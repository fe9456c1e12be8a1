#include "batches.h"

#include "settings.h"

enum { BATCHES_PER_WORKER = 32 };

static uint64_t from_one_to(uint64_t most, uint64_t value)
{
    return value < 1 ? 1 : value > most ? most : value;
}

unsigned gt_sim_workers_for(uint64_t blocks)
{
    return (unsigned)from_one_to((uint64_t)gt_sim_settings_get()->threads, blocks);
}

void gt_sim_batches_open(gt_sim_batches *batches, uint32_t x, uint32_t y, uint32_t z,
                         unsigned workers, uint64_t most, unsigned cluster_size)
{
    uint64_t count = (uint64_t)x * y * z;
    *batches = (gt_sim_batches){
        {x, y, z}, count, .in_one = from_one_to(most, count / workers / BATCHES_PER_WORKER)};
    gt_sim_schedule_blocks(&batches->order, count, cluster_size);
}

static gt_sim_block_id block_numbered(const gt_sim_batches *batches, uint64_t number)
{
    uint64_t row = number / batches->size[0];
    return (gt_sim_block_id){number,
                             {(uint32_t)(number % batches->size[0]),
                              (uint32_t)(row % batches->size[1]),
                              (uint32_t)(row / batches->size[1])}};
}

bool gt_sim_batch_claim(gt_sim_batch *batch, gt_sim_batches *batches)
{
    if (batch->next < batch->end)
        return true;
    if (atomic_load_explicit(&batches->claimed, memory_order_relaxed) >= batches->count)
        return false;
    uint64_t first = atomic_fetch_add(&batches->claimed, batches->in_one);
    if (first >= batches->count)
        return false;
    gt_sim_block_id id = block_numbered(batches, first);
    *batch = (gt_sim_batch){first,
                            first,
                            first + from_one_to(batches->in_one, batches->count - first),
                            {id.index[0], id.index[1], id.index[2]}};
    return true;
}

gt_sim_block_id gt_sim_batch_take(gt_sim_batch *batch, const gt_sim_batches *batches)
{
    if (!batches->order.is_usual)
        return block_numbered(batches, gt_sim_block_in_turn(&batches->order, batch->next++));
    gt_sim_block_id id = {batch->next++, {batch->index[0], batch->index[1], batch->index[2]}};
    for (int axis = 0; axis < 3 && ++batch->index[axis] == batches->size[axis]; axis++)
        batch->index[axis] = 0;
    return id;
}
