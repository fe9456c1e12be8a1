#include "base/text.h"
#include "testing/unit.h"

#include <stdio.h>
#include <string.h>

GT_TEST(brackets_are_plain_text_in_a_name)
{
    ck_assert(gt_text_matches("loop[1]", "loop[1]"));
    ck_assert(!gt_text_matches("loop[1]", "loop1"));
    ck_assert(!gt_text_may_match("vec/*", "mat/"));
}

GT_TEST(nearest_finds_slips_but_not_strangers)
{
    gt_strings keys = {0};
    GT_STRINGS_ADD(gt_test_arena, &keys, "timeout", "sources", "env");
    ck_assert_str_eq(gt_text_nearest("timout", keys), "timeout");
    ck_assert_str_eq(gt_text_nearest("SOURCE", keys), "sources");
    ck_assert_str_eq(gt_text_nearest("evn", keys), "env");
    ck_assert_ptr_null(gt_text_nearest("framework", keys));
}

static const char *only_n(const void *context, const char *name)
{
    return strcmp(name, "N") == 0 ? context : NULL;
}

GT_TEST(expansion_leaves_what_it_does_not_know)
{
    ck_assert_str_eq(gt_text_expand(gt_test_arena, "$N ${N}x $Nx $$N $ ${N $1", only_n, "$N7"),
                     "$N7 $N7x $Nx $$N $ ${N $1");
}
