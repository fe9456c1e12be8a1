#include "harness.h"
#include "protocol/causes.h"
#include "testing/unit.h"

#include <sys/mman.h>

enum { LANES = 32, ELEMENTS = 128, WIDEST = 16, TRIALS = 12 };

typedef struct {
    const char *suffix, *registers;
    unsigned size;
} layout;

static const layout layouts[] = {
    {"u8", "%r1", 1},
    {"u16", "%r1", 2},
    {"v2.u8", "{%h1, %h2}", 2},
    {"u32", "%r1", 4},
    {"v4.u8", "{%h1, %h2, %h3, %h4}", 4},
    {"u64", "%d5", 8},
    {"v2.u32", "{%r1, %r2}", 8},
    {"v4.u16", "{%h1, %h2, %h3, %h4}", 8},
    {"v4.f32", "{%f1, %f2, %f3, %f4}", 16},
    {"v2.u64", "{%d5, %d6}", 16},
    {"b128", "%q0", 16},
};

/* Each way to the same elements, whose address it leaves in %d1. %d0 has the offset. The two that
 * are not in global memory copy it in first, and out again. */
static const struct {
    const char *space, *address;
} routes[] = {
    {".global", "add.u64 %d1, %out, %d0;"},
    {"", "setp.eq.u32 %p1, %t, 99; selp.u64 %d1, 0, %out, %p1; add.u64 %d1, %d1, %d0;"},
    {".shared", "add.u64 %d1, tile, %d0;"},
    {"", "cvta.shared.u64 %d1, tile; xor.b64 %d1, %d1, 0; add.u64 %d1, %d1, %d0;"},
};

/* An element for each lane, or -1 for one that is idle. Only loads may have one twice. */
static void choose_elements(int32_t *elements, bool may_repeat)
{
    unsigned first = gt_test_random(LANES), pattern = gt_test_random(may_repeat ? 8 : 5);
    unsigned idle = gt_test_random(4), edge = gt_test_random(LANES);
    for (unsigned i = 0; i < LANES; i++) {
        unsigned choices[] = {i,      i, 3 * i, i / 16 * 40 + i % 16,
                              31 - i, 0, i / 4, gt_test_random(96)};
        bool is_idle = idle == 1 ? i > edge : idle == 2 && gt_test_random(2);
        elements[i] = is_idle ? -1 : (int32_t)(first + choices[pattern]);
    }
}

static const char *copy_tile(bool is_in)
{
    return gt_format(gt_test_arena,
                     "{ bar.sync 0; mul.wide.u32 %%d7, %%t, 8; again: add.u64 %%d8, %%out, %%d7;"
                     "add.u64 %%d9, tile, %%d7; %s add.u64 %%d7, %%d7, 256;"
                     "setp.lt.u64 %%p7, %%d7, 2048; @%%p7 bra again; bar.sync 0; }",
                     is_in ? "ld.u64 %d4, [%d8]; st.shared.u64 [%d9], %d4;"
                           : "ld.shared.u64 %d4, [%d9]; st.u64 [%d8], %d4;");
}

/* Moves each lane's element between the first half of `bytes` and its own place in the second. */
static void check_access(const layout *l, size_t route, bool is_load)
{
    static _Alignas(WIDEST) unsigned char bytes[2 * ELEMENTS * WIDEST], expected[sizeof bytes];
    int32_t elements[LANES];
    for (size_t i = 0; i < sizeof bytes; i++)
        expected[i] = bytes[i] = (unsigned char)gt_test_random(256);
    choose_elements(elements, is_load);
    for (unsigned i = 0; i < LANES; i++) {
        size_t own = (ELEMENTS + i) * WIDEST, other = (size_t)elements[i] * l->size;
        if (elements[i] >= 0)
            memcpy(expected + (is_load ? own : other), bytes + (is_load ? other : own), l->size);
    }
    const char *far = routes[route].space;
    const char *body = gt_format(
        gt_test_arena,
        "%s mad.wide.u32 %%d0, %%t, 4, %%in; ld.s32 %%r0, [%%d0]; setp.lt.s32 %%p0, %%r0, 0;"
        "@%%p0 bra done; mul.wide.s32 %%d0, %%r0, %u; %s mad.wide.u32 %%d2, %%t, 16, %%out;"
        "ld%s.%s %s, [%s]; st%s.%s [%s], %s; done: %s",
        route >= 2 ? copy_tile(true) : "", l->size, routes[route].address, is_load ? far : "",
        l->suffix, l->registers, is_load ? "%d1" : "%d2+2048", is_load ? "" : far, l->suffix,
        is_load ? "%d2+2048" : "%d1", l->registers, route >= 2 ? copy_tile(false) : "");
    gt_ptx_test_run(body, (gt_ptx_trial){.threads = LANES,
                                         .outside = ".shared .align 16 .b8 tile[2048];",
                                         .in = elements,
                                         .out = bytes});
    ck_assert_msg(memcmp(bytes, expected, sizeof bytes) == 0, "wrong bytes after %s", body);
}

GT_TEST(accesses_of_any_shape_move_just_their_bytes)
{
    for (size_t l = 0; l < sizeof layouts / sizeof *layouts; l++) {
        for (size_t route = 0; route < sizeof routes / sizeof *routes; route++) {
            for (int trial = 0; trial < 2 * TRIALS; trial++)
                check_access(&layouts[l], route, trial % 2);
        }
    }
}

GT_TEST(a_load_reads_no_page_that_its_lanes_do_not)
{
    enum { PAGE = 1 << 16 };
    char *pages = mmap(NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_int_eq(mprotect(pages + PAGE, PAGE, PROT_READ | PROT_WRITE), 0);
    const char *body = "setp.lt.u32 %p0, %t, 5; setp.ge.or.u32 %p0, %t, 9, %p0; @%p0 exit;"
                       "mad.wide.u32 %d0, %t, 4, %in; ld.u32 %r0, [%d0+-20]; ld.u8 %r0, [%d0+-17];";
    gt_ptx_test_run(body, (gt_ptx_trial){.threads = LANES, .in = pages + PAGE});
    gt_ptx_test_run(body, (gt_ptx_trial){.threads = LANES, .in = pages + 2 * PAGE - 16});

    gt_sim_outcome outcome =
        gt_ptx_test_try(body, (gt_ptx_trial){.threads = LANES, .in = pages + 2 * PAGE - 8});
    ck_assert_int_eq(outcome.error, cudaErrorIllegalAddress);
    ck_assert_str_eq(outcome.cause, GT_CAUSE_ILLEGAL_ADDRESS);
    ck_assert_uint_eq(outcome.thread.x, 7);
}

GT_TEST(each_thread_has_its_own_local_memory)
{
    uint32_t out[40];
    gt_ptx_test_run(
        ".local .align 16 .b8 a[64]; mov.u64 %d0, a; cvta.local.u64 %d1, %d0;"
        "st.local.v4.u32 [a], {%t, 1, 2, 3}; mov.b64 %d3, {100, %t}; st.u64 [%d1+16], %d3;"
        "and.b32 %r0, %t, 3; cvt.u64.u32 %d2, %r0; add.u64 %d2, %d2, %d0;"
        "st.local.u8 [%d2+8], 9; ld.local.u32 %r1, [a+8];"
        "xor.b64 %d4, %d1, %d0; or.b64 %d4, %d4, %d0; ld.u32 %r2, [%d4+20];"
        "ld.local.u32 %r3, [a]; add.u32 %r1, %r1, %r2; add.u32 %r1, %r1, %r3;"
        "isspacep.local %p0, %d4; @%p0 st.u32 [%mine], %r1;",
        (gt_ptx_trial){.threads = 40, .out = out});
    for (uint32_t t = 0; t < 40; t++)
        ck_assert_uint_eq(out[t], 2 * t + (t % 4 ? 2 + (9U << t % 4 * 8) : 9));
}

GT_TEST(a_constants_address_is_told_from_others)
{
    uint32_t out[2];
    gt_ptx_test_run("cvta.const.u64 %d0, c; add.u64 %d0, %d0, 4; isspacep.const %p0, %d0;"
                    "isspacep.const %p1, %out; selp.u32 %r0, 1, 0, %p0; selp.u32 %r1, 1, 0, %p1;"
                    "st.u32 [%out], %r0; st.u32 [%out + 4], %r1;",
                    (gt_ptx_trial){.outside = ".const .u32 c[2];", .out = out});
    ck_assert(out[0] && !out[1]);
}

GT_TEST(a_bad_address_faults_as_on_a_gpu)
{
    static const struct {
        const char *body;
        cudaError_t error;
        const char *what;
    } faults[] = {
        {"st.u32 [%mine+2], 0;", cudaErrorMisalignedAddress, "not a multiple of 4"},
        {"ld.shared.v2.u32 {%r0, %r1}, [s+4];", cudaErrorMisalignedAddress, "not a multiple of 8"},
        {"atom.add.u64 %d0, [%out+4], 1;", cudaErrorMisalignedAddress, "not a multiple of 8"},
        {"ld.u32 %r0, [16];", cudaErrorIllegalAddress, "illegal memory access at 0x10"},
        {"st.u32 [-4], 0;", cudaErrorIllegalAddress, "at 0xfffffffffffffffc"},
        {"st.shared.u32 [s+100000], 0;", cudaErrorIllegalAddress, "of shared memory"},
        {".local .b32 a; ld.local.u32 %r0, [a+100000];", cudaErrorIllegalAddress,
         "of local memory"},
    };
    uint64_t out[32];
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        gt_sim_outcome outcome = gt_ptx_test_try(
            faults[i].body,
            (gt_ptx_trial){.threads = LANES, .outside = ".shared .align 8 .b8 s[64];", .out = out});
        ck_assert_int_eq(outcome.ending, GT_SIM_FAULTED);
        ck_assert_int_eq(outcome.error, faults[i].error);
        GT_ASSERT_CONTAINS(outcome.what, faults[i].what);
    }
}

GT_TEST(an_index_that_wraps_is_not_taken_for_the_next)
{
    static uint32_t in[LANES];
    gt_sim_outcome outcome = gt_ptx_test_try(
        "add.u32 %r0, %t, 0x7ffffff0; mad.wide.s32 %d0, %r0, 4, %in; ld.u32 %r1, [%d0];",
        (gt_ptx_trial){.threads = LANES, .in = (void *)((uintptr_t)in - UINT64_C(0x7ffffff0) * 4)});
    ck_assert_int_eq(outcome.ending, GT_SIM_FAULTED);
    ck_assert_uint_eq(outcome.thread.x, 16);
}

GT_TEST(atomics_lose_no_update)
{
    struct {
        uint32_t sum, wrapped;
        int32_t least;
        float real;
        double wide;
        uint32_t pair, bins[4], unused;
    } out = {0};
    gt_ptx_test_run(
        "red.add.u32 [%out], %i; atom.inc.u32 _, [%out+4], 9; neg.s32 %r0, %i;"
        "red.min.s32 [%out+8], %r0; red.add.f32 [%out+12], 0.5; red.add.f64 [%out+16], 0.25;"
        "setp.lt.u32 %p0, %i, 100; @%p0 red.add.noftz.f16x2 [%out+24], 0x3c004000;"
        "setp.lt.u32 %p1, %t, 4; and.b32 %r1, %t, 3; mad.lo.u32 %r2, %r1, 4, bins;"
        "@%p1 st.shared.u32 [%r2], 0; bar.sync 0; red.shared.add.u32 [%r2], %r1; bar.sync 0;"
        "@!%p1 exit; atom.shared.add.u32 %r3, [%r2], 1; mad.wide.u32 %d0, %t, 4, %out;"
        "red.add.u32 [%d0+28], %r3;",
        (gt_ptx_trial){101, 72, .outside = ".shared .u32 bins[4];", .out = &out});
    ck_assert_uint_eq(out.sum, 7272 * 7271 / 2);
    ck_assert_uint_eq(out.wrapped, 2);
    ck_assert_int_eq(out.least, -7271);
    ck_assert(out.real == 3636 && out.wide == 1818);
    ck_assert_uint_eq(out.pair, 0x56405a40);
    for (uint32_t i = 0; i < 4; i++)
        ck_assert_uint_eq(out.bins[i], 101 * 18 * i);
}

GT_TEST(lanes_take_their_turns_at_an_atomic_in_order)
{
    uint32_t out[LANES + 1] = {0};
    gt_ptx_test_run(
        "add.u32 %r1, %t, 1; atom.cas.b32 %r0, [%out+128], %t, %r1; st.u32 [%mine], %r0;",
        (gt_ptx_trial){.threads = LANES, .out = out});
    for (uint32_t i = 0; i <= LANES; i++)
        ck_assert_uint_eq(out[i], i);
}
