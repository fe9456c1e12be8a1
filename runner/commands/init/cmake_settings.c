#include "init/cmake_settings.h"

#include "base/text.h"
#include "init/names.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VALUES = 3, MAX_CULPRITS = 2, MAX_OPTIONS_OFF = 3 };

static const char *define(gt_arena *arena, const char *name, const char *value)
{
    return gt_format(arena, "-D%s=%s", name, value);
}

const char *gt_cmake_setting_name(gt_arena *arena, const char *setting)
{
    return gt_arena_strndup(arena, setting + 2, strcspn(setting + 2, "="));
}

static bool is_given(gt_arena *arena, const gt_cmake_attempt *attempt, const char *name)
{
    GT_EACH(const char *const, arg, attempt->args) {
        if (strcmp(gt_cmake_setting_name(arena, *arg), name) == 0)
            return true;
    }
    return false;
}

/* What was given once stays, or one step could undo the last. */
static void suggest(gt_arena *arena, const gt_cmake_attempt *attempt, gt_strings *list,
                    const char *name, const char *value)
{
    if (!is_given(arena, attempt, name))
        gt_strings_add_new(arena, list, define(arena, name, value));
}

bool gt_cmake_setting_is_arch(gt_arena *arena, const char *setting)
{
    return gt_name_names_arch(gt_cmake_setting_name(arena, setting));
}

bool gt_cmake_setting_is_for_cuda(const char *setting)
{
    return gt_name_has_word(setting + 2, "cuda gpu nvcc nvidia") ||
           gt_name_names_arch(setting + 2) || gt_name_cuda_switch(setting + 2) != 0;
}

/* Where a variable's values may be named: the surest first. */
static gt_strings values_seen(gt_arena *arena, const gt_cmake_variable *variable, const char *log)
{
    gt_strings words = {0};
    if (variable) {
        gt_strings_add_all(
            arena, &words,
            gt_name_identifiers(arena, gt_strings_join(arena, variable->choices, " ")));
        gt_strings_add_all(arena, &words, gt_name_identifiers(arena, variable->help));
    }
    gt_strings_add_all(arena, &words, gt_name_identifiers(arena, log));
    return words;
}

static void suggest_cuda_values(gt_arena *arena, const gt_cmake_attempt *attempt, const char *name,
                                gt_strings *list)
{
    static const char *const wanted[] = {"cuda", "gpu", "nvidia", "nvcc", NULL};
    const gt_cmake_variable *variable = gt_map_get(&attempt->variables.by_name, name);
    const char *error = attempt->tried.problem.message;
    gt_strings seen = values_seen(arena, variable, error ? error : ""), values = {0};
    for (const char *const *word = wanted; *word; word++) {
        GT_EACH(const char *, value, seen) {
            if (gt_text_equal_nocase(*value, *word))
                gt_strings_add_new(arena, &values, *value);
        }
    }
    for (uint32_t i = 0; variable && i < variable->choices.count; i++) {
        const char *choice = variable->choices.items[i];
        if (gt_text_is_identifier(choice) && gt_name_sounds_like_cuda(choice))
            gt_strings_add_new(arena, &values, choice);
    }
    gt_strings_add_new(arena, &values, "cuda");
    gt_strings_add_new(arena, &values, "CUDA");
    for (uint32_t i = 0; i < values.count && i < MAX_VALUES; i++)
        suggest(arena, attempt, list, name, values.items[i]);
}

static bool picks_back_end(gt_arena *arena, const gt_cmake_variable *variable)
{
    /* The help of any of find_package(CUDA)'s variables speaks of CUDA. */
    if (variable->is_fixed || variable->is_bool || gt_name_has_word(variable->name, "cuda nvcc"))
        return false;
    return gt_name_picks_back_end(variable->name) ||
           gt_name_has_word(gt_strings_join(arena, variable->choices, " "),
                            "cuda gpu nvidia nvgpu") ||
           (gt_name_has_word(variable->help, "cuda gpu") &&
            gt_name_has_word(variable->help, "cpu serial host openmp omp hip opencl sycl"));
}

gt_strings gt_cmake_cuda_on(gt_arena *arena, const gt_cmake_attempt *attempt)
{
    gt_strings list = {0};
    /* One that the project declares is likelier than one that it only tests. */
    for (int rank = 7; rank > 0; rank--) {
        GT_EACH(gt_cmake_variable *const, each, attempt->variables.all) {
            int score = gt_name_cuda_switch((*each)->name);
            if (!score && (*each)->is_bool && (*each)->tested_at &&
                gt_name_has_word((*each)->name, "cuda gpu") && !attempt->cuda_targets)
                score = 1;
            if (score && 2 * abs(score) + ((*each)->value != NULL) - 1 == rank &&
                gt_cmake_variable_is_switch(*each) && gt_cmake_variable_is_on(*each) != (score > 0))
                suggest(arena, attempt, &list, (*each)->name, score > 0 ? "ON" : "OFF");
        }
    }
    GT_EACH(gt_cmake_variable *const, each, attempt->variables.all) {
        const char *value = (*each)->value;
        if (picks_back_end(arena, *each) && !(value && gt_name_sounds_like_cuda(value)))
            suggest_cuda_values(arena, attempt, (*each)->name, &list);
    }
    return list;
}

gt_strings gt_cmake_cuda_off(gt_arena *arena, const gt_cmake_attempt *attempt)
{
    gt_strings list = {0};
    GT_EACH(gt_cmake_variable *const, each, attempt->variables.all) {
        const char *name = (*each)->name;
        int score = gt_name_cuda_switch(name);
        if (score && (*each)->value && ((*each)->tested_at || is_given(arena, attempt, name)) &&
            gt_cmake_variable_is_switch(*each) && gt_cmake_variable_is_on(*each) == (score > 0))
            gt_strings_add(arena, &list, define(arena, name, score > 0 ? "OFF" : "ON"));
    }
    return list;
}

gt_strings gt_cmake_cpu_back_ends(gt_arena *arena, const gt_cmake_attempt *attempt,
                                  const gt_cmake_attempt *first)
{
    static const char *const wanted[] = {"serial", "cpu", "host",    "sequential", "seq", "openmp",
                                         "omp",    "cpp", "threads", "none",       NULL};
    gt_strings list = {0};
    GT_EACH(gt_cmake_variable *const, each, attempt->variables.all) {
        const char *name = (*each)->name, *value = (*each)->value;
        if ((*each)->is_fixed || !value || !gt_text_is_identifier(value) ||
            !gt_name_sounds_like_cuda(value) ||
            !(is_given(arena, attempt, name) || picks_back_end(arena, *each)))
            continue;
        const gt_cmake_variable *before = gt_map_get(&first->variables.by_name, name);
        if (before && before->value && *before->value && strcmp(before->value, value) != 0)
            gt_strings_add(arena, &list, define(arena, name, before->value));
        gt_strings seen = values_seen(arena, *each, "");
        gt_strings_add_all(arena, &seen, values_seen(arena, before, first->tried.log));
        bool is_upper = !strpbrk(value, "abcdefghijklmnopqrstuvwxyz");
        GT_STRINGS_ADD(arena, &seen, is_upper ? "CPU" : "cpu", is_upper ? "SERIAL" : "serial");
        GT_EACH(const char *, word, seen) {
            if (gt_text_is_one_of_nocase(*word, wanted))
                gt_strings_add_new(arena, &list, define(arena, name, *word));
        }
    }
    return list;
}

static bool is_part(const char *name, gt_cmake_part part)
{
    if (part == GT_PART_TESTS)
        return gt_name_turns_on_tests(name);
    return !gt_name_has_word(name, "install python") &&
           gt_name_ends_with_word(
               name, part == GT_PART_EXAMPLES
                         ? "example examples sample samples demo demos"
                         : "example examples sample samples demo demos tutorial tutorials bench "
                           "benchmark benchmarks doc docs documentation");
}

gt_strings gt_cmake_turn(gt_arena *arena, const gt_cmake_attempt *attempt, gt_cmake_part part,
                         bool on)
{
    gt_strings list = {0};
    GT_EACH(gt_cmake_variable *const, each, attempt->variables.all) {
        const char *name = (*each)->name;
        bool value = on != gt_name_has_word(name, "no skip disable without");
        /* One that is only tested may be a function's argument. */
        bool is_option =
            (*each)->value || gt_name_has_word(name, "build enable with use tests testing");
        if (is_option && is_part(name, part) && gt_cmake_variable_is_switch(*each) &&
            gt_cmake_variable_is_on(*each) != value)
            suggest(arena, attempt, &list, name, value ? "ON" : "OFF");
    }
    return list;
}

static bool is_soon_followed(gt_arena *arena, const char *text, const char *name, const char *words)
{
    enum { NEARBY = 240 }; /* characters */
    for (const char *at = text; (at = strstr(at, name));) {
        at += strlen(name);
        if (gt_name_has_word(gt_arena_strndup(arena, at, strnlen(at, NEARBY)), words))
            return true;
    }
    return false;
}

gt_strings gt_cmake_gates(gt_arena *arena, const gt_cmake_attempt *attempt, const char *text,
                          const char *words)
{
    gt_strings list = {0};
    for (int is_likely = 1; is_likely >= 0; is_likely--) {
        GT_EACH(gt_cmake_variable *const, each, attempt->variables.all) {
            const char *name = (*each)->name;
            if ((*each)->is_bool && !(*each)->is_fixed && !gt_cmake_variable_is_on(*each) &&
                !is_part(name, GT_PART_EXTRAS) &&
                !gt_name_has_word(name,
                                  "no skip disable without hip rocm sycl opencl python install "
                                  "doc docs coverage sanitizer sanitizers asan werror shared") &&
                is_likely == gt_name_has_word(name, "nvidia nv dev devel developer development "
                                                    "accelerator accelerators offload device") &&
                is_soon_followed(arena, text, name, words))
                suggest(arena, attempt, &list, name, "ON");
        }
    }
    return list;
}

/* A message such as "run again with -DFOO=ON" is taken at its word, unless it is about a path. */
static void suggest_quoted(gt_arena *arena, const gt_cmake_attempt *failed, gt_strings *list)
{
    gt_strings words = gt_strings_split(arena, failed->tried.problem.message, " \t'\"`(),");
    GT_EACH(const char *, word, words) {
        const char *equals = strchr(*word, '=');
        if (!gt_text_starts_with(*word, "-D") || !equals || strpbrk(equals, "/<>[]{}|$\\"))
            continue;
        const char *name = gt_cmake_setting_name(arena, *word);
        size_t length = strlen(equals + 1) - gt_text_ends_with(equals, ".");
        /* What turns CUDA or the tests off is no remedy. */
        if (length && gt_text_is_identifier(name) && !gt_cmake_setting_is_for_cuda(*word) &&
            !gt_name_turns_on_tests(name) && !gt_name_picks_back_end(name))
            suggest(arena, failed, list, name, gt_arena_strndup(arena, equals + 1, length));
    }
}

/* The variables that the error names, or else the last one that was tested, which have no value. */
static gt_strings unset_culprits(gt_arena *arena, const gt_cmake_attempt *failed)
{
    gt_strings words = gt_name_identifiers(arena, failed->tried.problem.message), names = {0};
    GT_EACH(const char *, each, words) {
        const char *word = *each;
        if (*word == 'D' && strstr(failed->tried.problem.message, gt_format(arena, "-%s", word)))
            word++;
        const gt_cmake_variable *variable = gt_map_get(&failed->variables.by_name, word);
        bool is_unset = variable ? !variable->is_fixed && !(variable->value && *variable->value)
                                 : strchr(word, '_') && !gt_text_starts_with(word, "CMAKE_") &&
                                       !strpbrk(word, "abcdefghijklmnopqrstuvwxyz");
        if (is_unset && names.count < MAX_CULPRITS &&
            !gt_name_ends_with_word(word, "dir dirs root path home library libraries found"))
            gt_strings_add_new(arena, &names, word);
    }
    const uint32_t nearly_last = 2;
    GT_EACH(gt_cmake_variable *const, each, failed->variables.all) {
        const char *name = (*each)->name;
        if (!names.count && !(*each)->is_fixed && !(*each)->value && (*each)->tested_at &&
            (*each)->tested_at + nearly_last >= failed->variables.commands &&
            (picks_back_end(arena, *each) || gt_name_names_arch(name) ||
             gt_name_cuda_switch(name) > 0))
            gt_strings_add(arena, &names, name);
    }
    return names;
}

static void suggest_arch(gt_arena *arena, const gt_cmake_attempt *failed, const char *name,
                         gt_strings *list)
{
    const char *message = failed->tried.problem.message;
    suggest(arena, failed, list, name,
            strstr(message, "sm_") ? "sm_" GT_GUESSED_ARCH : GT_GUESSED_ARCH);
}

/* A part that lacks what it needs, such as Python bindings, can often be left out. The options that
 * were tested last are likeliest to have led to the error. */
static void suggest_leaving_out(gt_arena *arena, const gt_cmake_attempt *failed, gt_strings *list)
{
    uint32_t before = UINT32_MAX;
    for (int i = 0; i < MAX_OPTIONS_OFF && before; i++) {
        uint32_t latest = 0;
        const char *name = NULL;
        GT_EACH(gt_cmake_variable *const, each, failed->variables.all) {
            uint32_t at = (*each)->tested_at;
            if (at < before && at > latest && (*each)->is_bool && !(*each)->is_fixed &&
                gt_cmake_variable_is_on(*each) && !gt_name_cuda_switch((*each)->name)) {
                latest = at;
                name = (*each)->name;
            }
        }
        if (name)
            suggest(arena, failed, list, name, "OFF");
        before = latest;
    }
}

gt_strings gt_cmake_remedies(gt_arena *arena, const gt_cmake_attempt *failed)
{
    gt_strings list = {0}, culprits = unset_culprits(arena, failed);
    suggest_quoted(arena, failed, &list);
    if (gt_name_has_word(failed->tried.problem.message, "build") &&
        gt_name_has_word(failed->tried.problem.message, "type"))
        suggest(arena, failed, &list, "CMAKE_BUILD_TYPE", "Release");
    GT_EACH(const char *, name, culprits) {
        if (gt_name_names_arch(*name))
            suggest_arch(arena, failed, *name, &list);
        else if (gt_name_cuda_switch(*name) > 0)
            suggest(arena, failed, &list, *name, "ON");
        else
            suggest_cuda_values(arena, failed, *name, &list);
    }
    gt_strings for_cuda = gt_cmake_cuda_on(arena, failed);
    if (gt_name_has_word(failed->tried.problem.message, "cuda gpu backend backends")) {
        GT_EACH(const char *, setting, for_cuda)
            gt_strings_add_new(arena, &list, *setting);
    }
    suggest_leaving_out(arena, failed, &list);
    GT_EACH(const char *, setting, for_cuda)
        gt_strings_add_new(arena, &list, *setting);
    return list;
}
