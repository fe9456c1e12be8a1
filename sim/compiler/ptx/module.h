/* Makes LLVM's PTX into the module that the engine loads. */
#pragma once

#include "frames.h"

typedef struct {
    const char *target; /* such as "sm_90a" */
    gt_strings pragmas; /* each without its "gputest " */
    gt_strings managed; /* the names of the __managed__ variables */
    gt_frames *frames;
} gt_module_facts;

/* The __managed__ variables that unoptimised device code defines. */
gt_strings gt_module_managed_variables(const gt_ir *ir);

char *gt_module_finish(gt_arena *arena, const char *ptx, const gt_module_facts *facts);
