/* The targets of a project that is built with Make. */
#include "base/path.h"
#include "base/text.h"
#include "init/linkage.h"
#include "init/make_search.h"
#include "init/names.h"
#include "init/offer.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <string.h>

enum { MAX_GOALS = 200 };

/* If the build ran a test, its failure would look like one to compile. */
#define BUILT_BY_COMMAND "\"true\"  # the command builds too"

/* How one device builds and runs something. */
typedef struct {
    const char *name;    /* the same on either device */
    const char *build;   /* as YAML */
    const char *command; /* as YAML */
    gt_source_list sources;
    gt_strings library_dirs; /* where the build leaves shared libraries, as `env` names them */
    const char *doubt;       /* why this machine may not build it, or NULL */
    bool is_rule;            /* Make runs it */
    bool is_test, uses_cuda, has_own_arguments;
} recipe;

typedef GT_LIST(recipe) recipes;

static gt_strings one(gt_arena *arena, const char *word)
{
    gt_strings words = {0};
    if (word)
        gt_strings_add(arena, &words, word);
    return words;
}

static const char *make_command(const gt_make_build *build, gt_strings goals)
{
    gt_arena *arena = build->draft->arena;
    gt_strings words = one(arena, "make");
    if (strcmp(build->dir, ".") != 0)
        GT_STRINGS_ADD(arena, &words, "-C", build->dir);
    if (build->file)
        GT_STRINGS_ADD(arena, &words, "-f", build->nvcc ? "-" : build->file);
    gt_strings_add_all(arena, &words, goals);
    gt_strings_add_all(arena, &words, build->settings);
    if (!build->nvcc)
        return gt_draft_shell(arena, words);
    gt_strings sed = {0};
    GT_STRINGS_ADD(arena, &sed, "sed", gt_format(arena, "s|%s|nvcc|g", build->nvcc),
                   gt_path_join(arena, build->dir, build->file));
    return gt_draft_scalar(arena, gt_format(arena, "%s | %s", gt_draft_script(arena, sed),
                                            gt_draft_script(arena, words)));
}

/* A program may read files from the folder in which Make would run it. */
static const char *run_command(const gt_make_build *build, const char *place, const char *path,
                               gt_strings args)
{
    gt_arena *arena = build->draft->arena;
    const char *root = gt_tryout_root(build->draft->tryout);
    const char *program = gt_path_relative(arena, place, path);
    gt_strings words = one(arena, gt_format(arena, "%s%s", *program == '.' ? "" : "./", program));
    gt_strings_add_all(arena, &words, args);
    if (strcmp(place, root) == 0)
        return gt_format(arena, words.count == 1 ? "[%s]" : "%s", gt_draft_list(arena, words));
    const char *dir = gt_path_relative(arena, root, place);
    gt_strings enter = one(arena, "cd");
    gt_strings_add(arena, &enter, *dir == '-' ? gt_format(arena, "./%s", dir) : dir);
    return gt_draft_scalar(arena, gt_format(arena, "%s && %s", gt_draft_script(arena, enter),
                                            gt_draft_script(arena, words)));
}

static void add_sources(const gt_make_build *build, const gt_made_program *program, recipe *r)
{
    const gt_draft *d = build->draft;
    GT_EACH(const char *const, path, program->sources) {
        const char *inside = gt_path_inside(gt_tryout_root(d->tryout), *path);
        const gt_source *source = inside ? gt_map_get(&d->scan->by_path, inside) : NULL;
        if (source)
            GT_PUSH(d->arena, &r->sources, source);
    }
}

static void note_toolchain(const gt_make_build *build, const gt_dry_run *run, recipe *r)
{
    gt_arena *arena = build->draft->arena;
    r->uses_cuda |= run->cuda_steps > 0;
    GT_EACH(const char *const, dir, run->library_dirs) {
        const char *inside = gt_path_relative(arena, gt_tryout_root(build->draft->tryout), *dir);
        gt_strings_add(arena, &r->library_dirs, gt_path_join(arena, "$GPUTEST_BUILD", inside));
    }
    if (run->foreign)
        r->doubt =
            gt_format(arena, "It is built with %s, for something other than CUDA.", run->foreign);
    GT_EACH(const char *const, compiler, run->compilers) {
        if (strcmp(gt_path_name(*compiler), "nvcc") != 0 &&
            !gt_system_find_program(arena, *compiler, NULL))
            r->doubt = gt_format(arena, "It is built with %s, which is not installed.", *compiler);
    }
}

static bool makes_dir(gt_strings made_dirs, const char *dir)
{
    GT_EACH(const char *const, made, made_dirs) {
        if (gt_scan_lies_in(dir, *made))
            return true;
    }
    return false;
}

/* With `all: dirs app`, only `all` makes the folders that `app` needs. */
static bool lacks_dirs(const gt_make_build *build, const gt_dry_run *own, const gt_dry_run *whole)
{
    GT_EACH(const char *const, dir, own->output_dirs) {
        if ((makes_dir(whole->made_dirs, *dir) || makes_dir(build->made_dirs, *dir)) &&
            !makes_dir(own->made_dirs, *dir) && !gt_fs_is_dir(*dir))
            return true;
    }
    return false;
}

/* The goal that makes just this program, or NULL. A rule may be named after the file, or only like
 * it. `run` gets what it does. */
static const char *own_goal(const gt_make_build *build, const char *path, gt_dry_run *run)
{
    gt_arena *arena = build->draft->arena;
    const char *relative = gt_path_relative(arena, build->place, path);
    const char *names[] = {relative, gt_path_stem(arena, path)};
    for (size_t i = 0; i < GT_COUNT(names); i++) {
        if (*names[i] == '-' || strchr(names[i], '=') ||
            (i && !gt_strings_contain(build->goals, names[i])))
            continue;
        gt_cause problem;
        gt_dry_run own = gt_make_dry_run(build, one(arena, names[i]), &problem);
        const gt_made_program *made = gt_dry_run_program(&own, path);
        /* A built-in rule would make anything from a source of its name, in its own way. */
        if (!problem.id && made && strcmp(made->link, gt_dry_run_program(run, path)->link) == 0 &&
            !lacks_dirs(build, &own, run)) {
            *run = own;
            return names[i];
        }
    }
    return NULL;
}

static bool has_command(const gt_dry_run *run, const char *text)
{
    GT_EACH(const gt_other_command, other, run->others) {
        if (strcmp(other->text, text) == 0)
            return true;
    }
    return false;
}

/* The goals that make the programs of `whole`; none if one has no goal of its own. */
static gt_strings goals_for_programs(const gt_make_build *build, const gt_dry_run *whole)
{
    gt_strings goals = {0};
    GT_EACH(const gt_made_program, program, whole->programs) {
        gt_dry_run run = *whole;
        const char *goal = goals.count < MAX_GOALS ? own_goal(build, program->path, &run) : NULL;
        if (!goal)
            return (gt_strings){0};
        gt_strings_add(build->draft->arena, &goals, goal);
    }
    return goals;
}

static bool runs_program(gt_arena *arena, const gt_dry_run *run, const char *path)
{
    GT_EACH(const gt_other_command, other, run->others) {
        if (strcmp(gt_path_join(arena, other->dir, other->words.items[0]), path) == 0)
            return true;
    }
    return false;
}

/* Whether `run` makes the programs of `whole`, and runs none of them. */
static bool only_builds(gt_arena *arena, const gt_dry_run *run, const gt_dry_run *whole)
{
    bool builds = true;
    GT_EACH(const gt_made_program, program, whole->programs)
        builds &=
            gt_dry_run_program(run, program->path) && !runs_program(arena, run, program->path);
    return builds;
}

/* A rule that runs something, with its programs built beforehand where they can be. False if the
 * rule only builds. */
static bool find_rule(const gt_make_build *build, const char *goal, recipe *r)
{
    gt_arena *arena = build->draft->arena;
    gt_dry_run whole = gt_make_dry_run(build, one(arena, goal), NULL);
    gt_strings goals = goals_for_programs(build, &whole);
    gt_dry_run before = gt_make_dry_run(build, goals, NULL);
    bool builds_itself = !goals.count && !only_builds(arena, &before, &whole);
    if (builds_itself)
        before = (gt_dry_run){0};
    GT_LIST(const gt_other_command *) runs = {0};
    GT_EACH(const gt_other_command, other, whole.others) {
        if (!has_command(&before, other->text))
            GT_PUSH(arena, &runs, other);
    }
    const gt_dry_run *making = whole.programs.count ? &whole : &before;
    if (!runs.count || (!making->compilers.count && !whole.compilers.count))
        return false;

    *r = (recipe){"", builds_itself ? BUILT_BY_COMMAND : make_command(build, goals),
                  make_command(build, one(arena, goal)), .is_rule = true};

    const gt_other_command *only = runs.count == 1 && !builds_itself ? runs.items[0] : NULL;
    const char *path = only && only->is_plain && gt_path_has_dir(only->words.items[0])
                           ? gt_path_join(arena, only->dir, only->words.items[0])
                           : NULL;
    const gt_made_program *program = path ? gt_dry_run_program(making, path) : NULL;
    gt_strings args =
        program ? (gt_strings){only->words.items + 1, only->words.count - 1, 0} : (gt_strings){0};
    if (program &&
        !strstr(gt_strings_join(arena, args, " "), gt_tryout_scratch(build->draft->tryout))) {
        r->command = run_command(build, only->dir, path, args);
        r->is_rule = false;
        r->has_own_arguments = args.count > 0;
    }
    GT_EACH(const gt_made_program, each, making->programs) {
        if (r->is_rule || each == program)
            add_sources(build, each, r);
    }
    note_toolchain(build, making, r);
    return true;
}

/* A dry run still carries out the lines that call Make, so goals such as `release` are not tried.
 */
static gt_strings goals_to_try(const gt_make_build *build)
{
    gt_arena *arena = build->draft->arena;
    gt_strings goals =
        one(arena, build->default_goal && *build->default_goal ? build->default_goal : NULL);
    GT_EACH(const char *const, goal, build->goals) {
        bool may_build = gt_strings_contain(build->link_goals, *goal) || gt_name_is_test(*goal) ||
                         gt_name_has_word(*goal, "all build cuda gpu cpu examples samples");
        if (may_build && goals.count < MAX_GOALS && !gt_text_ends_with(*goal, ".o") &&
            !gt_name_has_word(*goal, "clean install dist release deploy publish upload docker"))
            gt_strings_add_new(arena, &goals, *goal);
    }
    return goals;
}

static void find_programs(const gt_make_build *build, recipes *found)
{
    gt_arena *arena = build->draft->arena;
    const char *root = gt_tryout_root(build->draft->tryout);
    gt_strings goals = goals_to_try(build);
    gt_map seen = {0};
    GT_EACH(const char *, goal, goals) {
        if (gt_map_get(&seen, gt_path_join(arena, build->place, *goal)))
            continue;
        const gt_dry_run whole = gt_make_dry_run(build, one(arena, *goal), NULL);
        GT_EACH(const gt_made_program, program, whole.programs) {
            const char *name = gt_path_inside(root, program->path);
            if (!name || strpbrk(name, "$`*") || gt_map_get(&seen, program->path))
                continue;
            gt_map_put(arena, &seen, program->path, program);
            gt_dry_run run = whole;
            const char *own = seen.count < MAX_GOALS ? own_goal(build, program->path, &run) : NULL;
            recipe r = {name, make_command(build, one(arena, own ? own : *goal)),
                        .command =
                            run_command(build, build->place, program->path, (gt_strings){0})};
            if (runs_program(arena, &run, program->path))
                r = (recipe){name, BUILT_BY_COMMAND, r.build, .is_rule = true};
            add_sources(build, program, &r);
            note_toolchain(build, &run, &r);
            r.is_test = gt_source_list_is_test(r.sources, name);
            GT_PUSH(arena, found, r);
        }
    }
}

static recipes find_recipes(const gt_make_build *build)
{
    gt_arena *arena = build->draft->arena;
    const char *test = gt_make_test_goal(build);
    recipes found = {0}, programs = {0};
    recipe rule;
    bool has_test = test && find_rule(build, test, &rule);
    find_programs(build, &programs);
    /* `make run` gives the program its arguments. */
    bool has_rule = has_test || (programs.count == 1 && gt_strings_contain(build->goals, "run") &&
                                 find_rule(build, "run", &rule));
    if (has_rule) {
        rule.is_test = has_test || programs.items[0].is_test;
        GT_PUSH(arena, &found, rule);
    }
    GT_EACH(recipe, each, programs) {
        bool is_run = has_rule;
        GT_EACH(const gt_source *, source, each->sources)
            is_run = is_run && gt_source_list_contains(rule.sources, *source);
        each->is_test &= !has_test;
        if (!is_run)
            GT_PUSH(arena, &found, *each);
    }
    return found;
}

static recipe *named(recipes list, const char *name)
{
    GT_EACH(recipe, each, list) {
        if (strcmp(each->name, name) == 0)
            return each;
    }
    return NULL;
}

static void add_commands(gt_arena *arena, gt_offer *offer, const recipe *main, const recipe *cpu,
                         const recipe *cuda)
{
    const recipe *each[] = {cpu, cuda};
    bool builds_alike = !cpu || !cuda || strcmp(cpu->build, cuda->build) == 0;
    bool runs_alike = !cpu || !cuda || strcmp(cpu->command, cuda->command) == 0;
    if (builds_alike)
        gt_offer_yaml(arena, offer, "build", main->build);
    if (runs_alike)
        gt_offer_yaml(arena, offer, "command", main->command);
    for (int i = 0; i < 2 && !(builds_alike && runs_alike); i++) {
        gt_offer_yaml(arena, offer, i ? "cuda" : "cpu", "");
        if (!builds_alike)
            gt_offer_yaml(arena, offer, "  build", each[i]->build);
        if (!runs_alike)
            gt_offer_yaml(arena, offer, "  command", each[i]->command);
    }
}

static const char *name_for(const gt_draft *d, const char *dir, const recipe *r, bool is_alone)
{
    if (!*r->name || (is_alone && strcmp(dir, ".") != 0))
        return gt_offer_name(d, dir);
    const char *name = gt_path_name(r->name);
    return strcmp(dir, ".") == 0 ? name : gt_format(d->arena, "%s-%s", gt_offer_name(d, dir), name);
}

static gt_offer offer_for(gt_draft *d, const char *name, const recipe *main, const recipe *cpu,
                          const recipe *cuda)
{
    bool is_rule = (cpu && cpu->is_rule) || (cuda && cuda->is_rule);
    gt_resolver resolver = {.arena = d->arena, .scan = d->scan};
    gt_offer offer = {
        name,
        "made by Make, in a copy of this folder",
        main->doubt     ? GT_OFFER_DOUBTFUL
        : main->is_test ? GT_OFFER_TEST
                        : GT_OFFER_PROGRAM,
        (cpu ? GT_DEVICE_BIT(GT_CPU) : 0) | (cuda ? GT_DEVICE_BIT(GT_SIM) : 0),
        is_rule ? NULL : gt_linkage_framework(gt_resolver_link(&resolver, main->sources, true)),
        .doubt = main->doubt,
        .sources = main->sources,
        .uses_cuda = main->uses_cuda,
        .needs_arguments =
            !is_rule && !main->has_own_arguments && gt_source_list_needs_arguments(main->sources),
    };
    add_commands(d->arena, &offer, main, cpu, cuda);
    if (main->library_dirs.count && !is_rule)
        gt_offer_yaml(
            d->arena, &offer, "env",
            gt_format(
                d->arena, "{LD_LIBRARY_PATH: %s}",
                gt_draft_scalar(d->arena,
                                gt_format(d->arena, "%s:$LD_LIBRARY_PATH",
                                          gt_strings_join(d->arena, main->library_dirs, ":")))));
    return offer;
}

void gt_offer_make(gt_draft *d, const char *makefile, gt_offers *offers)
{
    gt_arena *arena = d->arena;
    const char *dir = gt_path_dir(arena, makefile);
    const char *file = gt_name_is_usual_makefile(makefile) ? NULL : gt_path_name(makefile);
    gt_draft_say(d, "asking Make what it would do %s %s", file ? "with" : "in",
                 file                    ? makefile
                 : strcmp(dir, ".") == 0 ? "this folder"
                                         : dir);
    gt_make_choice choice = gt_make_search(d, dir, file);
    recipes for_cuda = find_recipes(&choice.cuda), for_cpu = find_recipes(&choice.cpu);
    gt_strings names = {0};
    GT_EACH(const recipe, each, for_cuda)
        gt_strings_add(arena, &names, each->name);
    GT_EACH(const recipe, each, for_cpu)
        gt_strings_add_new(arena, &names, each->name);
    GT_EACH(const char *, name, names) {
        const recipe *cpu = named(for_cpu, *name), *cuda = named(for_cuda, *name);
        cpu = cpu && !cpu->uses_cuda ? cpu : NULL;
        cuda = cuda && (cuda->uses_cuda || choice.has_switch) ? cuda : NULL;
        const recipe *main = cuda ? cuda : cpu;
        if (!main)
            continue;
        gt_offer offer = offer_for(d, name_for(d, dir, main, names.count == 1), main, cpu, cuda);
        if (file)
            offer.name = gt_format(arena, "%s-%s", offer.name, file + strlen("Makefile."));
        if (cuda)
            gt_strings_add_all(arena, &offer.notes, choice.notes);
        GT_PUSH(arena, offers, offer);
    }
    gt_cause problem = {0};
    if (!names.count)
        gt_make_dry_run(&choice.cuda, (gt_strings){0}, &problem);
    if (problem.id)
        gt_strings_add(arena, &d->notes,
                       gt_format(arena, "'make -n' fails in '%s', so that build has no target. %s",
                                 dir, gt_draft_problem(d, problem)));
}
