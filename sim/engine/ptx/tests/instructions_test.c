/* One instruction at a time, with results worked out from the PTX manual. */
#include "harness.h"
#include "instructions/formats.h"
#include "testing/unit.h"

#include <math.h>

typedef struct {
    const char *code; /* which leaves its result in %r0, %h0, %f0, %d0 or %p0 */
    uint64_t result;
} example;

/* Every fifth lane takes part, and the others must keep what they had. */
static void check_examples(const example *examples, size_t count)
{
    for (const example *e = examples; e < examples + count; e++) {
        const char *last = strrchr(e->code, ';');
        char kind = strchr(last ? last : e->code, '%')[1];
        const char *widen = kind == 'd'   ? ""
                            : kind == 'p' ? "selp.u64 %d0, 1, 0, %p0;"
                            : kind == 'h' ? "cvt.u64.u16 %d0, %h0;"
                            : kind == 'f' ? "mov.b64 %d0, {%f0, 0};"
                                          : "cvt.u64.u32 %d0, %r0;";
        uint64_t out[32];
        gt_ptx_test_run(
            gt_format(gt_test_arena,
                      "mov.b64 %%d0, 0; mov.b32 %%r0, 0; mov.b16 %%h0, 0; mov.b32 %%f0, 0;"
                      "mov.pred %%p0, 0; rem.u32 %%r9, %%t, 5; setp.ne.u32 %%p9, %%r9, 0;"
                      "@%%p9 bra done; %s; done: %s mad.wide.u32 %%d9, %%t, 8, %%out;"
                      "st.u64 [%%d9], %%d0;",
                      e->code, widen),
            (gt_ptx_trial){.threads = 32, .out = out});
        for (int lane = 0; lane < 32; lane++)
            ck_assert_msg(out[lane] == (lane % 5 ? 0 : e->result), "%s gives 0x%llx in lane %d",
                          e->code, (unsigned long long)out[lane], lane);
    }
}

#define EXAMPLES(name, ...)                                                                        \
    GT_TEST(name)                                                                                  \
    {                                                                                              \
        static const example examples[] = {__VA_ARGS__};                                           \
        check_examples(examples, sizeof examples / sizeof *examples);                              \
    }

EXAMPLES(
    integer_arithmetic_wraps_saturates_and_never_traps, {"add.s32 %r0, 0x7fffffff, 1", 0x80000000},
    {"add.sat.s32 %r0, 0x7fffffff, 1", 0x7fffffff}, {"sub.sat.s32 %r0, 0x80000000, 1", 0x80000000},
    {"add.u16x2 %r0, 0x0001ffff, 0x00010001", 0x00020000}, {"mul.hi.s32 %r0, -2, 3", 0xffffffff},
    {"mul.hi.u32 %r0, -2, 3", 2}, {"mul.hi.s16 %h0, -300, 300", 0xfffe},
    {"mul.hi.s64 %d0, -2, 0x4000000000000001", UINT64_MAX}, {"mul.wide.s16 %r0, -2, 3", 0xfffffffa},
    {"mad.wide.s32 %d0, -2, 3, 1", (uint64_t)-5},
    {"mad.hi.sat.s32 %r0, 0x7fffffff, 0x7fffffff, 0x7fffffff", 0x7fffffff},
    {"mul24.lo.s32 %r0, 0xffffff, 5", 0xfffffffb}, {"mad24.hi.u32 %r0, 0x100, 0x10000, 1", 0x101},
    {"sad.s32 %r0, -3, 4, 10", 17}, {"div.s32 %r0, -7, 2", 0xfffffffd},
    {"rem.s32 %r0, -7, 2", 0xffffffff}, {"div.u32 %r0, 0xffffffff, 0xfffffffe", 1},
    {"div.u32 %r0, 0xffffffff, 1", 0xffffffff}, {"div.u32 %r0, 5, 0", 0xffffffff},
    {"div.s32 %r0, 0x80000000, -1", 0x80000000}, {"rem.s32 %r0, 0x80000000, -1", 0},
    {"div.s64 %d0, 0x8000000000000000, -1", 0x8000000000000000}, {"div.u64 %d0, 5, 0", UINT64_MAX},
    {"rem.s64 %d0, -7, 4", (uint64_t)-3}, {"div.s16 %h0, -9, 2", 0xfffc}, {"abs.s16 %h0, -9", 9},
    {"abs.s64 %d0, -9", 9}, {"min.s64 %d0, -1, 1", UINT64_MAX}, {"max.u64 %d0, -1, 1", UINT64_MAX},
    {"min.relu.s16x2 %r0, 0x0005ffff, 0x00030002", 0x00030000},
    {"dp4a.s32.u32 %r0, 0xff010203, 0xff010101, 1000", 751},
    {"dp2a.hi.u32.u32 %r0, 0x00020003, 0x0a640000, 1", 321},
    {"add.cc.u32 %r1, -1, 1; addc.u32 %r0, 5, 5", 11},
    {"sub.cc.u64 %d1, 0, 1; subc.u64 %d0, 5, 2", 2},
    {"mad.lo.cc.u32 %r1, -1, -1, -1; madc.hi.u32 %r0, -1, -1, 0", 0xffffffff})

EXAMPLES(
    shifts_clamp_and_fields_stop_at_the_top, {"shl.b32 %r0, 1, 32", 0}, {"shr.u32 %r0, -1, 100", 0},
    {"shr.s32 %r0, -8, 100", 0xffffffff}, {"shr.s16 %h0, 0x8000, 4", 0xf800},
    {"shr.u16 %h0, -1, 4", 0x0fff}, {"shl.b64 %d0, 1, 64", 0}, {"shr.s64 %d0, -8, 64", UINT64_MAX},
    {"shf.l.wrap.b32 %r0, 0x80000000, 1, 33", 3}, {"shf.l.wrap.b32 %r0, 7, 1, 0", 1},
    {"shf.r.clamp.b32 %r0, 7, 9, 40", 9}, {"lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x96", 0x96},
    {"lop3.b32 %r0, 0xf0, 0xcc, 0xaa, 0x1b", 0xffffff1b}, {"cnot.b16 %h0, 0", 1},
    {"popc.b64 %r0, 0xff000000000f", 12}, {"clz.b32 %r0, 0", 32}, {"clz.b64 %r0, 0x100", 55},
    {"bfind.s32 %r0, -9", 3}, {"bfind.shiftamt.u64 %r0, 1", 63}, {"bfind.u32 %r0, 0", 0xffffffff},
    {"fns.b32 %r0, 0xaaaaaaaa, 3, 2", 5}, {"fns.b32 %r0, 0xaaaaaaaa, 2, -1", 1},
    {"brev.b32 %r0, 6", 0x60000000}, {"bfe.s32 %r0, 0xf0, 4, 4", 0xffffffff},
    {"bfe.s32 %r0, 0x80000000, 28, 8", 0xfffffff8}, {"bfe.u64 %d0, -1, 60, 8", 15},
    {"bfi.b32 %r0, 0xff, 0, 28, 8", 0xf0000000}, {"bfi.b64 %d0, 0, -1, 8, 48", 0xff000000000000ff},
    {"bmsk.wrap.b32 %r0, 1, 34", 6}, {"szext.clamp.s32 %r0, 0x1f, 5", 0xffffffff},
    {"prmt.b32 %r0, 0x33221180, 0x77665544, 0x8741", 0xff774411},
    {"prmt.b32.b4e %r0, 0x33221100, 0x77665544, 1", 0x66770011},
    {"mov.b32 %r0, {1, 2, 3, 4}", 0x04030201},
    {"mov.b64 %d1, 0x1111222233334444; mov.b64 {_, %h1, %h0, _}, %d1; mov.b16 %h0, %h0", 0x2222},
    {"mov.b128 %q0, {1, 2}; mov.b128 {%d1, %d2}, %q0; sub.u64 %d0, %d2, %d1", 1})

EXAMPLES(floats_round_and_flush_as_asked, {"add.rn.f32 %f0, 1.0, 0f33800000", 0x3f800000},
         {"add.rp.f32 %f0, 1.0, 0f33800000", 0x3f800001}, {"sub.rm.f32 %f0, 1.0, 1.0", 0x80000000},
         {"mul.rz.f32 %f0, 0f7f7fffff, 2.0", 0x7f7fffff},
         {"div.rz.f64 %d0, 1.0, 10.0", 0x3fb9999999999999}, {"sqrt.rp.f32 %f0, 2.0", 0x3fb504f4},
         {"rcp.rn.f32 %f0, 3.0", 0x3eaaaaab}, {"add.f32 %f0, 0f00000001, 0f00000001", 2},
         {"add.ftz.f32 %f0, 0f00400000, 0f00400000", 0},
         {"mul.ftz.f32 %f0, 0f80800000, 0.5", 0x80000000}, {"add.sat.f32 %f0, 0f7fc00000, 1.0", 0},
         {"sub.f32 %f0, 0f7f800000, 0f7f800000", 0x7fffffff},
         {"div.approx.f32 %f0, 1.0, 0f7f000000", 0}, {"min.f32 %f0, 0.0, 0f80000000", 0x80000000},
         {"max.f32 %f0, 0f7fc00000, 2.0", 0x40000000},
         {"max.NaN.f32 %f0, 0f7fc00000, 2.0", 0x7fffffff},
         {"max.xorsign.abs.f32 %f0, -3.0, 2.0", 0xc0400000},
         {"min.f64 %d0, 0d7ff8000000000000, 2.0", 0x4000000000000000},
         {"copysign.f64 %d0, -1.0, 2.0", 0xc000000000000000}, {"ex2.approx.f32 %f0, -149.0", 1},
         {"ex2.approx.ftz.f32 %f0, -127.0", 0}, {"ex2.approx.f32 %f0, 128.0", 0x7f800000},
         {"lg2.approx.f32 %f0, 8.0", 0x40400000}, {"rsqrt.approx.f32 %f0, 4.0", 0x3f000000},
         {"testp.subnormal.f32 %p0, 0f00000001", 1}, {"testp.normal.f64 %p0, 0.0", 1})

EXAMPLES(
    a_product_is_contracted_unless_it_has_a_rounding_mode,
    {"mul.f32 %f1, 0f3f800001, 0f3f800001; sub.f32 %f0, %f1, 0f3f800002", 0x28800000},
    {"mul.f32 %f1, 0f3f800001, 0f3f800001; sub.f32 %f0, 0f3f800002, %f1", 0xa8800000},
    {"mul.rn.f32 %f1, 0f3f800001, 0f3f800001; sub.f32 %f0, %f1, 0f3f800002", 0},
    {"mul.f32 %f1, 0f3f800001, 0f3f800001; sub.rn.f32 %f0, %f1, 0f3f800002", 0},
    {"mul.f64 %d1, 0d3ff0000000000001, 0d3ff0000000000001; add.f64 %d0, %d1, 0dbff0000000000002",
     0x3970000000000000})

EXAMPLES(halves_round_once, {"add.f16 %h0, 0x3c00, 0x1000", 0x3c00},
         {"fma.rn.f16 %h0, 0x3e00, 0x3c01, 0x8001", 0x3e01},
         {"fma.rn.bf16 %h0, 0x3fc0, 0x3f81, 0x8080", 0x3fc1},
         {"mul.f16x2 %r0, 0x7bff4000, 0x40004200", 0x7c004600},
         {"add.ftz.f16 %h0, 0x0200, 0x0200", 0},
         {"fma.rn.oob.f16x2 %r0, 0x7ff73c00, 0x40004000, 0x3c003c00", 0x00004200},
         {"fma.rn.relu.bf16x2 %r0, 0xbf803f80, 0x40004000, 0", 0x00004000},
         {"neg.f16x2 %r0, 0x3c00bc00", 0xbc003c00}, {"min.f16 %h0, 0x7e00, 0x7e00", 0x7fff},
         {"set.lt.u32.f16x2 %r0, 0x3c004000, 0x40003c00", 0xffff0000},
         {"set.eq.bf16.f32 %h0, 1.0, 1.0", 0x3f80})

EXAMPLES(comparisons_know_signs_and_nans, {"setp.lt.s16 %p0, 0x8000, 0", 1},
         {"setp.hs.u64 %p0, -1, 0", 1}, {"setp.ne.f32 %p0, 0f7fc00000, 1.0", 0},
         {"setp.neu.f32 %p0, 0f7fc00000, 1.0", 1}, {"setp.geu.f64 %p0, 0d7ff8000000000000, 1.0", 1},
         {"setp.equ.f32 %p0, 2.0, 1.0", 0}, {"setp.eq.ftz.f32 %p0, 0f00000001, 0.0", 1},
         {"setp.lt.s32 %p1|%p2, 2, 1; setp.gt.xor.s32 %p0, 2, 1, !%p2", 1},
         {"slct.u32.f32 %r0, 1, 2, 0f80000000", 1}, {"slct.u64.s32 %d0, 1, 2, -1", 2})

EXAMPLES(conversions_saturate, {"cvt.rzi.s32.f32 %r0, 3e9", 0x7fffffff},
         {"cvt.rzi.s32.f32 %r0, -3e9", 0x80000000}, {"cvt.rzi.s32.f32 %r0, 0f7fc00000", 0},
         {"cvt.rzi.u32.f32 %r0, -5.0", 0}, {"cvt.rzi.u32.f32 %r0, 3e9", 3000000000},
         {"cvt.rni.s32.f32 %r0, 2.5", 2}, {"cvt.rmi.s32.f32 %r0, -0.5", 0xffffffff},
         {"cvt.rzi.u8.f32 %r0, 300.0", 255}, {"cvt.rzi.s8.f32 %r0, -300.0", 0xffffff80},
         {"cvt.rzi.u64.f64 %d0, 1e30", UINT64_MAX},
         {"cvt.rzi.s64.f32 %d0, 0f7fc00000", 0x8000000000000000}, {"cvt.sat.u8.s32 %r0, -1", 0},
         {"cvt.sat.s32.u64 %r0, -1", 0x7fffffff}, {"cvt.s64.s8 %d0, 0x80", (uint64_t)-128},
         {"cvt.u64.s32 %d0, -1", UINT64_MAX}, {"cvt.rn.f32.u32 %f0, 0xffffffff", 0x4f800000},
         {"cvt.rz.f32.u32 %f0, 0xffffffff", 0x4f7fffff},
         {"cvt.rn.f32.s64 %f0, 0x4000004000000001", 0x5e800001},
         {"cvt.rn.f32.s64 %f0, -0x4000004000000001", 0xde800001},
         {"cvt.rp.f64.u64 %d0, 0x8000000000000001", 0x43e0000000000001},
         {"cvt.rm.f32.f64 %f0, 0.1", 0x3dcccccc},
         {"cvt.rn.f16.f64 %h0, 0d3ff0020000000001", 0x3c01}, {"cvt.rz.f16.f32 %h0, 1e9", 0x7bff},
         {"cvt.rn.satfinite.f16.f32 %h0, 0f7f800000", 0x7bff},
         {"cvt.rna.tf32.f32 %r0, 0f3f801000", 0x3f802000},
         {"cvt.rn.bf16x2.f32 %r0, 1.0, -2.0", 0x3f80c000},
         {"cvt.rn.satfinite.e4m3x2.f32 %h0, 1000.0, 0.001953125", 0x7e01},
         {"cvt.rn.f16x2.e5m2x2 %r0, 0x7c3c", 0x7c003c00},
         {"cvt.rpi.f64.f64 %d0, 1.25", 0x4000000000000000},
         {"cvt.sat.f32.f32 %f0, 1.25", 0x3f800000},
         {"cvt.pack.sat.u8.s32.b32 %r0, 300, -4, 0x1234", 0x1234ff00})

enum { SAMPLES = 1 << 16 };

/* Runs `code` with a word of the input in %r1, and stores %r0. */
static const uint32_t *map(const char *code, const uint32_t *in)
{
    static uint32_t out[SAMPLES];
    gt_ptx_test_run(gt_format(gt_test_arena,
                              "mad.wide.u32 %%d0, %%i, 4, %%in; ld.u32 %%r1, [%%d0]; %s;"
                              "st.u32 [%%mine], %%r0;",
                              code),
                    (gt_ptx_trial){SAMPLES / 256, 256, .in = in, .out = out});
    return out;
}

static uint32_t random_word(void)
{
    return gt_test_random(1 << 16) << 16 | gt_test_random(1 << 16);
}

/* The two share no code. */
GT_TEST(vector_conversions_agree_with_the_general_ones)
{
    static uint32_t in[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++)
        in[i] = i;
    const uint32_t *out = map("cvt.f32.f16 %r0, %r1", in);
    int wrong = 0;
    for (uint32_t i = 0; i < SAMPLES; i++)
        wrong += out[i] != gt_ptx_encode_float(gt_ptx_decode_float(i, GT_PTX_F16), GT_PTX_F32, 0);
    for (uint32_t i = 0; i < SAMPLES; i++)
        in[i] = random_word() & (i % 2 ? UINT32_MAX : 0xfffff000);
    out = map("cvt.rn.f16.f32 %h0, %r1; cvt.rn.bf16.f32 %h1, %r1; mov.b32 %r0, {%h0, %h1}", in);
    for (uint32_t i = 0; i < SAMPLES; i++) {
        double value = gt_ptx_decode_float(in[i], GT_PTX_F32);
        wrong += out[i] != (gt_ptx_encode_float(value, GT_PTX_F16, 0) |
                            gt_ptx_encode_float(value, GT_PTX_BF16, 0) << 16);
    }
    ck_assert_int_eq(wrong, 0);
}

GT_TEST(vector_division_is_exact)
{
    static uint32_t in[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++)
        in[i] = random_word() >> i % 31 | 2;
    const uint32_t *out = map("mul.lo.u32 %r2, %i, 0x9e3779b9; div.u32 %r3, %r2, %r1;"
                              "rem.s32 %r4, %r2, %r1; add.u32 %r0, %r3, %r4",
                              in);
    int wrong = 0;
    for (uint32_t i = 0, a = 0; i < SAMPLES; i++, a += 0x9e3779b9)
        wrong += out[i] != a / in[i] + (uint32_t)((int64_t)(int32_t)a % (int32_t)in[i]);
    ck_assert_int_eq(wrong, 0);
}

GT_TEST(ex2_is_within_two_units_in_the_last_place)
{
    static uint32_t in[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++)
        in[i] =
            (uint32_t)gt_ptx_encode_float((int32_t)random_word() * 0x1p-31 * 160, GT_PTX_F32, 0);
    const uint32_t *out = map("ex2.approx.f32 %r0, %r1", in);
    int wrong = 0;
    for (uint32_t i = 0; i < SAMPLES; i++)
        wrong +=
            out[i] -
                gt_ptx_encode_float(exp2(gt_ptx_decode_float(in[i], GT_PTX_F32)), GT_PTX_F32, 0) +
                2 >
            4;
    ck_assert_int_eq(wrong, 0);
}
