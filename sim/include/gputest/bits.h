/* Small tools that the other device headers share. */
#pragma once

#include "abi.h"

/* A template, so that a program's own function of the same signature takes its place. Programs
 * supply such functions for the older GPUs that lack them. */
#define GT_SIM_REPLACEABLE                                                                         \
    template <class = void>                                                                        \
    GT_SIM_INLINE
#define GT_SIM_DEVICE_REPLACEABLE                                                                  \
    template <class = void>                                                                        \
    GT_SIM_DEVICE

/* Default arguments that give the place of the call. */
#define GT_SIM_CALLER const char *file = __builtin_FILE(), int line = __builtin_LINE()

namespace gt_sim
{

template <class T>
struct Identity {
    typedef T type;
};
/* A parameter type that takes no part in deduction. */
template <class T>
using Exactly = typename Identity<T>::type;

template <size_t... Index>
struct Indices {
};
template <size_t Count, size_t... Index>
struct CountTo : CountTo<Count - 1, Count - 1, Index...> {
};
template <size_t... Index>
struct CountTo<0, Index...> {
    typedef Indices<Index...> type;
};

/* The first bytes of `from`, followed by zeros if `To` is larger. */
template <class To, class From>
GT_SIM_INLINE To bit_cast(const From &from)
{
    To to = To();
    __builtin_memcpy((void *)&to, (const void *)&from,
                     sizeof to < sizeof from ? sizeof to : sizeof from);
    return to;
}

} // namespace gt_sim
