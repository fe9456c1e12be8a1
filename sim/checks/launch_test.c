#include "footprint.h"
#include "script.h"
#include "testing/unit.h"

#define RUN(...) script_run(STEPS(__VA_ARGS__), (script_options){0})

GT_TEST(independent_blocks_run_once_on_all_workers)
{
    const script_result *result = RUN({STORE, 0, .lanes = ALL, .stride = 4},
                                      {STORE, 1, .lanes = ALL, .at = 128, .stride = 4});
    ck_assert_str_eq(result->summary, "");
    ck_assert_uint_eq(result->attempts, 1);
    ck_assert_uint_eq(result->last_workers, 2);
    result =
        RUN({ATOMIC, 0, .flags = GT_SIM_SITE_COMMUTES}, {ATOMIC, 1, .flags = GT_SIM_SITE_COMMUTES});
    ck_assert_uint_eq(result->attempts, 1);
    ck_assert_uint_eq(result->last_workers, 2);
}

GT_TEST(blocks_that_communicate_run_on_one_worker)
{
    ck_assert_uint_eq(RUN({ATOMIC, .block = 0}, {ATOMIC, .block = 1})->last_workers, 1);
    ck_assert_uint_eq(RUN({STORE, 0, .value = 1}, {STORE, 1, .value = 1})->last_workers, 1);
}

GT_TEST(a_restart_restores_global_memory)
{
    const script_result *result = RUN({ATOMIC, .at = 5000, .flags = GT_SIM_SITE_COMMUTES},
                                      {STORE, .block = 0}, {STORE, .block = 1});
    ck_assert_str_eq(result->summary, "error global-race 3");
    ck_assert_uint_gt(result->attempts, 1);
    ck_assert_uint_eq(result->global[5000], 1);
}

GT_TEST(a_load_that_was_not_recorded_still_races)
{
    ck_assert_str_eq(FINDINGS({LOAD, .block = 0}, {STORE, .block = 1}), "error global-race 2");
    ck_assert_str_eq(FINDINGS({STORE, .shared = true}, {.op = BARRIER}, {LOAD, .shared = true},
                              {STORE, .warp = 1, .shared = true}),
                     "error shared-race 4");
}

static uint64_t first_words[GT_SIM_ATOMIC + 1];
static unsigned pages;

static bool wants_all(gt_sim_memory_kind kind)
{
    (void)kind;
    return true;
}

static void see_footprint(const gt_sim_footprint *footprint)
{
    first_words[footprint->kind] |= footprint->bytes[0];
    pages++;
}

GT_TEST(the_footprint_is_exact_and_given_once)
{
    gt_sim_checks_start(); /* which sets a listener of its own */
    gt_sim_footprint_listen(&(gt_sim_footprint_listener){wants_all, see_footprint});
    ck_assert_uint_gt(
        RUN({LOAD, .lanes = 7, .stride = 8, .size = 2}, {STORE, .at = 33, .size = 1})->attempts, 1);
    ck_assert_uint_eq(first_words[GT_SIM_LOAD], 0x030303);
    ck_assert_uint_eq(first_words[GT_SIM_STORE], UINT64_C(1) << 33);
    ck_assert_uint_eq(pages, 2);
}
