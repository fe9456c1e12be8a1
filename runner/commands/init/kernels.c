/* Drafts of kernel suites, from the kernels' signatures. */
#include "base/path.h"
#include "base/text.h"
#include "init/draft.h"
#include "init/linkage.h"
#include "init/names.h"

#include <string.h>

/* Too many drafts would bury the targets, so their number is limited. */
enum { MAX_DRAFTS = 8, FEW_DRAFTS = 2 };

typedef struct {
    const gt_source *source;
    const gt_kernel_signature *kernel;
} untested;
typedef GT_LIST(untested) untested_list;

static bool is_integer(const gt_parameter *parameter)
{
    return !parameter->pointers && !strchr(parameter->type, '<') &&
           gt_name_has_word(parameter->type, "int uint unsigned long short size ptrdiff index");
}

static bool is_size(const gt_parameter *parameter)
{
    return is_integer(parameter) &&
           gt_name_has_word(parameter->name,
                            "n m k size count len length num numel rows cols columns "
                            "width height depth elements nx ny nz");
}

/* Expressions know `i` as the index. */
static const char *name_of(const gt_parameter *parameter)
{
    return strcmp(parameter->name, "i") == 0 ? "i_" : parameter->name;
}

static const char *value_for(const gt_parameter *parameter, const gt_kernel_signature *kernel)
{
    bool is_generic = false;
    GT_EACH(const gt_parameter, each, kernel->template_parameters)
        is_generic |= strcmp(each->name, parameter->type) == 0;
    if (is_size(parameter))
        return name_of(parameter);
    if (is_integer(parameter) || gt_name_has_word(parameter->type, "bool char"))
        return "1";
    bool is_number = gt_text_equal(parameter->type, "float") ||
                     gt_text_equal(parameter->type, "double") || is_generic;
    return is_number ? "2.5" : "TODO";
}

static const char *argument(gt_arena *arena, const gt_parameter *parameter,
                            const gt_kernel_signature *kernel, const char *count)
{
    const char *type = parameter->type;
    if (!parameter->pointers)
        return gt_format(arena, "type: %s, value: %s", gt_draft_scalar(arena, type),
                         value_for(parameter, kernel));
    if (parameter->pointers > 1)
        type = gt_format(arena, "%s *", type);
    bool is_output = parameter->is_written && !parameter->is_const;
    const char *fill = parameter->is_atomic               ? ", fill: zeros"
                       : !is_output || parameter->is_read ? ", fill: random"
                                                          : "";
    return gt_format(arena, "type: %s, count: %s%s%s",
                     gt_draft_scalar(arena, strcmp(type, "void") == 0 ? "uint8" : type), count,
                     fill, is_output ? ", expect: \"TODO\"" : "");
}

static void write_suite(gt_draft *d, untested u)
{
    gt_arena *arena = d->arena;
    gt_buffer *out = &d->kernels;
    const gt_kernel_signature *kernel = u.kernel;
    gt_strings sizes = {0}, axes = {0}, template = {0};
    bool has_n = false;
    GT_EACH(const gt_parameter, parameter, kernel->parameters) {
        has_n |= strcmp(parameter->name, "n") == 0;
        if (is_size(parameter))
            gt_strings_add(arena, &sizes, parameter->name);
    }
    GT_EACH(const char *, size, sizes)
        gt_strings_add(arena, &axes,
                       gt_format(arena, "%s: %s", *size, sizes.count == 1 ? "edges" : "[1, 33]"));
    /* A kernel that is told no size can only be given whole blocks. */
    if (!sizes.count) {
        gt_strings_add(arena, &sizes, has_n ? "elements" : "n");
        gt_strings_add(arena, &axes, gt_format(arena, "%s: [256, 1024]", sizes.items[0]));
    }
    GT_EACH(const gt_parameter, parameter, kernel->template_parameters) {
        const char *values = gt_name_has_word(parameter->type, "typename class") ? "float"
                             : strcmp(parameter->type, "bool") == 0              ? "true, false"
                             : is_integer(parameter)                             ? "256"
                                                                                 : "TODO";
        gt_strings_add(arena, &template, parameter->name);
        gt_strings_add(arena, &axes, gt_format(arena, "%s: [%s]", parameter->name, values));
    }

    const char *name = gt_draft_name(d, kernel->name),
               *count = gt_strings_join(arena, sizes, " * ");
    const char *full = gt_format(arena, template.count ? "%s%s<%s>" : "%s%s%s", kernel->scope,
                                 kernel->name, gt_strings_join(arena, template, ", "));
    gt_buffer_printf(out, "#   %s:\n#     source: %s\n", name,
                     gt_draft_scalar(arena, u.source->path));
    if (strcmp(full, name) != 0)
        gt_buffer_printf(out, "#     kernel: %s\n", gt_draft_scalar(arena, full));
    gt_resolver resolver = {.arena = arena, .scan = d->scan};
    gt_strings dirs =
        gt_resolver_link(&resolver, (gt_source_list){&u.source, 1, 1}, true).include_dirs;
    if (dirs.count)
        gt_buffer_printf(out, "#     include_dirs: %s\n", gt_draft_list(arena, dirs));
    gt_buffer_printf(out, "#     sweep: {%s}\n#     grid: (%s + 255) / 256\n#     block: 256\n",
                     gt_strings_join(arena, axes, ", "), count);
    if (kernel->has_dynamic_shared)
        gt_buffer_puts(out, "#     shared: 256 * sizeof(double)\n");
    gt_buffer_puts(out, kernel->parameters.count ? "#     args:\n" : "");
    GT_EACH(const gt_parameter, parameter, kernel->parameters)
        gt_buffer_printf(out, "#       %s: {%s}\n", name_of(parameter),
                         argument(arena, parameter, kernel, count));
}

static bool any_uses(gt_source_list sources, const char *name)
{
    GT_EACH(const gt_source *, source, sources) {
        if (gt_map_get(&(*source)->uses, name))
            return true;
    }
    return false;
}

static untested_list find_untested(gt_draft *d)
{
    gt_arena *arena = d->arena;
    gt_source_list tests = d->tested;
    GT_EACH(const gt_source *const, source, d->scan->sources) {
        if (d->found.count && ((*source)->has_cases || gt_name_is_test((*source)->path)))
            GT_PUSH(arena, &tests, *source);
    }
    gt_resolver resolver = gt_resolver_open(arena, d->scan);
    gt_linkage reached = gt_resolver_link(&resolver, tests, true);
    untested_list list = {0};
    GT_EACH(const gt_source *const, source, d->scan->sources) {
        const char *dir = gt_path_dir(arena, (*source)->path);
        if (d->found.count && gt_name_has_word(dir, "example examples benchmark benchmarks"))
            continue;
        GT_EACH(const gt_kernel_signature, kernel, (*source)->kernels) {
            if (!any_uses(reached.compiled, kernel->name) &&
                !any_uses(reached.included, kernel->name))
                GT_PUSH(arena, &list, (untested){*source, kernel});
        }
    }
    return list;
}

static void add_compile_target(gt_draft *d, untested_list list)
{
    gt_arena *arena = d->arena;
    gt_source_list sources = {0};
    GT_EACH(const untested, u, list) {
        if (!gt_source_list_contains(sources, u->source))
            GT_PUSH(arena, &sources, u->source);
    }
    gt_resolver resolver = {.arena = arena, .scan = d->scan};
    gt_strings dirs = gt_resolver_link(&resolver, sources, true).include_dirs;
    gt_buffer command = {0};
    gt_buffer_puts(&command, "for file in");
    GT_EACH(const gt_source *, source, sources) {
        gt_buffer_putc(&command, ' ');
        gt_text_quote_shell(&command, gt_format(arena, "./%s", (*source)->path));
    }
    gt_buffer_puts(&command, "; do nvcc");
    GT_EACH(const char *, dir, dirs) {
        gt_buffer_putc(&command, ' ');
        gt_text_quote_shell(&command, gt_format(arena, "-I%s", *dir));
    }
    gt_buffer_puts(&command, " -x cu -c \"$file\" -o kernels.o || exit; done");
    gt_draft_target(d, "only-compiles", "it runs no kernel: replace it with the suites");
    gt_draft_line(d, "build: %s", gt_draft_scalar(arena, gt_buffer_finish(&command, arena)));
    gt_draft_line(d, "command: [test, -s, kernels.o]");
    gt_draft_line(d, "devices: [sim, cuda]");
}

void gt_draft_kernels(gt_draft *d)
{
    untested_list list = find_untested(d);
    if (!list.count)
        return;
    bool has_target = d->found.count > 0;
    if (!has_target)
        add_compile_target(d, list);
    gt_buffer_puts(
        &d->kernels,
        "\n## No test seems to reach these kernels. To use a draft, take the '# ' off its lines,\n"
        "## check its sizes, and replace each TODO with a C expression such as \"a * x[i] + "
        "y[i]\".\n"
        "# kernels:\n");
    uint32_t drafts = list.count <= MAX_DRAFTS ? list.count : has_target ? FEW_DRAFTS : MAX_DRAFTS;
    for (uint32_t i = 0; i < drafts; i++)
        write_suite(d, list.items[i]);
    if (drafts < list.count)
        gt_buffer_printf(&d->kernels, "## %u more have no draft, such as %s.\n",
                         list.count - drafts, list.items[drafts].kernel->name);
    gt_strings_add(d->arena, &d->found,
                   gt_format(d->arena, "%u kernel suite%s drafted as comments, for you to complete",
                             drafts, gt_text_plural(drafts)));
}
