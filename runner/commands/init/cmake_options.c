#include "init/cmake_options.h"

#include "base/text.h"
#include "init/names.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>

bool gt_cmake_is(const gt_cmake_command *command, const char *name)
{
    return command->args.count && strcmp(command->name, name) == 0;
}

bool gt_cmake_adds_tests(const gt_cmake_command *command)
{
    return gt_cmake_is(command, "add_test") || gt_cmake_is(command, "gtest_add_tests") ||
           gt_text_ends_with(command->name, "_discover_tests");
}

/* The default of the option that `command` declares, or NULL if it declares none. */
static const char *option_default(const gt_cmake_command *command)
{
    gt_strings args = command->args;
    if (args.count && gt_text_ends_with(command->name, "option"))
        return args.count > 2 ? args.items[2] : "OFF";
    bool is_cached = gt_strings_contain(args, "CACHE") && gt_strings_contain(args, "BOOL") &&
                     !gt_strings_contain(args, "FORCE");
    return gt_cmake_is(command, "set") && is_cached ? args.items[1] : NULL;
}

static bool is_on(const char *value)
{
    return strcmp(value, "1") == 0 ||
           (!strchr(value, '$') && gt_name_has_word(value, "on true yes"));
}

static void define(gt_arena *arena, gt_strings *list, const char *name, const char *value)
{
    gt_strings_add_new(arena, list, gt_format(arena, "-D%s=%s", name, value));
}

/* The variables that a user may set: options, and those that are tested but never set. */
static gt_strings switches_of(gt_arena *arena, const gt_cmake_script *script, gt_map *defaults)
{
    gt_strings names = {0};
    GT_EACH(const gt_cmake_command, command, script->commands) {
        const char *value = option_default(command);
        if (value && gt_text_is_identifier(command->args.items[0])) {
            gt_strings_add_new(arena, &names, command->args.items[0]);
            gt_map_put(arena, defaults, command->args.items[0], value);
        }
    }
    GT_EACH(const gt_cmake_command, command, script->commands) {
        for (uint32_t i = 0; gt_cmake_is(command, "if") && i < command->args.count; i++) {
            const char *name = command->args.items[i];
            if (gt_text_is_identifier(name) && !gt_map_get(&script->variables, name) &&
                gt_name_has_word(name, "use with enable build"))
                gt_strings_add_new(arena, &names, name);
        }
    }
    return names;
}

static bool tests_lie_in(const gt_cmake_script *script, const char *words)
{
    GT_EACH(const gt_cmake_command, command, script->commands) {
        if (gt_cmake_adds_tests(command) && gt_name_has_word(command->dir, words))
            return true;
    }
    return false;
}

static bool includes_ctest(const gt_cmake_script *script)
{
    GT_EACH(const gt_cmake_command, command, script->commands) {
        if (gt_cmake_is(command, "include") && strcmp(command->args.items[0], "CTest") == 0)
            return true;
    }
    return false;
}

static void choose_parts(gt_arena *arena, const gt_cmake_script *script, const char *name,
                         const char *value, bool has_tests, gt_strings *common)
{
    static const char *const extras[] = {"benchmark benchmarks", "example examples sample samples",
                                         "doc docs documentation"};
    if (!value)
        value = strcmp(name, "BUILD_TESTING") == 0 && includes_ctest(script) ? "ON" : "OFF";
    if (gt_name_has_word(name, "no skip disable without install"))
        return;
    if (gt_name_ends_with_word(name, "test tests testing unittest unittests") && !is_on(value) &&
        !gt_name_has_word(name,
                          "long slow large python fortran mpi perf performance fuzz cuda gpu"))
        define(arena, common, name, "ON");
    for (size_t i = 0; has_tests && is_on(value) && i < GT_COUNT(extras); i++) {
        if (gt_name_ends_with_word(name, extras[i]) && !tests_lie_in(script, extras[i]))
            define(arena, common, name, "OFF");
    }
}

/* A variable whose value names the backend, such as BACKEND=CUDA or BACKEND=OPENMP. */
static bool choose_backend(gt_arena *arena, const gt_cmake_script *script, const char *name,
                           gt_cmake_options *options)
{
    const char *cpu = NULL, *cuda = NULL;
    GT_EACH(const gt_cmake_command, command, script->commands) {
        bool is_about =
            gt_strings_contain(command->args, name) ||
            (gt_cmake_is(command, "set") && gt_text_starts_with(command->args.items[0], name));
        for (uint32_t i = 1; is_about && i < command->args.count; i++) {
            const char *value = command->args.items[i];
            if (!gt_text_is_identifier(value))
                continue;
            if (!cuda && gt_name_ends_with_word(value, "cuda gpu"))
                cuda = value;
            if (!cpu && gt_name_ends_with_word(value, "cpu serial host openmp omp"))
                cpu = value;
        }
    }
    if (!cpu || !cuda)
        return false;
    define(arena, &options->cpu, name, cpu);
    define(arena, &options->cuda, name, cuda);
    return true;
}

static void choose_devices(gt_arena *arena, const gt_cmake_script *script, const char *top,
                           const char *best, gt_cmake_options *options)
{
    bool is_required = false, is_probed = false, has_backend = false;
    GT_EACH(const gt_cmake_command, command, script->commands) {
        bool names_cuda = gt_strings_contain(command->args, "CUDA") ||
                          gt_strings_contain(command->args, "CUDAToolkit");
        bool requires = gt_cmake_is(command, "project") || gt_cmake_is(command, "enable_language");
        bool finds = gt_cmake_is(command, "find_package");
        requires |= finds && gt_strings_contain(command->args, "REQUIRED");
        options->has_cuda |= names_cuda && (requires || finds);
        is_required |=
            names_cuda && requires && !command->conditions && strcmp(command->dir, top) == 0;
        is_probed |= names_cuda && gt_cmake_is(command, "check_language");
        if (!best && !has_backend && gt_cmake_is(command, "set") &&
            gt_strings_contain(command->args, "CACHE") &&
            gt_name_ends_with_word(command->args.items[0], "backend device system platform"))
            has_backend = choose_backend(arena, script, command->args.items[0], options);
    }
    if (best) {
        bool turns_on = gt_name_cuda_switch(best) > 0;
        define(arena, &options->cpu, best, turns_on ? "OFF" : "ON");
        define(arena, &options->cuda, best, turns_on ? "ON" : "OFF");
    } else if (is_probed && !has_backend) {
        define(arena, &options->cpu, "CMAKE_CUDA_COMPILER", "NOTFOUND");
    }
    options->has_cuda |= best || has_backend;
    options->has_cpu = !options->has_cuda || (options->cpu.count && !is_required);
}

gt_cmake_options gt_cmake_options_choose(gt_arena *arena, const gt_cmake_script *script,
                                         const char *top, bool has_tests)
{
    gt_cmake_options options = {0};
    gt_map defaults = {0};
    gt_strings switches = switches_of(arena, script, &defaults);
    const char *best = NULL;
    GT_EACH(const char *, name, switches) {
        choose_parts(arena, script, *name, gt_map_get(&defaults, *name), has_tests,
                     &options.common);
        if (abs(gt_name_cuda_switch(*name)) > (best ? abs(gt_name_cuda_switch(best)) : 0))
            best = *name;
    }
    choose_devices(arena, script, top, best, &options);
    GT_EACH(const gt_cmake_command, command, script->commands) {
        options.fetches |= gt_cmake_is(command, "fetchcontent_declare");
        /* Debian's Check is a static library, and the usual FindCheck leaves out what that needs.
         */
        if (gt_cmake_is(command, "find_package") && strcmp(command->args.items[0], "Check") == 0 &&
            gt_fs_is_file("/usr/include/subunit/child.h"))
            define(arena, &options.common, "CMAKE_C_STANDARD_LIBRARIES", "-lsubunit -lm -pthread");
    }
    return options;
}
