#include "build/harness/source.h"

#include "build/harness/calls.h"
#include "build/harness/case.h"
#include "config/sweep.h"

/* Expressions are computed in 64 bits, and then narrowed on purpose. A suite need not use all the
 * names that it is given. */
static const char preamble[] = "#undef SUM\n#undef MAX\n#undef MIN\n"
                               "#define SUM GT_HARNESS_SUM\n"
                               "#define MAX(...) GT_HARNESS_EXTREME(true, __VA_ARGS__)\n"
                               "#define MIN(...) GT_HARNESS_EXTREME(false, __VA_ARGS__)\n"
                               "#pragma GCC diagnostic ignored \"-Wnarrowing\"\n"
                               "#pragma GCC diagnostic ignored \"-Wconversion\"\n"
                               "#pragma GCC diagnostic ignored \"-Wsign-compare\"\n"
                               "#pragma GCC diagnostic ignored \"-Wshadow\"\n"
                               "#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
                               "#pragma GCC diagnostic ignored \"-Wmissing-field-initializers\"\n"
                               "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n"
                               "#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n"
                               "#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__\n"
                               "#pragma nv_diag_suppress 177, 550, 2361, 2362\n"
                               "#endif\n";

/* The harness comes first, so that no macro of the user's file reaches it. */
static void write_includes(gt_writer *w)
{
    const gt_inputs *inputs = w->unit->inputs;
    gt_buffer_puts(w->out, "// Written by gputest from a kernel suite.\n"
                           "#include <gputest_harness.cuh>\n");
    gt_writer_include_narrow_floats(w);
    gt_writer_include(w, inputs->suite_source, false);
    if (inputs->reference_source && !gt_reference_is_separate(w->unit))
        gt_buffer_printf(w->out, "#include \"%s\"\n", inputs->reference_source);
    gt_buffer_puts(w->out, preamble);
}

/* Such a sweep would pass once for each value, having tried only the source's own. */
static void write_macro_checks(gt_writer *w)
{
    for (uint32_t i = 0; i < w->suite->sweep.count; i++) {
        gt_word name = w->suite->sweep.items[i].name;
        if (!w->suite->uses[i].is_used)
            gt_writer_line(w, name.at,
                           "#ifdef %s\n#error \"%s is a macro in the source, which the sweep does "
                           "not reach: add %s=$%s to defines\"\n#endif",
                           name.text, name.text, name.text, name.text);
    }
}

static void write_instance(gt_writer *w)
{
    const gt_kernel_suite *suite = w->suite;
    gt_buffer_printf(w->out, "namespace gt__instance_%u {\n", w->instance);
    gt_write_declarations(w);
    gt_write_launch(w);
    if (gt_kernel_call_is_given(&suite->reference))
        gt_write_reference(w);
    gt_write_case(w);
    gt_buffer_puts(w->out, "static const char *const gt__compiled[] = {");
    for (uint32_t i = 0; i < suite->sweep.count; i++)
        gt_buffer_printf(
            w->out, "%s, ",
            suite->uses[i].binding == GT_AT_RUN_TIME
                ? "nullptr"
                : gt_writer_quote(w, gt_sweep_value(suite->sweep, w->combination, i).text));
    gt_buffer_puts(w->out, "nullptr};\n}\n");
}

static void write_main(gt_writer *w)
{
    uint32_t count = 0;
    gt_buffer_puts(w->out,
                   "int main(int, char **gt_arguments)\n{\nconst char *const gt_axes[] = {");
    GT_EACH(const gt_axis, axis, w->suite->sweep)
        gt_buffer_printf(w->out, "\"%s\", ", axis->name.text);
    gt_buffer_puts(w->out, "nullptr};\nconst gt_harness_instance gt_instances[] = {\n");
    for (uint32_t i = 0; i < w->suite->instances.count; i++) {
        if (!gt_writer_enter_instance(w, i))
            continue;
        gt_buffer_printf(w->out, "{gt__instance_%u::gt__compiled, gt__instance_%u::gt__run},\n", i,
                         i);
        count++;
    }
    gt_buffer_printf(
        w->out,
        "};\nreturn gt_harness::run_suite({gt_axes, gt_instances, %u}, gt_arguments[0]);\n}\n",
        count);
}

static void write_program(gt_writer *w)
{
    write_includes(w);
    write_macro_checks(w);
    for (uint32_t i = 0; i < w->suite->instances.count; i++) {
        if (gt_writer_enter_instance(w, i))
            write_instance(w);
    }
    write_main(w);
}

static void write_places(gt_writer *w)
{
    GT_EACH(const gt_location, at, w->pieces)
        gt_buffer_printf(w->out, "%d %s\n", at->line, at->file);
}

static const char *text_of(gt_writer *w, void (*write)(gt_writer *))
{
    gt_buffer out = {0};
    w->out = &out;
    write(w);
    w->out = NULL;
    return gt_buffer_finish(&out, w->arena);
}

gt_harness_source gt_harness_generate(gt_arena *arena, const gt_unit *unit)
{
    gt_writer w = {arena, unit, .suite = unit->target->suite};
    gt_harness_source source = {.text = text_of(&w, write_program)};
    if (gt_reference_is_separate(unit))
        source.reference = text_of(&w, gt_write_reference_file);
    source.places = text_of(&w, write_places);
    source.pieces = w.pieces;
    source.device_hash = w.device_hash;
    return source;
}
