/* Asynchronous copies, mbarriers and clusters. */
#include "base/arena.h"
#include "harness.h"
#include "runtime/tensor_map.h"
#include "testing/unit.h"

enum { UINT32 = GT_SIM_TENSOR_UINT32, FLOAT32 = GT_SIM_TENSOR_FLOAT32 };

static _Alignas(128) uint32_t numbers[4096], out[4096]; /* 1, 2, 3 and so on */
static _Alignas(128) char map[GT_SIM_TENSOR_MAP_SIZE];

/* Shared memory starts as 99s, and %r9 is the address of the thread's word of it. */
static gt_sim_outcome try_body(const void *in, unsigned threads, unsigned cluster, const char *body)
{
    for (unsigned i = 0; i < 4096; i++) {
        numbers[i] = i + 1;
        out[i] = 0;
    }
    return gt_ptx_test_try(
        gt_format(gt_test_arena,
                  "mad.lo.u32 %%r9, %%t, 4, s; st.shared.u32 [%%r9], 99; bar.sync 0;"
                  "setp.eq.u32 %%p9, %%t, 0; mad.wide.u32 %%d9, %%t, 4, %%in; %s"
                  "st.u32 [%%mine], %%r0;",
                  body),
        (gt_ptx_trial){.blocks = 2 * cluster,
                       .threads = threads,
                       .cluster = cluster,
                       .outside = ".shared .align 1024 .b8 s[4096]; .shared .b64 bar;",
                       .in = in,
                       .out = out});
}

#define EXPECT_EACH(in, threads, cluster, body, expected)                                          \
    do {                                                                                           \
        gt_sim_outcome outcome = try_body(in, threads, cluster, body);                             \
        ck_assert_msg(outcome.ending == GT_SIM_FINISHED, "%s", outcome.what);                      \
        for (uint32_t i = 0; i < (threads) * ((cluster) ? 2 * (cluster) : 1); i++) {               \
            uint32_t t = i % (threads), block = i / (threads);                                     \
            if (out[i] != (uint32_t)(expected))                                                    \
                ck_abort_msg("thread %u of block %u has %u", t, block, out[i]);                    \
        }                                                                                          \
    } while (0)

#define EXPECT_FAULT(in, threads, cluster, body, words)                                            \
    do {                                                                                           \
        gt_sim_outcome outcome = try_body(in, threads, cluster, body);                             \
        ck_assert_msg(outcome.ending != GT_SIM_FINISHED && strstr(outcome.what, words), "%s",      \
                      outcome.what);                                                               \
    } while (0)

#define READ "ld.shared.u32 %r0, [%r9];"
#define COPY "cp.async.ca.shared.global [%r9], [%d9], 4"
#define COMMIT "cp.async.commit_group;"
#define INIT(count) "@%p9 mbarrier.init.shared.b64 [bar], " #count "; bar.sync 0;"
#define EXPECT_BYTES(count) "@%p9 mbarrier.arrive.expect_tx.shared.b64 _, [bar], " #count ";"
#define WAIT "{ again: mbarrier.try_wait.parity.shared.b64 %p0, [bar], 0; @!%p0 bra again; }"
#define SIGNALS ".mbarrier::complete_tx::bytes"
#define BULK "@%p9 cp.async.bulk.shared::cluster.global" SIGNALS
#define SYNC_CLUSTER "barrier.cluster.arrive; barrier.cluster.wait;"

GT_TEST(a_copy_lands_only_when_its_group_is_awaited)
{
    EXPECT_EACH(numbers, 40, 0, COPY ";" COMMIT "bar.sync 0;" READ, 99);
    EXPECT_EACH(numbers, 40, 0, COPY "; cp.async.wait_group 0;" READ, 99);
    EXPECT_EACH(numbers, 40, 0, COPY ";" COMMIT "cp.async.wait_group 1;" READ, 99);
    EXPECT_EACH(numbers, 40, 0, COPY ";" COMMIT COMMIT "cp.async.wait_group 1;" READ, t + 1);
    EXPECT_EACH(numbers, 40, 0, COPY "; @%p9 cp.async.wait_all;" READ, t ? 99 : 1);
}

GT_TEST(a_copy_fills_what_it_does_not_read_with_zeros)
{
    EXPECT_EACH(
        numbers, 32, 0,
        "@%p9 cp.async.cg.shared.global [s], [%in], 16, 8; cp.async.wait_all; bar.sync 0;" READ,
        t < 2   ? t + 1
        : t < 4 ? 0
                : 99);
    EXPECT_EACH(numbers, 32, 0, COPY ", %p9; cp.async.wait_all;" READ, t ? t + 1 : 0);
    EXPECT_EACH(NULL, 32, 0, COPY ", 0; cp.async.wait_all;" READ, 0);
    EXPECT_FAULT(NULL, 32, 0, COPY ";", "illegal memory access");
    EXPECT_FAULT(numbers, 32, 0, COPY ", 8;", "to read 8 bytes for a copy of 4");
}

GT_TEST(an_mbarrier_waits_for_arrivals_and_for_copies)
{
    EXPECT_EACH(numbers, 64, 0,
                INIT(64) COPY "; cp.async.mbarrier.arrive.shared.b64 [bar];"
                              "mbarrier.arrive.shared.b64 %d0, [bar];"
                              "L: mbarrier.test_wait.shared.b64 %p0, [bar], %d0; @!%p0 bra L;"
                              "xor.b32 %r9, %r9, 128;" READ,
                (t ^ 32) + 1);
    EXPECT_EACH(numbers, 64, 0,
                INIT(64) COPY "; cp.async.mbarrier.arrive.noinc.shared.b64 [bar];" WAIT READ,
                t + 1);
    EXPECT_EACH(numbers, 8, 0,
                INIT(20) "mbarrier.arrive.noComplete.shared.b64 %d0, [bar], 2;"
                         "mbarrier.pending_count.b64 %r0, %d0;",
                20 - 2 * t);
    EXPECT_EACH(
        numbers, 2, 0,
        INIT(
            2) "@!%p9 mbarrier.arrive_drop.shared.b64 _, [bar];"
               "@%p9 mbarrier.arrive.shared.b64 _, [bar]; @%p9 mbarrier.arrive.shared.b64 _, [bar];"
               "mbarrier.test_wait.parity.shared.b64 %p0, [bar], 1; selp.u32 %r0, 1, 0, %p0;",
        1);
}

GT_TEST(a_bulk_copy_lands_when_its_mbarrier_is_tested)
{
#define START INIT(1) EXPECT_BYTES(128) BULK " [s], [%in], 128, [bar]; bar.sync 0;"
    EXPECT_EACH(numbers, 64, 0, START READ, 99);
    EXPECT_EACH(numbers, 64, 0, START WAIT READ, t < 32 ? t + 1 : 99);
    EXPECT_EACH(numbers, 64, 0, START BULK " [s+128], [%in], 128, [bar];" WAIT READ,
                t < 32 ? t + 1 : 99);
}

GT_TEST(bulk_stores_and_reductions_reach_global_memory)
{
#define REDUCE                                                                                     \
    "@%p9 cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [%in], [s], 64; "             \
    "cp.async.bulk.commit_group;"
    EXPECT_EACH(numbers, 32, 0, REDUCE "cp.async.bulk.wait_group 0; bar.sync 0; ld.u32 %r0, [%d9];",
                t < 16 ? t + 100 : t + 1);
    EXPECT_EACH(numbers, 32, 0,
                REDUCE "cp.async.bulk.wait_group.read 0; bar.sync 0; st.shared.u32 [%r9], 0;"
                       "ld.u32 %r0, [%d9];",
                t + 1);
    ck_assert_uint_eq(numbers[0], 100);
}

GT_TEST(a_phase_that_cannot_end_is_reported)
{
    EXPECT_FAULT(numbers, 32, 0, INIT(1) EXPECT_BYTES(256) BULK " [s], [%in], 128, [bar];" WAIT,
                 "lacks 0 of 1 arrivals and 128 bytes");
    EXPECT_FAULT(numbers, 32, 0, INIT(33) "mbarrier.arrive.shared.b64 _, [bar];" WAIT,
                 "lacks 1 of 33 arrivals");
    EXPECT_FAULT(numbers, 32, 0, "st.shared.u64 [bar], 0;" WAIT, "has not been initialised");
    EXPECT_FAULT(numbers, 32, 0, INIT(1) BULK " [s], [%in], 24, [bar];", "not a multiple of 16");
}

#define TENSOR(rank) "@%p9 cp.async.bulk.tensor." rank ".shared::cluster.global"

static void encode_tiles(unsigned type, uint32_t width, unsigned swizzle, unsigned fill)
{
    ck_assert_int_eq(gt_sim_tensor_map_encode_tiled(map, type, 2, numbers, (uint64_t[]){40, 10},
                                                    (uint64_t[]){256}, (uint32_t[]){width, 8},
                                                    (uint32_t[]){1, 1}, 0, swizzle, 0, fill),
                     cudaSuccess);
}

GT_TEST(a_tensor_copy_fills_what_lies_outside_and_swizzles)
{
#define LOAD(bytes, place)                                                                         \
    INIT(1) EXPECT_BYTES(bytes) TENSOR("2d") SIGNALS " [s], [%in, " place "], [bar];" WAIT READ
    encode_tiles(UINT32, 8, 0, 0);
    EXPECT_EACH(map, 64, 0, LOAD(256, "{36, -1}"),
                t % 8 < 4 && t >= 8 ? (t / 8 - 1) * 64 + 37 + t % 8 : 0);
    encode_tiles(FLOAT32, 8, 0, 1);
    EXPECT_EACH(map, 64, 0, LOAD(256, "{-4, 9}"), t >= 4 && t < 8 ? 9 * 64 + t - 3 : 0x7ff77ff7);
    encode_tiles(UINT32, 32, 3, 0);
    EXPECT_EACH(map, 256, 0, LOAD(1024, "{0, 0}"), t / 32 * 64 + (t % 32 ^ t / 32 * 4) + 1);
    encode_tiles(UINT32, 16, 2, 0);
    EXPECT_EACH(map, 128, 0, LOAD(512, "{0, 0}"), t / 16 * 64 + (t % 16 ^ t / 32 * 4) + 1);
}

GT_TEST(a_tensor_store_leaves_out_what_lies_outside)
{
    encode_tiles(UINT32, 8, 0, 0);
    EXPECT_EACH(
        map, 64, 0,
        "@%p9 cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%in, {36, 8}], [s];" READ, 99);
    for (unsigned i = 0; i < 4096; i++)
        ck_assert_uint_eq(numbers[i], i / 128 == 4 && i % 64 / 4 == 9 ? 99 : i + 1);
}

GT_TEST(im2col_walks_the_pixels_of_one_image_after_another)
{
    /* Two images of 3 pixels with 4 channels, under a filter of 3 taps with a padding of 1. */
    ck_assert_int_eq(gt_sim_tensor_map_encode_im2col(map, UINT32, 3, numbers, (uint64_t[]){4, 3, 2},
                                                     (uint64_t[]){16, 48}, (int[]){-1}, (int[]){-1},
                                                     4, 8, (uint32_t[]){1, 1, 1}, 0, 0, 0, 0),
                     cudaSuccess);
    EXPECT_EACH(map, 32, 0,
                INIT(1) EXPECT_BYTES(128)
                    TENSOR("3d") ".im2col" SIGNALS " [s], [%in, {0, -1, 0}], [bar], {2};" WAIT READ,
                t < 24 && t / 4 % 3 != 2 ? t + 5 : 0);
}

GT_TEST(a_kernel_can_change_a_tensor_map)
{
    encode_tiles(UINT32, 8, 0, 0);
    EXPECT_EACH(map, 64, 0,
                "@%p9 tensormap.replace.tile.global_dim.global.b1024.b32 [%in], 1, 2;"
                "@%p9 tensormap.replace.tile.global_stride.global.b1024.b64 [%in], 0, 32;"
                "fence.proxy.tensormap::generic.acquire.gpu [%in], 128;" LOAD(256, "{0, 0}"),
                t < 16 ? t + 1 : 0);
}

GT_TEST(a_kernel_can_build_a_tensor_map_from_zeros)
{
#define SET(field, operands) "@%p9 tensormap.replace.tile." field " [%in], " operands ";"
    memset(map, 0, sizeof map);
    EXPECT_EACH(
        map, 32, 0,
        gt_format(gt_test_arena, "mov.u64 %%d0, %llu; %s", (unsigned long long)numbers,
                  SET("global_address.global.b1024.b64", "%d0")
                      SET("elemtype.global.b1024.b32", "2") SET("box_dim.global.b1024.b32", "0, 32")
                          SET("global_dim.global.b1024.b32", "0, 20") INIT(1) EXPECT_BYTES(128)
                              TENSOR("1d") SIGNALS " [s], [%in, {0}], [bar];" WAIT READ),
        t < 20 ? t + 1 : 0);
}

GT_TEST(a_wrong_tensor_map_is_refused)
{
    EXPECT_FAULT(numbers, 32, 0, LOAD(256, "{0, 0}"),
                 "no tensor map that cuTensorMapEncode has written");
    encode_tiles(UINT32, 8, 0, 0);
    EXPECT_FAULT(map, 32, 0, LOAD(256, "{1, 0}"), "multiple of 16 bytes");
    EXPECT_FAULT(map, 32, 0, LOAD(256, "{0}"), "has 1 coordinates, and needs 2");
    EXPECT_FAULT(map, 32, 0, INIT(1) TENSOR("1d") SIGNALS " [s], [%in, {0}], [bar];",
                 "different ranks");
    EXPECT_FAULT(map, 32, 0, INIT(1) TENSOR("2d") SIGNALS " [s+16], [%in, {0, 0}], [bar];",
                 "multiple of 128");
    static const struct {
        uint64_t stride;
        uint32_t width, rank, swizzle;
    } wrong[] = {{24, 8, 2, 0}, {256, 3, 2, 0}, {256, 260, 2, 0}, {256, 64, 2, 3}, {256, 8, 6, 0}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        ck_assert_int_eq(gt_sim_tensor_map_encode_tiled(
                             map, UINT32, wrong[i].rank, numbers, (uint64_t[]){40, 10},
                             &wrong[i].stride, (uint32_t[]){wrong[i].width, 8}, (uint32_t[]){1, 1},
                             0, wrong[i].swizzle, 0, 0),
                         cudaErrorInvalidValue);
}

#define NEIGHBOUR "xor.b32 %r8, %cluster_ctarank, 1; mapa.shared::cluster.u32 %r7, %r9, %r8;"

GT_TEST(blocks_of_a_cluster_share_their_memory)
{
    EXPECT_EACH(numbers, 40, 4,
                "mad.lo.u32 %r0, %clusterid.x, %cluster_nctarank, %cluster_ctaid.x;", block);
    EXPECT_EACH(numbers, 40, 4,
                NEIGHBOUR SYNC_CLUSTER "st.shared::cluster.u32 [%r7], %i;" SYNC_CLUSTER READ,
                (block ^ 1) * 40 + t);
    EXPECT_EACH(numbers, 40, 4,
                "cvta.shared.u64 %d0, s; mapa.u64 %d0, %d0, 2;" SYNC_CLUSTER
                "atom.add.u32 %r1, [%d0], 1;" SYNC_CLUSTER "ld.u32 %r0, [%d0];" SYNC_CLUSTER,
                99 + 160);
    EXPECT_EACH(numbers, 32, 2, NEIGHBOUR "getctarank.shared::cluster.u32 %r0, %r7;",
                block % 2 ^ 1);
    EXPECT_FAULT(numbers, 32, 2, "mapa.shared::cluster.u32 %r0, %r9, 2;", "no block of rank 2");
}

GT_TEST(copies_and_stores_signal_other_blocks)
{
    EXPECT_EACH(numbers, 32, 4,
                INIT(1) EXPECT_BYTES(128) SYNC_CLUSTER
                "setp.eq.and.u32 %p9, %cluster_ctarank, 3, %p9;" BULK
                ".multicast::cluster [s], [%in], 128, [bar], 15;" WAIT READ,
                t + 1);
    EXPECT_EACH(numbers, 32, 2,
                INIT(1) EXPECT_BYTES(128) SYNC_CLUSTER NEIGHBOUR
                "mapa.shared::cluster.u32 %r6, bar, %r8;"
                "st.async.shared::cluster" SIGNALS ".u32 [%r7], %i, [%r6];" WAIT READ SYNC_CLUSTER,
                (block ^ 1) * 32 + t);
}

GT_TEST(a_clusters_barrier_does_not_wait_for_blocks_that_have_ended)
{
    EXPECT_EACH(numbers, 32, 2,
                "setp.eq.u32 %p0, %cluster_ctarank, 1; @%p0 exit;" SYNC_CLUSTER "mov.u32 %r0, 7;",
                block % 2 ? 0 : 7);
}
