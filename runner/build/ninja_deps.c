#include "build/ninja_deps.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"
#include "process/exec.h"

#include <string.h>

static gt_strings ask(gt_ninja_query q, const char *tool)
{
    gt_strings argv = {0};
    gt_execs batch = {0};
    GT_STRINGS_ADD(q.arena, &argv, "ninja", "-f", q.file, "-t", tool);
    gt_exec *exec = gt_exec_add(q.arena, &batch, argv, 0);
    exec->options.dir = q.dir;
    exec->options.env = q.env;
    exec->options.output_path = q.scratch;
    remove(q.scratch);
    gt_exec_all(q.arena, q.supervisor, batch);
    const char *text = exec->ok ? gt_fs_read_text(q.arena, q.scratch) : NULL;
    remove(q.scratch);
    return gt_strings_split(q.arena, text ? text : "", "\r\n");
}

/* A line "OUTPUT: #deps 2, deps mtime 1 (VALID)", and then each input, indented. */
static void add_objects(gt_ninja_query q, gt_declared *declared)
{
    gt_strings lines = ask(q, "deps");
    GT_EACH(const char *, line, lines) {
        const char *end = strstr(*line, ": #deps ");
        if (gt_text_starts_with(*line, "    ") && declared->steps.count) {
            gt_strings_add(q.arena, &declared->steps.items[declared->steps.count - 1].inputs,
                           gt_path_join(q.arena, q.dir, *line + strlen("    ")));
        } else if (end) {
            const char *output = gt_arena_strndup(q.arena, *line, (size_t)(end - *line));
            GT_PUSH(q.arena, &declared->steps,
                    (gt_declared_step){.output = gt_path_join(q.arena, q.dir, output)});
        }
    }
}

static const char *path_in(const char *word)
{
    static const char *const options[] = {
        "-I", "-L", "/I", "/LIBPATH:", "-iquote", "-isystem", "@"};
    for (size_t i = 0; i < GT_COUNT(options); i++) {
        if (gt_text_starts_with(word, options[i]))
            return word + strlen(options[i]);
    }
    return *word == '-' ? "" : word;
}

/* Splits at the spaces that no quote protects. */
static void add_words(gt_arena *arena, gt_strings *words, const char *command)
{
    gt_buffer word = {0};
    char quote = 0;
    for (const char *c = command;; c++) {
        if (quote ? *c == quote : *c == '"' || *c == '\'')
            quote = (char)(quote ? 0 : *c);
        else if (*c && (quote || *c != ' '))
            gt_buffer_putc(&word, *c);
        else if (word.length)
            gt_strings_add(arena, words, gt_buffer_finish(&word, arena));
        if (!*c)
            return;
    }
}

static void add_outside(gt_ninja_query q, gt_declared *declared)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                            "LIBRARY_PATH"};
    gt_strings commands = ask(q, "commands"), words = {0};
    GT_EACH(const char *, command, commands)
        add_words(q.arena, &words, *command);
    for (size_t i = 0; i < GT_COUNT(variables); i++) {
        const char *value = gt_env_get(q.env, variables[i]);
        gt_strings_add_all(q.arena, &words, gt_system_path_dirs(q.arena, value ? value : ""));
    }
    gt_map seen = {0};
    GT_EACH(const char *, word, words) {
        const char *path = gt_path_join(q.arena, q.dir, path_in(*word));
        if (gt_path_inside(q.root, path) || gt_path_equal(q.root, path) ||
            !*gt_path_past_root(path) || gt_map_get(&seen, path))
            continue;
        gt_map_put(q.arena, &seen, path, path);
        gt_strings_add(q.arena, &declared->outside, path);
    }
}

gt_declared gt_ninja_declared(gt_ninja_query query)
{
    gt_declared declared = {0};
    add_objects(query, &declared);
    add_outside(query, &declared);
    return declared;
}
