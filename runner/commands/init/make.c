/* The targets of a project that is built with Make or Autotools. */
#include "base/path.h"
#include "base/text.h"
#include "config/config.h"
#include "init/draft.h"
#include "init/linkage.h"
#include "init/makefile.h"
#include "init/names.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gt_draft *draft;
    gt_makefile makefile;
    const char *cpu, *cuda; /* the assignments that choose a device, or NULL */
} project;

/* What making some goals takes. */
typedef struct {
    gt_map seen;
    gt_source_list sources;
    bool uses_nvcc, is_unclear;
} making;

static const gt_make_rule *rule_for(const project *p, const char *target)
{
    return gt_map_get(&p->makefile.by_target, target);
}

static void follow(const project *p, const char *goal, making *m)
{
    static const char *const endings[] = {"", ".c", ".cpp", ".cc", ".cu"};
    gt_arena *arena = p->draft->arena;
    if (gt_map_get(&m->seen, goal))
        return;
    gt_map_put(arena, &m->seen, goal, goal);
    const gt_make_rule *rule = rule_for(p, goal);
    const char *stem =
        gt_text_ends_with(goal, ".o") ? gt_arena_strndup(arena, goal, strlen(goal) - 2) : goal;
    const gt_source *source = NULL;
    for (size_t i = 0; i < GT_COUNT(endings) && !source && (!rule || !rule->recipe.count); i++)
        source = gt_map_get(&p->draft->scan->by_path, gt_format(arena, "%s%s", stem, endings[i]));
    if (source && !gt_path_is_header(source->path)) {
        GT_PUSH(arena, &m->sources, source);
        m->uses_nvcc |= source->needs_cuda;
    }
    m->is_unclear |= !rule && !source;
    if (!rule)
        return;
    GT_EACH(const char *const, line, rule->recipe) {
        m->uses_nvcc |= gt_name_has_word(*line, "nvcc cudacxx");
        m->is_unclear |= gt_name_has_word(*line, "make");
    }
    GT_EACH(const char *const, need, rule->needs)
        follow(p, *need, m);
}

static bool is_goal(const char *target)
{
    return !strpbrk(target, "$%*") && *target != '-';
}

static bool is_made_by_default(const project *p, const char *target)
{
    making m = {0};
    GT_EACH(gt_make_rule *const, rule, p->makefile.rules) {
        if (*(*rule)->target != '.' && is_goal((*rule)->target)) {
            follow(p, (*rule)->target, &m);
            break;
        }
    }
    return gt_map_get(&m.seen, target) != NULL;
}

static void find_switch(project *p)
{
    static const char *const pairs[][2] = {{"1", "0"},   {"yes", "no"},     {"YES", "NO"},
                                           {"y", "n"},   {"true", "false"}, {"on", "off"},
                                           {"ON", "OFF"}};
    int best = 0;
    GT_EACH(const gt_make_switch, each, p->makefile.switches) {
        int score = gt_name_cuda_switch(each->name);
        const char *on = each->value ? NULL : "1", *off = "";
        for (size_t i = 0; each->value && i < GT_COUNT(pairs); i++) {
            if (strcmp(each->value, pairs[i][0]) == 0 || strcmp(each->value, pairs[i][1]) == 0) {
                on = pairs[i][0];
                off = pairs[i][1];
            }
        }
        if (!on || abs(score) <= best)
            continue;
        best = abs(score);
        p->cpu = gt_format(p->draft->arena, "%s=%s", each->name, score > 0 ? off : on);
        p->cuda = gt_format(p->draft->arena, "%s=%s", each->name, score > 0 ? on : off);
    }
}

/* A path to nvcc would get past the one that gputest puts on PATH for `sim`. */
static const char *make_command(const project *p, gt_strings goals, const char *setting,
                                bool for_cuda)
{
    gt_arena *arena = p->draft->arena;
    const char *nvcc = gt_makefile_expand(arena, &p->makefile, "$(NVCC)");
    gt_strings words = {0};
    gt_strings_add(arena, &words, "make");
    gt_strings_add_all(arena, &words, goals);
    if (setting)
        gt_strings_add(arena, &words, setting);
    if (for_cuda && strstr(nvcc, "/nvcc"))
        gt_strings_add(arena, &words, gt_format(arena, "NVCC=%s", strstr(nvcc, "/nvcc") + 1));
    return gt_draft_shell(arena, words);
}

static const char *framework_of(const project *p, gt_source_list sources)
{
    gt_resolver resolver = {.arena = p->draft->arena, .scan = p->draft->scan};
    return gt_linkage_framework(gt_resolver_link(&resolver, sources, true));
}

/* It makes `goals`, then runs `program` or, without one, the rule `runner`. */
static void write_target(const project *p, const char *name, gt_strings goals, gt_strings program,
                         const char *runner)
{
    gt_draft *d = p->draft;
    making m = {0};
    GT_EACH(const char *, goal, goals)
        follow(p, *goal, &m);
    if (runner)
        follow(p, runner, &m);
    GT_EACH(const gt_source *const, source, d->scan->sources)
        m.uses_nvcc |= m.is_unclear && (*source)->needs_cuda;
    GT_EACH(const gt_source *, source, m.sources)
        GT_PUSH(d->arena, &d->tested, *source);

    const char *framework = runner ? NULL : framework_of(p, m.sources);
    gt_draft_target(d, name, "made by Make, in a copy of this folder");
    if (framework)
        gt_draft_line(d, "framework: %s", framework);
    if (program.count)
        gt_draft_line(d, program.count == 1 ? "command: [%s]" : "command: %s",
                      gt_draft_list(d->arena, program));
    for (int for_cuda = 0; for_cuda <= 1; for_cuda++) {
        if (!p->cpu && for_cuda != m.uses_nvcc)
            continue;
        const char *setting = for_cuda ? p->cuda : p->cpu, *indent = p->cpu ? "  " : "";
        if (p->cpu)
            gt_draft_line(d, "%s:", for_cuda ? "cuda" : "cpu");
        /* Run by the build, a failing test would look like a failure to compile. */
        bool would_test = runner && !goals.count && is_made_by_default(p, runner);
        gt_draft_line(d, "%sbuild: %s", indent,
                      would_test ? "\"true\"  # the command builds too"
                                 : make_command(p, goals, setting, for_cuda));
        if (runner)
            gt_draft_line(d, "%scommand: %s", indent,
                          make_command(p, (gt_strings){&runner, 1, 1}, setting, for_cuda));
    }
    if (!p->cpu)
        gt_draft_line(d, "devices: %s", m.uses_nvcc ? "[sim, cuda]" : "cpu");
}

/* The words of a recipe that does nothing but run one program of the project's; else none. */
static gt_strings plain_command(const project *p, const gt_make_rule *rule)
{
    gt_arena *arena = p->draft->arena;
    gt_strings none = {0};
    if (rule->recipe.count != 1 || rule->is_conditional || rule->needs.count != 1)
        return none;
    const char *line = rule->recipe.items[0] + strspn(rule->recipe.items[0], "@ \t");
    line = gt_text_replace(arena, gt_text_replace(arena, line, "$<", rule->needs.items[0]), "$^",
                           rule->needs.items[0]);
    line = gt_makefile_expand(arena, &p->makefile, line);
    gt_strings words = gt_strings_split(arena, line, " \t");
    bool is_plain = words.count && !strpbrk(line, "$;&|<>*?`'\"\\#") &&
                    strchr(words.items[0], '/') &&
                    strcmp(gt_path_join(arena, ".", words.items[0]),
                           gt_path_join(arena, ".", rule->needs.items[0])) == 0;
    return is_plain ? words : none;
}

/* Whether the rule links a file of its own name. */
static bool makes_program(const project *p, const gt_make_rule *rule)
{
    const char *ending = gt_path_extension(rule->target);
    const gt_make_rule *phony = rule_for(p, ".PHONY");
    if (!is_goal(rule->target) || *rule->target == '.' ||
        (*ending && !gt_name_has_word(ending, "out exe bin x")))
        return false;
    GT_EACH(const char *const, line, rule->recipe) {
        const char *text = gt_makefile_expand(p->draft->arena, &p->makefile, *line);
        bool compiles = gt_name_has_word(*line, "cc cxx nvcc gcc clang") && rule->needs.count &&
                        gt_config_language(rule->needs.items[0]) != GT_NOT_SOURCE &&
                        !gt_name_has_word(rule->target, "lint tidy format");
        if ((compiles && !strstr(text, "./") && !strstr(text, "-o ")) || strstr(text, "-o $@") ||
            strstr(text, gt_format(p->draft->arena, "-o %s", rule->target)))
            return true;
    }
    return !rule->recipe.count && rule->needs.count &&
           gt_text_ends_with(rule->needs.items[0], ".o") &&
           !(phony && gt_strings_contain(phony->needs, rule->target));
}

static bool write_runner(const project *p, const char *name)
{
    const gt_make_rule *rule = rule_for(p, name);
    if (!rule || makes_program(p, rule))
        return false;
    gt_strings program = plain_command(p, rule), goals = {0};
    /* What it needs may be other rules that run tests, which are no part of the build. */
    bool is_clear = !p->cpu || is_made_by_default(p, name);
    GT_EACH(const char *const, need, rule->needs)
        is_clear &= is_goal(*need) && rule_for(p, *need) && makes_program(p, rule_for(p, *need));
    if (is_clear || program.count)
        goals = rule->needs;
    write_target(p, p->draft->scan->name, goals, program, program.count ? NULL : name);
    return true;
}

static bool write_programs(const project *p, bool any_program)
{
    gt_arena *arena = p->draft->arena;
    bool any = false;
    GT_EACH(gt_make_rule *const, rule, p->makefile.rules) {
        const char *target = (*rule)->target;
        if (!makes_program(p, *rule) || (!any_program && !gt_name_is_test(target)))
            continue;
        const char *program = gt_format(arena, "./%s", target);
        write_target(p, gt_path_name(target), (gt_strings){&target, 1, 1},
                     (gt_strings){&program, 1, 1}, NULL);
        any = true;
    }
    return any;
}

static bool write_autotools(gt_draft *d)
{
    if (!gt_strings_contain(d->scan->files, "configure.ac") ||
        !gt_strings_contain(d->scan->files, "Makefile.am"))
        return false;
    gt_draft_target(d, d->scan->name, "Automake's tests, in a copy of this folder");
    gt_draft_line(d, "build: \"{ test -f Makefile || { %s./configure; }; } && make\"",
                  gt_strings_contain(d->scan->files, "configure") ? "" : "autoreconf -i && ");
    gt_draft_line(d, "command: make check");
    gt_draft_line(d, "devices: cpu");
    return true;
}

bool gt_draft_make(gt_draft *d, bool any_program)
{
    static const char *const files[] = {"GNUmakefile", "makefile", "Makefile"};
    if (write_autotools(d))
        return true;
    const char *text = "";
    for (size_t i = 0; i < GT_COUNT(files) && !*text; i++)
        text = gt_scan_text(d->arena, files[i]);
    project p = {.draft = d, .makefile = gt_makefile_read(d->arena, text)};
    find_switch(&p);
    if (any_program)
        return write_runner(&p, "run") || write_programs(&p, true);
    /* In a Python project, `make test` only calls pytest. */
    if (!d->scan->sources.count)
        return false;
    return write_runner(&p, "test") || write_runner(&p, "check") || write_programs(&p, false) ||
           write_runner(&p, "tests");
}
