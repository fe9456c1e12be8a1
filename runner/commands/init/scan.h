/* The files of the working directory that may tell how it is built and tested. */
#pragma once

#include "init/source.h"

typedef GT_LIST(const gt_source *) gt_source_list;

typedef struct {
    const char *name; /* of the folder */
    gt_strings files; /* the project's own, the least deep first: no build trees or vendored code */
    gt_strings headers;     /* vendored ones too */
    gt_source_list sources; /* its own sources and headers */
    gt_map by_path;         /* the same */
} gt_scan;

gt_scan gt_scan_project(gt_arena *arena);
/* Whether `path` lies in `dir`, which may be ".". Both are from the root. */
bool gt_scan_lies_in(const char *dir, const char *path);
/* Whether a source below `dir` cannot be built without CUDA. */
bool gt_scan_has_cuda(const gt_scan *scan, const char *dir);
bool gt_scan_is_python_package(gt_arena *arena, const gt_scan *scan, const char *dir);
/* Whether the program of this name, which is made of `sources`, is named or placed like a test. */
bool gt_source_list_is_test(gt_source_list sources, const char *name);
bool gt_source_list_is_benchmark(gt_source_list sources, const char *name);
/* Whether such a program refuses to run without arguments. */
bool gt_source_list_needs_arguments(gt_source_list sources);
/* The text of a file; "" if it is missing, or too large to have been written by hand. */
const char *gt_scan_text(gt_arena *arena, const char *path);
/* The file that an #include in `from` most likely means, or NULL. `*dir` gets the folder that must
 * be searched for it, or NULL if none must. */
const char *gt_scan_find_header(gt_arena *arena, const gt_scan *scan, const char *from,
                                const char *name, const char **dir);
