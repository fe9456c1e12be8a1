#include "script.h"
#include "testing/unit.h"

enum { FLAG = 256 };

static const script_step write_data = {STORE, .block = 0}, read_data = {LOAD, .block = 1};
static const script_step fence = {.op = FENCE}, barrier = {.op = BARRIER};
static const script_step set_flag = {ATOMIC, .at = FLAG}, get_flag = {ATOMIC, 1, .at = FLAG};

GT_TEST(a_race_names_both_sides)
{
    const char *text = script_run(STEPS({STORE, 0, 1, 4, .at = 8}, {LOAD, 2, .at = 10, .size = 2}),
                                  (script_options){0})
                           ->text;
    GT_ASSERT_CONTAINS(text, "this read races with another thread's write, at offset 10");
    GT_ASSERT_CONTAINS(text, "block (2,0,0), thread (0,0,0)");
    GT_ASSERT_CONTAINS(text,
                       "the other write: block (0,0,0), thread (34,0,0), at /project/kernel.cu:1");
}

GT_TEST(a_line_that_two_warps_share_keeps_each_thread)
{
    script_step first = {STORE, 0, 0, ALL, .at = 4, .stride = 4};
    script_step second = {STORE, 0, 1, ALL, .at = 132, .stride = 4, .line = 1};
    ck_assert_str_eq(FINDINGS(first, second, {LOAD, 0, 1, ALL, .at = 132, .stride = 4},
                              {LOAD, 0, 0, 1U << 31, .at = 128}),
                     "");
    ck_assert_str_eq(FINDINGS(first, second, {WARP_BARRIER, .lanes = ALL},
                              {LOAD, 0, 0, ALL, .at = 128, .stride = 4}),
                     "error global-race 4");
}

GT_TEST(threads_may_store_the_same_value)
{
    script_step all = {STORE, .lanes = ALL, .value = 7};
    ck_assert_str_eq(FINDINGS(all, {LOAD, .lanes = ALL}, {STORE, 1, .value = 7}), "");
    ck_assert_str_eq(FINDINGS(all, {LOAD, .warp = 1}), "error global-race 2");
    ck_assert_str_eq(FINDINGS({STORE, .lanes = 3}), "error global-race 1");
}

GT_TEST(a_fence_and_an_atomic_hand_data_over)
{
    ck_assert_str_eq(FINDINGS(write_data, fence, set_flag, get_flag, read_data), "");
    ck_assert_str_eq(FINDINGS(write_data, set_flag, get_flag, read_data), "error global-race 4");
    ck_assert_str_eq(FINDINGS(fence, write_data, set_flag, get_flag, read_data),
                     "error global-race 5");
    ck_assert_str_eq(FINDINGS(write_data, fence, set_flag, {ATOMIC, 1, .at = 2 * FLAG}, read_data),
                     "error global-race 5");
}

GT_TEST(a_fence_covers_other_warps_only_after_a_barrier)
{
    script_step other = {STORE, .warp = 1};
    ck_assert_str_eq(FINDINGS(other, fence, set_flag, get_flag, read_data), "error global-race 5");
    ck_assert_str_eq(FINDINGS(other, barrier, fence, set_flag, get_flag, read_data), "");
    ck_assert_str_eq(FINDINGS(other, {FENCE, .warp = 1}, barrier, set_flag, get_flag, read_data),
                     "");
}

GT_TEST(scopes_count)
{
    ck_assert_str_eq(
        FINDINGS(write_data, {FENCE, .scope = GT_SIM_SCOPE_BLOCK}, set_flag, get_flag, read_data),
        "error global-race 5");
    ck_assert_str_eq(FINDINGS({ATOMIC, .scope = GT_SIM_SCOPE_BLOCK}, {ATOMIC, .block = 1}),
                     "error global-race 2");
    ck_assert_str_eq(FINDINGS({ATOMIC, .scope = GT_SIM_SCOPE_BLOCK}, {ATOMIC, .warp = 1}), "");
}

GT_TEST(a_release_needs_its_acquire)
{
    script_step release = {STORE, .at = FLAG, .order = GT_SIM_RELEASE};
    script_step relaxed = {LOAD, 1, .at = FLAG, .order = GT_SIM_RELAXED};
    ck_assert_str_eq(
        FINDINGS(write_data, release, {LOAD, 1, .at = FLAG, .order = GT_SIM_ACQUIRE}, read_data),
        "");
    ck_assert_str_eq(FINDINGS(write_data, release, relaxed, read_data), "error global-race 4");
    ck_assert_str_eq(
        FINDINGS(write_data, release, relaxed, {FENCE, 1, .order = GT_SIM_ACQUIRE}, read_data), "");
}

GT_TEST(the_last_to_count_may_reset_the_counter)
{
    ck_assert_str_eq(FINDINGS(set_flag, get_flag, {STORE, 1, .at = FLAG}), "");
    ck_assert_str_eq(FINDINGS(set_flag, {ATOMIC, 1, .at = FLAG, .flags = GT_SIM_SITE_RESULT_UNUSED},
                              {STORE, 1, .at = FLAG}),
                     "error global-race 3");
}

GT_TEST(a_plain_load_may_guard_an_atomic)
{
    ck_assert_str_eq(FINDINGS({ATOMIC, .block = 0}, {LOAD, .block = 1}, {ATOMIC, .block = 1}), "");
    ck_assert_str_eq(FINDINGS({ATOMIC, .block = 0}, {LOAD, .block = 1}), "error global-race 2");
}

GT_TEST(two_lanes_may_swap_the_halves_of_a_word)
{
    script_step load = {LOAD, .lanes = 3}, swap = {ATOMIC, .lanes = 3},
                retry = {ATOMIC, .lanes = 2};
    script_step later_load = {LOAD, .warp = 1, .lanes = 3};
    ck_assert_str_eq(FINDINGS(load, swap, retry, later_load, {ATOMIC, .warp = 1, .lanes = 3}), "");
    ck_assert_str_eq(FINDINGS(load, swap, retry, later_load),
                     "error global-race 4; error global-race 4");
}

GT_TEST(a_shuffle_orders_nothing_but_only_warns)
{
    script_step store = {STORE, .shared = true}, load = {LOAD, .lanes = 2, .shared = true};
    ck_assert_str_eq(FINDINGS(store, load), "error shared-race 2");
    ck_assert_str_eq(FINDINGS(store, {SHUFFLE, .lanes = ALL}, load), "warning shared-race 3");
    ck_assert_str_eq(FINDINGS(store, {WARP_BARRIER, .lanes = 3}, load), "");
    ck_assert_str_eq(FINDINGS(store, {WARP_BARRIER, .lanes = 6}, load), "error shared-race 3");
}

GT_TEST(volatile_data_without_a_fence_warns_and_a_flag_does_not)
{
    script_step store = {STORE, .order = GT_SIM_VOLATILE};
    script_step load = {LOAD, 1, .order = GT_SIM_VOLATILE};
    ck_assert_str_eq(FINDINGS(store, load), "warning global-race 2");
    ck_assert_str_eq(
        FINDINGS(store, {LOAD, 1, .order = GT_SIM_VOLATILE, .flags = GT_SIM_SITE_POLLS}), "");
    ck_assert_str_eq(FINDINGS(store, load, {STORE, 1, .order = GT_SIM_VOLATILE}),
                     "error global-race 3; warning global-race 2");
}

GT_TEST(a_word_that_is_polled_stays_a_flag)
{
    script_step store = {STORE, .order = GT_SIM_VOLATILE},
                next = {STORE, 1, .order = GT_SIM_VOLATILE};
    script_step poll = {LOAD, 1, .order = GT_SIM_VOLATILE, .flags = GT_SIM_SITE_POLLS};
    ck_assert_str_eq(FINDINGS(store, poll, {LOAD, 1, .order = GT_SIM_VOLATILE}, next), "");
}

GT_TEST(a_partial_barrier_orders_only_those_who_take_part)
{
    script_step store = {STORE, .shared = true}, load = {LOAD, .warp = 1, .shared = true};
    script_step arrive = {ARRIVE, .lanes = ALL}, end = {.op = PHASE_END};
    script_step wait = {WAIT, .warp = 1, .lanes = ALL};
    ck_assert_str_eq(FINDINGS(store, arrive, end, wait, load), "");
    ck_assert_str_eq(FINDINGS(arrive, store, end, wait, load), "error shared-race 5");
    ck_assert_str_eq(FINDINGS(store, arrive, end, {WAIT, .warp = 1, .at = 1}, load),
                     "error shared-race 5");
}

GT_TEST(an_asynchronous_copy_is_in_flight_until_its_wait)
{
    script_step issue = {STORE, .lanes = ALL, .shared = true, .stride = 4, .stage = GT_SIM_ISSUED};
    script_step done = issue, own = {LOAD, .shared = true},
                other = {LOAD, .warp = 1, .shared = true};
    done.stage = GT_SIM_COMPLETED;
    done.line = 1;
    ck_assert_str_eq(FINDINGS(issue, own), "error async-hazard 2");
    ck_assert_str_eq(FINDINGS(issue, barrier, other), "error async-hazard 3");
    ck_assert_str_eq(FINDINGS(issue, barrier, done, other), "error async-hazard 4");
    ck_assert_str_eq(FINDINGS(issue, done, own, barrier, other), "");
}

GT_TEST(the_source_of_an_asynchronous_copy_must_stay_as_it_is)
{
    script_step issue = {LOAD, .shared = true, .stage = GT_SIM_ISSUED};
    script_step done = {LOAD, .shared = true, .stage = GT_SIM_COMPLETED, .line = 3};
    script_step store = {STORE, .shared = true};
    ck_assert_str_eq(FINDINGS(store, barrier, issue, barrier, store), "error async-hazard 5");
    ck_assert_str_eq(FINDINGS(store, barrier, issue, done, store), "");
}
