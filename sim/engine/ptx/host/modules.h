/* Loads PTX for the runtime. A module lasts until the process ends. */
#pragma once

#include "runtime/engine.h"
#include "syntax/tree.h"

typedef struct gt_ptx_loaded gt_ptx_loaded;

/* Why `image` must not run here, or NULL if it may. The licence of NVIDIA's tools forbids
 * translating their output for another platform. */
const char *gt_ptx_refusal(const void *image);

/* Returns NULL and fills `error` if the text is refused or malformed. Kernels are decoded when
 * they are first used. */
gt_ptx_loaded *gt_ptx_load_module(const char *text, gt_ptx_error *error);
/* Takes over a module that the caller has parsed, and that the program did not link: it does not
 * choose the GPU's architecture, and it is checked if the program is. */
gt_ptx_loaded *gt_ptx_load_parsed(gt_ptx_module *module);
/* Decodes all its kernels now. Returns false and fills `error` if one is malformed. */
bool gt_ptx_check_module(gt_ptx_loaded *loaded, gt_ptx_error *error);

/* NULL if it has none of that name. The runtime knows a kernel by its handle's address, and by
 * `stub` too unless that is NULL. */
const gt_sim_kernel *gt_ptx_find_kernel(gt_ptx_loaded *loaded, const char *name, const void *stub);
void *gt_ptx_find_variable(gt_ptx_loaded *loaded, const char *name, size_t *size);

/* Host code reads and writes a managed variable directly, so its shadow has to be its storage. This
 * must come before anything takes the variable's address. */
void gt_ptx_share_if_managed(gt_ptx_loaded *loaded, const char *name, void *storage, size_t size);
