/* The targets of a CMake project. */
#include "base/path.h"
#include "base/text.h"
#include "init/cmake_search.h"
#include "init/offer.h"
#include "platform/fs.h"

#include <string.h>

enum { CPU = GT_DEVICE_BIT(GT_CPU), CUDA = GT_DEVICE_BIT(GT_SIM) };

typedef struct {
    gt_draft *draft;
    gt_arena *arena;
    const char *dir, *name;
    gt_cmake_choice choice;
    gt_offers *offers;
} project;

/* A program of either build. */
typedef struct {
    const gt_cmake_executable *is;
    unsigned devices;
    bool is_offered;
} program;

typedef GT_LIST(program) programs;

static gt_strings args_of(gt_arena *arena, const gt_cmake_attempt *attempt,
                          const gt_cmake_attempt *other, bool shared)
{
    gt_strings args = {0};
    for (uint32_t i = 0; attempt && i < attempt->args.count; i++) {
        if ((!other || gt_strings_contain(other->args, attempt->args.items[i])) == shared)
            gt_strings_add(arena, &args, attempt->args.items[i]);
    }
    return args;
}

/* Targets with the same arguments share their build trees. */
static void add_offer(project *p, gt_offer offer, const char *key, gt_strings values)
{
    gt_arena *arena = p->arena;
    const gt_cmake_attempt *cpu = p->choice.cpu, *cuda = p->choice.cuda;
    gt_strings common = args_of(arena, cuda ? cuda : cpu, cuda ? cpu : NULL, true);
    /* Debian's Check is a static library, and the usual FindCheck leaves out what that needs. */
    bool finds_check = gt_map_get(&(cuda ? cuda : cpu)->variables.by_name, "CHECK_LIBRARIES") ||
                       gt_map_get(&(cuda ? cuda : cpu)->variables.by_name, "CHECK_LIBRARY");
    if (finds_check && gt_fs_is_file("/usr/include/subunit/child.h"))
        gt_strings_add(arena, &common, "-DCMAKE_C_STANDARD_LIBRARIES=-lsubunit -lm -pthread");
    gt_offer_yaml(arena, &offer, "cmake", "");
    gt_offer_yaml(arena, &offer, "  source", gt_draft_scalar(arena, p->dir));
    gt_offer_list(arena, &offer, key, values);
    gt_offer_list(arena, &offer, "  args", common);
    if (offer.devices & CPU)
        gt_offer_list(arena, &offer, "  cpu", args_of(arena, cpu, cuda, false));
    if (offer.devices & CUDA)
        gt_offer_list(arena, &offer, "  cuda", args_of(arena, cuda, cpu, false));
    offer.notes = p->choice.notes;
    offer.is_partial = p->choice.is_partial;
    GT_PUSH(arena, p->offers, offer);
}

/* The framework, if each test does nothing but run a whole program of the same one. */
static const char *common_framework(const gt_cmake_attempt *attempt)
{
    const char *framework = NULL;
    GT_EACH(gt_ctest *const, test, attempt->tests) {
        gt_strings command = (*test)->command;
        const gt_cmake_executable *whole =
            command.count == 1 ? gt_cmake_program_at(attempt, command.items[0]) : NULL;
        if (!whole || !whole->framework || (framework && strcmp(framework, whole->framework) != 0))
            return NULL;
        framework = whole->framework;
    }
    return framework;
}

/* Ninja's graph of the default build, in which each name is quoted; NULL if it has none. */
static const char *default_build(const project *p, const gt_cmake_attempt *attempt)
{
    gt_strings argv = {0};
    GT_STRINGS_ADD(p->arena, &argv, "ninja", "-t", "graph", "all");
    gt_tool_result graph = gt_tryout_run(p->draft->tryout, GT_CPU, attempt->tried.dir, argv);
    return graph.problem.id ? NULL : graph.log;
}

static bool runs_only_programs(const gt_cmake_attempt *attempt)
{
    GT_EACH(gt_ctest *const, test, attempt->tests) {
        gt_strings command = (*test)->command;
        if (command.count ? !gt_cmake_program_at(attempt, command.items[0])
                          : !strstr((*test)->name, "_NOT_BUILT"))
            return false;
    }
    return true;
}

/* The folders of the tests, as Ninja's targets, if the rest of the default build is only programs
 * that no test needs, and their libraries. Otherwise just "all". */
static gt_strings folders_to_build(const project *p, const gt_cmake_attempt *attempt,
                                   const char *graph)
{
    enum { WORTH_LEAVING_OUT = 3 };
    gt_strings dirs = {0}, targets = {0};
    GT_EACH(const gt_cmake_executable, each, attempt->programs) {
        if (each->is_run)
            gt_strings_add_new(p->arena, &dirs, each->target->build_dir);
    }
    uint32_t left_out = 0;
    bool is_safe = runs_only_programs(attempt) && !gt_strings_contain(dirs, attempt->tried.dir);
    GT_EACH(const gt_cmake_target, target, attempt->targets) {
        bool is_covered = !gt_cmake_target_is_in(p->arena, target, attempt->tried.dir, graph);
        GT_EACH(const char *, dir, dirs)
            is_covered |= gt_scan_lies_in(*dir, target->build_dir);
        left_out += !is_covered && strcmp(target->type, "EXECUTABLE") == 0;
        is_safe &= is_covered || (strcmp(target->type, "UTILITY") != 0 &&
                                  strcmp(target->type, "MODULE_LIBRARY") != 0);
    }
    GT_EACH(const char *, dir, dirs) {
        const char *inside = gt_path_inside(attempt->tried.dir, *dir);
        is_safe &= inside != NULL;
        gt_strings_add(p->arena, &targets, gt_format(p->arena, "%s/all", inside ? inside : ""));
    }
    if (!is_safe || left_out < WORTH_LEAVING_OUT) {
        targets.count = 0;
        gt_strings_add(p->arena, &targets, "all");
    }
    return targets;
}

/* What must be built for CTest's tests; nothing if the default build is just that. */
static gt_strings targets_to_build(const project *p, const gt_cmake_attempt *attempt)
{
    const char *graph = attempt->tests.count ? default_build(p, attempt) : NULL;
    if (!graph)
        return (gt_strings){0};
    gt_strings targets = folders_to_build(p, attempt, graph);
    GT_EACH(const gt_cmake_executable, each, attempt->programs) {
        if (each->is_run &&
            !gt_cmake_target_is_in(p->arena, each->target, attempt->tried.dir, graph))
            gt_strings_add(p->arena, &targets, each->target->name);
    }
    targets.count *= targets.count > 1 || strcmp(targets.items[0], "all") != 0;
    return targets;
}

static bool has_tests(const gt_cmake_attempt *attempt)
{
    return attempt && (attempt->tests.count || !gt_cmake_configured(attempt));
}

static void add_to_offer(gt_arena *arena, gt_offer *offer, const gt_cmake_executable *run)
{
    offer->uses_cuda |= run->uses_cuda;
    GT_EACH(const gt_source *const, source, run->sources)
        GT_PUSH(arena, &offer->sources, *source);
}

static void offer_ctest(project *p)
{
    gt_arena *arena = p->arena;
    const gt_cmake_attempt *builds[] = {p->choice.cpu, p->choice.cuda};
    const char *frameworks[2] = {0};
    gt_strings targets[2] = {0};
    gt_offer offer = {p->name, "the tests that CTest knows", .rank = GT_OFFER_TEST};
    for (int i = 0; i < 2; i++) {
        if (!has_tests(builds[i]))
            continue;
        offer.devices |= i ? CUDA : CPU;
        offer.broken |= gt_cmake_configured(builds[i]) ? 0 : i ? CUDA : CPU;
        offer.uses_cuda |= i && (!gt_cmake_configured(builds[i]) || !runs_only_programs(builds[i]));
        offer.framework = frameworks[i] = common_framework(builds[i]);
        targets[i] = targets_to_build(p, builds[i]);
        GT_EACH(const gt_cmake_executable, each, builds[i]->programs) {
            if (each->is_run)
                add_to_offer(arena, &offer, each);
        }
    }
    if (!offer.devices)
        return;
    offer.is_unchecked = !offer.sources.count && !gt_cmake_configured(builds[offer.devices != CPU]);
    bool has_both = offer.devices == (CPU | CUDA);
    if (has_both && !gt_text_equal(frameworks[0], frameworks[1]))
        offer.framework = NULL;
    bool differ = has_both && strcmp(gt_strings_join(arena, targets[0], "\n"),
                                     gt_strings_join(arena, targets[1], "\n")) != 0;
    add_offer(p, offer, "  targets", differ ? (gt_strings){0} : targets[offer.devices != CPU]);
    for (int i = 0; differ && i < 2; i++) {
        if (targets[i].count)
            gt_offer_yaml(
                arena, &p->offers->items[p->offers->count - 1], i ? "cuda" : "cpu",
                gt_format(arena, "{cmake: {targets: %s}}", gt_draft_list(arena, targets[i])));
    }
}

static programs list_programs(const project *p)
{
    const gt_cmake_attempt *builds[] = {p->choice.cuda, p->choice.cpu};
    programs all = {0};
    for (int i = 0; i < 2; i++) {
        for (uint32_t k = 0; builds[i] && k < builds[i]->programs.count; k++) {
            const gt_cmake_executable *each = &builds[i]->programs.items[k];
            program *known = NULL;
            GT_EACH(program, other, all)
                known = strcmp(other->is->target->name, each->target->name) == 0 ? other : known;
            if (known)
                known->devices |= CPU;
            else
                GT_PUSH(p->arena, &all,
                        (program){each, i ? CPU : CUDA, !each->is_own || each->is_run});
        }
    }
    return all;
}

static bool selects_exactly(const char *pattern, programs all, gt_strings names)
{
    GT_EACH(const program, each, all) {
        const char *name = each->is->target->name;
        if (gt_text_matches(pattern, name) != gt_strings_contain(names, name))
            return false;
    }
    return true;
}

/* A pattern also takes in the programs that are added later. */
static gt_strings as_pattern(gt_arena *arena, programs all, gt_strings names)
{
    const char *first = names.count ? names.items[0] : "";
    size_t shared = strlen(first);
    GT_EACH(const char *, name, names) {
        while (strncmp(*name, first, shared) != 0)
            shared--;
    }
    gt_strings patterns = {0};
    GT_STRINGS_ADD(arena, &patterns, "test_*", "*_test", "*_tests");
    if (names.count > 2)
        gt_strings_add(arena, &patterns, gt_format(arena, "%.*s*", (int)shared, first));
    GT_EACH(const char *, pattern, patterns) {
        if (selects_exactly(*pattern, all, names))
            return (gt_strings){pattern, 1, 1};
    }
    return names;
}

static bool is_benchmark(const gt_cmake_executable *each)
{
    return !gt_cmake_looks_like_test(each) &&
           gt_source_list_is_benchmark(each->sources, each->target->name);
}

static bool goes_with(const program *a, const program *b)
{
    return a == b ||
           (a->devices == b->devices && gt_text_equal(a->is->framework, b->is->framework) &&
            gt_cmake_looks_like_test(a->is) == gt_cmake_looks_like_test(b->is) &&
            gt_text_equal(a->is->work_dir, b->is->work_dir) &&
            is_benchmark(a->is) == is_benchmark(b->is) &&
            !gt_source_list_needs_arguments(a->is->sources) &&
            !gt_source_list_needs_arguments(b->is->sources));
}

/* One target for `first` and the programs like it. Beside CTest's tests, none counts as a test: it
 * may be a helper of theirs. */
static void offer_group(project *p, programs all, const program *first, bool has_ctest)
{
    gt_arena *arena = p->arena;
    const char *framework = first->is->framework;
    bool is_test = gt_cmake_looks_like_test(first->is) && !has_ctest;
    gt_offer offer = {p->name,
                      framework ? "test programs that CMake builds, case by case"
                                : "programs that CMake builds; each passes if it exits with 0",
                      is_test ? GT_OFFER_TEST : GT_OFFER_PROGRAM,
                      first->devices,
                      framework,
                      .needs_arguments = gt_source_list_needs_arguments(first->is->sources)};
    if (offer.needs_arguments)
        offer.name = first->is->target->name;
    else if (p->choice.cpu && p->choice.cuda && first->devices != (CPU | CUDA))
        offer.name = gt_format(arena, "%s-%s", p->name, first->devices == CPU ? "cpu" : "cuda");
    if (is_benchmark(first->is)) {
        offer.name =
            offer.needs_arguments ? offer.name : gt_format(arena, "%s-benchmarks", offer.name);
        offer.rank = GT_OFFER_DOUBTFUL;
        offer.doubt = "A benchmark may check nothing, and be too large for sim.";
    }
    gt_strings names = {0};
    GT_EACH(program, each, all) {
        if (each->is_offered || !goes_with(first, each))
            continue;
        each->is_offered = true;
        gt_strings_add(arena, &names, each->is->target->name);
        add_to_offer(arena, &offer, each->is);
    }
    add_offer(p, offer, "  programs",
              offer.needs_arguments ? names : as_pattern(arena, all, names));
    if (first->is->work_dir)
        gt_offer_yaml(arena, &p->offers->items[p->offers->count - 1], "  dir",
                      gt_draft_scalar(arena, first->is->work_dir));
}

void gt_offer_cmake(gt_draft *d, const char *dir, gt_offers *offers)
{
    project p = {d, d->arena, dir, .choice = gt_cmake_search(d, dir), .offers = offers};
    const gt_cmake_attempt *main = p.choice.cuda ? p.choice.cuda : p.choice.cpu;
    p.name = main->name && *main->name && strcmp(main->name, "Project") != 0
                 ? main->name
                 : gt_offer_name(d, dir);
    if (main->variables.downloads)
        gt_strings_add(d->arena, &p.choice.notes,
                       "Its configure step downloads code. Offline, add "
                       "-DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER to 'args'.");
    uint32_t before = offers->count;
    offer_ctest(&p);
    bool has_ctest = offers->count > before;
    programs all = list_programs(&p);
    GT_EACH(const program, each, all) {
        if (!each->is_offered)
            offer_group(&p, all, each, has_ctest);
    }
    if (offers->count == before)
        gt_strings_add_all(d->arena, &d->notes, p.choice.notes);
}
