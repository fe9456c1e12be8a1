/* A 16-bit float and its pair, with their functions. cuda_fp16.h and cuda_bf16.h each include this
 * once, having defined:
 *
 *     GT_T, GT_T2, GT_RAW, GT_RAW2   the types
 *     GT_NAME(before, after)         pastes the format's name between two parts of a function's
 *     GT_INSTRUCTIONS                PTX's name for the format, if its arithmetic is to be used
 *     GT_CONVERSIONS, GT_OPERATORS, GT_PAIR_OPERATORS   1 unless the program has turned them off
 *
 * Other arithmetic is done in double and rounded once. */

#define GT_ROUND(value, mode) gt_sim::GT_NAME(to_, )(value, GT_SIM_##mode)

struct __align__(2) GT_T
{
    GT_T() = default;
    GT_SIM_UNCOUNTED constexpr GT_T(const GT_RAW &raw) : __x(raw.x) {}
    GT_SIM_UNCOUNTED operator GT_RAW() const
    {
        return GT_RAW{__x};
    }
#if GT_CONVERSIONS
#define GT_FROM(Number)                                                                            \
    GT_SIM_UNCOUNTED GT_T(Number value) : __x(GT_ROUND(gt_sim::real_of(value), rn)) {}             \
    GT_SIM_UNCOUNTED void operator=(Number value) volatile                                         \
    {                                                                                              \
        __x = GT_T(value).__x;                                                                     \
    }                                                                                              \
    GT_SIM_UNCOUNTED GT_T &operator=(Number value)                                                 \
    {                                                                                              \
        return *this = GT_T(value);                                                                \
    }
    GT_FROM(float)
    GT_FROM(double)
    GT_FROM(int)
    GT_FROM(unsigned)
    GT_FROM(long)
    GT_FROM(unsigned long)
    GT_FROM(long long)
    GT_FROM(unsigned long long)
#undef GT_FROM
    GT_SIM_UNCOUNTED
    operator float() const
    {
        return gt_sim::GT_NAME(from_, )(__x);
    }
    GT_SIM_UNCOUNTED operator float() const volatile
    {
        return gt_sim::GT_NAME(from_, )(__x);
    }
#endif

protected:
    unsigned short __x;
};

struct __align__(4) GT_T2
{
    GT_T x, y;
    GT_T2() = default;
    GT_SIM_UNCOUNTED constexpr GT_T2(const GT_T &low, const GT_T &high) : x(low), y(high) {}
    GT_SIM_UNCOUNTED constexpr GT_T2(const GT_RAW2 &raw) : x(GT_RAW{raw.x}), y(GT_RAW{raw.y}) {}
    GT_SIM_UNCOUNTED operator GT_RAW2() const
    {
        return gt_sim::bit_cast<GT_RAW2>(*this);
    }
};

/* Conversions */

GT_SIM_INLINE unsigned short GT_NAME(__, _as_ushort)(GT_T a)
{
    return gt_sim::bit_cast<unsigned short>(a);
}
GT_SIM_INLINE short GT_NAME(__, _as_short)(GT_T a)
{
    return gt_sim::bit_cast<short>(a);
}
GT_SIM_INLINE GT_T GT_NAME(__ushort_as_, )(unsigned short bits)
{
    return GT_RAW{bits};
}
GT_SIM_INLINE GT_T GT_NAME(__short_as_, )(short bits)
{
    return GT_RAW{(unsigned short)bits};
}
GT_SIM_INLINE float GT_NAME(__, 2float)(GT_T a)
{
    return gt_sim::GT_NAME(from_, )(GT_NAME(__, _as_ushort)(a));
}
GT_SIM_INLINE GT_T GT_NAME(__double2, )(double value)
{
    return GT_RAW{GT_ROUND(value, rn)};
}
GT_SIM_INLINE GT_T GT_NAME(__float2, )(float value)
{
    return GT_RAW{GT_ROUND(value, rn)};
}

#define GT_WIDE(a) double(GT_NAME(__, 2float)(a))
#define GT_NARROW(value) GT_T(GT_RAW{GT_ROUND(gt_sim::real_of(value), rn)})

GT_SIM_INLINE GT_T2 GT_NAME(make_, 2)(GT_T low, GT_T high)
{
    return {low, high};
}
GT_SIM_INLINE GT_T2 GT_NAME(__halves2, 2)(GT_T low, GT_T high)
{
    return {low, high};
}
GT_SIM_INLINE GT_T2 GT_NAME(__floats2, 2_rn)(float low, float high)
{
    return {GT_NARROW(low), GT_NARROW(high)};
}
GT_SIM_INLINE GT_T2 GT_NAME(__float2, 2_rn)(float both)
{
    return {GT_NARROW(both), GT_NARROW(both)};
}
GT_SIM_INLINE GT_T2 GT_NAME(__float22, 2_rn)(float2 pair)
{
    return {GT_NARROW(pair.x), GT_NARROW(pair.y)};
}
GT_SIM_INLINE float __low2float(GT_T2 a)
{
    return GT_NAME(__, 2float)(a.x);
}
GT_SIM_INLINE float __high2float(GT_T2 a)
{
    return GT_NAME(__, 2float)(a.y);
}
GT_SIM_INLINE float2 GT_NAME(__, 22float2)(GT_T2 a)
{
    return {__low2float(a), __high2float(a)};
}
GT_SIM_INLINE GT_T GT_NAME(__low2, )(GT_T2 a)
{
    return a.x;
}
GT_SIM_INLINE GT_T GT_NAME(__high2, )(GT_T2 a)
{
    return a.y;
}
GT_SIM_INLINE GT_T2 GT_NAME(__low2, 2)(GT_T2 a)
{
    return {a.x, a.x};
}
GT_SIM_INLINE GT_T2 GT_NAME(__high2, 2)(GT_T2 a)
{
    return {a.y, a.y};
}
GT_SIM_INLINE GT_T2 GT_NAME(__lows2, 2)(GT_T2 a, GT_T2 b)
{
    return {a.x, b.x};
}
GT_SIM_INLINE GT_T2 GT_NAME(__highs2, 2)(GT_T2 a, GT_T2 b)
{
    return {a.y, b.y};
}
GT_SIM_INLINE GT_T2 __lowhigh2highlow(GT_T2 a)
{
    return {a.y, a.x};
}

#define GT_INTEGER(name, Integer, mode)                                                            \
    GT_SIM_INLINE GT_T GT_NAME(__##name##2, _##mode)(Integer value)                                \
    {                                                                                              \
        return GT_RAW{GT_ROUND(gt_sim::sticky_double(value), mode)};                               \
    }                                                                                              \
    GT_SIM_INLINE Integer GT_NAME(__, 2##name##_##mode)(GT_T a)                                    \
    {                                                                                              \
        return gt_sim::to_integer<Integer>(GT_NAME(__, 2float)(a), GT_SIM_##mode);                 \
    }
#define GT_ROUNDED(mode)                                                                           \
    GT_SIM_INLINE GT_T GT_NAME(__float2, _##mode)(float value)                                     \
    {                                                                                              \
        return GT_RAW{GT_ROUND(value, mode)};                                                      \
    }                                                                                              \
    GT_INTEGER(short, short, mode)                                                                 \
    GT_INTEGER(ushort, unsigned short, mode)                                                       \
    GT_INTEGER(int, int, mode)                                                                     \
    GT_INTEGER(uint, unsigned, mode)                                                               \
    GT_INTEGER(ll, long long, mode) GT_INTEGER(ull, unsigned long long, mode)
GT_SIM_ROUNDINGS(GT_ROUNDED)
GT_SIM_INLINE signed char GT_NAME(__, 2char_rz)(GT_T a)
{
    return gt_sim::to_integer<signed char>(GT_NAME(__, 2float)(a), GT_SIM_rz);
}
GT_SIM_INLINE unsigned char GT_NAME(__, 2uchar_rz)(GT_T a)
{
    return gt_sim::to_integer<unsigned char>(GT_NAME(__, 2float)(a), GT_SIM_rz);
}

/* Arithmetic. `value` is an expression in the doubles a, b and c. */

#define GT_UNARY(name, pair_name, value)                                                           \
    GT_SIM_INLINE GT_T name(GT_T x)                                                                \
    {                                                                                              \
        const double a = GT_WIDE(x);                                                               \
        return GT_NARROW(value);                                                                   \
    }                                                                                              \
    GT_SIM_INLINE GT_T2 pair_name(GT_T2 x)                                                         \
    {                                                                                              \
        return {name(x.x), name(x.y)};                                                             \
    }
#define GT_BINARY(name, pair_name, value)                                                          \
    GT_SIM_INLINE GT_T name(GT_T x, GT_T y)                                                        \
    {                                                                                              \
        const double a = GT_WIDE(x), b = GT_WIDE(y);                                               \
        return GT_NARROW(value);                                                                   \
    }                                                                                              \
    GT_SIM_INLINE GT_T2 pair_name(GT_T2 x, GT_T2 y)                                                \
    {                                                                                              \
        return {name(x.x, y.x), name(x.y, y.y)};                                                   \
    }
#define GT_TERNARY(name, pair_name, value)                                                         \
    GT_SIM_INLINE GT_T name(GT_T x, GT_T y, GT_T z)                                                \
    {                                                                                              \
        const double a = GT_WIDE(x), b = GT_WIDE(y), c = GT_WIDE(z);                               \
        return GT_NARROW(value);                                                                   \
    }                                                                                              \
    GT_SIM_INLINE GT_T2 pair_name(GT_T2 x, GT_T2 y, GT_T2 z)                                       \
    {                                                                                              \
        return {name(x.x, y.x, z.x), name(x.y, y.y, z.y)};                                         \
    }
#ifdef GT_INSTRUCTIONS
#define GT_BASIC_2(name, pair_name, instruction, value)                                            \
    GT_SIM_NARROW_2(GT_T, name, instruction GT_INSTRUCTIONS, unsigned short, "h")                  \
    GT_SIM_NARROW_2(GT_T2, pair_name, instruction GT_INSTRUCTIONS "x2", unsigned, "r")
#define GT_BASIC_3(name, pair_name, instruction, value)                                            \
    GT_SIM_NARROW_3(GT_T, name, instruction GT_INSTRUCTIONS, unsigned short, "h")                  \
    GT_SIM_NARROW_3(GT_T2, pair_name, instruction GT_INSTRUCTIONS "x2", unsigned, "r")
#else
#define GT_BASIC_2(name, pair_name, instruction, value) GT_BINARY(name, pair_name, value)
#define GT_BASIC_3(name, pair_name, instruction, value) GT_TERNARY(name, pair_name, value)
#endif
#define GT_ARITHMETIC(name, op)                                                                    \
    GT_BASIC_2(__h##name, __h##name##2, #name, a op b)                                             \
    GT_BASIC_2(__h##name##_rn, __h##name##2_rn, #name ".rn", a op b)                               \
    GT_BINARY(__h##name##_sat, __h##name##2_sat, gt_sim::unit_clamp(a op b))
#define GT_FUNCTION(name, value) GT_UNARY(h##name, h2##name, value)

GT_ARITHMETIC(add, +)
GT_ARITHMETIC(sub, -)
GT_ARITHMETIC(mul, *)
GT_BINARY(__hdiv, __h2div, a / b)
GT_BINARY(__hmin, __hmin2, a == b && __builtin_signbit(b) ? b : __builtin_fmin(a, b))
GT_BINARY(__hmax, __hmax2, a == b && __builtin_signbit(a) ? b : __builtin_fmax(a, b))
GT_BINARY(__hmin_nan, __hmin2_nan, __builtin_isunordered(a, b) ? a + b : GT_WIDE(__hmin(x, y)))
GT_BINARY(__hmax_nan, __hmax2_nan, __builtin_isunordered(a, b) ? a + b : GT_WIDE(__hmax(x, y)))
GT_BASIC_3(__hfma, __hfma2, "fma.rn", gt_sim::sticky_sum(a *b, c))
GT_TERNARY(__hfma_sat, __hfma2_sat, gt_sim::unit_clamp(gt_sim::sticky_sum(a *b, c)))
GT_TERNARY(__hfma_relu, __hfma2_relu, a *b + c < 0 ? 0 : gt_sim::sticky_sum(a * b, c))
GT_UNARY(__hneg, __hneg2, -a)
GT_UNARY(__habs, __habs2, __builtin_fabs(a))
GT_FUNCTION(ceil, __builtin_ceil(a))
GT_FUNCTION(floor, __builtin_floor(a))
GT_FUNCTION(trunc, __builtin_trunc(a))
GT_FUNCTION(rint, __builtin_nearbyint(a))
GT_FUNCTION(sqrt, ::sqrt(a))
GT_FUNCTION(rsqrt, 1 / ::sqrt(a))
GT_FUNCTION(rcp, 1 / a)
GT_FUNCTION(sin, ::sin(a))
GT_FUNCTION(cos, ::cos(a))
GT_FUNCTION(tanh, ::tanh(a))
GT_FUNCTION(tanh_approx, ::tanh(a))
GT_FUNCTION(exp, ::exp(a))
GT_FUNCTION(exp2, ::exp2(a))
GT_FUNCTION(exp10, ::pow(10.0, a))
GT_FUNCTION(log, ::log(a))
GT_FUNCTION(log2, ::log2(a))
GT_FUNCTION(log10, ::log10(a))

/* A pair as a complex number. */
GT_SIM_INLINE GT_T2 __hcmadd(GT_T2 a, GT_T2 b, GT_T2 c)
{
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
            __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

/* Comparisons. Those that end in u are also true of a NaN. */

#define GT_COMPARISON(name, value)                                                                 \
    GT_SIM_INLINE bool __h##name(GT_T x, GT_T y)                                                   \
    {                                                                                              \
        const double a = GT_WIDE(x), b = GT_WIDE(y);                                               \
        return value;                                                                              \
    }                                                                                              \
    GT_SIM_INLINE bool __hb##name##2(GT_T2 x, GT_T2 y)                                             \
    {                                                                                              \
        return __h##name(x.x, y.x) && __h##name(x.y, y.y);                                         \
    }                                                                                              \
    GT_SIM_INLINE GT_T2 __h##name##2(GT_T2 x, GT_T2 y)                                             \
    {                                                                                              \
        return {GT_NARROW(__h##name(x.x, y.x)), GT_NARROW(__h##name(x.y, y.y))};                   \
    }                                                                                              \
    GT_SIM_INLINE unsigned __h##name##2_mask(GT_T2 x, GT_T2 y)                                     \
    {                                                                                              \
        return (__h##name(x.x, y.x) ? 0xffffU : 0) | (__h##name(x.y, y.y) ? 0xffff0000U : 0);      \
    }
#define GT_COMPARISONS(name, op)                                                                   \
    GT_COMPARISON(name, !__builtin_isunordered(a, b) && a op b)                                    \
    GT_COMPARISON(name##u, __builtin_isunordered(a, b) || a op b)

GT_COMPARISONS(eq, ==)
GT_COMPARISONS(ne, !=)
GT_COMPARISONS(lt, <)
GT_COMPARISONS(le, <=)
GT_COMPARISONS(gt, >)
GT_COMPARISONS(ge, >=)
GT_SIM_INLINE bool __hisnan(GT_T a)
{
    return __builtin_isnan(GT_WIDE(a));
}
GT_SIM_INLINE int __hisinf(GT_T a)
{
    return __builtin_isinf(GT_WIDE(a)) ? (GT_WIDE(a) < 0 ? -1 : 1) : 0;
}
GT_SIM_INLINE GT_T2 __hisnan2(GT_T2 a)
{
    return __hneu2(a, a);
}

/* Operators */

#define GT_OPERATOR(T, op, function)                                                               \
    GT_SIM_REPLACEABLE T operator op(const T &a, const T &b)                                       \
    {                                                                                              \
        return function(a, b);                                                                     \
    }                                                                                              \
    GT_SIM_REPLACEABLE T &operator op##=(T &a, const T &b)                                         \
    {                                                                                              \
        return a = function(a, b);                                                                 \
    }
#define GT_RELATION(T, op, function)                                                               \
    GT_SIM_REPLACEABLE bool operator op(const T &a, const T &b)                                    \
    {                                                                                              \
        return function(a, b);                                                                     \
    }
#define GT_STEP(T, op, change)                                                                     \
    GT_SIM_REPLACEABLE T &operator op(T &a)                                                        \
    {                                                                                              \
        return a += change;                                                                        \
    }                                                                                              \
    GT_SIM_REPLACEABLE T operator op(T &a, int)                                                    \
    {                                                                                              \
        const T old = a;                                                                           \
        a += change;                                                                               \
        return old;                                                                                \
    }

#if GT_OPERATORS
GT_OPERATOR(GT_T, +, __hadd)
GT_OPERATOR(GT_T, -, __hsub)
GT_OPERATOR(GT_T, *, __hmul)
GT_OPERATOR(GT_T, /, __hdiv)
GT_RELATION(GT_T, ==, __heq)
GT_RELATION(GT_T, !=, __hneu)
GT_RELATION(GT_T, <, __hlt)
GT_RELATION(GT_T, <=, __hle)
GT_RELATION(GT_T, >, __hgt)
GT_RELATION(GT_T, >=, __hge)
GT_STEP(GT_T, ++, GT_NARROW(1))
GT_STEP(GT_T, --, GT_NARROW(-1))
GT_SIM_REPLACEABLE GT_T operator+(const GT_T &a)
{
    return a;
}
GT_SIM_REPLACEABLE GT_T operator-(const GT_T &a)
{
    return __hneg(a);
}
#endif

#if GT_PAIR_OPERATORS
GT_OPERATOR(GT_T2, +, __hadd2)
GT_OPERATOR(GT_T2, -, __hsub2)
GT_OPERATOR(GT_T2, *, __hmul2)
GT_OPERATOR(GT_T2, /, __h2div)
GT_RELATION(GT_T2, ==, __hbeq2)
GT_RELATION(GT_T2, !=, __hbneu2)
GT_RELATION(GT_T2, <, __hblt2)
GT_RELATION(GT_T2, <=, __hble2)
GT_RELATION(GT_T2, >, __hbgt2)
GT_RELATION(GT_T2, >=, __hbge2)
GT_STEP(GT_T2, ++, GT_NAME(__float2, 2_rn)(1))
GT_STEP(GT_T2, --, GT_NAME(__float2, 2_rn)(-1))
GT_SIM_REPLACEABLE GT_T2 operator+(const GT_T2 &a)
{
    return a;
}
GT_SIM_REPLACEABLE GT_T2 operator-(const GT_T2 &a)
{
    return __hneg2(a);
}
#endif

#ifdef GT_SIM_COMPILES_KERNELS
GT_SIM_SHUFFLES(GT_T)
GT_SIM_SHUFFLES(GT_T2)
#endif

#if defined(GT_SIM_PTX)
GT_SIM_SCOPES(GT_SIM_NARROW_ATOM, GT_T, GT_NAME(GT_SIM_ADD_, ), __hadd, unsigned short, "h", "")
GT_SIM_SCOPES(GT_SIM_NARROW_ATOM, GT_T2, GT_NAME(GT_SIM_ADD_, ), __hadd2, unsigned, "r", "x2")
#elif defined(__GPUTEST_REWRITER__)
GT_SIM_ATOMIC_UPDATE(atomicAdd, GT_T, __hadd(old, value), false)
GT_SIM_ATOMIC_UPDATE(atomicAdd, GT_T2, __hadd2(old, value), false)
#endif

#undef GT_T
#undef GT_T2
#undef GT_RAW
#undef GT_RAW2
#undef GT_NAME
#undef GT_INSTRUCTIONS
#undef GT_BASIC_2
#undef GT_BASIC_3
#undef GT_CONVERSIONS
#undef GT_OPERATORS
#undef GT_PAIR_OPERATORS
#undef GT_ROUND
#undef GT_WIDE
#undef GT_NARROW
#undef GT_INTEGER
#undef GT_ROUNDED
#undef GT_UNARY
#undef GT_BINARY
#undef GT_TERNARY
#undef GT_ARITHMETIC
#undef GT_FUNCTION
#undef GT_COMPARISON
#undef GT_COMPARISONS
#undef GT_OPERATOR
#undef GT_RELATION
#undef GT_STEP
