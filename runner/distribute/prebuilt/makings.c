#include "prebuilt/makings.h"

#include "base/path.h"
#include "base/text.h"
#include "changes/ninja_log.h"
#include "config/glob.h"
#include "platform/fs.h"
#include "prebuilt/files.h"

#include <string.h>

typedef struct {
    gt_makings *all;
    gt_arena *arena;
    json_t *object;
    gt_map listed;
} making;

static json_t *list_in(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static void add_pair(making *m, const char *key, const char *path, const char *value)
{
    json_array_append_new(list_in(m->object, key),
                          json_pack("[o, o]", gt_record_text(path), gt_record_text(value)));
}

static void add_file(making *m, const char *key, const char *path)
{
    const char *fingerprint = gt_files_fingerprint(m->arena, &m->all->fingerprints, path);
    if (!fingerprint || gt_map_get(&m->listed, path))
        return;
    gt_map_put(m->arena, &m->listed, path, path);
    add_pair(m, key, path, fingerprint);
}

static void note_depth(making *m, const char *path)
{
    int depth = 0;
    for (; path[0] == '.' && path[1] == '.' && (!path[2] || path[2] == '/');
         path += path[2] ? 3 : 2)
        depth++;
    m->all->depth = depth > m->all->depth ? depth : m->all->depth;
}

/* What is named by an absolute path outside the project belongs to the machine. */
static void add_input(making *m, const char *path)
{
    path = gt_path_join(m->arena, ".", path);
    path = gt_path_is_absolute(path) ? gt_path_inside(m->all->site.root, path) : path;
    if (!path || gt_path_inside(m->all->site.build_dir, path))
        return;
    note_depth(m, path);
    add_file(m, "inputs", path);
}

/* A build of the project's own may take in a new source by a pattern, so the folder is watched. */
static void add_folder(making *m, const char *dir, const gt_map *named)
{
    note_depth(m, dir);
    json_object_set_new(m->object, "watched", gt_record_text(dir));
    gt_strings files = gt_files_of_project(m->arena, dir);
    GT_EACH(const char *, path, files) {
        if (!named || gt_files_is_code(*path) || gt_map_get(named, gt_path_name(*path)))
            add_file(m, "inputs", *path);
    }
}

static void read_ninja_log(gt_arena *arena, const char *dir, gt_map *objects)
{
    gt_mapping bytes;
    if (!gt_fs_map(gt_path_join(arena, dir, ".ninja_deps"), &bytes))
        return;
    *objects = gt_ninja_log_read(arena, bytes.bytes, bytes.size);
    gt_fs_unmap(bytes);
}

static void add_program(making *m, const gt_job *job)
{
    if (!m->all->objects.count)
        read_ninja_log(m->arena, m->all->site.build_dir, &m->all->objects);
    GT_EACH(const gt_word, source, job->unit->inputs->sources)
        add_input(m, source->text);
    GT_EACH(const char *const, path, job->program->objects) {
        const gt_object_inputs *object = gt_map_get(&m->all->objects, *path);
        if ((!object || !object->inputs.count) && !json_object_get(m->object, "watched"))
            add_folder(m, ".", &(gt_map){0});
        for (uint32_t i = 0; object && i < object->inputs.count; i++)
            add_input(m, object->inputs.items[i]);
    }
    GT_EACH(const gt_word, library, job->unit->settings->libs) {
        const char *path = gt_glob_from_root(m->arena, *library);
        if (gt_path_is_absolute(path) || !gt_fs_is_file(path))
            continue;
        add_input(m, path);
        json_array_append_new(list_in(m->object, "library_dirs"),
                              gt_record_text(gt_path_dir(m->arena, path)));
    }
    add_file(m, "products", job->program->path);
}

/* The last part of each path in the text. */
static void add_names(gt_arena *arena, const char *text, size_t length, gt_map *names)
{
    char name[256];
    size_t used = 0;
    for (size_t i = 0; i <= length; i++) {
        bool is_escaped = i && text[i - 1] == '$';
        if (i < length && text[i] && (is_escaped || !strchr("/ \n\"'=;$", text[i]))) {
            name[used] = text[i];
            used += used < sizeof name - 1;
        } else if (i == length || text[i] != '$') {
            name[used] = '\0';
            if (used && !gt_map_get(names, name))
                gt_map_put(arena, names, gt_arena_strdup(arena, name), "");
            used = 0;
        }
    }
}

/* Besides code, what Ninja knows by name: templates, generators, odd headers. NULL without Ninja.
 */
static const gt_map *names_in_build(gt_arena *arena, const char *tree)
{
    gt_map *names = gt_arena_alloc(arena, sizeof *names);
    const char *const files[] = {"build.ninja", ".ninja_deps"};
    for (size_t i = 0; i < GT_COUNT(files); i++) {
        gt_mapping bytes;
        if (!gt_fs_map(gt_path_join(arena, tree, files[i]), &bytes))
            return i ? names : NULL;
        add_names(arena, bytes.bytes, bytes.size, names);
        gt_fs_unmap(bytes);
    }
    return names;
}

static void add_tree(making *m, const gt_job *job)
{
    const char *root = m->all->site.root,
               *tree = gt_path_relative(m->arena, root, job->program->tree);
    if (gt_unit_is_cmake(job->unit))
        add_folder(m, gt_cmake_source(m->arena, &job->unit->settings->cmake),
                   names_in_build(m->arena, tree));
    else
        add_folder(m, ".", NULL);
    gt_tree_files files = gt_files_of_tree(m->arena, tree);
    GT_EACH(const char *, path, files.programs)
        add_file(m, "products", *path);
    GT_EACH(const char *, link, files.links) {
        const char *target = gt_fs_real_path(m->arena, *link);
        const char *inside = target ? gt_path_inside(root, target) : NULL;
        if (inside)
            add_pair(m, "links", *link, inside);
    }
    json_object_set_new(m->object, "library_dirs", gt_record_texts(files.library_dirs));
}

json_t *gt_makings_of_job(gt_makings *makings, const gt_job *job)
{
    making m = {makings, makings->site.arena, .object = json_object()};
    if (job->program->tree)
        add_tree(&m, job);
    else
        add_program(&m, job);
    return m.object;
}

json_t *gt_makings_of_config(gt_makings *makings, const gt_config *config)
{
    making m = {makings, makings->site.arena, .object = json_object()};
    GT_EACH(const char *const, path, config->files)
        add_input(&m, *path);
    /* An included file may be new. */
    json_object_set_new(m.object, "names",
                        gt_record_text(gt_strings_join(m.arena, config->files, ", ")));
    return m.object;
}

typedef struct {
    const char *path, *value;
} pair;
typedef GT_LIST(pair) pairs;

static pairs read_pairs(gt_arena *arena, const json_t *object, const char *key)
{
    pairs all = {0};
    const json_t *array = json_object_get(object, key), *item;
    size_t i;
    json_array_foreach(array, i, item) {
        pair p = {gt_record_as_text(arena, json_array_get(item, 0)),
                  gt_record_as_text(arena, json_array_get(item, 1))};
        if (p.path && p.value)
            GT_PUSH(arena, &all, p);
    }
    return all;
}

static const char *verify_inputs(gt_makings *makings, const json_t *object)
{
    gt_arena *arena = makings->site.arena;
    const char *watched = gt_record_get_text(arena, object, "watched");
    pairs inputs = read_pairs(arena, object, "inputs");
    gt_map known = {0};
    GT_EACH(const pair, input, inputs) {
        if (watched && makings->site.is_shared && !gt_files_is_code(input->path))
            continue;
        const char *now = gt_files_fingerprint(arena, &makings->fingerprints, input->path);
        /* Of a whole folder, a fresh checkout lacks what git ignores. */
        if (now ? strcmp(now, input->value) != 0 : !watched || gt_files_is_code(input->path))
            return gt_format(arena, "%s %s since the build", input->path,
                             now ? "has changed" : "has gone");
        gt_map_put(arena, &known, input->path, input->path);
    }
    gt_strings files = watched ? gt_files_of_project(arena, watched) : (gt_strings){0};
    GT_EACH(const char *, path, files) {
        if (gt_files_is_code(*path) && !gt_map_get(&known, *path))
            return gt_format(arena, "%s is new since the build", *path);
    }
    return NULL;
}

/* Only the build's own files are ever mended. */
static bool is_built(const gt_makings *makings, const char *path)
{
    return gt_path_inside(makings->site.build_dir, gt_path_join(makings->site.arena, ".", path)) !=
           NULL;
}

const char *gt_makings_verify(gt_makings *makings, const json_t *object)
{
    gt_arena *arena = makings->site.arena;
    const char *problem =
        object ? verify_inputs(makings, object) : "the record of the build is damaged";
    if (problem)
        return problem;
    gt_error ignored = {0}; /* what stays broken fails when it is used */
    pairs products = read_pairs(arena, object, "products"),
          links = read_pairs(arena, object, "links");
    GT_EACH(const pair, product, products) {
        const char *now = gt_files_fingerprint(arena, &makings->fingerprints, product->path);
        if (!problem && !gt_text_equal(now, product->value))
            problem = gt_format(arena, "%s %s", product->path,
                                now ? "is not the one that --build-only made" : "is missing");
        if (!problem && !gt_fs_is_program(product->path) && is_built(makings, product->path))
            gt_fs_make_program(product->path, &ignored);
    }
    GT_EACH(const pair, link, links) {
        const char *target = gt_path_join(arena, makings->site.root, link->value);
        if (problem || !is_built(makings, link->path) ||
            gt_text_equal(gt_fs_real_path(arena, link->path), target))
            continue;
        gt_fs_remove_tree(link->path);
        gt_fs_link(target, link->path, &ignored);
    }
    gt_error_clear(&ignored);
    return problem;
}
