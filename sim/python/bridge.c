#include "bridge.h"

#include "checks/events.h"
#include "checks/host_writes.h"
#include "checks/regions.h"
#include "core/lock.h"
#include "core/report.h"
#include "protocol/jit.h"
#include "runs.h"
#include "runtime/observer.h"
#include "runtime/stream_state.h"
#include "runtime/streams.h"

#include <stdlib.h>
#include <string.h>

enum { OPERAND_WORDS = sizeof(gt_python_operand) / sizeof(int64_t) };

void gt_python_start(gt_sim_script_locator *locate)
{
    const char *wants_checks = getenv(GT_JIT_CHECKS_VARIABLE);
    if (wants_checks && *wants_checks == '1')
        gt_sim_checks_start();
    gt_sim_host_writes_distrust();
    gt_sim_script_follow(locate);
}

const gt_sim_script_line *gt_python_line(const char *file, int line)
{
    gt_sim_script_line made = {gt_sim_duplicate(file, strlen(file) + 1), line};
    return gt_sim_duplicate(&made, sizeof made);
}

typedef struct {
    gt_python_operand is;
    gt_python_view view;
} operand;

/* Moves `*at` past it. */
static operand read_operand(const int64_t **at)
{
    operand read;
    memcpy(&read.is, *at, sizeof read.is);
    read.view = (gt_python_view){read.is.start, (size_t)read.is.element_size, (size_t)read.is.rank,
                                 *at + OPERAND_WORDS};
    *at += OPERAND_WORDS + 2 * read.is.rank;
    return read;
}

/* This spares a look at each element of a strided view. */
static bool is_in_written_tensor(const operand *each)
{
    gt_sim_lock();
    const gt_sim_region *region = gt_sim_region_near((uintptr_t)each->is.start);
    bool is_written = region && region->kind == GT_SIM_DEVICE_MEMORY && !region->unwritten;
    gt_sim_unlock();
    return is_written;
}

static void check_written(void *name, char *start, size_t size)
{
    gt_sim_checks->operand(
        &(gt_sim_operand_use){GT_SIM_OPERATOR_COMPUTES_FROM, name, "input", start, .size = size});
}

static bool check_operand(const char *name, const operand *each)
{
    gt_sim_operand_use whole = {each->is.use & GT_PYTHON_WRITES ? GT_SIM_WRITES_WITHIN
                                                                : GT_SIM_READS_WITHIN,
                                name, each->is.use & GT_PYTHON_WRITES ? "output" : "input",
                                each->is.start, .size = gt_python_view_span(each->view)};
    if (gt_sim_checks->operand(&whole))
        return false;
    if (each->is.use & GT_PYTHON_COMPUTES && !is_in_written_tensor(each))
        gt_python_view_each_run(each->view, check_written, (void *)name);
    return true;
}

gt_python_readiness gt_python_await(cudaStream_t stream)
{
    if (gt_sim_stream_check(stream))
        return GT_PYTHON_CUDA_ERROR;
    if (gt_sim_stream_is_capturing(stream))
        return GT_PYTHON_CAPTURING;
    gt_sim_vclock pending = gt_sim_stream_order_pending(gt_sim_stream_order_of(stream));
    gt_sim_queue_finish(&pending);
    gt_sim_vclock_clear(&pending);
    return GT_PYTHON_READY;
}

/* A default stream belongs to the current device. Returns the device that was current. */
static int swap_device(int device)
{
    int before = gt_sim_current_device();
    gt_sim_set_current_device(device);
    return before;
}

gt_python_readiness gt_python_operator_begin(const char *name, const gt_sim_script_line *line,
                                             int device, cudaStream_t stream,
                                             const int64_t *operands, size_t words)
{
    gt_sim_script_set((gt_sim_script_caller){line, .is_direct = true});
    int before = swap_device(device);
    gt_python_readiness readiness = gt_python_await(stream);
    swap_device(before);
    for (const int64_t *at = operands; gt_sim_checks && !readiness && at < operands + words;) {
        operand each = read_operand(&at);
        readiness = check_operand(name, &each) ? GT_PYTHON_READY : GT_PYTHON_BAD_OPERAND;
    }
    return readiness;
}

static void declare_page(void *is_write, uintptr_t page, uint64_t *bits)
{
    gt_sim_work_checks->use_in_page(page, bits, *(bool *)is_write);
}

static void mark_written(void *unused, char *start, size_t size)
{
    (void)unused;
    gt_sim_checks->wrote(start, NULL, size);
}

static void declare_use(const operand *each)
{
    bool is_write = each->is.use & GT_PYTHON_WRITES;
    if (!each->view.rank)
        gt_sim_work_uses(each->is.start, each->view.element_size, is_write);
    else if (gt_sim_work_checks)
        gt_python_view_each_page(each->view, declare_page, &is_write);
    if (is_write && !is_in_written_tensor(each))
        gt_python_view_each_run(each->view, mark_written, NULL);
}

/* `data` has the number of words, and then the words. */
static void declare_uses(const void *data)
{
    const int64_t *at = (const int64_t *)data + 1, *end = at + at[-1];
    while (gt_sim_checks && at < end) {
        operand each = read_operand(&at);
        declare_use(&each);
    }
}

static void submit(const char *name, cudaStream_t stream, const int64_t *operands, size_t words)
{
    size_t size = (words + 1) * sizeof *operands;
    int64_t *data = gt_sim_alloc(size);
    data[0] = (int64_t)words;
    memcpy(data + 1, operands, words * sizeof *operands);
    gt_sim_submit(stream, (gt_sim_work){GT_SIM_LIBRARY_WORK, .call = {declare_uses, data, size,
                                                                      name, .is_uncounted = true}});
    free(data);
}

void gt_python_operator_end(const char *name, int device, cudaStream_t stream,
                            const int64_t *operands, size_t words)
{
    for (const int64_t *at = operands; at && at < operands + words;) {
        operand each = read_operand(&at);
        if (each.is.source)
            memcpy(each.is.start, each.is.source, gt_python_view_span(each.view));
    }
    int before = swap_device(device);
    if (operands)
        submit(name, stream, operands, words);
    swap_device(before);
    gt_sim_script_set((gt_sim_script_caller){0});
}
