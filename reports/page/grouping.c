#include "page/grouping.h"

#include "base/text.h"

#include <stdlib.h>

typedef struct {
    gt_arena *arena;
    gt_map by_key; /* groups and sites; a site's key extends its group's */
    gt_buffer key;
    gt_problem_groups groups;
} sorter;

/* The entry for the current key; zeroed if it is new. */
static void *entry(sorter *s, size_t size)
{
    void *found = gt_map_get(&s->by_key, s->key.data);
    if (!found) {
        found = gt_arena_alloc(s->arena, size);
        gt_map_put(s->arena, &s->by_key, gt_arena_strdup(s->arena, s->key.data), found);
    }
    return found;
}

static void add_site_key(gt_buffer *key, const gt_case *result, const gt_cause *cause)
{
    bool is_own_failure = cause == &result->cause && gt_case_is_bad(result);
    gt_buffer_putc(key, '\n');
    if (is_own_failure && result->is_explained)
        return;
    if (cause->file && cause->line > 0) {
        gt_buffer_printf(key, "%s:%d", cause->file, cause->line);
        return;
    }
    gt_buffer_printf(key, "%s\n%s", cause->file ? cause->file : "",
                     cause->message ? cause->message : "");
    /* "exited with status 1" says little: programs that print different things are told apart. */
    if (is_own_failure && result->status == GT_FAILED && result->output)
        gt_buffer_printf(key, "\n%llx", (unsigned long long)gt_hash(0, result->output));
}

static void add(sorter *s, gt_problem_kind kind, uint32_t index, const gt_case *result,
                const gt_cause *cause)
{
    gt_buffer_clear(&s->key);
    gt_buffer_printf(&s->key, "%d %llx", (int)kind,
                     (unsigned long long)gt_hash(0, cause->id ? cause->id : ""));
    gt_problem_group *group = entry(s, sizeof *group);
    if (!group->case_count) {
        *group = (gt_problem_group){kind, cause->id, index, index, .case_count = 1};
        GT_PUSH(s->arena, &s->groups, group);
    }
    group->case_count += group->last_case != index;
    group->last_case = index;

    add_site_key(&s->key, result, cause);
    gt_problem_site *site = entry(s, sizeof *site);
    if (!site->cause) {
        site->cause = cause;
        GT_PUSH(s->arena, &group->sites, site);
    }
    if (!site->cases.count || site->cases.items[site->cases.count - 1] != index)
        GT_PUSH(s->arena, &site->cases, index);
}

static int compare_groups(const void *one, const void *other)
{
    const gt_problem_group *a = *(gt_problem_group *const *)one,
                           *b = *(gt_problem_group *const *)other;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->case_count != b->case_count)
        return a->case_count > b->case_count ? -1 : 1;
    return (a->first_case > b->first_case) - (a->first_case < b->first_case);
}

gt_problem_groups gt_problem_groups_find(gt_arena *arena, const gt_results *results)
{
    sorter s = {.arena = arena};
    for (uint32_t i = 0; i < results->cases.count; i++) {
        const gt_case *result = results->cases.items[i];
        bool is_chosen = gt_text_equal(result->cause.id, GT_CAUSE_SKIPPED_BY_TEST);
        if (gt_case_is_bad(result))
            add(&s, GT_PROBLEM_FAILURE, i, result, &result->cause);
        else if (result->flaky)
            add(&s, GT_PROBLEM_FLAKY, i, result, &result->cause);
        else if (result->status == GT_SKIPPED && !gt_case_is_check(result))
            add(&s, is_chosen ? GT_PROBLEM_CHOSEN_SKIP : GT_PROBLEM_SKIP, i, result,
                &result->cause);
        GT_EACH(const gt_finding, finding, result->findings) {
            if (!finding->is_error)
                add(&s, GT_PROBLEM_WARNING, i, result, &finding->cause);
        }
    }
    gt_buffer_close(&s.key);
    if (s.groups.count > 1)
        qsort(s.groups.items, s.groups.count, sizeof *s.groups.items, compare_groups);
    return s.groups;
}
