#include "launch_errors.h"

#include "core/lock.h"
#include "cuda_runtime_api.h"
#include "findings.h"
#include "streams/origins.h"

static struct {
    cudaError_t error; /* 0 if the program has read the last */
    gt_sim_grid grid;
    unsigned step;
} failed;

void gt_sim_launch_errors_add(const gt_sim_grid *grid, cudaError_t error)
{
    gt_sim_lock();
    if (!failed.error) {
        failed.error = error;
        failed.grid = *grid;
        failed.step = gt_sim_findings_next_step();
        gt_sim_findings_next_step();
    }
    gt_sim_unlock();
}

void gt_sim_launch_errors_clear(void)
{
    gt_sim_lock();
    failed.error = cudaSuccess;
    gt_sim_unlock();
}

static const char *reason(void)
{
    dim3 blocks = failed.grid.blocks, threads = failed.grid.threads;
    uint64_t size = (uint64_t)threads.x * threads.y * threads.z;
    int bound = failed.grid.kernel->max_threads;
    if (failed.error != cudaErrorInvalidValue)
        return cudaGetErrorString(failed.error);
    if (!size || !blocks.x || !blocks.y || !blocks.z)
        return "a size is 0";
    if (size > GT_SIM_MAX_BLOCK_THREADS || threads.z > 64)
        return "a block may have 1024 threads, and 64 in z";
    if (bound && size > (uint64_t)bound)
        return "the block is larger than the kernel's __launch_bounds__";
    if (blocks.x > INT32_MAX || blocks.y > UINT16_MAX || blocks.z > UINT16_MAX)
        return "a grid may have 2147483647 blocks in x, and 65535 in y and z";
    return "more than 49152 bytes of shared memory need cudaFuncSetAttribute, and have a limit";
}

void gt_sim_launch_errors_report(void)
{
    const gt_sim_grid *grid = &failed.grid;
    gt_sim_finding *finding =
        failed.error ? gt_sim_finding_open(GT_SIM_UNCHECKED_LAUNCH,
                                           gt_sim_origin_place(grid->origin), (gt_sim_place){0})
                     : NULL;
    if (finding) {
        gt_sim_finding_set_step(finding, failed.step);
        gt_sim_finding_say(finding,
                           "kernel '%s' never ran, and the program never read the error, %s",
                           grid->kernel->name, cudaGetErrorName(failed.error));
        gt_sim_finding_say(finding,
                           "grid (%u,%u,%u), block (%u,%u,%u), %zu bytes of shared memory: %s",
                           grid->blocks.x, grid->blocks.y, grid->blocks.z, grid->threads.x,
                           grid->threads.y, grid->threads.z, grid->shared, reason());
        gt_sim_finding_close(finding, "call cudaGetLastError() after each launch: "
                                      "cudaDeviceSynchronize() does not report this");
    }
    failed.error = cudaSuccess;
}
