#include "module.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* The headers define __managed__ as an annotation. */
gt_strings gt_module_managed_variables(const gt_ir *ir)
{
    gt_arena *arena = ir->arena;
    gt_strings names = {0}, entries = {0};
    const gt_ir_line *table = gt_ir_global(ir, "@llvm.global.annotations");
    const char *list = table ? gt_ir_find(table->text, "] [") : NULL, *wanted = NULL;
    if (list)
        entries = gt_ir_operands(arena, list + strlen("] ["));
    GT_EACH(const gt_ir_line, line, ir->lines) {
        if (list && *line->text == '@' && strstr(line->text, " c\"gputest.managed\\00\""))
            wanted = gt_ir_name(arena, line->text);
    }
    GT_EACH(const char *, entry, entries) {
        const char *variable = gt_ir_find(*entry, "@");
        const char *annotation = variable ? gt_ir_find(variable + 1, "@") : NULL;
        if (annotation && gt_text_equal(gt_ir_name(arena, annotation), wanted))
            gt_strings_add(arena, &names, gt_ir_name(arena, variable) + 1);
    }
    return names;
}

static bool defines_managed(gt_arena *arena, const char *line, const gt_module_facts *facts)
{
    if (!facts->managed.count || *line != '.' || !strstr(line, ".global "))
        return false;
    gt_strings words =
        gt_strings_split(arena, gt_arena_strndup(arena, line, strcspn(line, "[=;")), " ");
    return words.count && gt_strings_contain(facts->managed, words.items[words.count - 1]);
}

static bool starts_with_any(const char *text, const char *const *prefixes)
{
    while (*prefixes && !gt_text_starts_with(text, *prefixes))
        prefixes++;
    return *prefixes;
}

static void put_line(gt_arena *arena, const char *line, const gt_module_facts *facts,
                     gt_buffer *out)
{
    static const char *const dropped[] = {
        "// begin inline asm", "// end inline asm", ".file", "$L__tmp", "$L__func_", NULL};
    const char *text = line + strspn(line, " \t");
    if (gt_text_starts_with(text, ".loc\t")) {
        char *after_file;
        strtoul(text + strlen(".loc\t"), &after_file, 10);
        gt_frames_put_location(facts->frames, (uint32_t)strtoul(after_file, NULL, 10), out);
    } else if (gt_text_starts_with(line, ".target ")) {
        gt_buffer_printf(out, ".target %s\n", facts->target);
    } else if (defines_managed(arena, line, facts)) {
        gt_buffer_printf(out, "%s\n",
                         gt_text_replace(arena, line, ".global ", ".global .attribute(.managed) "));
    } else if (*text && !starts_with_any(text, dropped)) {
        gt_buffer_printf(out, "%s\n", line);
    }
    for (uint32_t i = 0; gt_text_starts_with(line, ".address_size") && i < facts->pragmas.count;)
        gt_buffer_printf(out, ".pragma \"gputest %s\";\n", facts->pragmas.items[i++]);
}

char *gt_module_finish(gt_arena *arena, const char *ptx, const gt_module_facts *facts)
{
    gt_buffer out = {0};
    gt_strings lines = gt_strings_split(arena, ptx, "\n");
    GT_EACH(const char *, line, lines) {
        /* Sections hold only debugging information, and come last. */
        if (gt_text_starts_with(*line, "\t.section"))
            break;
        put_line(arena, *line, facts, &out);
    }
    gt_frames_put_tables(facts->frames, &out);
    return gt_buffer_finish(&out, arena);
}
