/* The program and its shared libraries, each with the lines of its code, for the systems that have
 * no libbacktrace. */
#pragma once

#include "debug.h"
#include "line_table.h"

typedef struct gt_sim_module {
    const void *base;     /* where it is loaded */
    uint64_t linked_base; /* that address as its line table has it */
    gt_sim_line_table lines;
    struct gt_sim_module *next;
} gt_sim_module;

/* Returns a new module, which is never freed. It has no lines if they cannot be read. */
typedef gt_sim_module *gt_sim_module_reader(const void *base, const void *data);

/* The module that is loaded at `base`. `read` is called the first time, and is given `data`. */
const gt_sim_module *gt_sim_module_at(const void *base, gt_sim_module_reader *read,
                                      const void *data);

/* gt_sim_debug_lines for an instruction of `module`, which may be NULL. */
void gt_sim_module_lines(const gt_sim_module *module, uintptr_t pc, gt_sim_line_visitor *visit,
                         void *data);
