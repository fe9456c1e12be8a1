#include "base/text.h"
#include "plan.h"
#include "testing/unit.h"

#include <string.h>

static gt_objects objects;

/* `fields` are those of a manifest, each ended by a comma. */
static void add_ptx(const char *fields)
{
    char *bytes = gt_arena_strdup(gt_test_arena, fields);
    for (char *at = bytes; (at = strchr(at, ','));)
        *at++ = '\0';
    gt_object object = {.manifests = gt_manifests_read(gt_test_arena, bytes, strlen(fields))};
    GT_PUSH(gt_test_arena, &objects, object);
}

static void add_source(const char *defined, const char *undefined)
{
    gt_object object = {0};
    GT_PUSH(gt_test_arena, &object.symbols, (gt_symbol){.name = "gt_sim_add_module"});
    GT_PUSH(gt_test_arena, &object.symbols, (gt_symbol){defined, .is_defined = true});
    GT_PUSH(gt_test_arena, &object.symbols, (gt_symbol){.name = undefined});
    GT_PUSH(gt_test_arena, &objects, object);
}

static const char *replaced(void)
{
    gt_link_plan plan = gt_link_plan_make(gt_test_arena, objects);
    gt_strings ids = {0};
    GT_EACH(const gt_replaced, unit, plan.replaced)
        gt_strings_add(gt_test_arena, &ids, unit->manifest->id);
    gt_strings_sort(&ids);
    return gt_strings_join(gt_test_arena, ids, " ");
}

static const char *defined(void)
{
    return gt_strings_join(gt_test_arena, gt_link_plan_make(gt_test_arena, objects).defined, " ");
}

GT_TEST(what_shares_with_a_source_object_is_replaced_however_indirectly)
{
    add_ptx("id far,relocatable ,dir /,defines g,");
    add_ptx("id caller,relocatable ,dir /,needs f,needs g,");
    add_ptx("id callee,relocatable ,dir /,defines h,");
    add_ptx("id virtual,relocatable ,dir /,pointers ,");
    add_ptx("id apart,relocatable ,dir /,defines own,");
    add_ptx("id whole,defines h,pointers ,");
    ck_assert_str_eq(replaced(), "");
    add_source("f", "h");
    ck_assert_str_eq(replaced(), "callee caller far virtual");
}

GT_TEST(a_second_device_link_adds_nothing)
{
    add_ptx("id a,relocatable ,dir /,needs f,");
    add_source("f", GT_DEVICE_LINK_PREFIX "1");
    ck_assert_str_eq(defined(), GT_DEVICE_LINK_PREFIX "1 " GT_REPLACED_PREFIX "a f.device");
    add_source(GT_REPLACED_PREFIX "a", "f");
    add_source(GT_DEVICE_LINK_PREFIX "1", "f");
    ck_assert_str_eq(defined(), "");
}

GT_TEST(only_what_kernels_lead_to_must_be_defined)
{
    add_ptx("id a,relocatable ,needs f,needs spare,for unused,");
    add_ptx("id b,relocatable ,defines f,needs g,for f,");
    add_ptx("id c,defines g,needs h,for g,at c.cu:1,needs other,for unused,");
    ck_assert_str_eq(defined(), "spare.device");
    gt_link_plan plan = gt_link_plan_make(gt_test_arena, objects);
    ck_assert_int_eq(plan.required.count, 1);
    ck_assert_str_eq(plan.required.items->place, "c.cu:1");
}
