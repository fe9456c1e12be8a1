#include "changes/unreached.h"

#include "base/path.h"
#include "changes/kernels.h"
#include "platform/fs.h"

typedef struct {
    gt_arena *arena, *scratch;
    const gt_changes *changes;
    const gt_coverage *coverage;
    gt_macros shared;
    gt_unreached_kernels found;
} search;

static bool adds_within(const gt_change *change, uint32_t first, uint32_t last)
{
    for (uint32_t i = 0; change && i < change->lines.count; i++) {
        gt_line_range range = change->lines.items[i];
        if (range.first <= last && range.first + range.count > first)
            return true;
    }
    return false;
}

static bool cuts_within(const gt_change *change, uint32_t first, uint32_t last)
{
    for (uint32_t i = 0; change && i < change->cuts.count; i++) {
        if (change->cuts.items[i] > first && change->cuts.items[i] <= last)
            return true;
    }
    return false;
}

static bool has_changed(const search *s, const gt_macro *macro)
{
    const gt_change *change = gt_map_get(&s->changes->by_path, macro->path);
    return adds_within(change, macro->first, macro->last) ||
           cuts_within(change, macro->first, macro->last);
}

static bool has_changed_code(const search *s, const gt_change *change, const gt_kernel_text *text)
{
    bool is_changed = cuts_within(change, text->first, text->last);
    GT_EACH(const uint32_t, line, text->code_lines)
        is_changed |= adds_within(change, *line, *line);
    GT_EACH(const gt_macro *const, macro, text->macros)
        is_changed |= has_changed(s, *macro);
    return is_changed;
}

/* A line that was removed, or that has no count of its own, is stood for by the first that has. */
static void add_missed(const search *s, const gt_change *change, const gt_kernel_text *text,
                       gt_unreached *unreached)
{
    const gt_file_counts *file = gt_map_get(&s->coverage->merged.by_path, unreached->kernel.path);
    bool is_unused = gt_coverage_is_kernel_unused(s->coverage, &unreached->kernel);
    uint32_t first = 0;
    GT_EACH(const uint32_t, line, text->code_lines) {
        if (!is_unused && gt_file_hits(file, *line) != 0)
            continue;
        first = first ? first : *line;
        if (adds_within(change, *line, *line))
            GT_PUSH(s->arena, &unreached->missed, *line);
    }
    if (first && !unreached->missed.count)
        GT_PUSH(s->arena, &unreached->missed, first);
}

static gt_source_text read_source(gt_arena *arena, const char *path)
{
    const char *text = gt_fs_is_file(path) ? gt_fs_read_text(arena, path) : NULL;
    return (gt_source_text){path, text ? text : ""};
}

static void search_file(search *s, const char *path)
{
    gt_arena *scratch = gt_arena_open();
    const gt_change *change = gt_map_get(&s->changes->by_path, path);
    gt_kernel_texts kernels = gt_kernels_find(scratch, &s->shared, read_source(scratch, path));
    GT_EACH(const gt_kernel_text, text, kernels) {
        gt_unreached unreached = {.kernel = {path, text->name, text->first, text->last}};
        bool is_new_code = has_changed_code(s, change, text);
        if (!(is_new_code || adds_within(change, text->first, text->last)) ||
            gt_coverage_kernel_hits(s->coverage, &unreached.kernel) > 0)
            continue;
        unreached.kernel.name = gt_arena_strdup(s->arena, text->name);
        if (is_new_code)
            add_missed(s, change, text, &unreached);
        GT_PUSH(s->arena, &s->found, unreached);
    }
    gt_arena_close(scratch);
}

static void read_shared_macros(search *s, gt_strings paths)
{
    gt_source_texts headers = {0};
    GT_EACH(const char *, path, paths) {
        if (gt_path_is_header(*path))
            GT_PUSH(s->scratch, &headers, read_source(s->scratch, *path));
    }
    gt_macros_read(&s->shared, headers);
}

gt_unreached_kernels gt_unreached_find(gt_arena *arena, const gt_changes *changes,
                                       const gt_coverage *coverage)
{
    gt_arena *scratch = gt_arena_open();
    search s = {arena, scratch, changes, coverage, .shared.arena = scratch};
    gt_strings paths = {0};
    GT_EACH(gt_change *const, change, changes->files) {
        if (gt_changes_is_source((*change)->path))
            gt_strings_add(scratch, &paths, (*change)->path);
    }
    uint32_t wanted = paths.count;
    for (uint32_t i = 0; wanted && i < changes->sources.count; i++) {
        if (!gt_map_get(&changes->by_path, changes->sources.items[i]))
            gt_strings_add(scratch, &paths, changes->sources.items[i]);
    }
    read_shared_macros(&s, paths);
    /* A macro in a header changes the kernels that it defines in any file. */
    GT_EACH(const gt_macro *const, macro, s.shared.all)
        wanted = has_changed(&s, *macro) ? paths.count : wanted;
    for (uint32_t i = 0; i < wanted; i++)
        search_file(&s, paths.items[i]);
    gt_arena_close(scratch);
    return s.found;
}
