/* A test costs four instructions, so only those results get one that may become an address or
 * decide a branch. That also keeps hashes and generators, which wrap on purpose, out of the
 * findings. */
#include "arithmetic.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TRAIL = 256, DEEPEST_ORIGIN = 8, SMALL = 1 << 12, HASH_FACTOR = 1 << 20 };

typedef GT_LIST(const gt_ir_line *) lines;

typedef struct {
    const gt_ir_line *definition;
    lines uses;
} value;

typedef struct {
    gt_arena *arena;
    const gt_pointers *pointers;
    gt_map values;
} graph;

typedef struct {
    const char *opcode, *type, *left, *right;
    bool is_signed;
} operation;

static value *value_of(graph *g, const char *name)
{
    value *found = gt_map_get(&g->values, name);
    if (!found) {
        found = gt_arena_alloc(g->arena, sizeof *found);
        gt_map_put(g->arena, &g->values, name, found);
    }
    return found;
}

static void read_graph(graph *g, const gt_ir_function *function)
{
    for (const gt_ir_line *line = function->header + 1; line < function->end; line++) {
        const char *result = gt_ir_result(g->arena, line);
        if (result)
            value_of(g, result)->definition = line;
        for (const char *at = gt_ir_operation(line); (at = gt_ir_find(at, "%")); at++) {
            value *used = value_of(g, gt_ir_name(g->arena, at));
            GT_PUSH(g->arena, &used->uses, line);
        }
    }
}

static bool read_operation(gt_arena *arena, const gt_ir_line *line, operation *op)
{
    if (!gt_ir_is(line, "add sub mul shl lshr ashr"))
        return false;
    gt_strings operands = gt_ir_operands(arena, gt_ir_operation(line));
    gt_strings words = gt_strings_split(arena, operands.items[0], " ");
    if (operands.count < 2 || words.count < 3 || words.count > 4 || strchr(operands.items[1], ' '))
        return false;
    *op = (operation){words.items[0], words.items[words.count - 2], words.items[words.count - 1],
                      operands.items[1], gt_text_equal(words.items[1], "nsw")};
    return gt_text_equal(op->type, "i32") || gt_text_equal(op->type, "i64");
}

/* The value that a store puts in a plain local variable, and that variable. */
static bool read_assignment(graph *g, const gt_ir_line *line, const char **stored,
                            const char **cell)
{
    gt_accesses accesses =
        gt_ir_is(line, "store") ? gt_pointers_accesses(g->arena, line) : (gt_accesses){0};
    if (!accesses.count ||
        !gt_text_equal(gt_pointers_get(g->pointers, accesses.items[0].pointer).local_type,
                       accesses.items[0].type))
        return false;
    *stored = strrchr(gt_ir_operands(g->arena, gt_ir_operation(line)).items[0], ' ') + 1;
    *cell = accesses.items[0].pointer;
    return true;
}

/* Looks through a variable that is assigned once. */
static const gt_ir_line *origin_of(graph *g, const char *name)
{
    const gt_ir_line *line = value_of(g, name)->definition;
    for (int depth = 0; line && gt_ir_is(line, "load") && depth < DEEPEST_ORIGIN; depth++) {
        gt_accesses accesses = gt_pointers_accesses(g->arena, line);
        lines uses = accesses.count ? value_of(g, accesses.items[0].pointer)->uses : (lines){0};
        const char *stored = NULL, *cell;
        int assignments = 0;
        for (uint32_t i = 0; i < uses.count && uses.count < LONGEST_TRAIL; i++)
            assignments += read_assignment(g, uses.items[i], &stored, &cell);
        line = assignments == 1 ? value_of(g, stored)->definition : NULL;
    }
    return line;
}

static bool is_constant(const char *operand)
{
    return *operand == '-' || isdigit((unsigned char)*operand);
}

/* A small constant, or one of threadIdx, blockIdx, blockDim and gridDim. */
static bool is_small(graph *g, const char *operand)
{
    if (is_constant(operand))
        return llabs(strtoll(operand, NULL, 10)) <= SMALL;
    const gt_ir_line *origin = origin_of(g, operand);
    return origin && (strstr(origin->text, "@llvm.nvvm.read.ptx.sreg.") ||
                      gt_text_matches("*@_ZN*gt_sim_*6read_*", origin->text));
}

static bool is_hash_factor(const char *operand)
{
    long long factor = is_constant(operand) ? strtoll(operand, NULL, 10) : 0;
    return (factor > HASH_FACTOR || factor < -HASH_FACTOR) && factor % 2;
}

static bool has_product(graph *g, const char *operand, int depth)
{
    const gt_ir_line *origin = depth < DEEPEST_ORIGIN ? origin_of(g, operand) : NULL;
    operation op;
    if (!origin || !read_operation(g->arena, origin, &op) || !gt_ir_is(origin, "add sub mul"))
        return false;
    if (gt_ir_is(origin, "mul"))
        return !is_hash_factor(op.left) && !is_hash_factor(op.right);
    return has_product(g, op.left, depth + 1) || has_product(g, op.right, depth + 1);
}

/* A 64-bit value that has no more than 32 bits. */
static bool is_narrow(graph *g, const char *operand)
{
    if (is_constant(operand))
        return strlen(operand) < strlen("2147483648");
    const gt_ir_line *origin = origin_of(g, operand);
    return origin && gt_ir_is(origin, "sext zext");
}

/* What becomes of a result. */
enum {
    INDEXES = 1 << 0,
    IS_COMPARED = 1 << 1,
    IS_DIVIDED = 1 << 2,
    ESCAPES = 1 << 3, /* to another function, or into a local array or struct */
    IS_MIXED = 1 << 4,
    RECURS = 1 << 5, /* it is an operand of its own instruction again */
};

static bool is_stored_in_local(graph *g, const gt_ir_line *line, const char *name)
{
    gt_accesses accesses =
        gt_ir_is(line, "store") ? gt_pointers_accesses(g->arena, line) : (gt_accesses){0};
    return accesses.count && !gt_text_equal(accesses.items[0].pointer, name) &&
           gt_pointers_get(g->pointers, accesses.items[0].pointer).local_type;
}

/* An index into a local or shared array that overflows is far outside it. */
static unsigned fate_in(graph *g, const gt_ir_line *use, const char *name)
{
    const char *text = gt_ir_operation(use);
    if (gt_ir_is(use, "getelementptr"))
        return gt_pointers_get(g->pointers, gt_ir_result(g->arena, use)).local_type ||
                       strstr(text, "addrspace(3)")
                   ? 0
                   : INDEXES;
    if (gt_text_starts_with(text, "icmp s") || gt_text_starts_with(text, "icmp u"))
        return IS_COMPARED;
    if (gt_ir_is(use, "ret") || (gt_ir_is(use, "call") && !strstr(text, "@llvm.")) ||
        is_stored_in_local(g, use, name))
        return ESCAPES;
    return gt_ir_is(use, "xor") ? IS_MIXED : gt_ir_is(use, "sdiv") ? IS_DIVIDED : 0;
}

/* An unsigned division by a large number scales a hash to a table. */
static bool hands_on(graph *g, const gt_ir_line *use)
{
    if (gt_ir_is(use, "udiv"))
        return is_small(g, gt_ir_operands(g->arena, gt_ir_operation(use)).items[1]);
    return gt_ir_is(use, "load add sub mul shl sdiv sext zext phi select");
}

/* Follows a result through arithmetic and variables. A mask or a remainder ends the trail. */
static unsigned fate_of(graph *g, const gt_ir_line *start)
{
    gt_strings trail = {0};
    unsigned fate = 0;
    gt_strings_add(g->arena, &trail, gt_ir_result(g->arena, start));
    for (uint32_t i = 0; i < trail.count && i < LONGEST_TRAIL; i++) {
        lines uses = value_of(g, trail.items[i])->uses;
        for (uint32_t j = 0; j < uses.count && j < LONGEST_TRAIL; j++) {
            const gt_ir_line *use = uses.items[j];
            const char *stored, *cell;
            if (!read_assignment(g, use, &stored, &cell))
                fate |= fate_in(g, use, trail.items[i]) | (use == start ? RECURS : 0);
            else if (gt_text_equal(stored, trail.items[i]))
                gt_strings_add_new(g->arena, &trail, cell);
            if (hands_on(g, use))
                gt_strings_add_new(g->arena, &trail, gt_ir_result(g->arena, use));
        }
    }
    return fate;
}

/* Sums are many, and most overflow only at the very edge. If one of those is an index, the address
 * is then wild, and its finding names the overflow. */
static bool sum_matters(graph *g, const gt_ir_line *line, operation op)
{
    unsigned fate = op.is_signed ? fate_of(g, line) : 0;
    bool is_wide = gt_text_equal(op.type, "i64");
    if (fate & IS_MIXED || !(fate & (INDEXES | IS_COMPARED | ESCAPES)) ||
        (is_wide && is_narrow(g, op.left) && is_narrow(g, op.right)))
        return false;
    if (is_small(g, op.left) || is_small(g, op.right))
        return (fate & (IS_DIVIDED | INDEXES | RECURS)) == IS_DIVIDED;
    if (!(fate & INDEXES))
        return true;
    /* LLVM widens a loop's counter, which then runs on for ever. */
    return !is_wide &&
           (fate & RECURS || (!has_product(g, op.left, 0) && !has_product(g, op.right, 0)));
}

/* A product by a constant that is multiplied again and again is a hash's. */
static bool product_matters(graph *g, const gt_ir_line *line, operation op)
{
    bool is_wide = gt_text_equal(op.type, "i64");
    bool is_left_small = is_small(g, op.left), is_right_small = is_small(g, op.right);
    if (is_hash_factor(op.left) || is_hash_factor(op.right) || (is_left_small && is_right_small) ||
        (is_wide && (!op.is_signed || is_left_small || is_right_small ||
                     (is_narrow(g, op.left) && is_narrow(g, op.right)))))
        return false;
    unsigned fate = fate_of(g, line);
    if (fate & IS_MIXED || (fate & RECURS && (is_constant(op.left) || is_constant(op.right))))
        return false;
    return fate & (INDEXES | ESCAPES | (op.is_signed ? IS_COMPARED : 0));
}

static bool overflow_matters(graph *g, const gt_ir_line *line, operation op)
{
    if (gt_ir_is(line, "add sub"))
        return sum_matters(g, line, op);
    if (gt_ir_is(line, "shl"))
        return gt_text_equal(op.type, "i32") && strtoul(op.right, NULL, 10) <= 30 &&
               product_matters(g, line, op);
    return gt_ir_is(line, "mul") && product_matters(g, line, op);
}

/* The operand of a conversion of a 64-bit product to a 32-bit index, or NULL. */
static const char *narrowed_index(graph *g, const gt_ir_line *line)
{
    const char *text = gt_ir_operation(line);
    if (!gt_text_matches("trunc i64 %* to i32*", text))
        return NULL;
    const char *operand = gt_ir_name(g->arena, strchr(text, '%'));
    return has_product(g, operand, 0) && (fate_of(g, line) & (INDEXES | IS_MIXED)) == INDEXES
               ? operand
               : NULL;
}

static bool is_new(gt_arithmetic *module, const char *name)
{
    bool is_first = !gt_map_get(&module->helpers, name);
    gt_map_put(module->ir->arena, &module->helpers, name, name);
    return is_first;
}

#define HELPER " alwaysinline nounwind sanitize_thread {\n"
#define RARELY " cold nounwind willreturn nomerge memory(inaccessiblemem: readwrite)\n"

/* Defines a function once. In `text` OP stands for the opcode, iN for the type, and BITS and REG
 * for the type's width and its constraint in assembly. Returns the function's name. */
static const char *define(gt_arithmetic *module, const char *text, operation op)
{
    gt_arena *arena = module->ir->arena;
    const char *const blanks[][2] = {{"iN", op.type},
                                     {"BITS", op.type + 1},
                                     {"OP", op.opcode},
                                     {"REG", gt_pointers_constraint(op.type)},
                                     {"CAST", gt_text_equal(op.type, "i32") ? "bitcast" : "trunc"}};
    const char *name = gt_format(arena, "@gt.%s%s.%s", op.is_signed ? "s" : "", op.opcode, op.type);
    if (!is_new(module, name))
        return name;
    text = gt_text_replace(arena, text, "@NAME", name);
    for (size_t i = 0; i < GT_COUNT(blanks); i++)
        text = gt_text_replace(arena, text, blanks[i][0], blanks[i][1]);
    gt_ir_append(module->ir, "%s", text);
    return name;
}

#define BINARY "define internal iN @NAME(iN %a, iN %b)" HELPER "start:\n"
/* Goes on to the label if the result overflows as a signed one. */
#define TEST(label)                                                                                \
    "  br label %test\n"                                                                           \
    "test:\n"                                                                                      \
    "  %pair = call { iN, i1 } @llvm.sOP.with.overflow.iN(iN %a, iN %b)\n"                         \
    "  %value = extractvalue { iN, i1 } %pair, 0\n"                                                \
    "  %overflows = extractvalue { iN, i1 } %pair, 1\n"                                            \
    "  br i1 %overflows, label %" label ", label %done\n"
#define MARK(name)                                                                                 \
    "mark:\n"                                                                                      \
    "  %marked = call iN asm sideeffect \"gt." name                                                \
    ".bBITS $0, $1;\", \"=REG,REG\"(iN %value)" RARELY "  ret iN %marked\n"                        \
    "done:\n"                                                                                      \
    "  ret iN %value\n"                                                                            \
    "}"

static const char *overflow_helper(gt_arithmetic *module, operation op)
{
    static const char if_signed[] = BINARY TEST("mark") MARK("overflow");
    /* The high half of a 64-bit product takes long, and small factors need none. */
    static const char if_wide[] = BINARY "  %both = or i64 %a, %b\n"
                                         "  %are_small = icmp ult i64 %both, 2147483648\n"
                                         "  br i1 %are_small, label %small, label %large\n"
                                         "small:\n"
                                         "  %plain = mul nsw i64 %a, %b\n"
                                         "  ret i64 %plain\n"
                                         "large:\n" TEST("mark") MARK("overflow");
    /* It must overflow as a signed one too: `dy * blockDim.x` is fine with dy = -1. */
    static const char if_unsigned[] =
        BINARY TEST("unsigned") "unsigned:\n"
                                "  %wide_a = zext i32 %a to i64\n"
                                "  %wide_b = zext i32 %b to i64\n"
                                "  %product = mul i64 %wide_a, %wide_b\n"
                                "  %wraps = icmp ugt i64 %product, 4294967295\n"
                                "  br i1 %wraps, label %mark, label %done\n" MARK("wrap");
    gt_arena *arena = module->ir->arena;
    gt_ir_declare(module->ir, gt_format(arena, "{ %s, i1 }", op.type),
                  gt_format(arena, "@llvm.s%s.with.overflow.%s", op.opcode, op.type),
                  gt_format(arena, "%s, %s", op.type, op.type));
    bool is_wide = gt_text_equal(op.type, "i64") && gt_text_equal(op.opcode, "mul");
    return define(module, is_wide ? if_wide : op.is_signed ? if_signed : if_unsigned, op);
}

/* The value must fit neither an int nor an unsigned. */
static const char *narrowing_helper(gt_arithmetic *module)
{
    static const char text[] =
        "define internal i32 @NAME(i64 %a)" HELPER "  %value = trunc i64 %a to i32\n"
        "  %raised = add i64 %a, 2147483648\n"
        "  %fits = icmp ult i64 %raised, 6442450944\n"
        "  br i1 %fits, label %done, label %mark\n" MARK("wrap");
    return define(module, text, (operation){.opcode = "trunc", .type = "i32"});
}

/* It gives what a GPU does, which LLVM would be free not to. */
static const char *shift_helper(gt_arithmetic *module, operation op)
{
    static const char body[] =
        BINARY "  %is_bad = icmp uge iN %b, BITS\n"
               "  br i1 %is_bad, label %mark, label %plain\n"
               "mark:\n"
               "  %narrow = CAST iN %b to i32\n"
               "  call void asm sideeffect \"gt.shift $0, BITS;\", \"r\"(i32 %narrow)" RARELY
               "  %last = sub iN BITS, 1\n"
               "  %most = OP iN %a, %last\n"
               "  %all = OP iN %most, 1\n"
               "  ret iN %all\n"
               "plain:\n"
               "  %value = OP iN %a, %b\n"
               "  ret iN %value\n"
               "}";
    op.is_signed = false;
    return define(module, body, op);
}

static bool may_shift_too_far(const gt_ir_line *line, operation op)
{
    return gt_ir_is(line, "shl lshr ashr") &&
           (!is_constant(op.right) ||
            strtoull(op.right, NULL, 10) >= strtoull(op.type + 1, NULL, 10));
}

/* The new text of an instruction, or NULL. */
static const char *checked_form(gt_arithmetic *module, graph *g, const gt_ir_line *line)
{
    const char *helper = NULL, *narrowed = narrowed_index(g, line);
    if (narrowed)
        return gt_format(module->ir->arena, "  %s = call i32 %s(i64 %s)%s",
                         gt_ir_result(g->arena, line), narrowing_helper(module), narrowed,
                         gt_ir_debug_suffix(module->ir, line));
    operation op;
    if (!read_operation(g->arena, line, &op))
        return NULL;
    if (may_shift_too_far(line, op)) {
        helper = shift_helper(module, op);
    } else if (overflow_matters(g, line, op)) {
        if (gt_ir_is(line, "shl"))
            op = (operation){"mul", op.type, op.left,
                             gt_format(g->arena, "%lu", 1UL << strtoul(op.right, NULL, 10)),
                             op.is_signed};
        helper = overflow_helper(module, op);
    }
    return helper ? gt_format(module->ir->arena, "  %s = call %s %s(%s %s, %s %s)%s",
                              gt_ir_result(g->arena, line), op.type, helper, op.type, op.left,
                              op.type, op.right, gt_ir_debug_suffix(module->ir, line))
                  : NULL;
}

void gt_arithmetic_mark(gt_arithmetic *module, const gt_ir_function *function,
                        const gt_pointers *pointers)
{
    graph g = {gt_arena_open(), pointers, {0}};
    const char **forms =
        gt_arena_alloc(g.arena, (size_t)(function->end - function->header) * sizeof *forms);
    for (const gt_ir_line *line = function->header + 1; line < function->end; line++) {
        if (!gt_ir_is(line, "add sub mul shl lshr ashr trunc"))
            continue;
        if (!g.values.count)
            read_graph(&g, function);
        forms[line - function->header] = checked_form(module, &g, line);
    }
    for (gt_ir_line *line = function->header + 1; line < function->end; line++) {
        if (forms[line - function->header])
            line->text = forms[line - function->header];
    }
    gt_arena_close(g.arena);
}
