#include "schedule.h"

#include "settings.h"

enum { DEFAULT_SEED = 1, USUAL = 1, REVERSED = 2 };

static void shuffle(uint8_t *order, unsigned count, uint64_t state)
{
    for (unsigned i = 0; i < count; i++) {
        state = (state ^ state >> 31) * 0xd1342543de82ef95 + 0x9e3779b97f4a7c15;
        unsigned place = (unsigned)(state >> 32) % (i + 1);
        order[i] = (uint8_t)i;
        order[i] = order[place];
        order[place] = (uint8_t)i;
    }
}

static void arrange(uint8_t *order, unsigned count, uint64_t salt)
{
    uint64_t schedule = gt_sim_settings_get()->schedule;
    if (schedule > REVERSED) {
        shuffle(order, count, schedule * 0x9e3779b97f4a7c15 + salt);
        return;
    }
    for (unsigned i = 0; i < count; i++)
        order[i] = (uint8_t)(schedule == REVERSED ? count - 1 - i : i);
}

void gt_sim_schedule_warps(uint8_t *order, unsigned count)
{
    const gt_sim_settings *settings = gt_sim_settings_get();
    if (settings->schedule == USUAL && settings->seed != DEFAULT_SEED)
        shuffle(order, count, settings->seed);
    else
        arrange(order, count, 0);
}

void gt_sim_schedule_blocks(gt_sim_block_order *order, uint64_t count, unsigned cluster_size)
{
    order->is_usual = gt_sim_settings_get()->schedule == USUAL;
    if (order->is_usual)
        return;
    order->wave = GT_SIM_WAVE / cluster_size;
    order->last_wave = count - count % order->wave;
    arrange(order->in_wave, order->wave, 1);
    arrange(order->in_last_wave, (unsigned)(count % order->wave), 2);
}

uint64_t gt_sim_block_in_turn(const gt_sim_block_order *order, uint64_t started)
{
    if (order->is_usual)
        return started;
    uint64_t turn = started % order->wave;
    return started - turn +
           (started < order->last_wave ? order->in_wave : order->in_last_wave)[turn];
}
