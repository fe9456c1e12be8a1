#include "scopes.h"

#include "base/text.h"
#include "pointers.h"

#include <string.h>

static bool may_keep_address(gt_arena *arena, const gt_ir_line *line)
{
    static const char *const calls[] = {"@cudaMemcpy*Async*", "@cudaGraph*Node*",
                                        "@cudaLaunchHostFunc*", "@cudaStreamAddCallback*"};
    const char *callee = gt_ir_is(line, "call invoke") ? gt_ir_find(line->text, "@cuda") : NULL;
    for (size_t i = 0; callee && i < GT_COUNT(calls); i++) {
        if (gt_text_matches(calls[i], gt_ir_name(arena, callee)))
            return true;
    }
    return false;
}

/* The values that a call is given, or that are indexed. A mark would keep any other local from
 * becoming a register. */
static gt_map addresses_taken(gt_arena *arena, const gt_ir_function *function)
{
    gt_map taken = {0};
    for (const gt_ir_line *line = function->header + 1; line < function->end; line++) {
        if (!gt_ir_is(line, "call invoke getelementptr") || strstr(line->text, "@llvm."))
            continue;
        for (const char *at = gt_ir_operation(line); (at = gt_ir_find(at, "%")); at++)
            gt_map_put(arena, &taken, gt_ir_name(arena, at), line);
    }
    return taken;
}

/* The variable whose life ends at a line, or NULL. */
static const char *ending_at(gt_arena *arena, const gt_ir_line *line)
{
    const char *call = gt_ir_find(line->text, "@llvm.lifetime.end");
    const char *at = call ? strchr(call, '%') : NULL;
    return at ? gt_ir_name(arena, at) : NULL;
}

static void mark_end(gt_ir *ir, gt_ir_line *line, const char *variable, const gt_pointers *pointers,
                     const gt_map *taken)
{
    const char *type = gt_pointers_get(pointers, variable).local_type;
    if (type && gt_map_get(taken, variable))
        gt_ir_put_before(ir, line,
                         "call void @gt_sim_check_scope_end(ptr %s, i64 ptrtoint (ptr "
                         "getelementptr (%s, ptr null, i32 1) to i64)) nounwind%s",
                         variable, type, gt_ir_debug_suffix(ir, line));
}

/* A parameter has no marker of its end, so all variables end at a `ret` too. */
static void mark_function(gt_ir *ir, const gt_ir_function *function)
{
    gt_pointers pointers = gt_pointers_trace(ir->arena, function);
    gt_map taken = addresses_taken(ir->arena, function);
    gt_strings variables = {0};
    gt_ir_line *line = function->header + 1;
    for (line += gt_ir_is_label(line); gt_ir_is(line, "alloca"); line++)
        gt_strings_add(ir->arena, &variables, gt_ir_result(ir->arena, line));
    for (; line < function->end; line++) {
        for (uint32_t i = 0; gt_ir_is(line, "ret") && i < variables.count; i++)
            mark_end(ir, line, variables.items[i], &pointers, &taken);
        mark_end(ir, line, ending_at(ir->arena, line), &pointers, &taken);
    }
}

void gt_scopes_mark_ends(gt_ir *host)
{
    gt_ir_declare(host, "void", "@gt_sim_check_scope_end", "ptr, i64");
    GT_EACH(const gt_ir_function, function, host->functions) {
        const gt_ir_line *line = function->header + 1;
        while (line < function->end && !may_keep_address(host->arena, line))
            line++;
        if (line < function->end)
            mark_function(host, function);
    }
}
