#include "locals.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_UNSET_VALUES = 256, MOST_UNSET_WORDS = 1024, DEEPEST_TYPE = 16 };

typedef struct {
    const char *type, *indices;
    bool is_member; /* of a struct, which may be copied before all of it is set */
} scalar;
typedef GT_LIST(scalar) scalars;

static const char *body_of(const gt_ir *ir, const char *type)
{
    const char *body = *type == '%' ? gt_map_get(&ir->types, type) : NULL;
    return body ? body : type;
}

static gt_strings members_of(const gt_ir *ir, const char *body)
{
    body += gt_text_starts_with(body, "<{");
    return *body == '{' ? gt_ir_operands(ir->arena, body + 1) : (gt_strings){0};
}

static bool has_array(const gt_ir *ir, const char *type, int depth)
{
    gt_strings members = members_of(ir, body_of(ir, type));
    GT_EACH(const char *, member, members) {
        if (depth < DEEPEST_TYPE && has_array(ir, *member, depth + 1))
            return true;
    }
    return *type == '[';
}

static bool declares_array(gt_ir *ir, const gt_ir_function *function)
{
    for (const gt_ir_line *line = function->header + 1; gt_ir_is(line, "alloca"); line++) {
        gt_strings operands = gt_ir_operands(ir->arena, gt_ir_operation(line) + strlen("alloca"));
        if (operands.count && has_array(ir, operands.items[0], 0))
            return true;
    }
    return false;
}

gt_locals_module gt_locals_prepare(gt_ir *ir, gt_sources *sources)
{
    gt_locals_module module = {.ir = ir};
    GT_EACH(const gt_ir_function, function, ir->functions) {
        const char *path = gt_ir_place_of(ir, gt_ir_debug_node(function->header)).path;
        module.has_arrays |= !gt_sources_is_library(sources, path) && declares_array(ir, function);
    }
    gt_ir_declare(ir, "i64", "@llvm.objectsize.i64.p0", "ptr, i1, i1, i1");
    gt_ir_append(
        ir, "define internal void @gt.bounds(ptr %%at, i64 %%size) alwaysinline nounwind "
            "sanitize_thread {\n"
            "  %%left = call i64 @llvm.objectsize.i64.p0(ptr %%at, i1 false, i1 true, i1 true)\n"
            "  %%is_outside = icmp ult i64 %%left, %%size\n"
            "  br i1 %%is_outside, label %%outside, label %%done\n"
            "outside:\n"
            "  call void asm sideeffect \"gt.outside $0, $1;\", \"l,l\"(i64 %%size, i64 %%left) "
            "cold nounwind nomerge memory(inaccessiblemem: readwrite)\n"
            "  br label %%done\n"
            "done:\n"
            "  ret void\n"
            "}");
    gt_ir_append(ir, "define internal void @gt.unset_words(ptr %%array, i32 %%count, i32 %%unset) "
                     "alwaysinline nounwind "
                     "sanitize_thread {\n"
                     "start:\n"
                     "  br label %%loop\n"
                     "loop:\n"
                     "  %%i = phi i32 [ 0, %%start ], [ %%next, %%loop ]\n"
                     "  %%word = getelementptr i32, ptr %%array, i32 %%i\n"
                     "  store i32 %%unset, ptr %%word, align 1\n"
                     "  %%next = add i32 %%i, 1\n"
                     "  %%goes_on = icmp ult i32 %%next, %%count\n"
                     "  br i1 %%goes_on, label %%loop, label %%done\n"
                     "done:\n"
                     "  ret void\n"
                     "}");
    return module;
}

/* Fails for a union, and for more scalars than are worth following one by one. */
static bool flatten(gt_ir *ir, const char *type, const char *indices, int depth, scalars *found)
{
    if (gt_pointers_constraint(type)) {
        GT_PUSH(ir->arena, found, (scalar){type, indices, false});
        return found->count <= MOST_UNSET_VALUES;
    }
    if (depth > DEEPEST_TYPE || gt_text_starts_with(type, "%union.") ||
        gt_text_starts_with(type, "%\"union."))
        return false;
    gt_strings members = members_of(ir, body_of(ir, type));
    unsigned long count = *type == '[' ? strtoul(type + 1, NULL, 10) : members.count;
    const char *element = *type == '[' ? strstr(type, " x ") : NULL;
    if (element)
        element = gt_arena_strndup(ir->arena, element + 3, strlen(element + 3) - 1);
    uint32_t first = found->count;
    for (unsigned long i = 0; i < count && (element || i < members.count); i++) {
        if (!flatten(ir, element ? element : members.items[i],
                     gt_format(ir->arena, "%s, i32 %lu", indices, i), depth + 1, found))
            return false;
    }
    for (uint32_t i = first; i < found->count && !element; i++)
        found->items[i].is_member = true;
    return count > 0;
}

static unsigned bits_in(const char *constraint)
{
    return *constraint == 'h' ? 16 : strchr("rf", *constraint) ? 32 : 64;
}

/* The type of the elements of an array of any rank; NULL for another type. */
static const char *element_of(gt_arena *arena, const char *type, unsigned long *count)
{
    size_t rank = 0;
    for (*count = 1; *type == '[' && strstr(type, " x "); rank++) {
        *count *= strtoul(type + 1, NULL, 10);
        type = strstr(type, " x ") + strlen(" x ");
    }
    return rank && strlen(type) > rank ? gt_arena_strndup(arena, type, strlen(type) - rank) : NULL;
}

/* An array of scalars that is too long for registers, or whose elements share words of local
 * memory, is marked a word at a time. Returns how many, or 0 for any other type. */
static unsigned long words_to_mark(gt_ir *ir, const char *type)
{
    unsigned long count;
    const char *element = element_of(ir->arena, type, &count);
    const char *constraint = element ? gt_pointers_constraint(element) : NULL;
    if (!constraint || (*constraint != 'h' && count <= MOST_UNSET_VALUES))
        return 0;
    unsigned long words = count * (gt_text_equal(element, "i8") ? 8 : bits_in(constraint)) / 32;
    return words <= MOST_UNSET_WORDS ? words : 0;
}

/* Returns the name of the value. The comment keeps LLVM from merging the marks of two variables. */
static const char *put_unset(gt_locals_module *module, gt_ir_line *line, scalar part)
{
    gt_ir *ir = module->ir;
    const char *constraint = gt_pointers_constraint(part.type);
    const char *name = gt_format(ir->arena, "%%gt.unset%u", module->names++);
    gt_ir_put_after(ir, line,
                    "%s = call %s asm \"gt.unset%s.b%u $0; // %u\", \"=%s\"() nounwind willreturn "
                    "memory(none)%s",
                    name, part.type, part.is_member ? ".member" : "", bits_in(constraint),
                    (unsigned)(line - ir->lines.items), constraint, gt_ir_debug_suffix(ir, line));
    return name;
}

static void store_unset(gt_locals_module *module, gt_ir_line *line, const char *variable,
                        const char *type)
{
    gt_ir *ir = module->ir;
    scalars found = {0};
    unsigned long words = words_to_mark(ir, type);
    if (words) {
        const char *unset = put_unset(module, line, (scalar){"i32", .is_member = true});
        gt_ir_put_after(ir, line, "call void @gt.unset_words(ptr %s, i32 %lu, i32 %s)%s", variable,
                        words, unset, gt_ir_debug_suffix(ir, line));
    } else if (flatten(ir, type, "i32 0", 0, &found)) {
        GT_EACH(const scalar, each, found) {
            const char *unset = put_unset(module, line, *each);
            gt_ir_put_after(ir, line,
                            "%s.at = getelementptr %s, ptr %s, %s\n  store %s %s, ptr %s.at", unset,
                            type, variable, each->indices, each->type, unset, unset);
        }
    }
}

/* Most variables are set before anything else names them. */
static bool is_set_at_once(const gt_ir_line *start, const gt_ir_function *function, gt_arena *arena,
                           const char *variable, const char *type)
{
    const char *use = gt_format(arena, " %s,", variable),
               *last_use = gt_format(arena, " %s)", variable);
    for (const gt_ir_line *line = start + 1; line < function->end && gt_ir_is_instruction(line);
         line++) {
        if (!strstr(line->text, use) && !strstr(line->text, last_use))
            continue;
        gt_accesses accesses = gt_pointers_accesses(arena, line);
        return accesses.count && !gt_ir_is(line, "load") &&
               gt_text_equal(accesses.items[0].pointer, variable) &&
               (accesses.items[0].size || gt_text_equal(accesses.items[0].type, type));
    }
    return false;
}

static void mark_start(gt_locals_module *module, const gt_ir_function *function, gt_ir_line *line,
                       const gt_pointers *pointers)
{
    gt_arena *arena = module->ir->arena;
    const char *call = gt_ir_find(line->text, "@llvm.lifetime.start");
    const char *at = call ? strchr(call, '%') : NULL, *variable = at ? gt_ir_name(arena, at) : NULL;
    const char *type = gt_pointers_get(pointers, variable).local_type;
    if (type && !is_set_at_once(line, function, arena, variable, type))
        store_unset(module, line, variable, type);
}

static void check_bounds(gt_locals_module *module, gt_ir_line *line, const gt_pointers *pointers)
{
    gt_ir *ir = module->ir;
    gt_accesses accesses = gt_pointers_accesses(ir->arena, line);
    for (const gt_access *access = accesses.items; access < accesses.items + accesses.count;
         access++) {
        gt_pointer pointer = gt_pointers_get(pointers, access->pointer);
        if (pointer.local_type ? !pointer.is_indexed
                               : !module->has_arrays || *access->pointer != '%')
            continue;
        const char *size =
            access->size
                ? access->size
                : gt_format(ir->arena, "ptrtoint (ptr getelementptr (%s, ptr null, i32 1) to i64)",
                            access->type);
        gt_ir_put_before(ir, line, "call void @gt.bounds(ptr %s, i64 %s)%s", access->pointer, size,
                         gt_ir_debug_suffix(ir, line));
    }
}

/* An array's bounds are known only in code that is inlined into its function. */
static void inline_if_given_array(gt_ir *ir, gt_ir_line *line, const gt_pointers *pointers)
{
    const char *callee = gt_ir_is(line, "call") ? gt_ir_find(line->text, " @_Z") : NULL;
    for (const char *at = callee; at && (at = gt_ir_find(at, "%")); at++) {
        gt_pointer pointer = gt_pointers_get(pointers, gt_ir_name(ir->arena, at));
        if (pointer.local_type && has_array(ir, pointer.local_type, 0)) {
            const char *metadata = gt_ir_find(at, ", !");
            gt_ir_splice(ir, line, metadata ? metadata : at + strlen(at), 0, " alwaysinline");
            return;
        }
    }
}

void gt_locals_mark(gt_locals_module *module, const gt_ir_function *function,
                    const gt_pointers *pointers)
{
    for (gt_ir_line *line = function->header + 1; line < function->end; line++) {
        mark_start(module, function, line, pointers);
        check_bounds(module, line, pointers);
        inline_if_given_array(module->ir, line, pointers);
    }
}
