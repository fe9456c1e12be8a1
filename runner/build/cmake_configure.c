#include "build/cmake_configure.h"

#include "base/path.h"
#include "base/text.h"
#include "build/cmake_outputs.h"
#include "build/cmake_programs.h"
#include "build/commands.h"
#include "build/msvc.h"
#include "build/wrappers.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"

#include <string.h>

/* Each value ends up inside a generator expression. */
static void put_list(gt_buffer *out, const char *name, gt_strings values)
{
    gt_buffer_printf(out, "set(%s", name);
    GT_EACH(const char *, value, values) {
        gt_buffer_puts(out, " \"");
        for (const char *c = *value; *c; c++) {
            const char *expression = *c == '>' ? "ANGLE-R" : *c == ',' ? "COMMA" : NULL;
            if (expression)
                gt_buffer_printf(out, "$<%s>", expression);
            else
                gt_buffer_printf(out, "%s%c", strchr("\\\"$;", *c) ? "\\" : "", *c);
        }
        gt_buffer_putc(out, '"');
    }
    gt_buffer_puts(out, ")\n");
}

static void put_path(gt_buffer *out, const char *command, const char *path)
{
    gt_buffer_printf(out, "%s[=====[%s]=====])\n", command, path);
}

/* One word for each, since CMake drops an option that comes twice. */
static void add_for_host(gt_arena *arena, gt_strings *to, gt_strings flags)
{
    GT_EACH(const char *, flag, flags) {
        if (!gt_text_starts_with(*flag, "-std=") && !strstr(*flag, "pedantic"))
            gt_strings_add(arena, to,
                           gt_format(arena, "-Xcompiler=%s", gt_nvcc_for_host(arena, *flag)));
    }
}

static void add_as_one(gt_arena *arena, gt_strings *to, gt_strings words)
{
    gt_buffer line = {0};
    GT_EACH(const char *, word, words) {
        gt_buffer_puts(&line, line.length ? " " : "SHELL:");
        gt_text_quote_shell(&line, *word);
    }
    if (line.length)
        gt_strings_add(arena, to, gt_buffer_finish(&line, arena));
}

static gt_strings architectures(gt_arena *arena, const gt_tree *tree)
{
    gt_strings names = {0};
    GT_EACH(const char *const, arch, tree->adds.archs)
        gt_strings_add(arena, &names,
                       gt_text_starts_with(*arch, "compute_")
                           ? gt_format(arena, "%s-virtual", *arch + strlen("compute_"))
                           : *arch);
    return names;
}

typedef struct {
    gt_strings c, cxx, cuda, link;
} flags;

static flags flags_for_gcc(const gt_tree_builder *builder, const gt_additions *adds)
{
    gt_arena *arena = builder->arena;
    flags to = {0};
    /* CMake names sources by absolute paths, so the flags that clang has will do for gcc. */
    if (adds->coverage) {
        to.c = gt_tree_coverage_flags(builder, false, true);
        to.cxx = gt_tree_coverage_flags(builder, true, true);
    }
    GT_EACH(const char *const, flag, adds->host_flags) {
        if (**flag == '/' && gt_system_is("windows"))
            continue;
        bool is_standard = gt_text_starts_with(*flag, "-std="), is_cxx = strstr(*flag, "++");
        if (!is_standard || is_cxx)
            gt_strings_add(arena, &to.cxx, *flag);
        if (!is_standard || !is_cxx)
            gt_strings_add(arena, &to.c, *flag);
    }
    add_for_host(arena, &to.cuda, to.cxx);
    add_as_one(arena, &to.cuda, adds->cuda_flags);
    if (adds->header) {
        gt_strings include = {(const char *[]){"-include", adds->header}, 2, 2};
        add_as_one(arena, &to.c, include);
        add_as_one(arena, &to.cxx, include);
        add_as_one(arena, &to.cuda, include);
    }
    gt_strings_add_all(arena, &to.link, adds->link_flags);
    GT_EACH(const char *const, flag, adds->host_flags) {
        if (gt_text_starts_with(*flag, "-f") || strcmp(*flag, "-pthread") == 0)
            gt_strings_add(arena, &to.link, *flag);
    }
    return to;
}

static flags flags_for_cl(gt_arena *arena, const gt_additions *adds)
{
    flags to = {0};
    GT_EACH(const char *const, flag, adds->host_flags) {
        const char *c = gt_msvc_flag(arena, *flag, GT_C), *cxx = gt_msvc_flag(arena, *flag, GT_CXX);
        if (c && *c)
            gt_strings_add(arena, &to.c, c);
        if (cxx && *cxx)
            gt_strings_add(arena, &to.cxx, cxx);
        if (cxx && *cxx && !gt_text_starts_with(cxx, "/std:"))
            gt_strings_add(arena, &to.cuda,
                           gt_format(arena, "-Xcompiler=%s", gt_msvc_through_nvcc(arena, cxx)));
    }
    add_as_one(arena, &to.cuda, adds->cuda_flags);
    if (adds->header) {
        gt_strings_add(arena, &to.c, gt_format(arena, "/FI%s", adds->header));
        gt_strings_add(arena, &to.cxx, gt_format(arena, "/FI%s", adds->header));
        add_as_one(arena, &to.cuda, (gt_strings){(const char *[]){"-include", adds->header}, 2, 2});
    }
    return to;
}

static const char *project_script(const gt_tree_builder *builder, const gt_tree *tree)
{
    gt_arena *arena = builder->arena;
    const gt_additions *adds = &tree->adds;
    flags all = gt_commands_use_cl(builder->plan->machine, tree->unit)
                    ? flags_for_cl(arena, adds)
                    : flags_for_gcc(builder, adds);
    gt_buffer out = {0};
    gt_buffer_puts(&out, "# Written by gputest.\ninclude_guard(GLOBAL)\n");
    put_list(&out, "GPUTEST_DEFINES", adds->defines);
    put_list(&out, "GPUTEST_INCLUDE_DIRS", adds->include_dirs);
    put_list(&out, "GPUTEST_C_FLAGS", all.c);
    put_list(&out, "GPUTEST_CXX_FLAGS", all.cxx);
    put_list(&out, "GPUTEST_CUDA_FLAGS", all.cuda);
    put_list(&out, "GPUTEST_LINK_FLAGS", all.link);
    put_list(&out, "GPUTEST_PROGRAM_FLAGS", adds->program_flags);
    put_list(&out, "GPUTEST_ARCHITECTURES", architectures(arena, tree));
    if (tree->unit->kind == GT_SIM)
        put_path(&out, "set(GPUTEST_SIMULATOR ", gt_format(arena, "%s/sim", builder->support_dir));
    const char *outputs = gt_cmake_outputs_folder(arena, tree);
    if (outputs)
        put_path(&out, "set(GPUTEST_OUTPUTS ", outputs);
    put_path(&out, "include(", gt_format(arena, "%s/builds/project.cmake", builder->support_dir));
    return gt_buffer_finish(&out, arena);
}

/* It runs before project(), and so overrules a project that names NVIDIA's compiler itself. */
static const char *early_script(const gt_tree_builder *builder, const gt_tree *tree)
{
    gt_buffer out = {0};
    gt_buffer_puts(&out, "# Written by gputest.\ninclude_guard(GLOBAL)\n");
    if (tree->unit->kind == GT_SIM)
        put_path(&out, "set(CMAKE_CUDA_COMPILER ", builder->sim_compiler);
    gt_buffer_puts(&out, "if(CMAKE_CUDA_ARCHITECTURES STREQUAL \"native\")\n");
    put_list(&out, "CMAKE_CUDA_ARCHITECTURES", architectures(builder->arena, tree));
    gt_buffer_puts(&out, "endif()\n");
    return gt_buffer_finish(&out, builder->arena);
}

static void define(gt_arena *arena, gt_strings *argv, const char *name, const char *value)
{
    gt_strings_add(arena, argv, gt_format(arena, "-D%s=%s", name, value));
}

static bool add_script(const gt_tree_builder *builder, const gt_tree *tree, gt_strings *argv,
                       const char *variable, const char *text)
{
    const char *path = gt_format(builder->arena, "%s/%s.cmake", tree->tools, variable);
    define(builder->arena, argv, variable, path);
    return gt_fs_update(path, text, builder->err);
}

static bool add_sim_toolkit(const gt_tree_builder *builder, const gt_tree *tree, gt_strings *argv)
{
    gt_arena *arena = builder->arena;
    /* find_package(CUDA) calls nvcc by commands of its own, which only a wrapper can add to. */
    const char *toolkit = gt_wrappers_write(builder, tree, false);
    if (!toolkit)
        return false;
    define(arena, argv, "CUDA_TOOLKIT_ROOT_DIR", toolkit);
    define(arena, argv, "CUDAToolkit_ROOT", gt_format(arena, "%s/sim", builder->support_dir));
    define(arena, argv, "CMAKE_CUDA_COMPILER", builder->sim_compiler);
    define(arena, argv, "CMAKE_CUDA_HOST_COMPILER", builder->plan->machine->cxx->path);
    /* Each static copy of the runtime would simulate its own separate GPU. */
    define(arena, argv, "CMAKE_CUDA_RUNTIME_LIBRARY", "Shared");
    define(arena, argv, "CUDA_USE_STATIC_CUDA_RUNTIME", "OFF");
    return true;
}

static bool add_toolkit(const gt_tree_builder *builder, gt_tree *tree, gt_strings *argv)
{
    gt_arena *arena = builder->arena;
    if (tree->unit->kind == GT_CPU) {
        define(arena, argv, "CMAKE_CUDA_COMPILER", "NOTFOUND");
        /* enable_language(CUDA) would search again, and find any nvcc that is installed. */
        gt_env_set(arena, &tree->env, "CUDACXX", "no-nvcc-for-cpu");
        define(arena, argv, "CMAKE_DISABLE_FIND_PACKAGE_CUDA", "ON");
        define(arena, argv, "CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit", "ON");
        return true;
    }
    define(arena, argv, "CMAKE_CUDA_ARCHITECTURES",
           gt_strings_join(arena, architectures(arena, tree), ";"));
    if (tree->unit->kind == GT_SIM)
        return add_sim_toolkit(builder, tree, argv);
    const gt_compiler *nvcc = builder->plan->machine->nvcc;
    define(arena, argv, "CMAKE_CUDA_COMPILER", nvcc->path);
    for (uint32_t i = 0; i + 1 < nvcc->command.count; i++) {
        if (strcmp(nvcc->command.items[i], "-ccbin") == 0)
            define(arena, argv, "CMAKE_CUDA_HOST_COMPILER", nvcc->command.items[i + 1]);
    }
    gt_env_set(arena, &tree->env, "CUDA_BIN_PATH", gt_path_dir(arena, nvcc->path));
    return true;
}

/* On Windows CMake might choose another compiler than gputest has. */
static void name_compilers(const gt_tree_builder *builder, gt_tree *tree)
{
    for (int is_cxx = 0; gt_system_is("windows") && is_cxx < 2; is_cxx++) {
        const char *variable = is_cxx ? "CXX" : "CC";
        const gt_compiler *host = gt_machine_host(builder->plan->machine, tree->unit->kind, is_cxx);
        if (host->path && (host->kind == GT_MSVC || !gt_env_get(tree->env, variable)))
            gt_env_set(builder->arena, &tree->env, variable, host->path);
    }
}

/* Settles the tree's jobs if cl cannot take their flags. */
static bool refuse_flags(const gt_tree_builder *builder, const gt_tree *tree)
{
    GT_EACH(const char *const, flag, tree->adds.host_flags) {
        if (!gt_commands_use_cl(builder->plan->machine, tree->unit) ||
            (gt_msvc_flag(builder->arena, *flag, GT_C) &&
             gt_msvc_flag(builder->arena, *flag, GT_CXX)))
            continue;
        GT_EACH(gt_job *const, job, tree->jobs)
            gt_job_settle(builder->arena, *job, GT_ERROR,
                          gt_msvc_refuse(builder->arena, (gt_word){.text = *flag}));
        return true;
    }
    return false;
}

/* The target's own arguments come last, and so win. */
bool gt_cmake_command(const gt_tree_builder *builder, gt_tree *tree, gt_strings *argv)
{
    gt_arena *arena = builder->arena;
    gt_env_set(arena, &tree->env, "CMAKE_GENERATOR", "Ninja");
    name_compilers(builder, tree);
    GT_STRINGS_ADD(
        arena, argv, "cmake", "--no-warn-unused-cli", "-B", tree->program.tree,
        /* gputest configures again itself, and without the old cache. */
        "-DCMAKE_SUPPRESS_REGENERATION=ON",
        /* These would run the test programs during the build, which may need a driver. */
        "-DCMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE=PRE_TEST",
        "-DCMAKE_CATCH_DISCOVER_TESTS_DISCOVERY_MODE=PRE_TEST");
    if (!add_toolkit(builder, tree, argv) || !gt_wrappers_add_smi(builder, tree, &tree->env) ||
        !add_script(builder, tree, argv, "CMAKE_PROJECT_INCLUDE", project_script(builder, tree)) ||
        !add_script(builder, tree, argv, "CMAKE_PROJECT_INCLUDE_BEFORE",
                    early_script(builder, tree)))
        return false;
    gt_strings_add_all(arena, argv, tree->command);
    return true;
}

/* Ninja reuses an object only if its log has the same command line. */
static bool outlasts_configuration(const char *path)
{
    if (gt_text_matches("_deps/*-subbuild/*", path))
        return false;
    return gt_text_matches("*CMakeFiles/*.dir/*", path) || gt_text_starts_with(path, ".ninja_");
}

/* Nothing has changed that would make FetchContent download anything else. */
static bool outlasts_same_configuration(const char *path)
{
    return gt_text_matches("_deps/*-subbuild/*", path) || gt_text_matches("_deps/*-src/*", path) ||
           outlasts_configuration(path);
}

static const char *mark_of(gt_arena *arena, const gt_tree *tree)
{
    return gt_format(arena, "%s/configured", tree->tools);
}

static bool keeps_nothing(const char *path)
{
    (void)path;
    return false;
}

/* Returns whether the tree's configuration still holds. If not, it is removed: CMake's cache would
 * keep old options and search results, and the tree old generated files. */
static bool check_configuration(const gt_tree_builder *builder, gt_tree *tree, const char *mark)
{
    gt_arena *arena = builder->arena;
    gt_tree_open_deps(builder, tree);
    gt_deps_state state = gt_deps_prune(tree->deps);
    /* With make, a missing file need not be the target of the recipe that writes it. */
    if (!gt_tree_has_ninja(arena, tree) && (state != GT_DEPS_VALID || tree->deps->removed.count))
        state = GT_DEPS_UNKNOWN;
    bool is_same =
        state == GT_DEPS_VALID && gt_text_equal(gt_fs_read_text(arena, mark_of(arena, tree)), mark);
    /* Without a trace, nothing tells what configuring, linking and custom commands have read. */
    if (is_same && tree->deps->log.is_traced)
        return true;
    remove(mark_of(arena, tree));
    gt_deps_restart(tree->deps, is_same                    ? outlasts_same_configuration
                                : state == GT_DEPS_UNKNOWN ? keeps_nothing
                                                           : outlasts_configuration);
    if (state == GT_DEPS_UNKNOWN)
        gt_deps_reset(tree->deps);
    return false;
}

/* Of the objects that were kept, removes those that were made from files that are now different. */
static void prune_objects(gt_arena *arena, gt_tree *tree)
{
    if (tree->deps->log.steps.count > 1 && gt_deps_prune(tree->deps) == GT_DEPS_UNKNOWN)
        remove(gt_format(arena, "%s/.ninja_log", tree->program.tree));
}

/* Moves each tree to `ready` or to `again`, or settles its jobs. */
static bool configure(const gt_tree_builder *builder, gt_trees trees, gt_trees *ready,
                      gt_trees *again)
{
    gt_arena *arena = builder->arena;
    gt_execs batch = {0};
    gt_trees due = {0};
    gt_strings marks = {0};
    GT_EACH(gt_tree *, each, trees) {
        gt_tree *tree = *each;
        gt_strings argv = {0};
        if (refuse_flags(builder, tree))
            continue;
        if (!gt_tree_open(builder, tree) || !gt_cmake_command(builder, tree, &argv))
            return false;
        /* The YAML files say which programs belong in the tree. */
        const char *mark =
            gt_format(arena, "%s\n%s", builder->config_digest, gt_strings_join(arena, argv, "\n"));
        if (check_configuration(builder, tree, mark)) {
            GT_PUSH(arena, ready, tree);
            continue;
        }
        if (!gt_cmake_programs_ask(arena, tree->program.tree, builder->err))
            return false;
        gt_strings_add(arena, &marks, mark);
        gt_tree_add_tool(builder, tree, &batch, argv, "configure.log")->options.dir = builder->root;
        GT_PUSH(arena, &due, tree);
    }
    if (due.count)
        gt_tree_announce(builder, due.items[0], "configuring");
    gt_tree_run_traced(builder, due.items, batch, NULL);
    for (uint32_t i = 0; i < due.count; i++) {
        gt_tree *tree = due.items[i];
        if (tree->is_suspect && again) {
            GT_PUSH(arena, again, tree);
        } else if (!batch.items[i]->ok) {
            gt_tree_fail(builder, tree, batch.items[i]);
        } else {
            prune_objects(arena, tree);
            if (!gt_fs_update(mark_of(arena, tree), marks.items[i], builder->err))
                return false;
            GT_PUSH(arena, ready, tree);
        }
    }
    return true;
}

bool gt_cmake_configure(const gt_tree_builder *builder, gt_trees *trees)
{
    gt_trees ready = {0}, again = {0};
    bool ok = configure(builder, *trees, &ready, &again) && configure(builder, again, &ready, NULL);
    *trees = ready;
    return ok;
}
