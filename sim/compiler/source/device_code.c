#include "unit.h"

#include <stdlib.h>

#define COUNT_STEP "(void)++::gt_sim_self.steps"
#define COUNT_AND_POLL COUNT_STEP ", ::gt_sim::poll()"

/* Loops with a literal bound up to this are not counted, so that they can still be unrolled. */
enum { SHORT_LOOP = 32 };

/* Whether `name` starts a call of the global function, and not of some member. */
static bool calls_library(const gt_pp_token *name)
{
    if (!gt_pp_token_is(name + 1, "(") || gt_pp_token_among(name - 1, ". ->"))
        return false;
    if (!gt_pp_token_is(name - 1, "::"))
        return true;
    return gt_pp_token_among(name - 2, "std return else") ||
           (name[-2].kind != GT_PP_WORD && !gt_pp_token_is(name - 2, ">"));
}

/* mingw-w64's `assert` has `|| (_assert(...), 0)`. Elsewhere that name may be the program's own. */
static bool is_in_or(const gt_pp_token *name)
{
    return gt_pp_token_is(name - 1, "(") && gt_pp_token_is(name - 2, "||");
}

/* Our function in the place of one that some C library's `assert` calls, or NULL. */
static const char *failed_assertion(const gt_pp_token *name)
{
    return gt_pp_token_is(name, "__assert_fail")  ? "gt_sim_assert_fail"
           : gt_pp_token_is(name, "__assert_rtn") ? "gt_sim_assert_fail_macos"
           : !is_in_or(name)                      ? NULL
           : gt_pp_token_is(name, "_assert")      ? "gt_sim_assert_fail_windows"
           : gt_pp_token_is(name, "_wassert")     ? "gt_sim_assert_fail_wide"
                                                  : NULL;
}

static void rewrite_call(gt_translation_unit *unit, const gt_declaration *within, gt_pp_token *name)
{
    if (gt_pp_token_among(name, "malloc free clock printf") &&
        gt_calls_own_function(unit, within, name))
        return;
    if (failed_assertion(name)) {
        name->replacement = failed_assertion(name);
    } else if (gt_pp_token_among(name, "malloc free")) {
        name->replacement = gt_pp_token_is(name, "free") ? "gt_sim_free" : "gt_sim_malloc";
    } else if (gt_pp_token_is(name, "clock") && gt_pp_token_is(name + 2, ")")) {
        name->replacement = "gt_sim_clock";
    } else if (gt_pp_token_is(name, "printf")) {
        name->replacement = "gt_sim_printf";
        gt_pp_token_put_after(unit->arena, name + 1, gt_format(unit->arena, "%d, ", name->line));
    }
}

/* Guesses whether a condition such as `Node *next = ...` declares a variable. */
static bool declares(gt_pp_token *first, const gt_pp_token *end)
{
    const gt_pp_token *equals = gt_pp_tokens_find(first, end, "=");
    return equals && equals > first + 1;
}

static void rewrite_while(gt_translation_unit *unit, gt_pp_token *open, const char *step)
{
    gt_pp_token *close = open->partner;
    bool is_constant = close == open + 2 && gt_pp_token_among(open + 1, "0 1 false true");
    if (!is_constant && !declares(open + 1, close))
        gt_pp_token_put_after(unit->arena, open, gt_format(unit->arena, "%s, ", step));
    else if (gt_pp_token_is(close + 1, "{"))
        gt_pp_token_put_after(unit->arena, close + 1, gt_format(unit->arena, "%s;", step));
}

static bool is_short(const gt_pp_token *condition, const gt_pp_token *end)
{
    return end == condition + 3 && gt_pp_token_among(condition + 1, "< <=") &&
           condition[2].kind == GT_PP_LITERAL && strtol(condition[2].text, NULL, 0) <= SHORT_LOOP;
}

/* The runtime counts a barrier, which stands for that turn of the loop. */
static bool has_barrier(gt_pp_token *body)
{
    return gt_pp_token_is(body, "{") && gt_pp_tokens_find(body + 1, body->partner, "__syncthreads");
}

static void rewrite_for(gt_translation_unit *unit, gt_pp_token *open, const char *step_of_wait)
{
    gt_pp_token *close = open->partner, *first = gt_pp_tokens_find(open + 1, close, ";");
    gt_pp_token *second = first ? gt_pp_tokens_find(first + 1, close, ";") : NULL;
    bool is_openmp = open[-2].kind == GT_PP_DIRECTIVE && gt_pp_token_contains(open - 2, "omp");
    if (!second || is_openmp || is_short(first + 1, second) || has_barrier(close + 1))
        return;
    if (second + 1 == close)
        gt_pp_token_put_before(unit->arena, close, step_of_wait);
    else
        gt_pp_token_put_before(unit->arena, close,
                               second == first + 1 ? gt_format(unit->arena, ", %s", step_of_wait)
                                                   : ", " COUNT_STEP);
}

void gt_rewrite_device_code(gt_translation_unit *unit, const gt_declaration *within,
                            gt_pp_token *body, bool is_constexpr)
{
    /* Atomics and fences let other threads run by themselves. A volatile read cannot, nor can
     * the atomic types of a host library. */
    bool may_spin = unit->has_volatile;
    for (const gt_pp_token *at = body; at < body->partner; at++)
        may_spin |= gt_pp_token_is(at, "volatile");
    const char *step_of_wait = may_spin ? COUNT_AND_POLL : COUNT_STEP;

    for (gt_pp_token *at = body + 1; at < body->partner; at++) {
        if (at->kind != GT_PP_WORD)
            continue;
        bool starts_loop = !is_constexpr && gt_pp_token_is(at + 1, "(");
        if (gt_pp_token_is(at, "__host__") && gt_pp_token_is(at - 1, "else") &&
            gt_pp_token_is(at + 1, "{"))
            at = at[1].partner; /* the host's side of a function with two: see sides.h */
        else if (gt_pp_token_among(at, "asm __asm __asm__"))
            at = gt_rewrite_ptx(unit, at);
        else if (starts_loop && gt_pp_token_is(at, "while"))
            rewrite_while(unit, at + 1, step_of_wait);
        else if (starts_loop && gt_pp_token_is(at, "for"))
            rewrite_for(unit, at + 1, step_of_wait);
        else if (may_spin && !is_constexpr && gt_pp_token_is(at, "goto"))
            at->replacement = "switch (::gt_sim::poll(), 0) default: goto";
        else if (calls_library(at))
            rewrite_call(unit, within, at);
    }
}
