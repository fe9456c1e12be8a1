/* Branches, calls, and the ends of threads. */
#include "builtins/builtins.h"
#include "link/link.h"
#include "machine/builtin_call.h"
#include "machine/faults.h"
#include "protocol/causes.h"
#include "table.h"

static gt_ptx_instruction *label_named(gt_ptx_lowering *l, const gt_ptx_term *term)
{
    const gt_ptx_symbol *label = gt_ptx_symbol_of(l, term);
    if (!label || label->kind != GT_PTX_LABEL)
        gt_ptx_malformed(l, "needs a label, which '%s' is not",
                         term->name ? term->name : "its operand");
    return gt_ptx_label_of(l, label);
}

static void expand_bra(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 1, 1);
    gt_ptx_branch(l->b, NULL, false, label_named(l, l->statement->operands));
}

static void search_targets(gt_ptx_lowering *l, gt_ptx_register *index, const gt_ptx_term *targets,
                           unsigned first, unsigned end)
{
    if (end - first == 1) {
        gt_ptx_branch(l->b, NULL, false, label_named(l, &targets[first]));
        return;
    }
    unsigned middle = (first + end) / 2;
    gt_ptx_instruction *upper = gt_ptx_new_instruction(l->b, GT_PTX_OP_LABEL, 0, 0);
    gt_ptx_branch(l->b, DO(LT_U32, index, WORD(middle)), true, upper);
    search_targets(l, index, targets, first, middle);
    gt_ptx_insert(l->b, upper);
    search_targets(l, index, targets, middle, end);
}

static void expand_brx(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 2, 2);
    const gt_ptx_symbol *list = gt_ptx_symbol_of(l, &l->statement->operands[1]);
    if (!list || !list->targets.count)
        gt_ptx_malformed(l, "needs a list of .branchtargets");
    search_targets(l, gt_ptx_value(l, l->statement->operands, GT_PTX_U32), list->targets.items, 0,
                   list->targets.count);
}

static void add_register(gt_ptx_lowering *l, gt_ptx_registers *list, gt_ptx_register *reg)
{
    if (list->count == GT_PTX_MAX_LIST)
        gt_ptx_lacking(l, "a call that passes more than %d words", GT_PTX_MAX_LIST);
    *GT_PTX_PUSH(l->b->pool, list->items, list->count) = reg;
}

/* `formals` may be NULL. They give the types of literals. */
static gt_ptx_registers registers_in(gt_ptx_lowering *l, const gt_ptx_term *list,
                                     gt_ptx_symbol *const *formals, size_t formal_count,
                                     bool is_written)
{
    gt_ptx_registers all = {0};
    for (unsigned i = 0; list && i < list->count; i++) {
        const gt_ptx_term *term = &list->items[i];
        const gt_ptx_symbol *symbol = gt_ptx_symbol_of(l, term);
        if (symbol && gt_ptx_is_in_registers(l, symbol)) {
            gt_ptx_registers parts = gt_ptx_registers_of(l, symbol, term->name);
            for (unsigned part = 0; part < parts.count; part++)
                add_register(l, &all, parts.items[part]);
        } else if (is_written) {
            gt_ptx_malformed(l, "needs a register or a .param variable for its result");
        } else {
            add_register(l, &all,
                         gt_ptx_value(l, term, i < formal_count ? formals[i]->type : GT_PTX_B32));
        }
    }
    return all;
}

/* As a builtin's: "4:48". A predicate is 1. */
static const char *signature_of(gt_ptx_lowering *l, gt_ptx_registers results,
                                gt_ptx_registers arguments)
{
    char *text = gt_ptx_pool_take(l->b->pool, results.count + arguments.count + 2), *end = text;
    for (unsigned i = 0; i < results.count; i++)
        *end++ = "148"[results.items[i]->width];
    *end++ = ':';
    for (unsigned i = 0; i < arguments.count; i++)
        *end++ = "148"[arguments.items[i]->width];
    return text;
}

static gt_ptx_registers formal_registers(gt_ptx_lowering *l, gt_ptx_symbol *const *formals,
                                         size_t count)
{
    gt_ptx_registers all = {0};
    for (size_t i = 0; i < count; i++) {
        gt_ptx_registers parts = gt_ptx_registers_of(l, formals[i], formals[i]->name);
        for (unsigned part = 0; part < parts.count; part++)
            add_register(l, &all, parts.items[part]);
    }
    return all;
}

static gt_ptx_instruction *emit_with(gt_ptx_lowering *l, gt_ptx_operation operation,
                                     gt_ptx_registers results, gt_ptx_registers sources)
{
    gt_ptx_instruction *in = gt_ptx_emit(l->b, operation, results.count, sources.count);
    for (unsigned i = 0; i < results.count; i++)
        in->results[i] = results.items[i];
    for (unsigned i = 0; i < sources.count; i++)
        in->sources[i] = sources.items[i];
    return in;
}

static void call_builtin(gt_ptx_lowering *l, const char *name, gt_ptx_registers results,
                         gt_ptx_registers arguments)
{
    const gt_ptx_builtin *builtin = gt_ptx_builtin_find(name);
    l->whole->lacks_symbols |= !builtin;
    if (!builtin)
        gt_ptx_lacking(l, "a call of '%s', which neither a module nor the simulator defines", name);
    if (strcmp(builtin->signature, signature_of(l, results, arguments)) != 0 ||
        arguments.count > GT_PTX_MAX_BUILTIN_VALUES)
        gt_ptx_lacking(l, "a call of '%s' with other parameters than it has here", name);
    gt_ptx_instruction *in = emit_with(l, GT_PTX_OP_GENERAL, results, arguments);
    in->run = gt_ptx_run_builtin;
    gt_ptx_builtin_site *site = GT_PTX_NEW(l->b->pool, gt_ptx_builtin_site, 1);
    *site = (gt_ptx_builtin_site){builtin,
                                  {l->b->location, GT_SIM_LOAD, .flags = GT_SIM_SITE_UNALIGNED},
                                  {l->b->location, GT_SIM_STORE, .flags = GT_SIM_SITE_UNALIGNED}};
    in->data = site;
    in->traits = builtin->flags & GT_PTX_BUILTIN_PURE ? GT_PTX_PURE : 0;
    if (builtin->flags & GT_PTX_BUILTIN_POLLS)
        gt_ptx_emit_poll(l, WORD(0));
}

static void call_routine(gt_ptx_lowering *l, gt_ptx_function *function, gt_ptx_registers results,
                         gt_ptx_registers arguments)
{
    gt_ptx_routine *caller = l->b->routine;
    gt_ptx_call_site *site = GT_PTX_NEW(l->b->pool, gt_ptx_call_site, 1);
    if (function) {
        const char *wanted = signature_of(
            l, formal_registers(l, function->results, results.count ? function->result_count : 0),
            formal_registers(l, function->parameters, function->parameter_count));
        if (function->is_kernel || strcmp(wanted, signature_of(l, results, arguments)) != 0)
            gt_ptx_malformed(l, "does not match the definition of '%s'", function->symbol->name);
        site->callee = *GT_PTX_PUSH(l->b->pool, caller->callees, caller->callee_count) =
            gt_ptx_routine_of(l->whole, function);
    }
    caller->calls_by_address |= !function;
    emit_with(l, GT_PTX_OP_CALL, results, arguments)->data = site;
}

/* call (results), function, (arguments), prototype; all but the function may be left out. */
static void expand_call(gt_ptx_lowering *l)
{
    gt_ptx_expect_operands(l, 1, 4);
    const gt_ptx_term *first = l->statement->operands, *end = first + l->statement->operand_count;
    const gt_ptx_term *target = first + (first->kind == GT_PTX_LIST);
    if (target == end)
        gt_ptx_malformed(l, "names no function");
    const gt_ptx_term *passed =
        target + 1 < end && target[1].kind == GT_PTX_LIST ? target + 1 : NULL;
    gt_ptx_symbol *named = gt_ptx_symbol_of(l, target);
    const gt_ptx_function *declared = named ? named->function : NULL;
    gt_ptx_registers results = registers_in(l, target == first ? NULL : first, NULL, 0, true);
    gt_ptx_registers arguments = registers_in(l, passed, declared ? declared->parameters : NULL,
                                              declared ? declared->parameter_count : 0, false);
    const gt_ptx_symbol *defined = declared ? gt_ptx_link_resolve(named) : NULL;
    if (!declared)
        add_register(l, &arguments, gt_ptx_value(l, target, GT_PTX_B64));
    if (declared && !defined)
        call_builtin(l, named->name, results, arguments);
    else
        call_routine(l, defined ? defined->function : NULL, results, arguments);
}

static void expand_exit(gt_ptx_lowering *l)
{
    gt_ptx_emit(l->b, GT_PTX_OP_EXIT, 0, 0);
}

static void run_trap(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    (void)in;
    gt_ptx_fault(warp, gt_ptx_first_lane(mask), cudaErrorLaunchFailure, GT_CAUSE_CRASH,
                 "__trap() was called");
}

static void expand_trap(gt_ptx_lowering *l)
{
    gt_ptx_emit_small(l, run_trap, NULL, NULL);
    expand_exit(l);
}

static void expand_nanosleep(gt_ptx_lowering *l)
{
    gt_ptx_emit_poll(l, WORD(0));
}

const gt_ptx_form gt_ptx_control_forms[] = {
    {"bra", "uni?", .expand = expand_bra},
    {"brx", "idx uni?", .expand = expand_brx},
    {"call", "uni?", .expand = expand_call},
    {"ret", "uni?", ":", .expand = gt_ptx_emit_return},
    {"exit", "", ":", .expand = expand_exit},
    {"trap", "", ":", .expand = expand_trap},
    {"brkpt", "", ":", .expand = expand_trap},
    {"nanosleep", "u32", ":u", .expand = expand_nanosleep},
    {"pmevent", "mask?", .operands = ":u"},
    {0},
};
