/* Older code leaves out __syncwarp, and counts on a warp's lanes running each statement together
 * while they share data through a volatile pointer. GPUs still mostly oblige. So in a statement
 * `v[i] = value;`, with v declared volatile in the same function, the lanes all read, then all
 * write, and then go on. */
#include "unit.h"

const gt_pp_token *gt_volatile_name(const gt_pp_token *keyword)
{
    const gt_pp_token *at = keyword + 1;
    while (at->kind == GT_PP_WORD || gt_pp_token_among(at, "* ::"))
        at++;
    return at > keyword + 1 && at[-1].kind == GT_PP_WORD && gt_pp_token_among(at, "= , ) [ ;")
               ? at - 1
               : NULL;
}

static void rewrite_store(gt_translation_unit *unit, gt_pp_token *name, const gt_pp_token *limit)
{
    gt_pp_token *assignment = name + 1;
    while (gt_pp_token_is(assignment, "["))
        assignment = gt_pp_token_skip(assignment);
    gt_pp_token *end = gt_pp_tokens_find(assignment, limit, ";");
    if (assignment == name + 1 || !end || !gt_pp_token_among(assignment, "= += -= *= |= &= ^=") ||
        gt_pp_token_is(assignment + 1, "{") || gt_pp_tokens_find(assignment, end, ")") ||
        gt_pp_tokens_find(assignment, end, ","))
        return;
    gt_pp_token_put_after(unit->arena, assignment, " ::gt_sim::in_step((");
    gt_pp_token_put_before(
        unit->arena, end,
        gt_format(unit->arena, "), %d), ::gt_sim::keep_in_step(%d)", name->line, name->line));
}

void gt_rewrite_lockstep(gt_translation_unit *unit, const gt_declaration *function)
{
    gt_map names = {0};
    for (gt_pp_token *at = function->specifiers; at < function->last; at++) {
        const gt_pp_token *name = gt_pp_token_is(at, "volatile") ? gt_volatile_name(at) : NULL;
        if (name)
            gt_map_put(unit->arena, &names, gt_pp_token_text(unit->arena, name), name);
        bool starts_statement = names.count && at > function->body && at->kind == GT_PP_WORD &&
                                gt_pp_token_among(at - 1, "; { } ) else");
        if (starts_statement && gt_map_get(&names, gt_pp_token_text(unit->arena, at)))
            rewrite_store(unit, at, function->last);
    }
}
