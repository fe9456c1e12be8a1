#include "build/tryout.h"

#include "base/path.h"
#include "base/text.h"
#include "build/cmake_configure.h"
#include "build/cmake_programs.h"
#include "build/commands.h"
#include "build/copy.h"
#include "build/failure.h"
#include "build/in_copy.h"
#include "machine/git.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"

#include <string.h>

enum { SECONDS_FOR_A_TOOL = 600 };

struct gt_tryout {
    gt_tree_builder builder;
    gt_plan plan;
    gt_build_options options;
    const char *scratch;
    gt_tree *for_commands[GT_DEVICE_KINDS];
    gt_error err;
};

/* A project may refer to the folders around it in its repository, as "../cmake". Returns where the
 * copy goes, among links to those. */
static const char *link_surroundings(gt_arena *arena, const char *root, const char *scratch)
{
    const char *top = gt_git_find_top(arena, root);
    const char *inside = top ? gt_path_inside(top, root) : NULL;
    const char *from = inside ? top : root;
    const char *to = gt_format(arena, "%s/copy/%s", scratch, gt_path_name(from));
    gt_strings steps = gt_strings_split(arena, inside ? inside : "", "/");
    GT_EACH(const char *, step, steps) {
        gt_error ignored = {0};
        gt_fs_make_dirs(to, &ignored);
        gt_strings names = gt_fs_list(arena, from);
        GT_EACH(const char *, name, names) {
            if (strcmp(*name, *step) != 0 && **name != '.')
                gt_fs_link(gt_path_join(arena, from, *name), gt_path_join(arena, to, *name),
                           &ignored);
        }
        gt_error_clear(&ignored);
        from = gt_path_join(arena, from, *step);
        to = gt_path_join(arena, to, *step);
    }
    return gt_path_join(arena, to, ".");
}

/* A build may take its version from git. It gets a repository of its own that borrows the objects,
 * as `git clone --shared` makes one, so that it cannot change the user's. */
static void lend_history(gt_arena *arena, const char *root, const char *scratch)
{
    static const char *const files[] = {"HEAD", "packed-refs", "shallow"};
    const char *top = gt_git_find_top(arena, root);
    const char *from = top ? gt_path_join(arena, top, ".git") : NULL;
    if (!from || !gt_fs_is_dir(from))
        return;
    const char *to = gt_format(arena, "%s/copy/%s/.git", scratch, gt_path_name(top));
    gt_error ignored = {0};
    gt_fs_make_dirs(gt_path_join(arena, to, "objects/info"), &ignored);
    gt_fs_update(gt_path_join(arena, to, "objects/info/alternates"),
                 gt_format(arena, "%s/objects\n", from), &ignored);
    gt_copy_lightly(gt_path_join(arena, from, "refs"), gt_path_join(arena, to, "refs"),
                    gt_path_join(arena, scratch, "refs-manifest"), &ignored);
    for (size_t i = 0; i < GT_COUNT(files); i++) {
        const char *text = gt_fs_read_text(arena, gt_path_join(arena, from, files[i]));
        if (text)
            gt_fs_update(gt_path_join(arena, to, files[i]), text, &ignored);
    }
    gt_error_clear(&ignored);
}

static const gt_machine *probe(gt_arena *arena, gt_supervisor *supervisor, const char *scratch)
{
    gt_machine_request request = {
        .host_compilers = true, .nvcc = true, .cache_dir = scratch, .scratch_dir = scratch};
    return gt_machine_probe(arena, supervisor, request);
}

gt_tryout *gt_tryout_open(gt_arena *arena, gt_supervisor *supervisor, gt_error *err)
{
    const char *here = gt_fs_real_path(arena, ".");
    if (!here) {
        gt_fs_fail(err, "find", ".");
        return NULL;
    }
    const char *made = gt_fs_make_temp_dir(arena, "gputest-init", err);
    const char *scratch = made ? gt_fs_real_path(arena, made) : NULL;
    if (!scratch)
        return NULL;
    const char *root = link_surroundings(arena, here, scratch);
    if (!gt_copy_lightly(here, root, gt_path_join(arena, scratch, "manifest"), err)) {
        gt_fs_remove_tree(scratch);
        return NULL;
    }
    lend_history(arena, here, scratch);
    gt_tryout *t = gt_arena_alloc(arena, sizeof *t);
    t->scratch = scratch;
    t->plan.machine = probe(arena, supervisor, scratch);
    t->options = (gt_build_options){.dir = scratch, .jobs = 1};
    t->builder = (gt_tree_builder){.arena = arena,
                                   .supervisor = supervisor,
                                   .plan = &t->plan,
                                   .options = &t->options,
                                   .root = root,
                                   .support_dir = gt_system_support_dir(arena),
                                   .sim_compiler = gt_sim_compiler(arena),
                                   .err = &t->err};
    return t;
}

void gt_tryout_close(gt_tryout *t)
{
    if (!t)
        return;
    gt_error_clear(&t->err);
    gt_fs_remove_tree(t->scratch);
}

const char *gt_tryout_root(const gt_tryout *t)
{
    return t->builder.root;
}

const char *gt_tryout_scratch(const gt_tryout *t)
{
    return t->scratch;
}

bool gt_tryout_can_build(const gt_tryout *t, gt_device_kind kind)
{
    const gt_machine *machine = t->plan.machine;
    return kind == GT_CPU || !(kind == GT_SIM ? machine->cxx : machine->nvcc)->problem.id;
}

/* The tree of a target that has only these settings. */
static gt_tree *tree_for(gt_tryout *t, gt_device_kind kind, gt_settings settings)
{
    gt_arena *arena = t->builder.arena;
    struct {
        gt_target target;
        gt_unit unit;
        gt_job job;
    } *made = gt_arena_alloc(arena, sizeof *made);
    settings.devices = GT_DEVICE_BIT(kind);
    made->target = (gt_target){.name.text = "init", .settings = settings};
    made->unit = (gt_unit){&made->target, &made->target.settings, .kind = kind};
    made->job = (gt_job){&made->unit, .device = gt_device_kind_names[kind]};
    gt_trees trees = {0};
    gt_trees_add(&t->builder, &trees, &made->job);
    return trees.items[0];
}

static gt_tool_result own_failure(gt_tryout *t)
{
    const char *message = gt_arena_strdup(t->builder.arena, t->err.message);
    gt_error_clear(&t->err);
    return (gt_tool_result){"", {GT_CAUSE_BUILD_FAILED, .message = message}, t->scratch};
}

static gt_tool_result run(gt_tryout *t, const gt_tree *tree, const char *dir, gt_strings argv)
{
    gt_arena *arena = t->builder.arena;
    if (gt_supervisor_interrupted(t->builder.supervisor))
        return (gt_tool_result){"", {GT_CAUSE_INTERRUPTED, .message = "interrupted"}, dir};
    gt_execs batch = {0};
    gt_exec *exec = gt_tree_add_tool(&t->builder, tree, &batch, argv, "log");
    exec->options.dir = dir;
    exec->options.timeout = SECONDS_FOR_A_TOOL;
    gt_env_set(arena, &exec->options.env, "PWD", dir);
    gt_env_set(arena, &exec->options.env, "LC_ALL", "C");
    gt_exec_all(arena, t->builder.supervisor, batch);
    const char *log = gt_fs_read_text(arena, exec->options.output_path);
    gt_tool_result tried = {log ? log : "", .dir = dir};
    if (exec->ok)
        return tried;
    tried.problem = (gt_cause){GT_CAUSE_BUILD_FAILED,
                               .message = gt_format(arena, "%s %s", argv.items[0], exec->failure)};
    if (*tried.log && !exec->timed_out) {
        gt_job *job = tree->jobs.items[0];
        job->cases.count = 0;
        gt_failure_settle(arena, job,
                          gt_failure_excerpt(arena, gt_tree_read_log(&t->builder, tree, exec)));
        tried.problem = job->cases.items[0]->cause;
    }
    return tried;
}

gt_tool_result gt_tryout_configure(gt_tryout *t, gt_device_kind kind, const char *source,
                                   gt_strings args)
{
    gt_arena *arena = t->builder.arena;
    const gt_location at = {"gputest.yaml", 1, 1};
    gt_cmake cmake = {at, .source = {source, at}};
    GT_EACH(const char *, arg, args)
        GT_PUSH(arena, &cmake.args, (gt_word){*arg, at});
    gt_tree *tree = tree_for(t, kind, (gt_settings){.cmake = cmake});
    gt_fs_remove_tree(tree->tools);
    gt_strings argv = {0};
    if (!gt_tree_open(&t->builder, tree) || !gt_cmake_command(&t->builder, tree, &argv) ||
        !gt_cmake_programs_ask(arena, tree->program.tree, &t->err))
        return own_failure(t);
    gt_tool_result tried = run(t, tree, t->builder.root, argv);
    tried.dir = tree->program.tree;
    return tried;
}

gt_tool_result gt_tryout_run(gt_tryout *t, gt_device_kind kind, const char *dir, gt_strings argv)
{
    if (!t->for_commands[kind]) {
        gt_tree *tree = tree_for(t, kind, (gt_settings){0});
        if (!gt_in_copy_prepare(&t->builder, tree))
            return own_failure(t);
        t->for_commands[kind] = tree;
    }
    return run(t, t->for_commands[kind], gt_path_join(t->builder.arena, t->builder.root, dir),
               argv);
}
