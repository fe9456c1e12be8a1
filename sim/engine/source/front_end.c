#include "front_end.h"

#include "block_state.h"
#include "core/report.h"
#include "grid.h"
#include "runtime/launch.h"
#include "runtime/module.h"

#include <search.h>
#include <string.h>

/* More than the address, at which another library may be loaded later. */
typedef struct {
    const gt_sim_source_kernel *source;
    gt_sim_thread_loop *loop;
    const char *name;
    size_t parameter_size;
} kernel_key;

typedef struct {
    kernel_key key;
    gt_sim_entry entry;
    gt_sim_kernel kernel;
} known_kernel;

static void run_unchecked(const gt_sim_grid *grid, gt_sim_outcome *outcome)
{
    static const gt_sim_run_hooks hooks = {.warp = gt_sim_warp};
    gt_sim_grid_run(grid, &hooks, outcome);
}

void (*gt_sim_source_run)(const gt_sim_grid *, gt_sim_outcome *) = run_unchecked;

static void run(const gt_sim_grid *grid, gt_sim_outcome *outcome)
{
    gt_sim_source_run(grid, outcome);
}

static void charge(uint64_t steps)
{
    gt_sim_self.steps += steps;
}

static const gt_sim_engine engine = {"source", run, gt_sim_grid_stop, .charge = charge};

static int compare(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(kernel_key));
}

static known_kernel *make_kernel(kernel_key key)
{
    const gt_sim_source_kernel *source = key.source;
    known_kernel *known = gt_sim_alloc(sizeof *known);
    known->key = key;
    known->entry = (gt_sim_entry){key.loop, source->counted, source->optimized};
    known->kernel = (gt_sim_kernel){
        .engine = &engine,
        .entry = &known->entry,
        .name = source->name,
        .file = source->file,
        .line = source->line,
        .max_threads = source->max_threads,
        .code = source->code,
        .static_shared = source->static_shared ? *source->static_shared : 0,
        .parameter_size = key.parameter_size,
    };
    return known;
}

/* A rewritten kernel describes itself only when it is launched. */
static const gt_sim_kernel *handle_of(kernel_key key)
{
    static void *kernels;
    gt_sim_lock();
    known_kernel **found = tfind(&key, &kernels, compare);
    if (!found)
        found = tsearch(make_kernel(key), &kernels, compare);
    if (!found)
        gt_sim_fatal("out of memory");
    const gt_sim_kernel *kernel = &(*found)->kernel;
    gt_sim_unlock();
    return kernel;
}

void gt_sim_launch(const gt_sim_source_kernel *kernel, gt_sim_thread_loop *loop,
                   const void *arguments, size_t size)
{
    gt_sim_launch_configured(handle_of((kernel_key){kernel, loop, kernel->name, size}), arguments,
                             __builtin_return_address(0));
}

void gt_sim_add_module(int arch)
{
    gt_sim_module_register(&(gt_sim_module){.arch = arch});
}
