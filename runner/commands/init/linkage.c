#include "init/linkage.h"

#include "base/path.h"
#include "base/text.h"
#include "init/names.h"

#include <string.h>

typedef struct {
    gt_resolver *resolver;
    bool for_cuda;
    const gt_source *main; /* of the program; NULL if a framework has it */
    gt_linkage linkage;
    gt_source_list all;
    gt_map seen, defined;
} job;

typedef struct {
    const char *path, *dir;
} header;

bool gt_source_list_contains(gt_source_list sources, const gt_source *source)
{
    GT_EACH(const gt_source *, each, sources) {
        if (*each == source)
            return true;
    }
    return false;
}

static void file_under(gt_arena *arena, gt_map *map, const char *key, const gt_source *source)
{
    gt_source_list *list = gt_map_get(map, key);
    if (!list) {
        list = gt_arena_alloc(arena, sizeof *list);
        gt_map_put(arena, map, key, list);
    }
    GT_PUSH(arena, list, source);
}

gt_resolver gt_resolver_open(gt_arena *arena, const gt_scan *scan)
{
    gt_resolver resolver = {.arena = arena, .scan = scan};
    GT_EACH(const gt_source *const, source, scan->sources) {
        if (gt_path_is_header((*source)->path))
            continue;
        if ((*source)->has_main) {
            file_under(arena, &resolver.ports, gt_path_dir(arena, (*source)->path), *source);
            continue;
        }
        GT_EACH(const char *const, name, (*source)->defined)
            file_under(arena, &resolver.definers, *name, *source);
    }
    return resolver;
}

static const header *find_header(gt_resolver *resolver, const char *from, const char *name)
{
    const char *key =
        gt_format(resolver->arena, "%s\n%s", gt_path_dir(resolver->arena, from), name);
    header *found = gt_map_get(&resolver->headers, key);
    if (!found) {
        found = gt_arena_alloc(resolver->arena, sizeof *found);
        found->path = gt_scan_find_header(resolver->arena, resolver->scan, from, name, &found->dir);
        gt_map_put(resolver->arena, &resolver->headers, key, found);
    }
    return found;
}

static void add(job *j, const gt_source *source, gt_source_list *list)
{
    gt_arena *arena = j->resolver->arena;
    gt_linkage *linkage = &j->linkage;
    if (!source || gt_map_get(&j->seen, source->path))
        return;
    gt_map_put(arena, &j->seen, source->path, source);
    GT_PUSH(arena, list, source);
    GT_PUSH(arena, &j->all, source);
    linkage->needs_cuda |=
        source->needs_cuda && (list == &linkage->compiled || !linkage->cuda_macro);
    linkage->has_device_lambda |= source->has_device_lambda;
    if (source->cuda_macro)
        linkage->cuda_macro = source->cuda_macro;
    GT_EACH(const char *const, name, source->defined)
        gt_map_put(arena, &j->defined, *name, source);
    GT_EACH(const char *const, name, source->includes) {
        const header *found = find_header(j->resolver, source->path, *name);
        if (found->dir)
            gt_strings_add_new(arena, &linkage->include_dirs, found->dir);
        if (found->path)
            add(j, gt_map_get(&j->resolver->scan->by_path, found->path), &linkage->included);
        else
            gt_strings_add_new(arena, &linkage->foreign, *name);
    }
}

/* Whether the two have a header or a folder in common. */
static bool is_related(const gt_source *user, const gt_source *definer, const job *j)
{
    GT_EACH(const char *const, name, definer->includes) {
        const header *found = find_header(j->resolver, definer->path, *name);
        if (found->path && gt_map_get(&j->seen, found->path))
            return true;
    }
    return strcmp(gt_path_dir(j->resolver->arena, user->path),
                  gt_path_dir(j->resolver->arena, definer->path)) == 0;
}

/* The programs of the nearest folder above the source that has any; or NULL. */
static const gt_source_list *port_of(const gt_resolver *resolver, const gt_source *source)
{
    const gt_source_list *port = NULL;
    for (const char *dir = source->path; !port && strcmp(dir, ".") != 0;) {
        dir = gt_path_dir(resolver->arena, dir);
        port = gt_map_get(&resolver->ports, dir);
    }
    return port;
}

static bool is_of_other_port(const job *j, const gt_source *source, const gt_source_list *definers)
{
    gt_arena *arena = j->resolver->arena;
    const gt_source_list *port = port_of(j->resolver, source);
    const gt_source_list *own = j->main ? port_of(j->resolver, j->main) : NULL;
    if (!own || !port || port == own)
        return false;
    GT_EACH(const gt_source *const, each, *definers) {
        if (port_of(j->resolver, *each) == own)
            return true;
    }
    /* What lies in a folder above the program is common to all the ports. */
    if (gt_scan_lies_in(gt_path_dir(arena, port->items[0]->path), j->main->path) ||
        gt_name_is_test(j->main->path))
        return false;
    GT_EACH(const gt_source *const, program, *port) {
        if (gt_text_equal_nocase(gt_path_stem(arena, (*program)->path),
                                 gt_path_stem(arena, j->main->path)))
            return true;
    }
    return false;
}

static const gt_source *choose(const job *j, const gt_source *user, const gt_source_list *definers)
{
    const gt_source *best = NULL;
    int best_score = -1;
    GT_EACH(const gt_source *const, each, *definers) {
        bool is_cuda =
            (*each)->needs_cuda || gt_name_has_word(gt_path_name((*each)->path), "cuda gpu");
        /* With a macro that guards the CUDA calls, the CPU's build does without them. */
        if (!j->for_cuda && (*each)->needs_cuda && j->linkage.cuda_macro)
            continue;
        if (is_of_other_port(j, *each, definers))
            continue;
        int score =
            4 * (is_cuda == j->for_cuda) + 2 * is_related(user, *each, j) + !(*each)->has_cases;
        if (score > best_score) {
            best = *each;
            best_score = score;
        }
    }
    return best;
}

/* A local variable may have the name of another file's function. */
static bool is_expected(const job *j, const char *name)
{
    GT_EACH(const gt_source *const, source, j->all) {
        if (gt_map_get(&(*source)->expects, name))
            return true;
    }
    return false;
}

gt_linkage gt_resolver_link(gt_resolver *resolver, gt_source_list roots, bool for_cuda)
{
    job j = {.resolver = resolver, .for_cuda = for_cuda};
    GT_EACH(const gt_source *, root, roots) {
        j.main = (*root)->has_main && !j.main ? *root : j.main;
        add(&j, *root, &j.linkage.compiled);
    }
    for (uint32_t next = 0; next < j.all.count; next++) {
        const gt_source *user = j.all.items[next];
        GT_EACH(const char *const, name, user->used) {
            const gt_source_list *definers = gt_map_get(&resolver->definers, *name);
            if (definers && !gt_map_get(&j.defined, *name) && is_expected(&j, *name))
                add(&j, choose(&j, user, definers), &j.linkage.compiled);
        }
    }
    return j.linkage;
}

const char *gt_linkage_framework(gt_linkage linkage)
{
    const gt_source_list lists[] = {linkage.compiled, linkage.included};
    for (size_t i = 0; i < GT_COUNT(lists); i++) {
        GT_EACH(const gt_source *const, source, lists[i]) {
            if ((*source)->framework)
                return (*source)->framework;
        }
    }
    return NULL;
}
