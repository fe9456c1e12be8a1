/* Barriers in shared memory at which a thread arrives, and waits later. */
#pragma once

#include "cuda_runtime.h"

#ifndef GT_SIM_PTX
#ifdef __GPUTEST_REWRITER__
#pragma gputest unsupported "asynchronous barriers (cuda_awbarrier_primitives.h)"
#endif
#else

typedef uint64_t __mbarrier_t, __mbarrier_token_t;

#define GT_SIM_MBARRIER "r"(unsigned(__cvta_generic_to_shared(barrier)))

GT_SIM_INLINE uint32_t __mbarrier_maximum_count()
{
    return (1U << 20) - 1;
}

GT_SIM_DEVICE void __mbarrier_init(__mbarrier_t *barrier, uint32_t count)
{
    asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::GT_SIM_MBARRIER, "r"(count) : "memory");
}

GT_SIM_DEVICE void __mbarrier_inval(__mbarrier_t *barrier)
{
    asm volatile("mbarrier.inval.shared.b64 [%0];" ::GT_SIM_MBARRIER : "memory");
}

#define GT_SIM_ARRIVE(name, instruction)                                                           \
    GT_SIM_DEVICE __mbarrier_token_t name(__mbarrier_t *barrier)                                   \
    {                                                                                              \
        __mbarrier_token_t token;                                                                  \
        asm volatile(instruction ".shared.b64 %0, [%1];"                                           \
                     : "=l"(token)                                                                 \
                     : GT_SIM_MBARRIER                                                             \
                     : "memory");                                                                  \
        return token;                                                                              \
    }

GT_SIM_ARRIVE(__mbarrier_arrive, "mbarrier.arrive")
GT_SIM_ARRIVE(__mbarrier_arrive_and_drop, "mbarrier.arrive_drop")

/* The limit on a wait's time is a hint. */
#define GT_SIM_WAIT(name, instruction, Phase, in, ...)                                             \
    GT_SIM_DEVICE bool name(__mbarrier_t *barrier, Phase phase, ##__VA_ARGS__)                     \
    {                                                                                              \
        unsigned is_over;                                                                          \
        asm volatile("{ .reg .pred p; mbarrier." instruction                                       \
                     ".shared.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }"                            \
                     : "=r"(is_over)                                                               \
                     : GT_SIM_MBARRIER, in(+phase)                                                 \
                     : "memory");                                                                  \
        return is_over;                                                                            \
    }

GT_SIM_WAIT(__mbarrier_test_wait, "test_wait", __mbarrier_token_t, "l")
GT_SIM_WAIT(__mbarrier_test_wait_parity, "test_wait.parity", bool, "r")
GT_SIM_WAIT(__mbarrier_try_wait, "test_wait", __mbarrier_token_t, "l", uint32_t)
GT_SIM_WAIT(__mbarrier_try_wait_parity, "test_wait.parity", bool, "r", uint32_t)

GT_SIM_DEVICE uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token)
{
    uint32_t count;
    asm("mbarrier.pending_count.b64 %0, %1;" : "=r"(count) : "l"(token));
    return count;
}

/* The barrier's phase cannot end until the thread's earlier __pipeline_memcpy_async have. */
GT_SIM_DEVICE void __pipeline_arrive_on(__mbarrier_t *barrier)
{
    asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" ::GT_SIM_MBARRIER : "memory");
}

#endif
