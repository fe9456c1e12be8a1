/* What is changed in the IR of a .cu file's host code. */
#pragma once

#include "ir.h"

/* What clang is given in place of the device code, which is not ready by then. */
#define GT_HOST_PLACEHOLDER "gputest: the device code goes here"

/* Device code links across files even without -rdc, as it does under the source front end. clang
 * then makes each variable's shadow the file's own. It stays so, but other files can name it too.
 */
void gt_host_share_variables(gt_ir *ir, const gt_ir *device);

/* Whether the file has kernels, variables, or device functions that another may call. */
bool gt_host_wants_module(const gt_ir *ir, const gt_ir *device);
/* Embeds the module, and has relocatable code register it as any other does. */
void gt_host_embed_module(gt_ir *ir, const char *ptx);

/* Defines @gt.counters, and hands them to the runtime. */
void gt_host_attach_counters(gt_ir *ir, uint32_t count, const char *description);

/* Has its constructors and destructors do nothing in a program that defines `symbol`. */
void gt_host_disable_with(gt_ir *ir, const char *symbol);

/* clang names a kernel's host function __device_stub__NAME. nvcc and the source front end name it
 * NAME, and other files refer to it so. Call this last. */
void gt_host_rename_stubs(gt_ir *ir);
