/* Runs PTX text in unit tests, on the test's own memory. */
#pragma once

#include "runtime/engine.h"

typedef struct {
    unsigned blocks, threads; /* 0 stands for 1 */
    unsigned cluster;         /* blocks in each, or 0 */
    size_t shared;
    const char *outside; /* what stands before the kernel; may be NULL */
    const void *in;
    void *out;
} gt_ptx_trial;

/* A module whose kernel `k` has `body`. Ten each of %p, %h (16 bits), %r, %f, %d (64 bits) and %q
 * (128 bits) are declared. %in and %out are the two pointers, %t is %tid.x, %i the thread's number
 * in the grid, and %mine the address of word %i of the output. */
const char *gt_ptx_test_module(const char *outside, const char *body);
/* Loads a module, which must parse, and launches its kernel `k`. */
gt_sim_outcome gt_ptx_test_launch(const char *module, gt_ptx_trial trial);
/* The two together. */
gt_sim_outcome gt_ptx_test_try(const char *body, gt_ptx_trial trial);
/* The same, for a kernel that must finish. */
void gt_ptx_test_run(const char *body, gt_ptx_trial trial);
