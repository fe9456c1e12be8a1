/* NVRTC's options, and what they mean for gputest-nvcc. */
#pragma once

#include "containers/pool.h"

#include <stdbool.h>

typedef struct {
    const char **items;
    size_t count;
} gt_rtc_strings;

static inline void gt_rtc_strings_add(gt_ptx_pool *pool, gt_rtc_strings *list, const char *text)
{
    *GT_PTX_PUSH(pool, list->items, list->count) = text;
}

typedef struct {
    gt_rtc_strings flags; /* for gputest-nvcc */
    bool is_for_real_arch, is_for_lto, defaults_to_device, skips_source_folder;
} gt_rtc_options;

/* The architectures that it knows, ending with 0. */
extern const int gt_rtc_archs[];

/* Returns NULL, or what is wrong with them. */
const char *gt_rtc_options_parse(gt_ptx_pool *pool, int count, const char *const *words,
                                 gt_rtc_options *options);
