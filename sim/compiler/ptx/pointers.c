#include "pointers.h"

#include "base/text.h"

#include <string.h>

static const char *past_words(const char *text, const char *const *words)
{
    for (const char *const *word = words; *word;) {
        bool is_there = gt_text_starts_with(text, *word);
        text += is_there ? strlen(*word) : 0;
        word = is_there ? words : word + 1;
    }
    return text;
}

/* Those of a load, a store, an alloca or a getelementptr. */
static gt_strings operands_of(gt_arena *arena, const gt_ir_line *line)
{
    static const char *const words[] = {"load ",   "store ",    "alloca ",   "getelementptr ",
                                        "atomic ", "volatile ", "inbounds ", "nuw ",
                                        "nusw ",   NULL};
    return gt_ir_operands(arena, past_words(gt_ir_operation(line), words));
}

/* The value in an operand such as "ptr align 4 %1". NULL for a pointer in a named address space. */
static const char *pointer_in(gt_arena *arena, const char *operand)
{
    static const char *const starts[] = {" getelementptr ", " addrspacecast ", " inttoptr ",
                                         " null"};
    if (!gt_text_starts_with(operand, "ptr ") || gt_text_starts_with(operand, "ptr addrspace("))
        return NULL;
    const char *constant = NULL, *name = strpbrk(operand, "%@");
    for (size_t i = 0; i < GT_COUNT(starts); i++) {
        const char *at = strstr(operand, starts[i]);
        constant = at && (!constant || at < constant) ? at : constant;
    }
    if (constant && (!name || constant < name))
        return constant + 1;
    return name ? gt_ir_name(arena, name) : NULL;
}

static void put(gt_arena *arena, gt_pointers *pointers, const char *name, gt_pointer pointer)
{
    gt_pointer *kept = gt_arena_alloc(arena, sizeof *kept);
    *kept = pointer;
    gt_map_put(arena, &pointers->by_name, name, kept);
}

static void trace_parameters(gt_arena *arena, gt_pointers *pointers, const gt_ir_line *header)
{
    const char *list = gt_ir_find(gt_ir_find(header->text, "@"), "(");
    gt_strings parameters = gt_ir_operands(arena, list ? list + 1 : "");
    GT_EACH(const char *, parameter, parameters) {
        const char *copy = gt_ir_find(*parameter, " byval(");
        gt_strings type = gt_ir_operands(arena, copy ? copy + strlen(" byval(") : "");
        if (type.count)
            put(arena, pointers, strrchr(*parameter, ' ') + 1, (gt_pointer){type.items[0], false});
    }
}

/* clang names a member by "i32 0, i32 N", and an element by indices of 64 bits. */
static void trace_offset(gt_arena *arena, gt_pointers *pointers, const gt_ir_line *line)
{
    gt_strings operands = operands_of(arena, line);
    const char *base = operands.count > 2 ? pointer_in(arena, operands.items[1]) : NULL;
    gt_pointer pointer = gt_pointers_get(pointers, base);
    pointer.is_indexed |= operands.count < 4 || !gt_text_equal(operands.items[2], "i32 0");
    if (pointer.local_type)
        put(arena, pointers, gt_ir_result(arena, line), pointer);
}

gt_pointers gt_pointers_trace(gt_arena *arena, const gt_ir_function *function)
{
    gt_pointers pointers = {0};
    trace_parameters(arena, &pointers, function->header);
    for (const gt_ir_line *line = function->header + 1; line < function->end; line++) {
        gt_strings operands = gt_ir_is(line, "alloca") ? operands_of(arena, line) : (gt_strings){0};
        if (operands.count)
            put(arena, &pointers, gt_ir_result(arena, line),
                (gt_pointer){operands.items[0], false});
        else if (gt_ir_is(line, "getelementptr"))
            trace_offset(arena, &pointers, line);
    }
    return pointers;
}

gt_pointer gt_pointers_get(const gt_pointers *pointers, const char *value)
{
    const gt_pointer *pointer = value ? gt_map_get(&pointers->by_name, value) : NULL;
    return pointer ? *pointer : (gt_pointer){0};
}

/* The type in an operand such as "<2 x float> %1". */
static const char *type_in(gt_arena *arena, const char *operand)
{
    if (*operand == '%')
        return gt_ir_name(arena, operand);
    size_t length = 0;
    for (int depth = 0; operand[length] && (depth || operand[length] != ' '); length++)
        depth += strchr("[{<", operand[length]) ? 1 : strchr("]}>", operand[length]) ? -1 : 0;
    return gt_arena_strndup(arena, operand, length);
}

static void add(gt_accesses *accesses, gt_access access)
{
    if (access.pointer)
        accesses->items[accesses->count++] = access;
}

gt_accesses gt_pointers_accesses(gt_arena *arena, const gt_ir_line *line)
{
    gt_accesses accesses = {0};
    const char *call = gt_ir_is(line, "call") ? gt_ir_find(line->text, " void @llvm.mem") : NULL;
    gt_strings operands = {0};
    if (call && strchr(call, '('))
        operands = gt_ir_operands(arena, strchr(call, '(') + 1);
    else if (gt_ir_is(line, "load store"))
        operands = operands_of(arena, line);
    if (!call && operands.count >= 2)
        add(&accesses, (gt_access){.pointer = pointer_in(arena, operands.items[1]),
                                   .type = type_in(arena, operands.items[0])});
    for (uint32_t i = 0; call && operands.count == 4 && i < 2; i++) {
        if (gt_text_starts_with(operands.items[2], "i64 "))
            add(&accesses, (gt_access){.pointer = pointer_in(arena, operands.items[i]),
                                       .size = strrchr(operands.items[2], ' ') + 1});
    }
    return accesses;
}

const char *gt_pointers_constraint(const char *type)
{
    static const char *const constraints[][2] = {
        {"i8", "h"},  {"i16", "h"}, {"half", "h"},  {"bfloat", "h"}, {"i32", "r"},
        {"i64", "l"}, {"ptr", "l"}, {"float", "f"}, {"double", "d"},
    };
    for (size_t i = 0; i < GT_COUNT(constraints); i++) {
        if (gt_text_equal(type, constraints[i][0]))
            return constraints[i][1];
    }
    return NULL;
}
