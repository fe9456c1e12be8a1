#include "script.h"
#include "testing/unit.h"

GT_TEST(warps_must_wait_at_one_barrier)
{
    script_step first = {ARRIVE_AT_BARRIER, .lanes = ALL};
    ck_assert_str_eq(FINDINGS(first, {ARRIVE_AT_BARRIER, 0, 1, ALL, .line = 1}), "");
    ck_assert_str_eq(FINDINGS(first, {ARRIVE_AT_BARRIER, 0, 1, .lanes = ALL}),
                     "error barrier-divergence 2");
    ck_assert_str_eq(FINDINGS(first, {.op = BARRIER}, {ARRIVE_AT_BARRIER, 0, 1, .lanes = ALL}), "");
}

GT_TEST(a_thread_may_return_before_a_barrier_but_not_skip_it)
{
    script_step arrive = {ARRIVE_AT_BARRIER, .lanes = ALL};
    ck_assert_str_eq(FINDINGS({.op = BARRIER}, {RETURN, .warp = 1}, arrive), "");
    ck_assert_str_eq(FINDINGS({.op = BARRIER}, {FALL_OFF, .warp = 1}, arrive),
                     "error barrier-divergence 3");
    ck_assert_str_eq(FINDINGS({.op = BARRIER}, arrive, {FALL_OFF, .warp = 1}),
                     "error barrier-divergence 2");
    ck_assert_str_eq(FINDINGS({FALL_OFF, .warp = 1}, arrive), "");
}

GT_TEST(a_mask_must_name_the_caller_and_the_lane_that_it_reads)
{
    script_step read_lane_2 = {SHUFFLE, .lanes = 3, .at = 2, .members = ALL};
    ck_assert_str_eq(FINDINGS({SHUFFLE, .lanes = 3, .members = 1}), "error barrier-divergence 1");
    ck_assert_str_eq(FINDINGS({FALL_OFF, .lanes = ~3U}, read_lane_2), "error barrier-divergence 2");
    ck_assert_str_eq(FINDINGS({RETURN, .lanes = ~3U}, read_lane_2), "");
}
