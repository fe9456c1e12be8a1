#include "prebuilt/manifest.h"

#include "base/path.h"
#include "base/text.h"
#include "config/glob.h"
#include "deps/digest.h"
#include "deps/log.h"
#include "platform/fs.h"
#include "prebuilt/files.h"

#include <string.h>

typedef struct {
    gt_manifests *all;
    gt_arena *arena;
    json_t *object;
    gt_map listed;
} manifest;

static json_t *list_in(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static void add_pair(manifest *m, const char *key, const char *path, const char *value)
{
    json_array_append_new(list_in(m->object, key), json_pack("[o, o]", gt_build_record_text(path),
                                                             gt_build_record_text(value)));
}

static void add_file(manifest *m, const char *key, const char *path)
{
    const char *fingerprint = gt_files_fingerprint(m->arena, &m->all->fingerprints, path);
    if (!fingerprint || gt_map_get(&m->listed, path))
        return;
    gt_map_put(m->arena, &m->listed, path, path);
    add_pair(m, key, path, fingerprint);
}

static void note_depth(manifest *m, const char *path)
{
    int depth = 0;
    for (; path[0] == '.' && path[1] == '.' && (!path[2] || path[2] == '/');
         path += path[2] ? 3 : 2)
        depth++;
    m->all->depth = depth > m->all->depth ? depth : m->all->depth;
}

/* What is named by an absolute path outside the project belongs to the machine. */
static void add_input(manifest *m, const char *path)
{
    path = gt_path_join(m->arena, ".", path);
    path = gt_path_is_absolute(path) ? gt_path_inside(m->all->site.root, path) : path;
    if (!path || gt_path_inside(m->all->site.build_dir, path))
        return;
    note_depth(m, path);
    add_file(m, "inputs", path);
}

/* A build of the project's own may take in a new source by a pattern, so the folder is watched. */
static void add_folder(manifest *m, const char *dir, bool only_code)
{
    note_depth(m, dir);
    json_object_set_new(m->object, "watched", gt_build_record_text(dir));
    gt_strings files = gt_files_of_project(m->arena, dir);
    GT_EACH(const char *, path, files) {
        if (!only_code || gt_files_is_code(*path))
            add_file(m, "inputs", *path);
    }
}

/* The path from the root, if the step named it through the root; else NULL. */
static const char *project_path(const manifest *m, const char *base, const char *path)
{
    size_t length = strlen(base);
    if (strncmp(path, base, length) != 0 || path[length] != '/')
        return NULL;
    path = gt_path_join(m->arena, ".", path + length + 1);
    const char *marked = gt_format(m->arena, "/%s/", path);
    bool is_foreign =
        gt_path_is_absolute(path) || strstr(marked, "/.git/") || strstr(marked, "/.gputest/");
    return is_foreign ? NULL : path;
}

/* The names in a folder that a glob has gone through, joined by slashes. */
static void add_listing(manifest *m, const char *base, const char *listed)
{
    const char *dir = gt_path_equal(base, listed) ? "." : project_path(m, base, listed);
    if (!dir || !gt_fs_is_dir(dir) || gt_map_get(&m->listed, dir))
        return;
    gt_map_put(m->arena, &m->listed, dir, dir);
    add_pair(m, "listings", dir, gt_strings_join(m->arena, gt_fs_list(m->arena, dir), "/"));
}

/* What the step read, and what it must still not find. `base` is where it saw the project. */
static void add_step(manifest *m, const gt_dep_step *step, const char *base)
{
    GT_EACH(gt_dep *const, dep, step->deps) {
        if ((*dep)->kind == GT_DEP_LISTING)
            add_listing(m, base, (*dep)->path);
        bool is_absent = (*dep)->digest == GT_DIGEST_MISSING;
        const char *path = is_absent || (*dep)->kind == GT_DEP_CONTENT
                               ? project_path(m, base, (*dep)->path)
                               : NULL;
        if (!path || gt_map_get(&m->listed, path))
            continue;
        if (!is_absent) {
            add_input(m, path);
        } else if (gt_fs_stat(path).kind == GT_FS_MISSING) {
            gt_map_put(m->arena, &m->listed, path, path);
            json_array_append_new(list_in(m->object, "absent"), gt_build_record_text(path));
        }
    }
}

static void add_output(manifest *m, const char *path)
{
    const char *root = m->all->site.root;
    const gt_dep_step *step = gt_map_get(&m->all->steps, gt_path_join(m->arena, root, path));
    if (step)
        add_step(m, step, root);
    if ((!step || step->is_stale) && !json_object_get(m->object, "watched"))
        add_folder(m, ".", false);
}

static void add_program(manifest *m, const gt_job *job)
{
    if (!m->all->steps.count) {
        gt_dep_log log = gt_dep_log_load(m->arena, m->all->site.build_dir);
        m->all->steps = gt_dep_log_by_output(m->arena, &log);
    }
    GT_EACH(const gt_word, source, job->unit->inputs->sources)
        add_input(m, source->text);
    GT_EACH(const char *const, path, job->program->objects)
        add_output(m, *path);
    add_output(m, job->program->path);
    GT_EACH(const gt_word, library, job->unit->settings->libs) {
        const char *path = gt_glob_from_root(m->arena, *library);
        if (gt_path_is_absolute(path) || !gt_fs_is_file(path))
            continue;
        add_input(m, path);
        json_array_append_new(list_in(m->object, "library_dirs"),
                              gt_build_record_text(gt_path_dir(m->arena, path)));
    }
    add_file(m, "products", job->program->path);
}

static void add_tree(manifest *m, const gt_job *job)
{
    const char *root = m->all->site.root,
               *tree = gt_path_relative(m->arena, root, job->program->tree);
    /* The log lies beside CMake's tree, and above the folder that holds a copy. */
    bool is_cmake = gt_unit_is_cmake(job->unit);
    gt_dep_log log =
        gt_dep_log_load(m->arena, gt_path_join(m->arena, tree, is_cmake ? ".." : "../.."));
    for (uint32_t i = 0; log.is_traced && i < log.steps.count; i++)
        add_step(m, log.steps.items[i], is_cmake ? root : job->program->tree);
    /* The inputs so far are known to have been read. */
    json_object_set_new(m->object, "read",
                        json_integer((json_int_t)json_array_size(list_in(m->object, "inputs"))));
    add_folder(m, is_cmake ? gt_cmake_source(m->arena, &job->unit->settings->cmake) : ".",
               is_cmake && log.is_valid && log.is_traced);
    gt_tree_files files = gt_files_of_tree(m->arena, tree);
    GT_EACH(const char *, path, files.programs)
        add_file(m, "products", *path);
    GT_EACH(const char *, link, files.links) {
        const char *target = gt_fs_real_path(m->arena, *link);
        const char *inside = target ? gt_path_inside(root, target) : NULL;
        if (inside)
            add_pair(m, "links", *link, inside);
    }
    json_object_set_new(m->object, "library_dirs", gt_build_record_texts(files.library_dirs));
}

json_t *gt_manifest_of_job(gt_manifests *manifests, const gt_job *job)
{
    manifest m = {manifests, manifests->site.arena, .object = json_object()};
    if (job->program->tree)
        add_tree(&m, job);
    else
        add_program(&m, job);
    return m.object;
}

json_t *gt_manifest_of_config(gt_manifests *manifests, const gt_config *config)
{
    manifest m = {manifests, manifests->site.arena, .object = json_object()};
    GT_EACH(const char *const, path, config->files)
        add_input(&m, *path);
    /* An included file may be new. */
    json_object_set_new(m.object, "names",
                        gt_build_record_text(gt_strings_join(m.arena, config->files, ", ")));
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
        pair p = {gt_build_record_as_text(arena, json_array_get(item, 0)),
                  gt_build_record_as_text(arena, json_array_get(item, 1))};
        if (p.path && p.value)
            GT_PUSH(arena, &all, p);
    }
    return all;
}

/* The glob's pattern is not known, so a new file counts if one that it saw has the same extension.
 * The archive that brought the build here does not. */
static const char *find_new_match(gt_arena *arena, pair listing)
{
    gt_strings old = gt_strings_split(arena, listing.value, "/"),
               now = gt_fs_list(arena, listing.path);
    gt_map names = {0}, extensions = {0};
    GT_EACH(const char *, name, old) {
        gt_map_put(arena, &names, *name, "");
        gt_map_put(arena, &extensions, gt_path_extension(*name), "");
    }
    GT_EACH(const char *, name, now) {
        const char *extension = gt_path_extension(*name);
        if (*extension && !gt_map_get(&names, *name) && gt_map_get(&extensions, extension) &&
            !gt_files_is_incidental(*name))
            return gt_path_join(arena, listing.path, *name);
    }
    return NULL;
}

static const char *find_new_input(const gt_manifests *manifests, const json_t *object)
{
    gt_arena *arena = manifests->site.arena;
    gt_strings absent = gt_build_record_get_texts(arena, object, "absent");
    GT_EACH(const char *, path, absent) {
        if (gt_fs_is_file(*path))
            return *path;
    }
    pairs listings = read_pairs(arena, object, "listings");
    const char *found = NULL;
    for (uint32_t i = 0; !found && !manifests->site.is_shared && i < listings.count; i++)
        found = find_new_match(arena, listings.items[i]);
    return found;
}

static const char *verify_inputs(gt_manifests *manifests, const json_t *object)
{
    gt_arena *arena = manifests->site.arena;
    const char *watched = gt_build_record_get_text(arena, object, "watched");
    pairs inputs = read_pairs(arena, object, "inputs");
    size_t read = (size_t)json_integer_value(json_object_get(object, "read"));
    gt_map known = {0};
    GT_EACH(const pair, input, inputs) {
        bool is_required =
            !watched || gt_files_is_code(input->path) || (size_t)(input - inputs.items) < read;
        if (manifests->site.is_shared && !is_required)
            continue;
        const char *now = gt_files_fingerprint(arena, &manifests->fingerprints, input->path);
        /* Of a whole folder, a fresh checkout lacks what git ignores. */
        if (now ? strcmp(now, input->value) != 0 : is_required)
            return gt_format(arena, "%s %s since the build", input->path,
                             now ? "has changed" : "has gone");
        gt_map_put(arena, &known, input->path, input->path);
    }
    const char *added = find_new_input(manifests, object);
    if (added)
        return gt_format(arena, "%s is new since the build", added);
    gt_strings files = watched ? gt_files_of_project(arena, watched) : (gt_strings){0};
    GT_EACH(const char *, path, files) {
        if (gt_files_is_code(*path) && !gt_map_get(&known, *path))
            return gt_format(arena, "%s is new since the build", *path);
    }
    return NULL;
}

/* Only the build's own files are ever repaired. */
static bool is_built(const gt_manifests *manifests, const char *path)
{
    return gt_path_inside(manifests->site.build_dir,
                          gt_path_join(manifests->site.arena, ".", path)) != NULL;
}

const char *gt_manifest_verify(gt_manifests *manifests, const json_t *object)
{
    gt_arena *arena = manifests->site.arena;
    const char *problem =
        object ? verify_inputs(manifests, object) : "the record of the build is damaged";
    if (problem)
        return problem;
    gt_error ignored = {0}; /* what stays broken fails when it is used */
    pairs products = read_pairs(arena, object, "products"),
          links = read_pairs(arena, object, "links");
    GT_EACH(const pair, product, products) {
        const char *now = gt_files_fingerprint(arena, &manifests->fingerprints, product->path);
        if (!problem && !gt_text_equal(now, product->value))
            problem = gt_format(arena, "%s %s", product->path,
                                now ? "is not the one that --build-only made" : "is missing");
        if (!problem && !gt_fs_is_program(product->path) && is_built(manifests, product->path))
            gt_fs_make_program(product->path, &ignored);
    }
    GT_EACH(const pair, link, links) {
        const char *target = gt_path_join(arena, manifests->site.root, link->value);
        if (problem || !is_built(manifests, link->path) ||
            gt_text_equal(gt_fs_real_path(arena, link->path), target))
            continue;
        gt_fs_remove_tree(link->path);
        gt_fs_link(target, link->path, &ignored);
    }
    gt_error_clear(&ignored);
    return problem;
}
