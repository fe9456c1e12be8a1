/* Speculative attempts, with their permits and claims, against the final one. */
#include "base/arena.h"
#include "checks/attempt.h"
#include "checks/findings.h"
#include "core/host.h"
#include "harness.h"
#include "runtime/observer.h"
#include "testing/unit.h"

#include <stdio.h>
#include <stdlib.h>

enum { BYTES = 16384, BLOCKS = 3, THREADS = 64, PROGRAMS = 150, STEPS = 8 };

#define OUTSIDE                                                                                    \
    ".pragma \"gputest checked\"; .file 1 \"/project/kernel.cu\"\n"                                \
    ".extern .func (.param .b64 p) malloc(.param .b64 n); .shared .align 16 .b8 s[2048];"

/* What cannot be undone needs a final attempt. */
#define MALLOC                                                                                     \
    "setp.eq.u32 %p0, %i, 0; { .param .b64 n; .param .b64 p; st.param.b64 [n], 1;"                 \
    "@%p0 call (p), malloc, (n); }"

#define CLEAR_SHARED                                                                               \
    "mov.u32 %r1, s; mad.lo.u32 %r1, %t, 16, %r1; st.shared.v2.u64 [%r1], {0, 0};"                 \
    "st.shared.v2.u64 [%r1 + 1024], {0, 0}; bar.sync 0;"

typedef struct {
    bool has_finding;
    gt_sim_mode mode;
    unsigned attempts;
    unsigned char global[BYTES];
} result;

/* The checks would end a program that has had an error with a status of their own. */
static void pass(void)
{
    gt_sim_exit_now(0);
}

static void start(void)
{
    setenv("GPUTEST_SIM_THREADS", "3", true);
    gt_sim_checks_start();
    atexit(pass);
}

/* Only the first `written` bytes of the output start as zeros. */
static void run(const char *body, unsigned blocks, size_t written, result *r)
{
    void *global = gt_sim_checks->take(GT_SIM_DEVICE_MEMORY, BYTES);
    gt_sim_checks->wrote(global, NULL, written);
    FILE *printed = freopen("findings.txt", "w+", stderr);
    ck_assert_ptr_nonnull(printed);
    unsigned first = gt_sim_checking.attempt;
    gt_ptx_test_run(body, (gt_ptx_trial){blocks, THREADS, .outside = OUTSIDE, .out = global});
    r->has_finding = ftell(printed) > 0;
    r->mode = gt_sim_checking.mode;
    r->attempts = gt_sim_checking.attempt - first;
    memcpy(r->global, global, BYTES);
    gt_sim_findings_end_case();
    gt_sim_checks->give(global);
}

#define ANY_OF(...)                                                                                \
    ((const char *[]){                                                                             \
        __VA_ARGS__})[gt_test_random(sizeof(const char *[]){__VA_ARGS__} / sizeof(char *))]

static const char *random_access(bool is_shared, unsigned usual_size)
{
    static const char *const types[] = {"u8", "u16", "u32", "u64", "v2.u64"};
    static const char *const values[] = {"%h0", "%h0", "%r0", "%d0", "{%d0, %d1}"};
    static const char *const uses[] = {"u16 %p1, %h0", "u16 %p1, %h0", "u32 %p1, %r0",
                                       "u64 %p1, %d0", "u64 %p1, %d0"};
    unsigned shift = gt_test_random(6) ? usual_size : gt_test_random(5), kind = gt_test_random(9);
    shift = kind == 8 ? 2 : shift;
    const char *index =
        ANY_OF("mov.u32 %r1, %r9", "mov.u32 %r1, %r9", "mov.u32 %r1, %r9", "xor.b32 %r1, %r9, 1",
               "xor.b32 %r1, %r9, 32", "add.u32 %r1, %r9, 16", "shl.b32 %r1, %r9, 1",
               "and.b32 %r1, %r9, -32", "and.b32 %r1, %r9, 48; add.u32 %r1, %r1, %r9");
    const char *idle = ANY_OF("lt.u32 %p0, %t, 0", "lt.u32 %p0, %t, 0", "ge.u32 %p0, %t, 32",
                              "lt.u32 %p0, %t, 45", "ge.u32 %p0, %t, 16", "ne.u32 %p0, %t, 0");
    const char *space = is_shared ? "shared" : "global";
    const char *access =
        kind < 4   ? gt_format(gt_test_arena, "@!%%p0 st.%s.%s [%%d2], %s;", space, types[shift],
                               values[shift])
        : kind < 8 ? gt_format(gt_test_arena,
                               "@!%%p0 ld.%s.%s %s, [%%d2]; setp.eq.%s, 0x7777; @%%p1 exit;", space,
                               types[shift], values[shift], uses[shift])
                   : gt_format(gt_test_arena, "@!%%p0 red.%s.add.u32 [%%d2], 1;", space);
    return gt_format(gt_test_arena,
                     "mov.u32 %%r9, %s; %s; setp.%s; add.u32 %%r0, %%t, %u; cvt.u16.u32 %%h0, %%r0;"
                     "cvt.u64.u32 %%d0, %%r0; mov.u64 %%d1, %%d0; mov.u64 %%d2, %s;"
                     "mad.wide.u32 %%d2, %%r1, %u, %%d2; %s",
                     is_shared ? "%t" : "%i", index, idle, 1 + gt_test_random(190),
                     is_shared ? "s" : "%out", 1U << shift, access);
}

/* A program grows by the steps that get no finding, so each that gets one has no other. */
GT_TEST(speculation_hides_no_finding_and_changes_no_result)
{
    static result careful, quick;
    int findings = 0, speculated = 0;
    start();
    for (int program = 0; program < PROGRAMS; program++) {
        bool is_shared = program % 3;
        const char *body = is_shared && program % 4 ? CLEAR_SHARED : "";
        unsigned size = gt_test_random(2) ? 2 : gt_test_random(5);
        size_t written = program % 4 ? BYTES : 512;
        for (int step = 1; step <= STEPS; step++) {
            const char *longer =
                gt_format(gt_test_arena, "%s\n.loc 1 %d 0\n%s", body, step,
                          gt_test_random(4) ? random_access(is_shared, size)
                                            : ANY_OF("bar.sync 0;", "bar.warp.sync -1;"));
            run(longer, BLOCKS, written, &quick);
            run(gt_format(gt_test_arena, "%s%s", MALLOC, longer), BLOCKS, written, &careful);
            ck_assert_int_eq(careful.mode, GT_SIM_FINAL);
            ck_assert_msg(quick.has_finding == careful.has_finding, "step %d of program %d", step,
                          program);
            ck_assert_mem_eq(quick.global, careful.global, BYTES);
            findings += careful.has_finding;
            speculated += quick.mode == GT_SIM_PARALLEL;
            body = careful.has_finding ? body : longer;
        }
    }
    ck_assert_int_gt(findings, PROGRAMS * STEPS / 5);
    ck_assert_int_gt(speculated, PROGRAMS * STEPS / 5);
}

GT_TEST(warps_that_synchronise_by_themselves_need_no_records)
{
    static result r;
    start();
    run("mov.u32 %r0, s; mad.lo.u32 %r1, %t, 4, %r0; xor.b32 %r2, %r1, 4; st.shared.u32 [%r1], %t;"
        "bar.warp.sync -1; atom.shared.add.u32 %r3, [%r2], 1; bar.warp.sync -1;"
        "ld.shared.u32 %r4, [%r1]; add.u32 %r4, %r4, %r3; st.u32 [%mine], %r4;",
        BLOCKS, 0, &r);
    ck_assert_uint_eq(r.attempts, 1);
    ck_assert_int_eq(r.mode, GT_SIM_PARALLEL);
}

GT_TEST(a_sum_of_floats_uses_all_workers_and_keeps_the_order_of_one)
{
    enum { MANY_BLOCKS = 2000, ROUNDS = 60 }; /* so that a batch overflows its log */
    static result r;
    start();
    run("cvt.rn.f32.u32 %f0, %i; mov.u32 %r0, 0; next: red.add.f32 [%out], %f0;"
        "add.u32 %r0, %r0, 1; setp.lt.u32 %p0, %r0, 60; @%p0 bra next;",
        MANY_BLOCKS, BYTES, &r);
    float expected = 0;
    for (int first = 0; first < MANY_BLOCKS * THREADS; first += GT_SIM_WARP_SIZE) {
        for (int i = 0; i < ROUNDS * GT_SIM_WARP_SIZE; i++)
            expected += (float)(first + i % GT_SIM_WARP_SIZE);
    }
    ck_assert_int_eq(r.mode, GT_SIM_PARALLEL);
    ck_assert_mem_eq(r.global, &expected, sizeof expected);
}

GT_TEST(a_sum_that_its_own_block_reads_is_not_put_off)
{
    static result r;
    start();
    run("mad.wide.u32 %d0, %ctaid.x, 4, %out; red.add.f32 [%d0], 1.0; bar.sync 0;"
        "ld.f32 %f0, [%d0]; st.f32 [%mine + 64], %f0;",
        BLOCKS, BYTES, &r);
    ck_assert(!r.has_finding);
    ck_assert_mem_eq(r.global + 64, &(float){THREADS}, sizeof(float));
}
