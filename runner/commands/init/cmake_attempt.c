#include "init/cmake_attempt.h"

#include "base/path.h"
#include "base/text.h"
#include "build/cmake_tests.h"
#include "init/linkage.h"
#include "init/names.h"
#include "init/work_dir.h"
#include "platform/fs.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_tryout *tryout;
    const gt_scan *scan;
    gt_cmake_attempt *attempt;
} reader;

static bool read_trace_line(void *context, char *line, size_t length)
{
    const reader *r = context;
    (void)length;
    /* Most lines are from CMake's own modules, and are not worth parsing. */
    if (strstr(line, gt_path_name(gt_tryout_scratch(r->tryout))))
        gt_cmake_variables_trace(r->arena, &r->attempt->variables, gt_tryout_root(r->tryout), line);
    return true;
}

static bool has_cuda_itself(gt_arena *arena, const gt_cmake_target *target)
{
    bool found = target->compiles_cuda;
    /* find_package(CUDA) compiles them with commands of its own. */
    GT_EACH(const char *const, source, target->sources)
        found |= gt_text_ends_with(*source, ".cu") || gt_text_ends_with(*source, ".cu.o");
    GT_EACH(const char *const, library, target->libraries)
        found |= gt_name_is_cuda_library(arena, *library);
    return found;
}

/* The names of the targets that use CUDA, or need one that does. */
static gt_map find_cuda_users(gt_arena *arena, gt_cmake_targets targets)
{
    gt_map users = {0};
    GT_EACH(const gt_cmake_target, target, targets) {
        if (has_cuda_itself(arena, target))
            gt_map_put(arena, &users, target->name, target);
    }
    for (size_t known = 0; known != users.count;) {
        known = users.count;
        GT_EACH(const gt_cmake_target, target, targets) {
            GT_EACH(const char *const, need, target->needs) {
                if (gt_map_get(&users, *need))
                    gt_map_put(arena, &users, target->name, target);
            }
        }
    }
    return users;
}

static const char *framework_of(gt_linkage linkage, const gt_cmake_executable *program)
{
    const char *framework = gt_linkage_framework(linkage);
    GT_EACH(const char *const, library, program->target->libraries) {
        if (strstr(*library, "gtest_main") || strstr(*library, "gmock_main"))
            framework = "gtest";
    }
    return framework;
}

/* Ninja's graph of the custom targets that come before the program, or "". */
static const char *custom_steps(const reader *r, const gt_cmake_target *program)
{
    gt_strings argv = {0};
    GT_STRINGS_ADD(r->arena, &argv, "ninja", "-t", "graph");
    uint32_t fixed = argv.count;
    GT_EACH(const gt_cmake_target, other, r->attempt->targets) {
        if (strcmp(other->type, "UTILITY") == 0 && gt_strings_contain(program->needs, other->name))
            gt_strings_add(r->arena, &argv, other->name);
    }
    return argv.count > fixed ? gt_tryout_run(r->tryout, GT_CPU, r->attempt->tried.dir, argv).log
                              : "";
}

static void read_programs(const reader *r)
{
    gt_cmake_attempt *attempt = r->attempt;
    const char *root = gt_tryout_root(r->tryout);
    attempt->targets = gt_cmake_targets_read(r->arena, attempt->tried.dir);
    gt_map cuda_users = find_cuda_users(r->arena, attempt->targets);
    attempt->cuda_targets = (uint32_t)cuda_users.count;
    gt_resolver resolver = {.arena = r->arena, .scan = r->scan};
    GT_EACH(const gt_cmake_target, target, attempt->targets) {
        if (!target->path || strcmp(target->type, "EXECUTABLE") != 0)
            continue;
        const char *file =
            gt_path_inside(root, gt_path_join(r->arena, target->dir, "CMakeLists.txt"));
        gt_cmake_executable program = {target,
                                       .is_own = file && gt_strings_contain(r->scan->files, file),
                                       .uses_cuda = gt_map_get(&cuda_users, target->name) != NULL};
        GT_EACH(const char *const, path, target->sources) {
            const char *inside = gt_path_inside(root, *path);
            const gt_source *source = inside ? gt_map_get(&r->scan->by_path, inside) : NULL;
            if (source)
                GT_PUSH(r->arena, &program.sources, source);
        }
        gt_linkage linkage = gt_resolver_link(&resolver, program.sources, true);
        program.framework = framework_of(linkage, &program);
        program.work_dir = gt_work_dir_find(r->arena, root, attempt->tried.dir, target, linkage,
                                            custom_steps(r, target));
        GT_PUSH(r->arena, &attempt->programs, program);
    }
}

static const char *list_tests(void *context)
{
    const reader *r = context;
    gt_strings argv = {0};
    GT_STRINGS_ADD(r->arena, &argv, "ctest", "--show-only=json-v1");
    gt_tool_result listed = gt_tryout_run(r->tryout, GT_CPU, r->attempt->tried.dir, argv);
    return listed.problem.id ? NULL : listed.log;
}

static void read_tests(reader *r)
{
    gt_cmake_attempt *attempt = r->attempt;
    attempt->tests = gt_cmake_tests_before_build(r->arena, gt_tryout_scratch(r->tryout),
                                                 attempt->targets, list_tests, r);
    GT_EACH(gt_ctest *const, test, attempt->tests) {
        const char *dir = (*test)->dir ? (*test)->dir : attempt->tried.dir;
        GT_EACH(gt_cmake_executable, program, attempt->programs)
            program->is_run |= gt_cmake_test_stands_for(*test, program->target);
        GT_EACH(const char *const, word, (*test)->command) {
            gt_cmake_executable *program =
                gt_cmake_program_at(attempt, gt_path_join(r->arena, dir, *word));
            if (program)
                program->is_run = true;
        }
    }
}

const gt_cmake_attempt *gt_cmake_try(gt_arena *arena, gt_tryout *tryout, const gt_scan *scan,
                                     const char *source, gt_device_kind kind, gt_strings args)
{
    gt_cmake_attempt *attempt = gt_arena_alloc(arena, sizeof *attempt);
    reader r = {arena, tryout, scan, attempt};
    const char *scratch = gt_tryout_scratch(tryout), *trace = gt_path_join(arena, scratch, "trace");
    gt_strings all = {0};
    /* Each attempt has a new tree, but nothing need be downloaded twice. */
    GT_STRINGS_ADD(arena, &all, "--trace-format=json-v1",
                   gt_format(arena, "--trace-redirect=%s", trace),
                   gt_format(arena, "-DFETCHCONTENT_BASE_DIR=%s/downloads", scratch));
    gt_strings_add_all(arena, &all, args);
    remove(trace);
    *attempt =
        (gt_cmake_attempt){kind, args, .tried = gt_tryout_configure(tryout, kind, source, all)};

    gt_fs_each_line(trace, read_trace_line, &r);
    const char *cache =
        gt_fs_read_text(arena, gt_path_join(arena, attempt->tried.dir, "CMakeCache.txt"));
    gt_cmake_variables_cache(arena, &attempt->variables, cache ? cache : "");
    const gt_cmake_variable *name = gt_map_get(&attempt->variables.by_name, "CMAKE_PROJECT_NAME");
    attempt->name = name ? name->value : NULL;
    if (gt_cmake_configured(attempt)) {
        read_programs(&r);
        read_tests(&r);
    }
    return attempt;
}

bool gt_cmake_configured(const gt_cmake_attempt *attempt)
{
    return !attempt->tried.problem.id;
}

gt_cmake_executable *gt_cmake_program_at(const gt_cmake_attempt *attempt, const char *path)
{
    GT_EACH(gt_cmake_executable, program, attempt->programs) {
        if (gt_path_equal(program->target->path, path))
            return program;
    }
    return NULL;
}

bool gt_cmake_looks_like_test(const gt_cmake_executable *program)
{
    return program->is_own &&
           (program->framework || gt_source_list_is_test(program->sources, program->target->name));
}
