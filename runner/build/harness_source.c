#include "build/harness_source.h"

#include "base/text.h"
#include "base/units.h"

#include <stdlib.h>
#include <string.h>

#define STAND_IN "<suite-"

typedef struct {
    gt_arena *arena;
    const gt_kernel_suite *suite;
    gt_buffer out;
    gt_words pieces;
} writer;

/* Writes one line of code whose errors are reported at `from`. */
static void emit(writer *w, gt_word from, const char *format, ...) GT_PRINTF(3, 4);

static void emit(writer *w, gt_word from, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *code = gt_vformat(w->arena, format, args);
    va_end(args);
    gt_buffer_printf(&w->out, "#line 1 \"" STAND_IN "%u>\"\n%s\n", w->pieces.count, code);
    GT_PUSH(w->arena, &w->pieces, from);
}

static bool is_whole(const gt_axis *axis)
{
    GT_EACH(const gt_word, value, axis->values) {
        int64_t whole;
        double real;
        if (gt_parse_integer(value->text, &whole))
            continue;
        if (!gt_parse_number(value->text, &real) || strchr(value->text, '.') || real < -0x1p62 ||
            real > 0x1p62 || real != (double)(int64_t)real)
            return false;
    }
    return true;
}

static bool is_swept(const gt_kernel_suite *suite, const char *name)
{
    GT_EACH(const gt_axis, axis, suite->sweep) {
        if (strcmp(axis->name.text, name) == 0)
            return true;
    }
    return false;
}

/* The user's file comes first, as it would in its own build. Its main() becomes an inline
 * function that nothing calls, so it is neither linked nor counted as uncovered. */
static void write_includes(writer *w, const char *source)
{
    gt_buffer_printf(&w->out,
                     "// Written by gputest from a kernel suite.\n"
                     "#define main(...) inline gt_unused_main(__VA_ARGS__)\n"
                     "#include \"%s\"\n"
                     "#undef main\n"
                     "#undef i\n",
                     source);
    GT_EACH(const gt_axis, axis, w->suite->sweep)
        gt_buffer_printf(&w->out, "#undef %s\n", axis->name.text);
    GT_EACH(const gt_kernel_arg, arg, w->suite->args)
        gt_buffer_printf(&w->out, "#undef %s\n", arg->name.text);
    gt_buffer_puts(&w->out, "#include <gputest_harness.cuh>\n");
}

/* A function of its own, where no name from the suite can hide the kernel's. */
static void write_launch(writer *w)
{
    gt_strings parameters = {0}, arguments = {0};
    GT_EACH(const gt_kernel_arg, arg, w->suite->args) {
        const char *name = arg->name.text;
        emit(w, arg->type, "typedef std::remove_cv<%s>::type gt_type_%s;", arg->type.text, name);
        gt_strings_add(
            w->arena, &parameters,
            gt_format(w->arena, "gt_type_%s %sgt_arg_%s", name, arg->count.text ? "*" : "", name));
        gt_strings_add(w->arena, &arguments, gt_format(w->arena, "gt_arg_%s", name));
    }
    emit(w, w->suite->kernel,
         "static void gt__launch(dim3 gt__grid, dim3 gt__block, unsigned gt__shared, %s)\n"
         "{ %s<<<gt__grid, gt__block, gt__shared>>>(%s); }",
         gt_strings_join(w->arena, parameters, ", "), w->suite->kernel.text,
         gt_strings_join(w->arena, arguments, ", "));
}

static void write_values(writer *w)
{
    for (uint32_t i = 0; i < w->suite->sweep.count; i++) {
        const gt_axis *axis = &w->suite->sweep.items[i];
        emit(w, axis->name, "const auto %s = gt_harness_%s(gt__case, %u); (void)%s;",
             axis->name.text, is_whole(axis) ? "whole" : "real", i, axis->name.text);
    }
    GT_EACH(const gt_kernel_arg, arg, w->suite->args) {
        const char *name = arg->name.text;
        if (!arg->value.text)
            continue;
        bool is_list = *arg->value.text == '{';
        emit(w, arg->value, "const gt_type_%s gt_arg_%s = %s%s%s;", name, name,
             is_list ? "" : gt_format(w->arena, "static_cast<gt_type_%s>(", name), arg->value.text,
             is_list ? "" : ")");
        if (!is_swept(w->suite, name))
            emit(w, arg->name, "const auto %s = gt_harness::widen(gt_arg_%s); (void)%s;", name,
                 name, name);
    }
}

static const char *rule(writer *w, gt_word expression)
{
    return gt_format(w->arena, "[&](long long i) { (void)i; return (%s); }", expression.text);
}

static void write_buffers(writer *w)
{
    GT_EACH(const gt_kernel_arg, arg, w->suite->args) {
        const char *name = arg->name.text;
        if (!arg->count.text)
            continue;
        emit(w, arg->type, "typedef gt_harness::Buffer<gt_type_%s> gt_buffer_%s;", name, name);
        emit(w, arg->count, "const gt_buffer_%s gt_arg_%s(gt__case, \"%s\", (%s), %s);", name, name,
             name, arg->count.text, arg->scratch.value ? "true" : "false");
        if (!is_swept(w->suite, name))
            emit(w, arg->name, "const auto &%s = gt_arg_%s; (void)%s;", name, name, name);
        if (gt_text_equal(arg->fill.text, "random"))
            emit(w, arg->fill, "gt_arg_%s.fill_random();", name);
        else if (arg->fill.text)
            emit(w, arg->fill, "gt_arg_%s.fill(%s);", name, rule(w, arg->fill));
    }
}

/* Here an argument hides the sweep variable of its name: it is what the kernel gets. */
static void write_expectations(writer *w)
{
    gt_buffer_puts(&w->out, "{\n");
    GT_EACH(const gt_kernel_arg, arg, w->suite->args) {
        const char *name = arg->name.text;
        if (is_swept(w->suite, name))
            emit(w, arg->name, "const auto %s = gt_harness::widen(gt_arg_%s); (void)%s;", name,
                 name, name);
    }
    GT_EACH(const gt_kernel_arg, arg, w->suite->args) {
        if (arg->expect.text)
            emit(w, arg->expect, "gt_arg_%s.expect(%s);", arg->name.text, rule(w, arg->expect));
    }
    gt_buffer_puts(&w->out, "}\n");
}

static void write_shape(writer *w, const char *key, gt_words sizes)
{
    gt_buffer_printf(&w->out, "dim3 gt__%s(1, 1, 1);\n", key);
    for (uint32_t i = 0; i < sizes.count; i++)
        emit(w, sizes.items[i], "gt__%s.%c = gt_harness_extent(gt__case, \"%s\", (%s));", key,
             "xyz"[i], key, sizes.items[i].text);
}

static void write_case(writer *w)
{
    const gt_kernel_suite *suite = w->suite;
    gt_buffer_puts(&w->out, "static void gt__run(gt_harness_case *gt__case)\n{\n");
    write_values(w);
    write_buffers(w);
    write_expectations(w);
    write_shape(w, "grid", suite->grid);
    write_shape(w, "block", suite->block);
    gt_word shared = suite->shared.text ? suite->shared : (gt_word){"0", suite->kernel.at};
    emit(w, shared, "const unsigned gt__shared = gt_harness_extent(gt__case, \"shared\", (%s));",
         shared.text);

    gt_buffer_puts(&w->out,
                   "gt_harness_upload(gt__case);\ngt__launch(gt__grid, gt__block, gt__shared");
    GT_EACH(const gt_kernel_arg, arg, suite->args)
        gt_buffer_printf(&w->out, ", gt_arg_%s%s", arg->name.text,
                         arg->count.text ? ".device()" : "");
    gt_buffer_puts(&w->out, ");\n}\n");
}

gt_harness_source gt_harness_generate(gt_arena *arena, const gt_kernel_suite *suite,
                                      const gt_tolerance *given, const char *source)
{
    writer w = {.arena = arena, .suite = suite};
    write_includes(&w, source);
    write_launch(&w);
    write_case(&w);
    const gt_tolerance *tolerance = given ? given : &(gt_tolerance){0};
    gt_buffer_printf(&w.out,
                     "int main() { return gt_harness::run({%s, %.17e, %.17e, %.17e}, gt__run); }\n",
                     given ? "true" : "false", tolerance->rtol, tolerance->atol, tolerance->ulp);
    return (gt_harness_source){gt_buffer_finish(&w.out, arena), w.pieces};
}

/* Moves past the ":1:20" (gcc, clang) or "(1)" (nvcc) that follows a file name. */
static const char *skip_position(const char *text)
{
    if (*text == '(')
        return text + 1 + strspn(text + 1, "0123456789") + (strchr(text, ')') != NULL);
    while (*text == ':' && text[1] >= '0' && text[1] <= '9')
        text += 1 + strspn(text + 1, "0123456789");
    return text;
}

const char *gt_harness_translate(gt_arena *arena, const gt_harness_source *source, const char *log)
{
    gt_buffer out = {0};
    for (const char *found; (found = strstr(log, STAND_IN));) {
        char *end;
        unsigned long number = strtoul(found + strlen(STAND_IN), &end, 10);
        bool known = *end == '>' && number < source->pieces.count;
        gt_buffer_add(&out, log, (size_t)((known ? found : end) - log));
        if (known) {
            gt_location at = source->pieces.items[number].at;
            gt_buffer_printf(&out, "%s:%d:%d", at.file, at.line, at.column);
        }
        log = known ? skip_position(end + 1) : end;
    }
    gt_buffer_puts(&out, log);
    return gt_buffer_finish(&out, arena);
}
