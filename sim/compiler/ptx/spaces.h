/* Execution spaces, where nvcc's rules differ from clang's. nvcc refuses a call across them only in
 * code that it generates, and takes a function's declarations together. */
#pragma once

#include "diagnostics.h"
#include "drafts.h"

/* Mends use this macro. Define it to take any arguments, and to give nothing. */
#define GT_SPACES_DISCARD "GT_SIM_DISCARD"

typedef struct {
    const char *toolkit; /* what is declared there may be for one side only in our headers */
    bool is_device_side, is_relocatable, relaxes_constexpr;
} gt_spaces_rules;

typedef struct {
    bool on_this_side; /* code of the side being compiled uses what is the other's */
    bool once_widened; /* so does a function that gt_spaces_mend has given __host__ */
} gt_crossings;

gt_crossings gt_spaces_crossings(gt_drafts *drafts, gt_diagnostics errors, gt_spaces_rules rules);

/* A __device__ function that calls the host is given __host__ too. clang then refuses it only if it
 * is used. The caller commits the edits. Returns whether any of them
 * suits only this side. */
bool gt_spaces_mend(gt_drafts *drafts, gt_diagnostics errors, gt_spaces_rules rules);
