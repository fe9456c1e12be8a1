#include "changes/hook.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <ctype.h>
#include <string.h>

#define MARK " # gputest hook"
#define KEPT_SUFFIX ".before-gputest"

static const char own_start[] =
    "#!/bin/sh\n"
    "# Tests what is staged. 'gputest hook uninstall' removes this, and 'git commit -n' skips it.\n"
    "[ ! -x \"$0" KEPT_SUFFIX "\" ] || \"$0" KEPT_SUFFIX "\" \"$@\" || exit\n";

static const char *quoted(gt_arena *arena, const char *word)
{
    gt_buffer text = {0};
    gt_text_quote_shell(&text, word);
    return gt_buffer_finish(&text, arena);
}

/* Hooks are shared by all branches, and with core.hooksPath by other repositories too. */
static const char *line_start(gt_arena *arena, gt_hook hook)
{
    return gt_format(arena, "[ ! -f %s ] || ", quoted(arena, hook.config));
}

/* The sh of Git for Windows knows C:/bin as /c/bin, since ':' separates its PATH. */
static const char *path_entry(gt_arena *arena, const char *dir)
{
    bool has_drive = gt_path_is_absolute(dir) && *dir != '/';
    return quoted(
        arena, has_drive ? gt_format(arena, "/%c%s", tolower((unsigned char)*dir), dir + 2) : dir);
}

static const char *line_for(gt_arena *arena, gt_hook hook)
{
    return gt_format(
        arena, "%sPATH=\"$PATH\":%s gputest run --staged --hook --config %s || exit" MARK "\n",
        line_start(arena, hook), path_entry(arena, hook.program_dir), quoted(arena, hook.config));
}

/* `script` without the project's line. */
static const char *without_line(gt_arena *arena, const char *script, gt_hook hook)
{
    const char *start = line_start(arena, hook);
    gt_buffer rest = {0};
    while (*script) {
        size_t length = strcspn(script, "\n");
        const char *line = gt_arena_strndup(arena, script, length);
        length += script[length] == '\n';
        if (!gt_text_starts_with(line, start) || !gt_text_ends_with(line, MARK))
            gt_buffer_add(&rest, script, length);
        script += length;
    }
    return gt_buffer_finish(&rest, arena);
}

/* NULL for a link, whose target is not ours to change, and for a binary. */
static const char *read_script(gt_arena *arena, const char *path)
{
    const char *text =
        gt_fs_is_file(path) && !gt_fs_is_link(path) ? gt_fs_read_text(arena, path) : NULL;
    return text && (int64_t)strlen(text) == gt_fs_stat(path).size ? text : NULL;
}

/* The hooks of managers such as husky choose what to do by their own name. */
static bool must_keep_its_name(gt_arena *arena, const char *script)
{
    static const char *const shells[] = {"sh", "bash", "dash", "ksh", "zsh"};
    const char *first = gt_arena_strndup(arena, script, strcspn(script, "\n"));
    gt_strings words = gt_strings_split(arena, first, "#! \t/");
    bool is_shell = false;
    for (size_t i = 0; i < GT_COUNT(shells); i++)
        is_shell |= gt_strings_contain(words, shells[i]);
    return is_shell && gt_text_starts_with(first, "#!") && strchr(script, '\n') &&
           (strstr(script, "$0") || strstr(script, "${0") || strstr(script, "BASH_SOURCE"));
}

static bool write_script(gt_arena *arena, const char *path, const char *text, gt_error *err)
{
    const char *draft = gt_format(arena, "%s.gputest-draft", path);
    bool ok = gt_fs_write(draft, text, strlen(text), err) && gt_fs_make_program(draft, err) &&
              (!gt_fs_is_script(path) || gt_fs_copy_mode(path, draft, err)) &&
              gt_fs_rename(draft, path, err);
    gt_fs_remove_tree(draft);
    return ok;
}

static bool exists(const char *path)
{
    return gt_fs_stat_link(path).kind != GT_FS_MISSING;
}

/* The line goes before the user's own, which may end with `exit` or `exec`. */
static const char *add_line(gt_arena *arena, const char *path, const char *script, gt_hook hook,
                            gt_error *err)
{
    const char *rest = without_line(arena, script, hook), *line = line_for(arena, hook);
    size_t head =
        gt_text_starts_with(rest, own_start) ? strlen(own_start) : strcspn(rest, "\n") + 1;
    if (strstr(script, line) && gt_fs_is_script(path))
        return gt_format(arena, "%s runs gputest already.", path);
    const char *text = gt_format(arena, "%.*s%s%s", (int)head, rest, line, rest + head);
    return write_script(arena, path, text, err)
               ? gt_format(arena, "%s now tests what is staged before each commit.", path)
               : NULL;
}

const char *gt_hook_install(gt_arena *arena, gt_hook hook, gt_error *err)
{
    const char *path = gt_path_join(arena, hook.dir, "pre-commit");
    const char *kept = gt_format(arena, "%s" KEPT_SUFFIX, path);
    if (strpbrk(hook.config, "\r\n") || strpbrk(hook.program_dir, "\r\n")) {
        gt_error_set(err, GT_NOWHERE, "a hook cannot name a path that holds a line break");
        return NULL;
    }
    if (!gt_fs_make_dirs(hook.dir, err)) {
        gt_error_set_hint(err, "see 'git config --show-origin core.hooksPath'");
        return NULL;
    }
    const char *script = exists(path) ? read_script(arena, path) : own_start;
    if (script && (gt_text_starts_with(script, own_start) ||
                   (gt_fs_is_script(path) && must_keep_its_name(arena, script))))
        return add_line(arena, path, script, hook, err);

    if (exists(kept)) {
        gt_error_set(err, GT_NOWHERE, "cannot keep the hook '%s': '%s' is taken", path, kept);
        gt_error_set_hint(err, "remove the one that you do not need");
        return NULL;
    }
    if (!gt_fs_rename(path, kept, err))
        return NULL;
    const char *done = add_line(arena, path, own_start, hook, err);
    if (!done) {
        gt_fs_rename(kept, path, err);
        return NULL;
    }
    return gt_format(arena, "%s\nThe hook that was there is now %s%s.", done, gt_path_name(kept),
                     gt_fs_is_script(kept) ? ", and runs first" : "");
}

const char *gt_hook_uninstall(gt_arena *arena, gt_hook hook, gt_error *err)
{
    const char *path = gt_path_join(arena, hook.dir, "pre-commit");
    const char *kept = gt_format(arena, "%s" KEPT_SUFFIX, path);
    const char *script = read_script(arena, path);
    const char *rest = script ? without_line(arena, script, hook) : NULL;
    if (!rest || strcmp(rest, script) == 0)
        return gt_format(arena, "No hook in %s runs gputest for %s.", hook.dir, hook.config);
    if (strcmp(rest, own_start) != 0)
        return write_script(arena, path, rest, err)
                   ? gt_format(arena, "Took this project's line out of %s.", path)
                   : NULL;
    if (exists(kept))
        return gt_fs_rename(kept, path, err)
                   ? gt_format(arena, "Put the earlier hook back as %s.", path)
                   : NULL;
    gt_fs_remove_tree(path);
    if (!exists(path))
        return gt_format(arena, "Removed %s.", path);
    gt_error_set(err, GT_NOWHERE, "cannot remove '%s'", path);
    return NULL;
}
