#include "build/harness/case.h"

#include "base/path.h"
#include "base/text.h"
#include "build/harness/calls.h"
#include "config/kernel/names.h"
#include "protocol/gputest_specials.h"

#include <string.h>

/* A suite that asks for NaNs or infinities must expect NaNs to come of them. */
static bool fills_with_specials(const gt_kernel_suite *suite)
{
    GT_EACH(gt_kernel_variable *const, v, suite->variables) {
        if ((*v)->fill.specials & (GT_HARNESS_NANS | GT_HARNESS_INFINITIES))
            return true;
    }
    return false;
}

static void write_tolerances(gt_writer *w, const gt_kernel_variable *v)
{
    gt_buffer_printf(w->out, "static const gt_harness_tolerance gt_tolerances_%s[] = {",
                     gt_writer_id(w, v));
    for (gt_float_type type = GT_HALF; type < GT_FLOAT_TYPES; type++) {
        gt_tolerance t = {.equal_nan = {fills_with_specials(w->suite), true}};
        gt_tolerance_apply(&t, w->unit->settings->tolerance, type, w->unit->kind);
        gt_tolerance_apply(&t, v->tolerance, type, w->unit->kind);
        const char *text =
            gt_format(w->arena, "{%.17e, %.17e, %.17e, %d, %d, %d}, ", t.rtol, t.atol, t.ulp,
                      t.given, t.equal_nan.value, t.signed_zeros.value);
        w->device_hash = gt_hash(w->device_hash, text);
        gt_buffer_puts(w->out, text);
    }
    gt_buffer_puts(w->out, "};\n");
}

static void write_symbol(gt_writer *w, const gt_kernel_variable *v)
{
    const char *id = gt_writer_id(w, v), *symbol = gt_writer_function(w, v->symbol);
    const char *wrong =
        gt_format(w->arena, "the type of %s, %s, does not match that of the variable", v->path,
                  gt_writer_type(w, v->type));
    gt_writer_line(w, v->symbol.at,
                   "static int gt_upload_%s(const void *gt_host, size_t gt_bytes)\n"
                   "{ return cudaMemcpyToSymbol(%s, gt_host, gt_bytes); }\n"
                   "static int gt_download_%s(void *gt_host, size_t gt_bytes)\n"
                   "{ return cudaMemcpyFromSymbol(gt_host, %s, gt_bytes); }\n"
                   "static const gt_harness_symbol gt_symbol_%s = "
                   "{sizeof(%s), gt_upload_%s, gt_download_%s};",
                   id, symbol, id, symbol, id, symbol, id, id);
    gt_writer_line(w, v->type.at,
                   "static_assert(gt_harness::fits_symbol<decltype(%s), gt_type_%s>(), %s);",
                   symbol, id, gt_writer_quote(w, wrong));
}

static void write_type(gt_writer *w, const gt_kernel_variable *v)
{
    const char *id = gt_writer_id(w, v);
    const char *member = v->parent ? gt_format(w->arena, "decltype(gt_type_%s::%s)",
                                               gt_writer_id(w, v->parent), v->name.text)
                                   : NULL;
    if (member)
        gt_writer_line(w, v->name.at, "typedef gt_harness::Plain<%s> gt_member_%s;", member, id);
    if (!v->type.text) {
        gt_writer_line(w, v->name.at, "typedef gt_member_%s gt_type_%s;", id, id);
        return;
    }
    const char *type = gt_writer_type(w, v->type);
    gt_writer_line(w, v->type.at, "typedef gt_harness::Plain<%s> gt_type_%s;", type, id);
    if (member)
        gt_writer_line(
            w, v->type.at, "static_assert(gt_harness::fits<gt_member_%s, gt_type_%s%s>(), %s);", id,
            id, v->is_buffer ? " *" : "",
            gt_writer_quote(w, gt_format(w->arena,
                                         "the type of %s, %s%s, does not match that of "
                                         "the struct's member",
                                         v->path, v->is_buffer ? "a buffer of " : "", type)));
}

void gt_write_declarations(gt_writer *w)
{
    GT_EACH(gt_kernel_variable *const, v, w->suite->variables) {
        write_type(w, *v);
        if ((*v)->is_buffer)
            write_tolerances(w, *v);
        if ((*v)->role == GT_CONSTANT)
            write_symbol(w, *v);
    }
}

static void write_sweep_values(gt_writer *w)
{
    gt_writer_hide_macro(w, "i");
    for (uint32_t i = 0; i < w->suite->sweep.count; i++) {
        gt_word name = w->suite->sweep.items[i].name;
        if (w->suite->uses[i].kind == GT_AXIS_TEXT)
            continue;
        gt_writer_hide_macro(w, name.text);
        gt_writer_line(w, name.at,
                       "auto gt_axis_%u = gt_harness_%s(gt__case, %u); const auto %s = gt_axis_%u;",
                       i, w->suite->uses[i].kind == GT_AXIS_WHOLE ? "whole" : "real", i, name.text,
                       i);
    }
    GT_EACH(const gt_word, condition, w->suite->conditions)
        gt_writer_statement(w, condition->at, "if (%s) gt_harness_exclude(gt__case, %s);",
                            gt_writer_expression(w, *condition, NULL),
                            gt_writer_quote(w, condition->text));
}

static bool is_swept(const gt_writer *w, const gt_kernel_variable *v)
{
    return gt_kernel_find_axis(w->suite, v->path) >= 0;
}

static void write_seen_name(gt_writer *w, const gt_kernel_variable *v)
{
    const char *name = gt_writer_seen_name(w, v);
    if (!v->parent)
        gt_writer_hide_macro(w, name);
    gt_writer_line(w, v->name.at,
                   v->is_buffer ? "const auto &%s = gt_arg_%s;"
                                : "const auto &%s = gt_harness::see(gt_arg_%s);",
                   name, gt_writer_id(w, v));
}

static void write_struct_maker(gt_writer *w, const gt_kernel_variable *v)
{
    const char *id = gt_writer_id(w, v);
    gt_writer_statement(w, v->name.at,
                        "const auto gt_make_%s = [&]() -> gt_type_%s {\n"
                        "gt_type_%s gt_made = gt_type_%s();",
                        id, id, id, id);
    GT_EACH(gt_kernel_variable *const, field, v->fields)
        gt_writer_line(w, (*field)->name.at, "gt_harness::set_member(gt_made.%s, gt_arg_%s);",
                       (*field)->name.text, gt_writer_id(w, *field));
    gt_buffer_puts(w->out, "return gt_made; };\n");
}

/* Through a function, since a value that points into a buffer is made again for each view. */
static void write_value(gt_writer *w, const gt_kernel_variable *v)
{
    const char *id = gt_writer_id(w, v);
    if (v->fields.count) {
        write_struct_maker(w, v);
    } else {
        const char *value = gt_writer_expression(w, v->value, v);
        if (*value != '{')
            value = gt_format(w->arena, "gt_harness::Make<gt_type_%s>::from(%s)", id, value);
        gt_writer_statement(w, v->value.at,
                            "const auto gt_make_%s = [&]() -> gt_harness::Held<gt_type_%s> { "
                            "gt_harness::Held<gt_type_%s> gt_made = %s; return gt_made; };",
                            id, id, id, value);
    }
    gt_buffer_printf(w->out, "auto gt_arg_%s = gt_make_%s();\n", id, id);
}

static const char *file_of(const gt_writer *w, const gt_kernel_data *data)
{
    return gt_format(w->arena, "gt_harness_file{%s, %s}",
                     gt_writer_quote(w, gt_path_dir(w->arena, data->file.at.file)),
                     gt_writer_quote(w, data->file.text));
}

static const char *joined(const gt_writer *w, const gt_kernel_variable *v, gt_words expressions)
{
    gt_strings texts = {0};
    GT_EACH(const gt_word, expression, expressions)
        gt_strings_add(w->arena, &texts, gt_writer_expression(w, *expression, v));
    return gt_strings_join(w->arena, texts, ", ");
}

/* `use` is "fill" or "expect". */
static void write_computed(gt_writer *w, const gt_kernel_variable *v, const gt_kernel_data *data,
                           const char *use)
{
    const char *id = gt_writer_id(w, v), *text = joined(w, v, data->expressions);
    if (data->kind == GT_DATA_FILE) {
        gt_writer_statement(w, data->at, "gt_harness_%s_file(gt_arg_%s.gt_buffer, %s);", use, id,
                            file_of(w, data));
        return;
    }
    if (data->kind == GT_DATA_LIST)
        text = gt_format(w->arena, "gt_harness::list(%s)", text);
    else if (*text == '{')
        text = gt_format(w->arena, "gt_harness::Seen<gt_type_%s>%s", id, text);
    gt_writer_statement(
        w, data->at,
        "const auto gt_%s_%s = [&](long long i) GT_HARNESS_UNCOUNTED { return (%s); };\n"
        "gt_harness::%s_by(gt_arg_%s, gt_%s_%s);",
        use, id, text, use, id, use, id);
}

static void write_fill(gt_writer *w, const gt_kernel_variable *v)
{
    const gt_kernel_data *fill = &v->fill;
    const char *id = gt_writer_id(w, v);
    if (fill->kind == GT_DATA_ZEROS)
        gt_writer_statement(w, fill->at, "gt_harness_fill_zeros(gt_arg_%s.gt_buffer);", id);
    else if (fill->kind == GT_DATA_RANDOM && fill->expressions.count)
        gt_writer_statement(w, fill->at,
                            "gt_harness_fill_random(gt_arg_%s.gt_buffer, "
                            "gt_harness::list(%s).gt_numbers, %u);",
                            id, joined(w, v, fill->expressions), fill->specials);
    else if (fill->kind == GT_DATA_RANDOM)
        gt_writer_statement(w, fill->at,
                            "gt_harness_fill_random(gt_arg_%s.gt_buffer, nullptr, %u);", id,
                            fill->specials);
    else if (fill->kind != GT_DATA_NONE)
        write_computed(w, v, fill, "fill");
}

static gt_word count_of(const gt_writer *w, const gt_kernel_variable *v)
{
    const char *id = gt_writer_id(w, v);
    const gt_kernel_data *data = v->fill.kind == GT_DATA_FILE ? &v->fill : &v->expect;
    if (v->count.text)
        return (gt_word){gt_writer_expression(w, v->count, v), v->count.at};
    if (data->kind == GT_DATA_FILE)
        return (gt_word){gt_format(w->arena, "gt_harness_file_count(gt__case, %s, gt_layout_%s)",
                                   file_of(w, data), id),
                         data->at};
    return (gt_word){
        gt_format(w->arena, "gt_harness_symbol_count(&gt_symbol_%s, gt_layout_%s)", id, id),
        v->name.at};
}

static void write_buffer(gt_writer *w, const gt_kernel_variable *v)
{
    const char *id = gt_writer_id(w, v);
    gt_word count = count_of(w, v);
    gt_writer_line(w, v->type.at,
                   "const gt_harness_layout *gt_layout_%s = gt_harness::layout_of<gt_type_%s>();\n"
                   "const gt_harness_buffer_spec gt_spec_%s = {%s, gt_layout_%s, gt_tolerances_%s, "
                   "%s, %d, %d, %u};",
                   id, id, id, gt_writer_quote(w, v->path), id, id,
                   v->role == GT_CONSTANT ? gt_format(w->arena, "&gt_symbol_%s", id) : "nullptr",
                   v->scratch.value, v->expect.kind == GT_DATA_REFERENCE,
                   gt_writer_piece(w, v->expect.kind ? v->expect.at : v->name.at));
    gt_writer_statement(w, count.at,
                        "const gt_harness::Buffer<gt_type_%s> gt_arg_%s = "
                        "{gt_harness_add(gt__case, &gt_spec_%s, (%s))};",
                        id, id, id, count.text);
}

static void write_variable(gt_writer *w, const gt_kernel_variable *v)
{
    if (v->is_buffer)
        write_buffer(w, v);
    else
        write_value(w, v);
    if (!is_swept(w, v))
        write_seen_name(w, v);
    if (!v->is_buffer)
        return;
    write_fill(w, v);
    gt_writer_statement(w, v->name.at, "gt_harness_place(gt_arg_%s.gt_buffer);",
                        gt_writer_id(w, v));
}

static void write_view_changer(gt_writer *w)
{
    gt_buffer_puts(w->out, "const auto gt__view = [&](gt_harness_view gt_view) {\n"
                           "gt_harness_set_view(gt__case, gt_view);\n");
    GT_EACH(gt_kernel_variable *const, v, w->suite->order) {
        const char *id = gt_writer_id(w, *v);
        if (!(*v)->is_buffer)
            gt_buffer_printf(w->out, "gt_harness::renew(gt_arg_%s, gt_make_%s);\n", id, id);
    }
    gt_buffer_puts(w->out, "};\n");
}

static void write_extents(gt_writer *w, const char *key, gt_words sizes)
{
    for (uint32_t i = 0; i < sizes.count; i++)
        gt_writer_statement(w, sizes.items[i].at,
                            "gt__shape.gt_%s[%u] = gt_harness_extent(gt__case, \"%s\", (%s));", key,
                            i, key, gt_writer_expression(w, sizes.items[i], NULL));
}

static void write_shape(gt_writer *w)
{
    const gt_kernel_suite *suite = w->suite;
    gt_buffer_puts(w->out, "gt_harness_shape gt__shape = {{1, 1, 1}, {1, 1, 1}, 0};\n");
    write_extents(w, "grid", suite->grid);
    write_extents(w, "block", suite->block);
    if (suite->shared.text)
        gt_writer_statement(w, suite->shared.at,
                            "gt__shape.gt_shared = gt_harness_extent(gt__case, \"shared\", (%s));",
                            gt_writer_expression(w, suite->shared, NULL));
}

/* From here on an argument hides the sweep variable of its name: it is what the kernel gets. */
static void write_expectations(gt_writer *w)
{
    const gt_kernel_call *reference = &w->suite->reference;
    GT_EACH(gt_kernel_variable *const, v, w->suite->variables) {
        if (is_swept(w, *v))
            write_seen_name(w, *v);
    }
    GT_EACH(gt_kernel_variable *const, v, w->suite->variables) {
        if ((*v)->expect.kind != GT_DATA_NONE && (*v)->expect.kind != GT_DATA_REFERENCE)
            write_computed(w, *v, &(*v)->expect, "expect");
    }
    if (!gt_kernel_call_is_given(reference))
        return;
    gt_writer_statement(w, gt_kernel_call_place(reference), "{\ngt__view(GT_HARNESS_REFERENCE);");
    gt_write_values(w);
    gt_buffer_printf(w->out,
                     "do gt__reference_%u(gt__values);\n"
                     "while (!gt_harness_take_reference(gt__case));\n}\n",
                     w->instance);
}

static void write_run(gt_writer *w)
{
    const gt_kernel_suite *suite = w->suite;
    const char *shape = suite->kernel.text ? "&gt__shape" : "nullptr";
    gt_buffer_puts(w->out, "gt__view(GT_HARNESS_DEVICE);\n");
    GT_EACH(gt_kernel_variable *const, each, suite->variables) {
        const char *name = (*each)->name.text;
        if ((*each)->role == GT_CONSTANT && !(*each)->is_buffer)
            gt_writer_statement(w, (*each)->name.at,
                                "gt_harness_set_symbol(gt__case, &gt_symbol_%s, &gt_arg_%s, "
                                "sizeof gt_arg_%s);",
                                name, name, name);
    }
    gt_write_values(w);
    gt_writer_statement(
        w, suite->kernel.text ? suite->kernel.at : gt_kernel_call_place(&suite->launcher),
        "gt_harness_begin_launch(gt__case, %s);\n"
        "gt_harness_end_launch(gt__case, %s, gt__launch(gt__values, %s));\n"
        "gt__view(GT_HARNESS_BEFORE);\n"
        "gt_harness_judge(gt__case);",
        shape, shape, shape);
}

void gt_write_case(gt_writer *w)
{
    gt_buffer_puts(w->out, "static void gt__run(gt_harness_case *gt__case)\n{\n"
                           "using gt_harness::max;\nusing gt_harness::min;\n{\n");
    write_sweep_values(w);
    GT_EACH(gt_kernel_variable *const, v, w->suite->order)
        write_variable(w, *v);
    write_view_changer(w);
    if (w->suite->kernel.text)
        write_shape(w);
    gt_buffer_puts(w->out, "{\n");
    write_expectations(w);
    write_run(w);
    gt_buffer_puts(w->out, "}\n}\n}\n");
    gt_writer_restore_macros(w);
}
