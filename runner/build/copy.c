#include "build/copy.h"

#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "deps/digest.h"
#include "platform/fs.h"

#include <string.h>
#include <uv.h>

/* A larger file is data, which is linked to. */
#define LARGEST_COPIED (INT64_C(256) << 20)
#define LARGEST_COPIED_LIGHTLY (INT64_C(1) << 20)

/* The time of a copied object or program: before any source, so that a build makes it anew. */
#define LONG_AGO 86400.0

typedef struct {
    const char *path;  /* from the root */
    const char *state; /* "0" for a file that is too new for its signature to tell */
    const char *link;  /* what it points to in the copy; NULL unless it is a link there */
    gt_fs_info info;
} item;

typedef struct {
    gt_arena *arena;
    const char *root, *copy;
    bool is_light;
    GT_LIST(item) items;
    gt_error *err;
} copier;

static bool holds(gt_arena *arena, const char *dir, const char *name)
{
    return gt_fs_stat(gt_path_join(arena, dir, name)).kind != GT_FS_MISSING;
}

/* A link within the project must lead into the copy, or the build would write through it. */
static const char *link_in_copy(const copier *c, const char *full, const char *text)
{
    const char *target = gt_path_join(c->arena, gt_path_dir(c->arena, full), text);
    const char *inside = strcmp(target, c->root) == 0 ? "." : gt_path_inside(c->root, target);
    return inside ? gt_path_join(c->arena, c->copy, inside) : target;
}

static void survey(copier *c, const char *dir)
{
    gt_arena *arena = c->arena;
    gt_strings names = gt_fs_list(arena, gt_path_join(arena, c->root, dir));
    GT_EACH(const char *, name, names) {
        if (strcmp(*name, ".git") == 0 && c->is_light)
            GT_PUSH(arena, &c->items,
                    (item){gt_path_join(arena, dir, *name), "folder", .info.kind = GT_FS_DIR});
        if (strcmp(*name, ".git") == 0 || strcmp(*name, ".gputest") == 0 ||
            strcmp(*name, "__pycache__") == 0 || gt_text_ends_with(*name, ".gcno") ||
            strchr(*name, '\n'))
            continue;
        item it = {.path = gt_path_join(arena, dir, *name)};
        const char *full = gt_path_join(arena, c->root, it.path),
                   *text = gt_fs_read_link(arena, full);
        it.info = gt_fs_stat(full);
        bool is_dir = it.info.kind == GT_FS_DIR;
        if (text)
            it.link = link_in_copy(c, full, text);
        else if (is_dir ? holds(arena, full, "pyvenv.cfg") || holds(arena, full, "conda-meta")
                        : it.info.size > (c->is_light ? LARGEST_COPIED_LIGHTLY : LARGEST_COPIED))
            it.link = full;
        /* A CMake build tree holds its own absolute path, and would build into the project. */
        else if (is_dir
                     ? holds(arena, full, "CMakeCache.txt") && !holds(arena, full, "CMakeLists.txt")
                     : it.info.kind != GT_FS_FILE || strcmp(*name, "CMakeCache.txt") == 0)
            continue;
        it.state = it.link  ? gt_format(arena, "link-%llx", (unsigned long long)gt_hash(0, it.link))
                   : is_dir ? "folder"
                            : gt_format(arena, "%llx",
                                        (unsigned long long)gt_stat_settled_signature(full));
        GT_PUSH(arena, &c->items, it);
        if (is_dir && !it.link)
            survey(c, it.path);
    }
}

/* ELF, an archive, a program or an object of Windows, or Mach-O. */
static bool is_built(const char *path)
{
    char start[8] = {0};
    FILE *file = fopen(path, "rb");
    size_t length = file ? fread(start, 1, sizeof start, file) : 0;
    if (file)
        fclose(file);
    return length == sizeof start &&
           (memcmp(start, "\177ELF", 4) == 0 || memcmp(start, "!<arch>\n", 8) == 0 ||
            memcmp(start, "MZ\220", 4) == 0 || memcmp(start, "d\206", 2) == 0 ||
            memcmp(start, "\317\372\355\376", 4) == 0);
}

/* In a new copy, files keep their mtimes and so their order. A file that replaces another gets the
 * current time: it may be an older version, and the build must still see the change. */
static bool copy_item(const copier *c, const item *it, bool is_new_copy)
{
    const char *from = gt_path_join(c->arena, c->root, it->path);
    const char *to = gt_path_join(c->arena, c->copy, it->path);
    if (!it->link && it->info.kind == GT_FS_DIR && gt_fs_is_dir(to) && !gt_fs_is_link(to))
        return true;
    gt_fs_remove_tree(to);
    if (it->link)
        return gt_fs_link(it->link, to, c->err);
    if (it->info.kind == GT_FS_DIR)
        return gt_fs_make_dirs(to, c->err);
    uv_fs_t request;
    int status = uv_fs_copyfile(NULL, &request, from, to, UV_FS_COPYFILE_FICLONE, NULL);
    uv_fs_req_cleanup(&request);
    double time = is_built(to) ? LONG_AGO : is_new_copy ? (double)it->info.modified_ns / 1e9 : 0;
    if (status == 0 && time > 0) {
        status = uv_fs_utime(NULL, &request, to, time, time, NULL);
        uv_fs_req_cleanup(&request);
    }
    /* What its owner cannot read, or has just removed, no build can have used. */
    return status == 0 || status == UV_ENOENT || status == UV_EACCES ||
           GT_FAIL(c->err, GT_NOWHERE, "cannot copy '%s' to '%s': %s", from, to,
                   uv_strerror(status));
}

/* A line of the manifest is "STATE PATH". Returns the paths. */
static gt_strings read_manifest(gt_arena *arena, const char *path, gt_map *states)
{
    const char *text = gt_fs_read_text(arena, path);
    gt_strings lines = gt_strings_split(arena, text ? text : "", "\n"), paths = {0};
    GT_EACH(const char *, line, lines) {
        const char *space = strchr(*line, ' ');
        if (!space || space[1] == '/' || !space[1] || gt_text_starts_with(space + 1, "../"))
            continue;
        gt_map_put(arena, states, space + 1,
                   gt_arena_strndup(arena, *line, (size_t)(space - *line)));
        gt_strings_add(arena, &paths, space + 1);
    }
    return paths;
}

/* Removes what is gone. Returns false if the copy should start from scratch. */
static bool prune(const copier *c, gt_strings copied)
{
    gt_map states = {0};
    GT_EACH(const item, it, c->items)
        gt_map_put(c->arena, &states, it->path, it->state);
    for (uint32_t i = copied.count; i-- > 0;) {
        const char *path = copied.items[i], *state = gt_map_get(&states, path);
        if (!state)
            gt_fs_remove_tree(gt_path_join(c->arena, c->copy, path));
    }
    return copied.count > 0;
}

/* A file that has only been touched keeps its copy's time, so that make leaves it alone. */
static bool is_current(const copier *c, const item *it, const char *old_state)
{
    const char *copy = gt_path_join(c->arena, c->copy, it->path);
    if (gt_text_equal(it->state, old_state) && strcmp(old_state, "0") != 0)
        return gt_fs_stat_link(copy).kind != GT_FS_MISSING;
    return !it->link && gt_fs_stat_link(copy).kind == GT_FS_FILE &&
           gt_digest_content(copy) == gt_digest_content(gt_path_join(c->arena, c->root, it->path));
}

static bool update(copier *c, const char *manifest)
{
    gt_map old_states = {0};
    gt_strings copied = read_manifest(c->arena, manifest, &old_states), lines = {0};
    survey(c, ".");
    bool is_new_copy = !prune(c, copied);
    /* If this is cut short, the next call starts from scratch. */
    remove(manifest);
    if (is_new_copy)
        gt_fs_remove_tree(c->copy);
    if (!gt_fs_make_dirs(c->copy, c->err))
        return false;
    GT_EACH(const item, it, c->items) {
        if ((is_new_copy || !is_current(c, it, gt_map_get(&old_states, it->path))) &&
            !copy_item(c, it, is_new_copy))
            return false;
        gt_strings_add(c->arena, &lines, gt_format(c->arena, "%s %s\n", it->state, it->path));
    }
    return gt_fs_update(manifest, gt_strings_join(c->arena, lines, ""), c->err);
}

static bool copy_with(copier c, const char *manifest)
{
    c.arena = gt_arena_open();
    bool ok = update(&c, manifest);
    gt_arena_close(c.arena);
    return ok;
}

bool gt_copy_update(const char *root, const char *copy, const char *manifest, gt_error *err)
{
    return copy_with((copier){.root = root, .copy = copy, .err = err}, manifest);
}

bool gt_copy_lightly(const char *root, const char *copy, const char *manifest, gt_error *err)
{
    return copy_with((copier){.root = root, .copy = copy, .is_light = true, .err = err}, manifest);
}

bool gt_copy_is_whole(const char *copy, const char *manifest)
{
    gt_arena *arena = gt_arena_open();
    gt_strings paths = read_manifest(arena, manifest, &(gt_map){0});
    bool is_whole = true;
    GT_EACH(const char *, path, paths)
        is_whole &= gt_fs_stat_link(gt_path_join(arena, copy, *path)).kind != GT_FS_MISSING;
    gt_arena_close(arena);
    return is_whole;
}
