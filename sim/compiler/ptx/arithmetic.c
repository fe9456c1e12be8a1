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

/* A sum with a product in it overflows without that only at the very edge, and the address is then
 * found to be wild. */
static bool has_product(graph *g, const char *operand, int depth)
{
    const gt_ir_line *origin = depth < DEEPEST_ORIGIN ? origin_of(g, operand) : NULL;
    operation op;
    return origin && read_operation(g->arena, origin, &op) &&
           (gt_ir_is(origin, "mul") || has_product(g, op.left, depth + 1) ||
            has_product(g, op.right, depth + 1));
}

static bool is_hash_factor(const char *operand)
{
    long long factor = is_constant(operand) ? llabs(strtoll(operand, NULL, 10)) : 0;
    return factor > HASH_FACTOR && factor % 2;
}

static bool may_overflow(graph *g, const gt_ir_line *line, operation op)
{
    if (!gt_text_equal(op.type, "i32"))
        return false;
    if (gt_ir_is(line, "add sub"))
        return op.is_signed && !is_small(g, op.left) && !is_small(g, op.right) &&
               !has_product(g, op.left, 0) && !has_product(g, op.right, 0);
    if (gt_ir_is(line, "shl") && (!is_constant(op.right) || strtoul(op.right, NULL, 10) > 30))
        return false;
    return gt_ir_is(line, "mul shl") && !is_hash_factor(op.left) && !is_hash_factor(op.right) &&
           !(is_small(g, op.left) && is_small(g, op.right));
}

/* An index into a local or shared array that overflows is far outside it. */
static bool is_address(graph *g, const gt_ir_line *line)
{
    if (gt_ir_is(line, "getelementptr"))
        return !gt_pointers_get(g->pointers, gt_ir_result(g->arena, line)).local_type &&
               !strstr(line->text, "addrspace(3)");
    return gt_ir_is(line, "ret") || (gt_ir_is(line, "call") && !strstr(line->text, "@llvm."));
}

/* Follows the result through arithmetic and variables. A mask or a remainder ends the trail. */
static bool matters(graph *g, const gt_ir_line *start, operation op)
{
    gt_strings trail = {0};
    bool is_needed = false;
    gt_strings_add(g->arena, &trail, gt_ir_result(g->arena, start));
    for (uint32_t i = 0; i < trail.count && i < LONGEST_TRAIL; i++) {
        lines uses = value_of(g, trail.items[i])->uses;
        for (uint32_t j = 0; j < uses.count && j < LONGEST_TRAIL; j++) {
            const gt_ir_line *use = uses.items[j];
            const char *stored, *cell;
            if (gt_ir_is(use, "xor") || (use == start && gt_ir_is(start, "mul shl")))
                return false;
            is_needed |= is_address(g, use) ||
                         (op.is_signed && gt_text_starts_with(gt_ir_operation(use), "icmp s"));
            if (read_assignment(g, use, &stored, &cell) && gt_text_equal(stored, trail.items[i]))
                gt_strings_add_new(g->arena, &trail, cell);
            else if (gt_ir_is(use, "load add sub mul shl sdiv udiv sext zext phi select"))
                gt_strings_add_new(g->arena, &trail, gt_ir_result(g->arena, use));
        }
    }
    return is_needed;
}

static bool is_new(gt_arithmetic *module, const char *name)
{
    bool is_first = !gt_map_get(&module->helpers, name);
    gt_map_put(module->ir->arena, &module->helpers, name, name);
    return is_first;
}

#define HELPER " alwaysinline nounwind sanitize_thread {\n"
#define RARELY " cold nounwind willreturn nomerge memory(inaccessiblemem: readwrite)\n"

/* An unsigned product must overflow as a signed one too: `dy * blockDim.x` is fine with dy = -1. */
static const char *overflow_helper(gt_arithmetic *module, const char *opcode, bool is_signed)
{
    gt_ir *ir = module->ir;
    const char *name = gt_format(ir->arena, "@gt.%s%s", is_signed ? "s" : "u", opcode);
    const char *test = gt_format(ir->arena, "@llvm.s%s.with.overflow.i32", opcode);
    if (!is_new(module, name))
        return name;
    gt_ir_declare(ir, "{ i32, i1 }", test, "i32, i32");
    gt_ir_append(
        ir,
        "define internal i32 %s(i32 %%a, i32 %%b)" HELPER "start:\n"
        "  %%pair = call { i32, i1 } %s(i32 %%a, i32 %%b)\n"
        "  %%value = extractvalue { i32, i1 } %%pair, 0\n"
        "  %%overflows = extractvalue { i32, i1 } %%pair, 1\n"
        "  br i1 %%overflows, label %%%s, label %%done\n"
        "unsigned:\n"
        "  %%wide_a = zext i32 %%a to i64\n"
        "  %%wide_b = zext i32 %%b to i64\n"
        "  %%product = mul i64 %%wide_a, %%wide_b\n"
        "  %%wraps = icmp ugt i64 %%product, 4294967295\n"
        "  br i1 %%wraps, label %%mark, label %%done\n"
        "mark:\n"
        "  %%marked = call i32 asm sideeffect \"gt.%s.b32 $0, $1;\", \"=r,r\"(i32 %%value)" RARELY
        "  br label %%done\n"
        "done:\n"
        "  %%result = phi i32 [ %%value, %%start ], [ %%value, %%unsigned ], [ %%marked, %%mark ]\n"
        "  ret i32 %%result\n"
        "}",
        name, test, is_signed ? "mark" : "unsigned", is_signed ? "overflow" : "wrap");
    return name;
}

/* It gives what a GPU does, which LLVM would be free not to. */
static const char *shift_helper(gt_arithmetic *module, operation op)
{
    static const char body[] =
        "define internal iN @gt.OP.iN(iN %a, iN %b)" HELPER "  %is_bad = icmp uge iN %b, BITS\n"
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
    gt_arena *arena = module->ir->arena;
    const char *name = gt_format(arena, "@gt.%s.%s", op.opcode, op.type), *text = body;
    const char *const blanks[][2] = {{"iN", op.type},
                                     {"BITS", op.type + 1},
                                     {"OP", op.opcode},
                                     {"CAST", gt_text_equal(op.type, "i32") ? "bitcast" : "trunc"}};
    if (!is_new(module, name))
        return name;
    for (size_t i = 0; i < GT_COUNT(blanks); i++)
        text = gt_text_replace(arena, text, blanks[i][0], blanks[i][1]);
    gt_ir_append(module->ir, "%s", text);
    return name;
}

static bool may_shift_too_far(const gt_ir_line *line, operation op)
{
    return gt_ir_is(line, "shl lshr ashr") &&
           (!is_constant(op.right) ||
            strtoull(op.right, NULL, 10) >= strtoull(op.type + 1, NULL, 10));
}

/* The new text of an instruction, or NULL. */
static const char *checked_form(gt_arithmetic *module, graph *g, const gt_ir_line *line,
                                operation op)
{
    const char *helper = NULL;
    if (may_shift_too_far(line, op)) {
        helper = shift_helper(module, op);
    } else if (may_overflow(g, line, op) && matters(g, line, op)) {
        if (gt_ir_is(line, "shl"))
            op = (operation){"mul", op.type, op.left,
                             gt_format(g->arena, "%lu", 1UL << strtoul(op.right, NULL, 10)),
                             op.is_signed};
        helper = overflow_helper(module, op.opcode, op.is_signed);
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
        operation op;
        if (!read_operation(g.arena, line, &op))
            continue;
        if (!g.values.count)
            read_graph(&g, function);
        forms[line - function->header] = checked_form(module, &g, line, op);
    }
    for (gt_ir_line *line = function->header + 1; line < function->end; line++) {
        if (forms[line - function->header])
            line->text = forms[line - function->header];
    }
    gt_arena_close(g.arena);
}
