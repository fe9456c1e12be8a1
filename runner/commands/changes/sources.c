/* Traces a change to a unit through the text of its sources. This stands in for the compiler
 * where that has not seen them as they are, as in a fresh clone. */
#include "base/path.h"
#include "base/text.h"
#include "base/tokens.h"
#include "changes/impact.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <string.h>

typedef GT_LIST(const gt_change *) change_list;

typedef struct {
    gt_strings includes;
    change_list named; /* by its strings */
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

/* Whether a string may be the path of the file, its name, or the start of a path to it. */
static bool names(const char *text, size_t length, const gt_change *change)
{
    const char *name = gt_path_name(change->path), *percent = memchr(text, '%', length);
    size_t size = strlen(name);
    if (length >= size && memcmp(text + length - size, name, size) == 0 &&
        (length == size || text[length - size - 1] == '/'))
        return true;
    length = percent ? (size_t)(percent - text) : length;
    for (; length && (*text == '/' || (length > 1 && text[0] == '.' && text[1] == '/')); length--)
        text++;
    if (length < 2 || strncmp(change->path, text, length) != 0)
        return false;
    return percent || text[length - 1] == '/' || change->path[length] == '/';
}

static const source_text *read_source(gt_impact *impact, const char *path)
{
    source_text *source = gt_map_get(&impact->texts, path);
    if (source)
        return source;
    source = gt_arena_alloc(impact->arena, sizeof *source);
    gt_map_put(impact->arena, &impact->texts, path, source);
    gt_arena *scratch = gt_arena_open();
    change_list data = {0};
    GT_EACH(gt_change *const, change, impact->changes->files) {
        if (gt_impact_role(*change) == GT_FILE_OTHER)
            GT_PUSH(scratch, &data, *change);
    }
    const char *text = gt_fs_read_text(scratch, path);
    gt_tokens tokens = {.next = text ? text : ""};
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind != GT_TOKEN_END;) {
        if (token.kind == GT_TOKEN_HEADER)
            gt_strings_add(impact->arena, &source->includes,
                           gt_arena_strndup(impact->arena, token.text, token.length));
        for (uint32_t i = 0; token.kind == GT_TOKEN_STRING && i < data.count; i++) {
            if (names(token.text, token.length, data.items[i]))
                GT_PUSH(impact->arena, &source->named, data.items[i]);
        }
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

void gt_impact_sources(gt_impact *impact, const gt_unit *unit, bool knows_headers)
{
    walker w = start(impact, unit);
    while (w.pending.count) {
        const char *path = w.pending.items[--w.pending.count],
                   *dir = gt_path_dir(impact->arena, path);
        const source_text *source = read_source(impact, path);
        w.is_unsure |= source->has_computed_include;
        if (!knows_headers)
            gt_impact_file(impact, path, "it is compiled from that");
        GT_EACH(const gt_change *const, change, source->named)
            gt_impact_may_depend(impact, *change,
                                 gt_format(impact->arena, "a string in %s names it", path));
        GT_EACH(const char *const, name, source->includes) {
            const search *found = find_header(&w, dir, *name);
            GT_EACH(const gt_change *const, change, found->changes) {
                if (!knows_headers || (*change)->kind != GT_MODIFIED)
                    gt_impact_depends(impact, *change,
                                      gt_format(impact->arena, "%s includes it", path));
            }
            GT_EACH(const char *const, file, found->files)
                add_file(&w, *file);
        }
    }
    for (uint32_t i = 0; w.is_unsure && !knows_headers && i < impact->changes->files.count; i++) {
        if (gt_impact_role(impact->changes->files.items[i]) != GT_FILE_PROSE)
            gt_impact_may_depend(impact, impact->changes->files.items[i],
                                 "its headers are not known until it has been built");
    }
}
