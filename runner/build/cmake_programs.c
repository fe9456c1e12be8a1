#include "build/cmake_programs.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <jansson.h>
#include <string.h>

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

static json_t *load_model(gt_arena *arena, const char *dir)
{
    const char *newest = NULL;
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        if (gt_text_starts_with(*name, "index-"))
            newest = gt_path_join(arena, dir, *name);
    }
    json_t *index = newest ? json_load_file(newest, 0, NULL) : NULL;
    json_t *model =
        follow(arena, dir, json_object_get(json_object_get(index, "reply"), "codemodel-v2"));
    json_decref(index);
    return model;
}

/* The text under `key` in each object of an array. */
static gt_strings column(gt_arena *arena, const json_t *array, const char *key)
{
    gt_strings texts = {0};
    const json_t *entry;
    size_t i;
    json_array_foreach(array, i, entry) {
        if (text_of(entry, key))
            gt_strings_add(arena, &texts, gt_arena_strdup(arena, text_of(entry, key)));
    }
    return texts;
}

static const char *folder_of(gt_arena *arena, const json_t *object, const char *base,
                             const char *key)
{
    const char *path = text_of(json_object_get(object, "paths"), key);
    return gt_path_join(arena, base, path ? path : ".");
}

static gt_cmake_target read_target(gt_arena *arena, const json_t *json, const char *top,
                                   const char *tree)
{
    gt_strings artifacts = column(arena, json_object_get(json, "artifacts"), "path");
    gt_cmake_target target = {
        .name = gt_arena_strdup(arena, text_of(json, "name")),
        .type = gt_arena_strdup(arena, text_of(json, "type")),
        .path = artifacts.count ? gt_path_join(arena, tree, artifacts.items[0]) : NULL,
        .dir = folder_of(arena, json, top, "source"),
        .build_dir = folder_of(arena, json, tree, "build"),
        .sources = column(arena, json_object_get(json, "sources"), "path"),
        .libraries = column(
            arena, json_object_get(json_object_get(json, "link"), "commandFragments"), "fragment"),
        .needs = column(arena, json_object_get(json, "dependencies"), "id"),
        .compiles_cuda = gt_strings_contain(
            column(arena, json_object_get(json, "compileGroups"), "language"), "CUDA"),
    };
    const json_t *group;
    size_t i;
    json_array_foreach(json_object_get(json, "compileGroups"), i, group)
        gt_strings_add_all(arena, &target.defines,
                           column(arena, json_object_get(group, "defines"), "define"));
    GT_EACH(const char *, source, target.sources)
        *source = gt_path_join(arena, top, *source);
    return target;
}

gt_cmake_targets gt_cmake_targets_read(gt_arena *arena, const char *tree)
{
    const char *dir = gt_format(arena, "%s" API "/reply", tree);
    json_t *model = load_model(arena, dir);
    const char *top = folder_of(arena, model, tree, "source");
    const json_t *configuration = json_array_get(json_object_get(model, "configurations"), 0),
                 *entry;
    gt_cmake_targets targets = {0};
    gt_map names = {0}; /* by id */
    size_t i;
    json_array_foreach(json_object_get(configuration, "targets"), i, entry) {
        json_t *json = follow(arena, dir, entry);
        if (text_of(json, "name") && text_of(json, "type") && text_of(json, "id")) {
            gt_cmake_target target = read_target(arena, json, top, tree);
            gt_map_put(arena, &names, gt_arena_strdup(arena, text_of(json, "id")), target.name);
            GT_PUSH(arena, &targets, target);
        }
        json_decref(json);
    }
    json_decref(model);
    GT_EACH(gt_cmake_target, target, targets) {
        GT_EACH(const char *, need, target->needs) {
            const char *name = gt_map_get(&names, *need);
            *need = name ? name : *need;
        }
    }
    return targets;
}

gt_cmake_programs gt_cmake_programs_read(gt_arena *arena, const char *tree)
{
    gt_cmake_targets targets = gt_cmake_targets_read(arena, tree);
    gt_cmake_programs programs = {0};
    GT_EACH(const gt_cmake_target, target, targets) {
        if (target->path && strcmp(target->type, "EXECUTABLE") == 0)
            GT_PUSH(arena, &programs, (gt_cmake_program){target->name, target->path});
    }
    return programs;
}

bool gt_cmake_target_is_in(gt_arena *arena, const gt_cmake_target *target, const char *tree,
                           const char *graph)
{
    const char *file =
        target->path ? target->path : gt_path_join(arena, target->build_dir, target->name);
    const char *inside = gt_path_inside(tree, file);
    return strstr(graph, gt_format(arena, "\"%s\"", inside ? inside : file)) != NULL;
}
