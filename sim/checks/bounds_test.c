#include "script.h"
#include "testing/unit.h"

GT_TEST(the_last_byte_is_inside_and_the_next_is_not)
{
    ck_assert_str_eq(FINDINGS({LOAD, .at = SCRIPT_BYTES - 1, .size = 1}), "");
    ck_assert_str_eq(FINDINGS({LOAD, .at = SCRIPT_BYTES, .size = 1}), "error global-oob 1");
    ck_assert_str_eq(FINDINGS({STORE, .shared = true, .at = -1, .size = 1}), "error shared-oob 1");
}

GT_TEST(the_first_lane_that_overruns_is_named)
{
    for (int stride = 4; stride <= 8; stride += 4) {
        const script_result *result = script_run(
            STEPS({STORE, 2, 1, ALL, .at = SCRIPT_BYTES - 30 * stride, .stride = stride}),
            (script_options){0});
        GT_ASSERT_CONTAINS(result->text, "4-byte write at offset 8192 of a device allocation of "
                                         "8192 bytes, just past its end");
        GT_ASSERT_CONTAINS(result->text, "block (2,0,0), thread (62,0,0)");
        GT_ASSERT_CONTAINS(result->text, "and 1 more like it");
    }
}

GT_TEST(idle_lanes_may_point_anywhere)
{
    ck_assert_str_eq(FINDINGS({LOAD, .lanes = 0xFF00, .at = -32, .stride = 4}), "");
    ck_assert_str_eq(FINDINGS({LOAD, .lanes = 3, .stride = SCRIPT_BYTES / 2}), "");
}

GT_TEST(a_vector_needs_the_alignment_of_its_size)
{
    ck_assert_str_eq(FINDINGS({LOAD, .at = 8, .size = 16}), "error misaligned 1");
    ck_assert_str_eq(FINDINGS({LOAD, .lanes = 3, .stride = 12, .size = 8}), "error misaligned 1");
    ck_assert_str_eq(FINDINGS({LOAD, .at = 8, .size = 16, .flags = GT_SIM_SITE_UNALIGNED}), "");
}

GT_TEST(freed_memory_is_known)
{
    ck_assert_str_eq(
        script_run(STEPS({LOAD, .at = 4}), (script_options){.is_freed = true})->summary,
        "error use-after-free 1");
}

GT_TEST(a_block_must_outlive_the_uses_of_its_shared_memory)
{
    script_options cluster = {.is_cluster = true};
    script_step store = {STORE, 1, .shared = true, .remote = true};
    script_step met = {PHASE_END, .at = GT_SIM_CLUSTER_BARRIER};
    ck_assert_str_eq(script_run(STEPS(store, {BLOCK_END, .block = 0}), cluster)->summary,
                     "warning use-after-free 1; error use-after-free 1");
    ck_assert_str_eq(script_run(STEPS({BLOCK_END, .block = 0}, store), cluster)->summary,
                     "error use-after-free 2");
    ck_assert_str_eq(script_run(STEPS(met, store, {BLOCK_END, .block = 0}), cluster)->summary,
                     "error use-after-free 2");
    ck_assert_str_eq(
        script_run(STEPS(met, store, {ARRIVE, 1, .at = GT_SIM_CLUSTER_BARRIER}, met,
                         {WAIT, .at = GT_SIM_CLUSTER_BARRIER}, {BLOCK_END, .block = 0}),
                   cluster)
            ->summary,
        "");
}
