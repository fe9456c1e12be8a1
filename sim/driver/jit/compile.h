/* NVRTC's work, which gputest-nvcc does on files in a temporary folder. */
#pragma once

#include "options.h"

typedef struct {
    const char *name, *text;
    gt_rtc_strings headers, header_names, expressions;
} gt_rtc_source;

typedef struct {
    const char *ptx; /* NULL if it does not compile */
    const char *log;
    gt_rtc_strings lowered_names; /* of the expressions */
} gt_rtc_compiled;

/* Without a compiler, the call is sim-unsupported. */
gt_rtc_compiled gt_rtc_compile(gt_ptx_pool *pool, const gt_rtc_source *source,
                               const gt_rtc_options *options);
