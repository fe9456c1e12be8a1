#include "build/ninja_update.h"

#include "base/path.h"
#include "build/ninja_deps.h"
#include "platform/fs.h"

typedef struct gt_ninja_updater {
    gt_ninja_query query;
    const gt_graph *graph;
    const gt_build_options *options;
    gt_deps *deps;
    uint64_t id;
    bool is_due;
} updater;

/* cl names only the headers to Ninja, so the sources are added. */
static gt_declared declare(void *context)
{
    const updater *u = context;
    gt_arena *arena = u->query.arena;
    gt_declared declared = gt_ninja_declared(u->query);
    GT_EACH(gt_declared_step, object, declared.steps) {
        const gt_step *step = gt_map_get(&u->graph->by_output,
                                         gt_path_relative(arena, u->query.root, object->output));
        for (uint32_t i = 0; step && i < step->inputs.count; i++)
            gt_strings_add(arena, &object->inputs,
                           gt_path_join(arena, u->query.root, step->inputs.items[i]));
    }
    return declared;
}

static void start_afresh(const updater *u)
{
    /* Ninja runs every command that its log does not hold. */
    remove(gt_format(u->query.arena, "%s/.ninja_log", u->options->dir));
    gt_deps_reset(u->deps);
    GT_EACH(gt_step *const, step, u->graph->steps)
        (*step)->is_made = false;
}

/* Returns false if it should be done again, from scratch. */
static bool run_ninja(updater *u, gt_strings goals, gt_cause *problem)
{
    GT_EACH(gt_step *const, step, u->graph->steps)
        (*step)->failure = NULL;
    *problem = gt_ninja_run(u->query.arena, u->query.supervisor, u->graph, u->query.file, goals,
                            u->options, u->deps);
    bool has_failed = problem->id != NULL;
    GT_EACH(gt_step *const, step, u->graph->steps)
        has_failed |= (*step)->failure != NULL;
    return gt_deps_end(u->deps,
                       (gt_deps_ending){has_failed || goals.count ? 0 : u->id, declare, u});
}

static gt_deps *open_deps(gt_arena *arena, const char *dir)
{
    dir = gt_fs_real_path(arena, dir);
    gt_build_site site = {gt_fs_real_path(arena, "."), dir, dir, .is_own_graph = true};
    return gt_deps_open(arena, site, (gt_strings){0});
}

gt_ninja_updater *gt_ninja_updater_open(gt_arena *arena, gt_supervisor *supervisor,
                                        const gt_graph *graph, const gt_build_options *options,
                                        gt_error *err)
{
    updater *u = gt_arena_alloc(arena, sizeof *u);
    if (!graph->steps.count) {
        if (gt_fs_is_file(gt_dep_log_path(arena, options->dir)))
            gt_deps_prune(open_deps(arena, options->dir));
        return u;
    }
    const char *path = gt_format(arena, "%s/build.ninja", options->dir);
    const char *text = gt_ninja_text(arena, graph, options->dir);
    if (!gt_fs_make_dirs(options->dir, err) || !gt_fs_update(path, text, err))
        return NULL;
    gt_deps *deps = open_deps(arena, options->dir);
    const char *root = deps->site.root;
    *u = (updater){{arena, supervisor, root, root, path,
                    .scratch = gt_format(arena, "%s/answer", deps->site.dir)},
                   graph,
                   options,
                   deps,
                   .id = gt_hash(0, text)};
    if (gt_deps_prune(deps) != GT_DEPS_VALID)
        start_afresh(u);
    u->is_due = !gt_deps_is_finished(deps, u->id);
    if (u->is_due && graph->on_made) {
        gt_ninja_preview(arena, supervisor, graph, path);
        graph->on_made(graph->context);
    }
    GT_EACH(gt_step *const, step, graph->steps)
        (*step)->is_made |= !u->is_due;
    return u;
}

static gt_cause update(updater *u, gt_strings goals)
{
    gt_cause problem = {0};
    gt_supervisor *supervisor = u->query.supervisor;
    if (!u->is_due || gt_supervisor_interrupted(supervisor))
        return problem;
    if (!run_ninja(u, goals, &problem) && !gt_supervisor_interrupted(supervisor)) {
        /* No program may be replaced while a test runs it. */
        gt_supervisor_run(supervisor, false);
        start_afresh(u);
        run_ninja(u, goals, &problem);
    }
    return problem;
}

void gt_ninja_update_some(gt_ninja_updater *u, gt_strings outputs)
{
    if (outputs.count)
        update(u, outputs);
}

gt_cause gt_ninja_update_all(gt_ninja_updater *u)
{
    return update(u, (gt_strings){0});
}
