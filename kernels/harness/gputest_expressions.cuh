// What a suite's expressions can use besides C++ itself: sums and extremes over an index, and
// arithmetic on vectors.
#pragma once

#include "gputest_elements.cuh"

#include <cmath>

namespace gt_harness
{

template <class Lane, int Count, class Compute>
GT_HARNESS_INLINE Vector<Lane, Count> each_lane(Compute compute)
{
    Vector<Lane, Count> result;
    for (int k = 0; k < Count; k++)
        gt_harness::set_lane<Lane>(result, k, compute(k));
    return result;
}

// Lane by lane, between two vectors or a vector and a number.
#define GT_HARNESS_OPERATOR(op)                                                                    \
    template <class Left, class Right, int Count, class Lane = decltype(Left() op Right())>        \
    Vector<Lane, Count> operator op(const Vector<Left, Count> &a, const Vector<Right, Count> &b)   \
    {                                                                                              \
        return each_lane<Lane, Count>([&](int k) { return a[k] op b[k]; });                        \
    }                                                                                              \
    template <class Left, class Right, int Count, If<std::is_arithmetic<Right>::value> = 0>        \
    auto operator op(const Vector<Left, Count> &a, Right b)->Vector<decltype(a[0] op b), Count>    \
    {                                                                                              \
        return each_lane<decltype(a[0] op b), Count>([&](int k) { return a[k] op b; });            \
    }                                                                                              \
    template <class Left, class Right, int Count, If<std::is_arithmetic<Left>::value> = 0>         \
    auto operator op(Left a, const Vector<Right, Count> &b)->Vector<decltype(a op b[0]), Count>    \
    {                                                                                              \
        return each_lane<decltype(a op b[0]), Count>([&](int k) { return a op b[k]; });            \
    }
GT_HARNESS_OPERATOR(+)
GT_HARNESS_OPERATOR(-)
GT_HARNESS_OPERATOR(*)
GT_HARNESS_OPERATOR(/)
#undef GT_HARNESS_OPERATOR

template <class Lane, int Count>
Vector<Lane, Count> operator-(const Vector<Lane, Count> &a)
{
    return each_lane<Lane, Count>([&](int k) { return -a[k]; });
}

// CUDA's min and max want both numbers of one type, which widened values seldom are. Like those,
// these ignore a NaN.
template <class Left, class Right>
using Common = If<std::is_arithmetic<Left>::value && std::is_arithmetic<Right>::value,
                  decltype(Left() + Right())>;

template <class Left, class Right>
GT_HARNESS_INLINE Common<Left, Right> min(Left a, Right b)
{
    using Both = Common<Left, Right>;
    return std::isnan(double(a)) || Both(b) < Both(a) ? Both(b) : Both(a);
}

template <class Left, class Right>
GT_HARNESS_INLINE Common<Left, Right> max(Left a, Right b)
{
    using Both = Common<Left, Right>;
    return std::isnan(double(a)) || Both(b) > Both(a) ? Both(b) : Both(a);
}

template <class Term>
using Total = decltype(gt_harness::see(std::declval<Term>()(0)) + 0LL);

template <class Term, If<!std::is_floating_point<Total<Term>>::value> = 0>
GT_HARNESS_INLINE Total<Term> sum(long long count, const Term &term)
{
    Total<Term> total = Total<Term>();
    for (long long j = 0; j < count; j++)
        total = total + gt_harness::see(term(j));
    return total;
}

// Each addition is off by up to the roundoff times its result, and those errors add up like a
// random walk. The results are counted as they come in this order, and as they would in a random
// one.
template <class Term, If<std::is_floating_point<Total<Term>>::value> = 0>
GT_HARNESS_INLINE double sum(long long count, const Term &term)
{
    double total = 0, squares = 0;
    for (long long j = 0; j < count; j++) {
        const double value = gt_harness::see(term(j));
        total += value;
        squares += total * total + value * value * double(count) / 2;
    }
    return gt_harness_roundoff > 0 ? total + 3 * gt_harness_roundoff * std::sqrt(squares) : total;
}

// 0 if there are no terms, and NaN if any term is.
template <class Term, class Value = Seen<decltype(std::declval<Term>()(0))>>
GT_HARNESS_INLINE Value extreme(bool largest, long long count, const Term &term)
{
    Value best = Value();
    for (long long j = 0; j < count; j++) {
        const Value value = gt_harness::see(term(j));
        if (j == 0 || std::isnan(double(value)) || (largest ? value > best : value < best))
            best = value;
    }
    return best;
}

} // namespace gt_harness

// The generated code defines SUM, MAX and MIN as these, once the user's file is done with its own.
#define GT_HARNESS_TERM(j, ...)                                                                    \
    [&](long long j) GT_HARNESS_UNCOUNTED {                                                        \
        (void)j;                                                                                   \
        return (__VA_ARGS__);                                                                      \
    }
#define GT_HARNESS_SUM(j, n, ...) gt_harness::sum((n), GT_HARNESS_TERM(j, __VA_ARGS__))

// With two arguments, MAX and MIN are the macros of those names that C programs have.
#define GT_HARNESS_NINTH(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define GT_HARNESS_OF_TWO(largest, a, b)                                                           \
    (largest ? (gt_harness::max)((a), (b)) : (gt_harness::min)((a), (b)))
#define GT_HARNESS_OVER(largest, j, n, ...)                                                        \
    gt_harness::extreme(largest, (n), GT_HARNESS_TERM(j, __VA_ARGS__))
#define GT_HARNESS_EXTREME(largest, ...)                                                           \
    GT_HARNESS_NINTH(__VA_ARGS__, GT_HARNESS_OVER, GT_HARNESS_OVER, GT_HARNESS_OVER,               \
                     GT_HARNESS_OVER, GT_HARNESS_OVER, GT_HARNESS_OVER, GT_HARNESS_OF_TWO,         \
                     GT_HARNESS_OVER, ~)                                                           \
    (largest, __VA_ARGS__)
