#include "reductions.h"

#include "core/report.h"

#include <stdlib.h>

enum { MOST_INSTRUCTIONS = 1 << 12, MOST_LANES = 1 << 16 };

typedef struct gt_ptx_reduction_log {
    size_t instruction_count, lane_count;
    struct {
        const gt_ptx_instruction *in;
        gt_ptx_reducer *reduce;
        size_t count;
    } instructions[MOST_INSTRUCTIONS];
    gt_ptx_reduction lanes[MOST_LANES];
} reduction_log;

/* Returns false if the run has stopped. */
static bool wait_for_turn(const gt_ptx_worker *worker)
{
    gt_ptx_run *run = worker->run;
    for (;;) {
        unsigned seen = run->turn_passed.count;
        if (run->stopped || run->turn == worker->batch.first)
            return !run->stopped;
        gt_sim_eventcount_wait(&run->turn_passed, seen, 0);
    }
}

static void apply(gt_ptx_worker *worker)
{
    reduction_log *log = worker->reductions;
    bool has_turn = wait_for_turn(worker);
    if (!log)
        return;
    const gt_ptx_reduction *lanes = log->lanes;
    for (size_t i = 0; has_turn && i < log->instruction_count;
         lanes += log->instructions[i++].count)
        log->instructions[i].reduce(log->instructions[i].in, lanes, log->instructions[i].count);
    log->instruction_count = log->lane_count = 0;
}

gt_ptx_reduction *gt_ptx_reductions_add(gt_ptx_worker *worker, const gt_ptx_instruction *in,
                                        gt_ptx_reducer *reduce, unsigned count)
{
    reduction_log *log = worker->reductions;
    if (!log) {
        log = worker->reductions = gt_sim_realloc(NULL, sizeof *log);
        log->instruction_count = log->lane_count = 0;
    }
    if (log->instruction_count == MOST_INSTRUCTIONS || log->lane_count + count > MOST_LANES)
        apply(worker);
    size_t last = log->instruction_count - 1;
    if (!log->instruction_count || log->instructions[last].in != in) {
        last = log->instruction_count++;
        log->instructions[last].in = in;
        log->instructions[last].reduce = reduce;
        log->instructions[last].count = 0;
    }
    log->instructions[last].count += count;
    log->lane_count += count;
    return &log->lanes[log->lane_count - count];
}

void gt_ptx_reductions_end_batch(gt_ptx_worker *worker)
{
    apply(worker);
    worker->run->turn = worker->batch.end;
    gt_sim_eventcount_advance(&worker->run->turn_passed);
}

void gt_ptx_reductions_close(gt_ptx_worker *worker)
{
    free(worker->reductions);
    worker->reductions = NULL;
    gt_sim_eventcount_advance(&worker->run->turn_passed);
}
