#include "changes/links.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <string.h>

/* Links to folders can form cycles, which give a file endless names. The shortest come first. */
enum { MAX_NAMES = 64 };

typedef struct {
    gt_arena *arena;
    gt_changes all;
    gt_strings targets;
    gt_map links_by_target; /* gt_strings */
    gt_map name_counts;     /* int, by the path of a real change */
} follower;

static void index_link(follower *f, const char *root, const char *link, const char *destination)
{
    const char *target = gt_path_relative(f->arena, root, destination);
    target = *target ? target : ".";
    gt_strings *links = gt_map_get(&f->links_by_target, target);
    if (!links) {
        links = gt_arena_alloc(f->arena, sizeof *links);
        gt_map_put(f->arena, &f->links_by_target, target, links);
        gt_strings_add(f->arena, &f->targets, target);
    }
    gt_strings_add(f->arena, links, link);
}

/* The next hop counts as well as the last: it may be a link that was repointed, or be deleted. */
static void index_links(follower *f, const char *root, gt_strings links)
{
    GT_EACH(const char *, link, links) {
        const char *text = gt_fs_read_link(f->arena, *link);
        const char *real = gt_fs_real_path(f->arena, *link);
        const char *dir = gt_path_dir(f->arena, gt_path_join(f->arena, root, *link));
        if (text)
            index_link(f, root, *link, gt_path_join(f->arena, dir, text));
        if (text && real)
            index_link(f, root, *link, real);
    }
}

/* `rest` is the way from `target` to the changed file. */
static void add_aliases(follower *f, const gt_change *change, const char *target, const char *rest)
{
    const gt_strings *links = gt_map_get(&f->links_by_target, target);
    if (!links)
        return;
    const gt_change *original = change->original ? change->original : change;
    int *count = gt_map_get(&f->name_counts, original->path);
    if (!count) {
        count = gt_arena_alloc(f->arena, sizeof *count);
        gt_map_put(f->arena, &f->name_counts, original->path, count);
    }
    GT_EACH(const char *const, link, *links) {
        const char *path = gt_path_join(f->arena, *link, rest);
        if (gt_map_get(&f->all.by_path, path) || (change->original && ++*count > MAX_NAMES))
            continue;
        gt_change *alias = gt_arena_alloc(f->arena, sizeof *alias);
        *alias = (gt_change){path, change->kind, change->is_folder, .original = original};
        gt_map_put(f->arena, &f->all.by_path, path, alias);
        GT_PUSH(f->arena, &f->all.files, alias);
    }
}

static void follow(follower *f, const gt_change *change)
{
    const char *path = change->path;
    add_aliases(f, change, path, ".");
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        add_aliases(f, change, gt_arena_strndup(f->arena, path, (size_t)(slash - path)), slash + 1);
    if (!gt_text_starts_with(path, "../"))
        add_aliases(f, change, ".", path);
    for (uint32_t i = 0; change->is_folder && i < f->targets.count; i++) {
        if (gt_path_inside(path, f->targets.items[i]))
            add_aliases(f, change, f->targets.items[i], ".");
    }
}

gt_changes gt_changes_follow_links(gt_arena *arena, const char *root, const gt_changes *changes)
{
    follower f = {.arena = arena};
    index_links(&f, root, changes->links);
    if (!f.targets.count)
        return *changes;
    GT_EACH(gt_change *const, change, changes->files) {
        gt_map_put(arena, &f.all.by_path, (*change)->path, *change);
        GT_PUSH(arena, &f.all.files, *change);
    }
    for (uint32_t i = 0; i < f.all.files.count; i++)
        follow(&f, f.all.files.items[i]);
    return f.all;
}
