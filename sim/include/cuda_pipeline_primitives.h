/* Asynchronous copies into shared memory. Where there is no instruction for them, each is done at
 * once. */
#pragma once

#include "cuda_runtime.h"

#include <string.h>

#if GT_SIM_PTX_ARCH >= 800

#define GT_SIM_COPY_ASYNC(size)                                                                    \
    asm volatile("cp.async.ca.shared.global [%0], [%1], " #size                                    \
                 ", %2;" ::"r"(unsigned(__cvta_generic_to_shared(to))),                            \
                 "l"(__cvta_generic_to_global(from)), "r"(unsigned(size - zeros))                  \
                 : "memory")

GT_SIM_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                           size_t zeros = 0)
{
    assert(size == 4 || size == 8 || size == 16);
    if (size == 4)
        GT_SIM_COPY_ASYNC(4);
    else if (size == 8)
        GT_SIM_COPY_ASYNC(8);
    else
        GT_SIM_COPY_ASYNC(16);
}

GT_SIM_DEVICE void __pipeline_commit()
{
    asm volatile("cp.async.commit_group;" ::: "memory");
}

namespace gt_sim
{
/* The instruction takes only a constant. */
template <unsigned Most>
GT_SIM_DEVICE void wait_for_copies(size_t pending)
{
    if (pending >= Most)
        asm volatile("cp.async.wait_group %0;" ::"n"(Most) : "memory");
    else
        wait_for_copies<Most ? Most - 1 : 0>(pending);
}
} // namespace gt_sim

GT_SIM_DEVICE void __pipeline_wait_prior(size_t pending)
{
    gt_sim::wait_for_copies<8>(pending);
}

#else

GT_SIM_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                           size_t zeros = 0)
{
    memcpy(to, from, size - zeros);
    memset(static_cast<char *>(to) + size - zeros, 0, zeros);
}

GT_SIM_DEVICE void __pipeline_commit() {}
GT_SIM_DEVICE void __pipeline_wait_prior(size_t) {}

#endif
