#include "init/make_search.h"

#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "init/names.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VARIABLES = 6 };

static gt_tool_result run_make(const gt_make_build *build, const char *flags, gt_strings goals)
{
    gt_arena *arena = build->draft->arena;
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, "make", flags);
    if (build->file)
        GT_STRINGS_ADD(arena, &argv, "-f", build->file);
    gt_strings_add_all(arena, &argv, build->settings);
    gt_strings_add_all(arena, &argv, goals);
    return gt_tryout_run(build->draft->tryout, build->kind, build->dir, argv);
}

gt_dry_run gt_make_dry_run(const gt_make_build *build, gt_strings goals, gt_cause *problem)
{
    /* -k: a library that another Make only pretended to build is missing. */
    gt_tool_result tried = run_make(build, "-nBkw", goals);
    if (problem)
        *problem = tried.problem;
    return gt_dry_run_read(build->draft->arena, build->place, tried.log);
}

static void read_rule(gt_arena *arena, gt_make_build *build, const char *line)
{
    size_t length = strcspn(line, ":");
    if (strchr(".-", *line) || strcspn(line, " %$=(") < length || strchr(line, '='))
        return;
    const char *goal = gt_arena_strndup(arena, line, length);
    gt_strings_add(arena, &build->goals, goal);
    gt_strings needs = gt_strings_split(arena, line + length, ": ");
    bool links = false;
    GT_EACH(const char *, need, needs)
        links |= gt_config_language(*need) != GT_NOT_SOURCE || gt_text_ends_with(*need, ".o");
    const char *ending = gt_path_extension(goal);
    if (links && (!*ending || gt_name_has_word(ending, "out exe bin x")))
        gt_strings_add(arena, &build->link_goals, goal);
}

static void add_makefiles(gt_make_build *build, const char *place, const char *names)
{
    gt_arena *arena = build->draft->arena;
    gt_strings files = gt_strings_split(arena, names, " ");
    GT_EACH(const char *, file, files) {
        if (!gt_text_ends_with(*file, ".d"))
            gt_strings_add_new(arena, &build->files, gt_path_join(arena, place, *file));
    }
}

/* In the database, a comment before each variable says where it comes from, and one before a file
 * says if it is no target. That of the outermost Make comes last. */
static void read_database(gt_make_build *build)
{
    gt_arena *arena = build->draft->arena;
    gt_tool_result tried = run_make(build, "-npk", (gt_strings){0});
    gt_strings lines = gt_strings_split(arena, tried.log, "\r\n");

    bool in_files = false;
    const char *place = build->place, *files = "";
    for (uint32_t i = 1; i < lines.count; i++) {
        const char *line = lines.items[i], *before = lines.items[i - 1];
        if (gt_text_starts_with(line, "# Variables"))
            build->goals.count = build->link_goals.count = 0;
        if (gt_text_starts_with(line, "# Finished Make data base"))
            add_makefiles(build, place, files);
        if (*line == '#' || *line == '\t')
            in_files = strcmp(line, "# Files") == 0 ||
                       (in_files && !gt_text_starts_with(line, "# files hash-table"));
        else if (gt_text_starts_with(line, ".DEFAULT_GOAL := "))
            build->default_goal = line + strlen(".DEFAULT_GOAL := ");
        else if (gt_text_starts_with(line, "MAKEFILE_LIST := "))
            files = strchr(line, '=') + 1;
        else if (gt_text_starts_with(line, "CURDIR := "))
            place = line + strlen("CURDIR := ");
        else if (!in_files && gt_text_starts_with(before, "# makefile"))
            gt_strings_add(arena, &build->variables, line);
        else if (in_files && strchr(line, ':') && !gt_text_starts_with(before, "# Not a target"))
            read_rule(arena, build, line);
    }
    gt_strings_sort(&build->goals);
    gt_strings_sort(&build->link_goals);
}

/* `setting` may be NULL. */
static gt_make_build open_build(const gt_make_build *base, gt_device_kind kind, const char *setting)
{
    gt_arena *arena = base->draft->arena;
    gt_make_build build = {base->draft, kind, base->dir, base->place, .file = base->file};
    gt_strings_add_all(arena, &build.settings, base->settings);
    if (setting)
        gt_strings_add(arena, &build.settings, setting);
    read_database(&build);
    build.made_dirs = gt_make_dry_run(&build, (gt_strings){0}, NULL).made_dirs;
    return build;
}

const char *gt_make_test_goal(const gt_make_build *build)
{
    static const char *const names[] = {"test",      "check",    "tests",   "run_tests",
                                        "run-tests", "runtests", "runtest", "unittest"};
    for (size_t i = 0; i < GT_COUNT(names); i++) {
        if (gt_strings_contain(build->goals, names[i]))
            return names[i];
    }
    return NULL;
}

/* What the default goal and the tests come to, with one more setting. */
static gt_dry_run sample(gt_make_build build, const char *setting, gt_cause *problem)
{
    gt_arena *arena = build.draft->arena;
    gt_strings goals = {0};
    const char *wanted[] = {setting, build.default_goal, gt_make_test_goal(&build)};
    for (size_t i = 0; i < GT_COUNT(wanted); i++) {
        if (wanted[i] && *wanted[i])
            gt_strings_add_new(arena, &goals, wanted[i]);
    }
    return gt_make_dry_run(&build, goals, problem);
}

/* A variable that is only tested is in no database, so any word of the makefiles may be one. */
static gt_strings candidates(const gt_make_build *build)
{
    gt_arena *arena = build->draft->arena;
    gt_strings texts = {0}, names = {0};
    GT_EACH(const char *const, file, build->files)
        gt_strings_add(arena, &texts, gt_scan_text(arena, *file));
    const char *text = gt_strings_join(arena, texts, "\n");
    gt_strings words = gt_name_identifiers(arena, text);
    for (int rank = 3; rank >= 0; rank--) {
        GT_EACH(const char *, word, words) {
            int score = abs(gt_name_cuda_switch(*word));
            if (score == rank && (score || gt_name_picks_back_end(*word)) &&
                (strstr(text, gt_format(arena, "$(%s)", *word)) ||
                 strstr(text, gt_format(arena, "${%s}", *word)) ||
                 strstr(text, gt_format(arena, "def %s", *word))))
                gt_strings_add(arena, &names, *word);
        }
    }
    names.count = names.count < MAX_VARIABLES ? names.count : MAX_VARIABLES;
    return names;
}

typedef struct {
    const char *cpu, *cuda;
} settings;

/* The values for which the build has more of CUDA on one side than on the other. */
static settings try_switch(const gt_make_build *build, const char *name)
{
    static const char *const pairs[][2] = {{"1", "0"},        {"1", ""},     {"yes", "no"},
                                           {"true", "false"}, {"on", "off"}, {"ON", "OFF"},
                                           {"y", "n"},        {"YES", "NO"}, {"TRUE", "FALSE"}};
    gt_arena *arena = build->draft->arena;
    bool turns_on = gt_name_cuda_switch(name) > 0;
    for (size_t i = 0; i < GT_COUNT(pairs); i++) {
        settings each = {gt_format(arena, "%s=%s", name, pairs[i][turns_on]),
                         gt_format(arena, "%s=%s", name, pairs[i][!turns_on])};
        gt_dry_run on = sample(*build, each.cuda, NULL), off = sample(*build, each.cpu, NULL);
        if (off.compilers.count && on.cuda_steps + on.cuda_words > off.cuda_steps + off.cuda_words)
            return each;
    }
    return (settings){0};
}

static const char *first_value(const gt_make_build *build, const char *name,
                               const char *const *values, bool with_cuda)
{
    for (; *values; values++) {
        const char *setting = gt_format(build->draft->arena, "%s=%s", name, *values);
        gt_cause problem;
        gt_dry_run run = sample(*build, setting, &problem);
        if (!problem.id && run.programs.count && (run.cuda_steps > 0) == with_cuda)
            return setting;
    }
    return NULL;
}

static settings try_back_end(const gt_make_build *build, const char *name, bool default_has_cuda)
{
    static const char *const cuda[] = {"cuda", "CUDA", "gpu", "GPU", "nvidia", "NVIDIA", NULL};
    static const char *const cpu[] = {"cpu", "CPU", "serial", "SERIAL", "host", "HOST",
                                      "omp", "OMP", "openmp", "OPENMP", NULL};
    settings found = {.cuda = first_value(build, name, cuda, true)};
    if (found.cuda && (default_has_cuda || !sample(*build, NULL, NULL).programs.count))
        found.cpu = first_value(build, name, cpu, false);
    /* A variable such as TARGET may only name the program. */
    return found.cpu || !default_has_cuda ? found : (settings){0};
}

static settings find_settings(const gt_make_build *build)
{
    gt_strings names = candidates(build);
    bool default_has_cuda = names.count && sample(*build, NULL, NULL).cuda_steps;
    GT_EACH(const char *, name, names) {
        settings found = gt_name_cuda_switch(*name) ? try_switch(build, *name)
                                                    : try_back_end(build, *name, default_has_cuda);
        if (found.cuda)
            return found;
    }
    return (settings){0};
}

/* A call of nvcc by a path that does not lead to the one that gputest provides; or NULL. */
static const char *stray_nvcc(const gt_make_build *build)
{
    gt_dry_run run = sample(*build, NULL, NULL);
    GT_EACH(const char *, compiler, run.compilers) {
        if (gt_text_ends_with(*compiler, "/nvcc") &&
            !gt_path_inside(gt_tryout_scratch(build->draft->tryout), *compiler))
            return *compiler;
    }
    return NULL;
}

/* What gives a variable, which Make's database has on `line`, gputest's nvcc or toolkit in place of
 * one that it names by its path; or NULL. */
static const char *override_for(gt_arena *arena, const char *line)
{
    const char *value = strstr(line, "= ");
    if (!value)
        return NULL;
    value += strlen("= ");
    const char *name = gt_arena_strndup(arena, line, strcspn(line, " :+?="));
    const char *nvcc = strstr(value, "/nvcc"), *rest = nvcc ? nvcc + strlen("/nvcc") : NULL;
    if (nvcc && strcspn(value, " ") >= (size_t)(nvcc - value) && strchr(" \"", *rest))
        return gt_format(arena, "%s=nvcc%s", name, gt_text_replace(arena, rest, "\"", ""));
    bool is_toolkit = *value == '/' && gt_text_starts_with(gt_path_name(value), "cuda") &&
                      gt_name_has_word(name, "cuda toolkit nvcc") && !strchr(value, ' ');
    return is_toolkit ? gt_format(arena, "%s=$(%s)", name,
                                  strcmp(name, "CUDA_HOME") == 0 ? "CUDA_PATH" : "CUDA_HOME")
                      : NULL;
}

/* A makefile may also build without CUDA if the path leads nowhere. */
static bool finds_our_nvcc(const gt_make_build *build)
{
    return !stray_nvcc(build) && sample(*build, NULL, NULL).cuda_steps;
}

static gt_make_build with_settings(gt_make_build build, gt_strings more)
{
    gt_strings own = build.settings;
    build.settings = (gt_strings){0};
    gt_strings_add_all(build.draft->arena, &build.settings, own);
    gt_strings_add_all(build.draft->arena, &build.settings, more);
    return build;
}

/* One variable if that will do, the one that names nvcc before the one that names its toolkit. */
static gt_strings find_overrides(const gt_make_build *build)
{
    gt_arena *arena = build->draft->arena;
    gt_strings all = {0}, none = {0};
    for (int is_toolkit = 0; is_toolkit < 2; is_toolkit++) {
        GT_EACH(const char *const, line, build->variables) {
            const char *setting = override_for(arena, *line);
            if (setting && is_toolkit == !strstr(setting, "=nvcc"))
                gt_strings_add_new(arena, &all, setting);
        }
    }
    if (!all.count || finds_our_nvcc(build))
        return none;
    for (uint32_t i = 0; i <= all.count && i <= MAX_VARIABLES; i++) {
        gt_strings some =
            i < all.count && i < MAX_VARIABLES ? (gt_strings){all.items + i, 1, 1} : all;
        gt_make_build changed = with_settings(*build, some);
        if (finds_our_nvcc(&changed))
            return some;
    }
    return none;
}

/* A rule may hold the path itself. */
static void replace_stray_nvcc(gt_make_build *build, gt_strings *notes)
{
    gt_arena *arena = build->draft->arena;
    const char *stray = stray_nvcc(build);
    if (!stray)
        return;
    const char *text = build->files.count == 1 ? gt_scan_text(arena, build->files.items[0]) : "";
    if (strstr(text, stray) && !strpbrk(stray, "|\\*[") && !strstr(text, "$(MAKE)")) {
        build->nvcc = stray;
        build->file = gt_path_name(build->files.items[0]);
        return;
    }
    gt_strings_add(arena, notes,
                   gt_format(arena,
                             "The makefile calls %s, which sim cannot stand in for. Have "
                             "it call the nvcc on PATH.",
                             stray));
}

static void suggest_for_error(gt_arena *arena, const char *message, gt_strings *list)
{
    gt_strings words = gt_strings_split(arena, message, " \t\n'\"`(),.");
    GT_EACH(const char *, word, words) {
        const char *name = gt_arena_strndup(arena, *word, strcspn(*word, "="));
        const char *value = *word + strlen(name);
        if (!gt_text_is_identifier(name) || strpbrk(name, "abcdefghijklmnopqrstuvwxyz"))
            continue;
        if (gt_name_names_arch(name))
            gt_strings_add_new(arena, list,
                               gt_format(arena, "%s=%s" GT_GUESSED_ARCH, name,
                                         strstr(message, "sm_") ? "sm_" : ""));
        else if (value[0] && value[1] && !strpbrk(value, "/<>[]{}|$\\") &&
                 !gt_name_picks_back_end(name) && !gt_name_cuda_switch(name))
            gt_strings_add_new(arena, list, *word);
    }
}

/* A makefile may stop with $(error) until it is given a variable. */
static void repair(gt_make_build *build, gt_strings *notes)
{
    gt_arena *arena = build->draft->arena;
    for (int round = 0; round < MAX_VARIABLES; round++) {
        gt_tool_result tried = run_make(build, "-nk", (gt_strings){0});
        const char *error = tried.problem.id ? strstr(tried.log, ": *** ") : NULL;
        gt_strings remedies = {0};
        if (error)
            suggest_for_error(arena, gt_arena_strndup(arena, error, strcspn(error, "\n")),
                              &remedies);
        if (!remedies.count || gt_strings_contain(build->settings, remedies.items[0]))
            return;
        gt_strings_add(arena, &build->settings, remedies.items[0]);
        gt_strings_add(arena, notes,
                       gt_format(arena, "%s is a guess, as the makefile stops without a value.",
                                 remedies.items[0]));
    }
}

gt_make_choice gt_make_search(gt_draft *d, const char *dir, const char *file)
{
    gt_device_kind gpu = gt_draft_gpu_kind(d);
    gt_make_build base = {d, gpu, dir, gt_path_join(d->arena, gt_tryout_root(d->tryout), dir),
                          .file = file};
    gt_make_choice choice = {0};
    repair(&base, &choice.notes);
    gt_make_build plain = open_build(&base, gpu, NULL);
    settings found = find_settings(&plain);
    choice.has_switch = found.cuda != NULL;
    choice.cuda = found.cuda ? open_build(&base, gpu, found.cuda) : plain;
    gt_strings overrides = find_overrides(&choice.cuda);
    choice.cuda = with_settings(choice.cuda, overrides);
    replace_stray_nvcc(&choice.cuda, &choice.notes);
    /* Without a switch, a build may use any nvcc that it finds by its path. */
    base = with_settings(base, choice.has_switch ? (gt_strings){0} : overrides);
    choice.cpu = open_build(&base, GT_CPU, found.cpu);
    return choice;
}
