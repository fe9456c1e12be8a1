#include "base/version.h"
#include "testing/unit.h"

GT_TEST(a_bound_counts_as_far_as_it_goes)
{
    ck_assert(gt_version_in_range("12.4.1", "12"));
    ck_assert(gt_version_in_range("12.4.1", "<=12"));
    ck_assert(gt_version_in_range("12.4.1", "12.x"));
    ck_assert(!gt_version_in_range("12.4.1", ">12"));
    ck_assert(gt_version_in_range("12.10", ">12.9"));
    ck_assert(gt_version_in_range("11.8.89", ">= 11.8, <13 !=12"));
    ck_assert(!gt_version_in_range("13.0", ">=11.8,<13"));
    ck_assert(!gt_version_in_range("unknown", "<13"));
}

GT_TEST(malformed_ranges_are_refused)
{
    const char *bad[] = {"", ">=", "new", "=>9", "~12", "12-13", "12."};
    for (size_t i = 0; i < GT_COUNT(bad); i++)
        ck_assert_msg(!gt_version_range_valid(bad[i]), "%s", bad[i]);
}
