/* What device code has of the C and C++ libraries, mathematics aside. */
#include "core/output.h"
#include "gputest/abi.h"
#include "printf.h"
#include "protocol/causes.h"
#include "runtime/allocations.h"
#include "tables.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const gt_ptx_call *call;
    unsigned lane;
    uint64_t arguments;
} printing_lane;

/* A call with no arguments has no buffer, whatever its format asks for. */
static void read_argument(void *context, size_t offset, void *to, size_t size)
{
    const printing_lane *self = context;
    if (self->arguments)
        gt_ptx_read(self->call, self->lane, self->arguments + offset, to, size);
}

static char *read_string(void *context, uint64_t address)
{
    const printing_lane *self = context;
    return gt_ptx_read_string(self->call, self->lane, address);
}

static int print(const gt_ptx_call *call, unsigned lane)
{
    if (!GT_PTX_ARGUMENT(0, u64))
        return -1;
    printing_lane self = {call, lane, GT_PTX_ARGUMENT(1, u64)};
    char *format = read_string(&self, GT_PTX_ARGUMENT(0, u64));
    gt_ptx_printed printed =
        gt_ptx_printf(format, &(gt_ptx_printf_source){read_argument, read_string, &self});
    free(format);
    if (printed.text)
        gt_sim_output_add(gt_ptx_caller_of(call, lane).block_number, printed.text, printed.length);
    return printed.arguments;
}

static void run_vprintf(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        call->results->s32[lane] = print(call, lane);
}

static void run_malloc(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        call->results->u64[lane] = (uintptr_t)gt_sim_malloc(GT_PTX_ARGUMENT(0, u64));
}

static void run_free(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        void *pointer = GT_PTX_POINTER(0);
        if (pointer && !gt_sim_release(GT_SIM_HEAP_MEMORY, pointer))
            gt_ptx_stop(call->warp, lane,
                        &(gt_sim_outcome){GT_SIM_FAULTED, cudaErrorLaunchFailure, GT_CAUSE_CRASH,
                                          .what = "free of what no kernel's malloc returned, or "
                                                  "of what was freed already"});
    }
}

static void run_assertfail(const gt_ptx_call *call)
{
    unsigned lane = (unsigned)__builtin_ctz(call->mask), line = GT_PTX_ARGUMENT(2, u32);
    char *condition = gt_ptx_read_string(call, lane, GT_PTX_ARGUMENT(0, u64));
    char *file = gt_ptx_read_string(call, lane, GT_PTX_ARGUMENT(1, u64));
    char *function = gt_ptx_read_string(call, lane, GT_PTX_ARGUMENT(3, u64));
    gt_ptx_caller at = gt_ptx_caller_of(call, lane);
    /* In a GPU's words, which scripts look for. */
    fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
            file, line, function, at.block.x, at.block.y, at.block.z, at.thread.x, at.thread.y,
            at.thread.z, condition);
    gt_sim_outcome outcome = {GT_SIM_FAULTED, cudaErrorAssert, .cause = GT_CAUSE_DEVICE_ASSERT};
    snprintf(outcome.what, sizeof outcome.what, "assertion '%s' failed", condition);
    free(condition);
    free(file);
    free(function);
    gt_ptx_stop(call->warp, lane, &outcome);
}

static void run_pure_virtual(const gt_ptx_call *call)
{
    (void)call;
    gt_sim_fault(cudaErrorLaunchFailure, GT_CAUSE_CRASH, "call of a pure virtual function");
}

const gt_ptx_builtin gt_ptx_libc_builtins[] = {
    {"vprintf", "4:88", .run = run_vprintf},
    {"malloc", "8:8", .run = run_malloc},
    {"free", ":8", .run = run_free},
    {"gt_sim_device_malloc", "8:8", .run = run_malloc},
    {"gt_sim_device_free", ":8", .run = run_free},
    {"__assertfail", ":88488", .run = run_assertfail},
    {"__cxa_pure_virtual", ":", .run = run_pure_virtual},
    {0},
};
