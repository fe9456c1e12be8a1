#include "terms.h"

static uint64_t integer_of(gt_ptx_parser *p, gt_ptx_position at, gt_ptx_term term)
{
    if (term.kind != GT_PTX_INTEGER)
        gt_ptx_fail_at(p, at, "this operator needs whole numbers");
    return term.value;
}

static gt_ptx_term negate(gt_ptx_term number)
{
    if (number.kind == GT_PTX_INTEGER)
        number.value = -number.value;
    else
        number.value ^= UINT64_C(1) << (number.kind == GT_PTX_SINGLE ? 31 : 63);
    return number;
}

static gt_ptx_term parse_unary(gt_ptx_parser *p)
{
    gt_ptx_position at = p->token.at;
    gt_ptx_term term = {.kind = GT_PTX_INTEGER};
    gt_ptx_nest(p);
    if (gt_ptx_accept(p, "(")) {
        term = gt_ptx_parse_constant(p);
        gt_ptx_expect(p, ")");
    } else if (gt_ptx_accept(p, "-")) {
        term = negate(parse_unary(p));
    } else if (gt_ptx_accept(p, "+")) {
        term = parse_unary(p);
    } else if (gt_ptx_accept(p, "~")) {
        term.value = ~integer_of(p, at, parse_unary(p));
    } else if (gt_ptx_accept(p, "!")) {
        term.value = !integer_of(p, at, parse_unary(p));
    } else if (gt_ptx_accept(p, "WARP_SZ")) {
        term.value = 32;
    } else {
        term = gt_ptx_expect_number(p);
    }
    gt_ptx_unnest(p);
    return term;
}

/* 0 if the next token is no binary operator. */
static int precedence(const gt_ptx_parser *p)
{
    static const char *const levels[] = {"|", "^", "&", "<>", "+-", "*/%"};
    for (int i = 0; p->token.kind == GT_PTX_SIGN_TOKEN && i < 6; i++) {
        if (strchr(levels[i], *p->token.text) && (i != 3 || p->token.length == 2))
            return i + 1;
    }
    return 0;
}

static uint64_t apply(gt_ptx_parser *p, gt_ptx_token sign, uint64_t a, uint64_t b)
{
    switch (*sign.text) {
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '<':
        return a << (b & 63);
    case '>':
        return (uint64_t)((int64_t)a >> (b & 63));
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    default:
        if (!b)
            gt_ptx_fail_at(p, sign.at, "division by zero");
        if (*sign.text == '%')
            return a % b;
        return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
    }
}

static gt_ptx_term parse_binary(gt_ptx_parser *p, gt_ptx_term left, int weakest)
{
    for (int level; (level = precedence(p)) >= weakest;) {
        gt_ptx_token sign = gt_ptx_advance(p);
        gt_ptx_term right = parse_binary(p, parse_unary(p), level + 1);
        left.value = apply(p, sign, integer_of(p, sign.at, left), integer_of(p, sign.at, right));
    }
    return left;
}

gt_ptx_term gt_ptx_parse_constant(gt_ptx_parser *p)
{
    return parse_binary(p, parse_unary(p), 1);
}

static gt_ptx_term parse_name(gt_ptx_parser *p)
{
    gt_ptx_term term = {.kind = GT_PTX_NAME, .name = gt_ptx_expect_name(p)};
    const char *selector = p->token.text, *end = selector;
    while (p->token.kind == GT_PTX_DOTTED_TOKEN && p->token.text == end)
        end += gt_ptx_advance(p).length;
    if (end != selector)
        term.selector = gt_ptx_pool_text(p->pool, selector + 1, (size_t)(end - selector) - 1);
    gt_ptx_position at = p->token.at;
    if (gt_ptx_sees(p, "+") || gt_ptx_sees(p, "-"))
        term.value = integer_of(p, at, gt_ptx_parse_constant(p));
    return term;
}

static bool sees_name(const gt_ptx_parser *p)
{
    return p->token.kind == GT_PTX_NAME_TOKEN && !gt_ptx_sees(p, "WARP_SZ");
}

/* After a ! or a -, which may belong to a register or to a constant. */
static gt_ptx_term parse_signed(gt_ptx_parser *p)
{
    gt_ptx_token sign = gt_ptx_advance(p);
    if (!sees_name(p)) {
        gt_ptx_lex_from(p, sign.text, sign.at);
        return gt_ptx_parse_constant(p);
    }
    gt_ptx_term term = parse_name(p);
    *(*sign.text == '!' ? &term.is_inverted : &term.is_negated) = true;
    return term;
}

gt_ptx_term gt_ptx_parse_term(gt_ptx_parser *p)
{
    if (gt_ptx_accept(p, "_"))
        return (gt_ptx_term){.kind = GT_PTX_SINK};
    if (sees_name(p))
        return parse_name(p);
    if (gt_ptx_accept(p, "{"))
        return gt_ptx_parse_terms(p, GT_PTX_VECTOR, "}");
    if (gt_ptx_accept(p, "["))
        return gt_ptx_parse_terms(p, GT_PTX_ADDRESS, "]");
    if (gt_ptx_sees(p, "!") || gt_ptx_sees(p, "-"))
        return parse_signed(p);
    if (gt_ptx_accept(p, "(")) {
        gt_ptx_term list = gt_ptx_parse_terms(p, GT_PTX_LIST, ")");
        bool is_expression = list.count == 1 && list.items->kind == GT_PTX_INTEGER && precedence(p);
        return is_expression ? parse_binary(p, *list.items, 1) : list;
    }
    if (p->token.kind != GT_PTX_NUMBER_TOKEN && !gt_ptx_sees(p, "WARP_SZ") &&
        !gt_ptx_sees(p, "~") && !gt_ptx_sees(p, "+"))
        gt_ptx_fail_expecting(p, "an operand");
    return gt_ptx_parse_constant(p);
}

gt_ptx_term gt_ptx_parse_terms(gt_ptx_parser *p, gt_ptx_term_kind kind, const char *closer)
{
    gt_ptx_term list = {.kind = kind};
    gt_ptx_nest(p);
    while (!gt_ptx_accept(p, closer)) {
        bool follows_bar = list.count && gt_ptx_accept(p, "|");
        if (list.count && !follows_bar && !gt_ptx_accept(p, ","))
            gt_ptx_fail_expecting(p, gt_ptx_pool_format(p->pool, "',' or '%s'", closer));
        if (list.count == GT_PTX_MAX_LIST)
            gt_ptx_fail_at(p, p->token.at, "a list has at most %d items", GT_PTX_MAX_LIST);
        gt_ptx_term item = gt_ptx_parse_term(p);
        item.follows_bar = follows_bar;
        *GT_PTX_PUSH(p->pool, list.items, list.count) = item;
    }
    gt_ptx_unnest(p);
    return list;
}

uint64_t gt_ptx_literal_bits(const gt_ptx_term *literal, gt_ptx_type type)
{
    union {
        uint64_t u64;
        uint32_t u32;
        double f64;
        float f32;
    } value = {literal->value};
    if (literal->kind == GT_PTX_SINGLE && gt_ptx_bits(type) == 64) {
        value.u32 = (uint32_t)literal->value;
        value.f64 = value.f32;
        return value.u64;
    }
    if (literal->kind == GT_PTX_INTEGER && (type == GT_PTX_F32 || type == GT_PTX_F64))
        value.f64 = (double)(int64_t)literal->value;
    else if (literal->kind != GT_PTX_DOUBLE)
        return literal->value;
    if (gt_ptx_bits(type) == 64)
        return value.u64;
    value.f32 = (float)value.f64;
    return value.u32;
}
