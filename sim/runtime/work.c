#include "work.h"

#include "allocations.h"
#include "core/budget.h"
#include "core/output.h"
#include "core/progress.h"
#include "core/report.h"
#include "core/script.h"
#include "debuginfo/places.h"
#include "device_limits.h"
#include "observer.h"
#include "protocol/causes.h"
#include "record/record.h"
#include "variables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_LAUNCH = 16, BYTES_PER_STEP = 256 };

/* Work that kernels have launched, in order. */
typedef struct deferred {
    gt_sim_work work;
    struct deferred *next;
} deferred;

static deferred *first_deferred, **deferred_end = &first_deferred;

size_t gt_sim_box_span(gt_sim_box box, struct cudaExtent extent)
{
    if (!extent.width)
        return 0;
    return (extent.depth - 1) * box.slice_pitch + (extent.height - 1) * box.pitch + extent.width;
}

static void keep_box(gt_sim_box *box)
{
    if (box->start)
        box->lifetime = gt_sim_work_checks->keep(box->start);
}

void gt_sim_work_keep(gt_sim_work *work)
{
    if (!gt_sim_work_checks)
        return;
    if (!work->origin)
        work->origin = gt_sim_origin_here();
    if (work->kind == GT_SIM_COPY_WORK) {
        keep_box(&work->copy.to);
        keep_box(&work->copy.from);
    } else if (work->kind == GT_SIM_FILL_WORK) {
        keep_box(&work->fill.to);
    } else if (work->kind == GT_SIM_HOST_WORK && work->call.argument) {
        work->call.lifetime = gt_sim_work_checks->keep(work->call.argument);
    }
}

/* The bytes that the work borrows or owns. */
static const void **payload(gt_sim_work *work, size_t *size)
{
    if (work->kind == GT_SIM_KERNEL_WORK) {
        *size = work->grid.parameter_size;
        return &work->grid.parameters;
    }
    if (work->kind == GT_SIM_COPY_WORK && work->copy.is_staged) {
        *size = gt_sim_box_span(work->copy.from, work->copy.extent);
        return (const void **)&work->copy.from.start;
    }
    if (work->kind != GT_SIM_LIBRARY_WORK && work->kind != GT_SIM_HOST_WORK &&
        work->kind != GT_SIM_RUNTIME_WORK)
        return NULL;
    *size = work->call.size;
    return &work->call.data;
}

static bool is_shared_with_host(const void *address)
{
    gt_sim_allocation found;
    return gt_sim_allocations_find(address, &found) && gt_sim_is_shared_with_host(found.kind);
}

bool gt_sim_work_points_to_host(const gt_sim_work *work)
{
    if (work->kind == GT_SIM_COPY_WORK)
        return is_shared_with_host(work->copy.to.start) ||
               is_shared_with_host(work->copy.from.start);
    if (work->kind == GT_SIM_FILL_WORK)
        return is_shared_with_host(work->fill.to.start);
    if (work->kind != GT_SIM_KERNEL_WORK && work->kind != GT_SIM_LIBRARY_WORK)
        return false;
    size_t size;
    const char *bytes = *payload((gt_sim_work *)work, &size);
    for (size_t at = 0; at + sizeof(void *) <= size; at += sizeof(void *)) {
        const void *word;
        memcpy(&word, bytes + at, sizeof word);
        if (is_shared_with_host(word))
            return true;
    }
    return false;
}

gt_sim_work gt_sim_work_copy(const gt_sim_work *work)
{
    gt_sim_work copy = *work;
    size_t size;
    const void **bytes = payload(&copy, &size);
    if (bytes)
        *bytes = gt_sim_duplicate(*bytes, size);
    return copy;
}

void gt_sim_work_close(gt_sim_work *work)
{
    size_t size;
    const void **bytes = payload(work, &size);
    if (bytes)
        free((void *)*bytes);
    work->kind = GT_SIM_NO_WORK;
}

static char *row_of(gt_sim_box box, size_t y, size_t z)
{
    return box.start + z * box.slice_pitch + y * box.pitch;
}

static void run_copy(const gt_sim_copy *copy)
{
    for (size_t z = 0; z < copy->extent.depth; z++) {
        for (size_t y = 0; y < copy->extent.height; y++) {
            char *to = row_of(copy->to, y, z), *from = row_of(copy->from, y, z);
            if (gt_sim_checks)
                gt_sim_checks->wrote(to, from, copy->extent.width);
            memmove(to, from, copy->extent.width);
        }
    }
}

static void fill_row(char *row, const gt_sim_fill *fill)
{
    uint16_t half = (uint16_t)fill->value;
    if (gt_sim_checks)
        gt_sim_checks->wrote(row, NULL, fill->extent.width);
    if (fill->element_size == 1) {
        memset(row, (int)fill->value, fill->extent.width);
        return;
    }
    for (size_t x = 0; x < fill->extent.width; x += fill->element_size)
        memcpy(row + x, fill->element_size == 2 ? (const void *)&half : &fill->value,
               fill->element_size);
}

static void run_fill(const gt_sim_fill *fill)
{
    for (size_t z = 0; z < fill->extent.depth; z++) {
        for (size_t y = 0; y < fill->extent.height; y++)
            fill_row(row_of(fill->to, y, z), fill);
    }
}

static void report_fault(const gt_sim_kernel *kernel, const gt_sim_outcome *outcome)
{
    char message[1024];
    snprintf(message, sizeof message, "%s in kernel '%s', block (%u,%u,%u), thread (%u,%u,%u)",
             outcome->what, kernel->name, outcome->block.x, outcome->block.y, outcome->block.z,
             outcome->thread.x, outcome->thread.y, outcome->thread.z);
    gt_sim_place caller = gt_sim_script_place(gt_sim_script_of_work);
    if (caller.file)
        snprintf(message + strlen(message), sizeof message - strlen(message),
                 "\ncalled from Python at %s:%d", gt_sim_place_name(caller), caller.line);
    gt_record_finding(true,
                      (gt_record_detail){outcome->cause, message, outcome->file, outcome->line});
    if (outcome->error != cudaErrorAssert) /* assert has printed its own message */
        fprintf(stderr, "%s:%d: error: %s\n", outcome->file, outcome->line, message);
}

/* Exit handlers may call the API, so the lock is released before the process ends. */
static _Noreturn void abandon_case(const gt_sim_kernel *kernel, const gt_sim_outcome *outcome)
{
    char what[256];
    gt_sim_unlock_work();
    gt_sim_output_flush();
    const gt_sim_script_line *script = gt_sim_script_of_work;
    if (outcome->ending == GT_SIM_UNSUPPORTED && !outcome->file && script)
        gt_sim_skip(GT_CAUSE_SIM_UNSUPPORTED, script->file, script->line, "kernel '%s': %s",
                    kernel->name, outcome->what);
    if (outcome->ending == GT_SIM_UNSUPPORTED)
        gt_sim_skip(GT_CAUSE_SIM_UNSUPPORTED, outcome->file, outcome->line, "%s", outcome->what);
    snprintf(what, sizeof what, "kernel '%s'", kernel->name);
    gt_sim_budget_exceeded(what, kernel->file, kernel->line);
}

static void run_kernel(const gt_sim_grid *grid)
{
    const gt_sim_kernel *kernel = grid->kernel;
    gt_sim_outcome outcome;
    if (kernel->engine->prepare)
        kernel->engine->prepare(kernel);
    if (!kernel->engine->refuses)
        gt_record_launch_by(kernel->engine->name, kernel->file);
    gt_sim_progress_begin_kernel(
        (gt_sim_progress_kernel){kernel->name, kernel->file, kernel->line,
                                 (uint64_t)grid->blocks.x * grid->blocks.y * grid->blocks.z});
    gt_sim_budget_charge(STEPS_PER_LAUNCH);
    uint64_t spent = gt_sim_budget_spent();
    kernel->engine->run(grid, &outcome);
    gt_sim_budget_end_launch(spent);
    gt_sim_progress_end(outcome.ending == GT_SIM_OVER_BUDGET);
    gt_sim_output_settle();
    if (outcome.ending == GT_SIM_FAULTED && !outcome.is_reported)
        report_fault(grid->kernel, &outcome);
    if (outcome.ending == GT_SIM_FAULTED)
        gt_sim_set_fault(outcome.error);
    else if (outcome.ending != GT_SIM_FINISHED)
        abandon_case(grid->kernel, &outcome);
}

/* Moving bytes counts towards the budget, but only a kernel is stopped by it. */
static void charge_bytes(struct cudaExtent extent)
{
    gt_sim_budget_charge(extent.width * extent.height * extent.depth / BYTES_PER_STEP);
}

static void run_routine(const gt_sim_work *work)
{
    if (work->kind == GT_SIM_COPY_WORK) {
        charge_bytes(work->copy.extent);
        run_copy(&work->copy);
    } else if (work->kind == GT_SIM_FILL_WORK) {
        charge_bytes(work->fill.extent);
        run_fill(&work->fill);
    } else if (work->kind == GT_SIM_LIBRARY_WORK) {
        work->call.run(work->call.data);
    } else if (work->kind == GT_SIM_FREE_WORK && work->memory.release) {
        work->memory.release(work->memory.pointer);
    }
}

static void run_on_device(const gt_sim_work *work, bool is_beside_kernel)
{
    if (gt_sim_sticky_error())
        return;
    if (work->kind == GT_SIM_LIBRARY_WORK)
        if (!work->call.is_uncounted)
            gt_record_launch();
    if (work->kind == GT_SIM_KERNEL_WORK) {
        run_kernel(&work->grid);
        gt_sim_limits_freeze_used(work->device);
    } else if (is_beside_kernel) {
        run_routine(work);
    } else {
        gt_sim_progress_begin_routine(work->kind == GT_SIM_LIBRARY_WORK);
        run_routine(work);
        gt_sim_progress_end(false);
    }
}

void gt_sim_work_defer(const gt_sim_work *work)
{
    deferred *added = gt_sim_alloc(sizeof *added);
    added->work = gt_sim_work_copy(work);
    gt_sim_lock();
    *deferred_end = added;
    deferred_end = &added->next;
    gt_sim_unlock();
}

/* A child grid's own launches run before its next sibling, which may depend on them. */
static void run_deferred(int device)
{
    while (first_deferred) {
        deferred *next = first_deferred, *rest = next->next;
        first_deferred = NULL;
        deferred_end = &first_deferred;
        next->work.device = device;
        run_on_device(&next->work, false);
        *deferred_end = rest;
        gt_sim_work_close(&next->work);
        free(next);
    }
    deferred_end = &first_deferred;
}

void gt_sim_work_run(const gt_sim_work *work, bool is_beside_kernel)
{
    if (work->kind == GT_SIM_HOST_WORK || work->kind == GT_SIM_RUNTIME_WORK) {
        work->call.run(work->call.data);
    } else if (is_beside_kernel) {
        run_on_device(work, true);
    } else {
        gt_sim_lock_work();
        gt_sim_variables_activate(work->device);
        run_on_device(work, false);
        run_deferred(work->device);
        gt_sim_unlock_work();
    }
}
