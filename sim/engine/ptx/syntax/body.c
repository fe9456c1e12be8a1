/* The body of a function: its scopes, declarations, labels and statements. */
#include "parse.h"

#include "terms.h"
#include "variables.h"

#include <stdlib.h>

/* The frames of .frame have numbers below this. */
#define FIRST_UNNUMBERED_FRAME (UINT32_C(1) << 31)

typedef struct {
    gt_ptx_parser parser;
    gt_ptx_body *body;
    gt_ptx_place place;
    gt_ptx_map latest_places; /* of .loc, by file, line and column */
} body_parser;

/* `%r<4>` and `%r` are different names. */
static gt_ptx_key key_of(const char *name, size_t length, uint32_t scope, bool is_range)
{
    return (gt_ptx_key){name, length, (uint64_t)scope * 2 + is_range};
}

static void declare(body_parser *b, uint32_t scope, gt_ptx_symbol *symbol)
{
    gt_ptx_key key = key_of(symbol->name, strlen(symbol->name), scope, symbol->range);
    const gt_ptx_symbol *known = gt_ptx_map_find(&b->body->symbols, key);
    if (known)
        gt_ptx_fail_at(&b->parser, symbol->at, "'%s' is already declared, at line %u", symbol->name,
                       known->at.line);
    gt_ptx_map_set(&b->body->symbols, b->parser.pool, key, symbol);
}

static gt_ptx_place parse_place(gt_ptx_parser *p)
{
    gt_ptx_place place = {0};
    place.file = (uint32_t)gt_ptx_expect_count(p, INT32_MAX, "a file's number");
    place.line = (uint32_t)gt_ptx_expect_count(p, INT32_MAX, "a line");
    place.column = (uint32_t)gt_ptx_expect_count(p, INT32_MAX, "a column");
    return place;
}

static gt_ptx_key key_of_place(gt_ptx_place place)
{
    return gt_ptx_number_key((uint64_t)place.file << 48 ^ (uint64_t)place.column << 32 ^
                             place.line);
}

/* `inlined_at` names the latest .loc of that place, which may be inlined itself. */
static uint32_t parse_inlined_at(body_parser *b)
{
    gt_ptx_parser *p = &b->parser;
    gt_ptx_frame *frame = GT_PTX_NEW(p->pool, gt_ptx_frame, 1);
    frame->call = parse_place(p);
    const gt_ptx_place *latest = gt_ptx_map_find(&b->latest_places, key_of_place(frame->call));
    if (latest)
        frame->call = *latest;
    uint32_t number = FIRST_UNNUMBERED_FRAME + p->module->unnumbered_frames++;
    gt_ptx_map_set(&p->module->frames, p->pool, gt_ptx_number_key(number), frame);
    return number;
}

static void parse_loc(body_parser *b)
{
    gt_ptx_parser *p = &b->parser;
    gt_ptx_place place = parse_place(p);
    while (gt_ptx_accept(p, ",")) {
        if (gt_ptx_accept(p, "frame")) {
            place.frame = (uint32_t)gt_ptx_expect_count(p, INT32_MAX, "a frame's number");
        } else if (gt_ptx_accept(p, "function_name")) {
            gt_ptx_parse_term(p);
        } else {
            gt_ptx_expect(p, "inlined_at");
            place.frame = parse_inlined_at(b);
            gt_ptx_place *kept = GT_PTX_NEW(p->pool, gt_ptx_place, 1);
            *kept = place;
            gt_ptx_map_set(&b->latest_places, p->pool, key_of_place(place), kept);
        }
    }
    if (place.line)
        b->place = place;
    if (!b->body->start.line)
        b->body->start = place;
}

static void skip_statement(gt_ptx_parser *p)
{
    while (p->token.kind != GT_PTX_END_TOKEN && !gt_ptx_sees(p, ";") && !gt_ptx_sees(p, "}"))
        gt_ptx_advance(p);
    gt_ptx_expect(p, ";");
}

static void parse_label(body_parser *b, uint32_t scope, gt_ptx_token name)
{
    gt_ptx_parser *p = &b->parser;
    gt_ptx_symbol *label = GT_PTX_NEW(p->pool, gt_ptx_symbol, 1);
    *label = (gt_ptx_symbol){.kind = GT_PTX_LABEL,
                             .name = gt_ptx_pool_text(p->pool, name.text, name.length),
                             .module = p->module,
                             .at = name.at,
                             .statement = b->body->statement_count};
    if (gt_ptx_accept(p, ".callprototype") || gt_ptx_accept(p, ".calltargets")) {
        skip_statement(p); /* a call's own operands say as much */
        return;
    }
    if (gt_ptx_accept(p, ".branchtargets")) {
        label->kind = GT_PTX_TARGETS;
        label->targets = gt_ptx_parse_terms(p, GT_PTX_LIST, ";");
    } else {
        *GT_PTX_PUSH(p->pool, b->body->labels, b->body->label_count) = label;
    }
    declare(b, scope, label);
}

static gt_ptx_opcode *parse_opcode(gt_ptx_parser *p, gt_ptx_token name)
{
    gt_ptx_token modifiers[GT_PTX_MAX_MODIFIERS];
    gt_ptx_key key = {name.text, name.length, 0};
    unsigned count = 0;
    for (; p->token.kind == GT_PTX_DOTTED_TOKEN; count++) {
        if (count == GT_PTX_MAX_MODIFIERS)
            gt_ptx_fail_at(p, name.at, "an instruction has at most %d modifiers",
                           GT_PTX_MAX_MODIFIERS);
        key.length = (size_t)(p->next - name.text);
        modifiers[count] = gt_ptx_advance(p);
    }
    gt_ptx_opcode *opcode = gt_ptx_map_find(&p->module->opcodes, key);
    if (opcode)
        return opcode;
    opcode = GT_PTX_NEW(p->pool, gt_ptx_opcode, 1);
    opcode->text = gt_ptx_pool_text(p->pool, key.text, key.length);
    opcode->name = gt_ptx_pool_text(p->pool, name.text, name.length);
    opcode->modifier_count = count;
    for (unsigned i = 0; i < count; i++)
        opcode->modifiers[i] =
            gt_ptx_pool_text(p->pool, modifiers[i].text + 1, modifiers[i].length - 1);
    gt_ptx_map_set(&p->module->opcodes, p->pool, key, opcode);
    return opcode;
}

static const gt_ptx_term *parse_guard(gt_ptx_parser *p)
{
    gt_ptx_term *guard = GT_PTX_NEW(p->pool, gt_ptx_term, 1);
    guard->kind = GT_PTX_NAME;
    guard->is_inverted = gt_ptx_accept(p, "!");
    guard->name = gt_ptx_expect_name(p);
    return guard;
}

static void parse_statement(body_parser *b, uint32_t scope)
{
    gt_ptx_parser *p = &b->parser;
    gt_ptx_statement statement = {.scope = scope, .at = p->token.at, .place = b->place};
    if (p->module->path && !p->module->files.count)
        statement.place = (gt_ptx_place){0, statement.at.line, statement.at.column, 0};
    if (gt_ptx_accept(p, "@"))
        statement.guard = parse_guard(p);
    if (p->token.kind != GT_PTX_NAME_TOKEN)
        gt_ptx_fail_expecting(p, "an instruction");
    gt_ptx_token name = gt_ptx_advance(p);
    if (!statement.guard && gt_ptx_accept(p, ":")) {
        parse_label(b, scope, name);
        return;
    }
    statement.opcode = parse_opcode(p, name);
    gt_ptx_term operands = gt_ptx_parse_terms(p, GT_PTX_LIST, ";");
    statement.operands = operands.items;
    statement.operand_count = operands.count;
    *GT_PTX_PUSH(p->pool, b->body->statements, b->body->statement_count) = statement;
}

static void parse_variables(body_parser *b, uint32_t scope)
{
    gt_ptx_parser *p = &b->parser;
    gt_ptx_linkage linkage = gt_ptx_accept(p, ".extern") ? GT_PTX_EXTERN : GT_PTX_INTERNAL;
    gt_ptx_symbol specifiers = gt_ptx_parse_specifiers(p, linkage);
    do
        declare(b, scope, gt_ptx_parse_declarator(p, &specifiers));
    while (gt_ptx_accept(p, ","));
    gt_ptx_expect(p, ";");
}

static uint32_t open_scope(body_parser *b, uint32_t parent)
{
    *GT_PTX_PUSH(b->parser.pool, b->body->parents, b->body->scope_count) = parent;
    return (uint32_t)b->body->scope_count - 1;
}

static void parse_scope(body_parser *b, uint32_t parent)
{
    gt_ptx_parser *p = &b->parser;
    uint32_t scope = open_scope(b, parent);
    gt_ptx_nest(p);
    gt_ptx_expect(p, "{");
    while (!gt_ptx_accept(p, "}")) {
        if (gt_ptx_sees(p, "{"))
            parse_scope(b, scope);
        else if (gt_ptx_accept(p, ".loc"))
            parse_loc(b);
        else if (gt_ptx_sees(p, ".pragma") || gt_ptx_sees(p, ";"))
            skip_statement(p);
        else if (gt_ptx_sees_space(p) || gt_ptx_sees(p, ".extern"))
            parse_variables(b, scope);
        else
            parse_statement(b, scope);
    }
    gt_ptx_unnest(p);
}

static bool parse_all(body_parser *b, const gt_ptx_function *function)
{
    if (setjmp(b->parser.failure))
        return false;
    uint32_t outermost = open_scope(b, 0);
    for (size_t i = 0; i < function->result_count; i++)
        declare(b, outermost, function->results[i]);
    for (size_t i = 0; i < function->parameter_count; i++)
        declare(b, outermost, function->parameters[i]);
    gt_ptx_lex_from(&b->parser, function->text, function->text_at);
    parse_scope(b, outermost);
    return true;
}

const gt_ptx_body *gt_ptx_parse_body(gt_ptx_function *function, gt_ptx_error *error)
{
    if (function->body)
        return function->body;
    gt_ptx_module *module = function->symbol->module;
    body_parser b = {.parser = {.module = module, .pool = &module->pool, .error = error},
                     .body = GT_PTX_NEW(&module->pool, gt_ptx_body, 1)};
    if (parse_all(&b, function))
        function->body = b.body;
    return function->body;
}

/* `%r12` may be of `%r<20>` or of `%r1<5>`. */
static gt_ptx_symbol *find_in_scope(const gt_ptx_body *body, uint32_t scope, const char *name)
{
    size_t length = strlen(name);
    gt_ptx_symbol *found = gt_ptx_map_find(&body->symbols, key_of(name, length, scope, false));
    for (size_t stem = length - 1; !found && stem && length - stem <= 10; stem--) {
        if (name[stem] < '0' || name[stem] > '9')
            break;
        found = gt_ptx_map_find(&body->symbols, key_of(name, stem, scope, true));
        if (found && strtoull(name + stem, NULL, 10) >= found->range)
            found = NULL;
    }
    return found;
}

gt_ptx_symbol *gt_ptx_look_up(const gt_ptx_function *function, uint32_t scope, const char *name)
{
    for (;; scope = function->body->parents[scope]) {
        gt_ptx_symbol *found = find_in_scope(function->body, scope, name);
        if (found)
            return found;
        if (!scope)
            return gt_ptx_map_find(&function->symbol->module->names, gt_ptx_name_key(name, 0));
    }
}
