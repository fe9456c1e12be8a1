/* An empty piece of assembly that may use any memory stands beside each access. Unlike `volatile`,
 * it has no effect on a local whose address goes nowhere, and leaves no trace in the PTX. */
#include "accesses.h"

#include "base/text.h"
#include "flow.h"

#include <string.h>

#define ATTRIBUTES " nounwind willreturn nomerge"
#define FENCE "call void asm sideeffect \"\", \"~{memory}\"()" ATTRIBUTES

static bool leaves_locals(gt_accesses accesses, const gt_pointers *pointers)
{
    for (uint32_t i = 0; i < accesses.count; i++) {
        if (!gt_pointers_get(pointers, accesses.items[i].pointer).local_type)
            return true;
    }
    return false;
}

static void fence_after(gt_ir *ir, gt_ir_line *line, const char *type)
{
    const char *constraint = gt_ir_is(line, "load") ? gt_pointers_constraint(type) : NULL;
    if (constraint)
        gt_ir_put_after(ir, line,
                        "call void asm sideeffect \"\", \"%s,~{memory}\"(%s %s)" ATTRIBUTES,
                        constraint, type, gt_ir_result(ir->arena, line));
    else
        gt_ir_put_after(ir, line, FENCE);
}

void gt_accesses_keep(gt_ir *ir, const gt_ir_function *function, const gt_pointers *pointers)
{
    /* What is __restrict__ would be out of the assembly's reach. */
    for (const char *at; (at = gt_ir_find(function->header->text, "ptr noalias "));)
        gt_ir_splice(ir, function->header, at, strlen("ptr noalias"), "ptr");
    bool is_fenced = true;
    for (gt_ir_line *line = function->header + 1; line < function->end; line++) {
        gt_accesses accesses = gt_pointers_accesses(ir->arena, line);
        is_fenced &= !gt_ir_is_label(line);
        if (!leaves_locals(accesses, pointers))
            continue;
        /* Or the same access in two branches would be made once, before them, with no line. */
        if (!is_fenced)
            gt_ir_put_before(ir, line, FENCE);
        fence_after(ir, line, accesses.items[0].type);
        is_fenced = true;
    }
}

static bool is_wait(const gt_ir_line *line)
{
    const char *text = line->text;
    return gt_ir_is(line, "call") &&
           (gt_ir_find(text, " asm sideeffect ") || gt_ir_find(text, "@llvm.nvvm.")) &&
           (strstr(text, ".sync") || strstr(text, "nvvm.bar") || strstr(text, "barrier."));
}

static const gt_ir_line *last_wait(gt_ir *ir, const gt_ir_function *function, const gt_map *waiting)
{
    const gt_ir_line *line = function->end;
    while (--line > function->header && !is_wait(line)) {
        const char *callee = gt_ir_is(line, "call") ? gt_ir_find(line->text, "@") : NULL;
        if (callee && gt_map_get(waiting, gt_ir_name(ir->arena, callee) + 1))
            break;
    }
    return line > function->header ? line : NULL;
}

/* clang prints a function after its first caller, so from the end it takes few rounds. */
gt_map gt_accesses_find_waits(gt_ir *ir)
{
    gt_map waiting = {0};
    for (size_t known = SIZE_MAX; known != waiting.count;) {
        known = waiting.count;
        for (uint32_t i = ir->functions.count; i--;) {
            const gt_ir_function *function = &ir->functions.items[i];
            if (!gt_map_get(&waiting, function->name) && last_wait(ir, function, &waiting))
                gt_map_put(ir->arena, &waiting, function->name, function);
        }
    }
    return waiting;
}

void gt_accesses_keep_waits_apart(gt_ir *ir, const gt_ir_function *function)
{
    for (gt_ir_line *line = function->header + 1; line < function->end; line++) {
        const char *text = line->text;
        if (!is_wait(line))
            continue;
        const char *metadata = gt_ir_find(text, ", !");
        gt_ir_splice(ir, line, metadata ? metadata : text + strlen(text), 0, " nomerge");
    }
}

/* One that comes from a macro has the macro's place. It is a jump to the kernel's closing brace
 * that is all that a branch does, but for telling the destructors where to go on. */
static bool ends_with_return(gt_ir *ir, gt_sources *sources, const gt_block *block)
{
    gt_ir_place place = gt_ir_place_of(ir, gt_ir_debug_node(block->last));
    if (block->successors.count > 1 || !gt_ir_is(block->last, "br ret"))
        return false;
    if (gt_sources_has_token(sources, place, "return"))
        return true;
    const gt_ir_line *first = block->first;
    first += gt_ir_is(first, "store") && gt_ir_debug_node(first) == GT_IR_NO_NODE;
    if (first != block->last || !block->successors.count || !place.line ||
        gt_sources_has_token(sources, place, "}") || gt_sources_has_token(sources, place, "break"))
        return false;
    /* clang tells them 1 for the way out of the function. */
    if (first != block->first)
        return gt_text_starts_with(block->first->text, "  store i32 1, ");
    const gt_ir_line *next = block->successors.items[0]->first;
    return gt_ir_is(next, "ret") || strstr(next->text, "@llvm.lifetime.end");
}

void gt_accesses_mark_returns(gt_ir *ir, gt_sources *sources, const gt_ir_function *function,
                              const gt_map *waiting)
{
    const gt_ir_line *end = waiting ? last_wait(ir, function, waiting) : function->end;
    gt_blocks blocks = end ? gt_flow_blocks(ir->arena, function) : (gt_blocks){0};
    GT_EACH(gt_block *, block, blocks) {
        if ((*block)->last < end && ends_with_return(ir, sources, *block))
            gt_ir_put_before(ir, (*block)->last,
                             "call void asm sideeffect \"gt.return;\", \"\"()" ATTRIBUTES
                             " memory(inaccessiblemem: readwrite)%s",
                             gt_ir_debug_suffix(ir, (*block)->last));
    }
}
