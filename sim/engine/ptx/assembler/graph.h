/* Which of a module's functions and variables name which others. */
#pragma once

#include "syntax/tree.h"

typedef struct gt_ptx_node {
    const gt_ptx_symbol *symbol;
    struct gt_ptx_node **uses;
    size_t use_count;
    uint32_t first_use; /* the line of PTX that first names it, or 0 */
    unsigned visit;
} gt_ptx_node;

typedef struct {
    gt_ptx_module *module;
    gt_ptx_node *nodes; /* one for each of the module's symbols */
    gt_ptx_map by_name;
    bool has_function_pointers; /* it makes one, or calls through one */
    unsigned visits;
} gt_ptx_graph;

/* It lives in the module's pool. A function whose body is malformed names nothing. */
gt_ptx_graph gt_ptx_graph_of(gt_ptx_module *module);

typedef void gt_ptx_visitor(const gt_ptx_node *node, void *context);
/* Visits, once each, `root` and all that it leads to. With NULL the roots are what is in any
 * program that has the module: its kernels, and the variables that host code can read. */
void gt_ptx_graph_walk(gt_ptx_graph *graph, gt_ptx_node *root, gt_ptx_visitor *visit,
                       void *context);
