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
                         unsigned workers, uint64_t most)
{
    uint64_t count = (uint64_t)x * y * z;
    *batches = (gt_sim_batches){
        {x, y, z}, count, .in_one = from_one_to(most, count / workers / BATCHES_PER_WORKER)};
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
    uint64_t row = first / batches->size[0];
    *batch =
        (gt_sim_batch){first,
                       first,
                       first + from_one_to(batches->in_one, batches->count - first),
                       {(uint32_t)(first % batches->size[0]), (uint32_t)(row % batches->size[1]),
                        (uint32_t)(row / batches->size[1])}};
    return true;
}

void gt_sim_batch_advance(gt_sim_batch *batch, const gt_sim_batches *batches)
{
    batch->next++;
    for (int axis = 0; axis < 3 && ++batch->index[axis] == batches->size[axis]; axis++)
        batch->index[axis] = 0;
}
