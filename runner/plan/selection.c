#include "plan/selection.h"

#include "base/text.h"
#include "base/units.h"

#include <string.h>

bool gt_selection_parse_device(const char *name, gt_device_kind *kind, int *gpu)
{
    int64_t index = -1;
    if (gt_text_starts_with(name, "cuda:")) {
        if (!gt_parse_integer(name + strlen("cuda:"), &index) || index < 0 || index > 9999)
            return false;
        name = "cuda";
    }
    *gpu = (int)index;
    for (*kind = GT_CPU; *kind < GT_DEVICE_KINDS; ++*kind) {
        if (strcmp(gt_device_kind_names[*kind], name) == 0)
            return true;
    }
    return false;
}

static bool names_checks(const char *pattern)
{
    return strcmp(pattern, GT_CHECKS_TARGET) == 0 ||
           gt_text_starts_with(pattern, GT_CHECKS_TARGET "/");
}

bool gt_selection_is_only_checks(const gt_selection *selection)
{
    GT_EACH(const char *const, name, selection->names) {
        if (!names_checks(*name))
            return false;
    }
    return selection->names.count > 0;
}

static bool matches_case(const char *pattern, const char *target, const char *name)
{
    gt_buffer full = {0};
    gt_buffer_printf(&full, "%s/%s", target, name);
    bool matches = strchr(pattern, '/') && gt_text_matches(pattern, full.data);
    gt_buffer_close(&full);
    return matches;
}

bool gt_case_filter_accepts(const gt_case_filter *filter, const char *name)
{
    if (!filter)
        return true;
    if (filter->names.count && !gt_map_get(&filter->names, name))
        return false;
    GT_EACH(const char *const, pattern, filter->patterns) {
        if (matches_case(*pattern, filter->target, name))
            return true;
    }
    return !filter->patterns.count;
}

static bool matches_whole(const char *pattern, const gt_unit *unit)
{
    const char *target = unit->target->name.text;
    /* "vec/vec" is the case that stands for vec. "*" + "/vec" should not pull in all its cases. */
    bool names_itself = unit->variant || !strchr(pattern, '*');
    return gt_text_matches(pattern, target) ||
           (names_itself && matches_case(pattern, target, gt_unit_name(unit)));
}

static bool may_match_case(const char *pattern, const gt_unit *unit)
{
    if (!strchr(pattern, '/'))
        return false;
    gt_arena *scratch = gt_arena_open();
    const char *target = unit->target->name.text;
    gt_strings known = gt_unit_known_cases(scratch, unit);
    bool may =
        !known.count && gt_text_may_match(pattern, gt_format(scratch, "%s/%s", target,
                                                             gt_unit_case_name(scratch, unit, "")));
    for (uint32_t i = 0; i < known.count && !may; i++)
        may = matches_case(pattern, target, known.items[i]);
    gt_arena_close(scratch);
    return may;
}

/* Marks in `used` the names that match the unit. */
static bool choose_by_name(gt_arena *arena, gt_strings names, const gt_unit *unit, bool *used,
                           gt_case_filter *filter)
{
    bool whole = !names.count;
    for (uint32_t i = 0; i < names.count; i++) {
        if (matches_whole(names.items[i], unit)) {
            used[i] = whole = true;
        } else if (may_match_case(names.items[i], unit)) {
            used[i] = true;
            gt_strings_add(arena, &filter->patterns, names.items[i]);
        }
    }
    if (whole)
        filter->patterns.count = 0;
    return whole || filter->patterns.count;
}

static bool choose_by_tag(gt_strings tags, const gt_unit *unit, bool *used)
{
    /* A CMake project's labels are known only once it is built. */
    bool chosen = !tags.count || gt_unit_has_labels(unit);
    for (uint32_t i = 0; i < tags.count; i++) {
        used[i] |= gt_unit_has_labels(unit);
        GT_EACH(const gt_word, tag, unit->settings->tags) {
            if (strcmp(tag->text, tags.items[i]) == 0)
                used[i] = chosen = true;
        }
    }
    return chosen;
}

static bool choose_by_device(gt_strings devices, const gt_unit *unit)
{
    GT_EACH(const char *, name, devices) {
        gt_device_kind kind;
        int gpu;
        if (gt_selection_parse_device(*name, &kind, &gpu) && kind == unit->kind)
            return true;
    }
    return !devices.count;
}

static const gt_case_filter *keep(gt_arena *arena, const gt_case_filter *filter)
{
    if (!filter->patterns.count && !filter->failures.count)
        return NULL;
    return memcpy(gt_arena_alloc(arena, sizeof *filter), filter, sizeof *filter);
}

/* With `has_orphans`, a unit that has never run may be one that failed under another name. */
static bool choose_by_failure(gt_arena *arena, const gt_history_entry *last_run, bool has_orphans,
                              const gt_unit *unit, gt_case_filter *filter)
{
    if (!last_run)
        return has_orphans;
    if (gt_strings_contain(last_run->failed, gt_unit_name(unit)))
        return true;
    filter->wider = keep(arena, filter);
    filter->failures = last_run->failed;
    GT_EACH(const char *const, name, last_run->failed)
        gt_map_put(arena, &filter->names, *name, *name);
    return last_run->failed.count > 0;
}

static bool no_match(const char *name, gt_strings known, gt_error *err)
{
    gt_error_set(err, GT_NOWHERE, "'%s' matches no target or case", name);
    const char *nearest = gt_text_nearest(name, known);
    if (nearest)
        return GT_HINT(err, "did you mean '%s'?", nearest);
    return GT_HINT(err, "'gputest list' shows the targets and their cases");
}

static bool unknown_name(gt_arena *arena, const char *name, gt_units units, gt_error *err)
{
    gt_strings known = {0};
    GT_EACH(const gt_unit *, unit, units)
        gt_strings_add(arena, &known, (*unit)->target->name.text);
    return no_match(name, known, err);
}

bool gt_selection_apply(gt_arena *arena, const gt_selection *selection, const gt_history *history,
                        gt_units units, gt_choices *chosen, gt_error *err)
{
    bool *names_used = gt_arena_alloc(arena, selection->names.count * sizeof *names_used);
    bool *tags_used = gt_arena_alloc(arena, selection->tags.count * sizeof *tags_used);
    bool has_orphans = selection->failed && gt_history_has_orphans(history, units);
    GT_EACH(const gt_unit *, each, units) {
        const gt_unit *unit = *each;
        gt_case_filter filter = {.target = unit->target->name.text};
        bool named = choose_by_name(arena, selection->names, unit, names_used, &filter);
        bool tagged = choose_by_tag(selection->tags, unit, tags_used);
        if (!named || !tagged || !choose_by_device(selection->devices, unit) ||
            (selection->failed &&
             !choose_by_failure(arena, gt_history_find(history, unit), has_orphans, unit, &filter)))
            continue;
        GT_PUSH(arena, chosen, (gt_choice){unit, keep(arena, &filter)});
    }

    for (uint32_t i = 0; i < selection->names.count; i++) {
        if (!names_used[i] && !names_checks(selection->names.items[i]))
            return unknown_name(arena, selection->names.items[i], units, err);
    }
    for (uint32_t i = 0; i < selection->tags.count; i++) {
        if (!tags_used[i])
            return GT_FAIL(err, GT_NOWHERE, "no target has the tag '%s'", selection->tags.items[i]);
    }
    return true;
}

/* "suite/TILE=8" names one program of a kernel suite, whose cases have more values. */
static bool names_values_of(gt_arena *arena, const char *pattern, const gt_case *c)
{
    const char *slash = strrchr(pattern, '/');
    gt_strings wanted = gt_strings_split(arena, slash + 1, ","),
               held = gt_strings_split(arena, c->name, ",");
    GT_EACH(const char *, value, wanted) {
        bool found = false;
        GT_EACH(const char *, own, held)
            found |= strchr(*own, '=') && gt_text_matches(*value, *own);
        if (!found)
            return false;
    }
    return wanted.count > 0;
}

/* A target that was merely skipped proves nothing, as long as it ran nowhere else. */
static bool is_confirmed(gt_arena *arena, const char *pattern, gt_cases cases, gt_strings *known)
{
    bool unsure = false, any_ran = false;
    GT_EACH(gt_case *const, each, cases) {
        const gt_case *c = *each;
        if (gt_text_matches(pattern, c->target) || matches_case(pattern, c->target, c->name) ||
            gt_text_starts_with(gt_format(arena, "%s/%s", c->target, c->name),
                                gt_format(arena, "%s/", pattern)))
            return true;
        if (!gt_text_may_match(pattern, gt_format(arena, "%s/", c->target)))
            continue;
        if ((c->is_whole_target && gt_case_is_bad(c)) || names_values_of(arena, pattern, c))
            return true;
        unsure |= c->is_whole_target;
        any_ran |= !c->is_whole_target;
        gt_strings_add(arena, known, gt_format(arena, "%s/%s", c->target, c->name));
    }
    return unsure && !any_ran;
}

bool gt_selection_confirm(gt_arena *arena, const gt_selection *selection, gt_cases cases,
                          gt_error *err)
{
    GT_EACH(const char *const, name, selection->names) {
        gt_strings known = {0};
        if (strchr(*name, '/') && !is_confirmed(arena, *name, cases, &known))
            return no_match(*name, known, err);
    }
    return true;
}

gt_strings gt_selection_names_among(gt_arena *arena, const gt_selection *selection,
                                    gt_choices chosen)
{
    gt_strings names = {0};
    GT_EACH(const char *const, name, selection->names) {
        GT_EACH(const gt_choice, choice, chosen) {
            if (gt_text_starts_with(*name,
                                    gt_format(arena, "%s/", choice->unit->target->name.text)))
                gt_strings_add_new(arena, &names, *name);
        }
    }
    return names;
}
