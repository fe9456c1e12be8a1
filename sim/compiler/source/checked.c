/* With --sim-checks: tells the checkers what the compiler's own hooks leave out. */
#include "unit.h"

void gt_note_device_variable(gt_translation_unit *unit, const gt_declaration *declaration)
{
    if (declaration->spaces & GT_CONSTANT || declaration->template_parameters ||
        gt_declaration_says(declaration, "const") || gt_declaration_says(declaration, "constexpr"))
        return;
    gt_pp_token_list names =
        gt_declared_names(unit->arena, declaration->specifiers, declaration->last);
    GT_EACH(gt_pp_token *, name, names)
        gt_map_put(unit->arena, &unit->device_variables, gt_pp_token_text(unit->arena, *name),
                   *name);
}

/* Where a name can only be an operand, whichever variable it means there. */
static bool is_operand(const gt_pp_token *name)
{
    if (gt_pp_token_among(name + 1, ":: (") || gt_pp_token_among(name - 2, "decltype sizeof"))
        return false;
    if (gt_pp_token_is(name - 1, "["))
        return name[-2].kind == GT_PP_WORD || gt_pp_token_among(name - 2, ") ]");
    if (gt_pp_token_is(name - 1, "}"))
        return !gt_pp_token_among(name + 1, "; ,");
    return gt_pp_token_among(name - 1,
                             "; { ( ) = += -= *= /= |= &= ^= + - / % ++ -- ! ~ ? == != <= >= "
                             "< || | ^ else return");
}

/* The returns before this token may skip a wait. */
static const gt_pp_token *last_wait(const gt_pp_token *body)
{
    const gt_pp_token *at = body->partner;
    while (at > body && !(at->kind == GT_PP_WORD && gt_pp_token_contains(at, "sync")))
        at--;
    return at;
}

/* A barrier does not wait for a thread that has returned. One that runs off the end of the kernel
 * has more likely skipped it by mistake. */
static void mark_returns(const gt_declaration *function)
{
    gt_pp_token *body = function->body;
    const gt_pp_token *end = function->spaces & GT_GLOBAL ? body->partner : last_wait(body);
    for (gt_pp_token *at = body; at < end; at++) {
        if (gt_pp_token_is(at, "return") && !at->replacement)
            at->replacement = "switch (::gt_sim::note_return(), 0) default: return";
    }
}

/* Compilers do not announce an access to a global variable that is plainly within its bounds. */
void gt_rewrite_checked_function(gt_translation_unit *unit, const gt_declaration *function)
{
    gt_arena *arena = unit->arena;
    gt_pp_token *body = function->body;
    if (body->in_system_header)
        return;
    mark_returns(function);
    for (gt_pp_token *at = body; at < body->partner; at++) {
        if (at->kind != GT_PP_WORD || at->replacement)
            continue;
        unit->kernels_use_new |= gt_pp_token_is(at, "new");
        if (unit->device_variables.count && is_operand(at) &&
            gt_map_get(&unit->device_variables, gt_pp_token_text(arena, at)))
            at->replacement = gt_format(arena, "::gt_sim::seen(%s)", gt_pp_token_text(arena, at));
    }
}

/* The end of the tokens from `at` in which a thread tests whether to go on waiting, or NULL. */
static const gt_pp_token *end_of_wait(const gt_pp_token *at)
{
    if (gt_pp_token_is(at, "do") && gt_pp_token_is(at + 1, "{"))
        return at[1].partner;
    if (!gt_pp_token_among(at, "while for") || !gt_pp_token_is(at + 1, "("))
        return NULL;
    const gt_pp_token *close = at[1].partner;
    bool is_endless =
        gt_pp_token_among(close - 1, "; 1 true") && gt_pp_token_among(close - 2, "; (");
    if (is_endless && gt_pp_token_is(close + 1, "{"))
        return close[1].partner;
    return gt_pp_token_is(at, "while") ? close : NULL;
}

/* The names of volatile things, by where they can be used. */
typedef struct {
    gt_translation_unit *unit;
    gt_buffer *calls;
    gt_map everywhere; /* device variables and types */
    gt_map members;
} volatile_names;

static void note_volatile(gt_arena *arena, gt_map *names, const gt_pp_token *at)
{
    const gt_pp_token *name = gt_pp_token_is(at, "volatile") ? gt_volatile_name(at) : NULL;
    if (name)
        gt_map_put(arena, names, gt_pp_token_text(arena, name), name);
}

static bool is_in(gt_arena *arena, const gt_map *names, const gt_pp_token *word)
{
    return names->count && gt_map_get(names, gt_pp_token_text(arena, word));
}

static void find_volatile_names(volatile_names *names, gt_declarations declarations)
{
    GT_EACH(gt_declaration *, entry, declarations) {
        const gt_declaration *d = *entry;
        bool is_type = gt_pp_token_is(d->first, "typedef");
        bool is_member = d->parent && d->parent->kind == GT_DECLARES_CLASS;
        if (d->last->in_system_header)
            continue;
        find_volatile_names(names, d->members);
        if (d->kind != GT_DECLARES_OTHER || !(is_type || is_member || d->spaces))
            continue;
        for (const gt_pp_token *at = d->first; at < d->last; at++)
            note_volatile(names->unit->arena,
                          is_member && !is_type ? &names->members : &names->everywhere, at);
    }
}

static void list_lines_of(volatile_names *names, const gt_declaration *d)
{
    gt_arena *arena = names->unit->arena;
    bool is_member = (d->parent && d->parent->kind == GT_DECLARES_CLASS) ||
                     (d->name && gt_pp_token_is(d->name - 1, "::"));
    gt_map locals = {0};
    const gt_pp_token *wait_end = d->first;
    for (const gt_pp_token *at = d->first; at < d->last; at++) {
        if (at->kind != GT_PP_WORD)
            continue;
        const gt_pp_token *end = end_of_wait(at);
        wait_end = end && end > wait_end ? end : wait_end;
        note_volatile(arena, &locals, at);
        if (gt_pp_token_among(at, "volatile __ldcv __ldcg") || is_in(arena, &locals, at) ||
            is_in(arena, &names->everywhere, at) ||
            ((is_member || gt_pp_token_among(at - 1, ". ->")) && is_in(arena, &names->members, at)))
            gt_buffer_printf(names->calls, "::gt_sim_check_volatile_line(%s, %d, %d); ",
                             at->file->quoted, at->line, at < wait_end);
    }
}

static void list_volatile_lines(volatile_names *names, gt_declarations declarations)
{
    GT_EACH(gt_declaration *, entry, declarations) {
        const gt_declaration *d = *entry;
        if (d->kind == GT_DECLARES_NAMESPACE || d->kind == GT_DECLARES_CLASS)
            list_volatile_lines(names, d->members);
        else if (!d->last->in_system_header)
            list_lines_of(names, d);
    }
}

static bool uses_atomic_types(const gt_translation_unit *unit)
{
    for (const gt_pp_token *at = unit->tokens.first; at < unit->tokens.end; at++) {
        if (!at->in_system_header && gt_pp_token_is(at - 1, "::") &&
            gt_pp_token_among(at, "atomic atomic_ref atomic_flag"))
            return true;
    }
    return false;
}

/* Of a type that is aligned to its size; 0 for any other word. */
static unsigned vector_size(const gt_pp_token *name)
{
    return gt_pp_token_among(name, "float4 int4 uint4 double2 long2 ulong2 longlong2 ulonglong2")
               ? 16
           : gt_pp_token_among(name, "float2 int2 uint2 short4 ushort4") ? 8
           : gt_pp_token_among(name, "char4 uchar4 short2 ushort2 half2 __half2 __nv_bfloat162")
               ? 4
               : 0;
}

/* A template's cast does not name its type, so there any type of the file may be meant. */
static unsigned sizes_cast_to(const gt_translation_unit *unit)
{
    unsigned named = 0, cast = 0;
    bool casts_blindly = false;
    for (const gt_pp_token *at = unit->tokens.first; at < unit->tokens.end; at++) {
        if (at->kind != GT_PP_WORD || at->in_system_header)
            continue;
        const gt_pp_token *next = at + 1 + gt_pp_token_is(at + 1, "const");
        named |= vector_size(at);
        if (gt_pp_token_among(next, "* &") && gt_pp_token_among(next + 1, ") >"))
            cast |= vector_size(at);
        casts_blindly |= gt_pp_token_is(at, "reinterpret_cast");
    }
    return casts_blindly ? named : cast;
}

void gt_rewrite_checked_unit(gt_translation_unit *unit)
{
    gt_buffer calls = {0};
    volatile_names names = {unit, .calls = &calls};
    find_volatile_names(&names, unit->declarations);
    list_volatile_lines(&names, unit->declarations);
    unsigned sizes = unit->is_clang ? sizes_cast_to(unit) : 0;
    if (sizes)
        gt_buffer_printf(&calls, "::gt_sim_check_casts_to_vectors(%u); ", sizes);
    if (unit->kernels_use_new)
        gt_buffer_puts(&calls, "::gt_sim_check_uses_new(); ");
    if (uses_atomic_types(unit))
        gt_buffer_puts(&calls, "::gt_sim_check_uses_atomic_types(); ");
    if (calls.length)
        gt_pp_token_put_after(
            unit->arena, unit->tokens.end - 1,
            gt_format(unit->arena, "\n%s", gt_unit_constructor(unit, calls.data)));
    gt_buffer_close(&calls);
}
