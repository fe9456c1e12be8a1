/* cvt. The common conversions have vector code, and one function does all the others. */
#include "formats.h"
#include "table.h"

#include <math.h>

__extension__ typedef __int128 int128;

enum {
    DIRECTED = GT_PTX_RZ | GT_PTX_RM | GT_PTX_RP | GT_PTX_RNA,
    TO_WHOLE = GT_PTX_RNI | GT_PTX_RZI | GT_PTX_RMI | GT_PTX_RPI,
};

static int128 integer_of(uint64_t bits, gt_ptx_type type)
{
    if (!gt_ptx_is_signed(type))
        return bits;
    return gt_ptx_bits(type) == 64 ? (int64_t)bits : (int32_t)bits;
}

static uint64_t saturate(int128 value, unsigned bits, bool is_signed)
{
    int128 most = ((int128)1 << (bits - is_signed)) - 1, least = is_signed ? -most - 1 : 0;
    return (uint64_t)(value < least ? least : value > most ? most : value);
}

static double round_to_whole(double value, unsigned modifiers)
{
    return modifiers & GT_PTX_RNI   ? rint(value)
           : modifiers & GT_PTX_RZI ? trunc(value)
           : modifiers & GT_PTX_RMI ? floor(value)
           : modifiers & GT_PTX_RPI ? ceil(value)
                                    : value;
}

static uint64_t to_integer(const gt_ptx_instruction *in, const uint64_t *s)
{
    unsigned bits = gt_ptx_bits(in->type);
    if (!gt_ptx_is_float(in->source_type))
        return saturate(integer_of(s[0], in->source_type), bits, gt_ptx_is_signed(in->type));
    double value = round_to_whole(gt_ptx_decode_float(s[0], in->source_type), in->modifiers);
    if (isnan(value))
        return in->source_type == GT_PTX_F64 || bits == 64 ? UINT64_C(1) << (bits - 1) : 0;
    int128 whole =
        fabs(value) < 0x1p63 ? (int64_t)value : (int128)fmax(-0x1p64, fmin(value, 0x1p64));
    return saturate(whole, bits, gt_ptx_is_signed(in->type));
}

/* gt_ptx_run_lanes has set the rounding mode. An integer that a double cannot hold keeps a trace of
 * its low bits, so that it is rounded only once. */
static double integer_as_double(const gt_ptx_instruction *in, uint64_t bits)
{
    int128 value = integer_of(bits, in->source_type);
    if (in->type != GT_PTX_F64 && (value < 0 ? -value : value) >> 53 && value & 0x7ff)
        value = (value & ~(int128)0x7ff) | 0x800;
    return value < 0 ? (double)(int64_t)value : (double)(uint64_t)value;
}

static uint64_t to_float(const gt_ptx_instruction *in, const uint64_t *s)
{
    double value = gt_ptx_is_float(in->source_type)
                       ? round_to_whole(gt_ptx_decode_float(s[0], in->source_type), in->modifiers)
                       : integer_as_double(in, s[0]);
    if (in->modifiers & GT_PTX_SAT)
        value = value > 0 ? fmin(value, 1) : 0;
    return gt_ptx_encode_float(value, in->type, in->modifiers);
}

static gt_ptx_register *convert_in_lanes(gt_ptx_lowering *l, gt_ptx_register *value,
                                         gt_ptx_type from, gt_ptx_type to)
{
    gt_ptx_register *result =
        gt_ptx_emit_lanes(l, gt_ptx_is_float(to) ? to_float : to_integer, gt_ptx_width_of(to),
                          (gt_ptx_register *[]){value, NULL});
    l->b->routine->last->type = to;
    l->b->routine->last->source_type = from;
    return result;
}

static gt_ptx_register *convert_integer(gt_ptx_lowering *l, gt_ptx_register *value,
                                        gt_ptx_type from, gt_ptx_type to)
{
    bool is_signed = gt_ptx_is_signed(from), is_word = value->width == GT_PTX_WORD;
    if (l->is.modifiers & (GT_PTX_SAT | DIRECTED))
        return convert_in_lanes(l, value, from, to);
    if (!gt_ptx_is_float(to) && gt_ptx_bits(to) < 64)
        return gt_ptx_extend(l->b, is_word ? value : DO(LOW, value), to);
    if (!gt_ptx_is_float(to))
        return !is_word ? value : is_signed ? DO(EXTEND_S32, value) : DO(EXTEND_U32, value);
    if (is_word && to == GT_PTX_F64)
        return is_signed ? DO(S32_TO_F64, value) : DO(U32_TO_F64, value);
    if (!is_word || to == GT_PTX_BF16)
        return convert_in_lanes(l, value, from, to);
    return gt_ptx_narrow(l, is_signed ? DO(S32_TO_F32, value) : DO(U32_TO_F32, value), to);
}

static gt_ptx_register *round_single(gt_ptx_lowering *l, gt_ptx_register *value)
{
    unsigned modifiers = l->is.modifiers;
    return modifiers & GT_PTX_RNI   ? DO(RINT_F32, value)
           : modifiers & GT_PTX_RZI ? DO(TRUNC_F32, value)
           : modifiers & GT_PTX_RMI ? DO(FLOOR_F32, value)
           : modifiers & GT_PTX_RPI ? DO(CEIL_F32, value)
                                    : value;
}

static gt_ptx_register *convert_single(gt_ptx_lowering *l, gt_ptx_register *value, gt_ptx_type to)
{
    if (to == GT_PTX_S32 || to == GT_PTX_U32) {
        value = l->is.modifiers & GT_PTX_RZI ? value : round_single(l, value);
        return to == GT_PTX_S32 ? DO(F32_TO_S32, value) : DO(F32_TO_U32, value);
    }
    bool is_common = to == GT_PTX_F64 || to == GT_PTX_F32 || to == GT_PTX_F16 || to == GT_PTX_BF16;
    if (!is_common || l->is.modifiers & (DIRECTED | GT_PTX_SATFINITE | GT_PTX_RELU))
        return convert_in_lanes(l, value, GT_PTX_F32, to);
    value = round_single(l, value);
    value = l->is.modifiers & GT_PTX_SAT ? DO(SATURATE, value) : value;
    return to == GT_PTX_F64    ? DO(F32_TO_F64, value)
           : to == GT_PTX_F16  ? DO(F32_TO_F16, value)
           : to == GT_PTX_BF16 ? DO(F32_TO_BF16, value)
                               : value;
}

/* One element. In cvt, .ftz is about f32 alone. */
static gt_ptx_register *convert(gt_ptx_lowering *l, gt_ptx_register *value, gt_ptx_type from,
                                gt_ptx_type to)
{
    bool flushes = l->is.modifiers & GT_PTX_FTZ;
    if (!gt_ptx_is_float(from))
        return convert_integer(l, value, from, to);
    if (from == GT_PTX_F16 || from == GT_PTX_BF16 || from == GT_PTX_F32)
        value = convert_single(
            l, from == GT_PTX_F16 ? DO(F16_TO_F32, value) : gt_ptx_widen(l, value, from, 0), to);
    else if (from == GT_PTX_F64 && to == GT_PTX_F32 &&
             !(l->is.modifiers & (DIRECTED | TO_WHOLE | GT_PTX_SAT)))
        value = DO(F64_TO_F32, value);
    else
        value = convert_in_lanes(l, value, from, to);
    return flushes && to == GT_PTX_F32 ? DO(FLUSH, value) : value;
}

static void expand_cvt(gt_ptx_lowering *l)
{
    l->results[0] = convert(l, l->sources[0], l->is.source_type, l->is.type);
}

static gt_ptx_register *pack(gt_ptx_lowering *l, gt_ptx_register *low, gt_ptx_register *high)
{
    return gt_ptx_bits(l->is.type) == 32 ? DO(PACK16, low, high) : DO(MAD32, high, WORD(256), low);
}

/* The first source becomes the upper element. */
static void expand_two_into_pair(gt_ptx_lowering *l)
{
    gt_ptx_type to = gt_ptx_element_of(l->is.type);
    l->results[0] = pack(l, convert(l, l->sources[1], GT_PTX_F32, to),
                         convert(l, l->sources[0], GT_PTX_F32, to));
}

static void expand_pair_to_pair(gt_ptx_lowering *l)
{
    gt_ptx_type from = gt_ptx_element_of(l->is.source_type), to = gt_ptx_element_of(l->is.type);
    gt_ptx_register *high = DO(SHR_U32, l->sources[0], WORD(gt_ptx_bits(from)));
    l->results[0] = pack(l, convert(l, l->sources[0], from, to), convert(l, high, from, to));
}

static uint64_t pack_integers(const gt_ptx_instruction *in, const uint64_t *s)
{
    unsigned bits = 16U >> in->variant / 2;
    uint64_t packed = in->source_count == 3 ? s[2] : 0;
    for (unsigned i = 0; i < 2; i++)
        packed =
            packed << bits | (saturate((int32_t)s[i], bits, in->variant % 2) & ((1U << bits) - 1));
    return packed;
}

#define ROUNDING "rn|rz|rm|rp|rni|rzi|rmi|rpi?"
#define INTEGERS "u8|u16|u32|u64|s8|s16|s32|s64"
#define FLOATS "f16|bf16|f32|f64"
#define EIGHT_BITS "e4m3x2|e5m2x2"

const gt_ptx_form gt_ptx_conversion_forms[] = {
    {"cvt", ROUNDING " ftz? sat? " INTEGERS "|" FLOATS " " INTEGERS, "t:y", .expand = expand_cvt},
    {"cvt", ROUNDING " ftz? sat? " INTEGERS "|" FLOATS " " FLOATS, "t:s", .expand = expand_cvt},
    {"cvt", "rn|rz|rna relu? satfinite? f16|bf16|tf32 f32", "t:s", .expand = expand_cvt},
    {"cvt", "rn|rz relu? satfinite? f16x2|bf16x2|" EIGHT_BITS " f32", "t:ss",
     .expand = expand_two_into_pair},
    {"cvt", "rn relu? satfinite " EIGHT_BITS " f16x2", "t:s", .expand = expand_pair_to_pair},
    {"cvt", "rn relu? f16x2 " EIGHT_BITS, "t:s", .expand = expand_pair_to_pair},
    {"cvt", "pack sat #u16|s16|u8|s8|u4|s4|u2|s2 s32 b32?", "u:uuu?", .lane = pack_integers},
    {0},
};
