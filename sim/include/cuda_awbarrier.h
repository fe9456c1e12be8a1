/* The barrier class that came before cuda::barrier. */
#pragma once

#include "cuda_awbarrier_primitives.h"

#ifdef GT_SIM_PTX

namespace nvcuda
{
namespace experimental
{

class awbarrier
{
public:
    struct arrival_token {
        __mbarrier_token_t token;
    };

    awbarrier() = default;
    awbarrier(const awbarrier &) = delete;
    awbarrier &operator=(const awbarrier &) = delete;

    GT_SIM_DEVICE_MEMBER arrival_token arrive() { return {__mbarrier_arrive(&state_)}; }
    GT_SIM_DEVICE_MEMBER arrival_token arrive_and_drop()
    {
        return {__mbarrier_arrive_and_drop(&state_)};
    }
    GT_SIM_DEVICE_MEMBER bool timed_wait(arrival_token arrival, uint32_t)
    {
        return __mbarrier_test_wait(&state_, arrival.token);
    }
    GT_SIM_DEVICE_MEMBER bool timed_wait_parity(bool parity, uint32_t)
    {
        return __mbarrier_test_wait_parity(&state_, parity);
    }
    GT_SIM_DEVICE_MEMBER bool try_wait(arrival_token arrival, uint32_t nanoseconds)
    {
        return timed_wait(arrival, nanoseconds);
    }
    GT_SIM_DEVICE_MEMBER bool try_wait_parity(bool parity, uint32_t nanoseconds)
    {
        return timed_wait_parity(parity, nanoseconds);
    }
    GT_SIM_DEVICE_MEMBER void wait(arrival_token arrival)
    {
        while (!timed_wait(arrival, 0))
            continue;
    }
    GT_SIM_DEVICE_MEMBER void arrive_and_wait() { wait(arrive()); }
    static constexpr uint32_t max() { return (1U << 20) - 1; }

    friend __device__ void init(awbarrier *barrier, uint32_t count)
    {
        __mbarrier_init(&barrier->state_, count);
    }
    friend __device__ void inval(awbarrier *barrier) { __mbarrier_inval(&barrier->state_); }

private:
    __mbarrier_t state_;
};

__device__ void init(awbarrier *barrier, uint32_t count);
__device__ void inval(awbarrier *barrier);

} // namespace experimental
} // namespace nvcuda

#endif
