/* Tensor cores. The layouts here are worked out for each element, as the PTX manual gives them. */
#include "base/arena.h"
#include "harness.h"
#include "testing/unit.h"

enum { WORDS = 64 }; /* for each thread, in the input and in the output */

typedef struct {
    const char *name;
    unsigned bits;
    uint64_t codes[4];
    int values[4];
} type;

static const type F16 = {"f16", 16, {0, 0x3c00, 0xc000, 0x4200}, {0, 1, -2, 3}};
static const type BF16 = {"bf16", 16, {0, 0x3f80, 0xc000, 0x4040}, {0, 1, -2, 3}};
static const type TF32 = {"tf32", 32, {0, 0x3f801fff, 0xc0000000, 0x40400000}, {0, 1, -2, 3}};
static const type F32 = {"f32", 32, {0, 0x3f800000, 0xc0000000, 0x40400000}, {0, 1, -2, 3}};
static const type F64 = {
    "f64", 64, {0, 0x3ff0000000000000, 0xc000000000000000, 0x4008000000000000}, {0, 1, -2, 3}};
static const type E4M3 = {"e4m3", 8, {0, 0x38, 0xc0, 0x44}, {0, 1, -2, 3}};
static const type E5M2 = {"e5m2", 8, {0, 0x3c, 0xc0, 0x42}, {0, 1, -2, 3}};
static const type S32 = {"s32", 32, {0, 1, 0xfffffffe, 3}, {0, 1, -2, 3}};
static const type S8 = {"s8", 8, {0, 1, 0x80, 0x7f}, {0, 1, -128, 127}};
static const type U8 = {"u8", 8, {0, 1, 0x80, 0xff}, {0, 1, 128, 255}};
static const type S4 = {"s4", 4, {0, 1, 8, 7}, {0, 1, -8, 7}};
static const type U4 = {"u4", 4, {0, 1, 8, 15}, {0, 1, 8, 15}};
static const type B1 = {"b1", 1, {0, 1, 0, 1}, {0, 1, 0, 1}};

static _Alignas(64) uint32_t in[128 * WORDS], out[128 * WORDS];
static int a[64][256], b[256][32], c[64][32]; /* by row and column */

/* Sets element `index` of an array to a random value, which it returns. */
static int put(void *array, size_t index, const type *t)
{
    static uint32_t seed = 1;
    unsigned choice = (seed = seed * 1664525 + 1013904223) >> 30;
    for (size_t bit = 0, at = index * t->bits; bit < t->bits; bit++, at++) {
        uint8_t *byte = (uint8_t *)array + at / 8;
        *byte = (uint8_t)((*byte & ~(1U << at % 8)) | (t->codes[choice] >> bit & 1) << at % 8);
    }
    return t->values[choice];
}

static double get(const void *array, size_t index, const type *t)
{
    union {
        uint16_t half;
        int32_t s32;
        float f32;
        double f64;
    } value;
    memcpy(&value, (const char *)array + index * t->bits / 8, t->bits / 8);
    if (t != &F16)
        return t == &F64 ? value.f64 : t == &F32 ? (double)value.f32 : value.s32;
    unsigned exponent = value.half >> 10 & 31;
    double size = exponent ? (1024 + (value.half & 1023)) * (double)(1U << exponent) / 0x1p25 : 0;
    return value.half >> 15 ? -size : size;
}

static void expect_sum(double actual, unsigned row, unsigned column, unsigned k, const char *text)
{
    int sum = c[row][column];
    for (unsigned i = 0; i < k; i++)
        sum += strstr(text, ".xor") ? a[row][i] ^ b[i][column] : a[row][i] * b[i][column];
    if (actual != sum)
        ck_abort_msg("%s gives %g for %d at row %u, column %u", text, actual, sum, row, column);
}

/* Such as "{%a0, %a1}". */
static const char *list(char letter, unsigned count)
{
    const char *text = "";
    for (unsigned i = 0; i < count; i++)
        text = gt_format(gt_test_arena, "%s%s%%%c%c%u", text, i ? "," : "", letter, letter, i);
    return gt_format(gt_test_arena, "{%s}", text);
}

/* Loads registers from word `first` of the thread's input on, or stores the d's. */
static const char *move(char letter, unsigned count, unsigned bits, unsigned first)
{
    const char *text = "";
    for (unsigned i = 0, at = first * 4; i < count; i++, at += bits / 8)
        text = letter == 'd'
                   ? gt_format(gt_test_arena, "%s st.b%u [%%d1+%u], %%dd%u;", text, bits, at, i)
                   : gt_format(gt_test_arena, "%s ld.b%u %%%c%c%u, [%%d0+%u];", text, bits, letter,
                               letter, i, at);
    return text;
}

static const char *with_registers(unsigned bits, const char *body)
{
    return gt_format(gt_test_arena,
                     ".reg .b%u %%aa<8>, %%bb<8>, %%cc<16>, %%dd<16>;"
                     "mad.wide.u32 %%d0, %%t, 256, %%in; mad.wide.u32 %%d1, %%t, 256, %%out; %s",
                     bits, body);
}

enum { A_AT = 0, B_AT = 16, C_AT = 32, METADATA_AT = 63 };

static unsigned in_register(const type *t)
{
    return t->bits < 32 ? 32 / t->bits : 1;
}

static void fill_a(unsigned lane, unsigned first_row, unsigned m, unsigned k, const type *t)
{
    for (unsigned i = 0, per = in_register(t); i < m * k / 32; i++)
        a[first_row + lane % 32 / 4 + i / per % 2 * 8]
         [i / per / 2 * 4 * per + lane % 4 * per + i % per] = put(&in[lane * WORDS + A_AT], i, t);
}

/* Moves the elements of each row to where random metadata says. */
static void spread_a(unsigned first_row, unsigned first_lane, unsigned k, const type *t,
                     unsigned selector)
{
    static const unsigned ordered[] = {0x4, 0xe, 0x8, 0x9, 0xc, 0xd};
    unsigned unit = t->bits == 4 ? 2 : 1, chunk = t == &TF32 ? 2 : 4 * unit, chunks = k / chunk;
    for (unsigned row = 0; row < 16; row++) {
        int *values = a[first_row + row], packed[128];
        memcpy(packed, values, sizeof packed);
        memset(values, 0, sizeof a[0]);
        for (unsigned i = 0; i < chunks; i++) {
            unsigned nibble = ordered[(row * 7 + i * i) % (t == &TF32 ? 2 : 6)];
            unsigned lane =
                t->bits > 8 ? selector * chunks / 4 + i / 4 : selector * 2 + row / 8 + i / 8 * 2;
            unsigned shift = t->bits > 8 ? row / 8 * 16 + i % 4 * 4 : i % 8 * 4;
            in[(first_lane + row % 8 * 4 + lane) * WORDS + METADATA_AT] |= nibble << shift;
            for (unsigned e = 0; e < chunk / 2; e++)
                values[i * chunk + (t == &TF32 ? nibble == 0xe
                                               : (nibble >> e / unit * 2 & 3) * unit + e % unit)] =
                    packed[i * chunk / 2 + e];
        }
    }
}

/* `selector` is negative for a dense product. */
static void try_mma(unsigned m, unsigned k, const type *factor, const type *other, const type *sum,
                    const char *suffix, int selector)
{
    unsigned bits = sum == &F64 ? 64 : 32, per = in_register(factor),
             held = selector < 0 ? k : k / 2;
    unsigned in_a = m * held / 32 / per, in_b = k / 4 / per, in_c = m / 4 / in_register(sum);
    memset(in, 0, sizeof in);
    for (unsigned lane = 0; lane < 32; lane++) {
        fill_a(lane, 0, m, held, factor);
        for (unsigned i = 0; i < k / 4; i++)
            b[i / per * 4 * per + lane % 4 * per + i % per][lane / 4] =
                put(&in[lane * WORDS + B_AT], i, other);
        for (unsigned i = 0; i < m / 4; i++)
            c[lane / 4 + i / 2 * 8][lane % 4 * 2 + i % 2] = put(&in[lane * WORDS + C_AT], i, sum);
    }
    if (selector >= 0)
        spread_a(0, 0, k, factor, (unsigned)selector);
    const char *text = gt_format(gt_test_arena, "mma%s.sync.aligned.m%un8k%u.row.col.%s.%s.%s.%s%s",
                                 selector < 0 ? "" : ".sp::ordered_metadata", m, k, sum->name,
                                 factor->name, other->name, sum->name, suffix);
    const char *body = gt_format(
        gt_test_arena, "%s%s%s ld.b32 %%r0, [%%d0+252]; %s %s, %s, %s, %s%s; %s",
        move('a', in_a, bits, A_AT), move('b', in_b, bits, B_AT), move('c', in_c, bits, C_AT), text,
        list('d', in_c), list('a', in_a), list('b', in_b), list('c', in_c),
        selector < 0 ? "" : gt_format(gt_test_arena, ", %%r0, %d", selector),
        move('d', in_c, bits, 0));
    gt_ptx_test_run(with_registers(bits, body),
                    (gt_ptx_trial){.threads = 32, .in = in, .out = out});
    for (unsigned lane = 0; lane < 32; lane++) {
        for (unsigned i = 0; i < m / 4; i++)
            expect_sum(get(&out[lane * WORDS], i, sum), lane / 4 + i / 2 * 8, lane % 4 * 2 + i % 2,
                       k, text);
    }
}

GT_TEST(mma_multiplies_every_type_in_every_shape)
{
    for (unsigned depth = 1; depth <= 2; depth++) {
        try_mma(16, 8 * depth, &F16, &F16, &F32, "", -1);
        try_mma(16, 8 * depth, &F16, &F16, &F16, "", -1);
        try_mma(16, 8 * depth, &BF16, &BF16, &F32, "", -1);
        try_mma(16, 4 * depth, &TF32, &TF32, &F32, "", -1);
        try_mma(16, 16 * depth, &E4M3, &E5M2, &F32, "", -1);
        try_mma(16, 16 * depth, &S8, &U8, &S32, "", -1);
        try_mma(16, 32 * depth, &U4, &S4, &S32, ".satfinite", -1);
        try_mma(16, 128 * depth, &B1, &B1, &S32, ".and.popc", -1);
        try_mma(16, 8 * depth, &F64, &F64, &F64, "", -1);
    }
    try_mma(8, 4, &F64, &F64, &F64, ".rz", -1);
    try_mma(8, 16, &U8, &S8, &S32, "", -1);
    try_mma(8, 32, &S4, &S4, &S32, "", -1);
    try_mma(8, 128, &B1, &B1, &S32, ".xor.popc", -1);
}

GT_TEST(sparse_mma_takes_metadata_from_the_selected_lanes)
{
    try_mma(16, 16, &F16, &F16, &F32, "", 3);
    try_mma(16, 32, &BF16, &BF16, &F32, "", 1);
    try_mma(16, 8, &TF32, &TF32, &F32, "", 2);
    try_mma(16, 16, &TF32, &TF32, &F32, "", 0);
    try_mma(16, 32, &S8, &S8, &S32, "", 1);
    try_mma(16, 64, &E4M3, &E4M3, &F32, "", 0);
    try_mma(16, 64, &S4, &U4, &S32, "", 0);
    try_mma(16, 128, &S4, &S4, &S32, "", 0);
}

GT_TEST(voltas_mma_is_four_products)
{
    const char *text = "mma.sync.aligned.m8n8k4.col.col.f32.f16.f16.f32";
    for (unsigned product = 0; product < 4; product++) {
        for (unsigned i = 0; i < 8 * 8; i++) {
            unsigned high = i / 32, t = i / 8 % 4, e = i % 8;
            uint32_t *mine = &in[(high * 16 + product * 4 + t) * WORDS];
            if (e < 4) {
                a[high * 4 + e][t] = put(mine + A_AT, e, &F16);
                b[e][high * 4 + t] = put(mine + B_AT, e, &F16);
            }
            c[high * 4 + (t & 1) + (e & 2)][(e & 4) + (t & 2) + (e & 1)] =
                put(mine + C_AT, e, &F32);
        }
        gt_ptx_test_run(
            with_registers(32, gt_format(gt_test_arena, "%s%s%s %s %s, %s, %s, %s; %s",
                                         move('a', 2, 32, A_AT), move('b', 2, 32, B_AT),
                                         move('c', 8, 32, C_AT), text, list('d', 8), list('a', 2),
                                         list('b', 2), list('c', 8), move('d', 8, 32, 0))),
            (gt_ptx_trial){.threads = 32, .in = in, .out = out});
        for (unsigned i = 0; i < 8 * 8; i++) {
            unsigned high = i / 32, t = i / 8 % 4, e = i % 8;
            expect_sum(get(&out[(high * 16 + product * 4 + t) * WORDS], e, &F32),
                       high * 4 + (t & 1) + (e & 2), (e & 4) + (t & 2) + (e & 1), 4, text);
        }
    }
}

static uint32_t sum_of(const char *opcode, const char *factor, const char *term)
{
    gt_ptx_test_run(gt_format(gt_test_arena,
                              "mov.b32 %%r4, %s; mov.b32 %%r5, %s; mma.sync.aligned.%s "
                              "{%%r0,%%r1,%%r2,%%r3}, {%%r4,%%r4}, {%%r4}, {%%r5,%%r5,%%r5,%%r5};"
                              "st.b32 [%%mine], %%r0;",
                              factor, term, opcode),
                    (gt_ptx_trial){.threads = 32, .out = out});
    return out[0];
}

GT_TEST(a_sum_is_rounded_once_and_towards_zero)
{
    /* 2^25 and 8 products of 1, each of which alone would be lost. */
    ck_assert_uint_eq(sum_of("m16n8k8.row.col.f32.f16.f16.f32", "0x3c003c00", "0x4c000000"),
                      0x4c000002);
    /* 2^25 and 4 products of 0.75 squared: the nearest is 2^25 + 4. */
    ck_assert_uint_eq(sum_of("m16n8k4.row.col.f32.tf32.tf32.f32", "0x3f400000", "0x4c000000"),
                      0x4c000000);
    ck_assert_uint_eq(sum_of("m16n8k8.row.col.f32.f16.f16.f32", "0x7c00", "0xff800000"),
                      0x7fffffff);
    ck_assert_uint_eq(sum_of("m16n8k16.row.col.satfinite.s32.s8.s8.s32", "1", "0x7ffffffe"),
                      0x7fffffff);
    ck_assert_uint_eq(sum_of("m16n8k16.row.col.s32.s8.s8.s32", "1", "0x7ffffffe"), 0x80000002);
}

static void try_wmma(unsigned m, unsigned n, unsigned k, const type *factor, const type *sum,
                     bool transposes)
{
    enum { STRIDE = 128, B_START = 2048, C_START = 4096 }; /* in bytes, and in words */
    unsigned step = STRIDE * 8 / factor->bits, sum_step = STRIDE * 8 / sum->bits;
    for (unsigned i = 0; i < m * k; i++)
        a[i / k][i % k] = put(in, transposes ? i % k * step + i / k : i / k * step + i % k, factor);
    for (unsigned i = 0; i < n * k; i++)
        b[i % k][i / k] =
            put(in + B_START, transposes ? i % k * step + i / k : i / k * step + i % k, factor);
    for (unsigned i = 0; i < m * n; i++)
        c[i / n][i % n] = put(in + C_START, i / n * sum_step + i % n, sum);
    unsigned per = in_register(factor), in_c = m * n / 32 / in_register(sum);
    const char *first = list('a', factor == &F16 ? 8 : m * k / 32 / per);
    const char *second = list('b', factor == &F16 ? 8 : n * k / 32 / per);
    const char *sums = list('c', in_c);
    const char *shape = gt_format(gt_test_arena, "sync.aligned.m%un%uk%u", m, n, k);
    const char *one = transposes ? "col" : "row", *two = transposes ? "row" : "col";
    const char *between =
        factor == &F16 ? "" : gt_format(gt_test_arena, ".%s.%s", factor->name, factor->name);
    const char *body = gt_format(
        gt_test_arena,
        "wmma.load.a.%s.%s.%s %s, [%%in], %u; wmma.load.b.%s.%s.global.%s %s, [%%in+8192], %u;"
        "wmma.load.c.%s.row.%s %s, [%%in+16384], %u; wmma.mma.%s.%s.%s.%s%s.%s %s, %s, %s, %s;"
        "wmma.store.d.%s.col.%s [%%out], %s;",
        shape, one, factor->name, first, step, shape, two, factor->name, second, step, shape,
        sum->name, sums, sum_step, shape, one, two, sum->name, between, sum->name, sums, first,
        second, sums, shape, sum->name, sums);
    gt_ptx_test_run(with_registers(sum == &F64 ? 64 : 32, body),
                    (gt_ptx_trial){.threads = 32, .in = in, .out = out});
    for (unsigned i = 0; i < m * n; i++)
        expect_sum(get(out, i, sum), i % m, i / m, k, body);
}

GT_TEST(wmma_loads_multiplies_and_stores_in_either_layout)
{
    for (int transposes = 0; transposes < 2; transposes++) {
        for (unsigned m = 8; m <= 32; m *= 2) {
            try_wmma(m, 256 / m, 16, &F16, &F16, transposes);
            try_wmma(m, 256 / m, 16, &BF16, &F32, transposes);
            try_wmma(m, 256 / m, 16, &S8, &S32, transposes);
        }
        try_wmma(16, 16, 8, &TF32, &F32, transposes);
        try_wmma(8, 8, 4, &F64, &F64, transposes);
    }
    try_wmma(8, 8, 32, &U4, &S32, false);
}

GT_TEST(tiles_move_between_shared_memory_and_registers)
{
    /* Element j of row i is 8i + j, and lane i has the address of row 31 - i. */
    const char *body =
        "mad.lo.u32 %r1, %t, 0x80008, 0x10000; add.u32 %r2, %r1, 0x20002; add.u32 %r3, %r2, "
        "0x20002;"
        "add.u32 %r4, %r3, 0x20002; mad.lo.u32 %r8, %t, 16, s; st.shared.v4.b32 [%r8], "
        "{%r1,%r2,%r3,%r4};"
        "bar.warp.sync -1; xor.b32 %r9, %t, 31; mad.lo.u32 %r9, %r9, 16, s;"
        "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%dd0,%r0,%r0,%dd1}, [%r9];"
        "ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%dd2}, [%r8];"
        "movmatrix.sync.aligned.m8n8.trans.b16 %dd3, %dd2;"
        "stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%r8], {%dd3,%dd2}; bar.warp.sync -1;"
        "mad.lo.u32 %r8, %t, 4, s; ld.shared.b32 %dd4, [%r8]; ld.shared.b32 %dd5, [%r8+128];";
    gt_ptx_test_run(
        with_registers(32, gt_format(gt_test_arena, "%s%s", body, move('d', 6, 32, 0))),
        (gt_ptx_trial){.threads = 32, .outside = ".shared .align 16 .b8 s[512];", .out = out});
    for (unsigned lane = 0; lane < 32; lane++) {
        unsigned g = lane / 4, t = lane % 4, plain = (8 * g + 2 * t) * 0x10001 + 0x10000;
        unsigned transposed = (16 * t + g) * 0x10001 + 0x80000;
        const uint32_t expected[] = {(8 * (31 - g) + 2 * t) * 0x10001 + 0x10000,
                                     (8 * (7 - g) + 2 * t) * 0x10001 + 0x10000,
                                     transposed,
                                     plain,
                                     transposed,
                                     plain};
        for (unsigned i = 0; i < 6; i++)
            ck_assert_uint_eq(out[lane * WORDS + i], expected[i]);
    }
}

/* Fills a matrix of `rows` along M or N as the manual's canonical layouts have it. Returns its
 * descriptor, but for the start. */
static uint64_t lay_out(char *bytes, bool is_b, unsigned rows, unsigned k, const type *t,
                        unsigned span, bool transposes)
{
    unsigned size = t->bits / 8, leading = 2048, stride = span == 16 ? 128 : 8 * span;
    for (unsigned i = 0; i < rows * k; i++) {
        unsigned row = i / k, column = i % k, at;
        if (!transposes)
            at = row / 8 * stride + row % 8 * span + column * size % span +
                 column * size / span * leading;
        else if (span == 16)
            at = row / 8 * stride + row % 8 * size + column % 8 * 16 + column / 8 * leading;
        else
            at = row * size % span + row * size / span * leading + column % 8 * span +
                 column / 8 * stride;
        at ^= (at >> 7) % (span / 16) << 4;
        *(is_b ? &b[column][row] : &a[row][column]) = put(bytes, at / size, t);
    }
    uint64_t mode = span == 128 ? 1 : span == 64 ? 2 : span == 32 ? 3 : 0;
    return mode << 62 | (uint64_t)(stride / 16) << 32 | leading / 16 << 16;
}

enum { FROM_SHARED, FROM_REGISTERS, SPARSE };

static void try_wgmma(const type *t, const type *sum, unsigned span, bool transposes, int kind)
{
    static _Alignas(16) char shared[2][8192];
    unsigned k = (kind == SPARSE ? 512 : 256) / t->bits, held = 256 / t->bits;
    unsigned in_d = 16 / in_register(sum);
    memset(in, 0, sizeof in);
    uint64_t first = lay_out(shared[0], false, 64, held, t, span, transposes);
    uint64_t second = lay_out(shared[1], true, 32, k, t, span, transposes);
    for (unsigned thread = 0; thread < 128; thread++) {
        if (kind == FROM_REGISTERS)
            fill_a(thread, thread / 32 * 16, 16, k, t);
        if (kind == SPARSE && thread % 32 == 0)
            spread_a(thread / 2, thread, k, t, 0);
        for (unsigned i = 0; i < 16; i++)
            c[thread / 32 * 16 + thread % 32 / 4 + i / 2 % 2 * 8]
             [i / 4 * 8 + thread % 4 * 2 + i % 2] = put(&in[thread * WORDS + C_AT], i, sum);
    }
    const char *text = gt_format(gt_test_arena, "wgmma.mma_async%s.sync.aligned.m64n32k%u.%s.%s.%s",
                                 kind == SPARSE ? ".sp" : "", k, sum->name, t->name, t->name);
    const char *flag = t->bits != 16 ? "" : transposes ? ", 1" : ", 0";
    char *body = gt_format(
        gt_test_arena,
        "%s%s ld.b32 %%r0, [%%d0+252]; mov.u32 %%r1, 0;"
        "copy: mad.lo.u32 %%r2, %%t, 128, %%r1; cvt.u64.u32 %%d2, %%r2; ld.b64 %%d3, [%%d2+%llu];"
        "add.u32 %%r2, %%r2, s; st.shared.b64 [%%r2], %%d3; add.u32 %%r1, %%r1, 8;"
        "setp.lt.u32 %%p0, %%r1, 128; @%%p0 bra copy; bar.sync 0;"
        "mov.u64 %%d2, s; shr.u64 %%d2, %%d2, 4; add.u64 %%d3, %%d2, %llu; add.u64 %%d2, %%d2, "
        "%llu;"
        "wgmma.fence.sync.aligned; %s %s, %s, %%d3, %s 1%s%s%s; wgmma.commit_group.sync.aligned;"
        "wgmma.wait_group.sync.aligned 0;",
        move('a', 4, 32, A_AT), move('c', in_d, 32, C_AT), (unsigned long long)(uintptr_t)shared,
        (unsigned long long)second + 8192 / 16, (unsigned long long)first, text, list('c', in_d),
        kind == FROM_REGISTERS ? list('a', 4) : "%d2", kind == SPARSE ? "%r0, 0," : "",
        sum == &S32 ? "" : ", -1, -1", kind == FROM_REGISTERS ? "" : flag, flag);
    for (unsigned i = 0; i < in_d; i++)
        body = gt_format(gt_test_arena, "%s st.b32 [%%d1+%u], %%cc%u;", body, 4 * i, i);
    gt_ptx_test_run(
        with_registers(32, body),
        (gt_ptx_trial){
            .threads = 128, .outside = ".shared .align 1024 .b8 s[16384];", .in = in, .out = out});
    for (unsigned i = 0; i < 128 * 16; i++) {
        unsigned thread = i / 16, e = i % 16;
        expect_sum(get(&out[thread * WORDS], e, sum),
                   thread / 32 * 16 + thread % 32 / 4 + e / 2 % 2 * 8,
                   e / 4 * 8 + thread % 4 * 2 + e % 2, k, text);
    }
}

GT_TEST(wgmma_follows_its_descriptors)
{
    for (unsigned span = 16; span <= 128; span *= 2) {
        try_wgmma(&F16, &F32, span, false, FROM_SHARED);
        try_wgmma(&BF16, &F32, span, true, FROM_SHARED);
        try_wgmma(&F16, &F16, span, true, FROM_REGISTERS);
    }
    try_wgmma(&TF32, &F32, 128, false, FROM_SHARED);
    try_wgmma(&E4M3, &F32, 64, false, FROM_REGISTERS);
    try_wgmma(&S8, &S32, 32, false, FROM_SHARED);
    try_wgmma(&F16, &F32, 64, false, SPARSE);
    try_wgmma(&U8, &S32, 128, false, SPARSE);
}

static void expect_refusal(unsigned threads, const char *body, const char *words)
{
    gt_sim_outcome outcome = gt_ptx_test_try(
        body,
        (gt_ptx_trial){.threads = threads, .outside = ".shared .align 16 .b8 s[512];", .in = in});
    ck_assert_int_ne(outcome.ending, GT_SIM_FINISHED);
    ck_assert_msg(strstr(outcome.what, words), "%s", outcome.what);
}

#define FOUR "{%r0,%r1,%r2,%r3}"
#define MMA(shape, types) "mma.sync.aligned." shape ".row.col." types " " FOUR ", "
#define WGMMA "wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 " FOUR ", "

GT_TEST(misused_matrix_instructions_say_what_is_wrong)
{
    expect_refusal(32, MMA("m16n8k16", "f32.f16.f16.f32") "{%r4,%r5}, {%r4,%r5}, " FOUR ";",
                   "has a fragment of 2 registers, and needs 4");
    expect_refusal(32, MMA("m16n8k64", "f32.f16.f16.f32") FOUR ", {%r4}, " FOUR ";",
                   "does not have this shape");
    expect_refusal(32, MMA("m16n8k8", "f32.f16.bf16.f32") "{%r4,%r5}, {%r4}, " FOUR ";",
                   "types that do not go together");
    expect_refusal(20, MMA("m16n8k8", "f32.f16.f16.f32") "{%r4,%r5}, {%r4}, " FOUR ";",
                   "needs all 32 lanes");
    expect_refusal(32, "ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r0}, [s+8];", "multiple of 16");
    expect_refusal(32, "ldmatrix.sync.aligned.m8n8.x1.b16 {%r0}, [%in];", "in shared memory");
    expect_refusal(32, "wmma.load.c.sync.aligned.row.m16n16k16.f16 " FOUR ", [%in], 20;",
                   "a stride of 40 bytes");
    expect_refusal(128, WGMMA "0x3fff, 0x3fff, 1, 1, 1, 0, 0;", "descriptor reaches offset 262128");
    expect_refusal(64, WGMMA "64, 64, 1, 1, 1, 0, 0;", "all 128 threads of a warpgroup");
    expect_refusal(128, WGMMA "64, 64, 1, 2, 1, 0, 0;", "takes 1 or -1");
    expect_refusal(32, "tcgen05.fence::before_thread_sync;", "the PTX instruction 'tcgen05");
}
