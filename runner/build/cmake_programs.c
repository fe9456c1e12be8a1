#include "build/cmake_programs.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <jansson.h>

#define API "/.cmake/api/v1"

bool gt_cmake_programs_ask(gt_arena *arena, const char *tree, gt_error *err)
{
    const char *dir = gt_format(arena, "%s" API "/query", tree);
    return gt_fs_make_dirs(dir, err) &&
           gt_fs_update(gt_path_join(arena, dir, "codemodel-v2"), "", err);
}

static const char *text_of(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

/* Loads the file that a reference in one reply names. */
static json_t *follow(gt_arena *arena, const char *dir, const json_t *reference)
{
    const char *name = text_of(reference, "jsonFile");
    return name ? json_load_file(gt_path_join(arena, dir, name), 0, NULL) : NULL;
}

gt_cmake_programs gt_cmake_programs_read(gt_arena *arena, const char *tree)
{
    const char *dir = gt_format(arena, "%s" API "/reply", tree), *newest = NULL;
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        if (gt_text_starts_with(*name, "index-"))
            newest = gt_path_join(arena, dir, *name);
    }
    json_t *index = newest ? json_load_file(newest, 0, NULL) : NULL;
    json_t *model =
        follow(arena, dir, json_object_get(json_object_get(index, "reply"), "codemodel-v2"));
    const json_t *configuration = json_array_get(json_object_get(model, "configurations"), 0),
                 *entry;
    gt_cmake_programs programs = {0};
    size_t i;
    json_array_foreach(json_object_get(configuration, "targets"), i, entry) {
        json_t *target = follow(arena, dir, entry);
        const char *name = text_of(target, "name");
        const char *path = text_of(json_array_get(json_object_get(target, "artifacts"), 0), "path");
        if (name && path && gt_text_equal(text_of(target, "type"), "EXECUTABLE"))
            GT_PUSH(
                arena, &programs,
                (gt_cmake_program){gt_arena_strdup(arena, name), gt_path_join(arena, tree, path)});
        json_decref(target);
    }
    json_decref(model);
    json_decref(index);
    return programs;
}
