#include "config/glob.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"
#include "platform/fs.h"

#include <string.h>

bool gt_glob_is_pattern(const char *text)
{
    return strpbrk(text, "*?[") != NULL;
}

static bool ends_part(char c)
{
    return !c || c == '/';
}

/* Matches one character against the start of `*pattern`, and moves past that. */
static bool match_character(const char **pattern, char c)
{
    const char *p = *pattern;
    bool negated = p[0] == '[' && (p[1] == '!' || p[1] == '^');
    const char *first = p + 1 + negated;
    const char *end = *p == '[' && !ends_part(*first) ? strpbrk(first + 1, "]/") : NULL;
    if (!end || *end != ']')
        return *(*pattern)++ == c || *p == '?';
    bool listed = false;
    for (p = first; p < end; p++) {
        bool range = p[1] == '-' && p + 2 < end;
        listed |= c >= *p && c <= p[range ? 2 : 0];
        p += range ? 2 : 0;
    }
    *pattern = end + 1;
    return listed != negated;
}

/* Matches the first part of each. */
static bool match_part(const char *pattern, const char *name)
{
    const char *after_star = NULL, *resume = NULL;
    while (!ends_part(*name)) {
        size_t step = *pattern == '?' ? gt_utf8_prefix(name, 1) : 1;
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (!ends_part(*pattern) && match_character(&pattern, *name)) {
            name += step;
        } else if (after_star) {
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    return ends_part(pattern[strspn(pattern, "*")]);
}

/* NULL after the last part. */
static const char *next_part(const char *path)
{
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static bool is_any_folders(const char *part)
{
    return part[0] == '*' && part[1] == '*' && ends_part(part[2]);
}

/* The same walk as match_part, with parts for characters and `**` for `*`. */
bool gt_glob_matches(const char *pattern, const char *path)
{
    const char *after_star = NULL, *resume = NULL;
    while (path) {
        if (pattern && is_any_folders(pattern)) {
            pattern = after_star = next_part(pattern);
            if (!pattern)
                return true;
            resume = path;
        } else if (pattern && match_part(pattern, path)) {
            pattern = next_part(pattern);
            path = next_part(path);
        } else if (resume) {
            pattern = after_star;
            path = resume = next_part(resume);
        } else {
            return false;
        }
    }
    return !pattern;
}

char *gt_glob_from_root(gt_arena *arena, gt_word path)
{
    return gt_path_join(arena, path.at.file ? gt_path_dir(arena, path.at.file) : ".", path.text);
}

bool gt_glob_covers(gt_arena *arena, gt_word word, const char *path)
{
    /* The YAML's own folder is a name, never a pattern, so it is taken off both where it can be. */
    const char *pattern = gt_glob_from_root(arena, word);
    const char *dir = gt_glob_from_root(arena, (gt_word){".", word.at});
    if (gt_path_inside(dir, pattern)) {
        pattern = gt_path_inside(dir, pattern);
        path = gt_path_inside(dir, path);
        if (!path)
            return false;
    }
    return strcmp(pattern, path) == 0 || gt_glob_matches(pattern, path) ||
           gt_glob_matches(gt_format(arena, "%s/**", pattern), path);
}

static bool is_kind(const char *path, gt_glob_kind kind)
{
    gt_fs_kind found = gt_fs_stat(path).kind;
    return (found == GT_FS_FILE && kind != GT_GLOB_DIRS) ||
           (found == GT_FS_DIR && kind != GT_GLOB_FILES);
}

/* Adds the paths below `dir` that match `pattern`. */
static void search(gt_arena *arena, const char *dir, const char *pattern, gt_strings *found)
{
    if (!pattern) {
        gt_strings_add(arena, found, dir);
        return;
    }
    const char *rest = next_part(pattern);
    const char *part = gt_arena_strndup(arena, pattern, strcspn(pattern, "/"));
    const char *literal = gt_path_join(arena, dir, part);
    if (!gt_glob_is_pattern(part) || gt_fs_is_dir(literal)) {
        search(arena, literal, rest, found);
        return;
    }
    bool deep = is_any_folders(part);
    if (deep)
        search(arena, dir, rest ? rest : "*", found);
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        if ((**name == '.' && *part != '.') || !match_part(part, *name))
            continue;
        const char *path = gt_path_join(arena, dir, *name);
        if (!deep)
            search(arena, path, rest, found);
        else if (gt_fs_is_dir(path) && !gt_fs_is_link(path))
            search(arena, path, pattern, found);
    }
}

static gt_strings find(gt_arena *arena, gt_word word, gt_glob_kind kind)
{
    gt_strings found = {0}, kept = {0};
    const char *path = gt_glob_from_root(arena, word), *rest = gt_path_past_root(path);
    /* A file whose name only looks like a pattern is still that file. */
    if (is_kind(path, kind))
        gt_strings_add(arena, &found, path);
    else if (gt_glob_is_pattern(word.text))
        search(arena, rest == path ? "." : gt_arena_strndup(arena, path, (size_t)(rest - path)),
               rest, &found);
    GT_EACH(const char *, candidate, found) {
        if (is_kind(*candidate, kind))
            gt_strings_add(arena, &kept, *candidate);
    }
    gt_strings_sort(&kept);
    return kept;
}

static bool nothing_found(gt_arena *arena, gt_word word, const char *what, gt_error *err)
{
    if (gt_glob_is_pattern(word.text))
        return GT_FAIL(err, word.at, "no %s matches '%s'", what, word.text);
    const char *path = gt_glob_from_root(arena, word), *name = gt_path_name(path);
    if (gt_fs_stat(path).kind != GT_FS_MISSING)
        return GT_FAIL(err, word.at, "'%s' is not a %s", word.text, what);

    gt_error_set(err, word.at, "%s '%s' does not exist", what, word.text);
    const char *nearest = gt_text_nearest(name, gt_fs_list(arena, gt_path_dir(arena, path)));
    if (strchr(word.text, '\\'))
        return GT_HINT(err, "write paths with '/', on every system");
    if (nearest)
        return GT_HINT(err, "did you mean '%.*s%s'?", (int)(gt_path_name(word.text) - word.text),
                       word.text, nearest);
    if (strpbrk(word.text, " ,"))
        return GT_HINT(err, "write several paths as a list: [a, b]");
    return GT_HINT(err, "paths are relative to the file that holds them");
}

static bool is_excluded(gt_arena *arena, gt_words words, const char *path)
{
    GT_EACH(const gt_word, word, words) {
        if (*word->text == '!' && gt_glob_covers(arena, (gt_word){word->text + 1, word->at}, path))
            return true;
    }
    return false;
}

bool gt_glob_expand(gt_arena *arena, gt_words words, gt_glob_kind kind, const char *what,
                    gt_words *paths, gt_error *err)
{
    gt_arena *scratch = gt_arena_open();
    gt_map seen = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < words.count; i++) {
        gt_word word = words.items[i];
        if (*word.text == '!')
            continue;
        gt_strings found = find(scratch, word, kind);
        ok = found.count || nothing_found(scratch, word, what, err);
        GT_EACH(const char *, path, found) {
            if (gt_map_get(&seen, *path) || is_excluded(scratch, words, *path))
                continue;
            gt_map_put(scratch, &seen, *path, *path);
            GT_PUSH(arena, paths, (gt_word){gt_arena_strdup(arena, *path), word.at});
        }
    }
    gt_arena_close(scratch);
    return ok;
}
