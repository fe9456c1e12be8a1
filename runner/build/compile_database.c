#include "build/compile_database.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <jansson.h>
#include <stdlib.h>

/* NULL if a word is not UTF-8, which JSON cannot hold. */
static json_t *entry_for(const char *root, const char *file, const gt_compilation *compilation)
{
    json_t *arguments = json_array();
    GT_EACH(const char *const, word, compilation->argv) {
        if (json_array_append_new(arguments, json_string(*word)) != 0) {
            json_decref(arguments);
            return NULL;
        }
    }
    return json_pack("{s:o, s:s, s:s, s:s}", "arguments", arguments, "directory", root, "file",
                     file, "output", compilation->object);
}

static void keep_others(json_t *entries, const char *text, const char *root, const gt_map *renewed)
{
    json_t *old = text ? json_loads(text, 0, NULL) : NULL, *entry;
    size_t i;
    json_array_foreach(old, i, entry) {
        const char *file = json_string_value(json_object_get(entry, "file"));
        if (file && !gt_map_get(renewed, file) && gt_fs_is_file(file) &&
            gt_text_equal(json_string_value(json_object_get(entry, "directory")), root))
            json_array_append(entries, entry);
    }
    json_decref(old);
}

bool gt_compile_database_update(gt_arena *arena, const char *dir, gt_compilations compilations,
                                gt_error *err)
{
    const char *root = gt_fs_real_path(arena, ".");
    if (!compilations.count || !root)
        return true;
    const char *path = gt_path_join(arena, dir, "compile_commands.json");
    json_t *entries = json_array();
    gt_map renewed = {0};
    GT_EACH(const gt_compilation, each, compilations) {
        const char *file = gt_path_join(arena, root, each->source);
        gt_map_put(arena, &renewed, file, file);
        json_array_append_new(entries, entry_for(root, file, each));
    }
    keep_others(entries, gt_fs_read_text(arena, path), root, &renewed);
    char *text = json_dumps(entries, JSON_INDENT(1));
    bool ok = !text || (gt_fs_make_dirs(dir, err) && gt_fs_update(path, text, err));
    free(text);
    json_decref(entries);
    return ok;
}
