/* The engine's side of builtin.h. */
#pragma once

#include "builtin.h"
#include "state.h"

enum { GT_PTX_MAX_BUILTIN_VALUES = 64 };

/* The `data` of the instruction. */
typedef struct {
    const gt_ptx_builtin *builtin;
    gt_sim_site reads, writes;
} gt_ptx_builtin_site;

gt_ptx_warp_function gt_ptx_run_builtin;
