#include "graph.h"

#include "core/report.h"
#include "syntax/parse.h"

#include <stdlib.h>

static gt_ptx_node *add_use(gt_ptx_graph *graph, gt_ptx_node *user, const char *name, uint32_t line)
{
    gt_ptx_node *used = gt_ptx_map_find(&graph->by_name, gt_ptx_name_key(name, 0));
    if (used) {
        *GT_PTX_PUSH(&graph->module->pool, user->uses, user->use_count) = used;
        used->first_use = used->first_use ? used->first_use : line;
    }
    return used;
}

static bool is_device_function(const gt_ptx_node *node)
{
    return node && node->symbol->function && !node->symbol->function->is_kernel;
}

static void add_term(gt_ptx_graph *graph, gt_ptx_node *user, const gt_ptx_statement *statement,
                     const gt_ptx_term *term)
{
    for (uint32_t i = 0; i < term->count; i++)
        add_term(graph, user, statement, &term->items[i]);
    if (term->kind != GT_PTX_NAME)
        return;
    bool is_call = strcmp(statement->opcode->name, "call") == 0;
    bool is_callee =
        is_call && term == statement->operands + (statement->operands->kind == GT_PTX_LIST);
    bool names_function = is_device_function(add_use(graph, user, term->name, statement->at.line));
    graph->has_function_pointers |= is_callee != names_function;
}

static void add_uses(gt_ptx_graph *graph, gt_ptx_node *user)
{
    const gt_ptx_symbol *symbol = user->symbol;
    for (size_t i = 0; i < symbol->relocation_count; i++)
        graph->has_function_pointers |=
            is_device_function(add_use(graph, user, symbol->relocations[i].name, 0));
    gt_ptx_error error;
    const gt_ptx_body *body = symbol->function && symbol->function->text
                                  ? gt_ptx_parse_body(symbol->function, &error)
                                  : NULL;
    for (size_t i = 0; body && i < body->statement_count; i++) {
        const gt_ptx_statement *statement = &body->statements[i];
        for (uint32_t j = 0; j < statement->operand_count; j++)
            add_term(graph, user, statement, &statement->operands[j]);
    }
}

gt_ptx_graph gt_ptx_graph_of(gt_ptx_module *module)
{
    gt_ptx_graph graph = {module,
                          .nodes = GT_PTX_NEW(&module->pool, gt_ptx_node, module->symbol_count)};
    for (size_t i = 0; i < module->symbol_count; i++) {
        graph.nodes[i].symbol = module->symbols[i];
        gt_ptx_map_set(&graph.by_name, &module->pool, gt_ptx_name_key(module->symbols[i]->name, 0),
                       &graph.nodes[i]);
    }
    for (size_t i = 0; i < module->symbol_count; i++)
        add_uses(&graph, &graph.nodes[i]);
    return graph;
}

/* Host code has no name for a table of virtual functions. */
static bool is_always_present(const gt_ptx_symbol *symbol)
{
    if (symbol->function)
        return symbol->function->is_kernel && symbol->function->text;
    return symbol->linkage == GT_PTX_VISIBLE && strncmp(symbol->name, "_ZT", 3) != 0;
}

void gt_ptx_graph_walk(gt_ptx_graph *graph, gt_ptx_node *root, gt_ptx_visitor *visit, void *context)
{
    size_t count = 0, total = graph->module->symbol_count;
    gt_ptx_node **found = gt_sim_alloc(total * sizeof *found);
    if (root)
        found[count++] = root;
    for (size_t i = 0; !root && i < total; i++) {
        if (is_always_present(graph->nodes[i].symbol))
            found[count++] = &graph->nodes[i];
    }
    graph->visits++;
    for (size_t i = 0; i < count; i++)
        found[i]->visit = graph->visits;
    for (size_t i = 0; i < count; i++) {
        visit(found[i], context);
        for (size_t j = 0; j < found[i]->use_count; j++) {
            gt_ptx_node *used = found[i]->uses[j];
            if (used->visit != graph->visits)
                (found[count++] = used)->visit = graph->visits;
        }
    }
    free(found);
}
