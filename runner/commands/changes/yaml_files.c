/* Finds a change to the files that the configuration is read from. */
#include "base/text.h"
#include "changes/impact.h"
#include "config/glob.h"
#include "config/yaml.h"
#include "platform/fs.h"
#include "results/accepted.h"

#include <string.h>

/* The patterns count, not only the files that they match now: one may have been deleted. */
static gt_words includes_of(gt_arena *arena, const char *file)
{
    gt_words patterns = {0};
    const char *text = gt_fs_read_text(arena, file);
    const char *word = text ? strstr(text, "include") : NULL;
    while (word && strchr("_/", word[strlen("include")]) && word[strlen("include")])
        word = strstr(word + 1, "include");
    /* Avoids a second parse where possible. UTF-16 ends early as a C string. */
    size_t size = (size_t)gt_fs_stat(file).size;
    if (!text || (!word && strlen(text) == size))
        return patterns;

    gt_buffer bytes = {0};
    gt_error ignored = {0};
    gt_fs_read(file, GT_YAML_MAX_BYTES, &bytes, &ignored);
    const gt_node *document =
        gt_yaml_parse(arena, file, gt_buffer_text(&bytes), bytes.length, &ignored);
    gt_buffer_close(&bytes);
    gt_error_clear(&ignored);
    if (!document || document->kind != GT_NODE_MAP)
        return patterns;
    GT_EACH_ENTRY(entry, document) {
        if (!gt_text_equal(entry[0]->text, "include"))
            continue;
        if (entry[1]->kind == GT_NODE_TEXT)
            GT_PUSH(arena, &patterns, (gt_word){entry[1]->text, entry[1]->at});
        GT_EACH(const gt_node *const, item, entry[1]->items)
            GT_PUSH(arena, &patterns, (gt_word){(*item)->text, (*item)->at});
    }
    return patterns;
}

static const gt_change *find(const gt_impact *impact, const char *file, gt_map *seen)
{
    const char *real = gt_fs_real_path(impact->arena, file);
    const gt_change *found = gt_changes_find(impact->changes, gt_impact_path(impact, ".", file));
    if (!found && real)
        found = gt_changes_find(impact->changes, gt_impact_path(impact, ".", real));
    if (found || !real || gt_map_get(seen, real))
        return found;
    gt_map_put(impact->arena, seen, real, real);

    gt_words patterns = includes_of(impact->arena, file), files = {0};
    GT_EACH(const gt_word, pattern, patterns) {
        GT_EACH(gt_change *const, change, impact->changes->files) {
            if ((*change)->kind == GT_DELETED && gt_impact_covers(impact, *pattern, *change))
                return *change;
        }
    }
    gt_error ignored = {0};
    gt_glob_expand(impact->arena, patterns, GT_GLOB_FILES, "file", &files, &ignored);
    gt_error_clear(&ignored);
    for (uint32_t i = 0; i < files.count && !found; i++)
        found = find(impact, files.items[i].text, seen);
    return found;
}

const gt_change *gt_impact_yaml(const gt_impact *impact)
{
    gt_map seen = {0};
    const gt_change *change =
        impact->project.config_file ? find(impact, impact->project.config_file, &seen) : NULL;
    return change ? change : gt_changes_find(impact->changes, GT_ACCEPTED_FILE);
}
