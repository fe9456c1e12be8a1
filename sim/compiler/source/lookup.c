/* As much of C++'s name lookup as the outline allows: whether an unqualified call finds a function
 * of the program's own rather than the C library's. */
#include "unit.h"

typedef struct {
    gt_arena *arena;
    const char *name;
    gt_map scopes; /* the names of the classes and namespaces in which it is visible */
    bool is_global;
} search;

static bool is_scope(const search *s, const gt_pp_token *word)
{
    return word && word->kind == GT_PP_WORD &&
           gt_map_get(&s->scopes, gt_pp_token_text(s->arena, word));
}

static bool names_scope(const search *s, const gt_pp_token *first, const gt_pp_token *end)
{
    while (first < end && !is_scope(s, first))
        first++;
    return first < end;
}

static void make_visible_in(search *s, const gt_declaration *scope)
{
    while (scope && scope->kind == GT_DECLARES_NAMESPACE && !scope->name)
        scope = scope->parent;
    if (scope && scope->name)
        gt_map_put(s->arena, &s->scopes, gt_pp_token_text(s->arena, scope->name), scope);
    s->is_global |= !scope;
}

/* A base class and a used namespace are declared before what names them. */
static void find_scopes(search *s, gt_declarations declarations)
{
    GT_EACH(gt_declaration *, entry, declarations) {
        const gt_declaration *d = *entry;
        if (d->last->in_system_header)
            continue;
        if (d->kind == GT_DECLARES_CLASS && d->body && names_scope(s, d->specifiers, d->body))
            make_visible_in(s, d);
        bool declares = d->kind == GT_DECLARES_FUNCTION && d->name &&
                        gt_pp_token_is(d->name, s->name) && !gt_pp_token_is(d->name - 1, "::");
        bool uses =
            gt_pp_token_is(d->first, "using") &&
            (gt_pp_token_is(d->first + 1, "namespace") || gt_pp_token_is(d->last - 1, s->name)) &&
            names_scope(s, d->first, d->last);
        if (declares || uses)
            make_visible_in(s, d->parent);
        find_scopes(s, d->members);
    }
}

static bool is_declared_within(const gt_declaration *function, const gt_pp_token *call,
                               const char *name)
{
    for (const gt_pp_token *at = function->first; at < call; at++) {
        if (gt_pp_token_is(at, name) && gt_pp_token_among(at + 1, "= , ) ;") &&
            (at[-1].kind == GT_PP_WORD || gt_pp_token_among(at - 1, "* >")))
            return true;
    }
    return false;
}

static const search *search_for(gt_translation_unit *unit, const gt_pp_token *call)
{
    const char *name = gt_pp_token_text(unit->arena, call);
    search *s = gt_map_get(&unit->searches, name);
    if (!s) {
        s = gt_arena_alloc(unit->arena, sizeof *s);
        *s = (search){unit->arena, .name = name};
        find_scopes(s, unit->declarations);
        gt_map_put(unit->arena, &unit->searches, name, s);
    }
    return s;
}

bool gt_calls_own_function(gt_translation_unit *unit, const gt_declaration *caller,
                           const gt_pp_token *call)
{
    const search *s = search_for(unit, call);
    if (s->is_global || gt_pp_token_is(call - 1, "::"))
        return s->is_global;
    if (is_declared_within(caller, call, s->name))
        return true;
    /* A member that is defined outside its class. */
    if (caller->name && gt_pp_token_is(caller->name - 1, "::") &&
        names_scope(s, caller->specifiers, caller->name))
        return true;
    const gt_declaration *scope = caller->parent;
    while (scope && !is_scope(s, scope->name))
        scope = scope->parent;
    return scope != NULL;
}
