/* Makes LLVM's PTX into the module that the engine loads. */
#pragma once

#include "frames.h"

/* Our headers define as annotations the keywords that some clang lacks. */
typedef struct {
    gt_strings managed; /* the names of the __managed__ variables */
    gt_map directives;  /* for the kernels that have __cluster_dims__, by name */
} gt_annotations;

typedef struct {
    const char *target; /* such as "sm_90a" */
    gt_strings pragmas; /* each without its "gputest " */
    gt_annotations annotations;
    gt_frames *frames;
} gt_module_facts;

/* Removes them from unoptimised device code. */
gt_annotations gt_module_take_annotations(gt_ir *ir);

/* Keeps the inline members of an `extern template`, in unoptimised device code. clang expects them
 * of the file that instantiates it, which may have no device code. */
void gt_module_keep_inline_functions(gt_ir *ir);

char *gt_module_finish(gt_arena *arena, const char *ptx, const gt_module_facts *facts);
