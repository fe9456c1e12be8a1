/* The 8-bit floats. They are for storage: arithmetic is done after widening them. */
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned int __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#ifdef __cplusplus
extern "C++" {

/* Conversions between bits. All that narrow to E4M3 or E5M2 round to the nearest. */

GT_SIM_INLINE __nv_fp8_storage_t __nv_cvt_double_to_fp8(double value, __nv_saturation_t saturation,
                                                        __nv_fp8_interpretation_t format)
{
    const __nv_fp8_storage_t bits =
        gt_sim_to_fp8(value, format == __NV_E5M2, saturation == __NV_SATFINITE);
#if GT_SIM_PTX_ARCH
    /* For float-overflow. A value of 1e9 or more stands for infinity. */
    if (saturation == __NV_NOSAT && (bits & 0x7f) >= (format == __NV_E5M2 ? 0x7c : 0x7f) &&
        value > -1e9 && value < 1e9)
        asm volatile("gt.infinite;");
#endif
    return bits;
}

GT_SIM_INLINE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t bits,
                                                 __nv_fp8_interpretation_t format)
{
    const unsigned sign = (bits & 0x80U) << 8, size = bits & 0x7fU;
    if (size > (format == __NV_E5M2 ? 0x7cU : 0x7eU))
        return {0x7fff};
    if (format == __NV_E5M2)
        return {(unsigned short)(bits << 8)};
    /* In a half's places, E4M3's bits stand for a number that is 2^8 too small. */
    return {gt_sim::to_half(gt_sim::from_half(uint16_t(sign | size << 7)) * 256, GT_SIM_rn)};
}

GT_SIM_INLINE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t bits,
                                                     __nv_fp8_interpretation_t format)
{
    return {__nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t(bits), format).x,
            __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t(bits >> 8), format).x};
}

#define GT_SIM_FP8_FORMAT __nv_saturation_t saturation, __nv_fp8_interpretation_t format
#define GT_SIM_TO_FP8(name, From, value)                                                           \
    GT_SIM_INLINE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(From from, GT_SIM_FP8_FORMAT)        \
    {                                                                                              \
        return __nv_cvt_double_to_fp8(value, saturation, format);                                  \
    }
#define GT_SIM_TO_FP8_PAIR(name, From)                                                             \
    GT_SIM_INLINE __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(From from, GT_SIM_FP8_FORMAT)   \
    {                                                                                              \
        return __nv_fp8x2_storage_t(__nv_cvt_##name##_to_fp8({from.x}, saturation, format) |       \
                                    __nv_cvt_##name##_to_fp8({from.y}, saturation, format) << 8);  \
    }

GT_SIM_TO_FP8(float, float, from)
GT_SIM_TO_FP8(halfraw, __half_raw, gt_sim::from_half(from.x))
GT_SIM_TO_FP8(bfloat16raw, __nv_bfloat16_raw, gt_sim::from_bfloat16(from.x))
GT_SIM_TO_FP8_PAIR(double, double2)
GT_SIM_TO_FP8_PAIR(float, float2)
GT_SIM_TO_FP8_PAIR(halfraw, __half2_raw)
GT_SIM_TO_FP8_PAIR(bfloat16raw, __nv_bfloat162_raw)

/* E8M0 is a power of two, with no sign and no zero. `mode` is toward zero or upward. */
GT_SIM_INLINE __nv_fp8_storage_t __nv_cvt_double_to_e8m0(double value, __nv_saturation_t saturation,
                                                         cudaRoundMode mode)
{
    const uint64_t bits = gt_sim::bit_cast<uint64_t>(value);
    const int exponent =
        int(bits >> 52 & 0x7ff) - 1023 + 127 + (mode == cudaRoundPosInf && bits << 12);
    const int most = saturation == __NV_SATFINITE ? 254 : 255;
    return __nv_fp8_storage_t(__builtin_isnan(value) ? 255
                              : exponent < 0         ? 0
                              : exponent > most      ? most
                                                     : exponent);
}
GT_SIM_INLINE __nv_fp8_storage_t __nv_cvt_float_to_e8m0(float value, __nv_saturation_t saturation,
                                                        cudaRoundMode mode)
{
    return __nv_cvt_double_to_e8m0(value, saturation, mode);
}
GT_SIM_INLINE __nv_fp8_storage_t __nv_cvt_bfloat16raw_to_e8m0(__nv_bfloat16_raw value,
                                                              __nv_saturation_t saturation,
                                                              cudaRoundMode mode)
{
    return __nv_cvt_double_to_e8m0(gt_sim::from_bfloat16(value.x), saturation, mode);
}
GT_SIM_INLINE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t bits)
{
    return {(unsigned short)(bits == 255 ? 0x7fff : bits ? bits << 7 : 0x40)};
}

namespace gt_sim
{

template <__nv_fp8_interpretation_t Format>
struct Fp8Format {
    static constexpr int slot = 8;
    GT_SIM_UNCOUNTED static __nv_fp8_storage_t narrow(double value)
    {
        return __nv_cvt_double_to_fp8(value, __NV_SATFINITE, Format);
    }
    GT_SIM_UNCOUNTED static float widen(unsigned bits)
    {
        return from_half(__nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t(bits), Format).x);
    }
};

struct PowerFormat {
    static constexpr int slot = 8;
    GT_SIM_UNCOUNTED static __nv_fp8_storage_t narrow(double value)
    {
        return __nv_cvt_double_to_e8m0(value, __NV_SATFINITE, cudaRoundPosInf);
    }
    GT_SIM_UNCOUNTED static float widen(unsigned bits)
    {
        return from_bfloat16(__nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t(bits)).x);
    }
};

/* What the types of each width have, whatever their format. In a vector, each number takes the
 * format's `slot` of bits. */

template <class Format, class Storage>
struct Fp8 {
    Storage __x;

    Fp8() = default;
    GT_SIM_UNCOUNTED explicit Fp8(__half value) : Fp8(__half2float(value)) {}
    GT_SIM_UNCOUNTED explicit Fp8(__nv_bfloat16 value) : Fp8(__bfloat162float(value)) {}
    GT_SIM_UNCOUNTED explicit operator __half() const { return __float2half(Format::widen(__x)); }
    GT_SIM_UNCOUNTED explicit operator __nv_bfloat16() const
    {
        return __float2bfloat16(Format::widen(__x));
    }
    GT_SIM_UNCOUNTED explicit operator bool() const { return Format::widen(__x) != 0; }

#define GT_SIM_FP8_NUMBER(Number, widened)                                                         \
    GT_SIM_UNCOUNTED explicit Fp8(Number value) : __x(Format::narrow(double(value))) {}            \
    GT_SIM_UNCOUNTED explicit operator Number() const                                              \
    {                                                                                              \
        return widened;                                                                            \
    }
#define GT_SIM_FP8_INTEGER(Integer)                                                                \
    GT_SIM_FP8_NUMBER(Integer, to_integer<Integer>(Format::widen(__x), GT_SIM_rz))
#define GT_SIM_FP8_INTEGERS(Integer)                                                               \
    GT_SIM_FP8_INTEGER(signed Integer)                                                             \
    GT_SIM_FP8_INTEGER(unsigned Integer)
    GT_SIM_FP8_NUMBER(float, Format::widen(__x))
    GT_SIM_FP8_NUMBER(double, Format::widen(__x))
    GT_SIM_FP8_INTEGER(char)
    GT_SIM_FP8_INTEGERS(char)
    GT_SIM_FP8_INTEGERS(short)
    GT_SIM_FP8_INTEGERS(int)
    GT_SIM_FP8_INTEGERS(long)
    GT_SIM_FP8_INTEGERS(long long)
};

template <class Format, class Storage>
struct Fp8x2 {
    Storage __x;

    Fp8x2() = default;
    GT_SIM_UNCOUNTED explicit Fp8x2(double2 pair)
        : __x(Storage(Format::narrow(pair.x) | Format::narrow(pair.y) << Format::slot))
    {
    }
    GT_SIM_UNCOUNTED explicit Fp8x2(float2 pair) : Fp8x2(double2{pair.x, pair.y}) {}
    GT_SIM_UNCOUNTED explicit Fp8x2(__half2 pair) : Fp8x2(__half22float2(pair)) {}
    GT_SIM_UNCOUNTED explicit Fp8x2(__nv_bfloat162 pair) : Fp8x2(__bfloat1622float2(pair)) {}
    GT_SIM_UNCOUNTED explicit operator float2() const
    {
        return {Format::widen(__x), Format::widen(__x >> Format::slot)};
    }
    GT_SIM_UNCOUNTED explicit operator __half2() const
    {
        return __float22half2_rn(operator float2());
    }
    GT_SIM_UNCOUNTED explicit operator __nv_bfloat162() const
    {
        return __float22bfloat162_rn(operator float2());
    }
};

template <class Format, class Storage>
struct Fp8x4 {
    Storage __x;

    Fp8x4() = default;
    GT_SIM_UNCOUNTED explicit Fp8x4(double4 all)
        : __x(pack(double2{all.x, all.y}, double2{all.z, all.w}))
    {
    }
    GT_SIM_UNCOUNTED explicit Fp8x4(float4 all)
        : __x(pack(float2{all.x, all.y}, float2{all.z, all.w}))
    {
    }
    GT_SIM_UNCOUNTED Fp8x4(__half2 low, __half2 high) : __x(pack(low, high)) {}
    GT_SIM_UNCOUNTED Fp8x4(__nv_bfloat162 low, __nv_bfloat162 high) : __x(pack(low, high)) {}
    GT_SIM_UNCOUNTED explicit operator float4() const
    {
        return {Format::widen(__x), Format::widen(__x >> Format::slot),
                Format::widen(__x >> 2 * Format::slot), Format::widen(__x >> 3 * Format::slot)};
    }

private:
    template <class Pair>
    GT_SIM_UNCOUNTED static Storage pack(Pair low, Pair high)
    {
        return Storage(Fp8x2<Format, unsigned>(low).__x | Fp8x2<Format, unsigned>(high).__x
                                                              << 2 * Format::slot);
    }
};

} // namespace gt_sim

/* Structures, since libraries declare them so without including this. */
#define GT_SIM_FP8_TYPE(name, Base, Format, Storage)                                               \
    struct name : gt_sim::Base<Format, Storage> {                                                  \
        using gt_sim::Base<Format, Storage>::Base;                                                 \
        name() = default;                                                                          \
    };
#define GT_SIM_FP8_TYPES(fp, format, Format)                                                       \
    GT_SIM_FP8_TYPE(__nv_##fp##_##format, Fp8, Format, __nv_##fp##_storage_t)                      \
    GT_SIM_FP8_TYPE(__nv_##fp##x2_##format, Fp8x2, Format, __nv_##fp##x2_storage_t)                \
    GT_SIM_FP8_TYPE(__nv_##fp##x4_##format, Fp8x4, Format, __nv_##fp##x4_storage_t)

GT_SIM_FP8_TYPES(fp8, e4m3, gt_sim::Fp8Format<__NV_E4M3>)
GT_SIM_FP8_TYPES(fp8, e5m2, gt_sim::Fp8Format<__NV_E5M2>)
GT_SIM_FP8_TYPES(fp8, e8m0, gt_sim::PowerFormat)
}
#endif
