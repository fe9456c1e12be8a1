/* The targets of a CMake project. */
#include "base/path.h"
#include "base/text.h"
#include "init/cmake_options.h"
#include "init/draft.h"
#include "init/names.h"

#include <string.h>

typedef struct {
    const char *name, *framework;
    gt_source_list sources;
    bool is_test;
    bool is_cuda_only; /* it exists only in the CUDA configuration */
} program;

typedef struct {
    gt_draft *draft;
    const char *top, *name;
    gt_cmake_script script;
    GT_LIST(program) programs;
} project;

static bool lies_in(const char *top, const char *path)
{
    return strcmp(top, ".") == 0 || gt_path_inside(top, path);
}

static void read_files(project *p)
{
    gt_arena *arena = p->draft->arena;
    GT_EACH(const char *const, path, p->draft->scan->files) {
        const char *name = gt_path_name(*path);
        bool is_module = gt_text_ends_with(name, ".cmake") && !gt_text_starts_with(name, "Find");
        if (lies_in(p->top, *path) && (is_module || strcmp(name, "CMakeLists.txt") == 0))
            gt_cmake_file_read(arena, gt_path_dir(arena, *path), gt_scan_text(arena, *path),
                               &p->script);
    }
}

static program *find_program(const project *p, const char *name)
{
    GT_EACH(program, each, p->programs) {
        if (strcmp(each->name, name) == 0)
            return each;
    }
    return NULL;
}

static void add_to_program(const project *p, program *to, const gt_cmake_command *command)
{
    gt_arena *arena = p->draft->arena;
    for (uint32_t i = 1; i < command->args.count; i++) {
        const char *arg = command->args.items[i];
        const gt_source *source =
            gt_map_get(&p->draft->scan->by_path, gt_path_join(arena, command->dir, arg));
        if (source)
            GT_PUSH(arena, &to->sources, source);
        if (source && source->framework)
            to->framework = source->framework;
        else if (!source && gt_name_has_word(arg, "gtest gmock"))
            to->framework = "gtest";
        else if (gt_text_starts_with(arg, "Catch2::"))
            to->framework = "catch2";
    }
    to->is_test |= to->framework != NULL;
}

static bool builds_cuda(const program *built)
{
    bool found = gt_name_has_word(built->name, "cuda gpu");
    GT_EACH(const gt_source *const, source, built->sources)
        found |= (*source)->needs_cuda;
    return found;
}

static void find_programs(project *p)
{
    GT_EACH(const gt_cmake_command, command, p->script.commands) {
        bool adds =
            gt_cmake_is(command, "add_executable") || gt_cmake_is(command, "cuda_add_executable");
        if (!adds && !gt_cmake_is(command, "target_sources") &&
            !gt_cmake_is(command, "target_link_libraries"))
            continue;
        const char *name = command->args.items[0];
        bool is_known = find_program(p, name) != NULL;
        if (adds && !strchr(name, '$') && !is_known &&
            !gt_strings_contain(command->args, "IMPORTED") &&
            !gt_strings_contain(command->args, "ALIAS"))
            GT_PUSH(
                p->draft->arena, &p->programs,
                (program){name, .is_test = gt_name_is_test(name) || gt_name_is_test(command->dir)});
        program *found = find_program(p, name);
        if (!found)
            continue;
        add_to_program(p, found, command);
        if (adds)
            found->is_cuda_only = !is_known && command->conditions && builds_cuda(found);
    }
}

/* The program, if the test does nothing but run one that has many cases. */
static const program *whole_program(const project *p, const gt_cmake_command *test)
{
    gt_strings args = test->args;
    bool is_named = strcmp(args.items[0], "NAME") == 0;
    if (!gt_cmake_is(test, "add_test") || args.count != (is_named ? 4U : 2U))
        return NULL;
    const program *found = find_program(p, args.items[args.count - 1]);
    return found && found->framework ? found : NULL;
}

static void write_target(const project *p, const char *framework, gt_strings programs,
                         bool has_tests, bool is_cuda_only)
{
    gt_draft *d = p->draft;
    gt_arena *arena = d->arena;
    gt_cmake_options options = gt_cmake_options_choose(arena, &p->script, p->top, has_tests);
    options.has_cpu &= !is_cuda_only;
    options.has_cuda |= is_cuda_only;
    gt_draft_target(d, is_cuda_only ? gt_format(arena, "%s-cuda", p->name) : p->name,
                    !programs.count ? "the tests that CTest knows"
                    : framework     ? "test programs that CMake builds, case by case"
                                    : "programs that CMake builds; each passes if it exits with 0");
    if (framework)
        gt_draft_line(d, "framework: %s", framework);
    gt_draft_line(d, "cmake:");
    gt_draft_line(d, "  source: %s", gt_draft_scalar(arena, p->top));
    gt_draft_key(d, "  programs", programs);
    gt_draft_key(d, "  args", options.common);
    if (options.fetches)
        gt_draft_line(d, "  # It downloads projects. Offline, add "
                         "-DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER to args.");
    if (options.has_cpu)
        gt_draft_key(d, "  cpu", options.cpu);
    gt_draft_key(d, "  cuda", options.cuda);
    if (!options.has_cpu || !options.has_cuda)
        gt_draft_line(d, "devices: %s", options.has_cuda ? "[sim, cuda]" : "cpu");
}

/* A target for each framework among the programs that are tests. */
static bool write_programs(const project *p, bool has_tests)
{
    static const char *const frameworks[] = {"gtest", "catch2", "check", NULL};
    gt_draft *d = p->draft;
    bool any = false;
    for (size_t i = 0; i < 2 * GT_COUNT(frameworks); i++) {
        const char *framework = frameworks[i / 2];
        bool is_cuda_only = i % 2;
        gt_strings names = {0};
        GT_EACH(const program, each, p->programs) {
            if (!each->is_test || !gt_text_equal(each->framework, framework) ||
                each->is_cuda_only != is_cuda_only)
                continue;
            gt_strings_add(d->arena, &names, each->name);
            GT_EACH(const gt_source *const, source, each->sources)
                GT_PUSH(d->arena, &d->tested, *source);
        }
        if (names.count)
            write_target(p, framework, names, has_tests, is_cuda_only);
        any |= names.count > 0;
    }
    return any;
}

static bool draft_project(project *p, bool any_program)
{
    read_files(p);
    find_programs(p);
    gt_strings whole = {0};
    bool needs_ctest = false, has_properties = false;
    GT_EACH(const gt_cmake_command, command, p->script.commands) {
        has_properties |=
            gt_cmake_is(command, "set_tests_properties") ||
            (gt_cmake_is(command, "set_property") && strcmp(command->args.items[0], "TEST") == 0);
        if (!gt_cmake_adds_tests(command))
            continue;
        const program *found = command->args.count ? whole_program(p, command) : NULL;
        if (found)
            gt_strings_add(p->draft->arena, &whole, found->name);
        else
            needs_ctest = true;
    }
    if (needs_ctest || (whole.count && has_properties)) {
        write_target(p, NULL, (gt_strings){0}, true, false);
        return true;
    }
    GT_EACH(program, each, p->programs)
        each->is_test =
            whole.count ? gt_strings_contain(whole, each->name) : each->is_test || any_program;
    return write_programs(p, whole.count || !any_program);
}

bool gt_draft_cmake(gt_draft *d, bool any_program)
{
    gt_strings tops = {0};
    bool any = false;
    GT_EACH(const char *const, path, d->scan->files) {
        bool is_new = strcmp(gt_path_name(*path), "CMakeLists.txt") == 0;
        GT_EACH(const char *, top, tops)
            is_new &= !lies_in(*top, *path);
        if (!is_new)
            continue;
        project p = {d, .top = gt_path_dir(d->arena, *path)};
        gt_cmake_script own = {0};
        gt_cmake_file_read(d->arena, p.top, gt_scan_text(d->arena, *path), &own);
        /* One without project() is only a part of a project that starts further up. */
        p.name = gt_map_get(&own.variables, "PROJECT_NAME");
        if (!p.name)
            continue;
        if (strchr(p.name, '$'))
            p.name = d->scan->name;
        gt_strings_add(d->arena, &tops, p.top);
        any |= draft_project(&p, any_program);
    }
    return any;
}
