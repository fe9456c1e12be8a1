#include "build/harness/calls.h"

#include "base/text.h"
#include "config/config.h"
#include "config/kernel/names.h"
#include "config/kernel/types.h"

#include <string.h>

/* What the file in which a call stands knows of the suite's types. */
typedef enum { WITH_KERNEL, APART_CXX, APART_C } setting;

static uint32_t slot_of(const gt_writer *w, const gt_kernel_variable *v)
{
    return w->suite->sweep.count + v->number;
}

void gt_write_values(gt_writer *w)
{
    gt_buffer_puts(w->out, "void *const gt__values[] = {");
    for (uint32_t i = 0; i < w->suite->sweep.count; i++) {
        if (w->suite->uses[i].kind == GT_AXIS_TEXT)
            gt_buffer_puts(w->out, "nullptr, ");
        else
            gt_buffer_printf(w->out, "&gt_axis_%u, ", i);
    }
    GT_EACH(gt_kernel_variable *const, v, w->suite->variables) {
        gt_buffer_printf(
            w->out, (*v)->is_buffer ? "gt_harness_pointer(gt_arg_%s.gt_buffer), " : "&gt_arg_%s, ",
            gt_writer_id(w, *v));
    }
    gt_buffer_puts(w->out, "};\n");
}

/* C has no vector types and may lack the user's own, so it takes those buffers as they come. */
static const char *type_in(const gt_writer *w, const gt_kernel_variable *v, setting where)
{
    if (where == WITH_KERNEL)
        return gt_format(w->arena, "gt_type_%s", gt_writer_id(w, v));
    const char *type = gt_writer_type(w, v->type);
    if (where == APART_CXX)
        return type;
    type = gt_text_replace(w->arena, type, "std::", "");
    if (gt_type_is_c_number(w->arena, type))
        return gt_text_replace(w->arena, type, "bool", "_Bool");
    return gt_type_is_narrow(type) ? "uint16_t" : v->is_buffer ? "void" : type;
}

/* Declares `name` with the type that the kernel has for it. */
static void unpack(gt_writer *w, const gt_kernel_variable *v, const char *name, setting where)
{
    const char *type = type_in(w, v, where);
    gt_writer_line(w, v->type.at, "%s %s%s = %s(%s *)gt__values[%u];", type,
                   v->is_buffer ? "*" : "", name, v->is_buffer ? "" : "*", type, slot_of(w, v));
}

/* Returns the list to call a function with. `checked` holds them to gt__signature. */
static const char *unpack_arguments(gt_writer *w, setting where, bool checked)
{
    gt_strings passed = {0};
    GT_EACH(gt_kernel_variable *const, v, w->suite->variables) {
        if ((*v)->role != GT_ARGUMENT)
            continue;
        const char *name = gt_format(w->arena, "gt_arg_%s", (*v)->name.text);
        unpack(w, *v, name, where);
        if (checked)
            name =
                gt_format(w->arena, "gt_harness::pass<gt__signature, %u>(%s)", passed.count, name);
        gt_strings_add(w->arena, &passed, name);
    }
    return gt_strings_join(w->arena, passed, ", ");
}

/* An argument hides the sweep variable of its name. */
static void unpack_named(gt_writer *w, const char *name, setting where)
{
    const gt_kernel_variable *v = gt_kernel_find_variable(w->suite, NULL, name);
    int axis = gt_kernel_find_axis(w->suite, name);
    gt_writer_hide_macro(w, name);
    if (v && !v->parent) {
        unpack(w, v, name, where);
        return;
    }
    const char *type = w->suite->uses[axis].kind == GT_AXIS_WHOLE ? "long long" : "double";
    gt_writer_line(w, w->suite->sweep.items[axis].name.at, "const %s %s = *(%s *)gt__values[%d];",
                   type, name, type, axis);
}

/* Declares what the call needs, and returns its text. */
static const char *prepare_call(gt_writer *w, const gt_kernel_call *call, setting where,
                                bool checked)
{
    if (call->function.text)
        return gt_format(w->arena, "%s(%s)", gt_writer_function(w, call->function),
                         unpack_arguments(w, where, checked));
    gt_strings names = {0};
    const char *text = gt_writer_call(w, call->call, &names);
    GT_EACH(const char *, name, names)
        unpack_named(w, *name, where);
    return text;
}

static void write_signature_checks(gt_writer *w, gt_word function, const char *noun)
{
    const char *name = gt_writer_function(w, function);
    gt_writer_line(
        w, function.at,
        "template <class gt_Later> auto gt__probe(gt_Later gt_later, int) -> "
        "decltype(gt_harness::signature_of(gt_later, %s));\n"
        "template <class gt_Later> gt_harness::UnknownSignature gt__probe(gt_Later, long);\n"
        "typedef decltype(gt__probe(0, 0)) gt__signature;",
        name);
    uint32_t index = 0;
    GT_EACH(gt_kernel_variable *const, each, w->suite->variables) {
        const gt_kernel_variable *v = *each;
        if (v->role != GT_ARGUMENT)
            continue;
        const char *extra = gt_format(w->arena, "%s is argument %u, but %s %s takes fewer", v->path,
                                      index + 1, noun, name);
        const char *wrong = gt_format(
            w->arena, "the type of %s, %s%s, does not match parameter %u of %s %s", v->path,
            v->is_buffer ? "a buffer of " : "", gt_writer_type(w, v->type), index + 1, noun, name);
        gt_writer_line(w, v->name.at,
                       "static_assert(gt_harness::has_parameter<gt__signature, %u>(), %s);", index,
                       gt_writer_quote(w, extra));
        gt_writer_line(
            w, v->type.at,
            "static_assert(gt_harness::fits_parameter<gt__signature, %u, gt_type_%s%s>(), "
            "%s);",
            index++, v->path, v->is_buffer ? " *" : "", gt_writer_quote(w, wrong));
    }
}

static void write_kernel_launch(gt_writer *w)
{
    gt_word kernel = w->suite->kernel;
    const char *name = gt_writer_function(w, kernel);
    write_signature_checks(w, kernel, "kernel");
    gt_writer_line(
        w, kernel.at,
        "template <class gt_Later> auto gt__allow(gt_Later gt_later, unsigned gt_bytes) -> "
        "decltype(gt_harness::allow_shared(gt_later, %s, gt_bytes))\n"
        "{ gt_harness::allow_shared(gt_later, %s, gt_bytes); }\n"
        "template <class gt_Later> void gt__allow(gt_Later, long) {}\n"
        "static int gt__launch(void *const *gt__values, const gt_harness_shape *gt__shape)\n{",
        name, name);
    const char *arguments = unpack_arguments(w, WITH_KERNEL, true);
    gt_writer_line(w, kernel.at,
                   "gt__allow(0, gt__shape->gt_shared);\n"
                   "%s<<<gt_harness::extent_of(gt__shape->gt_grid), "
                   "gt_harness::extent_of(gt__shape->gt_block), gt__shape->gt_shared>>>(%s);\n"
                   "return 0;\n}",
                   name, arguments);
}

static void write_launcher(gt_writer *w)
{
    const gt_kernel_call *launcher = &w->suite->launcher;
    if (launcher->function.text)
        write_signature_checks(w, launcher->function, "launcher");
    gt_buffer_puts(w->out,
                   "static int gt__launch(void *const *gt__values, const gt_harness_shape *)\n{\n");
    const char *call = prepare_call(w, launcher, WITH_KERNEL, true);
    /* One call's result is looked at. Anything longer is run as it is written. */
    bool is_one_call = !strchr(call, ';') && !strstr(call, "<<<") && gt_text_ends_with(call, ")") &&
                       !gt_text_starts_with(call, "if ") && !gt_text_starts_with(call, "if(");
    gt_writer_line(w, gt_kernel_call_place(launcher),
                   is_one_call ? "return ((%s), gt_harness::Outcome()).gt_status;\n}"
                               : "%s;\nreturn 0;\n}",
                   call);
    gt_writer_restore_macros(w);
}

void gt_write_launch(gt_writer *w)
{
    if (w->suite->kernel.text)
        write_kernel_launch(w);
    else
        write_launcher(w);
}

bool gt_reference_is_separate(const gt_unit *unit)
{
    const char *source = unit->inputs->reference_source;
    return source && gt_config_language(source) != GT_NOT_SOURCE;
}

static const char *reference_head(const gt_writer *w, setting where)
{
    return gt_format(w->arena, "%svoid gt__reference_%u(void *const *gt__values)",
                     where == APART_C ? "" : "extern \"C\" ", w->instance);
}

static void define_reference(gt_writer *w, setting where)
{
    const char *head = reference_head(w, where);
    gt_buffer_printf(w->out, "%s;\n%s\n{\n(void)gt__values;\n", head, head);
    const char *call = prepare_call(w, &w->suite->reference, where, false);
    gt_writer_line(w, gt_kernel_call_place(&w->suite->reference), "%s;\n}", call);
    gt_writer_restore_macros(w);
}

void gt_write_reference(gt_writer *w)
{
    if (gt_reference_is_separate(w->unit))
        gt_buffer_printf(w->out, "%s;\n", reference_head(w, APART_CXX));
    else
        define_reference(w, WITH_KERNEL);
}

void gt_write_reference_file(gt_writer *w)
{
    const char *source = w->unit->inputs->reference_source;
    bool is_c = gt_config_language(source) == GT_C;
    gt_buffer_puts(w->out, "/* Written by gputest from a kernel suite. */\n");
    if (!is_c)
        gt_writer_include_narrow_floats(w);
    gt_writer_include(w, source, is_c);
    gt_buffer_puts(w->out, "#include <stddef.h>\n#include <stdint.h>\n"
                           "#pragma GCC diagnostic ignored \"-Wshadow\"\n"
                           "#pragma GCC diagnostic ignored \"-Wconversion\"\n");
    /* In C these are only warnings, and the results would be wrong. */
    if (is_c)
        gt_buffer_puts(w->out,
                       "#pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n"
                       "#pragma GCC diagnostic error \"-Wint-conversion\"\n"
                       "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n");
    else
        gt_buffer_puts(w->out, "#pragma GCC diagnostic ignored \"-Wnarrowing\"\n");
    for (uint32_t i = 0; i < w->suite->instances.count; i++) {
        if (gt_writer_enter_instance(w, i))
            define_reference(w, is_c ? APART_C : APART_CXX);
    }
}
