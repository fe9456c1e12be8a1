#include "build/harness/writer.h"

#include "base/text.h"
#include "config/kernel/names.h"
#include "config/kernel/types.h"
#include "config/sweep.h"

#include <stdlib.h>
#include <string.h>

uint32_t gt_writer_piece(gt_writer *w, gt_location at)
{
    const char *key = gt_format(w->arena, "%d:%d:%s", at.line, at.column, at.file);
    uint32_t *number = gt_map_get(&w->piece_numbers, key);
    if (!number) {
        number = gt_arena_alloc(w->arena, sizeof *number);
        *number = w->pieces.count;
        gt_map_put(w->arena, &w->piece_numbers, key, number);
        GT_PUSH(w->arena, &w->pieces, at);
    }
    return *number;
}

static void write_line(gt_writer *w, gt_location at, bool runs, const char *format, va_list args)
    GT_PRINTF(4, 0);

static void write_line(gt_writer *w, gt_location at, bool runs, const char *format, va_list args)
{
    uint32_t piece = gt_writer_piece(w, at);
    gt_buffer_printf(w->out, "#line 1 \"" GT_HARNESS_PLACEHOLDER "%u>\"\n", piece);
    if (runs)
        gt_buffer_printf(w->out, "gt_harness_at(gt__case, %u);\n", piece);
    gt_buffer_vprintf(w->out, format, args);
    gt_buffer_putc(w->out, '\n');
}

void gt_writer_line(gt_writer *w, gt_location at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_line(w, at, false, format, args);
    va_end(args);
}

void gt_writer_statement(gt_writer *w, gt_location at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_line(w, at, true, format, args);
    va_end(args);
}

/* main() becomes an inline function that nothing calls, so it is neither linked nor counted as
 * uncovered. Under another name, a missing return would draw a warning. */
void gt_writer_include(gt_writer *w, const char *path, bool is_c)
{
    static const char for_c[] = "#ifndef __clang__\n"
                                "#pragma GCC diagnostic ignored \"-Wold-style-declaration\"\n"
                                "#endif\n"
                                "#define main(...) static __inline__ gt_unused_main(__VA_ARGS__)\n";
    static const char for_cxx[] = "#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__\n"
                                  "#pragma nv_diag_suppress 940\n"
                                  "#endif\n"
                                  "#define main(...) inline gt_unused_main(__VA_ARGS__)\n";
    gt_buffer_printf(w->out,
                     "#pragma GCC diagnostic ignored \"-Wreturn-type\"\n"
                     "#pragma GCC diagnostic ignored \"-Wunused-function\"\n"
                     "%s#include \"%s\"\n#undef main\n",
                     is_c ? for_c : for_cxx, path);
}

static void note_narrow_floats(const char *text, bool *half, bool *bfloat16)
{
    *half |= strstr(text, "__half") != NULL;
    *bfloat16 |= strstr(text, "nv_bfloat16") != NULL;
}

void gt_writer_include_narrow_floats(gt_writer *w)
{
    bool half = false, bfloat16 = false;
    for (uint32_t i = 0; i < w->suite->instances.count; i++) {
        if (!gt_writer_enter_instance(w, i))
            continue;
        GT_EACH(gt_kernel_variable *const, v, w->suite->variables) {
            if ((*v)->type.text)
                note_narrow_floats(gt_writer_type(w, (*v)->type), &half, &bfloat16);
        }
        if (w->suite->kernel.text)
            note_narrow_floats(gt_writer_function(w, w->suite->kernel), &half, &bfloat16);
    }
    gt_buffer_puts(w->out, half ? "#include <cuda_fp16.h>\n" : "");
    gt_buffer_puts(w->out, bfloat16 ? "#include <cuda_bf16.h>\n" : "");
}

void gt_writer_hide_macro(gt_writer *w, const char *name)
{
    if (gt_strings_contain(w->hidden_macros, name))
        return;
    gt_strings_add(w->arena, &w->hidden_macros, name);
    gt_buffer_printf(w->out, "#pragma push_macro(\"%s\")\n#undef %s\n", name, name);
}

void gt_writer_restore_macros(gt_writer *w)
{
    GT_EACH(const char *, name, w->hidden_macros)
        gt_buffer_printf(w->out, "#pragma pop_macro(\"%s\")\n", *name);
    w->hidden_macros.count = 0;
}

const char *gt_writer_quote(const gt_writer *w, const char *text)
{
    gt_buffer quoted = {0};
    gt_text_quote_c(&quoted, text);
    return gt_buffer_finish(&quoted, w->arena);
}

const char *gt_writer_id(const gt_writer *w, const gt_kernel_variable *v)
{
    return v->parent ? gt_format(w->arena, "%u_%s", v->number, v->name.text) : v->name.text;
}

const char *gt_writer_seen_name(const gt_writer *w, const gt_kernel_variable *v)
{
    return v->parent ? gt_format(w->arena, "gt_field_%s", gt_writer_id(w, v)) : v->name.text;
}

typedef struct {
    const gt_writer *w;
    enum { TYPE, FUNCTION, EXPRESSION, CALL } kind;
    const gt_kernel_variable *owner;
    gt_strings *names;
} translation;

static const char *spell_value(const translation *t, int axis, gt_mention mention)
{
    const gt_writer *w = t->w;
    const char *value = gt_sweep_value(w->suite->sweep, w->combination, (size_t)axis).text;
    /* A template takes 1000, but not 1e3. */
    if (w->suite->uses[axis].kind == GT_AXIS_WHOLE && strchr(value, 'e') && !strpbrk(value, "xXul"))
        return gt_format(w->arena, "%.0f", strtod(value, NULL));
    if (w->suite->uses[axis].kind != GT_AXIS_TEXT || mention.is_glued ||
        (t->kind == FUNCTION && !mention.in_template))
        return value;
    value = gt_type_spell(w->arena, value);
    /* T(1) must stay a cast where T is two words. */
    bool needs_one_word =
        t->kind == EXPRESSION && strchr(value, ' ') && gt_type_is_c_number(w->arena, value);
    return needs_one_word ? gt_format(w->arena, "gt_harness::Plain<%s>", value) : value;
}

static const char *translate_mention(void *context, gt_mention mention)
{
    const translation *t = context;
    const gt_writer *w = t->w;
    bool is_name = t->kind == TYPE || t->kind == FUNCTION;
    int axis = gt_kernel_mentioned_axis(w->suite, mention, is_name);
    if (axis >= 0 && (is_name || gt_kernel_is_spelled_out(w->suite, axis, mention)))
        return spell_value(t, axis, mention);
    const gt_kernel_variable *v =
        axis >= 0 || is_name ? NULL : gt_kernel_find_variable(w->suite, t->owner, mention.name);
    if (axis < 0 && !v)
        return mention.in_template ? gt_type_alias(mention.name) : NULL;
    const char *path = v ? v->path : mention.name;
    if (t->kind == EXPRESSION)
        return v ? gt_writer_seen_name(w, v) : path;
    gt_strings_add_new(w->arena, t->names, gt_arena_strndup(w->arena, path, strcspn(path, ".")));
    return path;
}

static const char *translate(translation t, gt_word word)
{
    return gt_code_rewrite(t.w->arena, word.text, translate_mention, &t);
}

const char *gt_writer_type(const gt_writer *w, gt_word type)
{
    return gt_type_spell(w->arena, translate((translation){w, .kind = TYPE}, type));
}

const char *gt_writer_function(const gt_writer *w, gt_word name)
{
    return translate((translation){w, .kind = FUNCTION}, name);
}

const char *gt_writer_expression(const gt_writer *w, gt_word expression,
                                 const gt_kernel_variable *owner)
{
    return translate((translation){w, EXPRESSION, .owner = owner}, expression);
}

const char *gt_writer_call(const gt_writer *w, gt_word call, gt_strings *names)
{
    return translate((translation){w, CALL, .names = names}, call);
}

bool gt_writer_enter_instance(gt_writer *w, uint32_t index)
{
    uint32_t combination = w->suite->instances.items[index];
    if (gt_kernel_project(w->suite, combination, GT_PER_PROGRAM) != w->unit->combination)
        return false;
    w->instance = index;
    w->combination = combination;
    return true;
}
