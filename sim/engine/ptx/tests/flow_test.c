/* Random programs with any control flow, against a plain interpreter of one thread at a time. */
#include "harness.h"
#include "testing/unit.h"

enum { PROGRAMS = 300, STEPS = 40, REGISTERS = 8, THREADS = 48, BLOCKS = 2, JUMPS = 30 };

typedef enum { MOV, ADD, MUL, SHIFT, NUMBER, LESS, GUARDED, BRANCH, LOOK_UP, STEP_KINDS } step_kind;

/* Registers from REGISTERS on are written once, by the step of their number. */
typedef struct {
    step_kind kind;
    unsigned d, a, b;
    unsigned target; /* or a number */
} step;

static const uint32_t table[8] = {3, 1, 4, 15, 9, 26, 5, 35};

static void generate(step *steps)
{
    unsigned fresh[STEPS], fresh_count = 0;
    bool is_target[STEPS + 1] = {0};
    for (unsigned i = 0; i < STEPS; i++) {
        steps[i] =
            (step){gt_test_random(STEP_KINDS), gt_test_random(REGISTERS), gt_test_random(REGISTERS),
                   gt_test_random(REGISTERS), gt_test_random(STEPS + 1)};
        is_target[steps[i].target] |= steps[i].kind == BRANCH;
    }
    for (unsigned i = 0; i < STEPS; i++) {
        fresh_count = is_target[i] ? 0 : fresh_count;
        if (fresh_count && gt_test_random(3))
            steps[i].a = fresh[gt_test_random(fresh_count)];
        if (fresh_count && gt_test_random(2))
            steps[i].b = fresh[fresh_count - 1];
        if (steps[i].kind != GUARDED && steps[i].kind != BRANCH && gt_test_random(2))
            steps[i].d = fresh[fresh_count++] = REGISTERS + i;
    }
}

static const char *text_of(step s)
{
    gt_arena *arena = gt_test_arena;
    switch (s.kind) {
    case MOV:
        return gt_format(arena, "mov.u32 v%u, v%u;", s.d, s.a);
    case ADD:
    case MUL:
        return gt_format(arena, "%s.u32 v%u, v%u, v%u;", s.kind == ADD ? "add" : "mul.lo", s.d, s.a,
                         s.b);
    case SHIFT:
        return gt_format(arena, "shl.b32 v%u, v%u, %u;", s.d, s.a, s.target % 4);
    case NUMBER:
        return gt_format(arena, "add.u32 v%u, %%t, %u;", s.d, s.target);
    case LESS:
        return gt_format(arena, "setp.lt.u32 %%p0, v%u, v%u; selp.u32 v%u, 1, 2, %%p0;", s.a, s.b,
                         s.d);
    case GUARDED:
        return gt_format(arena, "@!%%p0 xor.b32 v%u, v%u, v%u;", s.d, s.a, s.b);
    case BRANCH:
        return gt_format(
            arena,
            "{ .reg .pred p, q; sub.s32 %%r0, %%r0, 1; setp.lt.s32 p, %%r0, 0; @p bra s%u;"
            "setp.le.u32 q, v%u, v%u; @q bra s%u; }",
            STEPS, s.a, s.b, s.target);
    default:
        return gt_format(
            arena,
            "{ .reg .b32 j; .reg .b64 at; and.b32 j, v%u, 7; mad.wide.u32 at, j, 4, %%in;"
            "ld.u32 v%u, [at]; }",
            s.a, s.d);
    }
}

static uint32_t interpret(const step *steps, uint32_t thread, uint32_t number)
{
    uint32_t v[REGISTERS + STEPS] = {0}, sum = 0;
    bool is_less = false;
    for (uint32_t i = 0; i < REGISTERS; i++)
        v[i] = number * (i + 1) % 11;
    for (int jumps = JUMPS, at = 0; at < STEPS;) {
        step s = steps[at++];
        uint32_t a = v[s.a], b = v[s.b];
        if (s.kind == BRANCH) {
            at = --jumps < 0 ? STEPS : a <= b ? (int)s.target : at;
            continue;
        }
        is_less = s.kind == LESS ? a < b : is_less;
        v[s.d] = (uint32_t[]){a,
                              a + b,
                              a * b,
                              a << s.target % 4,
                              thread + s.target,
                              is_less ? 1 : 2,
                              is_less ? v[s.d] : a ^ b,
                              0,
                              table[a % 8]}[s.kind];
    }
    for (int i = 0; i < REGISTERS; i++)
        sum = sum * 31 + v[i];
    return sum;
}

static const char *body_of(const step *steps)
{
    gt_arena *arena = gt_test_arena;
    const char *text =
        gt_format(arena, ".reg .b32 v<99>; mov.u32 %%r0, %d; mov.pred %%p0, 0;", JUMPS);
    for (int i = 0; i < REGISTERS; i++)
        text = gt_format(arena, "%s mul.lo.u32 v%d, %%i, %d; rem.u32 v%d, v%d, 11;", text, i, i + 1,
                         i, i);
    for (int i = 0; i < STEPS; i++)
        text = gt_format(arena, "%s\ns%d: %s", text, i, text_of(steps[i]));
    text = gt_format(arena, "%s\ns%d: mov.u32 %%r1, 0;", text, STEPS);
    for (int i = 0; i < REGISTERS; i++)
        text = gt_format(arena, "%s mad.lo.u32 %%r1, %%r1, 31, v%d;", text, i);
    /* All lanes must have met again by the end. */
    return gt_format(arena,
                     "%s activemask.b32 %%r2; popc.b32 %%r2, %%r2; add.u32 %%r1, %%r1, %%r2;"
                     "st.u32 [%%mine], %%r1;",
                     text);
}

GT_TEST(lanes_compute_what_single_threads_would)
{
    for (int program = 0; program < PROGRAMS; program++) {
        step steps[STEPS];
        uint32_t out[BLOCKS * THREADS];
        generate(steps);
        const char *body = body_of(steps);
        gt_ptx_test_run(body, (gt_ptx_trial){BLOCKS, THREADS, .in = table, .out = out});
        for (uint32_t i = 0; i < BLOCKS * THREADS; i++) {
            if (out[i] != interpret(steps, i % THREADS, i) + (i % THREADS < 32 ? 32 : THREADS - 32))
                ck_abort_msg("thread %u of program %d differs:\n%.3000s", i, program, body);
        }
    }
}

GT_TEST(lanes_meet_again_in_each_turn_of_a_loop)
{
    /* The latch is written first, and odd lanes have a way back of their own. */
    uint32_t out[32];
    gt_ptx_test_run("mov.u32 %r0, 0; mov.u32 %r1, 0; bra head;"
                    "latch: add.u32 %r1, %r1, 100; bra head;"
                    "end: st.u32 [%mine], %r1; ret;"
                    "head: activemask.b32 %r2; popc.b32 %r2, %r2; add.u32 %r1, %r1, %r2;"
                    "add.u32 %r0, %r0, 1; setp.eq.u32 %p0, %r0, 3; @%p0 bra end;"
                    "and.b32 %r3, %t, 1; setp.eq.u32 %p1, %r3, 1; @%p1 bra head; bra latch;",
                    (gt_ptx_trial){.threads = 32, .out = out});
    for (uint32_t i = 0; i < 32; i++)
        ck_assert_uint_eq(out[i], 3 * 32 + (i % 2 ? 0 : 200));
}

GT_TEST(a_long_loop_takes_no_stack)
{
    uint32_t out[32] = {0};
    gt_ptx_test_run(
        "mov.u32 %r0, 0; again: ld.u32 %r1, [%mine]; cvt.rn.f32.u32 %f0, %r1;"
        "add.f32 %f0, %f0, 1.0; cvt.rzi.u32.f32 %r1, %f0; shfl.sync.bfly.b32 %r1, %r1, 1, 31, -1;"
        "brev.b32 %r2, %r1; st.shared.u32 [s], %r2; st.u32 [%mine], %r1; bar.sync 0;"
        "add.u32 %r0, %r0, 1; setp.lt.u32 %p0, %r0, 200000; @%p0 bra again;",
        (gt_ptx_trial){.threads = 32, .outside = ".shared .u32 s;", .out = out});
    ck_assert_uint_eq(out[31], 200000);
}

GT_TEST(a_table_of_branches_takes_each_lane_to_its_own)
{
    uint32_t out[32];
    gt_ptx_test_run(
        "rem.u32 %r0, %t, 3; list: .branchtargets a, b, c; brx.idx %r0, list;"
        "a: st.u32 [%mine], 10; ret; b: st.u32 [%mine], 11; ret; c: st.u32 [%mine], 12;",
        (gt_ptx_trial){.threads = 32, .out = out});
    for (uint32_t i = 0; i < 32; i++)
        ck_assert_uint_eq(out[i], 10 + i % 3);
}
