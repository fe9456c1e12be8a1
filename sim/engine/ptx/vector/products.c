/* Products of matrices. Every element of up to 32 bits is exact as a double, and so is the product
 * of two, so one loop serves all those types. */
#include "simd.h"

#include "scalars.h"

/* One element of each word of a tile. */
typedef struct {
    _Alignas(64) double at[GT_PTX_LANES];
} plane;

enum { MOST_PLANES = GT_PTX_MAX_DEPTH * 8, TILE_SIZE = GT_PTX_TILE * GT_PTX_TILE };

/* Those of a double's fraction that a float lacks. */
#define EXTRA_BITS ((UINT64_C(1) << 29) - 1)

typedef union {
    double value;
    uint64_t bits;
} double_bits;

INLINE float e4m3_to_float(uint32_t byte)
{
    uint32_t size = byte & 0x7f;
    return half_to_float((byte & 0x80) << 8 | size << 7 | (size == 0x7f ? 0x7c00 : 0)) * 256;
}

static void decode(plane *restrict planes, const uint32_t *restrict words, gt_ptx_element element)
{
#define DECODE(name, bits, value)                                                                  \
    case GT_PTX_OF_##name:                                                                         \
        for (unsigned i = 0; i < 32 / (bits); i++) {                                               \
            EACH_OF_32(lane) {                                                                     \
                uint32_t low = words[lane] >> i * (bits);                                          \
                planes[i].at[lane] = (value);                                                      \
            }                                                                                      \
        }                                                                                          \
        break;
    switch (element) {
        DECODE(F16, 16, half_to_float(low))
        DECODE(BF16, 16, float_of(low << 16))
        DECODE(TF32, 32, float_of(low & 0xffffe000))
        DECODE(E4M3, 8, e4m3_to_float(low))
        DECODE(E5M2, 8, half_to_float(low << 8))
        DECODE(S8, 8, (int32_t)(low << 24) >> 24)
        DECODE(U8, 8, (int32_t)(low & 0xff))
        DECODE(S4, 4, (int32_t)(low << 28) >> 28)
        DECODE(U4, 4, (int32_t)(low & 0xf))
    default:
        __builtin_unreachable();
    }
}

/* The eight columns of each word come to lie side by side. */
INLINE void decode_b(plane *planes, const gt_ptx_lanes *tile, gt_ptx_element element)
{
    uint32_t words[GT_PTX_LANES];
    for (unsigned column = 0; column < GT_PTX_TILE; column++) {
        for (unsigned word = 0; word < 4; word++)
            words[word * GT_PTX_TILE + column] = tile->u32[column * 4 + word];
    }
    decode(planes, words, element);
}

INLINE void read_sums(double *restrict sums, const gt_ptx_lanes *const *c, gt_ptx_element element)
{
#define READ(first, second)                                                                        \
    EACH_OF_32(lane) {                                                                             \
        sums[2 * lane] = (first);                                                                  \
        sums[2 * lane + 1] = (second);                                                             \
    }
    if (element == GT_PTX_OF_F32)
        READ(c[0]->f32[lane], c[1]->f32[lane])
    else if (element == GT_PTX_OF_F16)
        READ(half_to_float(c[0]->u32[lane]), half_to_float(c[0]->u32[lane] >> 16))
    else
        READ(c[0]->s32[lane], c[1]->s32[lane])
}

INLINE uint32_t truncated_to_float(double sum)
{
    double_bits kept = {sum};
    kept.bits &= ~EXTRA_BITS;
    float single = (float)kept.value;
    return single != single ? CANONICAL_NAN : bits_of(single);
}

/* The float keeps a trace of the bits that it lacks, so that the sum is rounded only once. */
INLINE uint32_t rounded_to_half(double sum)
{
    double_bits kept = {sum};
    kept.bits = (kept.bits | ((kept.bits & EXTRA_BITS) + EXTRA_BITS)) & ~EXTRA_BITS;
    return float_to_half((float)kept.value);
}

INLINE uint32_t to_integer(double sum, bool saturates)
{
    double clamped = sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : sum;
    return (uint32_t)(int64_t)(saturates ? clamped : sum);
}

INLINE void write_sums(gt_ptx_lanes *const *d, const double *restrict sums, const gt_ptx_product *p)
{
    uint32_t *restrict even = d[0]->u32;
    if (p->d == GT_PTX_OF_F16) {
        EACH_OF_32(lane)
            even[lane] = rounded_to_half(sums[2 * lane]) | rounded_to_half(sums[2 * lane + 1])
                                                               << 16;
        return;
    }
    uint32_t words[TILE_SIZE], *restrict odd = d[1]->u32;
    if (p->d == GT_PTX_OF_F32) {
        for (unsigned i = 0; i < TILE_SIZE; i++)
            words[i] = truncated_to_float(sums[i]);
    } else {
        for (unsigned i = 0; i < TILE_SIZE; i++)
            words[i] = to_integer(sums[i], p->saturates);
    }
    EACH_OF_32(lane) {
        even[lane] = words[2 * lane];
        odd[lane] = words[2 * lane + 1];
    }
}

#define EACH_ROW(row) _Pragma("GCC unroll 8") for (unsigned row = 0; row < GT_PTX_TILE; row++)

INLINE void accumulate(double *sums, const plane *a, const plane *b, unsigned planes)
{
    for (unsigned column = 0; column < GT_PTX_TILE; column += DWORDS) {
        f64_chunk rows[GT_PTX_TILE];
        EACH_ROW(row)
            rows[row] = CHUNK(f64, sums, row * GT_PTX_TILE + column);
        for (unsigned i = 0; i < planes; i++) {
            for (unsigned word = 0; word < 4; word++) {
                f64_chunk factors = CHUNK(f64, b[i].at, word * GT_PTX_TILE + column);
                EACH_ROW(row)
                    rows[row] += a[i].at[row * 4 + word] * factors;
            }
        }
        EACH_ROW(row)
            CHUNK(f64, sums, row * GT_PTX_TILE + column) = rows[row];
    }
}

static void negate(plane *planes, unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        EACH_OF_32(lane)
            planes[i].at[lane] = -planes[i].at[lane];
    }
}

static void multiply(const gt_ptx_product *p, const gt_ptx_fragments *f)
{
    plane a[2 * MOST_PLANES], b[MOST_PLANES];
    unsigned in_word = 32 / gt_ptx_element_bits(p->a), planes = p->depth * in_word;
    for (unsigned row = 0; row < p->rows; row++) {
        for (unsigned k = 0; k < p->depth; k++)
            decode(&a[row * planes + k * in_word],
                   f->a[gt_ptx_tile_number(p->rows, p->depth, row, k)]->u32, p->a);
    }
    if (p->negates)
        negate(a, p->rows * planes);
    for (unsigned column = 0; column < p->columns; column++) {
        for (unsigned k = 0; k < p->depth; k++)
            decode_b(&b[k * in_word], f->b[column * p->depth + k], p->b);
        for (unsigned row = 0; row < p->rows; row++) {
            _Alignas(64) double sums[TILE_SIZE];
            unsigned tile = gt_ptx_tile_number(p->rows, p->columns, row, column);
            read_sums(sums, &f->c[tile * gt_ptx_registers_in_sum_tile(p->c)], p->c);
            accumulate(sums, &a[row * planes], b, planes);
            write_sums(&f->d[tile * gt_ptx_registers_in_sum_tile(p->d)], sums, p);
        }
    }
    leave_vectors();
}

void EXPORTED(gt_ptx_add_products)(gt_ptx_handlers *handlers)
{
    handlers->multiply = multiply;
}
