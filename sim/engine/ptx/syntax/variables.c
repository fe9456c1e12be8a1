#include "variables.h"

#include "terms.h"

enum { MOST_IN_A_RANGE = 1 << 30 };

/* A variable whose initialiser is being read. A vector is a last dimension. */
typedef struct {
    gt_ptx_symbol *variable;
    uint64_t dimensions[GT_PTX_MAX_DIMENSIONS + 1];
    unsigned rank;
    size_t capacity; /* of variable->initial */
} shape;

static gt_ptx_space next_space(const gt_ptx_parser *p)
{
    return p->token.kind == GT_PTX_DOTTED_TOKEN
               ? gt_ptx_space_named(p->token.text + 1, p->token.length - 1)
               : GT_PTX_GENERIC;
}

bool gt_ptx_sees_space(const gt_ptx_parser *p)
{
    return next_space(p) != GT_PTX_GENERIC;
}

static uint32_t parse_alignment(gt_ptx_parser *p)
{
    gt_ptx_position at = p->token.at;
    uint64_t alignment = gt_ptx_expect_count(p, GT_PTX_MAX_ALIGNMENT, "an alignment");
    if (!alignment || alignment & (alignment - 1))
        gt_ptx_fail_at(p, at, "an alignment must be a power of two");
    return (uint32_t)alignment;
}

/* What follows .ptr describes the memory that is pointed to. */
static void skip_pointee(gt_ptx_parser *p)
{
    if (gt_ptx_sees_space(p))
        gt_ptx_advance(p);
    if (gt_ptx_accept(p, ".align"))
        parse_alignment(p);
}

static void parse_specifier(gt_ptx_parser *p, gt_ptx_symbol *variable)
{
    gt_ptx_type type = gt_ptx_type_named(p->token.text + 1, p->token.length - 1);
    if (type) {
        variable->type = type;
        gt_ptx_advance(p);
    } else if (gt_ptx_accept(p, ".align")) {
        variable->alignment = parse_alignment(p);
    } else if (gt_ptx_sees(p, ".v2") || gt_ptx_sees(p, ".v4") || gt_ptx_sees(p, ".v8")) {
        variable->vector = (unsigned)(gt_ptx_advance(p).text[2] - '0');
    } else if (gt_ptx_accept(p, ".ptr")) {
        skip_pointee(p);
    } else if (gt_ptx_accept(p, ".texref") || gt_ptx_accept(p, ".surfref") ||
               gt_ptx_accept(p, ".samplerref")) {
        variable->type = GT_PTX_B64;
    } else if (gt_ptx_accept(p, ".attribute")) {
        gt_ptx_expect(p, "(");
        gt_ptx_expect(p, ".managed");
        gt_ptx_expect(p, ")");
        variable->is_managed = true;
    } else {
        gt_ptx_fail_expecting(p, "a type");
    }
}

gt_ptx_symbol gt_ptx_parse_specifiers(gt_ptx_parser *p, gt_ptx_linkage linkage)
{
    gt_ptx_symbol variable = {
        .module = p->module, .linkage = linkage, .space = next_space(p), .vector = 1};
    if (variable.space == GT_PTX_GENERIC)
        gt_ptx_fail_expecting(p, "a state space");
    gt_ptx_position at = gt_ptx_advance(p).at;
    while (p->token.kind == GT_PTX_DOTTED_TOKEN)
        parse_specifier(p, &variable);
    if (!variable.type)
        gt_ptx_fail_expecting(p, "a type");
    if (variable.type == GT_PTX_PRED && variable.space != GT_PTX_REG)
        gt_ptx_fail_at(p, at, "only a register can be a predicate");
    variable.size = (gt_ptx_bits(variable.type) + 7) / 8 * variable.vector;
    if (variable.alignment < variable.size)
        variable.alignment = (uint32_t)variable.size;
    return variable;
}

static unsigned char *initial_bytes(gt_ptx_parser *p, shape *s, uint64_t offset, size_t size)
{
    gt_ptx_symbol *variable = s->variable;
    uint64_t end = offset + size;
    if (end > variable->initial_size) {
        p->module->initialized += end - variable->initial_size;
        if (p->module->initialized > GT_PTX_MAX_INITIALIZED)
            gt_ptx_fail_at(p, p->token.at, "a module's initialisers fill at most %d MiB",
                           GT_PTX_MAX_INITIALIZED >> 20);
        if (end > s->capacity) {
            s->capacity = end > 2 * s->capacity ? end : 2 * s->capacity;
            unsigned char *grown = gt_ptx_pool_take(p->pool, s->capacity);
            if (variable->initial)
                memcpy(grown, variable->initial, variable->initial_size);
            variable->initial = grown;
        }
        variable->initial_size = end;
    }
    return variable->initial + offset;
}

/* `name+4` or `generic(name)+4`. The two spaces of a variable with an initialiser are the same. */
static void parse_relocation(gt_ptx_parser *p, gt_ptx_symbol *variable,
                             gt_ptx_relocation relocation)
{
    relocation.name = gt_ptx_expect_name(p);
    if (strcmp(relocation.name, "generic") == 0 && gt_ptx_accept(p, "(")) {
        relocation.name = gt_ptx_expect_name(p);
        gt_ptx_expect(p, ")");
    }
    if (gt_ptx_sees(p, "+") || gt_ptx_sees(p, "-"))
        relocation.addend = gt_ptx_parse_constant(p).value;
    *GT_PTX_PUSH(p->pool, variable->relocations, variable->relocation_count) = relocation;
}

static void parse_element(gt_ptx_parser *p, shape *s, uint64_t offset)
{
    unsigned size = gt_ptx_bits(s->variable->type) / 8;
    gt_ptx_relocation relocation = {.offset = offset, .size = size < 8 ? size : 8};
    unsigned char *bytes = initial_bytes(p, s, offset, size);
    if (p->token.kind == GT_PTX_NAME_TOKEN && !gt_ptx_sees(p, "WARP_SZ")) {
        parse_relocation(p, s->variable, relocation);
        return;
    }
    gt_ptx_term literal = gt_ptx_parse_constant(p);
    uint64_t bits = gt_ptx_literal_bits(&literal, s->variable->type);
    if (bits && gt_ptx_accept(p, "(")) { /* 0xFF00(name) is one byte of an address */
        relocation.shift = (unsigned)__builtin_ctzll(bits);
        relocation.size = 1;
        parse_relocation(p, s->variable, relocation);
        gt_ptx_expect(p, ")");
    } else {
        memcpy(bytes, &bits, relocation.size);
    }
}

/* Returns how many items the dimension was given. `stride` is the bytes of one. */
static uint64_t parse_items(gt_ptx_parser *p, shape *s, unsigned dimension, uint64_t offset,
                            uint64_t stride)
{
    uint64_t count = 0, most = s->dimensions[dimension];
    gt_ptx_expect(p, "{");
    for (; !gt_ptx_accept(p, "}"); count++) {
        if (count)
            gt_ptx_expect(p, ",");
        if (count == (most ? most : GT_PTX_MAX_VARIABLE_SIZE / stride))
            gt_ptx_fail_at(p, p->token.at, "too many initialisers for '%s'", s->variable->name);
        if (dimension + 1 == s->rank)
            parse_element(p, s, offset + count * stride);
        else
            parse_items(p, s, dimension + 1, offset + count * stride,
                        stride / s->dimensions[dimension + 1]);
    }
    return count;
}

/* Leaves the size as that of one item if the first dimension is open. */
static void parse_dimensions(gt_ptx_parser *p, shape *s)
{
    gt_ptx_symbol *variable = s->variable;
    while (gt_ptx_accept(p, "[")) {
        if (s->rank == GT_PTX_MAX_DIMENSIONS)
            gt_ptx_fail_at(p, variable->at, "an array has at most %d dimensions",
                           GT_PTX_MAX_DIMENSIONS);
        uint64_t length = gt_ptx_sees(p, "]") ? 0 : gt_ptx_parse_constant(p).value;
        if (!length && s->rank)
            gt_ptx_fail_at(p, p->token.at, "only an array's first dimension can be left open");
        if (length > GT_PTX_MAX_VARIABLE_SIZE / variable->size)
            gt_ptx_fail_at(p, variable->at, "'%s' is larger than the limit of %d GiB",
                           variable->name, (int)(GT_PTX_MAX_VARIABLE_SIZE >> 30));
        gt_ptx_expect(p, "]");
        variable->size *= length ? length : 1;
        variable->is_array = true;
        s->dimensions[s->rank++] = length;
    }
    if (variable->vector > 1)
        s->dimensions[s->rank++] = variable->vector;
}

gt_ptx_symbol *gt_ptx_parse_declarator(gt_ptx_parser *p, const gt_ptx_symbol *specifiers)
{
    gt_ptx_symbol *variable = GT_PTX_NEW(p->pool, gt_ptx_symbol, 1);
    *variable = *specifiers;
    variable->at = p->token.at;
    variable->name = gt_ptx_expect_name(p);
    if (variable->space == GT_PTX_REG) {
        if (gt_ptx_accept(p, "<")) {
            variable->range = (uint32_t)gt_ptx_expect_count(p, MOST_IN_A_RANGE, "a count");
            gt_ptx_expect(p, ">");
        }
        return variable;
    }
    shape s = {.variable = variable};
    parse_dimensions(p, &s);
    bool is_open = s.rank && !s.dimensions[0];
    uint64_t given = 0;
    if (gt_ptx_sees(p, "=") && variable->space != GT_PTX_GLOBAL && variable->space != GT_PTX_CONST)
        gt_ptx_fail_at(p, p->token.at, "only a .global or .const variable has an initialiser");
    if (gt_ptx_accept(p, "=")) {
        if (s.rank)
            given = parse_items(p, &s, 0, 0, variable->size / (is_open ? 1 : s.dimensions[0]));
        else
            parse_element(p, &s, 0);
    }
    if (is_open)
        variable->size *= given;
    if (variable->space == GT_PTX_PARAM && variable->size > GT_PTX_MAX_PARAMETER_SIZE)
        gt_ptx_fail_at(p, variable->at, "a parameter has at most %d bytes",
                       GT_PTX_MAX_PARAMETER_SIZE);
    return variable;
}
