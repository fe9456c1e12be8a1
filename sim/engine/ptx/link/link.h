/* Resolves names between the loaded modules, and gives variables and functions their addresses.
 * The caller of any of these holds gt_sim_lock. */
#pragma once

#include "syntax/tree.h"

/* What follows `.pragma "gputest NAME`, or NULL if the module has no such pragma. */
const char *gt_ptx_option(const gt_ptx_module *module, const char *name);

/* Offers the module's visible symbols to the others. It must last until the process ends. */
void gt_ptx_link_add(gt_ptx_module *module);
/* The definition that a module's symbol stands for, or NULL if no module has one. */
gt_ptx_symbol *gt_ptx_link_resolve(gt_ptx_symbol *symbol);

/* Of a definition in global or constant memory, or of a function. A variable gets its storage and
 * its initial value the first time, and the runtime is told of it. */
uint64_t gt_ptx_link_address(gt_ptx_symbol *symbol);

/* The device functions whose addresses have been given out: all that a pointer can call. The list
 * only grows. */
gt_ptx_function *const *gt_ptx_link_addressed(size_t *count);
/* Grows whenever a module is added. */
size_t gt_ptx_link_module_count(void);

/* Gives a variable that has no address yet this zeroed storage, in place of some of its own. */
void gt_ptx_link_place(gt_ptx_symbol *variable, void *storage);
/* Whether a generic address lies in a variable of the constant space. Any thread may call it. */
bool gt_ptx_link_is_constant(uint64_t address);
