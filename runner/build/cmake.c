#include "build/cmake.h"

#include "base/path.h"
#include "base/text.h"
#include "build/cmake_configure.h"
#include "build/cmake_narrow.h"
#include "build/cmake_outputs.h"
#include "build/cmake_programs.h"
#include "build/failure.h"
#include "build/ninja.h"
#include "plan/parts.h"
#include "platform/fs.h"
#include "process/environment.h"

#include <string.h>

/* A tree that is configured. */
typedef struct gt_cmake_project {
    const gt_tree_builder *builder;
    gt_tree *tree;
    gt_cmake_programs programs; /* read only if a job names some */
    gt_failed_steps failures;
    gt_map graphs; /* of what Ninja makes a file from, by the file */
    bool is_done;
} project;

typedef gt_cmake_projects projects;

static const gt_cmake *cmake_of(const gt_job *job)
{
    return &job->unit->settings->cmake;
}

static gt_exec *add_tool(const project *p, gt_execs *batch, gt_strings argv, const char *log)
{
    gt_exec *exec = gt_tree_add_tool(p->builder, p->tree, batch, argv, log);
    gt_env_set(p->builder->arena, &exec->options.env, "NINJA_STATUS", GT_NINJA_STATUS);
    return exec;
}

static const gt_exec *run_tool(const project *p, gt_strings argv, const char *log)
{
    gt_execs batch = {0};
    const gt_exec *exec = add_tool(p, &batch, argv, log);
    gt_exec_all(p->builder->arena, p->builder->supervisor, batch);
    return exec;
}

static void show_progress(void *context, const char *line)
{
    const project *p = context;
    gt_event event;
    if (!gt_ninja_read_status(line, &event))
        return;
    char text[256];
    snprintf(text, sizeof text, "%.60s for %s: %.140s", p->tree->unit->target->name.text,
             gt_device_kind_names[p->tree->unit->kind], event.text);
    event.text = text;
    gt_emit(p->builder->options->listener, event);
}

static const gt_exec *build_targets(project *p, gt_strings targets, uint64_t id)
{
    gt_arena *arena = p->builder->arena;
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, "cmake", "--build", ".", "--parallel",
                   gt_format(arena, "%d", p->builder->options->jobs), "--target");
    gt_strings_add_all(arena, &argv, targets);
    if (gt_tree_has_ninja(p->builder->arena, p->tree))
        GT_STRINGS_ADD(arena, &argv, "--", "-k", "0");
    gt_execs batch = {0};
    gt_exec *exec = add_tool(p, &batch, argv, "build.log");
    exec->on_line = show_progress;
    exec->context = p;
    gt_tree_run_traced(p->builder, &p->tree, batch, &id);
    return exec;
}

static void read_programs(project *p)
{
    bool is_needed = false;
    GT_EACH(gt_job *, job, p->tree->jobs)
        is_needed |= cmake_of(*job)->programs.count > 0;
    if (is_needed)
        p->programs = gt_cmake_programs_read(p->builder->arena, p->tree->program.tree);
}

static bool names_program(const project *p, const char *pattern, const gt_cmake_program *program)
{
    const char *relative = gt_path_inside(p->tree->program.tree, program->path);
    return gt_text_matches(pattern, program->name) || gt_text_equal(pattern, relative) ||
           strcmp(pattern, gt_path_name(program->path)) == 0;
}

static gt_cmake_programs programs_of(const project *p, const gt_job *job)
{
    gt_cmake_programs named = {0};
    GT_EACH(const gt_cmake_program, program, p->programs) {
        bool is_named = false;
        GT_EACH(const gt_word, word, cmake_of(job)->programs) {
            bool excludes = *word->text == '!';
            if (names_program(p, word->text + excludes, program))
                is_named = !excludes;
        }
        if (is_named)
            GT_PUSH(p->builder->arena, &named, *program);
    }
    return named;
}

static bool defines_program(const project *p, const char *pattern)
{
    bool found = false;
    GT_EACH(const gt_cmake_program, program, p->programs)
        found |= names_program(p, pattern, program);
    return found;
}

static bool is_on_some_device(projects all, const gt_job *job, const char *pattern)
{
    bool exists = false;
    GT_EACH(project *const, other, all) {
        GT_EACH(gt_job *const, each, (*other)->tree->jobs)
            exists |=
                (*each)->unit->target == job->unit->target && defines_program(*other, pattern);
    }
    return exists;
}

/* A program may exist on only some devices. Its name is wrong if none of them has it. */
static void settle_unknown(const project *p, projects all, gt_job *job, gt_word name)
{
    gt_arena *arena = p->builder->arena;
    bool exists = (!p->builder->plan->has_all_devices && programs_of(p, job).count > 0) ||
                  is_on_some_device(all, job, name.text);
    gt_strings known = {0};
    GT_EACH(const gt_cmake_program, program, p->programs)
        gt_strings_add(arena, &known, program->name);
    const char *nearest = gt_text_nearest(name.text, known);
    gt_cause cause = {exists ? GT_CAUSE_NOT_RUN : GT_CAUSE_BUILD_FAILED,
                      gt_format(arena, "the CMake project has no program '%s'%s", name.text,
                                exists ? " on this device" : ""),
                      NULL, name.at.file, name.at.line};
    if (!exists)
        cause.hint = nearest ? gt_format(arena, "did you mean '%s'?", nearest)
                     : known.count
                         ? gt_format(arena, "it has: %.400s", gt_strings_join(arena, known, ", "))
                         : "an option in 'cmake.args' may have to turn its tests on";
    gt_job *part = gt_parts_add_program(arena, job, name.text, &p->tree->program);
    if (part)
        gt_job_settle(arena, part, exists ? GT_SKIPPED : GT_ERROR, cause);
}

static gt_strings targets_to_build(const project *p)
{
    gt_arena *arena = p->builder->arena;
    gt_strings targets = {0};
    GT_EACH(gt_job *const, job, p->tree->jobs) {
        const gt_cmake *cmake = cmake_of(*job);
        gt_cmake_programs named = programs_of(p, *job);
        bool may_choose = named.count > 1 && !(*job)->unit->settings->command.words.count;
        GT_EACH(const gt_cmake_program, program, named) {
            if (!may_choose || gt_parts_may_select(arena, *job, program->name))
                gt_strings_add_new(arena, &targets, program->name);
        }
        gt_strings goals = {0};
        GT_EACH(const gt_word, target, cmake->targets)
            gt_strings_add(arena, &goals, target->text);
        if (!cmake->programs.count && !goals.count)
            gt_strings_add(arena, &goals, "all");
        goals = gt_cmake_narrow(p->builder, p->tree, *job, goals);
        GT_EACH(const char *, goal, goals)
            gt_strings_add_new(arena, &targets, *goal);
    }
    return targets;
}

/* Returns false if nothing in the tree can be trusted. */
static bool build(project *p)
{
    gt_strings targets = targets_to_build(p);
    uint64_t id = gt_hash(0, gt_strings_join(p->builder->arena, targets, "\n"));
    if (!targets.count || gt_deps_is_finished(p->tree->deps, id))
        return true;
    gt_tree_announce(p->builder, p->tree, "building");
    const gt_exec *exec = build_targets(p, targets, id);
    if (p->tree->is_suspect) {
        gt_trees only = {&p->tree, 1, 1};
        if (!gt_cmake_configure(p->builder, &only) || !only.count)
            return false;
        exec = build_targets(p, targets, id);
    }
    if (exec->ok)
        return true;
    const char *log = gt_tree_read_log(p->builder, p->tree, exec);
    if (log && gt_tree_has_ninja(p->builder->arena, p->tree) &&
        !gt_supervisor_interrupted(p->builder->supervisor))
        p->failures = gt_failure_steps(p->builder->arena, log);
    if (!p->failures.count)
        gt_tree_fail(p->builder, p->tree, exec);
    return p->failures.count > 0;
}

/* All that Ninja makes `file` from, as text in which each name is quoted; "" if it does not. */
static const char *graph_of(project *p, const char *file)
{
    gt_arena *arena = p->builder->arena;
    const char *graph = gt_map_get(&p->graphs, file);
    if (!graph) {
        gt_strings argv = {0};
        GT_STRINGS_ADD(arena, &argv, "ninja", "-t", "graph", file);
        graph = *file == '-' ? NULL : gt_tree_ask(p->builder, p->tree, argv);
        gt_map_put(arena, &p->graphs, file, graph = graph ? graph : "");
    }
    return graph;
}

static bool is_unsupported(const project *p, const gt_failed_step *step)
{
    return p->tree->unit->kind == GT_SIM && strstr(step->log, "sim-unsupported: ");
}

/* Of the failed steps in `graph`, or of all if that is NULL: the first, but a real error before a
 * feature that the simulator lacks. */
static const gt_failed_step *claim_failure(project *p, const char *graph)
{
    const gt_failed_step *worst = NULL;
    GT_EACH(gt_failed_step, step, p->failures) {
        bool is_in_graph = !graph;
        for (uint32_t i = 0; !is_in_graph && i < step->outputs.count; i++)
            is_in_graph =
                strstr(graph, gt_format(p->builder->arena, "\"%s\"", step->outputs.items[i]));
        step->is_claimed |= is_in_graph;
        if (is_in_graph && (!worst || (is_unsupported(p, worst) && !is_unsupported(p, step))))
            worst = step;
    }
    return worst;
}

/* After a failure a program from an earlier build may still be there, and must not run. A part
 * whose command names nothing that Ninja makes could be using any of it. */
static void settle_if_unbuilt(project *p, gt_job *part, gt_strings command)
{
    gt_arena *arena = p->builder->arena;
    gt_strings graphs = {0};
    GT_EACH(const char *, word, command) {
        const char *path = gt_path_join(arena, p->tree->program.tree, *word);
        const char *file = gt_path_inside(p->tree->program.tree, path);
        bool is_candidate = word == command.items || gt_path_is_absolute(*word);
        if (file && *file && is_candidate && *graph_of(p, file))
            gt_strings_add(arena, &graphs, graph_of(p, file));
    }
    const gt_failed_step *step =
        claim_failure(p, graphs.count ? gt_strings_join(arena, graphs, "") : NULL);
    if (step)
        gt_failure_settle(arena, part, step->log);
}

static void check_test(project *p, gt_job *part)
{
    gt_arena *arena = p->builder->arena;
    const gt_ctest *test = part->unit->test;
    /* CTest leaves out a command that it cannot find. Such a test is often named after it. */
    const char *name = gt_text_replace(arena, test->name, "_NOT_BUILT", "");
    if (!part->cases.count && p->failures.count)
        settle_if_unbuilt(p, part, test->command.count ? test->command : (gt_strings){&name, 1, 1});
    if (!part->cases.count && !test->command.count)
        gt_job_settle(arena, part, GT_ERROR,
                      (gt_cause){GT_CAUSE_COMMAND_MISSING, "CTest cannot find the test's program",
                                 .hint =
                                     "if the default build leaves it out, name its CMake target "
                                     "in 'cmake.targets'"});
}

static void add_tests(project *p, gt_job *job)
{
    gt_arena *arena = p->builder->arena;
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, "ctest", "--show-only=json-v1");
    const gt_exec *exec = run_tool(p, argv, "tests.json");
    const char *listing = exec->ok ? gt_fs_read_text(arena, exec->options.output_path) : NULL;
    gt_ctests tests = {0};
    gt_error err = {0};
    if (!listing) {
        gt_tree only = *p->tree;
        only.jobs.items = &job;
        only.jobs.count = 1;
        gt_tree_fail(p->builder, &only, exec);
    } else if (!gt_ctest_read(arena, listing, &tests, &err)) {
        gt_job_settle(
            arena, job, GT_ERROR,
            (gt_cause){GT_CAUSE_BUILD_FAILED, .message = gt_arena_strdup(arena, err.message)});
    } else if (tests.count) {
        gt_parts_add_tests(arena, job, tests, &p->tree->program, p->builder->plan->tags);
    } else if (!p->failures.count) {
        /* A project may have all its tests behind its CUDA option. */
        bool may_be_right = job->unit->kind == GT_CPU && !job->unit->settings->devices;
        gt_job_settle(arena, job, may_be_right ? GT_SKIPPED : GT_ERROR,
                      (gt_cause){GT_CAUSE_NOT_RUN, "the CMake project registers no test",
                                 .hint =
                                     "turn its tests on in 'cmake.args', or name the programs to "
                                     "run in 'cmake.programs'"});
    }
    gt_error_clear(&err);
    GT_EACH(gt_job *, part, job->parts)
        check_test(p, *part);
}

static void add_programs(project *p, projects all, gt_job *job)
{
    gt_arena *arena = p->builder->arena;
    gt_words names = cmake_of(job)->programs;
    bool needs_no_name = names.count == 1 && !strchr(names.items[0].text, '*') &&
                         strcmp(gt_unit_framework(job->unit), "exit") != 0;
    const char *dir = gt_cmake_dir(arena, cmake_of(job), p->builder->root, p->tree->program.tree);
    if (dir && !gt_fs_is_dir(dir)) {
        gt_word given = cmake_of(job)->dir;
        gt_job_settle(arena, job, GT_ERROR,
                      (gt_cause){GT_CAUSE_NOT_RUN,
                                 gt_format(arena, "there is no folder '%s' to run in", given.text),
                                 NULL, given.at.file, given.at.line});
        return;
    }
    gt_cmake_programs named = programs_of(p, job);
    gt_strings part_names = {0};
    GT_EACH(const gt_cmake_program, each, named)
        gt_strings_add(arena, &part_names, gt_unit_case_name(arena, job->unit, each->name));
    if (!needs_no_name)
        gt_job_widen_filter(job, "", part_names);
    GT_EACH(const gt_cmake_program, each, named) {
        gt_program *program = gt_arena_alloc(arena, sizeof *program);
        *program = p->tree->program;
        program->path = each->path;
        program->dir = dir;
        gt_job *part = gt_parts_add_program(arena, job, needs_no_name ? NULL : each->name, program);
        if (part && p->failures.count)
            settle_if_unbuilt(p, part, (gt_strings){&program->path, 1, 1});
    }
    GT_EACH(const gt_word, name, names) {
        if (*name->text != '!' && !defines_program(p, name->text))
            settle_unknown(p, all, job, *name);
    }
}

/* What failed to build but is no test's, such as an example, is the target's own result. */
static void add_unclaimed_failure(project *p, gt_job *job)
{
    const gt_failed_step *worst = NULL;
    GT_EACH(const gt_failed_step, step, p->failures) {
        if (!step->is_claimed && (!worst || is_unsupported(p, worst)))
            worst = step;
    }
    if (worst && (!job->filter || !is_unsupported(p, worst)))
        gt_failure_settle(p->builder->arena,
                          gt_parts_add_program(p->builder->arena, job, NULL, NULL), worst->log);
}

static void deliver(project *p, projects all, gt_job *job)
{
    job->program = &p->tree->program;
    /* Without a GPU the tree is only built: even listing its tests may need a driver. */
    bool is_whole = job->cases.count || job->unit->settings->command.words.count;
    if (is_whole && p->failures.count)
        gt_failure_settle(p->builder->arena, job, claim_failure(p, NULL)->log);
    if (is_whole)
        return;
    job->is_split = true;
    if (cmake_of(job)->programs.count)
        add_programs(p, all, job);
    else
        add_tests(p, job);
}

static bool knows_its_programs(const project *p, projects all)
{
    GT_EACH(gt_job *const, job, p->tree->jobs) {
        GT_EACH(const gt_word, name, cmake_of(*job)->programs) {
            if (*name->text != '!' && !is_on_some_device(all, *job, name->text))
                return false;
        }
    }
    return true;
}

/* Settles the tree's jobs if building it would overwrite what another's tests run. */
static bool refuse_clash(const project *p, projects all)
{
    gt_arena *arena = p->builder->arena;
    GT_EACH(project *const, other, all) {
        const char *file = *other != p && (*other)->is_done
                               ? gt_cmake_outputs_clash(arena, p->tree, (*other)->tree)
                               : NULL;
        if (!file)
            continue;
        gt_cause cause = {GT_CAUSE_BUILD_FAILED,
                          gt_format(arena,
                                    "its build would overwrite %s, which the build for %s made",
                                    gt_path_relative(arena, p->builder->root, file),
                                    gt_device_kind_names[(*other)->tree->unit->kind]),
                          .hint = "have CMake put it in the build folder, have the tests name "
                                  "CMake targets, or run one --device at a time"};
        GT_EACH(gt_job *, job, p->tree->jobs) {
            if (!(*job)->cases.count)
                gt_job_settle(arena, *job, GT_ERROR, cause);
        }
        return true;
    }
    return false;
}

static void build_and_deliver(project *p, projects all)
{
    p->is_done = true;
    if (gt_supervisor_interrupted(p->builder->supervisor) || refuse_clash(p, all) || !build(p))
        return;
    GT_EACH(gt_job *, job, p->tree->jobs)
        deliver(p, all, *job);
    GT_EACH(gt_job *, job, p->tree->jobs) {
        if ((*job)->is_split && !(*job)->cases.count)
            add_unclaimed_failure(p, *job);
    }
    gt_tree_hand_over(p->builder, p->tree);
}

bool gt_cmake_build(const gt_tree_builder *builder, gt_trees trees, projects *all, bool is_last)
{
    if (!gt_cmake_configure(builder, &trees))
        return false;
    GT_EACH(gt_tree *, tree, trees) {
        gt_trees only = {tree, 1, 1};
        if (gt_cmake_outputs_must_stay(builder, *tree) && !gt_cmake_configure(builder, &only))
            return false;
        if (!only.count)
            continue;
        project *p = gt_arena_alloc(builder->arena, sizeof *p);
        *p = (project){.builder = builder, .tree = *tree};
        read_programs(p);
        GT_PUSH(builder->arena, all, p);
    }
    GT_EACH(project *, p, *all) {
        if (!(*p)->is_done && (is_last || knows_its_programs(*p, *all)))
            build_and_deliver(*p, *all);
    }
    return !builder->err->message;
}
