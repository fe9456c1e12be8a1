#include "statements.h"

#include "instructions/infinities.h"
#include "instructions/table.h"
#include "instructions/vocabulary.h"
#include "machine/faults.h"
#include "syntax/parse.h"

static void emit_unsupported(gt_ptx_builder *b, const char *why)
{
    gt_ptx_instruction *in = gt_ptx_emit(b, GT_PTX_OP_GENERAL, 0, 0);
    in->run = gt_ptx_run_unsupported;
    in->data = why;
    gt_ptx_emit(b, GT_PTX_OP_EXIT, 0, 0);
}

static void expand(gt_ptx_lowering *l)
{
    const gt_ptx_form *form = l->is.form;
    l->taken_count = 0;
    if (form->operands)
        gt_ptx_read_operands(l);
    if (form->expand)
        form->expand(l);
    else if (form->lane)
        l->results[0] = gt_ptx_emit_lanes(l, form->lane, l->result_widths[0], l->sources);
    else if (form->run)
        gt_ptx_emit_run(l, form->operation ? form->operation : GT_PTX_OP_GENERAL, form->run);
    else if (form->operation)
        l->results[0] = gt_ptx_compute(l->b, form->operation, l->sources);
    if (l->b->program->is_checked)
        gt_ptx_watch_infinities(l);
    if (form->operands)
        gt_ptx_write_results(l);
}

/* A guard is a branch around the statement, to the label that this returns. */
static gt_ptx_instruction *lower_guard(gt_ptx_lowering *l)
{
    gt_ptx_term guard = *l->statement->guard;
    guard.is_inverted = false;
    gt_ptx_register *predicate = gt_ptx_value(l, &guard, GT_PTX_PRED);
    gt_ptx_instruction *after = gt_ptx_new_instruction(l->b, GT_PTX_OP_LABEL, 0, 0);
    gt_ptx_branch(l->b, predicate, !l->statement->guard->is_inverted, after);
    return after;
}

static _Noreturn void refuse_opcode(gt_ptx_lowering *l)
{
    const gt_ptx_opcode *opcode = l->statement->opcode;
    const char *fault = gt_ptx_misspelling(opcode, l->function->symbol->module->arch, l->b->pool);
    if (fault)
        gt_ptx_malformed(l, "%s", fault);
    gt_ptx_lacking(l, "the PTX instruction '%s'", opcode->text);
}

static void lower_statement(gt_ptx_lowering *l)
{
    gt_ptx_routine *routine = l->b->routine;
    gt_ptx_instruction *volatile after = NULL, *volatile last_sound = routine->last;
    if (setjmp(l->failure)) {
        l->b->before = NULL;
        while (routine->last != last_sound)
            gt_ptx_remove(routine->last);
        emit_unsupported(l->b, l->complaint);
    } else {
        after = l->statement->guard ? lower_guard(l) : NULL;
        last_sound = routine->last;
        l->is = *gt_ptx_meaning_of(l->statement->opcode, &l->function->symbol->module->pool);
        if (!l->is.form)
            refuse_opcode(l);
        expand(l);
    }
    if (after)
        gt_ptx_insert(l->b, after);
}

static void lower_body(gt_ptx_lowering *l, const gt_ptx_body *body)
{
    gt_ptx_place place = body->start;
    size_t label = 0;
    for (size_t i = 0;; i++) {
        for (; label < body->label_count && body->labels[label]->statement == i; label++)
            gt_ptx_insert(l->b, gt_ptx_label_of(l, body->labels[label]));
        if (i == body->statement_count)
            break;
        l->b->statement = l->statement = &body->statements[i];
        if (l->statement->place.line && memcmp(&place, &l->statement->place, sizeof place) != 0)
            l->b->location = gt_ptx_location_of(l->whole, l->function, place = l->statement->place);
        lower_statement(l);
    }
    gt_ptx_emit_return(l);
}

void gt_ptx_lower_routine(gt_ptx_linkage_state *whole, gt_ptx_routine *routine)
{
    gt_ptx_builder *b = &whole->builder;
    gt_ptx_lowering l = {.b = b, .whole = whole, .function = routine->function};
    gt_ptx_error error;
    const gt_ptx_body *body = gt_ptx_parse_body(routine->function, &error);
    b->routine = routine;
    b->before = NULL;
    b->statement = NULL;
    b->location =
        gt_ptx_location_of(whole, routine->function, body ? body->start : (gt_ptx_place){0});
    gt_ptx_emit(b, GT_PTX_OP_LABEL, 0, 0);
    if (!routine->function->is_kernel)
        gt_ptx_emit_enter(&l);
    l.body = gt_ptx_emit(b, GT_PTX_OP_LABEL, 0, 0);
    l.carry = gt_ptx_new_register(b, GT_PTX_PREDICATE);
    if (body) {
        lower_body(&l, body);
        return;
    }
    if (!whole->error.at.line)
        whole->error = error;
    emit_unsupported(b, gt_ptx_pool_format(b->pool, "malformed PTX at its line %u, column %u: %s",
                                           error.at.line, error.at.column, error.message));
}
