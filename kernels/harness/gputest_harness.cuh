// The typed face of gputest_harness.h, for the program that gputest generates from a kernel suite.
// nvcc and gputest-nvcc compile the same text.
//
// A case can be left by longjmp, so nothing here may have a destructor.
#pragma once

#include "gputest_harness.h"

#include <cmath>
#include <cuda_runtime.h>
#include <type_traits>

namespace gt_harness
{

// The type in which expressions see a value: floats as double, signed integers as 64 bits.
template <class T>
using Wide = typename std::conditional<
    std::is_floating_point<T>::value, double,
    typename std::conditional<std::is_integral<T>::value && std::is_signed<T>::value, long long,
                              T>::type>::type;

template <class T>
Wide<T> widen(const T &value)
{
    return value;
}

template <class T>
class Buffer
{
    static_assert(std::is_arithmetic<T>::value && sizeof(T) <= 8,
                  "the type of a buffer must be an integer type, float or double");
    static constexpr bool is_float = std::is_floating_point<T>::value;
    using Seen = typename std::conditional<is_float, double, T>::type;

public:
    Buffer(gt_harness_case *current, const char *name, long long count, bool is_scratch)
        : current_(current),
          buffer_(gt_harness_add_buffer(current, name,
                                        is_float                   ? GT_HARNESS_FLOAT
                                        : std::is_signed<T>::value ? GT_HARNESS_SIGNED
                                                                   : GT_HARNESS_UNSIGNED,
                                        sizeof(T), count))
    {
        buffer_->is_scratch = is_scratch;
    }

    // An element as it was before the launch.
    Seen operator[](long long index) const
    {
        if (index < 0 || index >= count())
            gt_harness_bad_index(current_, buffer_, index);
        return elements()[index];
    }

    void fill_random() const
    {
        gt_harness_fill_random(current_, buffer_);
        for (long long i = 0; std::is_same<T, bool>::value && i < count(); i++)
            static_cast<unsigned char *>(buffer_->before)[i] &= 1;
    }

    template <class Rule>
    void fill(Rule rule) const
    {
        buffer_->is_filled = true;
        for (long long i = 0; i < count(); i++)
            elements()[i] = static_cast<T>(rule(i));
    }

    template <class Rule>
    void expect(Rule rule) const
    {
        gt_harness_add_expected(current_, buffer_);
        for (long long i = 0; i < count(); i++)
            static_cast<Seen *>(buffer_->expected)[i] = static_cast<Seen>(rule(i));
    }

    T *device() const { return static_cast<T *>(buffer_->device); }

private:
    long long count() const { return static_cast<long long>(buffer_->count); }
    T *elements() const { return static_cast<T *>(buffer_->before); }

    gt_harness_case *current_;
    gt_harness_buffer *buffer_;
};

template <class Term>
auto sum(long long count, Term term) -> decltype(widen(term(0)) + 0LL)
{
    decltype(widen(term(0)) + 0LL) total = 0;
    for (long long j = 0; j < count; j++)
        total += term(j);
    return total;
}

// 0 of no terms. A NaN among them is the result.
template <class Term>
auto extreme(bool largest, long long count, Term term) -> decltype(widen(term(0)))
{
    decltype(widen(term(0))) best = 0;
    for (long long j = 0; j < count; j++) {
        const auto value = widen(term(j));
        if (j == 0 || std::isnan(static_cast<double>(value)) ||
            (largest ? value > best : value < best))
            best = value;
    }
    return best;
}

inline int run(gt_harness_tolerance tolerance, void (*run_case)(gt_harness_case *))
{
    static const gt_harness_runtime runtime = {
        [](void **device, size_t bytes) -> int { return cudaMalloc(device, bytes); },
        [](void *device) -> int { return cudaFree(device); },
        [](void *device, const void *host, size_t bytes) -> int {
            return cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
        },
        [](void *host, const void *device, size_t bytes) -> int {
            return cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
        },
        []() -> int { return cudaGetLastError(); },
        []() -> int { return cudaDeviceSynchronize(); },
        [](int status) { return cudaGetErrorString(static_cast<cudaError_t>(status)); },
    };
    return gt_harness_main(&runtime, tolerance, run_case);
}

} // namespace gt_harness

#undef SUM
#undef MAX
#undef MIN
#define SUM(j, n, ...) gt_harness::sum((n), [&](long long j) { return (__VA_ARGS__); })
#define MAX(j, n, ...) gt_harness::extreme(true, (n), [&](long long j) { return (__VA_ARGS__); })
#define MIN(j, n, ...) gt_harness::extreme(false, (n), [&](long long j) { return (__VA_ARGS__); })
