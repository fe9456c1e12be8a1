#include "script.h"

#include "core/host.h"
#include "core/report.h"
#include "findings.h"
#include "lanes.h"
#include "runtime/observer.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 128, GAP = 1024 };

static script_result result;
static unsigned char *global, shared[SCRIPT_BLOCKS][GAP + SCRIPT_BYTES + GAP];
static gt_sim_location locations[MOST_STEPS];
static gt_sim_site sites[MOST_STEPS];
static gt_sim_checked_block *blocks[SCRIPT_BLOCKS];

static bool changes(const gt_sim_access *access, unsigned lane, const void *bytes)
{
    const script_step *step = access->context;
    (void)lane;
    for (size_t i = 0; i < access->size; i++) {
        if (!step->value || ((const unsigned char *)bytes)[i] != step->value)
            return true;
    }
    return false;
}

static bool agree(const gt_sim_access *access, unsigned lane, unsigned other)
{
    (void)lane, (void)other;
    return ((const script_step *)access->context)->value;
}

static void write_memory(const script_step *step, const gt_sim_access *access)
{
    GT_SIM_EACH_LANE(lane, access->by.mask) {
        unsigned char *bytes = (unsigned char *)gt_sim_lane_address(access, lane);
        for (size_t i = 0; i < access->size; i++)
            bytes[i] = step->op == ATOMIC ? bytes[i] + 1 : step->value ? step->value : 0xEE;
    }
}

static void access_memory(const script_step *step, const gt_sim_lanes *by)
{
    unsigned owner = step->remote ? 0 : step->block;
    uint64_t offsets[GT_SIM_WARP_SIZE];
    gt_sim_access access = {
        *by,
        step->shared ? blocks[owner] : NULL,
        .stage = step->stage,
        .size = step->size ? step->size : 4,
        .base = (uintptr_t)(step->shared ? shared[owner] + GAP : global) + (uintptr_t)step->at,
        .offsets = offsets,
        .changes = changes,
        .agree = agree,
        .context = step,
    };
    access.shape = !step->stride                      ? GT_SIM_UNIFORM
                   : step->stride == (int)access.size ? GT_SIM_CONTIGUOUS
                                                      : GT_SIM_SCATTERED;
    for (int lane = 0; lane < GT_SIM_WARP_SIZE; lane++)
        offsets[lane] = (uint64_t)(int64_t)lane * (uint64_t)step->stride;
    uint32_t unwritten = gt_sim_emit_access(&access);
    if (unwritten && !step->drops_value)
        gt_sim_emit_undefined_use(by, gt_sim_undefined_load(&access, gt_sim_first_lane(unwritten)));
    if (step->op != LOAD && step->stage != GT_SIM_ISSUED && !gt_sim_must_restart())
        write_memory(step, &access);
}

static void shuffle(const script_step *step, const gt_sim_lanes *by)
{
    uint32_t masks[GT_SIM_WARP_SIZE], sources[GT_SIM_WARP_SIZE];
    for (int lane = 0; lane < GT_SIM_WARP_SIZE; lane++) {
        masks[lane] = step->members ? step->members : by->mask;
        sources[lane] = (uint32_t)step->at;
    }
    gt_sim_emit_warp_masks(by, by->mask, masks, sources, false);
    gt_sim_emit_warp_exchange(by);
}

static void play(const script_step *step, const gt_sim_site *site)
{
    gt_sim_lanes by = {blocks[step->block], step->warp, step->lanes ? step->lanes : 1, site, NULL};
    gt_sim_checked_block *owner = step->remote ? blocks[0] : by.block;
    switch (step->op) {
    case LOAD:
    case STORE:
    case ATOMIC:
        access_memory(step, &by);
        break;
    case FENCE:
        gt_sim_emit_fence(&by);
        break;
    case ARRIVE_AT_BARRIER:
        gt_sim_emit_barrier_arrival(&by);
        break;
    case BARRIER:
        gt_sim_emit_barrier_release(by.block);
        break;
    case GRID_BARRIER:
        gt_sim_emit_grid_barrier_release();
        break;
    case WARP_BARRIER:
        gt_sim_emit_warp_barrier(&by);
        break;
    case SHUFFLE:
        shuffle(step, &by);
        break;
    case ARRIVE:
        gt_sim_emit_arrive(&by, owner, (uintptr_t)step->at);
        break;
    case PHASE_END:
        gt_sim_emit_phase_end(owner, (uintptr_t)step->at);
        break;
    case WAIT:
        gt_sim_emit_wait(&by, owner, (uintptr_t)step->at);
        break;
    case RETURN:
        gt_sim_emit_exit(&by, by.mask);
        break;
    case FALL_OFF:
        gt_sim_emit_exit(&by, 0);
        break;
    case BLOCK_END:
        gt_sim_emit_block_end(by.block);
        break;
    }
}

static void make_sites(const script_step *steps)
{
    for (int i = 0; steps[i].op; i++) {
        const script_step *step = &steps[i];
        ck_assert_int_lt(i, MOST_STEPS);
        locations[i] = (gt_sim_location){"/project/kernel.cu", .line = i + 1};
        sites[i] = (gt_sim_site){&locations[i],
                                 step->op == STORE    ? GT_SIM_STORE
                                 : step->op == ATOMIC ? GT_SIM_ATOMIC
                                                      : GT_SIM_LOAD,
                                 step->order, step->scope,
                                 .flags = step->flags | (step->stage ? GT_SIM_SITE_ASYNC : 0)};
        if (!step->order && step->op >= ATOMIC)
            sites[i].order = step->op == FENCE ? GT_SIM_SEQ_CST : GT_SIM_RELAXED;
    }
}

/* The workers take turns on this one thread. */
static void run_launch(const script_step *steps, script_options options)
{
    static const gt_sim_shared_variable variable = {GAP, .size = SCRIPT_BYTES};
    static struct known_kernel {
        gt_sim_kernel kernel;
        struct known_kernel *earlier;
    } * last; /* what the checkers learn of a kernel must not carry over */
    last = gt_sim_duplicate(&(struct known_kernel){{.name = "k"}, last}, sizeof *last);
    gt_sim_grid grid = {&last->kernel, .blocks = {SCRIPT_BLOCKS, 1, 1},
                        .threads = {SCRIPT_WARPS * GT_SIM_WARP_SIZE, 1, 1}};
    gt_sim_checked_launch launch = {&grid, &variable, 1, .workers = 2,
                                    .can_restart = !options.is_final};
    gt_sim_outcome outcome = {.ending = GT_SIM_FINISHED};
    gt_sim_attempt attempt = gt_sim_emit_launch_begin(&launch);
    do {
        result.attempts++;
        result.last_workers = attempt.workers;
        for (unsigned i = 0; i < SCRIPT_BLOCKS; i++)
            blocks[i] =
                gt_sim_emit_block_begin(options.is_cluster ? 0 : i % attempt.workers, i, shared[i],
                                        options.is_cluster && i ? blocks[0] : NULL);
        for (int i = 0; steps[i].op && !gt_sim_must_restart(); i++)
            play(&steps[i], &sites[steps[i].line ? steps[i].line - 1 : i]);
    } while (gt_sim_emit_launch_end(&outcome, &attempt));
}

static void summarise(void)
{
    for (const char *at = result.text; (at = strstr(at, "/project/kernel.cu:")); at++) {
        char severity[16], cause[32];
        size_t length = strlen(result.summary);
        if ((at == result.text || at[-1] == '\n') &&
            sscanf(strchr(at, ' '), " %15[a-z]: %31[a-z-]:", severity, cause) == 2 &&
            strcmp(severity, "note") != 0)
            snprintf(result.summary + length, sizeof result.summary - length, "%s%s %s %ld",
                     length ? "; " : "", severity, cause, strtol(strchr(at, ':') + 1, NULL, 10));
    }
}

/* The checks would end a program that has had an error with a status of their own. */
static void pass(void)
{
    gt_sim_exit_now(0);
}

const script_result *script_run(const script_step *steps, script_options options)
{
    static bool has_started;
    gt_sim_checks_start();
    if (!has_started)
        atexit(pass);
    has_started = true;
    gt_sim_checks->give(global);
    global = gt_sim_checks->take(GT_SIM_DEVICE_MEMORY, SCRIPT_BYTES);
    if (!options.is_unwritten)
        gt_sim_checks->wrote(global, NULL, SCRIPT_BYTES);
    if (options.is_freed)
        gt_sim_checks->give(global);
    result = (script_result){.global = global};
    make_sites(steps);

    FILE *printed = freopen("findings.txt", "w+", stderr);
    ck_assert_ptr_nonnull(printed);
    run_launch(steps, options);
    gt_sim_findings_end_case();
    rewind(printed);
    result.text[fread(result.text, 1, sizeof result.text - 1, printed)] = '\0';
    summarise();
    if (options.is_freed)
        global = NULL;
    return &result;
}
