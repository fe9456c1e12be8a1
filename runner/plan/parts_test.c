#include "plan/parts.h"
#include "testing/unit.h"

static gt_target target = {.name.text = "t"};
static const gt_unit unit = {&target, &target.settings, .kind = GT_CPU};
static gt_job job = {.unit = &unit};

static gt_strings words(const char *text)
{
    return gt_strings_split(gt_test_arena, text, " ");
}

static const char *parts_for(const char *tags)
{
    gt_ctest all[] = {
        {"quick", .labels = words("fast"), .requires = words("db")},
        {"slow", .labels = words("nightly")},
        {"db", .sets_up = words("db"), .requires = words("disk")},
        {"disk", .sets_up = words("disk")},
        {"wipe", .cleans_up = words("disk")},
    };
    gt_ctests tests = {0};
    for (size_t i = 0; i < GT_COUNT(all); i++)
        GT_PUSH(gt_test_arena, &tests, &all[i]);
    gt_parts_add_tests(gt_test_arena, &job, tests, &(gt_program){.tree = "/tree"}, words(tags));
    gt_strings names = {0};
    GT_EACH(gt_job *, part, job.parts)
        gt_strings_add(gt_test_arena, &names, gt_unit_name((*part)->unit));
    return gt_strings_join(gt_test_arena, names, " ");
}

GT_TEST(a_label_selects_its_tests_and_their_fixtures_fixtures)
{
    ck_assert_str_eq(parts_for("fast"), "quick db disk wipe");
    ck_assert_ptr_eq(job.parts.items[0]->setups.items[0], job.parts.items[1]);
    ck_assert_int_eq(job.parts.items[3]->after.count, 2);
}

GT_TEST(the_targets_own_tag_selects_all_its_tests)
{
    GT_PUSH(gt_test_arena, &target.settings.tags, (gt_word){"fast", {0}});
    ck_assert_str_eq(parts_for("fast"), "quick slow db disk wipe");
}
