#include "build/build.h"

#include "base/path.h"
#include "base/text.h"
#include "build/cmake.h"
#include "build/commands.h"
#include "build/compile_database.h"
#include "build/failure.h"
#include "build/harness/log.h"
#include "build/in_copy.h"
#include "build/ninja_update.h"
#include "build/packages.h"
#include "build/programs.h"
#include "deps/digest.h"
#include "diagnose/compiler_log.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/thrust.h"
#include "protocol/check_shim.h"
#include "protocol/record_file.h"

#include <inttypes.h>
#include <string.h>

/* The program of one unit, which its jobs on several GPUs share. */
typedef struct {
    gt_program program;
    const gt_unit *unit;
    GT_LIST(gt_step *) steps;
    gt_harness_source harness;
    gt_cause problem; /* known before anything is compiled */
} product;

/* A job that has yet to be handed over. */
typedef struct {
    gt_job *job;
    const product *product; /* NULL if nothing is built for it */
} waiting_job;

typedef struct {
    gt_arena *arena;
    gt_supervisor *supervisor;
    const gt_machine *machine;
    const gt_build_options *options;
    const char *support_dir, *sim_compiler, *thrust_dir, *config_digest;
    gt_graph graph;
    gt_compilations compilations;
    gt_map packages;
    gt_tree_builder trees;
    gt_cmake_projects cmake_projects;
    GT_LIST(const product *) products;
    GT_LIST(waiting_job) waiting;
    gt_error *err;
} builder;

static uint64_t hash_all(uint64_t hash, gt_strings words)
{
    GT_EACH(const char *, word, words)
        hash = gt_hash(hash, *word);
    return hash;
}

/* Written only when its text changes, so that it is compiled only then. */
static const char *generate(builder *b, const char *name, const char *text)
{
    const char *dir = gt_format(b->arena, "%s/generated", b->options->dir);
    const char *path = gt_format(b->arena, "%s/%s", dir, name);
    return gt_fs_make_dirs(dir, b->err) && gt_fs_update(path, text, b->err) ? path : NULL;
}

static void add_package(builder *b, product *p, gt_recipe *recipe, const char *name)
{
    const gt_package *package =
        gt_package_find(b->arena, b->supervisor, &b->packages, name, p->program.is_bare);
    if (package->problem.id)
        p->problem = package->problem;
    gt_strings_add_all(b->arena, &recipe->cflags, package->cflags);
    gt_strings_add_all(b->arena, &recipe->libs, package->libs);
}

/* For one that the project may hold a copy of, or do without. Returns whether it is installed. */
static bool add_package_if_present(builder *b, product *p, gt_recipe *recipe, const char *name)
{
    const gt_package *package =
        gt_package_find(b->arena, b->supervisor, &b->packages, name, p->program.is_bare);
    if (package->problem.id)
        return false;
    add_package(b, p, recipe, name);
    GT_EACH(const char *const, flag, package->libs) {
        if (gt_text_starts_with(*flag, "-L/") && recipe->linker->has_rpath)
            gt_strings_add(b->arena, &recipe->libs,
                           gt_format(b->arena, "-Wl,-rpath,%s", *flag + 2));
    }
    return true;
}

static void add_gtest(builder *b, product *p, gt_recipe *recipe)
{
    if (!p->program.is_bare) {
        recipe->first_include_dir = gt_format(b->arena, "%s/frameworks/include", b->support_dir);
        GT_STRINGS_ADD(b->arena, &recipe->libs,
                       gt_linker_require(b->arena, recipe->linker, "gt_cases_attend"),
                       gt_format(b->arena, "%s/libgputest_cases.a", b->support_dir));
    }
    GT_EACH(const gt_word, source, p->unit->inputs->sources) {
        if (strcmp(gt_path_name(source->text), "gtest-all.cc") == 0)
            return;
    }
    if (add_package_if_present(b, p, recipe, "gtest_main"))
        add_package_if_present(b, p, recipe, "gmock");
    else if (!p->unit->settings->libs.count)
        add_package(b, p, recipe, "gtest_main");
}

static void add_catch2(builder *b, product *p, gt_recipe *recipe)
{
    /* Version 2 is only headers. Some systems add a library with its main(), which pkg-config does
     * not know of. */
    static const char version_2_main[] = "/usr/lib/libCatch2WithMain.a";
    if (!add_package_if_present(b, p, recipe, "catch2-with-main") &&
        add_package_if_present(b, p, recipe, "catch2") && gt_fs_is_file(version_2_main))
        gt_strings_add(b->arena, &recipe->libs, version_2_main);
}

/* Where the linker cannot send Check's calls to the shim, the preprocessor does. */
static void add_check_shim(builder *b, gt_recipe *recipe)
{
    static const char *const wrapped[] = {GT_CHECK_WRAPPED};
    for (size_t i = 0; i < GT_COUNT(wrapped); i++) {
        if (gt_system_is("linux"))
            gt_strings_add(b->arena, &recipe->libs,
                           gt_format(b->arena, "-Wl,--wrap=%s", wrapped[i]));
        else
            gt_strings_add(b->arena, &recipe->cflags,
                           gt_format(b->arena, "-D%s=__wrap_%s", wrapped[i], wrapped[i]));
    }
    gt_strings_add(b->arena, &recipe->libs,
                   gt_format(b->arena, "%s/libgputest_check.a", b->support_dir));
}

/* Windows has no common place for gcc's libraries, so there gputest carries Check. */
static void add_check(builder *b, product *p, gt_recipe *recipe)
{
    if (!p->program.is_bare)
        add_check_shim(b, recipe);
    if (p->program.is_bare || !gt_system_is("windows")) {
        add_package(b, p, recipe, "check >= 0.13");
        return;
    }
    gt_strings_add(b->arena, &recipe->cflags, gt_format(b->arena, "-I%s/check", b->support_dir));
    /* The archive has a clock_gettime that always says 0, so the real one is taken first. */
    GT_STRINGS_ADD(b->arena, &recipe->libs, "-uclock_gettime", "-lpthread",
                   gt_format(b->arena, "%s/check/libcheck.a", b->support_dir));
}

static void add_framework(builder *b, product *p, gt_recipe *recipe)
{
    const char *framework = gt_unit_framework(p->unit);
    if (strcmp(framework, "kernel") == 0) {
        GT_STRINGS_ADD(b->arena, &recipe->cflags, "-iquote.",
                       gt_format(b->arena, "-I%s/harness", b->support_dir));
        gt_strings_add(b->arena, &recipe->libs,
                       gt_format(b->arena, "%s/libgputest_harness.a", b->support_dir));
    } else if (strcmp(framework, "check") == 0) {
        add_check(b, p, recipe);
    } else if (strcmp(framework, "gtest") == 0) {
        add_gtest(b, p, recipe);
    } else if (strcmp(framework, "catch2") == 0) {
        add_catch2(b, p, recipe);
    }
}

static void add_step(builder *b, product *p, gt_tool_call call, const char *output,
                     const char *shown)
{
    gt_error err = {0};
    gt_step step = {output, call.inputs, gt_system_command_line(b->arena, call.argv, &err),
                    gt_format(b->arena, "%s for %s", shown, gt_device_kind_names[p->unit->kind]),
                    .headers = call.headers};
    if (!step.command)
        call.problem =
            (gt_cause){GT_CAUSE_BUILD_FAILED, .message = gt_arena_strdup(b->arena, err.message)};
    gt_error_clear(&err);
    if (call.problem.id && !p->problem.id)
        p->problem = call.problem;
    if (!p->problem.id)
        GT_PUSH(b->arena, &p->steps, gt_graph_add(b->arena, &b->graph, step));
}

/* An object's name is a hash of all its inputs, so targets that compile a file the same way share
 * one. */
static const char *add_object(builder *b, product *p, const gt_recipe *recipe, const char *source,
                              const char *shown)
{
    gt_tool_call call = gt_commands_compile(b->arena, recipe, source);
    uint64_t hash = gt_hash(hash_all(gt_hash(0, call.identity), call.argv), source);
    const char *name = gt_path_safe_name(b->arena, gt_path_stem(b->arena, source));
    const char *stem =
        gt_format(b->arena, "%s/objects/%s-%016" PRIx64, b->options->dir, name, hash);
    const char *object = gt_format(b->arena, "%s.%s", stem, p->program.is_bare ? "obj" : "o");

    /* If Ninja cannot learn its headers, it is never known to be up to date. */
    if (call.headers == GT_HEADERS_PRINTED && !b->machine->cl->names_headers)
        remove(object);
    gt_commands_name_files(b->arena, recipe, &call, source, object);
    gt_strings_add(b->arena, &call.inputs, source);
    if (!gt_map_get(&b->graph.by_output, object))
        GT_PUSH(b->arena, &b->compilations, (gt_compilation){source, object, call.argv});
    add_step(b, p, call, object, shown);
    if (recipe->coverage)
        gt_strings_add(b->arena, &p->program.notes, stem);
    return object;
}

/* gputest-nvcc adds its runtime by itself, out of Ninja's sight. */
static void add_sim_runtime(builder *b, gt_strings *inputs)
{
    const char *dir = gt_format(b->arena, "%s/sim/lib64", b->support_dir);
    gt_strings names = gt_fs_list(b->arena, dir);
    GT_EACH(const char *, name, names)
        gt_strings_add(b->arena, inputs, gt_format(b->arena, "%s/%s", dir, *name));
}

static void add_link(builder *b, product *p, const gt_recipe *recipe, gt_strings objects)
{
    const gt_unit *unit = p->unit;
    p->program.path = gt_program_path(b->arena, b->options->dir, unit);
    p->program.objects = objects;
    gt_tool_call call = gt_commands_link(b->arena, recipe, objects, p->program.path);
    gt_strings_add_all(b->arena, &call.inputs, objects);
    if (unit->kind == GT_SIM)
        add_sim_runtime(b, &call.inputs);
    add_step(b, p, call, p->program.path, gt_program_name(b->arena, unit));
    if (!p->problem.id)
        p->steps.items[p->steps.count - 1]->is_link = true;
}

/* Devices with one tolerance share the generated files, and so may share their objects. */
static bool add_suite(builder *b, product *p, const gt_recipe *recipe, gt_strings *objects)
{
    const gt_inputs *inputs = p->unit->inputs;
    p->harness = gt_harness_generate(b->arena, p->unit);
    const char *stem = gt_format(b->arena, "%s-%08" PRIx32, gt_program_name(b->arena, p->unit),
                                 (uint32_t)p->harness.device_hash);
    const char *source = generate(b, gt_format(b->arena, "%s.cu", stem), p->harness.text);
    if (source)
        gt_strings_add(b->arena, objects, add_object(b, p, recipe, source, inputs->suite_source));
    if (!source || !p->harness.reference)
        return source != NULL;
    const char *name =
        gt_format(b->arena, "%s-reference%s", stem, gt_path_extension(inputs->reference_source));
    source = generate(b, name, p->harness.reference);
    if (source)
        gt_strings_add(b->arena, objects,
                       add_object(b, p, recipe, source, inputs->reference_source));
    return source != NULL;
}

static bool write_places(builder *b, const product *p)
{
    return gt_fs_make_dirs(gt_path_dir(b->arena, p->program.path), b->err) &&
           gt_fs_update(gt_format(b->arena, "%s" GT_PLACES_SUFFIX, p->program.path),
                        p->harness.places, b->err);
}

static bool add_steps(builder *b, product *p)
{
    const gt_unit *unit = p->unit;
    p->program.is_bare = gt_commands_use_cl(b->machine, unit);
    p->program.uncounted = p->program.is_bare && b->options->coverage ? GT_CL_COUNTS_NOTHING : NULL;
    gt_recipe recipe = {
        b->machine,      unit,           gt_linker_of(gt_system_os()),
        b->sim_compiler, b->support_dir, .coverage = b->options->coverage && !p->program.is_bare};
    recipe.thrust_dir = unit->kind == GT_SIM ? b->thrust_dir : NULL;
    add_framework(b, p, &recipe);
    GT_EACH(const gt_word, name, unit->settings->packages)
        add_package(b, p, &recipe, name->text);
    if (p->problem.id)
        return true;

    const char *defines = gt_nvcc_defines_header(b->arena, unit->inputs->defines);
    if (defines) {
        const char *name = gt_format(b->arena, "defines-%016" PRIx64 ".h", gt_hash(0, defines));
        recipe.defines_header = generate(b, name, defines);
        if (!recipe.defines_header)
            return false;
    }
    gt_strings objects = {0};
    if (unit->target->suite && !add_suite(b, p, &recipe, &objects))
        return false;
    GT_EACH(const gt_word, source, unit->inputs->sources)
        gt_strings_add(b->arena, &objects, add_object(b, p, &recipe, source->text, source->text));
    add_link(b, p, &recipe, objects);
    return !unit->target->suite || write_places(b, p);
}

/* A real error takes priority over a feature that the simulator lacks. */
static const char *failure_log(builder *b, const product *p)
{
    const char *unsupported = NULL;
    gt_strings errors = {0};
    GT_EACH(gt_step *const, step, p->steps) {
        const char *log = (*step)->failure;
        if (log && !gt_diagnose_unsupported(b->arena, log).id)
            gt_strings_add(b->arena, &errors, log);
        else if (!unsupported)
            unsupported = log;
    }
    const char *log = errors.count ? gt_strings_join(b->arena, errors, "") : unsupported;
    return log ? gt_harness_translate(b->arena, p->harness.pieces, log) : NULL;
}

static void deliver(builder *b, gt_job *job, const product *p, gt_cause ninja_problem)
{
    gt_cause problem = p->problem.id ? p->problem : ninja_problem;
    const char *log = problem.id ? NULL : failure_log(b, p);
    if (problem.id)
        gt_job_settle(b->arena, job, GT_ERROR, problem);
    else if (log)
        gt_failure_settle(b->arena, job, log);
    else
        job->program = &p->program;
}

static bool is_settled(const product *p)
{
    return p->problem.id || p->steps.items[p->steps.count - 1]->is_made;
}

static void hand_over(builder *b, const waiting_job *w, gt_cause ninja_problem)
{
    if (w->product)
        deliver(b, w->job, w->product, ninja_problem);
    gt_handover_add(b->arena, b->options->handover, w->job);
}

static void hand_over_ready_jobs(void *context)
{
    builder *b = context;
    unsigned unfinished = 0;
    uint32_t left = 0;
    GT_EACH(const product *, p, b->products)
        unfinished |= is_settled(*p) ? 0 : GT_DEVICE_BIT((*p)->unit->kind);
    GT_EACH(const waiting_job, w, b->waiting) {
        if ((w->product && !is_settled(w->product)) || (w->job->reaches & unfinished))
            b->waiting.items[left++] = *w;
        else
            hand_over(b, w, (gt_cause){0});
    }
    b->waiting.count = left;
    gt_handover_flush(b->options->handover);
}

/* Builds for a GPU take by far the longest, so they come after all the others. */
enum { QUICK, FOR_GPU, STAGES };
static int stage_of(const gt_unit *unit)
{
    return unit->kind == GT_CUDA || unit->kind == GT_HIDDEN ? FOR_GPU : QUICK;
}

static bool has_own_build_in(const gt_job *job, int stage)
{
    return job->wants_build && !job->unit->inputs && stage_of(job->unit) == stage;
}

static bool run_own_builds(builder *b, gt_plan *plan, int stage)
{
    gt_tree_builder *trees = &b->trees;
    gt_trees cmake = {0}, copies = {0};
    if (gt_supervisor_interrupted(b->supervisor))
        return true;
    GT_EACH(gt_job, job, plan->jobs) {
        if (!has_own_build_in(job, stage))
            continue;
        trees->root = trees->root ? trees->root : gt_fs_real_path(b->arena, ".");
        gt_trees_add(trees, gt_unit_is_cmake(job->unit) ? &cmake : &copies, job);
    }
    return !trees->root || (gt_cmake_build(trees, cmake, &b->cmake_projects, stage == FOR_GPU) &&
                            gt_in_copy_build(trees, copies));
}

/* Whether one of the projects' own quick builds would have to wait for nvcc, if Ninja made all of
 * the graph at once. If so, `quick` gets the programs that Ninja should make before those. */
static bool must_split_graph(const builder *b, const gt_plan *plan, gt_strings *quick)
{
    bool has_own = false, has_slow = false;
    GT_EACH(const gt_job, job, plan->jobs)
        has_own |= has_own_build_in(job, QUICK);
    GT_EACH(const product *const, p, b->products) {
        if (!(*p)->problem.id && stage_of((*p)->unit) == QUICK)
            gt_strings_add(b->arena, quick, (*p)->program.path);
        has_slow |= !is_settled(*p) && stage_of((*p)->unit) == FOR_GPU;
    }
    return has_own && has_slow;
}

static const char *digest_config(gt_arena *arena, const gt_config *config)
{
    uint64_t digest = 0;
    GT_EACH(const char *const, path, config->files)
        digest = gt_hash(digest ^ gt_digest_bytes(*path), *path);
    return gt_format(arena, "%016" PRIx64, digest);
}

/* Returns NULL on failure. */
static const product *add_product(builder *b, const gt_unit *unit)
{
    product *p = gt_arena_alloc(b->arena, sizeof *p);
    p->unit = unit;
    GT_PUSH(b->arena, &b->products, p);
    return add_steps(b, p) ? p : NULL;
}

/* All but those with a build of their own. */
static bool add_jobs(builder *b, const gt_plan *plan, int stage)
{
    const product *last = NULL;
    GT_EACH(gt_job, job, plan->jobs) {
        if (stage_of(job->unit) != stage || (job->wants_build && !job->unit->inputs))
            continue;
        if (job->wants_build && (!last || last->unit != job->unit) &&
            !(last = add_product(b, job->unit)))
            return false;
        GT_PUSH(b->arena, &b->waiting, (waiting_job){job, job->wants_build ? last : NULL});
    }
    return true;
}

static bool make_graph(builder *b, const gt_plan *plan)
{
    gt_units unselected = {0};
    if (!gt_programs_prepare(b->arena, plan, b->options, b->config_digest, &unselected, b->err))
        return false;
    for (int stage = 0; stage < STAGES; stage++) {
        if (!add_jobs(b, plan, stage))
            return false;
    }
    GT_EACH(const gt_unit *, unit, unselected) {
        if (!add_product(b, *unit))
            return false;
    }
    return gt_compile_database_update(b->arena, b->options->dir, b->compilations, b->err);
}

bool gt_build(gt_arena *arena, gt_supervisor *supervisor, gt_plan *plan,
              const gt_build_options *options, gt_error *err)
{
    builder b = {arena,     supervisor, plan->machine, options, gt_system_support_dir(arena),
                 .err = err};
    b.thrust_dir = gt_thrust_include_dir(arena);
    b.sim_compiler = gt_sim_compiler(arena);
    b.config_digest = digest_config(arena, plan->config);
    b.graph.on_made = options->handover ? hand_over_ready_jobs : NULL;
    b.graph.context = &b;
    if (!make_graph(&b, plan))
        return false;

    b.trees = (gt_tree_builder){arena,          supervisor,      plan, options, NULL, b.support_dir,
                                b.sim_compiler, b.config_digest, err};
    gt_ninja_updater *ninja = gt_ninja_updater_open(arena, supervisor, &b.graph, options, err);
    if (!ninja)
        return false;
    gt_strings quick = {0};
    bool is_split = must_split_graph(&b, plan, &quick);
    if (is_split) {
        gt_ninja_update_some(ninja, quick);
        if (!gt_supervisor_interrupted(supervisor))
            hand_over_ready_jobs(&b);
        if (!run_own_builds(&b, plan, QUICK))
            return false;
        gt_handover_flush(options->handover);
    }
    gt_cause ninja_problem = gt_ninja_update_all(ninja);
    for (uint32_t i = 0; i < b.waiting.count && !gt_supervisor_interrupted(supervisor); i++)
        hand_over(&b, &b.waiting.items[i], ninja_problem);
    return (is_split || run_own_builds(&b, plan, QUICK)) && run_own_builds(&b, plan, FOR_GPU);
}
