#include "plan/parts.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

static bool names_own_cases(const gt_unit *unit)
{
    return strcmp(gt_unit_framework(unit), "exit") != 0;
}

/* Whether the filter may accept a case inside the part called `name`. */
static bool may_accept_inside(gt_arena *arena, const gt_case_filter *filter, const char *name)
{
    bool may = !filter->patterns.count;
    GT_EACH(const char *const, pattern, filter->patterns)
        may |= gt_text_may_match(*pattern, gt_format(arena, "%s/%s/", filter->target, name));
    return may;
}

static bool is_selected(gt_arena *arena, const gt_job *job, const char *name, bool is_one_case)
{
    if (!name || !job->filter)
        return true;
    name = gt_unit_case_name(arena, job->unit, name);
    return gt_case_filter_accepts(job->filter, name) ||
           (!is_one_case && names_own_cases(job->unit) &&
            may_accept_inside(arena, job->filter, name));
}

static gt_job *add_part(gt_arena *arena, gt_job *job, const char *name, const gt_ctest *test,
                        const gt_program *program)
{
    gt_unit *unit = gt_arena_alloc(arena, sizeof *unit);
    *unit = *job->unit;
    unit->test = test;
    unit->is_part = true;
    if (name)
        unit->variant = gt_unit_case_name(arena, job->unit, name);
    gt_job *part = gt_arena_alloc(arena, sizeof *part);
    *part = (gt_job){.unit = unit,
                     .device = job->device,
                     .gpus = job->gpus,
                     .peers = job->peers,
                     .program = program,
                     .expected_seconds = job->expected_seconds,
                     .whole = job};
    if (!name || !gt_case_filter_accepts(job->filter, unit->variant))
        part->filter = job->filter;
    GT_PUSH(arena, &job->parts, part);
    return part;
}

/* --failed may yet be widened, if a failed case turns out to be gone. */
static gt_job at_its_widest(const gt_job *job)
{
    gt_job widest = *job;
    widest.filter = job->filter && job->filter->failures.count ? job->filter->wider : job->filter;
    return widest;
}

bool gt_parts_may_select(gt_arena *arena, const gt_job *job, const char *name)
{
    gt_job widest = at_its_widest(job);
    return is_selected(arena, &widest, name, false);
}

gt_job *gt_parts_add_program(gt_arena *arena, gt_job *job, const char *name,
                             const gt_program *program)
{
    return is_selected(arena, job, name, false) ? add_part(arena, job, name, NULL, program) : NULL;
}

static bool share_any(gt_strings a, gt_strings b)
{
    GT_EACH(const char *, text, a) {
        if (gt_strings_contain(b, *text))
            return true;
    }
    return false;
}

/* `fixtures` gathers those that the wanted tests require. */
static void add_fixture_tests(gt_arena *arena, gt_ctests tests, bool *wanted, gt_strings fixtures)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 0; i < tests.count; i++) {
            const gt_ctest *test = tests.items[i];
            wanted[i] |= share_any(test->sets_up, fixtures) || share_any(test->cleans_up, fixtures);
            uint32_t before = fixtures.count;
            for (uint32_t j = 0; wanted[i] && !test->is_disabled && j < test->requires.count; j++)
                gt_strings_add_new(arena, &fixtures, test->requires.items[j]);
            grew |= fixtures.count > before;
        }
    }
}

static void order_by_fixtures(gt_arena *arena, gt_job *part, const gt_job *job)
{
    const gt_ctest *test = part->unit->test;
    GT_EACH(gt_job *const, each, job->parts) {
        const gt_ctest *other = (*each)->unit->test;
        if (*each == part || other->is_disabled)
            continue;
        if (share_any(test->requires, other->sets_up))
            GT_PUSH(arena, &part->setups, *each);
        if (share_any(test->requires, other->sets_up) ||
            share_any(test->cleans_up, other->requires) ||
            share_any(test->cleans_up, other->sets_up))
            GT_PUSH(arena, &part->after, *each);
    }
}

static void order(gt_arena *arena, const gt_job *job, const gt_map *by_name)
{
    GT_EACH(gt_job *const, part, job->parts) {
        const gt_ctest *test = (*part)->unit->test;
        GT_EACH(const char *const, name, test->depends) {
            gt_job *earlier = gt_map_get(by_name, *name);
            if (earlier && earlier != *part)
                GT_PUSH(arena, &(*part)->after, earlier);
        }
        if (test->requires.count || test->cleans_up.count)
            order_by_fixtures(arena, *part, job);
    }
}

static bool selects_by_label(const gt_job *job, gt_strings tags)
{
    bool by_label = tags.count > 0;
    GT_EACH(const gt_word, tag, job->unit->settings->tags)
        by_label &= !gt_strings_contain(tags, tag->text);
    return by_label;
}

/* Returns the tests that are `chosen`, with their fixtures. */
static bool *choose_tests(gt_arena *arena, const gt_job *job, gt_ctests tests, gt_strings tags,
                          bool *chosen)
{
    bool by_label = selects_by_label(job, tags), *wanted = gt_arena_alloc(arena, tests.count);
    for (uint32_t i = 0; i < tests.count; i++)
        wanted[i] = chosen[i] =
            is_selected(arena, job, tests.items[i]->name, gt_ctest_is_one_case(tests.items[i])) &&
            (!by_label || share_any(tags, tests.items[i]->labels));
    add_fixture_tests(arena, tests, wanted, (gt_strings){0});
    return wanted;
}

const bool *gt_parts_may_want_tests(gt_arena *arena, const gt_job *job, gt_ctests tests,
                                    gt_strings tags)
{
    gt_job widest = at_its_widest(job);
    return choose_tests(arena, &widest, tests, tags, gt_arena_alloc(arena, tests.count));
}

void gt_parts_add_tests(gt_arena *arena, gt_job *job, gt_ctests tests, const gt_program *tree,
                        gt_strings tags)
{
    gt_strings names = {0};
    GT_EACH(gt_ctest *const, test, tests)
        gt_strings_add(arena, &names, gt_unit_case_name(arena, job->unit, (*test)->name));
    gt_job_widen_filter(job, "", names);
    bool by_label = selects_by_label(job, tags);
    bool *chosen = gt_arena_alloc(arena, tests.count);
    const bool *wanted = choose_tests(arena, job, tests, tags, chosen);

    gt_map by_name = {0};
    for (uint32_t i = 0; i < tests.count; i++) {
        const gt_ctest *test = tests.items[i];
        if (!wanted[i])
            continue;
        gt_program *program = gt_arena_alloc(arena, sizeof *program);
        *program = *tree;
        program->dir = gt_path_join(arena, tree->tree, test->dir ? test->dir : ".");
        if (test->command.count)
            program->path = gt_path_join(arena, program->dir, test->command.items[0]);
        gt_job *part = add_part(arena, job, test->name, test, program);
        if (!chosen[i] || !names_own_cases(part->unit))
            part->filter = NULL;
        gt_map_put(arena, &by_name, test->name, part);
        if (test->is_disabled)
            gt_job_settle(
                arena, part, GT_SKIPPED,
                (gt_cause){GT_CAUSE_SKIPPED_BY_TEST, .message = "it is DISABLED in CMake"});
    }
    order(arena, job, &by_name);
    /* So that the history does not take these for all its cases. */
    if (by_label && !job->filter)
        job->filter = gt_arena_alloc(arena, sizeof *job->filter);
}

void gt_parts_join(gt_arena *arena, gt_job *job)
{
    GT_EACH(gt_job *const, part, job->parts) {
        job->has_started |= (*part)->has_started;
        GT_EACH(gt_case *const, result, (*part)->cases) {
            /* To the target, a part that is one case is a case like any other. */
            if ((*part)->unit->variant != job->unit->variant && !names_own_cases((*part)->unit))
                (*result)->is_whole_target = false;
            GT_PUSH(arena, &job->cases, *result);
        }
    }
}
