#include "module.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *text_of(const gt_ir *ir, const char *reference)
{
    const gt_ir_line *line = reference ? gt_ir_global(ir, gt_ir_name(ir->arena, reference)) : NULL;
    return line ? line->text : "";
}

/* `arguments` is the line of a constant such as { i32 4, i32 1 }. */
static const char *cluster_directives(gt_arena *arena, const char *arguments)
{
    const char *list = strstr(arguments, "} {");
    gt_strings sizes = gt_ir_operands(arena, list ? list + strlen("} {") : "");
    GT_EACH(const char *, size, sizes)
        *size = strrchr(*size, ' ') ? strrchr(*size, ' ') + 1 : *size;
    return gt_format(arena, ".explicitcluster\n%s%s\n", sizes.count ? ".reqnctapercluster " : "",
                     gt_strings_join(arena, sizes, ", "));
}

/* An entry refers to what is annotated, the annotation, its file, and any arguments. */
gt_annotations gt_module_take_annotations(gt_ir *ir)
{
    gt_arena *arena = ir->arena;
    gt_annotations found = {0};
    gt_ir_line *table = gt_ir_global(ir, "@llvm.global.annotations");
    const char *list = table ? gt_ir_find(table->text, "] [") : NULL;
    gt_strings entries = gt_ir_operands(arena, list ? list + strlen("] [") : "");
    GT_EACH(const char *, entry, entries) {
        const char *references[4] = {gt_ir_find(*entry, "@")};
        for (size_t i = 1; i < GT_COUNT(references) && references[i - 1]; i++)
            references[i] = gt_ir_find(references[i - 1] + 1, "@");
        const char *annotation = text_of(ir, references[1]);
        if (strstr(annotation, "c\"gputest.managed\\00\""))
            gt_strings_add(arena, &found.managed, gt_ir_name(arena, references[0]) + 1);
        else if (strstr(annotation, "c\"gputest.cluster\\00\""))
            gt_map_put(arena, &found.directives, gt_ir_name(arena, references[0]) + 1,
                       cluster_directives(arena, text_of(ir, references[3])));
    }
    if (table)
        table->text = "";
    return found;
}

void gt_module_keep_inline_functions(gt_ir *ir)
{
    static const char linkage[] = "define available_externally ";
    GT_EACH(const gt_ir_function, function, ir->functions) {
        if (gt_text_starts_with(function->header->text, linkage))
            gt_ir_splice(ir, function->header, function->header->text, strlen(linkage),
                         "define linkonce_odr ");
    }
}

static bool defines_managed(gt_arena *arena, const char *line, const gt_module_facts *facts)
{
    if (!facts->annotations.managed.count || *line != '.' || !strstr(line, ".global "))
        return false;
    gt_strings words =
        gt_strings_split(arena, gt_arena_strndup(arena, line, strcspn(line, "[=;")), " ");
    return words.count &&
           gt_strings_contain(facts->annotations.managed, words.items[words.count - 1]);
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
    const char *directives = NULL; /* of the kernel whose body is to come */
    GT_EACH(const char *, line, lines) {
        const char *entry = **line == '.' ? strstr(*line, ".entry ") : NULL;
        if (entry)
            directives = gt_map_get(&facts->annotations.directives,
                                    gt_ir_name(arena, entry + strlen(".entry")) + 1);
        if (directives && gt_text_equal(*line, "{"))
            gt_buffer_puts(&out, directives);
        if (gt_text_equal(*line, "{") || gt_text_equal(*line, ";"))
            directives = NULL;
        /* Sections hold only debugging information, and come last. */
        if (gt_text_starts_with(*line, "\t.section"))
            break;
        put_line(arena, *line, facts, &out);
    }
    gt_frames_put_tables(facts->frames, &out);
    return gt_buffer_finish(&out, arena);
}
