/* The symbols become strong, which beats weak in any order. Their COMDAT groups get other names, so
 * that the linker does not drop them for the weak ones, but still keeps only one of ours. */
#include "precedence.h"

#include "base/text.h"

#include <string.h>

#define GROUP_END ",comdat"

typedef struct {
    gt_arena *arena;
    const gt_map *variables;
    gt_map functions, strong;
    bool is_in_group;
} scanner;

static bool starts_section(const char *word)
{
    static const char *const directives[] = {".section", ".text", ".data", ".bss", NULL};
    return gt_text_is_one_of(word, directives);
}

static void see_label(scanner *s, const char *label)
{
    const char *name = gt_arena_strndup(s->arena, label, strlen(label) - strlen(":"));
    if (gt_map_get(&s->functions, name) || gt_map_get(s->variables, name) ||
        gt_text_starts_with(name, "_ZTV"))
        gt_map_put(s->arena, &s->strong, name, name);
}

/* A constructor is often an alias of another: `.set a,b` or `a = b`. */
static void scan(scanner *s, const char *line)
{
    gt_strings words = gt_strings_split(s->arena, line, " \t,");
    if (!words.count)
        return;
    const char *first = words.items[0], *second = words.count > 2 ? words.items[1] : "";
    const char *alias = gt_text_equal(first, ".set") ? second
                        : gt_text_equal(second, "=") ? first
                                                     : "";
    if (starts_section(first))
        s->is_in_group = strstr(line, GROUP_END);
    else if (*second && gt_text_equal(first, ".type") &&
             gt_text_ends_with(words.items[2], "function"))
        gt_map_put(s->arena, &s->functions, second, second);
    else if (*alias && gt_map_get(&s->strong, words.items[2]))
        gt_map_put(s->arena, &s->strong, alias, alias);
    else if (s->is_in_group && gt_text_ends_with(first, ":"))
        see_label(s, first);
}

/* A variable's copy is no longer dropped with its group, so it cannot be unique. */
static const char *edited(const scanner *s, const char *line)
{
    const char *text = line + strspn(line, " \t");
    if (gt_text_starts_with(text, ".section"))
        return gt_text_replace(s->arena, line, GROUP_END, ".source" GROUP_END);
    if (gt_text_starts_with(text, ".type"))
        return gt_text_replace(s->arena, line, "gnu_unique_object", "object");
    gt_strings words = gt_text_starts_with(text, ".weak") ? gt_strings_split(s->arena, text, " \t")
                                                          : (gt_strings){0};
    return words.count > 1 && gt_map_get(&s->strong, words.items[1])
               ? gt_format(s->arena, "\t.globl\t%s", words.items[1])
               : line;
}

char *gt_precedence_give(gt_arena *arena, const char *assembly, const gt_map *variables)
{
    scanner s = {gt_arena_open(), .variables = variables};
    gt_strings lines = gt_strings_split(s.arena, assembly, "\n");
    gt_buffer out = {0};
    GT_EACH(const char *, line, lines)
        scan(&s, *line);
    GT_EACH(const char *, line, lines)
        gt_buffer_printf(&out, "%s\n", edited(&s, *line));
    gt_arena_close(s.arena);
    return gt_buffer_finish(&out, arena);
}
