/* Finds and reads gputest.yaml. Results live as long as `arena`. On bad input the functions
 * return NULL and fill `err`; they print nothing. */
#pragma once

#include "config/model.h"

/* The absolute path of the gputest.yaml in `dir` or the nearest folder above it. */
const char *gt_config_find(gt_arena *arena, const char *dir, gt_error *err);

/* Reads `file` and what it includes. Its folder, the project root, must be the working
 * directory. */
const gt_config *gt_config_load(gt_arena *arena, const char *file, gt_error *err);

typedef enum { GT_NOT_SOURCE, GT_C, GT_CXX, GT_CUDA_CXX } gt_language;
/* By the file's extension. */
gt_language gt_config_language(const char *path);
bool gt_config_is_header(const char *path);

/* A project without YAML: each source file is a target, with the keys in `shared`. */
const gt_config *gt_config_from_files(gt_arena *arena, gt_strings files, const gt_settings *shared,
                                      gt_error *err);

/* NULL if there is none of that name. */
const gt_fixture *gt_config_fixture(const gt_config *config, const char *name);
