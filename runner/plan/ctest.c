#include "plan/ctest.h"

#include "base/map.h"
#include "base/text.h"
#include "base/utf8.h"
#include "platform/system.h"
#include "process/environment.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

static gt_strings read_strings(gt_arena *arena, const json_t *array)
{
    gt_strings strings = {0};
    size_t i;
    const json_t *item;
    json_array_foreach(array, i, item) {
        if (json_is_string(item))
            gt_strings_add(arena, &strings, gt_arena_strdup(arena, json_string_value(item)));
    }
    return strings;
}

static void read_property(gt_arena *arena, gt_ctest *test, const char *name, const json_t *value)
{
    const struct {
        const char *name;
        gt_strings *list;
        bool *flag;
    } fields[] = {
        {"ENVIRONMENT", &test->env, NULL},
        {"ENVIRONMENT_MODIFICATION", &test->env_changes, NULL},
        {"LABELS", &test->labels, NULL},
        {"DEPENDS", &test->depends, NULL},
        {"RESOURCE_LOCK", &test->locks, NULL},
        {"REQUIRED_FILES", &test->required_files, NULL},
        {"FIXTURES_SETUP", &test->sets_up, NULL},
        {"FIXTURES_CLEANUP", &test->cleans_up, NULL},
        {"FIXTURES_REQUIRED", &test->requires, NULL},
        {"PASS_REGULAR_EXPRESSION", &test->pass_patterns, NULL},
        {"FAIL_REGULAR_EXPRESSION", &test->fail_patterns, NULL},
        {"SKIP_REGULAR_EXPRESSION", &test->skip_patterns, NULL},
        {"WILL_FAIL", NULL, &test->will_fail},
        {"DISABLED", NULL, &test->is_disabled},
        {"RUN_SERIAL", NULL, &test->is_serial},
    };
    for (size_t i = 0; i < GT_COUNT(fields); i++) {
        if (!gt_text_equal(name, fields[i].name))
            continue;
        if (fields[i].list)
            *fields[i].list = read_strings(arena, value);
        else
            *fields[i].flag = json_is_true(value);
    }
    if (gt_text_equal(name, "WORKING_DIRECTORY"))
        test->dir = gt_arena_strdup(arena, json_string_value(value));
    else if (gt_text_equal(name, "TIMEOUT") && json_number_value(value) > 0)
        test->timeout = json_number_value(value) < 3e7 ? json_number_value(value) : 3e7;
    else if (gt_text_equal(name, "SKIP_RETURN_CODE") && json_is_integer(value))
        test->skip_code = (gt_maybe){(int)(json_integer_value(value) & INT32_MAX), true};
}

static gt_ctest *read_test(gt_arena *arena, const json_t *entry, gt_map *names)
{
    char *name = gt_utf8_cleaned(arena, json_string_value(json_object_get(entry, "name")));
    if (!name || !*name)
        return NULL;
    gt_ctest *test = gt_arena_alloc(arena, sizeof *test);
    test->name = name = gt_text_replace(arena, name, "\n", " ");
    for (int repeat = 2; gt_map_get(names, test->name); repeat++)
        test->name = gt_format(arena, "%s#%d", name, repeat);
    gt_map_put(arena, names, test->name, test);
    test->command = read_strings(arena, json_object_get(entry, "command"));
    size_t i;
    const json_t *property;
    json_array_foreach(json_object_get(entry, "properties"), i, property)
        read_property(arena, test, json_string_value(json_object_get(property, "name")),
                      json_object_get(property, "value"));
    return test;
}

bool gt_ctest_read(gt_arena *arena, const char *listing, gt_ctests *tests, gt_error *err)
{
    /* A project's discovery scripts may print before CTest does. */
    const char *start = *listing == '{' ? listing : strstr(listing, "\n{\n");
    json_error_t why;
    json_t *document = json_loads(start ? start : listing, JSON_DISABLE_EOF_CHECK, &why);
    const json_t *entries = json_object_get(document, "tests"), *entry;
    bool ok = json_is_array(entries);
    gt_map names = {0};
    size_t i;
    json_array_foreach(entries, i, entry) {
        gt_ctest *test = read_test(arena, entry, &names);
        if (test)
            GT_PUSH(arena, tests, test);
        ok &= test != NULL;
    }
    if (!ok)
        gt_error_set(err, GT_NOWHERE, "CTest's list of tests cannot be read: %s",
                     document ? "it is not in the format json-v1" : why.text);
    json_decref(document);
    return ok;
}

bool gt_ctest_is_one_case(const gt_ctest *test)
{
    return test->will_fail || test->skip_code.given || test->pass_patterns.count ||
           test->fail_patterns.count || test->skip_patterns.count || test->sets_up.count ||
           test->cleans_up.count;
}

static const char *changed_value(gt_arena *arena, const char *old, const char *operation,
                                 const char *value)
{
    if (strcmp(operation, "set") == 0 || !old || !*old)
        return value;
    const char *separator = gt_text_starts_with(operation, "path_")    ? gt_system_list_separator()
                            : gt_text_starts_with(operation, "cmake_") ? ";"
                                                                       : "";
    bool appends = gt_text_ends_with(operation, "_append");
    return gt_format(arena, "%s%s%s", appends ? old : value, separator, appends ? value : old);
}

void gt_ctest_add_variables(gt_arena *arena, const gt_ctest *test, gt_strings *env)
{
    gt_strings_add_all(arena, env, test->env);
    gt_strings unchanged = *env;
    GT_EACH(const char *const, change, test->env_changes) {
        const char *equals = strchr(*change, '='), *colon = equals ? strchr(equals, ':') : NULL;
        if (!colon)
            continue;
        const char *name = gt_arena_strndup(arena, *change, (size_t)(equals - *change));
        const char *operation = gt_arena_strndup(arena, equals + 1, (size_t)(colon - equals - 1));
        const char *value =
            strcmp(operation, "unset") == 0 ? NULL
            : strcmp(operation, "reset") == 0
                ? gt_env_get(unchanged, name)
                : changed_value(arena, gt_env_get(*env, name), operation, colon + 1);
        if (value)
            gt_env_set(arena, env, name, value);
        else
            gt_env_unset(arena, env, name);
    }
}

static void put_literal(gt_buffer *out, char c)
{
    gt_buffer_printf(out, "%s%c", ispunct((unsigned char)c) ? "\\" : "", c);
}

/* Returns the closing bracket. A ']' that comes first is a member. */
static const char *put_class(gt_buffer *out, const char *c)
{
    gt_buffer_putc(out, *c++);
    if (*c == '^')
        gt_buffer_putc(out, *c++);
    for (const char *first = c; *c && (*c != ']' || c == first); c++) {
        if (*c == '-')
            gt_buffer_putc(out, '-');
        else
            put_literal(out, *c);
    }
    if (*c)
        gt_buffer_putc(out, ']');
    return *c ? c : c - 1;
}

/* In CMake '.' matches a line break, '^' and '$' match only at the ends of the text, braces are
 * plain, and a backslash only makes the next character plain. */
const char *gt_ctest_pattern(gt_arena *arena, const char *expression)
{
    gt_buffer out = {0};
    gt_buffer_puts(&out, "(?s-m)");
    for (const char *c = expression; *c; c++) {
        if (*c == '[')
            c = put_class(&out, c);
        else if (*c == '$')
            gt_buffer_puts(&out, "\\z");
        else if (strchr("^.*+?|()", *c))
            gt_buffer_putc(&out, *c);
        else
            put_literal(&out, *(c += *c == '\\' && c[1]));
    }
    return gt_buffer_finish(&out, arena);
}
