/* Threads that work together, or wait for each other. */
#include "harness.h"
#include "protocol/causes.h"
#include "testing/unit.h"

#include <stdlib.h>

static const uint32_t *run_block(unsigned threads, const char *body)
{
    static uint32_t out[1024];
    memset(out, 0, sizeof out);
    gt_ptx_test_run(
        body, (gt_ptx_trial){.threads = threads, .outside = ".shared .u32 s[8];", .out = out});
    return out;
}

#define EXPECT_EACH(threads, body, expected)                                                       \
    do {                                                                                           \
        const uint32_t *out = run_block(threads, body " st.u32 [%mine], %r0;");                    \
        for (uint32_t t = 0; t < (threads); t++)                                                   \
            ck_assert_msg(out[t] == (uint32_t)(expected), "thread %u has 0x%x", t, out[t]);        \
    } while (0)

GT_TEST(shuffles_keep_to_their_segments)
{
    EXPECT_EACH(32, "shfl.sync.up.b32 %r0, %t, 2, 0x1800, -1;", t % 8 < 2 ? t : t - 2);
    EXPECT_EACH(32, "shfl.sync.down.b32 %r1|%p0, %t, 3, 0x101f, -1; selp.u32 %r0, %r1, 99, %p0;",
                t % 16 < 13 ? t + 3 : 99);
    EXPECT_EACH(32, "shfl.sync.idx.b32 %r0, %t, 5, 0x1c1f, -1;", t / 4 * 4 + 1);
    EXPECT_EACH(20, "shfl.sync.bfly.b32 %r0, %t, 16, 31, -1;", (t ^ 16) < 20 ? t ^ 16 : 0);
}

GT_TEST(votes_and_reductions_count_only_their_members)
{
#define HALVES                                                                                     \
    "setp.lt.u32 %p9, %t, 16; selp.u32 %r9, 0xffff, 0xffff0000, %p9; setp.lt.u32 %p1, %t, 20;"
    EXPECT_EACH(32, HALVES "vote.sync.ballot.b32 %r0, %p1, %r9;", t < 16 ? 0xffff : 0xf0000);
    EXPECT_EACH(32, HALVES "vote.sync.all.pred %p0, %p1, %r9; selp.u32 %r0, 1, 0, %p0;", t < 16);
    EXPECT_EACH(32, HALVES "vote.sync.uni.pred %p0, !%p1, %r9; selp.u32 %r0, 1, 0, %p0;", t < 16);
    EXPECT_EACH(32, HALVES "redux.sync.add.u32 %r0, %t, %r9;", t < 16 ? 120 : 376);
    EXPECT_EACH(32, HALVES "sub.s32 %r1, 20, %t; redux.sync.min.s32 %r0, %r1, %r9;",
                t < 16 ? 5 : -11);
    EXPECT_EACH(32, HALVES "and.b32 %r1, %t, 1; match.any.sync.b32 %r0, %r1, %r9;",
                0x5555U << (t / 16 * 16 + t % 2));
    EXPECT_EACH(32, HALVES "selp.u64 %d0, 1, 0, %p1; match.all.sync.b64 %r0, %d0, %r9;",
                t < 16 ? 0xffff : 0);
    EXPECT_EACH(32, HALVES "elect.sync %r1|%p0, %r9; selp.u32 %r0, 99, %r1, %p0;",
                t % 16 ? t / 16 * 16 : 99);
}

GT_TEST(lanes_meet_at_different_instructions_of_one_kind)
{
    EXPECT_EACH(32,
                "setp.lt.u32 %p0, %t, 16; add.u32 %r1, %t, 100; @%p0 bra low;"
                "shfl.sync.bfly.b32 %r0, %t, 16, 31, -1; bra end;"
                "low: shfl.sync.bfly.b32 %r2, %r1, 31, 31, -1; neg.s32 %r0, %r2; end:",
                t < 16 ? t - 31 : t + 84);
}

GT_TEST(barriers_count_and_do_not_wait_for_threads_that_have_ended)
{
    EXPECT_EACH(100, "setp.lt.u32 %p0, %t, 37; bar.red.popc.u32 %r0, 0, %p0;", 37);
    EXPECT_EACH(
        100, "setp.lt.u32 %p0, %t, 99; bar.red.and.pred %p1, 1, %p0; selp.u32 %r0, 1, 2, %p1;", 2);
    EXPECT_EACH(100,
                "setp.gt.u32 %p0, %t, 40; @%p0 exit; setp.eq.u32 %p1, %t, 40;"
                "@%p1 st.shared.u32 [s], 7; bar.sync 0; ld.shared.u32 %r0, [s];",
                t <= 40 ? 7 : 0);
}

GT_TEST(a_named_barrier_hands_over_between_warps)
{
    EXPECT_EACH(
        96,
        "mov.u32 %r0, 0; mov.u32 %r1, 0; shr.u32 %r2, %t, 5; setp.eq.u32 %p0, %r2, 1; @%p0 bra end;"
        "setp.eq.u32 %p1, %r2, 2; again: add.u32 %r1, %r1, 1; @%p1 bra give;"
        "bar.sync 1, 64; ld.shared.u32 %r3, [s]; add.u32 %r0, %r0, %r3; bar.arrive 2, 64; bra next;"
        "give: st.shared.u32 [s], %r1; bar.arrive 1, 64; bar.sync 2, 64;"
        "next: setp.lt.u32 %p2, %r1, 4; @%p2 bra again; end:",
        t < 32 ? 10 : 0);
}

GT_TEST(a_wait_that_cannot_end_is_a_fault)
{
    gt_sim_outcome outcome =
        gt_ptx_test_try("setp.lt.u32 %p0, %t, 8; @%p0 bar.sync 0; @!%p0 bar.warp.sync -1;",
                        (gt_ptx_trial){.threads = 32});
    ck_assert_str_eq(outcome.cause, GT_CAUSE_BARRIER_DIVERGENCE);
    GT_ASSERT_CONTAINS(outcome.what, "mask 0xffffffff waits for lanes that wait somewhere else");
    ck_assert_uint_eq(outcome.thread.x, 8);

    outcome = gt_ptx_test_try("shr.u32 %r0, %t, 5; bar.sync %r0;", (gt_ptx_trial){.threads = 64});
    ck_assert_str_eq(outcome.cause, GT_CAUSE_BARRIER_DIVERGENCE);
    GT_ASSERT_CONTAINS(outcome.what, "barrier 0 waits for threads");
}

GT_TEST(all_threads_of_a_grid_get_through_a_spin_lock)
{
    uint32_t out[2] = {0};
    gt_ptx_test_run("spin: atom.cas.b32 %r0, [%out], 0, 1; setp.ne.u32 %p0, %r0, 0; @%p0 bra spin;"
                    "ld.u32 %r1, [%out+4]; add.u32 %r1, %r1, 1; st.u32 [%out+4], %r1; "
                    "atom.exch.b32 _, [%out], 0;",
                    (gt_ptx_trial){6, 70, .out = out});
    ck_assert_uint_eq(out[1], 420);
}

GT_TEST(a_thread_may_wait_for_any_later_one)
{
    static const char *const loads[] = {"ld.volatile", "ld.acquire.gpu", "ld"};
    for (int i = 0; i < 3; i++) {
        unsigned blocks = i < 2 ? 9 : 1, threads = i < 2 ? 40 : 3;
        uint32_t out[9 * 40 + 1] = {0};
        out[blocks * threads] = 1;
        gt_ptx_test_run(
            gt_format(gt_test_arena,
                      "spin: %s.u32 %%r0, [%%mine+4]; setp.eq.u32 %%p0, %%r0, 0; @%%p0 bra spin;"
                      "add.u32 %%r0, %%r0, 1; st.volatile.u32 [%%mine], %%r0;",
                      loads[i]),
            (gt_ptx_trial){blocks, threads, .out = out});
        ck_assert_uint_eq(out[0], blocks * threads + 1);
    }
}

GT_TEST(blocks_that_wait_for_each_other_keep_their_shared_memory)
{
    static uint32_t out[264 * 64 + 1];
    gt_ptx_test_run(
        "st.shared.u32 [s], %ctaid.x; setp.ne.u32 %p0, %t, 0; @%p0 bra met; red.add.u32 [%in], 1;"
        "spin: ld.acquire.gpu.u32 %r0, [%in]; setp.lt.u32 %p1, %r0, 264; @%p1 bra spin;"
        "met: bar.sync 0; ld.shared.u32 %r1, [s]; st.u32 [%mine], %r1;",
        (gt_ptx_trial){264, 64, .outside = ".shared .u32 s;", .in = out + 264 * 64, .out = out});
    for (uint32_t block = 0; block < 264; block++)
        ck_assert_uint_eq(out[block * 64 + 63], block);
}

#define TAKE_A_NUMBER "atom.add.u32 %r0, [%out+4092], 1; shr.u32 %r0, %r0, 5;"

GT_TEST(warps_run_in_rising_order_by_default)
{
    unsetenv("GPUTEST_SEED");
    EXPECT_EACH(512, TAKE_A_NUMBER, t / 32);
}

GT_TEST(another_seed_gives_another_order_and_keeps_to_it)
{
    uint32_t first[512], moved = 0;
    setenv("GPUTEST_SEED", "7", 1);
    memcpy(first, run_block(512, TAKE_A_NUMBER "st.u32 [%mine], %r0;"), sizeof first);
    EXPECT_EACH(512, TAKE_A_NUMBER, first[t]);
    for (uint32_t warp = 0; warp < 16; warp++)
        moved += first[warp * 32] != warp;
    ck_assert_uint_gt(moved, 4);
}
