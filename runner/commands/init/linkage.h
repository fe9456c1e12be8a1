/* Works out what a program is made of, from the names that its sources use and define. Private to
 * init/. */
#pragma once

#include "init/scan.h"

typedef struct {
    gt_sources compiled;
    gt_sources included; /* the project's own files that those include */
    gt_strings include_dirs;
    gt_strings foreign; /* the headers that the project does not have */
    const char *cuda_macro;
    bool needs_cuda;
} gt_linkage;

typedef struct {
    gt_arena *arena;
    const gt_survey *survey;
    gt_map definers; /* the gt_sources that define each name, programs left out */
    gt_map headers;  /* the searches made so far */
} gt_linker;

gt_linker gt_linker_open(gt_arena *arena, const gt_survey *survey);
/* Where a CUDA file and another both define a name, `for_cuda` chooses between them. */
gt_linkage gt_linker_link(gt_linker *linker, gt_sources roots, bool for_cuda);

/* The test framework that any of its files uses, or NULL. */
const char *gt_linkage_framework(gt_linkage linkage);

bool gt_sources_contain(gt_sources sources, const gt_source *source);
