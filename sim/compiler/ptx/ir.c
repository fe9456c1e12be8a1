#include "ir.h"

#include "base/path.h"
#include "base/text.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SCOPES = 4096 };

/* The rest of a switch, an invoke or a landingpad. */
static bool continues_instruction(const char *text)
{
    return gt_text_starts_with(text, "    ") || gt_text_starts_with(text, "  ]");
}

static void split_lines(gt_ir *ir, char *text)
{
    size_t most = 1 + GT_IR_SPARE_LINES;
    for (const char *at = text; (at = strchr(at, '\n')); at++)
        most++;
    ir->lines.items = gt_arena_alloc(ir->arena, most * sizeof *ir->lines.items);
    ir->lines.capacity = (uint32_t)most;
    for (char *end; *text; text = end) {
        end = text + strcspn(text, "\n");
        while (*end && continues_instruction(end + 1))
            end += 1 + strcspn(end + 1, "\n");
        if (*end)
            *end++ = '\0';
        ir->lines.items[ir->lines.count++].text = text;
    }
}

static void add_node(gt_ir *ir, gt_ir_line *line)
{
    unsigned long number = strtoul(line->text + 1, NULL, 10);
    while (number < ir->lines.count && ir->nodes.count <= number)
        GT_PUSH(ir->arena, &ir->nodes, NULL);
    if (number < ir->nodes.count)
        ir->nodes.items[number] = line;
}

gt_ir *gt_ir_read(gt_arena *arena, const char *text)
{
    gt_ir *ir = gt_arena_alloc(arena, sizeof *ir);
    ir->arena = arena;
    split_lines(ir, gt_arena_strdup(arena, text));
    gt_ir_line *header = NULL;
    GT_EACH(gt_ir_line, line, ir->lines) {
        const char *at = line->text, *body = *at == '%' ? gt_ir_find(at, " = type ") : NULL;
        if (body) {
            gt_map_put(arena, &ir->types, gt_ir_name(arena, at), body + strlen(" = type "));
        } else if (at[0] == '!' && isdigit((unsigned char)at[1])) {
            add_node(ir, line);
        } else if (gt_text_starts_with(at, "define ") && gt_ir_find(at, "@")) {
            header = line;
        } else if (header && gt_text_equal(at, "}")) {
            const char *name = gt_ir_name(arena, gt_ir_find(header->text, "@")) + 1;
            GT_PUSH(arena, &ir->functions, (gt_ir_function){header, line, name});
            header = NULL;
        }
    }
    ir->paths = gt_arena_alloc(arena, (ir->nodes.count + 1) * sizeof *ir->paths);
    return ir;
}

void gt_ir_write(const gt_ir *ir, gt_buffer *out)
{
    GT_EACH(const gt_ir_line, line, ir->lines) {
        gt_buffer_puts(out, line->before ? line->before : "");
        gt_buffer_puts(out, line->text);
        gt_buffer_putc(out, '\n');
        gt_buffer_puts(out, line->after ? line->after : "");
    }
    GT_EACH(const char *const, line, ir->added)
        gt_buffer_printf(out, "%s\n", *line);
}

GT_PRINTF(3, 0)
static void add_line(gt_ir *ir, const char **lines, const char *format, va_list args)
{
    *lines =
        gt_format(ir->arena, "%s  %s\n", *lines ? *lines : "", gt_vformat(ir->arena, format, args));
}

void gt_ir_put_before(gt_ir *ir, gt_ir_line *line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    add_line(ir, &line->before, format, args);
    va_end(args);
}

void gt_ir_put_after(gt_ir *ir, gt_ir_line *line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    add_line(ir, &line->after, format, args);
    va_end(args);
}

void gt_ir_append(gt_ir *ir, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    gt_strings_add(ir->arena, &ir->added, gt_vformat(ir->arena, format, args));
    va_end(args);
}

gt_ir_line *gt_ir_add_line(gt_ir *ir)
{
    assert(ir->lines.count < ir->lines.capacity);
    return &ir->lines.items[ir->lines.count++];
}

void gt_ir_declare(gt_ir *ir, const char *result, const char *name, const char *parameters)
{
    const char *part = gt_format(ir->arena, " %s(", name);
    GT_EACH(const gt_ir_line, line, ir->lines) {
        if (gt_text_starts_with(line->text, "de") && strstr(line->text, part))
            return;
    }
    gt_strings_add_new(ir->arena, &ir->added,
                       gt_format(ir->arena, "declare %s %s(%s)", result, name, parameters));
}

void gt_ir_splice(gt_ir *ir, gt_ir_line *line, const char *at, size_t length, const char *text)
{
    line->text =
        gt_format(ir->arena, "%.*s%s%s", (int)(at - line->text), line->text, text, at + length);
}

gt_ir_line *gt_ir_global(const gt_ir *ir, const char *name)
{
    GT_EACH(gt_ir_line, line, ir->lines) {
        if (gt_text_starts_with(line->text, name) && line->text[strlen(name)] == ' ')
            return line;
    }
    return NULL;
}

bool gt_ir_is_instruction(const gt_ir_line *line)
{
    return gt_text_starts_with(line->text, "  ");
}

bool gt_ir_is_label(const gt_ir_line *line)
{
    return *line->text && !gt_ir_is_instruction(line) && gt_ir_find(line->text, ":");
}

const char *gt_ir_operation(const gt_ir_line *line)
{
    const char *at = line->text + strspn(line->text, " ");
    const char *equals = *at == '%' ? gt_ir_find(at, " = ") : NULL;
    at = equals ? equals + strlen(" = ") : at;
    return gt_text_starts_with(at, "tail ") ? at + strlen("tail ") : at;
}

bool gt_ir_is(const gt_ir_line *line, const char *opcodes)
{
    if (!gt_ir_is_instruction(line))
        return false;
    const char *opcode = gt_ir_operation(line);
    size_t length = strcspn(opcode, " ,");
    for (const char *at = opcodes; *at; at += strspn(at, " ")) {
        size_t own = strcspn(at, " ");
        if (own == length && memcmp(at, opcode, length) == 0)
            return true;
        at += own;
    }
    return false;
}

/* A quote within a string is written \22, so the next one ends it. */
static const char *past_string(const char *quote)
{
    const char *end = strchr(quote + 1, '"');
    return end ? end + 1 : quote + strlen(quote);
}

char *gt_ir_name(gt_arena *arena, const char *text)
{
    const char *end = text + (*text != '\0');
    if (*end == '"')
        end = past_string(end);
    while (isalnum((unsigned char)*end) || (*end && strchr("-$._", *end)))
        end++;
    return gt_arena_strndup(arena, text, (size_t)(end - text));
}

char *gt_ir_result(gt_arena *arena, const gt_ir_line *line)
{
    return gt_text_starts_with(line->text, "  %") ? gt_ir_name(arena, line->text + 2) : NULL;
}

gt_strings gt_ir_operands(gt_arena *arena, const char *text)
{
    gt_strings operands = {0};
    const char *at = text += strspn(text, " ");
    for (int depth = 0;; at = *at == '"' ? past_string(at) : at + 1) {
        depth += *at && strchr("([{<", *at) ? 1 : *at && strchr(")]}>", *at) ? -1 : 0;
        if (*at && depth >= 0 && (*at != ',' || depth))
            continue;
        const char *end = at;
        while (end > text && end[-1] == ' ')
            end--;
        if (end > text)
            gt_strings_add(arena, &operands, gt_arena_strndup(arena, text, (size_t)(end - text)));
        if (*at != ',')
            return operands;
        text = at + 1 + strspn(at + 1, " ");
    }
}

const char *gt_ir_find(const char *text, const char *wanted)
{
    for (const char *found = strstr(text, wanted); found;) {
        const char *quote = memchr(text, '"', (size_t)(found - text));
        if (!quote)
            return found;
        text = past_string(quote);
        if (text > found)
            found = strstr(text, wanted);
    }
    return NULL;
}

static gt_ir_node node_at(const char *text)
{
    bool is_node = text && text[0] == '!' && isdigit((unsigned char)text[1]);
    return is_node ? (gt_ir_node)strtoul(text + 1, NULL, 10) : GT_IR_NO_NODE;
}

gt_ir_node gt_ir_debug_node(const gt_ir_line *line)
{
    const char *at = gt_ir_find(line->text, " !dbg ");
    return node_at(at ? at + strlen(" !dbg ") : NULL);
}

const char *gt_ir_debug_suffix(gt_ir *ir, const gt_ir_line *line)
{
    gt_ir_node node = gt_ir_debug_node(line);
    return node == GT_IR_NO_NODE ? "" : gt_format(ir->arena, ", !dbg !%u", node);
}

static const char *node_text(const gt_ir *ir, gt_ir_node node)
{
    return node < ir->nodes.count && ir->nodes.items[node] ? ir->nodes.items[node]->text : "";
}

const char *gt_ir_field(const gt_ir *ir, gt_ir_node node, const char *name)
{
    const char *text = node_text(ir, node);
    size_t length = strlen(name);
    for (const char *at = text; (at = gt_ir_find(at, name)); at += length) {
        if (at > text && strchr("( ", at[-1]) && gt_text_starts_with(at + length, ": "))
            return at + length + 2;
    }
    return NULL;
}

gt_ir_node gt_ir_node_field(const gt_ir *ir, gt_ir_node node, const char *name)
{
    return node_at(gt_ir_field(ir, node, name));
}

uint32_t gt_ir_number_field(const gt_ir *ir, gt_ir_node node, const char *name)
{
    const char *value = gt_ir_field(ir, node, name);
    return value ? (uint32_t)strtoul(value, NULL, 10) : 0;
}

const char *gt_ir_string_field(const gt_ir *ir, gt_ir_node node, const char *name)
{
    const char *at = gt_ir_field(ir, node, name);
    if (!at || *at++ != '"')
        return "";
    char *plain = gt_arena_alloc(ir->arena, strcspn(at, "\"") + 1), *to = plain;
    for (; *at && *at != '"'; at++) {
        if (*at == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *to++ = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *to++ = *at;
            at += at[0] == '\\' && at[1] == '\\';
        }
    }
    return plain;
}

static const char *path_of(gt_ir *ir, gt_ir_node scope)
{
    if (scope >= ir->nodes.count)
        return NULL;
    gt_ir_node file = ir->paths[scope] ? scope : gt_ir_node_field(ir, scope, "file");
    if (file >= ir->nodes.count)
        return NULL;
    if (!ir->paths[file])
        ir->paths[file] = gt_path_join(ir->arena, gt_ir_string_field(ir, file, "directory"),
                                       gt_ir_string_field(ir, file, "filename"));
    return ir->paths[scope] = ir->paths[file];
}

gt_ir_place gt_ir_place_of(gt_ir *ir, gt_ir_node node)
{
    bool is_location = gt_ir_find(node_text(ir, node), "!DILocation(");
    return (gt_ir_place){path_of(ir, is_location ? gt_ir_node_field(ir, node, "scope") : node),
                         gt_ir_number_field(ir, node, "line"),
                         gt_ir_number_field(ir, node, "column")};
}

gt_ir_node gt_ir_subprogram(const gt_ir *ir, gt_ir_node node)
{
    for (int i = 0; i < MOST_SCOPES && node != GT_IR_NO_NODE; i++) {
        if (gt_ir_find(node_text(ir, node), "!DISubprogram("))
            return node;
        node = gt_ir_node_field(ir, node, "scope");
    }
    return GT_IR_NO_NODE;
}

static const char *escaped(gt_arena *arena, const char *text)
{
    gt_buffer out = {0};
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\')
            gt_buffer_add(
                &out, (char[]){'\\', "0123456789ABCDEF"[*at / 16], "0123456789ABCDEF"[*at % 16]},
                3);
        else
            gt_buffer_putc(&out, (char)*at);
    }
    return gt_buffer_finish(&out, arena);
}

void gt_ir_add_assembly(gt_ir *ir, const char *text)
{
    gt_ir_append(ir, "module asm \"%s\"", escaped(ir->arena, text));
}

char *gt_ir_string_constant(gt_arena *arena, const char *text)
{
    return gt_format(arena, "[%zu x i8] c\"%s\\00\"", strlen(text) + 1, escaped(arena, text));
}

static void rename_in_line(gt_ir *ir, gt_ir_line *line, const gt_map *names)
{
    for (const char *at = line->text; (at = gt_ir_find(at, "@"));) {
        const char *name = gt_ir_name(ir->arena, at), *own = gt_map_get(names, name);
        size_t next = (size_t)(at - line->text) + strlen(own ? own : name);
        if (own)
            gt_ir_splice(ir, line, at, strlen(name), own);
        at = line->text + next;
    }
}

void gt_ir_rename_globals(gt_ir *ir, const gt_map *names)
{
    for (uint32_t i = 0; names->count && i < ir->lines.count; i++)
        rename_in_line(ir, &ir->lines.items[i], names);
}
