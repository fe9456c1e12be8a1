#include "unit.h"

/* Words after which a bracket or "::" starts an expression of its own. */
#define STATEMENT_WORDS "if while for switch else do return constexpr co_return"

static bool is_triple(const gt_pp_token *at, const char *angle)
{
    return gt_pp_token_is(at, angle) && gt_pp_token_is(at + 1, angle) &&
           gt_pp_token_is(at + 2, angle);
}

static bool opens_launch(const gt_pp_token *at)
{
    return is_triple(at, "<") && !gt_pp_token_is(at - 1, "operator");
}

/* The last ">>>(" of the statement, since the configuration may end template arguments too. */
static gt_pp_token *closing_chevrons(gt_pp_token *open)
{
    gt_pp_token *close = NULL;
    for (gt_pp_token *at = open + 3; at->kind != GT_PP_END; at = gt_pp_token_skip(at)) {
        if (gt_pp_token_is(at, ";") || (at->partner && at->partner < at) || opens_launch(at))
            break;
        if (is_triple(at, ">") && gt_pp_token_is(at + 3, "("))
            close = at;
    }
    return close;
}

static gt_pp_token *opening_angle(gt_pp_token *close)
{
    for (gt_pp_token *at = close - 1; at->kind != GT_PP_END; at--) {
        if (gt_pp_token_is(at, ";") || at->partner > at)
            break;
        if (at->partner)
            at = at->partner;
        else if (gt_pp_token_closing_angle(at) == close)
            return at;
    }
    return NULL;
}

static bool is_name(const gt_pp_token *token)
{
    return token->kind == GT_PP_WORD && !gt_pp_token_among(token, STATEMENT_WORDS);
}

/* Whether an operand may end with `last`: not so the condition of an if, or a cast to void. */
static bool ends_operand(const gt_pp_token *last)
{
    if (gt_pp_token_is(last, ")"))
        return !gt_pp_token_among(last->partner - 1, "if while for switch constexpr") &&
               !gt_pp_token_is(last - 1, "void");
    return is_name(last) || gt_pp_token_among(last, "] >");
}

/* The first token of the postfix expression that ends with `last`, or NULL. */
static gt_pp_token *start_of_callee(gt_pp_token *last)
{
    for (gt_pp_token *at = last; at;) {
        if (gt_pp_token_among(at, ") ]")) {
            if (!ends_operand(at->partner - 1))
                return at->partner;
            at = at->partner - 1;
        } else if (gt_pp_token_is(at, ">")) {
            at = opening_angle(at);
            at = at ? at - 1 : NULL;
        } else if (!is_name(at)) {
            return NULL;
        } else {
            gt_pp_token *joint = at - 1 - gt_pp_token_is(at - 1, "template");
            if (!gt_pp_token_among(joint, ":: . ->"))
                return at;
            if (!ends_operand(joint - 1))
                return joint;
            at = joint - 1;
        }
    }
    return NULL;
}

bool gt_rewrite_launches(gt_translation_unit *unit, gt_error *err)
{
    for (gt_pp_token *open = unit->tokens.first; open < unit->tokens.end; open++) {
        if (!opens_launch(open))
            continue;
        gt_pp_token *close = closing_chevrons(open), *callee = start_of_callee(open - 1);
        if (!callee)
            return GT_FAIL(err, gt_pp_token_location(open), "expected a kernel before '<<<'");
        if (!close)
            return GT_FAIL(err, gt_pp_token_location(open),
                           "expected '>>>' and the kernel's arguments after '<<<'");
        /* The kernel's name moves behind the configuration, which keeps its lines. */
        const char *name = gt_pp_tokens_spell(unit->arena, callee, open);
        gt_pp_tokens_erase(callee, open + 2);
        gt_pp_tokens_erase(close, close + 2);
        open->replacement = "(::gt_sim_configure(";
        close->replacement = gt_format(unit->arena, "), %s", name);
        gt_pp_token_put_after(unit->arena, close[3].partner, ")");
        open += 2;
    }
    return true;
}
