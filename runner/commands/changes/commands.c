/* Traces a change to a command through the words that look like paths. */
#include "base/path.h"
#include "base/text.h"
#include "changes/impact.h"
#include "config/glob.h"
#include "platform/fs.h"

#include <string.h>

enum { MAX_SCRIPT_BYTES = 256 << 10, MAX_SCRIPTS = 200 };

typedef struct {
    gt_impact *impact;
    bool deep;
    const char *how;
    gt_map seen;
    int scripts;
} tracer;

static void trace_text(tracer *t, const char *dir, const char *text);

static void trace_below(tracer *t, const char *pattern)
{
    GT_EACH(gt_change *const, change, t->impact->changes->files) {
        if (gt_impact_covers(t->impact, (gt_word){.text = pattern}, *change))
            gt_impact_depends(t->impact, *change, t->how);
    }
}

static void trace_path(tracer *t, const char *dir, const char *word)
{
    gt_impact *impact = t->impact;
    const char *path = gt_impact_path(impact, dir, word);
    if (!path[strspn(path, "./*?")] || gt_map_get(&t->seen, path))
        return;
    gt_map_put(impact->arena, &t->seen, path, path);
    gt_impact_file(impact, path, t->how);
    if (!t->deep)
        return;
    gt_fs_info info = gt_fs_stat(path);
    if (info.kind == GT_FS_DIR || gt_glob_is_pattern(path))
        trace_below(t, path);
    if (info.kind != GT_FS_FILE || info.size > MAX_SCRIPT_BYTES || gt_path_is_absolute(word) ||
        ++t->scripts > MAX_SCRIPTS)
        return;
    const char *text = gt_fs_read_text(impact->arena, path);
    if (text)
        trace_text(t, gt_path_dir(impact->arena, path), text);
}

static void trace_word(tracer *t, const char *dir, const char *word)
{
    gt_arena *arena = t->impact->arena;
    trace_path(t, dir, word);
    /* "$PWD/run.sh", "$(dirname "$0")/lib.sh" */
    if ((*word == '$' || *word == '/') && strchr(word, '/'))
        trace_path(t, dir, strchr(word, '/') + 1);
    if (*word == '-' && word[1] && word[2])
        trace_path(t, dir, word + 2);
    if (!t->deep)
        return;
    if (strcmp(word, "make") == 0)
        trace_path(t, dir, "Makefile");
    /* A Python module or package. */
    const char *module = gt_text_replace(arena, word + strspn(word, "."), ".", "/");
    if (!strchr(word, '/') && *module) {
        trace_path(t, dir, gt_format(arena, "%s.py", module));
        trace_path(t, dir, module);
    }
}

static void trace_text(tracer *t, const char *dir, const char *text)
{
    gt_strings words = gt_strings_split(t->impact->arena, text, " \t\r\n\"'`;|&<>(){}[],=:@");
    GT_EACH(const char *, word, words) {
        trace_word(t, ".", *word);
        if (strcmp(dir, ".") != 0)
            trace_word(t, dir, *word);
    }
}

void gt_impact_command(gt_impact *impact, gt_words words, bool deep, const char *how)
{
    tracer t = {.impact = impact, .deep = deep, .how = how};
    GT_EACH(const gt_word, word, words) {
        /* A word of a list may hold spaces, and so may one in quotes. */
        gt_strings quoted = gt_strings_split(impact->arena, word->text, "\"'=\n");
        GT_EACH(const char *, whole, quoted)
            trace_path(&t, ".", *whole);
        trace_text(&t, ".", word->text);
    }
}
