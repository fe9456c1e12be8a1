#include "init/cmake_variables.h"

#include "base/path.h"
#include "base/text.h"

#include <jansson.h>
#include <string.h>

static gt_cmake_variable *variable_named(gt_arena *arena, gt_cmake_variables *variables,
                                         const char *name)
{
    gt_cmake_variable *variable = gt_map_get(&variables->by_name, name);
    if (!variable) {
        variable = gt_arena_alloc(arena, sizeof *variable);
        *variable = (gt_cmake_variable){gt_arena_strdup(arena, name), .help = "",
                                        .is_fixed = gt_text_starts_with(name, "CMAKE_")};
        gt_map_put(arena, &variables->by_name, variable->name, variable);
        GT_PUSH(arena, &variables->all, variable);
    }
    return variable;
}

static const char *argument(const json_t *args, size_t i)
{
    const char *text = json_string_value(json_array_get(args, i));
    return text ? text : "";
}

static bool compares(const char *word)
{
    return gt_text_is_one_of(word, (const char *const[]){"STREQUAL", "MATCHES", NULL});
}

/* The variable that an argument of a condition stands for, as NAME or ${NAME}; or NULL. */
static const char *operand(gt_arena *arena, const char *word)
{
    static const char *const keywords[] = {"NOT", "AND", "OR",   "IN_LIST", "DEFINED",
                                           "ON",  "OFF", "TRUE", "FALSE",   NULL};
    if (gt_text_matches("${*}", word))
        word = gt_arena_strndup(arena, word + 2, strlen(word) - 3);
    bool is_name = gt_text_is_identifier(word) && !gt_text_is_one_of(word, keywords);
    return is_name && !compares(word) ? word : NULL;
}

static void add_choices(gt_arena *arena, gt_cmake_variable *variable, gt_strings values)
{
    enum { MOST = 64 };
    for (uint32_t i = 0; i < values.count && variable->choices.count < MOST; i++) {
        if (!strchr(values.items[i], '$') &&
            !gt_strings_contain(variable->choices, values.items[i]))
            gt_strings_add(arena, &variable->choices, gt_arena_strdup(arena, values.items[i]));
    }
}

static void read_condition(gt_arena *arena, gt_cmake_variables *variables, const json_t *args)
{
    for (size_t i = 0; i < json_array_size(args); i++) {
        const char *subject = argument(args, i), *other = NULL;
        if (gt_text_is_one_of(subject,
                              (const char *const[]){"TARGET", "COMMAND", "POLICY", NULL})) {
            i++;
            continue;
        }
        if (compares(argument(args, i + 1))) {
            other = argument(args, i + 2);
            /* The trace does not say which side had quotes. */
            bool is_reversed =
                !strchr(subject, '$') && !gt_map_get(&variables->by_name, subject) &&
                (strchr(other, '$') || (gt_map_get(&variables->by_name, other) &&
                                        strpbrk(subject, "abcdefghijklmnopqrstuvwxyz")));
            const char *left = subject;
            subject = is_reversed ? other : left;
            other = is_reversed ? left : other;
            i += 2;
        }
        const char *name = operand(arena, subject);
        const gt_cmake_variable *list = strcmp(argument(args, i + 1), "IN_LIST") == 0
                                            ? gt_map_get(&variables->by_name, argument(args, i + 2))
                                            : NULL;
        if (name && list && list->is_fixed && strcmp(name, list->name) != 0)
            add_choices(arena, variable_named(arena, variables, name), list->items);
        if (!name)
            continue;
        gt_cmake_variable *variable = variable_named(arena, variables, name);
        variable->tested_at = variables->commands;
        add_choices(arena, variable, (gt_strings){&other, other != NULL, 1});
    }
}

static void read_first_set(gt_arena *arena, gt_cmake_variable *variable, const json_t *args)
{
    variable->is_fixed = true;
    for (size_t i = 1; i < json_array_size(args); i++)
        gt_strings_add_all(arena, &variable->items,
                           gt_strings_split(arena, argument(args, i), ";"));
}

static bool fetches(const char *command, const json_t *args)
{
    static const char *const fetchers[] = {"FetchContent_MakeAvailable", "FetchContent_Populate",
                                           "CPMAddPackage", NULL};
    return gt_text_is_one_of_nocase(command, fetchers) ||
           (gt_text_equal_nocase(command, "file") && strcmp(argument(args, 0), "DOWNLOAD") == 0);
}

void gt_cmake_variables_trace(gt_arena *arena, gt_cmake_variables *variables, const char *root,
                              const char *line)
{
    json_t *entry = json_loads(line, 0, NULL);
    const char *file = json_string_value(json_object_get(entry, "file"));
    const char *command = json_string_value(json_object_get(entry, "cmd"));
    const json_t *args = json_object_get(entry, "args");
    if (file && command && gt_path_inside(root, file)) {
        variables->commands++;
        variables->downloads |= fetches(command, args);
        const char *first = argument(args, 0);
        if (gt_text_is_one_of_nocase(command, (const char *const[]){"if", "elseif", NULL}))
            read_condition(arena, variables, args);
        else if (gt_text_equal_nocase(command, "set") && gt_text_is_identifier(first) &&
                 !gt_map_get(&variables->by_name, first))
            read_first_set(arena, variable_named(arena, variables, first), args);
    }
    json_decref(entry);
}

/* An entry is NAME:TYPE=VALUE, after its help in lines that start with "//". */
static void read_entry(gt_arena *arena, gt_cmake_variables *variables, const char *line,
                       const char *help)
{
    const char *colon = strchr(line, ':'), *equals = colon ? strchr(colon, '=') : NULL;
    if (!equals)
        return;
    const char *name = gt_arena_strndup(arena, line, (size_t)(colon - line));
    if (gt_text_ends_with(name, "-STRINGS")) {
        name = gt_arena_strndup(arena, name, strlen(name) - strlen("-STRINGS"));
        gt_strings_add_all(arena, &variable_named(arena, variables, name)->choices,
                           gt_strings_split(arena, equals + 1, ";"));
        return;
    }
    gt_cmake_variable *variable = variable_named(arena, variables, name);
    variable->value = equals + 1;
    variable->help = help;
    variable->is_bool = gt_text_starts_with(colon, ":BOOL=");
    variable->is_fixed = gt_text_starts_with(name, "CMAKE_") || strpbrk(name, "\"$") ||
                         !(variable->is_bool || gt_text_starts_with(colon, ":STRING=") ||
                           gt_text_starts_with(colon, ":UNINITIALIZED="));
}

void gt_cmake_variables_cache(gt_arena *arena, gt_cmake_variables *variables, const char *text)
{
    gt_strings lines = gt_strings_split(arena, text, "\r\n");
    gt_buffer help = {0};
    GT_EACH(const char *, line, lines) {
        if (gt_text_starts_with(*line, "//"))
            gt_buffer_puts(&help, *line + 2);
        else if (**line != '#')
            read_entry(arena, variables, *line, gt_buffer_finish(&help, arena));
    }
    gt_buffer_close(&help);
}

bool gt_cmake_variable_is_on(const gt_cmake_variable *variable)
{
    static const char *const values[] = {"1", "ON", "YES", "TRUE", "Y", NULL};
    return variable->value && gt_text_is_one_of_nocase(variable->value, values);
}

bool gt_cmake_variable_is_switch(const gt_cmake_variable *variable)
{
    static const char *const others[] = {"", "0", "OFF", "NO", "FALSE", "N", "AUTO", NULL};
    return !variable->is_fixed &&
           (variable->is_bool || !variable->value || gt_cmake_variable_is_on(variable) ||
            gt_text_is_one_of_nocase(variable->value, others));
}
