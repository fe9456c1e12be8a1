#include "init/cmake_search.h"

#include "base/path.h"
#include "base/text.h"
#include "init/cmake_settings.h"
#include "init/names.h"

#include <stdlib.h>
#include <string.h>

/* Each attempt takes as long as configuring the project does. */
enum { MAX_ATTEMPTS = 24, MAX_ALTERNATIVES = 5, KEPT_FOR_EXAMPLES = 8 };

typedef struct {
    gt_draft *draft;
    gt_arena *arena;
    const char *source;
    gt_map tried; /* the attempts, by device and arguments */
    /* Attempts that did not configure, although what they ask for is wanted. */
    const gt_cmake_attempt *blocked_cuda, *blocked_tests;
    gt_map reasons;   /* for a setting that is a remedy, the attempt that needed it */
    gt_strings gates; /* the settings that only lead to the CUDA code */
    bool is_partial;
    gt_strings notes;
} search;

static const char *describe(const search *s, gt_device_kind kind, gt_strings args)
{
    return gt_format(s->arena, "for %s%s%s", gt_device_kind_names[kind], args.count ? " with " : "",
                     gt_strings_join(s->arena, args, " "));
}

static const gt_cmake_attempt *attempt(search *s, gt_device_kind kind, gt_strings args)
{
    const char *key = describe(s, kind, args);
    const gt_cmake_attempt *made = gt_map_get(&s->tried, key);
    if (made)
        return made;
    gt_draft_say(s->draft, "configuring %s %s", gt_path_join(s->arena, s->source, "CMakeLists.txt"),
                 key);
    made = gt_cmake_try(s->arena, s->draft->tryout, s->draft->scan, s->source, kind, args);
    gt_map_put(s->arena, &s->tried, key, made);
    return made;
}

static bool may_go_on(const search *s)
{
    return s->tried.count < MAX_ATTEMPTS && !gt_draft_is_interrupted(s->draft);
}

static gt_strings joined(gt_arena *arena, gt_strings first, gt_strings second)
{
    gt_strings all = {0};
    gt_strings_add_all(arena, &all, first);
    gt_strings_add_all(arena, &all, second);
    return all;
}

static const gt_cmake_attempt *attempt_with(search *s, const gt_cmake_attempt *base,
                                            gt_strings more)
{
    return attempt(s, base->kind, joined(s->arena, base->args, more));
}

static bool got_further(const gt_cmake_attempt *next, const gt_cmake_attempt *failed)
{
    const gt_cause *now = &next->tried.problem, *before = &failed->tried.problem;
    return !now->id || (next->variables.commands > failed->variables.commands &&
                        (now->line != before->line || !gt_text_equal(now->file, before->file) ||
                         !gt_text_equal(now->message, before->message)));
}

/* Adds settings until it configures. If it never does, gives the attempt that got furthest without
 * leaving anything out. */
static const gt_cmake_attempt *repair(search *s, const gt_cmake_attempt *failed)
{
    if (gt_cmake_configured(failed))
        return failed;
    const gt_cmake_attempt *best = failed;
    gt_strings remedies = gt_cmake_remedies(s->arena, failed);
    for (uint32_t i = 0; i < remedies.count && i < MAX_ALTERNATIVES && may_go_on(s); i++) {
        const char *remedy = remedies.items[i];
        const gt_cmake_attempt *next = attempt_with(s, failed, (gt_strings){&remedy, 1, 1});
        if (!got_further(next, failed))
            continue;
        gt_map_put(s->arena, &s->reasons, remedy, failed);
        next = repair(s, next);
        if (gt_cmake_configured(next))
            return next;
        if (best == failed && !gt_text_ends_with(remedy, "=OFF"))
            best = next;
    }
    return best;
}

static uint32_t count_programs(const gt_cmake_attempt *attempt)
{
    uint32_t count = 0;
    GT_EACH(const gt_cmake_executable, program, attempt->programs)
        count += program->is_own;
    return count;
}

static uint32_t count_tests(const gt_cmake_attempt *attempt)
{
    uint32_t count = attempt->tests.count;
    GT_EACH(const gt_cmake_executable, program, attempt->programs)
        count += gt_cmake_looks_like_test(program);
    return count;
}

static bool tests_use_cuda(const gt_cmake_attempt *attempt)
{
    GT_EACH(const gt_cmake_executable, program, attempt->programs) {
        if (program->uses_cuda && (program->is_run || gt_cmake_looks_like_test(program)))
            return true;
    }
    return false;
}

static uint32_t count_runnable(const gt_cmake_attempt *attempt)
{
    return attempt->tests.count + count_programs(attempt);
}

/* One option may reveal others, and one that cannot be had must not keep the rest off. */
static const gt_cmake_attempt *turn_on(search *s, const gt_cmake_attempt *base, gt_cmake_part part)
{
    gt_strings settings = gt_cmake_turn(s->arena, base, part, true);
    if (!settings.count || !may_go_on(s))
        return base;
    const gt_cmake_attempt *all = repair(s, attempt_with(s, base, settings));
    if (part == GT_PART_TESTS)
        s->blocked_tests = gt_cmake_configured(all) ? NULL : all;
    if (gt_cmake_configured(all)) {
        const gt_cmake_attempt *deeper = turn_on(s, all, part);
        return count_runnable(deeper) > count_runnable(base) ? deeper : base;
    }
    for (uint32_t i = 0; settings.count > 1 && i < settings.count && may_go_on(s); i++) {
        const gt_cmake_attempt *one = attempt_with(s, base, (gt_strings){settings.items + i, 1, 1});
        base = count_runnable(one) > count_runnable(base) ? one : base;
    }
    return base;
}

static bool is_plain_switch(gt_arena *arena, const char *setting)
{
    return abs(gt_name_cuda_switch(gt_cmake_setting_name(arena, setting))) >= 2;
}

/* A switch such as USE_CUDA is kept even if no target shows it, as it may only define a macro. */
static const gt_cmake_attempt *turn_on_cuda(search *s, const gt_cmake_attempt *base)
{
    gt_strings settings = gt_cmake_cuda_on(s->arena, base);
    const gt_cmake_attempt *fallback = base;
    for (uint32_t i = 0; i < settings.count && i < MAX_ALTERNATIVES && may_go_on(s); i++) {
        const char *setting = settings.items[i];
        bool is_plain = is_plain_switch(s->arena, setting);
        if (base->cuda_targets && !is_plain)
            continue;
        const gt_cmake_attempt *next =
            repair(s, attempt_with(s, base, (gt_strings){&setting, 1, 1}));
        if (next->cuda_targets > base->cuda_targets) {
            s->blocked_cuda = NULL;
            return next;
        }
        if (base->cuda_targets)
            continue;
        if (gt_cmake_configured(next) && is_plain && fallback == base)
            fallback = next;
        else if (!gt_cmake_configured(next) && !s->blocked_cuda &&
                 (is_plain || next->variables.commands > base->variables.commands ||
                  gt_scan_has_cuda(s->draft->scan, s->source)))
            s->blocked_cuda = next;
    }
    return fallback;
}

/* They would be built along with the tests. */
static const gt_cmake_attempt *turn_off_extras(search *s, const gt_cmake_attempt *base)
{
    gt_strings settings = gt_cmake_turn(s->arena, base, GT_PART_EXTRAS, false);
    if (!settings.count || !may_go_on(s))
        return base;
    const gt_cmake_attempt *next = attempt_with(s, base, settings);
    return next->tests.count == base->tests.count && next->targets.count < base->targets.count
               ? next
               : base;
}

static const gt_cmake_attempt *turn_on_by_name(search *s, const gt_cmake_attempt *best)
{
    best = turn_on(s, best, GT_PART_TESTS);
    const gt_cmake_attempt *with_cuda = best->kind == GT_CPU ? best : turn_on_cuda(s, best);
    return with_cuda == best ? best : turn_on(s, with_cuda, GT_PART_TESTS);
}

static const char *project_text(const search *s)
{
    gt_strings texts = {0};
    GT_EACH(const char *const, file, s->draft->scan->files) {
        if (gt_scan_lies_in(s->source, *file) &&
            (gt_text_ends_with(*file, "CMakeLists.txt") || gt_text_ends_with(*file, ".cmake")))
            gt_strings_add(s->arena, &texts, gt_scan_text(s->arena, *file));
    }
    return gt_strings_join(s->arena, texts, "\n");
}

static uint32_t count_cuda(const gt_cmake_attempt *attempt)
{
    return attempt->cuda_targets;
}

typedef struct {
    const char *words;
    uint32_t (*count)(const gt_cmake_attempt *attempt);
} sought;

/* Tries options whose names do not say what lies behind them, and those that each one reveals.
 * Returns NULL if none leads to what is sought. */
static const gt_cmake_attempt *open_gates(search *s, const gt_cmake_attempt *base, sought wanted,
                                          gt_strings passed)
{
    gt_strings gates = gt_cmake_gates(s->arena, base, project_text(s), wanted.words);
    for (uint32_t i = 0; i < gates.count && i < MAX_ALTERNATIVES && may_go_on(s) &&
                         s->tried.count < MAX_ATTEMPTS - KEPT_FOR_EXAMPLES;
         i++) {
        if (gt_strings_contain(passed, gates.items[i]))
            continue;
        const gt_cmake_attempt *next = attempt_with(s, base, (gt_strings){gates.items + i, 1, 1});
        if (!gt_cmake_configured(next))
            continue;
        next = turn_on_by_name(s, next);
        if (!wanted.count(next))
            next = open_gates(s, next, wanted, joined(s->arena, passed, gates));
        if (next) {
            s->gates = joined(s->arena, s->gates,
                              (gt_strings){gates.items + i, wanted.count == count_cuda, 1});
            return next;
        }
    }
    return NULL;
}

static const gt_cmake_attempt *seek(search *s, const gt_cmake_attempt *best, sought wanted)
{
    search before = *s;
    const gt_cmake_attempt *found =
        wanted.count(best) ? NULL : open_gates(s, best, wanted, (gt_strings){0});
    s->blocked_cuda = found ? s->blocked_cuda : before.blocked_cuda;
    s->blocked_tests = found ? s->blocked_tests : before.blocked_tests;
    return found ? found : best;
}

static const gt_cmake_attempt *improve(search *s, const gt_cmake_attempt *best)
{
    best = turn_on_by_name(s, best);
    if (best->kind != GT_CPU && !s->blocked_cuda && gt_scan_has_cuda(s->draft->scan, s->source))
        best = seek(s, best, (sought){"cuda cu nvidia gpu", count_cuda});
    if (!s->blocked_tests)
        best = seek(s, best, (sought){"test tests testing ctest", count_tests});
    bool has_kernels = best->cuda_targets || gt_scan_has_cuda(s->draft->scan, s->source);
    if (!count_tests(best) || (has_kernels && !tests_use_cuda(best) && !s->blocked_cuda))
        return turn_on(s, best, GT_PART_EXAMPLES);
    return best->tests.count ? turn_off_extras(s, best) : best;
}

static gt_strings without_names(gt_arena *arena, gt_strings args, gt_strings overriding)
{
    gt_strings names = {0}, kept = {0};
    GT_EACH(const char *, setting, overriding)
        gt_strings_add(arena, &names, gt_cmake_setting_name(arena, *setting));
    GT_EACH(const char *, arg, args) {
        if (!gt_cmake_setting_is_for_cuda(*arg) &&
            !gt_strings_contain(names, gt_cmake_setting_name(arena, *arg)))
            gt_strings_add(arena, &kept, *arg);
    }
    return joined(arena, kept, overriding);
}

static void note_failure(search *s, const gt_cmake_attempt *failed, const char *advice)
{
    gt_strings_add(s->arena, &s->notes,
                   gt_format(s->arena, "It does not configure %s. %s %s",
                             describe(s, failed->kind, failed->args),
                             gt_draft_problem(s->draft, failed->tried.problem), advice));
}

/* NULL if the project cannot do without CUDA. */
static const gt_cmake_attempt *find_cpu(search *s, const gt_cmake_attempt *cuda,
                                        const gt_cmake_attempt *first)
{
    gt_strings off = gt_cmake_cuda_off(s->arena, cuda);
    GT_EACH(const char *, gate, s->gates)
        gt_strings_add_new(s->arena, &off, gt_text_replace(s->arena, *gate, "=ON", "=OFF"));
    gt_strings back_ends = gt_cmake_cpu_back_ends(s->arena, cuda, first);
    const gt_cmake_attempt *cpu = NULL;
    for (uint32_t i = 0; i < back_ends.count && i < MAX_ALTERNATIVES; i++) {
        gt_strings settings = joined(s->arena, off, (gt_strings){back_ends.items + i, 1, 1});
        cpu = attempt(s, GT_CPU, without_names(s->arena, cuda->args, settings));
        if (count_runnable(cpu))
            return cpu;
    }
    if (!cpu)
        cpu = attempt(s, GT_CPU, without_names(s->arena, cuda->args, off));
    if (!gt_cmake_configured(cpu) && gt_cmake_configured(cuda) && (off.count || back_ends.count))
        note_failure(s, cpu, "If it has a build without CUDA, give its arguments under 'cpu'.");
    return gt_cmake_configured(cpu) ? cpu : NULL;
}

static void note_remedies(search *s, const gt_cmake_attempt *chosen)
{
    GT_EACH(const char *const, arg, chosen->args) {
        const gt_cmake_attempt *failed = gt_map_get(&s->reasons, *arg);
        s->is_partial |= failed && gt_text_ends_with(*arg, "=OFF");
        if (failed && gt_cmake_setting_is_arch(s->arena, *arg))
            gt_strings_add(s->arena, &s->notes,
                           gt_format(s->arena, "%s is a guess: name your own GPU there.", *arg));
        else if (failed && gt_text_ends_with(*arg, "=OFF"))
            gt_strings_add(s->arena, &s->notes,
                           gt_format(s->arena,
                                     "%s leaves out a part that does not configure. %s Once that "
                                     "is mended, take the argument out, or run init again.",
                                     *arg, gt_draft_problem(s->draft, failed->tried.problem)));
    }
}

/* What is wanted but does not configure stays in the draft if nothing else could stand for it, so
 * that a run fails and says why. */
static const gt_cmake_attempt *weigh_blocked(search *s, const gt_cmake_attempt *best)
{
    if (s->blocked_cuda && !best->cuda_targets)
        return s->blocked_cuda;
    if (s->blocked_tests && !count_runnable(best))
        return s->blocked_tests;
    if (s->blocked_tests)
        note_failure(s, s->blocked_tests, "So some of its tests are left out.");
    GT_EACH(const char *const, arg, best->args) {
        const gt_cmake_attempt *failed = gt_map_get(&s->reasons, *arg);
        if (failed && !count_runnable(best) && gt_text_ends_with(*arg, "=OFF"))
            return failed;
    }
    return best;
}

/* A project may go without its tests for want of a library, and only say so. */
static void note_skipped_tests(search *s, const gt_cmake_attempt *chosen)
{
    gt_strings lines = gt_strings_split(s->arena, chosen->tried.log, "\r\n");
    GT_EACH(const char *, line, lines) {
        if (gt_name_has_word(*line, "tests testing") &&
            gt_name_has_word(*line, "skip skipping skipped disabled disabling not")) {
            gt_strings_add(s->arena, &s->notes,
                           gt_format(s->arena,
                                     "No tests were found, and CMake said \"%.300s\". Once that is "
                                     "mended, run init again.",
                                     gt_text_trim(s->arena, *line + strspn(*line, "- "))));
            return;
        }
    }
}

static bool wants_cuda(const search *s, const gt_cmake_attempt *best)
{
    bool wants = best->cuda_targets || gt_cmake_cuda_off(s->arena, best).count;
    if (!gt_cmake_configured(best))
        wants |= best == s->blocked_cuda || gt_scan_has_cuda(s->draft->scan, s->source);
    return wants && best->kind != GT_CPU;
}

static void check_with_nvcc(search *s, const gt_cmake_attempt *chosen)
{
    if (!gt_cmake_configured(chosen) || !gt_tryout_can_build(s->draft->tryout, GT_CUDA))
        return;
    const gt_cmake_attempt *real = attempt(s, GT_CUDA, chosen->args);
    if (!gt_cmake_configured(real))
        note_failure(s, real, "Add what NVIDIA's nvcc needs under 'cuda'.");
}

static const char *advice_for(const gt_cmake_attempt *failed)
{
    return gt_text_matches("*CMake * or higher is required*", failed->tried.problem.message)
               ? "Put a later CMake on PATH, as 'pip install cmake' does, and run init again."
               : "Install what it needs, or add the arguments that it asks for.";
}

gt_cmake_choice gt_cmake_search(gt_draft *d, const char *source)
{
    search s = {d, d->arena, .source = source};
    const gt_cmake_attempt *first = attempt(&s, gt_draft_gpu_kind(d), (gt_strings){0});
    const gt_cmake_attempt *best = repair(&s, first);
    if (gt_cmake_configured(best))
        best = weigh_blocked(&s, improve(&s, best));
    note_remedies(&s, best);
    if (!gt_cmake_configured(best))
        note_failure(&s, best, advice_for(best));
    else if (!count_tests(best))
        note_skipped_tests(&s, best);

    gt_cmake_choice choice = {.cuda = wants_cuda(&s, best) ? best : NULL};
    choice.cpu = gt_cmake_configured(best) || choice.cuda ? find_cpu(&s, best, first) : best;
    if (!choice.cpu && !choice.cuda)
        choice.cuda = best;
    if (choice.cuda)
        check_with_nvcc(&s, choice.cuda);
    else if (best->targets.count && gt_scan_has_cuda(d->scan, source))
        gt_strings_add(s.arena, &s.notes,
                       "No option was found that builds its CUDA sources. Give one under 'cuda', "
                       "and add sim and cuda to 'devices'.");
    choice.is_partial = s.is_partial || s.blocked_tests;
    choice.notes = s.notes;
    return choice;
}
