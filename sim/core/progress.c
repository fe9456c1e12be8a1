#include "progress.h"

#include "budget.h"
#include "record/os.h"
#include "record/record.h"

#include <stdatomic.h>
#include <time.h>

enum { RECORD_INTERVAL_US = 50000 };

static gt_sim_progress_kernel kernel; /* zeroed for a routine */
static bool is_announced;             /* a record says that the routine has begun */
static uint64_t spent_before;         /* steps, when the last piece ended */
static _Atomic uint64_t blocks_ended, records;
static atomic_bool is_stalled; /* so says the last record */

static atomic_flag is_taken = ATOMIC_FLAG_INIT; /* guards the three below while a kernel runs */
static long long counted_until, recorded_at;
static long long busy_us; /* since the last record */

static bool is_large(void)
{
    uint64_t spent = gt_sim_budget_spent();
    return spent - (spent < spent_before ? 0 : spent_before) >= GT_SIM_LARGE_WORK;
}

static void write_record(bool is_in_routine)
{
    gt_record record;
    gt_record_start(&record, "progress");
    gt_record_number(&record, "busy", busy_us);
    gt_record_number(&record, "cpu", (long long)((double)clock() * 1e6 / CLOCKS_PER_SEC));
    if (is_in_routine)
        gt_record_number(&record, "routine", 1);
    if (kernel.name) {
        gt_record_number(&record, "blocks", (long long)blocks_ended);
        gt_record_number(&record, "of", (long long)kernel.blocks);
        gt_record_text(&record, "file", kernel.file);
        gt_record_number(&record, "line", kernel.line);
        gt_record_text(&record, "name", kernel.name);
    }
    gt_record_write(&record);
    /* The process may be killed from now on, and a failure that it has printed must count. */
    fflush(stdout);
    busy_us = 0;
    recorded_at = counted_until;
    records++;
    is_stalled = false;
}

static void count_time(bool must_record)
{
    if (!gt_record_enabled() || (!must_record && !is_large()) ||
        atomic_flag_test_and_set(&is_taken))
        return;
    long long now = gt_os_microseconds();
    busy_us += now - counted_until;
    counted_until = now;
    if (must_record || now - recorded_at >= RECORD_INTERVAL_US)
        write_record(false);
    atomic_flag_clear(&is_taken);
}

static void write_stall(const char *name, const char *file, int line)
{
    gt_record record;
    gt_record_start(&record, "stall");
    gt_record_text(&record, "file", file);
    gt_record_number(&record, "line", line);
    gt_record_text(&record, "name", name);
    gt_record_write(&record);
}

void gt_sim_progress_begin_kernel(gt_sim_progress_kernel begun)
{
    kernel = begun;
    blocks_ended = 0;
    counted_until = gt_record_enabled() ? gt_os_microseconds() : 0;
}

void gt_sim_progress_begin_routine(bool may_be_long)
{
    gt_sim_progress_begin_kernel((gt_sim_progress_kernel){0});
    is_announced = may_be_long && gt_record_enabled() && is_large();
    if (is_announced)
        write_record(true);
}

void gt_sim_progress_end(bool is_last)
{
    count_time(is_last || is_announced);
    if (is_stalled && atomic_exchange(&is_stalled, false))
        write_stall(NULL, NULL, 0);
    is_announced = false;
    spent_before = gt_sim_budget_spent();
}

uint64_t gt_sim_progress_add_blocks(uint64_t blocks)
{
    if (blocks) {
        atomic_fetch_add_explicit(&blocks_ended, blocks, memory_order_relaxed);
        count_time(false);
    }
    return atomic_load_explicit(&records, memory_order_relaxed);
}

void gt_sim_progress_add_headway(void)
{
    count_time(false);
}

void gt_sim_progress_stall(const char *file, int line)
{
    if (kernel.name && gt_record_enabled() && !atomic_exchange(&is_stalled, true))
        write_stall(kernel.name, file ? file : kernel.file, file ? line : kernel.line);
}

void gt_sim_progress_restart(void)
{
    blocks_ended = 0;
}
