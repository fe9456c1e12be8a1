#include "unit.h"

static gt_pp_token *start_of_statement(gt_pp_token *at)
{
    while (at[-1].kind != GT_PP_END && at[-1].kind != GT_PP_DIRECTIVE &&
           !gt_pp_token_among(at - 1, "; { } : ( [")) {
        at--;
        if (at->partner)
            at = at->partner;
    }
    return at;
}

static gt_pp_token *end_of_statement(gt_pp_token *at)
{
    while (at->kind != GT_PP_END && !gt_pp_token_is(at, ";") && !(at->partner && at->partner < at))
        at = gt_pp_token_skip(at);
    return gt_pp_token_is(at, ";") ? at : NULL;
}

/* Removes what a typedef cannot have. The runtime aligns every variable amply. */
static void strip_storage(gt_pp_token *first, const gt_pp_token *end)
{
    for (gt_pp_token *at = first; at < end; at = gt_pp_token_skip(at)) {
        if (gt_pp_token_among(at, "static extern"))
            gt_pp_tokens_erase(at, at + (at[1].kind == GT_PP_LITERAL));
        else if (gt_pp_token_among(at, "alignas __attribute__") && gt_pp_token_is(at + 1, "(") &&
                 !gt_pp_token_among(at - 1, "struct class union }"))
            gt_pp_tokens_erase(at, at[1].partner);
    }
}

/* Unlike a reference, an extern array may be declared again. */
static bool is_repeated(gt_translation_unit *unit, const char *scope, const char *name)
{
    const char *key = gt_format(unit->arena, "%s%s", scope, name);
    bool repeated = gt_map_get(&unit->dynamic_shared_names, key);
    gt_map_put(unit->arena, &unit->dynamic_shared_names, key, key);
    return repeated;
}

/* The reference is static so that lambdas need not capture it, and jumps may pass it. */
bool gt_rewrite_shared(gt_translation_unit *unit, gt_pp_token *keyword, const char *scope,
                       const gt_declaration *kernel, gt_error *err)
{
    gt_arena *arena = unit->arena;
    gt_pp_token *first = start_of_statement(keyword), *end = end_of_statement(keyword);
    gt_pp_token_list names = end ? gt_declared_names(arena, first, end) : (gt_pp_token_list){0};
    if (!names.count)
        return GT_FAIL(err, gt_pp_token_location(keyword),
                       "expected a variable's declaration after '__shared__'");
    if (gt_pp_tokens_find(keyword, end, "="))
        return GT_FAIL(err, gt_pp_token_location(keyword),
                       "a __shared__ variable cannot have an initialiser");
    bool is_dynamic = gt_pp_tokens_find(first, end, "extern");
    strip_storage(first, end);
    gt_pp_token_put_before(arena, first, "typedef ");
    GT_EACH(gt_pp_token *, entry, names) {
        const char *name = gt_pp_token_text(arena, *entry);
        const char *type = (*entry)->replacement =
            gt_format(arena, "gt_sim_shared_%d", ++unit->names_made);
        const char *memory = is_dynamic ? "::gt_sim_dynamic_shared()"
                                        : gt_format(arena, "::gt_sim_shared(sizeof(%s))", type);
        if (!is_dynamic || !scope || !is_repeated(unit, scope, name))
            gt_pp_token_put_after(
                arena, end,
                gt_format(arena, " __attribute__((unused)) static thread_local %s &%s = *(%s *)%s;",
                          type, name, type, memory));
        if (kernel && !is_dynamic)
            gt_pp_token_put_after(
                arena, end,
                gt_format(arena, " (void)&::gt_sim::count_shared<gt_sim_tag, %d, sizeof(%s)>;",
                          (int)(*entry - kernel->body), type));
    }
    return true;
}

static gt_pp_token *start_of_name(gt_pp_token *name)
{
    while (gt_pp_token_is(name - 1, "::") && name[-2].kind == GT_PP_WORD)
        name -= 2;
    return name;
}

/* Only in lists of arguments, where the API's calls have them. */
void gt_rewrite_variable_instances(gt_translation_unit *unit, gt_pp_token *body)
{
    gt_arena *arena = unit->arena;
    for (gt_pp_token *at = body; unit->variable_templates.count && at < body->partner; at++) {
        const char *flags = gt_pp_token_is(at + 1, "<")
                                ? gt_map_get(&unit->variable_templates, gt_pp_token_text(arena, at))
                                : NULL;
        gt_pp_token *close = flags ? gt_pp_token_closing_angle(at + 1) : NULL;
        if (!close || !gt_pp_token_among(start_of_name(at) - 1, "( ,") ||
            !gt_pp_token_among(close + 1, ") ,"))
            continue;
        gt_pp_token_put_before(arena, start_of_name(at), "::gt_sim::add_variable(");
        gt_pp_token_put_after(arena, close, gt_format(arena, ", %s)", flags));
    }
}

void gt_rewrite_variables(gt_translation_unit *unit, const gt_declaration *declaration)
{
    gt_arena *arena = unit->arena;
    bool is_definition =
        !gt_declaration_says(declaration, "extern") || gt_declaration_says(declaration, "=");
    bool is_template = declaration->template_parameters;
    const char *flags = declaration->spaces & GT_MANAGED ? "GT_SIM_MANAGED" : "0";
    if (!is_definition || gt_pp_token_among(declaration->specifiers, "template typedef using") ||
        !gt_pp_token_is(declaration->last, ";"))
        return;
    if (unit->checked)
        gt_note_device_variable(unit, declaration);
    gt_pp_token_list names = gt_declared_names(arena, declaration->specifiers, declaration->last);
    GT_EACH(gt_pp_token *, name, names) {
        if (is_template) {
            gt_map_put(arena, &unit->variable_templates, gt_pp_token_text(arena, *name), flags);
            continue;
        }
        const char *call =
            gt_format(arena, "::gt_sim::add_variable(%s, %s);",
                      gt_pp_tokens_spell(arena, start_of_name(*name), *name + 1), flags);
        gt_pp_token_put_after(arena, declaration->last, gt_unit_constructor(unit, call));
    }
}
