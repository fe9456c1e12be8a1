#include "script.h"
#include "testing/unit.h"

#define ON_FRESH_MEMORY(...)                                                                       \
    (script_run(STEPS(__VA_ARGS__), (script_options){.is_unwritten = true})->summary)

GT_TEST(each_byte_is_tracked)
{
    script_step store = {STORE, .at = 1, .size = 1};
    ck_assert_str_eq(ON_FRESH_MEMORY(store, {LOAD, .at = 1, .size = 1}), "");
    ck_assert_str_eq(ON_FRESH_MEMORY(store, {LOAD, .at = 2, .size = 1}), "error uninit-read 2");
}

GT_TEST(a_value_that_is_dropped_or_partly_written_is_no_finding)
{
    ck_assert_str_eq(ON_FRESH_MEMORY({LOAD, .drops_value = true}), "");
    ck_assert_str_eq(ON_FRESH_MEMORY({STORE, .size = 1}, {LOAD, .size = 8}), "");
}

GT_TEST(an_atomic_uses_what_it_loads_unless_it_overwrites)
{
    ck_assert_str_eq(ON_FRESH_MEMORY({.op = ATOMIC}), "error uninit-read 1");
    ck_assert_str_eq(ON_FRESH_MEMORY({ATOMIC, .flags = GT_SIM_SITE_OVERWRITES}), "");
}

GT_TEST(each_block_has_shared_memory_of_its_own)
{
    ck_assert_str_eq(FINDINGS({STORE, 0, .shared = true}, {LOAD, 1, .shared = true}),
                     "error uninit-read 2");
}

GT_TEST(a_load_that_only_comes_too_early_is_a_race)
{
    ck_assert_str_eq(FINDINGS({LOAD, .shared = true}, {STORE, .warp = 1, .shared = true}),
                     "error shared-race 2");
}

GT_TEST(an_attempt_that_is_undone_has_written_nothing)
{
    ck_assert_str_eq(ON_FRESH_MEMORY({LOAD, .at = 64, .drops_value = true}, {.op = LOAD}),
                     "error uninit-read 2");
    ck_assert_str_eq(ON_FRESH_MEMORY({STORE, .at = 8}, {LOAD, .at = 4}, {STORE, .at = 4}),
                     "error uninit-read 2");
}
