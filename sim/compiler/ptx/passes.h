/* clang's command lines. Each side of a file is first made into unoptimised IR, which we edit, and
 * that is then compiled. */
#pragma once

#include "clang.h"
#include "sources.h"

typedef enum { GT_HOST_SIDE, GT_DEVICE_SIDE } gt_side;

typedef struct {
    gt_driver *driver;
    const gt_clang *clang;
    gt_input source;
    gt_strings host_flags;    /* those of the host compiler's that clang is given */
    gt_strings dialect_flags; /* for code that clang refuses otherwise */
    const char *cccl;         /* its folder, or NULL */
    bool is_trial;
} gt_passes;

gt_passes gt_passes_plan(gt_driver *driver, const gt_clang *clang, gt_input source);
gt_sources gt_passes_sources(const gt_passes *passes);
/* Such as "sm_90a". */
const char *gt_passes_target(const gt_passes *passes);

/* Reads the source file; the caller adds what to make of it. */
gt_strings gt_passes_reading(const gt_passes *passes, gt_side side);
/* Makes that write unoptimised IR. `placeholder` is a file to embed as device code. */
void gt_passes_add_ir_flags(const gt_passes *passes, gt_side side, const char *placeholder,
                            gt_strings *command);

/* The caller adds the output. */
gt_strings gt_passes_optimizing(const gt_passes *passes, const char *device_ir);
gt_strings gt_passes_writing_ptx(const gt_passes *passes, const char *optimized_ir);
gt_strings gt_passes_writing_object(const gt_passes *passes, const char *host_ir);
