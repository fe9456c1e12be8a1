#include "kernels.h"

#include "compile/compile.h"
#include "core/lock.h"
#include "core/report.h"
#include "coverage/coverage.h"
#include "link/link.h"
#include "lower/symbols.h"
#include "machine/grid.h"
#include "protocol/causes.h"
#include "runtime/debugger.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    gt_sim_kernel kernel;
    gt_ptx_function *function;
    gt_ptx_compiled compiled;
    const gt_ptx_program *slower; /* NULL until a checked launch needs it */
} entry;

static gt_ptx_compiled compiled_form(const gt_sim_kernel *kernel)
{
    entry *e = (entry *)kernel->entry;
    gt_sim_lock();
    if (!e->compiled.program || gt_ptx_is_stale(&e->compiled)) {
        e->compiled = gt_ptx_compile(e->function, false);
        e->slower = NULL;
        e->kernel.static_shared = e->compiled.program->static_shared;
        e->kernel.never_spins = !e->compiled.program->polls_memory;
        e->kernel.file = e->compiled.location->file;
        e->kernel.line = e->compiled.location->line;
    }
    gt_ptx_compiled compiled = e->compiled;
    gt_sim_unlock();
    return compiled;
}

static const gt_ptx_program *slower_form(const gt_sim_kernel *kernel)
{
    entry *e = (entry *)kernel->entry;
    gt_sim_lock();
    if (!e->slower)
        e->slower = gt_ptx_compile(e->function, true).program;
    gt_sim_unlock();
    return e->slower;
}

static void prepare(const gt_sim_kernel *kernel)
{
    compiled_form(kernel);
}

bool gt_ptx_kernel_check(const gt_sim_kernel *kernel, gt_ptx_error *error)
{
    *error = compiled_form(kernel).error;
    return !error->at.line;
}

/* NULL if the module was built without coverage. */
static gt_sim_coverage *coverage_of(const gt_ptx_module *module)
{
    static gt_ptx_pool pool;
    static gt_ptx_map units;
    gt_ptx_key key = gt_ptx_number_key((uintptr_t)module);
    gt_sim_lock();
    gt_sim_coverage *unit = gt_ptx_map_find(&units, key);
    const char *layout = unit ? NULL : gt_ptx_option(module, "coverage");
    if (layout)
        gt_ptx_map_set(&units, &pool, key, unit = gt_sim_coverage_open(layout));
    gt_sim_unlock();
    return unit;
}

static void add_to_coverage(const gt_ptx_program *program, const uint64_t *counts)
{
    const gt_ptx_module *module = NULL;
    uint64_t *totals = NULL;
    size_t size = 0;
    for (size_t i = 0; i < program->counter_count; i++) {
        if (program->counters[i].module != module) {
            gt_sim_coverage *unit = coverage_of(module = program->counters[i].module);
            totals = unit ? gt_sim_coverage_counters(unit) : NULL;
            size = unit ? gt_sim_coverage_size(unit) : 0;
        }
        if (program->counters[i].number < size)
            totals[program->counters[i].number] += counts[i];
    }
}

/* ptxas refuses such a kernel, unless its target is one architecture alone, as sm_90a is. */
static bool has_too_much_shared(const gt_sim_kernel *kernel, gt_sim_outcome *outcome)
{
    const char *target = ((const entry *)kernel->entry)->function->symbol->module->target;
    size_t most = strchr(target, 'a') ? GT_SIM_MAX_SHARED : GT_SIM_DEFAULT_SHARED;
    if (kernel->static_shared <= most)
        return false;
    *outcome = (gt_sim_outcome){GT_SIM_FAULTED, cudaErrorInvalidPtx,
                                .cause = GT_CAUSE_LAUNCH_CONFIG_INVALID};
    snprintf(outcome->what, sizeof outcome->what,
             "the kernel has %zu bytes of __shared__ variables, and nvcc allows %zu for %s; use "
             "dynamic shared memory for more",
             kernel->static_shared, most, target);
    return true;
}

static void run(const gt_sim_grid *grid, gt_sim_outcome *outcome)
{
    const gt_ptx_program *program = compiled_form(grid->kernel).program;
    if (!has_too_much_shared(grid->kernel, outcome))
        gt_ptx_grid_run(grid, program, slower_form, add_to_coverage, outcome);
    gt_sim_debugger_show_fault(grid, outcome);
}

static const gt_sim_engine engine = {"ptx", run, gt_ptx_grid_stop, gt_ptx_grid_charge,
                                     .prepare = prepare};

const char *gt_ptx_kernel_symbol(const gt_sim_kernel *kernel)
{
    return kernel->engine == &engine ? ((const entry *)kernel->entry)->function->symbol->name
                                     : NULL;
}

static int product_of(const uint32_t extent[3])
{
    uint64_t product = (uint64_t)extent[0] * extent[1] * extent[2];
    return product < GT_SIM_MAX_BLOCK_THREADS ? (int)product : GT_SIM_MAX_BLOCK_THREADS;
}

const gt_sim_kernel *gt_ptx_kernel_open(gt_ptx_function *function)
{
    gt_ptx_module *module = function->symbol->module;
    entry *e = GT_PTX_NEW(&module->pool, entry, 1);
    gt_sim_parameter *parameters =
        GT_PTX_NEW(&module->pool, gt_sim_parameter, function->parameter_count);
    for (size_t i = 0; i < function->parameter_count; i++)
        parameters[i] =
            (gt_sim_parameter){gt_ptx_parameter_offset(function, function->parameters[i]),
                               function->parameters[i]->size};
    const char *code = gt_ptx_option(module, "code");
    e->function = function;
    e->kernel = (gt_sim_kernel){
        .engine = &engine,
        .entry = e,
        .name = function->plain_name,
        .max_threads = product_of(function->required_threads[0] ? function->required_threads
                                                                : function->max_threads),
        .code = code ? code : "",
        .cluster = {function->cluster[0], function->cluster[1], function->cluster[2]},
        .has_clusters = true,
        .is_triton = gt_ptx_option(module, "triton") != NULL,
        .parameters = parameters,
        .parameter_count = function->parameter_count,
        .parameter_size = gt_ptx_parameter_offset(function, NULL),
    };
    return &e->kernel;
}

static void refuse(const gt_sim_grid *grid, gt_sim_outcome *outcome)
{
    *outcome = (gt_sim_outcome){.ending = GT_SIM_UNSUPPORTED};
    snprintf(outcome->what, sizeof outcome->what, "%s", (const char *)grid->kernel->entry);
}

const gt_sim_kernel *gt_ptx_kernel_refused(const char *name, const char *why)
{
    static const gt_sim_engine refusing = {"ptx", .run = refuse, .refuses = true};
    gt_sim_kernel *kernel = gt_sim_alloc(sizeof *kernel);
    *kernel = (gt_sim_kernel){&refusing, why, name, .code = ""};
    return kernel;
}
