/* What gputest_sim calls through ctypes, besides the CUDA API. */
#pragma once

#include "core/script.h"
#include "driver_types.h"

#include <stdint.h>

/* Call it before anything is allocated. It starts the checks if the target has them. */
void gt_python_start(gt_sim_script_locator *locate);
/* Returns a line for the locator to give, with a copy of `file`. */
const gt_sim_script_line *gt_python_line(const char *file, int line);

/* An operator is work that a framework does on the CPU in the place of a kernel. Its operands are
 * a list of words. Each has these, followed by a size and a stride in elements for each dimension.
 */
typedef struct {
    int64_t use;
    char *start;
    const char *source; /* unless it is NULL, a dense operand is first copied from there */
    int64_t element_size, rank;
} gt_python_operand;

enum {
    GT_PYTHON_READS = 1,
    GT_PYTHON_COMPUTES = 2, /* each element that it reads has an effect on the result */
    GT_PYTHON_WRITES = 4,
};

typedef enum {
    GT_PYTHON_READY,
    GT_PYTHON_CAPTURING,
    GT_PYTHON_BAD_OPERAND, /* a finding has said why */
    GT_PYTHON_CUDA_ERROR,  /* which cudaGetLastError gives */
} gt_python_readiness;

/* Returns once the stream's earlier work has run, though the program does not count as having
 * waited for it. */
gt_python_readiness gt_python_await(cudaStream_t stream);
/* Does the same, and checks the operands. `name` must last until the process ends. */
gt_python_readiness gt_python_operator_begin(const char *name, const gt_sim_script_line *line,
                                             int device, cudaStream_t stream,
                                             const int64_t *operands, size_t words);
/* Follows each begin. Gives the operator its place in the stream, unless `operands` is NULL. */
void gt_python_operator_end(const char *name, int device, cudaStream_t stream,
                            const int64_t *operands, size_t words);
