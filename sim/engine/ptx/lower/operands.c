#include "operands.h"

#include "special.h"
#include "syntax/terms.h"

static const char *const selectors[] = {"x", "y", "z", "w", "4", "5", "6", "7", "r", "g", "b", "a"};

void gt_ptx_expect_operands(gt_ptx_lowering *l, unsigned least, unsigned most)
{
    unsigned count = l->statement->operand_count;
    if (count < least || count > most)
        gt_ptx_malformed(l, "has %u operands, and takes %s %u", count,
                         least == most   ? "exactly"
                         : count < least ? "at least"
                                         : "at most",
                         count < least ? least : most);
}

/* NULL if the term names no register. */
static gt_ptx_register *named_register(gt_ptx_lowering *l, const gt_ptx_term *term)
{
    const gt_ptx_symbol *symbol = gt_ptx_symbol_of(l, term);
    if (!symbol || symbol->kind != GT_PTX_VARIABLE || symbol->space != GT_PTX_REG)
        return NULL;
    gt_ptx_registers all = gt_ptx_registers_of(l, symbol, term->name);
    if (all.count == 1 && !term->selector)
        return all.items[0];
    for (unsigned i = 0;
         all.count > 1 && term->selector && i < sizeof selectors / sizeof *selectors; i++) {
        if (strcmp(term->selector, selectors[i]) == 0 && i % 8 < all.count)
            return all.items[i % 8];
    }
    gt_ptx_malformed(l, "cannot use '%s%s%s' as one value", term->name, term->selector ? "." : "",
                     term->selector ? term->selector : "");
}

gt_ptx_term gt_ptx_elements(gt_ptx_lowering *l, const gt_ptx_term *term)
{
    if (term->kind == GT_PTX_VECTOR)
        return *term;
    const gt_ptx_symbol *symbol = term->selector ? NULL : gt_ptx_symbol_of(l, term);
    bool is_register = symbol && symbol->kind == GT_PTX_VARIABLE && symbol->space == GT_PTX_REG;
    unsigned count = is_register ? gt_ptx_registers_of(l, symbol, term->name).count : 1;
    if (count == 1 || count > 8)
        return (gt_ptx_term){GT_PTX_VECTOR, .count = 1, .items = (gt_ptx_term *)term};
    gt_ptx_term *items = GT_PTX_NEW(l->b->pool, gt_ptx_term, count);
    for (unsigned i = 0; i < count; i++)
        items[i] = (gt_ptx_term){GT_PTX_NAME, .name = term->name, .selector = selectors[i]};
    return (gt_ptx_term){GT_PTX_VECTOR, .count = count, .items = items};
}

gt_ptx_register *gt_ptx_extend(gt_ptx_builder *b, gt_ptx_register *value, gt_ptx_type type)
{
    unsigned bits = gt_ptx_bits(type);
    if (value->width != GT_PTX_WORD || bits >= 32)
        return value;
    if (gt_ptx_is_signed(type))
        return GT_PTX_DO(b, bits == 8 ? GT_PTX_OP_EXTEND_S8 : GT_PTX_OP_EXTEND_S16, value);
    return GT_PTX_DO(b, GT_PTX_OP_AND32, value, gt_ptx_word(b, (1U << bits) - 1));
}

static gt_ptx_register *fit(gt_ptx_lowering *l, gt_ptx_register *value, gt_ptx_width width,
                            bool is_signed)
{
    if (value->width == width)
        return value;
    if (value->width == GT_PTX_PREDICATE || width == GT_PTX_PREDICATE)
        gt_ptx_malformed(l, "mixes a predicate with a number");
    return GT_PTX_DO(l->b,
                     width == GT_PTX_WORD ? GT_PTX_OP_LOW
                     : is_signed          ? GT_PTX_OP_EXTEND_S32
                                          : GT_PTX_OP_EXTEND_U32,
                     value);
}

/* Without the term's offset. `space` is set if it is a variable's address. */
static gt_ptx_register *value_of_name(gt_ptx_lowering *l, const gt_ptx_term *term,
                                      gt_ptx_space *space)
{
    gt_ptx_register *value = named_register(l, term);
    if (value)
        return value;
    gt_ptx_symbol *symbol = gt_ptx_symbol_of(l, term);
    value = symbol ? gt_ptx_address_of(l, symbol, space) : gt_ptx_special_register(l, term);
    if (!value)
        gt_ptx_malformed(l, "uses '%s', which is not declared", term->name);
    return value;
}

gt_ptx_register *gt_ptx_value(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_type type)
{
    gt_ptx_width width = gt_ptx_width_of(type);
    gt_ptx_space space;
    if (term->kind == GT_PTX_INTEGER || term->kind == GT_PTX_SINGLE || term->kind == GT_PTX_DOUBLE)
        return gt_ptx_constant(l->b, width, gt_ptx_literal_bits(term, type));
    if ((term->kind == GT_PTX_VECTOR || term->kind == GT_PTX_LIST) && term->count == 1)
        return gt_ptx_value(l, term->items, type);
    if (term->kind != GT_PTX_NAME || term->is_negated ||
        (width == GT_PTX_PREDICATE ? term->value != 0 : term->is_inverted))
        gt_ptx_malformed(l, "needs a register or a number where it has something else");
    gt_ptx_register *value = fit(l, value_of_name(l, term, &space), width, false);
    if (term->value)
        return GT_PTX_DO(l->b, width == GT_PTX_WORD ? GT_PTX_OP_ADD32 : GT_PTX_OP_ADD64, value,
                         gt_ptx_constant(l->b, width, term->value));
    return term->is_inverted ? gt_ptx_not(l->b, value) : value;
}

void gt_ptx_assign(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_register *value,
                   gt_ptx_type type)
{
    if (term->kind == GT_PTX_SINK)
        return;
    if (term->kind == GT_PTX_VECTOR && term->count == 1)
        term = term->items;
    gt_ptx_register *to = named_register(l, term);
    if (!to && term->kind == GT_PTX_NAME && !gt_ptx_symbol_of(l, term))
        gt_ptx_malformed(l, "uses '%s', which is not declared", term->name);
    if (!to || term->value || term->is_inverted || term->is_negated)
        gt_ptx_malformed(l, "needs a register for its result");
    gt_ptx_move(l->b, to, fit(l, value, to->width, gt_ptx_is_signed(type)));
}

gt_ptx_address gt_ptx_address_in(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_space space)
{
    const gt_ptx_term *inner = term->items;
    if (term->kind != GT_PTX_ADDRESS || term->count != 1 ||
        (inner->kind != GT_PTX_NAME && inner->kind != GT_PTX_INTEGER))
        gt_ptx_malformed(l, "needs an address such as [a+4]");
    gt_ptx_address address = {.offset = (int64_t)inner->value, .space = space};
    address.base = inner->kind == GT_PTX_NAME ? value_of_name(l, inner, &address.space)
                                              : gt_ptx_constant(l->b, GT_PTX_DWORD, 0);
    if (address.space == GT_PTX_PARAM && !l->function->is_kernel)
        address.space = GT_PTX_LOCAL;
    if (address.space != GT_PTX_SHARED && address.space != GT_PTX_LOCAL)
        address.space = GT_PTX_GENERIC;
    if (address.space == GT_PTX_GENERIC || address.base->width == GT_PTX_PREDICATE)
        address.base = fit(l, address.base, GT_PTX_DWORD, false);
    return address;
}

gt_ptx_register *gt_ptx_generic_address(gt_ptx_builder *b, gt_ptx_address address)
{
    gt_ptx_register *base = address.base;
    uint64_t offset = (uint64_t)address.offset;
    if (base->width == GT_PTX_WORD) {
        base = GT_PTX_DO(b, GT_PTX_OP_EXTEND_U32,
                         GT_PTX_DO(b, GT_PTX_OP_ADD32, base, gt_ptx_word(b, offset)));
        offset = 0;
    }
    offset += address.space == GT_PTX_SHARED  ? GT_PTX_SHARED_WINDOW
              : address.space == GT_PTX_LOCAL ? GT_PTX_LOCAL_WINDOW
                                              : 0;
    return GT_PTX_DO(b, GT_PTX_OP_ADD64, base, gt_ptx_constant(b, GT_PTX_DWORD, offset));
}

static gt_ptx_type type_of_letter(const gt_ptx_lowering *l, char letter)
{
    switch (letter) {
    case 't':
    case 'x':
        return l->is.type;
    case 's':
    case 'y':
        return l->is.source_type;
    case 'w':
        return gt_ptx_bits(l->is.type) == 32 ? GT_PTX_B64 : GT_PTX_B32;
    case 'q':
        return GT_PTX_B64;
    case 'p':
        return GT_PTX_PRED;
    default:
        return GT_PTX_B32;
    }
}

/* For an operand whose row does not say. */
static gt_ptx_type type_of_term(gt_ptx_lowering *l, const gt_ptx_term *term)
{
    const gt_ptx_register *reg = named_register(l, term);
    if (reg && reg->width == GT_PTX_PREDICATE)
        return GT_PTX_PRED;
    return (reg ? reg->width == GT_PTX_DWORD : term->kind == GT_PTX_DOUBLE) ? GT_PTX_B64
                                                                            : GT_PTX_B32;
}

typedef void operand_visitor(gt_ptx_lowering *l, const gt_ptx_term *term, char letter,
                             bool is_result);

/* Visits each element of each operand, and with NULL each operand that is left out. */
static void visit_operands(gt_ptx_lowering *l, operand_visitor *visit)
{
    const gt_ptx_term *term = l->statement->operands;
    unsigned left = l->statement->operand_count;
    bool is_result = true;
    for (const char *letter = l->is.form->operands; *letter; letter++) {
        is_result = is_result && *letter != ':';
        if (*letter == ':' || *letter == '?')
            continue;
        if (letter[1] == '?' && (!left || (is_result && !(term && term->follows_bar)))) {
            visit(l, NULL, *letter, is_result);
            continue;
        }
        if (!left)
            gt_ptx_malformed(l, "has too few operands");
        gt_ptx_term all = *letter == '*' ? gt_ptx_elements(l, term)
                                         : (gt_ptx_term){.count = 1, .items = (gt_ptx_term *)term};
        for (unsigned i = 0; i < all.count; i++)
            visit(l, &all.items[i], *letter, is_result);
        term++;
        left--;
    }
    if (left)
        gt_ptx_malformed(l, "has too many operands");
}

static void read_operand(gt_ptx_lowering *l, const gt_ptx_term *term, char letter, bool is_result)
{
    gt_ptx_type type = letter == '*' && term ? type_of_term(l, term) : type_of_letter(l, letter);
    if (is_result) {
        *GT_PTX_PUSH(l->b->pool, l->result_widths, l->result_count) = gt_ptx_width_of(type);
        return;
    }
    gt_ptx_register *value = NULL;
    if (term && letter == 'a')
        value = gt_ptx_generic_address(l->b, gt_ptx_address_in(l, term, l->is.space));
    else if (term)
        value = gt_ptx_value(l, term, type);
    if (value && (letter == 'x' || letter == 'y'))
        value = gt_ptx_extend(l->b, value, type);
    *GT_PTX_PUSH(l->b->pool, l->sources, l->source_count) = value;
}

void gt_ptx_read_operands(gt_ptx_lowering *l)
{
    l->source_count = l->result_count = 0;
    visit_operands(l, read_operand);
    gt_ptx_register **sources = GT_PTX_NEW(
        l->b->pool, gt_ptx_register *, l->source_count + GT_PTX_MAX_LANE_SOURCES + l->result_count);
    if (l->source_count)
        memcpy(sources, l->sources, l->source_count * sizeof *sources);
    l->sources = sources;
    l->results = sources + l->source_count + GT_PTX_MAX_LANE_SOURCES;
}

static void write_result(gt_ptx_lowering *l, const gt_ptx_term *term, char letter, bool is_result)
{
    if (!is_result)
        return;
    gt_ptx_register *value = *l->results++;
    if (term && value)
        gt_ptx_assign(l, term, value, type_of_letter(l, letter));
}

void gt_ptx_write_results(gt_ptx_lowering *l)
{
    visit_operands(l, write_result);
}

void gt_ptx_take(gt_ptx_lowering *l, gt_ptx_register *source)
{
    *GT_PTX_PUSH(l->b->pool, l->taken, l->taken_count) = source;
}

void gt_ptx_take_address(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_space space)
{
    gt_ptx_take(l, gt_ptx_generic_address(l->b, gt_ptx_address_in(l, term, space)));
}

gt_ptx_instruction *gt_ptx_emit_taken(gt_ptx_lowering *l, gt_ptx_operation operation,
                                      gt_ptx_warp_function *run, unsigned results)
{
    gt_ptx_instruction *in = gt_ptx_emit_like(l, operation, results, l->taken_count);
    in->run = run;
    memcpy(in->sources, l->taken, l->taken_count * sizeof *l->taken);
    l->taken_count = 0;
    return in;
}

unsigned gt_ptx_immediate(gt_ptx_lowering *l, const gt_ptx_term *term, const char *what,
                          unsigned least, unsigned most)
{
    uint64_t value = term->value == UINT64_MAX ? 1 : term->value; /* clang's "n"(true) */
    if (term->kind != GT_PTX_INTEGER || value < least || value > most)
        gt_ptx_malformed(l, "needs a constant from %u to %u as its %s", least, most, what);
    return (unsigned)value;
}
