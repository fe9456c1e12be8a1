/* Lets the runtime call a __global__ function that it is given only the address of. */
#pragma once

#include "bits.h"

namespace gt_sim
{

#ifdef GT_SIM_PTX

/* clang has registered it. */
template <class... Parameters>
GT_SIM_INLINE const void *add_function(void (*function)(Parameters...))
{
    return (const void *)function;
}

#else

template <class T>
struct Argument {
    GT_SIM_UNCOUNTED static T &at(void *address) { return *static_cast<T *>(address); }
};
/* A reference is passed as a pointer. */
template <class T>
struct Argument<T &> {
    GT_SIM_UNCOUNTED static T &at(void *address) { return **static_cast<T **>(address); }
};

template <class... Parameters>
struct Caller {
    template <size_t... Index>
    GT_SIM_UNCOUNTED static void unpack(const void *function, void **arguments, Indices<Index...>)
    {
        (void)arguments;
        ((void (*)(Parameters...))function)(Argument<Parameters>::at(arguments[Index])...);
    }

    GT_SIM_UNCOUNTED static void call(const void *function, void **arguments)
    {
        unpack(function, arguments, typename CountTo<sizeof...(Parameters)>::type());
    }
};

/* Returns the address by which the runtime now knows `function`. */
template <class... Parameters>
GT_SIM_INLINE const void *add_function(void (*function)(Parameters...), int max_threads = 0)
{
    gt_sim_add_function((const void *)function, Caller<Parameters...>::call, max_threads);
    return (const void *)function;
}

#endif

GT_SIM_INLINE const void *add_function(const void *function)
{
    return function;
}

} // namespace gt_sim
