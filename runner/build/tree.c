#include "build/tree.h"

#include "base/path.h"
#include "base/text.h"
#include "build/commands.h"
#include "build/failure.h"
#include "build/ninja_deps.h"
#include "build/python.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/thrust.h"
#include "process/environment.h"

#include <inttypes.h>
#include <string.h>

static void add_expanded(gt_arena *arena, gt_strings *to, gt_words words, gt_strings env)
{
    GT_EACH(const gt_word, word, words)
        gt_strings_add(arena, to, gt_env_expand(arena, env, word->text));
}

static void link_support(const gt_tree_builder *builder, gt_additions *adds, const char *name,
                         const char *symbol)
{
    GT_STRINGS_ADD(builder->arena, &adds->program_flags,
                   gt_linker_require(builder->arena, gt_linker_of(gt_system_os()), symbol),
                   gt_format(builder->arena, "%s/libgputest_%s.a", builder->support_dir, name));
}

bool gt_tree_can_wrap(void)
{
    return !gt_system_is("windows");
}

/* Why nothing that is for gcc can be added to the build, or NULL. */
static const char *why_bare(const gt_tree_builder *builder, const gt_unit *unit)
{
    if (gt_commands_use_cl(builder->plan->machine, unit))
        return GT_CL_COUNTS_NOTHING;
    return gt_tree_can_wrap() || gt_unit_is_cmake(unit)
               ? NULL
               : "on Windows, a 'build' command counts no lines";
}

static gt_additions additions_for(const gt_tree_builder *builder, const gt_unit *unit,
                                  gt_strings env)
{
    gt_arena *arena = builder->arena;
    const gt_settings *settings = unit->settings;
    gt_additions adds = {.coverage = builder->options->coverage && !why_bare(builder, unit)};
    if (unit->kind != GT_CPU)
        gt_strings_add(arena, &adds.defines, "GPUTEST_CUDA=1");
    add_expanded(arena, &adds.defines, settings->defines, env);
    add_expanded(arena, &adds.host_flags, settings->flags, env);
    add_expanded(arena, &adds.cuda_flags, settings->cuda_flags, env);
    if (strcmp(gt_unit_framework(unit), "gtest") == 0 && !why_bare(builder, unit)) {
        gt_strings_add(arena, &adds.include_dirs,
                       gt_format(arena, "%s/frameworks/include", builder->support_dir));
        link_support(builder, &adds, "cases", "gt_cases_attend");
        if (gt_system_is("linux"))
            gt_strings_add(arena, &adds.program_flags, "-ldl");
    }
    GT_EACH(const gt_word, dir, unit->own_include_dirs)
        gt_strings_add(arena, &adds.include_dirs, gt_path_join(arena, builder->root, dir->text));
    if (adds.coverage) {
        gt_strings_add(arena, &adds.link_flags, "--coverage");
        link_support(builder, &adds, "coverage", "gt_coverage_flush");
    }
    if (unit->kind == GT_SIM) {
        GT_STRINGS_ADD(arena, &adds.link_flags,
                       gt_format(arena, "-L%s/sim/lib64", builder->support_dir),
                       gt_format(arena, "-Wl,-rpath,%s/sim/lib64", builder->support_dir));
        gt_strings_add(arena, &adds.archs, gt_format(arena, "%d", gt_unit_sim_arch(unit)));
        const char *thrust_dir = gt_thrust_include_dir(arena);
        if (thrust_dir)
            gt_strings_add(arena, &adds.host_flags, gt_format(arena, "-idirafter%s", thrust_dir));
    } else if (unit->kind != GT_CPU) {
        adds.archs = gt_nvcc_archs(arena, builder->plan->machine, unit);
    }
    return adds;
}

static gt_strings cmake_arguments(const gt_tree_builder *builder, const gt_unit *unit,
                                  gt_strings env)
{
    gt_arena *arena = builder->arena;
    const gt_cmake *cmake = &unit->settings->cmake;
    gt_strings arguments = {0};
    GT_STRINGS_ADD(arena, &arguments, "-S",
                   gt_path_join(arena, builder->root, gt_cmake_source(arena, cmake)));
    add_expanded(arena, &arguments, cmake->args, env);
    add_expanded(arena, &arguments, unit->kind == GT_CPU ? cmake->cpu : cmake->cuda, env);
    if (unit->kind == GT_SIM)
        add_expanded(arena, &arguments, cmake->sim, env);
    return arguments;
}

/* A build gets only the sweep variables that it names, so the other values share it. */
static void set_command(const gt_tree_builder *builder, gt_tree *tree, gt_strings sweep,
                        gt_strings env)
{
    gt_arena *arena = builder->arena;
    gt_command build = tree->unit->settings->build;
    if (gt_unit_is_cmake(tree->unit))
        tree->command = cmake_arguments(builder, tree->unit, env);
    else if (build.shell)
        tree->command = gt_system_shell_command(arena, build.words.items[0].text);
    else
        add_expanded(arena, &tree->command, build.words, env);
    GT_EACH(const char *, variable, sweep) {
        const char *script = build.shell ? build.words.items[0].text : "";
        gt_strings only = {variable, 1, 1};
        const char *for_cmd = gt_format(arena, "%%%.*s%%", (int)strcspn(*variable, "="), *variable);
        if (strstr(script, for_cmd) || strcmp(gt_env_expand(arena, only, script),
                                              gt_env_expand(arena, (gt_strings){0}, script)) != 0)
            gt_strings_add(arena, &tree->env, *variable);
    }
}

static uint64_t hash_lists(const gt_strings *lists, size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        GT_EACH(const char *, word, lists[i])
            hash = gt_hash(hash, *word);
        hash = gt_hash(hash, "\n");
    }
    return hash;
}

static void add_device_variables(const gt_tree_builder *builder, gt_tree *tree)
{
    gt_arena *arena = builder->arena;
    const gt_unit *unit = tree->unit;
    gt_env_set(arena, &tree->env, "GPUTEST_DEVICE", gt_device_kind_names[unit->kind]);
    if (unit->kind != GT_CUDA)
        gt_env_set(arena, &tree->env, "CUDA_VISIBLE_DEVICES", gt_system_no_gpus());
    /* Through the environment, it reaches every call of the compiler whatever the build does. */
    if (unit->kind == GT_SIM &&
        (unit->settings->sim_engine || !gt_env_get(tree->env, "GPUTEST_SIM_ENGINE")))
        gt_env_set(arena, &tree->env, "GPUTEST_SIM_ENGINE", gt_unit_sim_engine(unit));
    if (unit->kind == GT_SIM && gt_settings_sim_is_checked(unit->settings)) {
        const char *own = gt_env_get(tree->env, "NVCC_APPEND_FLAGS");
        const char *flags = gt_format(arena, "NVCC_APPEND_FLAGS=%s --sim-checks", own ? own : "");
        gt_strings_add(arena, &tree->env, flags);
        gt_strings_add(arena, &tree->program.env, flags);
    }
}

static gt_tree describe(const gt_tree_builder *builder, const gt_unit *unit)
{
    gt_arena *arena = builder->arena;
    gt_tree tree = {.unit = unit};
    gt_strings sweep = gt_unit_variables(arena, unit), env = gt_unit_variables(arena, unit);
    GT_EACH(const gt_word, variable, unit->settings->env) {
        const char *expanded = gt_env_expand(arena, env, variable->text);
        gt_strings_add(arena, &env, expanded);
        gt_strings_add(arena, &tree.env, expanded);
    }
    set_command(builder, &tree, sweep, env);
    add_device_variables(builder, &tree);
    gt_additions adds = tree.adds = additions_for(builder, unit, env);
    const gt_strings identity[] = {tree.command,    tree.env,        adds.defines,
                                   adds.host_flags, adds.cuda_flags, adds.include_dirs,
                                   adds.archs,      adds.link_flags};
    tree.tools = gt_format(
        arena, "%s/%s/%s-%08" PRIx32, gt_path_join(arena, builder->root, builder->options->dir),
        gt_unit_is_cmake(unit) ? "cmake" : "copies", gt_device_kind_names[unit->kind],
        (uint32_t)hash_lists(identity, GT_COUNT(identity)));
    /* A copy has the project's own name, which some builds look at. */
    tree.program.tree = gt_unit_is_cmake(unit) ? gt_format(arena, "%s/tree", tree.tools)
                                               : gt_format(arena, "%s/copy/%s", tree.tools,
                                                           gt_path_name(builder->root));
    tree.program.is_counted = adds.coverage;
    tree.program.uncounted = builder->options->coverage ? why_bare(builder, unit) : NULL;
    return tree;
}

void gt_trees_add(const gt_tree_builder *builder, gt_trees *trees, gt_job *job)
{
    gt_tree described = describe(builder, job->unit), *tree = NULL;
    GT_EACH(gt_tree *, each, *trees) {
        if (strcmp((*each)->tools, described.tools) == 0)
            tree = *each;
    }
    if (!tree) {
        tree = memcpy(gt_arena_alloc(builder->arena, sizeof *tree), &described, sizeof *tree);
        GT_PUSH(builder->arena, trees, tree);
    }
    GT_PUSH(builder->arena, &tree->jobs, job);
}

/* What gputest's own files for the tree depend on. */
static const char *stamp_of(const gt_tree_builder *builder, const gt_tree *tree)
{
    const gt_machine *machine = builder->plan->machine;
    gt_device_kind kind = tree->unit->kind;
    const gt_compiler *compilers[] = {gt_machine_host(machine, kind, false),
                                      gt_machine_host(machine, kind, true),
                                      kind == GT_CPU || kind == GT_SIM ? NULL : machine->nvcc};
    gt_buffer stamp = {0};
    for (size_t i = 0; i < GT_COUNT(compilers); i++)
        gt_buffer_printf(&stamp, "%s\n",
                         compilers[i] && compilers[i]->identity ? compilers[i]->identity : "");
    if (kind == GT_SIM && machine->front_end.reason)
        gt_buffer_printf(&stamp, "%s\n", machine->front_end.reason);
    gt_buffer_printf(&stamp, "%s\n%s\n", builder->support_dir, builder->root);
    return gt_buffer_finish(&stamp, builder->arena);
}

/* Every change of a target's arguments leaves a tree behind. `now` is by the file system's clock.
 */
static void remove_unused(gt_arena *arena, const char *dir, int64_t now)
{
    const int64_t two_weeks_ns = INT64_C(14) * 24 * 3600 * 1000000000;
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        gt_fs_info used = gt_fs_stat(gt_format(arena, "%s/%s/stamp", dir, *name));
        if (used.kind == GT_FS_FILE && now - used.modified_ns > two_weeks_ns)
            gt_fs_remove_tree(gt_format(arena, "%s/%s", dir, *name));
    }
}

static bool move_defines_to_header(const gt_tree_builder *builder, gt_tree *tree)
{
    const char *text = gt_nvcc_defines_header(builder->arena, tree->adds.defines);
    if (!text)
        return true;
    gt_strings plain = {0};
    GT_EACH(const char *, define, tree->adds.defines) {
        if (gt_nvcc_is_plain(*define))
            gt_strings_add(builder->arena, &plain, *define);
    }
    tree->adds.defines = plain;
    tree->adds.header = gt_format(builder->arena, "%s/defines.h", tree->tools);
    return gt_fs_update(tree->adds.header, text, builder->err);
}

bool gt_tree_open(const gt_tree_builder *builder, gt_tree *tree)
{
    const char *path = gt_format(builder->arena, "%s/stamp", tree->tools),
               *stamp = stamp_of(builder, tree);
    bool is_new = !gt_text_equal(gt_fs_read_text(builder->arena, path), stamp);
    if (is_new)
        gt_fs_remove_tree(tree->tools);
    if (!gt_fs_make_dirs(tree->program.tree, builder->err) ||
        !gt_fs_write(path, stamp, strlen(stamp), builder->err))
        return false;
    if (is_new)
        remove_unused(builder->arena, gt_path_dir(builder->arena, tree->tools),
                      gt_fs_stat(path).modified_ns);
    /* What the build itself runs is not a test, and reports to no one. */
    gt_env_set(builder->arena, &tree->env, "GCOV_PREFIX",
               gt_format(builder->arena, "%s/unused", tree->tools));
    gt_env_set(builder->arena, &tree->env, "LC_MESSAGES", "C");
    /* Python trusts its cache if a source has the same size, and an mtime in the same second. */
    gt_env_set(builder->arena, &tree->env, "PYTHONDONTWRITEBYTECODE", "1");
    GT_STRINGS_ADD(builder->arena, &tree->env, "GPUTEST_RECORD", "GPUTEST_CASES", "MAKEFLAGS",
                   "CLICOLOR_FORCE", "FORCE_COLOR");
    /* Make must go on past a file that sim cannot build, or that would hide the others' errors. */
    if (tree->unit->kind == GT_SIM)
        gt_env_set(builder->arena, &tree->env, "MAKEFLAGS", "-k");
    GT_EACH(const gt_word, variable, tree->unit->settings->env) {
        if (gt_text_starts_with(variable->text, "MAKEFLAGS="))
            gt_strings_add(builder->arena, &tree->env, variable->text);
    }
    gt_python_add_variables(
        builder->arena, tree->unit,
        gt_python_folders_of_tree(builder->arena, tree->unit, tree->program.tree), &tree->env);
    return move_defines_to_header(builder, tree);
}

void gt_tree_open_deps(const gt_tree_builder *builder, gt_tree *tree)
{
    gt_error ignored = {0};
    gt_fs_make_dirs(tree->program.tree, &ignored);
    gt_error_clear(&ignored);
    const char *real = gt_fs_real_path(builder->arena, tree->program.tree);
    gt_build_site site = {builder->root, tree->tools, real ? real : tree->program.tree, false};
    tree->deps = gt_deps_open(builder->arena, site, tree->env);
    gt_deps_sweep(tree->deps);
}

static gt_declared declare(void *query)
{
    return gt_ninja_declared(*(gt_ninja_query *)query);
}

/* Without a trace, only a CMake tree with Ninja can tell anything of its inputs. */
static bool end_trace(const gt_tree_builder *builder, const gt_tree *tree, uint64_t id)
{
    gt_arena *arena = builder->arena;
    gt_ninja_query query = {arena,         builder->supervisor,
                            builder->root, tree->deps->site.tree,
                            "build.ninja", gt_format(arena, "%s/answer", tree->tools),
                            tree->env};
    bool can_tell = gt_unit_is_cmake(tree->unit) && gt_tree_has_ninja(arena, tree);
    return gt_deps_end(tree->deps, (gt_deps_ending){id, can_tell ? declare : NULL, &query});
}

bool gt_tree_has_ninja(gt_arena *arena, const gt_tree *tree)
{
    return gt_fs_is_file(gt_format(arena, "%s/build.ninja", tree->program.tree));
}

typedef struct {
    const gt_tree_builder *builder;
    gt_tree *const *trees;
    gt_execs batch;
    const uint64_t *ids;
    uint32_t left;
} traced_batch;

static void end_tool(void *context, uint32_t index)
{
    traced_batch *t = context;
    gt_tree *tree = t->trees[index];
    const gt_exec *tool = t->batch.items[index];
    tree->is_suspect = !end_trace(t->builder, tree, t->ids && tool->ok ? t->ids[index] : 0) &&
                       !gt_supervisor_interrupted(t->builder->supervisor);
    if (tree->on_built && t->ids)
        tree->on_built(t->builder, tree, tool);
    if (--t->left)
        gt_handover_flush(t->builder->options->handover);
}

void gt_tree_run_traced(const gt_tree_builder *builder, gt_tree *const *trees, gt_execs batch,
                        const uint64_t *ids)
{
    for (uint32_t i = 0; i < batch.count; i++)
        gt_deps_begin(trees[i]->deps, &batch.items[i]->options,
                      ids ? GT_DEPS_BY_STEP : GT_DEPS_AS_ONE);
    if (batch.count)
        gt_handover_flush(builder->options->handover);
    gt_exec_each(builder->arena, builder->supervisor, batch, end_tool,
                 &(traced_batch){builder, trees, batch, ids, batch.count});
}

void gt_tree_hand_over(const gt_tree_builder *builder, const gt_tree *tree)
{
    GT_EACH(gt_job *const, job, tree->jobs)
        gt_handover_add(builder->arena, builder->options->handover, *job);
}

gt_strings gt_tree_coverage_flags(const gt_tree_builder *builder, bool is_cxx, bool is_clang)
{
    gt_arena *arena = builder->arena;
    gt_strings flags = {0};
    GT_STRINGS_ADD(arena, &flags, "-g", "--coverage", "-fprofile-update=atomic");
    if (gt_commands_uncounted_headers(builder->plan->machine))
        gt_strings_add(arena, &flags, gt_commands_uncounted_headers(builder->plan->machine));
    /* Without optimisation, the C library warns of _FORTIFY_SOURCE. */
    if (is_cxx)
        GT_STRINGS_ADD(arena, &flags, "-O0", "-U_FORTIFY_SOURCE");
    if (!is_clang)
        gt_strings_add(arena, &flags, "-fprofile-abs-path");
    return flags;
}

gt_exec *gt_tree_add_tool(const gt_tree_builder *builder, const gt_tree *tree, gt_execs *batch,
                          gt_strings argv, const char *log)
{
    gt_exec *exec = gt_exec_add(builder->arena, batch, argv, 0);
    gt_strings_add_all(builder->arena, &exec->options.env, tree->env);
    exec->options.dir = tree->program.tree;
    exec->options.output_path = gt_format(builder->arena, "%s/%s", tree->tools, log);
    exec->options.errors_to_file = true;
    if (gt_text_ends_with(log, ".log")) /* the others are answers to questions */
        exec->options.label =
            gt_format(builder->arena, "build of %s for %s", tree->unit->target->name.text,
                      gt_device_kind_names[tree->unit->kind]);
    remove(exec->options.output_path);
    return exec;
}

const char *gt_tree_ask(const gt_tree_builder *builder, const gt_tree *tree, gt_strings argv)
{
    gt_execs batch = {0};
    const gt_exec *exec = gt_tree_add_tool(builder, tree, &batch, argv, "answer");
    gt_exec_all(builder->arena, builder->supervisor, batch);
    return exec->ok ? gt_fs_read_text(builder->arena, exec->options.output_path) : NULL;
}

void gt_tree_announce(const gt_tree_builder *builder, const gt_tree *tree, const char *doing)
{
    const char *text =
        gt_format(builder->arena, "%s %s for %s", doing, tree->unit->target->name.text,
                  gt_device_kind_names[tree->unit->kind]);
    if (tree->deps && tree->deps->change) {
        const char *inside = gt_path_inside(tree->deps->site.tree, tree->deps->change);
        text = gt_format(builder->arena, "%s, after a change to %s", text,
                         inside ? inside : tree->deps->change);
    }
    gt_emit(builder->options->listener, (gt_event){GT_EVENT_WORKING, .text = text});
}

const char *gt_tree_read_log(const gt_tree_builder *builder, const gt_tree *tree,
                             const gt_exec *tool)
{
    const char *log = gt_fs_read_text(builder->arena, tool->options.output_path);
    const char *sources = gt_unit_is_cmake(tree->unit) ? builder->root : tree->program.tree;
    return log ? gt_text_replace(builder->arena, log, gt_format(builder->arena, "%s/", sources), "")
               : NULL;
}

void gt_tree_fail(const gt_tree_builder *builder, const gt_tree *tree, const gt_exec *failed)
{
    if (gt_supervisor_interrupted(builder->supervisor))
        return;

    const char *log = gt_failure_excerpt(builder->arena, gt_tree_read_log(builder, tree, failed));
    GT_EACH(gt_job *const, job, tree->jobs) {
        if (*log || *failed->output) {
            gt_failure_settle(builder->arena, *job, *log ? log : failed->output);
            continue;
        }
        /* Only a tool that could not be started has no status to give. */
        bool ran = gt_text_starts_with(failed->failure, "exited") ||
                   gt_text_starts_with(failed->failure, "was ended");
        gt_job_settle(builder->arena, *job, GT_ERROR,
                      (gt_cause){ran ? GT_CAUSE_BUILD_FAILED : GT_CAUSE_COMMAND_MISSING,
                                 .message = gt_format(builder->arena, "%s%s",
                                                      ran ? "the build " : "", failed->failure)});
    }
}
