/* Traces a change to a unit by scanning its sources. This is the fallback when the compiler has not
 * seen their current text, as in a fresh clone. */
#include "base/path.h"
#include "base/text.h"
#include "base/tokens.h"
#include "changes/impact.h"
#include "config/config.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <ctype.h>
#include <string.h>

typedef GT_LIST(const gt_change *) change_list;

typedef struct {
    gt_strings includes;
    change_list named; /* by its strings */
    gt_strings loaded; /* the sources that its strings name, as for NVRTC */
    bool has_computed_include;
} source_text;

/* What one #include may stand for. */
typedef struct {
    gt_strings files;
    change_list changes;
} search;

typedef struct {
    gt_impact *impact;
    gt_strings dirs, pending;
    const char *dirs_key;
    gt_map seen;
    bool is_unsure;
} walker;

static bool continues_name(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '-';
}

/* A name with an extension may stand anywhere, as in a command line or an .incbin directive. */
static bool holds_name(const char *text, const char *name)
{
    size_t size = strlen(name);
    bool has_extension = *gt_path_extension(name);
    for (const char *at = text; size && (at = strstr(at, name)); at++) {
        if (has_extension ? (at == text || !continues_name(at[-1])) && !continues_name(at[size])
                          : (at == text || at[-1] == '/') && !at[size])
            return true;
    }
    return false;
}

/* Whether a string may be the path of the file, its name, or the start of a path to it. */
static bool names(const char *text, const gt_change *change)
{
    if (holds_name(text, gt_path_name(change->path)))
        return true;
    while (*text == '/' || gt_text_starts_with(text, "./"))
        text++;
    size_t length = strcspn(text, "%{");
    if (length < 2 || strncmp(change->path, text, length) != 0)
        return false;
    return text[length] || strchr(text, '/') || change->path[length] == '/';
}

static void read_string(gt_impact *impact, gt_arena *scratch, const char *text, source_text *source)
{
    GT_EACH(gt_change *const, change, impact->changes->files) {
        if (names(text, *change))
            GT_PUSH(impact->arena, &source->named, *change);
    }
    /* The way to the file may be a link that git ignores, or one that has changed. */
    const char *real = strpbrk(text, "./") ? gt_fs_real_path(scratch, text) : NULL;
    if (!real)
        return;
    const char *const paths[] = {text, real};
    for (size_t i = 0; i < GT_COUNT(paths); i++) {
        const gt_change *change =
            gt_changes_find(impact->changes, gt_impact_path(impact, ".", paths[i]));
        if (change)
            GT_PUSH(impact->arena, &source->named, change);
    }
    if (gt_config_language(text) != GT_NOT_SOURCE || gt_path_is_header(text))
        gt_strings_add(impact->arena, &source->loaded, gt_impact_path(impact, ".", text));
}

static const source_text *read_source(gt_impact *impact, const char *path)
{
    source_text *source = gt_map_get(&impact->texts, path);
    if (source)
        return source;
    source = gt_arena_alloc(impact->arena, sizeof *source);
    gt_map_put(impact->arena, &impact->texts, path, source);
    gt_arena *scratch = gt_arena_open();
    const char *text = gt_fs_read_text(scratch, path);
    gt_tokens tokens = {.next = text ? text : ""};
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind != GT_TOKEN_END;) {
        if (token.kind == GT_TOKEN_HEADER)
            gt_strings_add(impact->arena, &source->includes,
                           gt_arena_strndup(impact->arena, token.text, token.length));
        else if (token.kind == GT_TOKEN_STRING)
            read_string(impact, scratch, gt_arena_strndup(scratch, token.text, token.length),
                        source);
    }
    source->has_computed_include = tokens.has_computed_include || !text;
    gt_arena_close(scratch);
    return source;
}

static void look_in(gt_impact *impact, const char *dir, const char *name, search *found)
{
    const char *path = gt_impact_path(impact, dir, name);
    const gt_change *change = gt_changes_find(impact->changes, path);
    if (change)
        GT_PUSH(impact->arena, &found->changes, change);
    if (gt_fs_is_file(path))
        gt_strings_add(impact->arena, &found->files, path);
}

/* Every place counts, not only the first that has the file: one may have been added or deleted. */
static const search *find_header(const walker *w, const char *dir, const char *name)
{
    gt_impact *impact = w->impact;
    const char *key = gt_format(impact->arena, "%s\n%s\n%s", w->dirs_key, dir, name);
    search *found = gt_map_get(&impact->searches, key);
    if (found)
        return found;
    found = gt_arena_alloc(impact->arena, sizeof *found);
    gt_map_put(impact->arena, &impact->searches, key, found);
    look_in(impact, dir, name, found);
    GT_EACH(const char *const, other, w->dirs)
        look_in(impact, *other, name, found);
    return found;
}

static void add_file(walker *w, const char *path)
{
    if (!path || gt_map_get(&w->seen, path))
        return;
    gt_map_put(w->impact->arena, &w->seen, path, path);
    gt_strings_add(w->impact->arena, &w->pending, path);
}

/* Flags may add folders to search, and files to include. */
static void add_flags(walker *w, gt_words flags)
{
    static const char *const leads[] = {"-I",         "-isystem", "-iquote",
                                        "-idirafter", "-include", "-imacros"};
    GT_EACH(const gt_word, flag, flags) {
        gt_strings parts = gt_strings_split(w->impact->arena, flag->text, ",=");
        GT_EACH(const char *, part, parts) {
            const char *path = *part;
            for (size_t i = 0; i < GT_COUNT(leads); i++)
                path += gt_text_starts_with(path, leads[i]) ? strlen(leads[i]) : 0;
            if (gt_fs_is_dir(path))
                gt_strings_add(w->impact->arena, &w->dirs, path);
            else if (gt_fs_is_file(path))
                add_file(w, path);
            else
                w->is_unsure |= gt_path_is_header(path);
            w->is_unsure |= *path == '@';
        }
    }
}

static walker start(gt_impact *impact, const gt_unit *unit)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    const gt_inputs *inputs = unit->inputs;
    /* Only this variable can lead pkg-config to headers in the repository. */
    walker w = {impact,
                .is_unsure = unit->settings->packages.count && gt_system_getenv("PKG_CONFIG_PATH")};
    GT_EACH(const gt_word, dir, inputs->include_dirs)
        gt_strings_add(impact->arena, &w.dirs, dir->text);
    for (size_t i = 0; i < GT_COUNT(variables); i++) {
        const char *value = gt_system_getenv(variables[i]);
        if (value)
            gt_strings_add_all(impact->arena, &w.dirs, gt_system_path_dirs(impact->arena, value));
    }
    if (unit->target->suite)
        gt_strings_add(impact->arena, &w.dirs, ".");
    add_flags(&w, unit->settings->flags);
    add_flags(&w, unit->settings->cuda_flags);
    w.dirs_key = gt_strings_join(impact->arena, w.dirs, "\n");
    GT_EACH(const gt_word, source, inputs->sources)
        add_file(&w, source->text);
    add_file(&w, inputs->suite_source);
    add_file(&w, inputs->reference_source);
    return w;
}

/* Reads the pending files and their headers. Returns the sources that their strings name. */
static gt_strings walk(walker *w, bool knows_headers)
{
    gt_impact *impact = w->impact;
    gt_strings loaded = {0};
    while (w->pending.count) {
        const char *path = w->pending.items[--w->pending.count],
                   *dir = gt_path_dir(impact->arena, path);
        const source_text *source = read_source(impact, path);
        w->is_unsure |= source->has_computed_include;
        gt_strings_add_all(impact->arena, &loaded, source->loaded);
        if (!knows_headers)
            gt_impact_file(impact, path, "it is compiled from that");
        GT_EACH(const gt_change *const, change, source->named)
            gt_impact_may_depend(impact, *change,
                                 gt_format(impact->arena, "a string in %s names it", path));
        GT_EACH(const char *const, name, source->includes) {
            const search *found = find_header(w, dir, *name);
            GT_EACH(const gt_change *const, change, found->changes) {
                if (!knows_headers || (*change)->kind != GT_MODIFIED)
                    gt_impact_depends(impact, *change,
                                      gt_format(impact->arena, "%s includes it", path));
            }
            GT_EACH(const char *const, file, found->files)
                add_file(w, *file);
        }
    }
    for (uint32_t i = 0; w->is_unsure && !knows_headers && i < impact->changes->files.count; i++) {
        if (!gt_impact_is_prose(impact->changes->files.items[i]))
            gt_impact_may_depend(impact, impact->changes->files.items[i],
                                 "its headers are not known until it has been built");
    }
    return loaded;
}

void gt_impact_sources(gt_impact *impact, const gt_unit *unit, bool knows_headers)
{
    walker w = start(impact, unit);
    gt_strings loaded = walk(&w, knows_headers);
    /* The build has not seen what is compiled at run time. */
    w.is_unsure = false;
    while (loaded.count) {
        GT_EACH(const char *, path, loaded)
            add_file(&w, *path);
        loaded = walk(&w, false);
    }
}
