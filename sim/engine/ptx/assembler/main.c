/* gputest-ptxas [--relocatable] MODULE: decodes a module as the engine will, and prints what
 * gputest-nvcc must know of it, a fact on each line. LINE is a line of the module, or 0.
 *
 *   malformed LINE MESSAGE    code that a program may hold is not valid PTX
 *   kernel NAME               other modules can launch this
 *   defines NAME              they can use this function or variable
 *   shares NAME               the same, and they may define it too
 *   needs LINE NAME [CALLER]  it uses this from another module: always, or if CALLER is used
 *   pointers                  it makes function pointers, or calls through them */
#include "builtins/builtins.h"
#include "compile/compile.h"
#include "graph.h"
#include "syntax/parse.h"

#include <stdio.h>
#include <stdlib.h>

static void print_error(gt_ptx_error error)
{
    printf("malformed %u %s\n", error.at.line, error.message);
}

static void check_function(const gt_ptx_node *node, void *context)
{
    (void)context;
    gt_ptx_function *function = node->symbol->function;
    gt_ptx_error error = function && function->text ? gt_ptx_check(function) : (gt_ptx_error){0};
    if (error.at.line)
        print_error(error);
}

/* What CUDA supplies and the engine lacks is sim-unsupported when it is reached. */
static bool is_supplied(const gt_ptx_symbol *symbol)
{
    const char *name = symbol->name;
    if (!symbol->function)
        return symbol->space == GT_PTX_SHARED && !symbol->size;
    return gt_ptx_builtin_find(name) || strncmp(name, "__nv_", strlen("__nv_")) == 0 ||
           strncmp(name, "__cxa_", strlen("__cxa_")) == 0;
}

static void print_need(const gt_ptx_node *node, void *caller)
{
    if (node->symbol->linkage == GT_PTX_EXTERN && !is_supplied(node->symbol))
        printf("needs %u %s %s\n", node->first_use, node->symbol->name, (const char *)caller);
}

static void print_export(gt_ptx_graph *graph, gt_ptx_node *node)
{
    const gt_ptx_symbol *symbol = node->symbol;
    if (symbol->linkage != GT_PTX_VISIBLE && symbol->linkage != GT_PTX_WEAK)
        return;
    bool is_kernel = symbol->function && symbol->function->is_kernel;
    printf("%s %s\n",
           is_kernel                        ? "kernel"
           : symbol->linkage == GT_PTX_WEAK ? "shares"
                                            : "defines",
           symbol->name);
    if (!is_kernel)
        gt_ptx_graph_walk(graph, node, print_need, (void *)symbol->name);
}

static void describe(gt_ptx_module *module, bool is_relocatable)
{
    gt_ptx_graph graph = gt_ptx_graph_of(module);
    if (!is_relocatable)
        gt_ptx_graph_walk(&graph, NULL, check_function, NULL);
    gt_ptx_graph_walk(&graph, NULL, print_need, (void *)"");
    for (size_t i = 0; i < module->symbol_count; i++) {
        if (is_relocatable)
            check_function(&graph.nodes[i], NULL);
        print_export(&graph, &graph.nodes[i]);
    }
    if (graph.has_function_pointers)
        puts("pointers");
}

int main(int argc, char **argv)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = argc > 1 ? fopen(argv[argc - 1], "r") : NULL;
    if (!file || getdelim(&text, &size, '\0', file) < 0) {
        fputs("usage: gputest-ptxas [--relocatable] MODULE\n", stderr);
        return 2;
    }
    gt_ptx_error error;
    gt_ptx_module *module = gt_ptx_parse_module(text, &error);
    if (module)
        describe(module, strcmp(argv[1], "--relocatable") == 0);
    else
        print_error(error);
    free(text);
    return fclose(file) != 0 || fflush(stdout) != 0;
}
