/* There is one cache here, so its hints mean nothing. These are less special than any function of
 * the program's own, for the types that some toolkits leave out. */
#pragma once

#include "bits.h"

#define GT_SIM_LOAD(name)                                                                          \
    template <class T>                                                                             \
    GT_SIM_DEVICE T name(const T *address)                                                         \
    {                                                                                              \
        return *address;                                                                           \
    }
#define GT_SIM_STORE(name)                                                                         \
    template <class T>                                                                             \
    GT_SIM_DEVICE void name(T *address, gt_sim::Exactly<T> value)                                  \
    {                                                                                              \
        *address = value;                                                                          \
    }

GT_SIM_LOAD(__ldg)
GT_SIM_LOAD(__ldca)
GT_SIM_LOAD(__ldcs)
GT_SIM_LOAD(__ldlu)
GT_SIM_STORE(__stwb)
GT_SIM_STORE(__stcg)
GT_SIM_STORE(__stcs)
GT_SIM_STORE(__stwt)
