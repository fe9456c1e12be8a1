#include "unit.h"

char *gt_scope_prefix(gt_arena *arena, const gt_declaration *scope)
{
    if (!scope)
        return gt_arena_strdup(arena, "::");
    char *outer = gt_scope_prefix(arena, scope->parent);
    if (!scope->name)
        return outer;
    const gt_pp_token *first = scope->name;
    while (gt_pp_token_is(first - 1, "::"))
        first -= 2;
    return gt_format(arena, "%s%s::", outer, gt_pp_tokens_spell(arena, first, scope->name + 1));
}

char *gt_unit_constructor(gt_translation_unit *unit, const char *statements)
{
    return gt_format(unit->arena,
                     " __attribute__((constructor(200), no_profile_instrument_function)) static "
                     "void gt_sim_announce_%d() { %s }",
                     ++unit->names_made, statements);
}
