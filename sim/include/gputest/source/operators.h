/* The function objects of libcu++, for where that is not installed. */
#pragma once

#include <functional>
#include <type_traits>

namespace cuda
{

namespace std
{
using ::std::bit_and;
using ::std::bit_or;
using ::std::bit_xor;
using ::std::divides;
using ::std::equal_to;
using ::std::greater;
using ::std::greater_equal;
using ::std::less;
using ::std::less_equal;
using ::std::logical_and;
using ::std::logical_or;
using ::std::minus;
using ::std::multiplies;
using ::std::not_equal_to;
using ::std::plus;
} // namespace std

#define GT_SIM_EXTREME(name, takes_second)                                                         \
    template <class T = void>                                                                      \
    struct name {                                                                                  \
        constexpr T operator()(const T &a, const T &b) const { return takes_second ? b : a; }      \
    };                                                                                             \
    template <>                                                                                    \
    struct name<void> {                                                                            \
        template <class A, class B>                                                                \
        constexpr typename ::std::common_type<A, B>::type operator()(const A &a, const B &b) const \
        {                                                                                          \
            return takes_second ? b : a;                                                           \
        }                                                                                          \
    };

GT_SIM_EXTREME(maximum, a < b)
GT_SIM_EXTREME(minimum, b < a)

} // namespace cuda
