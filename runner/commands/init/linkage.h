/* Works out what a program is made of, from the names that its sources use and define. Private to
 * init/. */
#pragma once

#include "init/scan.h"

typedef struct {
    gt_source_list compiled;
    gt_source_list included; /* the project's own files that those include */
    gt_strings include_dirs;
    gt_strings foreign; /* the headers that the project does not have */
    const char *cuda_macro;
    bool needs_cuda, has_device_lambda;
} gt_linkage;

typedef struct {
    gt_arena *arena;
    const gt_scan *scan;
    gt_map definers; /* the gt_source_list that define each name, programs left out */
    gt_map ports;    /* the gt_source_list that have a main(), by their folder */
    gt_map headers;  /* the searches made so far */
} gt_resolver;

gt_resolver gt_resolver_open(gt_arena *arena, const gt_scan *scan);
/* Where a CUDA file and another both define a name, `for_cuda` chooses between them. A
 * program is never given a source of another port: of a folder that has its own main(), and that
 * defines what the program's folder does, or whose main() is in a file of the same name. */
gt_linkage gt_resolver_link(gt_resolver *resolver, gt_source_list roots, bool for_cuda);

/* The test framework that any of its files uses, or NULL. */
const char *gt_linkage_framework(gt_linkage linkage);

bool gt_source_list_contains(gt_source_list sources, const gt_source *source);
