#include "config/config.h"
#include "plan/shards.h"
#include "testing/unit.h"

static gt_split split;

/* Such as "a:1 b/N=1:2", for the units of that OS. */
static const char *shards(const char *yaml, const char *os, gt_selection selection,
                          const char *timings)
{
    gt_arena *arena = gt_test_arena;
    gt_test_write("gputest.yaml", yaml);
    gt_test_write("timings.json", timings ? timings : "");
    gt_error err = {0};
    gt_units units = {0};
    gt_choices chosen = {0};
    const gt_config *config = gt_config_load(arena, "gputest.yaml", &err);
    gt_split_request request = {config, &selection, "", 2, timings ? "timings.json" : NULL};
    ck_assert_msg(config && gt_units_expand(arena, config, os, &units, &err) &&
                      gt_selection_apply(arena, &selection, NULL, units, &chosen, &err) &&
                      gt_split_make(arena, request, &split, &err),
                  "%s", err.message);
    gt_strings all = {0};
    GT_EACH(const gt_choice, choice, chosen) {
        const gt_unit *unit = choice->unit;
        gt_strings_add_new(arena, &all,
                           gt_format(arena, "%s%s%s:%d", unit->target->name.text,
                                     unit->variant ? "/" : "", unit->variant ? unit->variant : "",
                                     gt_split_shard_of(&split, unit)));
    }
    return gt_strings_join(arena, all, " ");
}

static const gt_selection everything;

GT_TEST(the_split_is_the_same_on_every_os)
{
    const char *yaml = "targets: {a: {windows: {command: x}}, b: {command: x},"
                       " c: {command: x, linux: {sweep: {N: [1, 2]}}}, d: {command: x}}";
    ck_assert_str_eq(shards(yaml, "windows", everything, NULL), "a:1 b:2 c:1 d:2");
    const char *on_windows = split.fingerprint;
    ck_assert_str_eq(shards(yaml, "linux", everything, NULL), "b:2 c/N=1:2 c/N=2:1 d:2");
    ck_assert_str_eq(split.fingerprint, on_windows);
}

GT_TEST(a_selection_is_split_by_itself)
{
    const char *yaml =
        "targets: {a: {command: x, tags: t}, b: {command: x}, c: {command: x, tags: t}}";
    ck_assert_str_eq(shards(yaml, "linux", everything, NULL), "a:1 b:2 c:1");
    gt_selection tagged = {.tags = gt_strings_split(gt_test_arena, "t", " ")};
    ck_assert_str_eq(shards(yaml, "linux", tagged, NULL), "a:1 c:2");
}

GT_TEST(a_sweep_with_rules_stays_whole)
{
    ck_assert_str_eq(
        shards("targets: {a: {command: x, sweep: {N: [1, 2]}, cases: {match: N=1, skip: no}}}",
               "linux", everything, NULL),
        "a/N=1:1 a/N=2:1");
}

GT_TEST(timings_reach_a_combination_through_its_cases)
{
    const char *yaml =
        "targets: {a: {command: x, sweep: {F: [p/q, p/r]}}, b: {command: x}, c: {command: x}}";
    const char *timings =
        "{\"cases\": ["
        "{\"target\": \"a\", \"name\": \"F=p/r/core/adds\", \"device\": \"cpu\", \"seconds\": 9},"
        "{\"target\": \"a\", \"name\": \"F=p/q\", \"device\": \"cpu\", \"seconds\": 1},"
        "{\"target\": \"b\", \"name\": \"any\", \"device\": \"cuda:1\", \"seconds\": 2},"
        "{\"target\": \"gone\", \"name\": \"gone\", \"seconds\": 99}, 7]}";
    ck_assert_str_eq(shards(yaml, "linux", everything, timings), "a/F=p/q:2 a/F=p/r:1 b:2 c:2");
    const char *balanced = split.fingerprint;
    shards(yaml, "linux", everything, NULL);
    ck_assert_str_ne(split.fingerprint, balanced);
}
