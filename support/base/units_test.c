#include "base/units.h"
#include "testing/unit.h"

GT_TEST(durations_are_read_as_people_write_them)
{
    const struct {
        const char *text;
        double seconds;
    } good[] = {{"30", 30},      {"30s", 30},     {"2m", 120},
                {"250ms", 0.25}, {"1.5 Min", 90}, {"1h30m", 5400}};
    double seconds;
    for (size_t i = 0; i < GT_COUNT(good); i++) {
        ck_assert(gt_parse_duration(good[i].text, &seconds));
        ck_assert_double_eq_tol(seconds, good[i].seconds, 1e-9);
    }
    const char *bad[] = {"", "0", "-1s", "s", "5 parsecs", "1:30", "1,5s", "1e99", "3 4", "."};
    for (size_t i = 0; i < GT_COUNT(bad); i++)
        ck_assert_msg(!gt_parse_duration(bad[i], &seconds), "%s", bad[i]);
}

GT_TEST(sizes_count_in_1024s)
{
    int64_t bytes;
    ck_assert(gt_parse_size("64MB", &bytes) && bytes == 64 << 20);
    ck_assert(gt_parse_size("1.5 kib", &bytes) && bytes == 1536);
    ck_assert(!gt_parse_size("12 cows", &bytes));
}

GT_TEST(architectures_have_several_spellings)
{
    const char *spellings[] = {"sm_90", "SM90", "compute_90", "90", "9.0", "sm_90a"};
    int arch;
    char variant;
    for (size_t i = 0; i < GT_COUNT(spellings); i++)
        ck_assert_msg(gt_parse_arch(spellings[i], &arch, &variant) && arch == 90, "%s",
                      spellings[i]);
    ck_assert_int_eq(variant, 'a');
    ck_assert(!gt_parse_arch("hopper", &arch, &variant) && !gt_parse_arch("sm_9", &arch, &variant));
}

GT_TEST(a_leading_zero_is_not_octal)
{
    int64_t value;
    ck_assert(gt_parse_integer("010", &value) && value == 10);
    ck_assert(gt_parse_integer("-0x10", &value) && value == -16);
    ck_assert(!gt_parse_integer("99999999999999999999", &value));
}
