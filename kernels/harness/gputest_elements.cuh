// What the harness knows of the types that a buffer can hold: the numbers in each, and the wider
// type in which a suite's expressions see it.
#pragma once

#include "gputest_harness.h"

#include <cuda_runtime.h>
#include <new>
#include <type_traits>

struct __half;
struct __half2;
struct __nv_bfloat16;
struct __nv_bfloat162;

// The harness is no part of the user's coverage, and its counters would slow each expression.
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
#define GT_HARNESS_UNCOUNTED __attribute__((no_profile_instrument_function))
#else
#define GT_HARNESS_UNCOUNTED
#endif
#define GT_HARNESS_INLINE GT_HARNESS_UNCOUNTED inline

namespace gt_harness
{

template <bool Condition, class Type = int>
using If = typename std::enable_if<Condition, Type>::type;
template <bool Condition, class Yes, class No>
using Choose = typename std::conditional<Condition, Yes, No>::type;
template <class Type>
using Plain = typename std::remove_cv<typename std::remove_reference<Type>::type>::type;

// Numbers. `Seen` is what expressions get: a float as a double, and an integer as a long long,
// except for the unsigned ones whose arithmetic wraps.

template <class Type, class = int>
struct Number {
    static constexpr bool known = false;
};

template <class Type>
struct Number<Type, If<std::is_integral<Type>::value && sizeof(Type) <= 8>> {
    static constexpr bool known = true;
    static constexpr gt_harness_format format =
        std::is_same<Type, bool>::value
            ? GT_HARNESS_BOOL
            : gt_harness_format((std::is_signed<Type>::value ? GT_HARNESS_INT8 : GT_HARNESS_UINT8) +
                                (sizeof(Type) == 8 ? 3 : sizeof(Type) / 2));
    using Seen = Choose<std::is_unsigned<Type>::value && sizeof(Type) >= 4, Type, long long>;
};

template <class Type>
struct Number<Type, If<std::is_enum<Type>::value>>
    : Number<typename std::underlying_type<Type>::type> {
    using Seen = Type;
};

template <gt_harness_format Format>
struct Float {
    static constexpr bool known = true;
    static constexpr gt_harness_format format = Format;
    using Seen = double;
};
template <>
struct Number<__half> : Float<GT_HARNESS_HALF> {
};
template <>
struct Number<__nv_bfloat16> : Float<GT_HARNESS_BFLOAT16> {
};
template <>
struct Number<float> : Float<GT_HARNESS_FLOAT> {
};
template <>
struct Number<double> : Float<GT_HARNESS_DOUBLE> {
};

template <class Type>
struct IsNarrow : std::integral_constant<bool, std::is_same<Type, __half>::value ||
                                                   std::is_same<Type, __nv_bfloat16>::value> {
};

// Converts between any two kinds of number.
template <class To, class From, If<!IsNarrow<To>::value && !IsNarrow<From>::value> = 0>
GT_HARNESS_INLINE To cast(const From &from)
{
    return static_cast<To>(from);
}

template <class To, class From, If<!IsNarrow<To>::value && IsNarrow<From>::value> = 0>
GT_HARNESS_INLINE To cast(const From &from)
{
    return static_cast<To>(gt_harness_load_real(Number<From>::format, &from));
}

template <class To, class From, If<IsNarrow<To>::value> = 0>
GT_HARNESS_INLINE To cast(const From &from)
{
    To to;
    gt_harness_store_real(Number<To>::format, &to, gt_harness::cast<double>(from));
    return to;
}

// CUDA's vector types.

template <class Type>
struct Native {
    static constexpr int lanes = 0;
};

#define GT_HARNESS_VECTOR(Name, Of, Count)                                                         \
    template <>                                                                                    \
    struct Native<Name> {                                                                          \
        static constexpr int lanes = Count;                                                        \
        using Lane = Of;                                                                           \
    };
#define GT_HARNESS_VECTORS(Name, Of)                                                               \
    GT_HARNESS_VECTOR(Name##1, Of, 1)                                                              \
    GT_HARNESS_VECTOR(Name##2, Of, 2)                                                              \
    GT_HARNESS_VECTOR(Name##3, Of, 3) GT_HARNESS_VECTOR(Name##4, Of, 4)

// CUDA 13 deprecates the vectors of four 64-bit numbers, and only the user's code should warn.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1215, 1444
#endif
GT_HARNESS_VECTORS(char, signed char)
GT_HARNESS_VECTORS(uchar, unsigned char)
GT_HARNESS_VECTORS(short, short)
GT_HARNESS_VECTORS(ushort, unsigned short)
GT_HARNESS_VECTORS(int, int)
GT_HARNESS_VECTORS(uint, unsigned)
GT_HARNESS_VECTORS(long, long)
GT_HARNESS_VECTORS(ulong, unsigned long)
GT_HARNESS_VECTORS(longlong, long long)
GT_HARNESS_VECTORS(ulonglong, unsigned long long)
GT_HARNESS_VECTORS(float, float)
GT_HARNESS_VECTORS(double, double)
GT_HARNESS_VECTOR(__half2, __half, 2)
GT_HARNESS_VECTOR(__nv_bfloat162, __nv_bfloat16, 2)
#ifdef __NVCC_DIAG_PRAGMA_SUPPORT__
#pragma nv_diagnostic pop
#endif
#pragma GCC diagnostic pop
#undef GT_HARNESS_VECTORS
#undef GT_HARNESS_VECTOR

template <class Lane, int Count>
struct Members;
template <class Lane>
struct Members<Lane, 1> {
    Lane x;
};
template <class Lane>
struct Members<Lane, 2> {
    Lane x, y;
};
template <class Lane>
struct Members<Lane, 3> {
    Lane x, y, z;
};
template <class Lane>
struct Members<Lane, 4> {
    Lane x, y, z, w;
};

// The lanes of a vector are contiguous, with no padding.
template <class Lane, class Whole>
GT_HARNESS_INLINE Lane lane_of(const Whole &whole, int index)
{
    Lane lane;
    __builtin_memcpy(static_cast<void *>(&lane),
                     reinterpret_cast<const char *>(&whole) + index * sizeof lane, sizeof lane);
    return lane;
}

template <class Lane, class Whole>
GT_HARNESS_INLINE void set_lane(Whole &whole, int index, const Lane &lane)
{
    __builtin_memcpy(reinterpret_cast<char *>(&whole) + index * sizeof lane, &lane, sizeof lane);
}

// A vector as expressions see it. It turns back into any of CUDA's with as many lanes.
template <class Lane, int Count>
struct Vector : Members<Lane, Count> {
    GT_HARNESS_INLINE Vector() : Members<Lane, Count>() {}

    template <class... Values, If<sizeof...(Values) == Count> = 0>
    GT_HARNESS_INLINE explicit Vector(const Values &...values)
        : Members<Lane, Count>{gt_harness::cast<Lane>(values)...}
    {
    }

    GT_HARNESS_INLINE Lane operator[](int index) const { return lane_of<Lane>(*this, index); }

    template <class To, If<Native<To>::lanes == Count> = 0>
    GT_HARNESS_INLINE operator To() const
    {
        To to;
        for (int k = 0; k < Count; k++)
            gt_harness::set_lane(to, k, gt_harness::cast<typename Native<To>::Lane>((*this)[k]));
        return to;
    }
};

// Structs. The members of an aggregate are found by initialising it from values that turn only
// into numbers, which makes the compiler open each array and inner struct.

struct Leaf {
    gt_harness_layout *layout;

    template <class To, If<Number<To>::known> = 0>
    operator To() const
    {
        layout->lanes[layout->lane_count].format = Number<To>::format;
        layout->lanes[layout->lane_count++].offset = sizeof(To);
        To marked;
        __builtin_memset(static_cast<void *>(&marked), 1, sizeof marked);
        return marked;
    }
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

template <class Type, class... Leaves>
auto takes_leaf(int) -> decltype(void(Type{Leaves()..., Leaf()}), std::true_type());
template <class Type, class... Leaves>
std::false_type takes_leaf(long);
template <class Type, class... Leaves>
auto takes_more(int) -> decltype(void(Type{Leaves()..., {}}), std::true_type());
template <class Type, class... Leaves>
std::false_type takes_more(long);

// Each lane holds its size in place of its offset, and its bytes in `marked` are all 1.
inline void find_offsets(gt_harness_layout &layout, const unsigned char *marked)
{
    size_t at = 0;
    for (int k = 0; k < layout.lane_count; k++) {
        const size_t bytes = layout.lanes[k].offset;
        while (at < layout.size && marked[at] != 1)
            at++;
        layout.lanes[k].offset = at;
        at += bytes;
    }
    if (at > layout.size) // bit-fields
        layout.lane_count = 0;
}

template <class Type, class... Leaves>
struct Probe {
    static constexpr bool goes_on = sizeof...(Leaves) < GT_HARNESS_MOST_LANES &&
                                    decltype(takes_leaf<Type, Leaves...>(0))::value;
    static constexpr bool is_complete = !decltype(takes_more<Type, Leaves...>(0))::value;

    template <class Self = Probe, If<Self::goes_on> = 0>
    static void describe(gt_harness_layout &layout)
    {
        Probe<Type, Leaves..., Leaf>::describe(layout);
    }

    template <class Self = Probe, If<!Self::goes_on && Self::is_complete> = 0>
    static void describe(gt_harness_layout &layout)
    {
        alignas(Type) static unsigned char marked[sizeof(Type)];
        ::new (static_cast<void *>(marked)) Type{Leaves{&layout}...};
        find_offsets(layout, marked);
    }

    template <class Self = Probe, If<!Self::goes_on && !Self::is_complete> = 0>
    static void describe(gt_harness_layout &)
    {
    }
};

#pragma GCC diagnostic pop

// Any type. Each has `describe` for its lanes, `see` for expressions, and `untouched` for what
// they see of a poisoned element.

template <class Type, class = int>
struct Element {
    using Seen = Type;
    static constexpr bool is_plain = __is_aggregate(Type) && !std::is_union<Type>::value;

    GT_HARNESS_INLINE static const Type &see(const Type &value) { return value; }

    static Type untouched(gt_harness_buffer *buffer)
    {
        return *static_cast<const Type *>(gt_harness_poisoned_element(buffer));
    }

    template <class Self = Element, If<Self::is_plain> = 0>
    static void describe(gt_harness_layout &layout)
    {
        Probe<Type>::describe(layout);
    }

    template <class Self = Element, If<!Self::is_plain> = 0>
    static void describe(gt_harness_layout &)
    {
    }
};

template <class Type>
struct Element<Type, If<Number<Type>::known>> {
    using Seen = typename Number<Type>::Seen;

    GT_HARNESS_INLINE static Seen see(const Type &value) { return gt_harness::cast<Seen>(value); }

    static Seen untouched(gt_harness_buffer *buffer, int lane = 0)
    {
        const gt_harness_number number = gt_harness_untouched(buffer, lane);
        using Stored = Choose<std::is_same<Seen, double>::value, double, uint64_t>;
        return static_cast<Seen>(number.is_real ? Stored(number.real) : Stored(number.bits));
    }

    static void describe(gt_harness_layout &layout)
    {
        layout.lanes[layout.lane_count].format = Number<Type>::format;
        layout.lanes[layout.lane_count].offset = layout.lane_count * sizeof(Type);
        layout.lane_count++;
    }
};

template <class Type>
struct Element<Type, If<(Native<Type>::lanes > 0)>> {
    using Lane = typename Native<Type>::Lane;
    using Seen = Vector<typename Element<Lane>::Seen, Native<Type>::lanes>;

    GT_HARNESS_INLINE static Seen see(const Type &value)
    {
        Seen seen;
        for (int k = 0; k < Native<Type>::lanes; k++)
            gt_harness::set_lane(seen, k, Element<Lane>::see(lane_of<Lane>(value, k)));
        return seen;
    }

    static Seen untouched(gt_harness_buffer *buffer)
    {
        Seen seen;
        for (int k = 0; k < Native<Type>::lanes; k++)
            gt_harness::set_lane(seen, k, Element<Lane>::untouched(buffer, k));
        return seen;
    }

    static void describe(gt_harness_layout &layout)
    {
        layout.is_vector = true;
        for (int k = 0; k < Native<Type>::lanes; k++)
            Element<Lane>::describe(layout);
    }
};

template <class Type>
using Seen = typename Element<Plain<Type>>::Seen;

// A number or a vector comes back widened, and anything else as the reference that it was.
template <class Type>
GT_HARNESS_INLINE auto see(const Type &value) -> decltype(Element<Type>::see(value))
{
    return Element<Type>::see(value);
}

template <class Type>
const gt_harness_layout *layout_of()
{
    static gt_harness_layout layout;
    if (!layout.size) {
        layout.size = sizeof(Type);
        Element<Type>::describe(layout);
    }
    return &layout;
}

} // namespace gt_harness
