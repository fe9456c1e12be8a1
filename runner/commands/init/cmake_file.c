#include "init/cmake_file.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

/* A variable that is set from itself twice over would double each time. */
enum { LONGEST_VALUE = 16384 };

/* Moves past "[=[ text ]=]" if one starts at `*at`. */
static bool skip_bracket(const char **at)
{
    size_t level = **at == '[' ? strspn(*at + 1, "=") : 0;
    if (**at != '[' || (*at)[level + 1] != '[')
        return false;
    const char *end = *at;
    while (*end && (*end != ']' || strspn(end + 1, "=") != level || end[level + 1] != ']'))
        end++;
    *at = *end ? end + level + 2 : end;
    return true;
}

static void skip_space(const char **at)
{
    for (*at += strspn(*at, " \t\r\n"); **at == '#'; *at += strspn(*at, " \t\r\n")) {
        ++*at;
        if (!skip_bracket(at))
            *at += strcspn(*at, "\n");
    }
}

static const char *read_word(gt_arena *arena, const char **at, const char *stops)
{
    const char *start = *at;
    while (**at && !strchr(stops, **at))
        *at += **at == '\\' && (*at)[1] ? 2 : 1;
    return gt_arena_strndup(arena, start, (size_t)(*at - start));
}

static const char *value_of(const void *variables, const char *name)
{
    return gt_map_get(variables, name);
}

/* `*at` is past the opening bracket. */
static gt_strings read_arguments(gt_arena *arena, const char **at, const gt_map *variables)
{
    gt_strings args = {0};
    for (size_t depth = 1; depth && (skip_space(at), **at);) {
        if (**at == '(' || **at == ')') {
            depth += *(*at)++ == '(' ? 1 : (size_t)-1;
        } else if (**at == '"') {
            ++*at;
            gt_strings_add(arena, &args,
                           gt_text_expand(arena, read_word(arena, at, "\""), value_of, variables));
            *at += **at == '"';
        } else if (!skip_bracket(at)) {
            const char *word =
                gt_text_expand(arena, read_word(arena, at, " \t\r\n()#\""), value_of, variables);
            gt_strings_add_all(arena, &args, gt_strings_split(arena, word, ";"));
        }
    }
    return args;
}

static void assign(gt_arena *arena, gt_cmake_command command, gt_map *variables)
{
    gt_strings args = command.args, values = {0};
    bool appends =
        strcmp(command.name, "list") == 0 && args.count > 2 && strcmp(args.items[0], "APPEND") == 0;
    if (args.count && strcmp(command.name, "project") == 0)
        gt_map_put(arena, variables, "PROJECT_NAME", args.items[0]);
    if (!appends && (strcmp(command.name, "set") != 0 || !args.count))
        return;
    const char *name = args.items[appends], *old = gt_map_get(variables, name);
    if (appends && old)
        gt_strings_add(arena, &values, old);
    for (uint32_t i = 1 + appends; i < args.count && strcmp(args.items[i], "CACHE") != 0; i++)
        gt_strings_add(arena, &values, args.items[i]);
    const char *value = gt_strings_join(arena, values, ";");
    if (strlen(value) <= LONGEST_VALUE)
        gt_map_put(arena, variables, name, value);
}

void gt_cmake_file_read(gt_arena *arena, const char *dir, const char *text, gt_cmake_script *script)
{
    int conditions = 0;
    gt_map_put(arena, &script->variables, "CMAKE_CURRENT_SOURCE_DIR", ".");
    for (const char *at = text; skip_space(&at), *at;) {
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_')
            length++;
        char *name = gt_arena_strndup(arena, at, length);
        at += length ? length : 1;
        at += strspn(at, " \t");
        if (!length || *at != '(')
            continue;
        at++;
        for (char *c = name; *c; c++)
            *c = (char)tolower((unsigned char)*c);
        conditions -= conditions && strcmp(name, "endif") == 0;
        gt_cmake_command command = {name, read_arguments(arena, &at, &script->variables), dir,
                                    conditions};
        conditions += strcmp(name, "if") == 0;
        assign(arena, command, &script->variables);
        GT_PUSH(arena, &script->commands, command);
    }
}
