// Times a kernel against a plain loop that computes the same result, in CPU time. It prints their
// ratio, or with BENCH_SECONDS set, the two times.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <cuda_runtime.h>
#include <string>
#include <vector>

// The same values on the host and on the device.
template <class T>
struct mirror {
    int count;
    T *host, *device;

    template <class Value>
    mirror(int count, Value value_at) : count(count), host(new T[count])
    {
        for (int i = 0; i < count; i++)
            host[i] = T(value_at(i));
        cudaMalloc(&device, count * sizeof(T));
        cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
    }
    explicit mirror(int count) : mirror(count, [](int) { return 0; }) {}
    mirror(const mirror &) = delete;
    mirror &operator=(const mirror &) = delete;
    ~mirror()
    {
        cudaFree(device);
        delete[] host;
    }

    bool agrees() const
    {
        std::vector<T> got(count);
        bool same = cudaMemcpy(got.data(), device, count * sizeof(T), cudaMemcpyDeviceToHost) ==
                    cudaSuccess;
        for (int i = 0; i < count; i++)
            same = same && fabs(double(got[i]) - double(host[i])) <= 1e-5 * fabs(double(host[i]));
        return same;
    }
};

static std::vector<std::string> chosen; // the races to run; empty for all

template <class Work>
static double seconds(Work work)
{
    std::clock_t start = std::clock();
    work();
    return double(std::clock() - start) / CLOCKS_PER_SEC;
}

// Alternates the two for BENCH_ROUNDS rounds, and keeps the best time of each.
template <class T, class Kernel, class Loop>
static bool race(const char *name, const mirror<T> &result, Kernel kernel, Loop loop)
{
    if (!chosen.empty() && !std::count(chosen.begin(), chosen.end(), name))
        return true;
    const char *rounds = getenv("BENCH_ROUNDS");
    double kernel_best = 1e30, loop_best = 1e30;
    for (long round = rounds ? strtol(rounds, nullptr, 10) : 7; round > 0; round--) {
        kernel_best = std::min(kernel_best, seconds([&] {
                                   kernel();
                                   cudaDeviceSynchronize();
                               }));
        loop_best = std::min(loop_best, seconds(loop));
    }
    bool same = result.agrees();
    if (getenv("BENCH_SECONDS"))
        printf("%s %.6f %.6f\n", name, kernel_best, loop_best);
    else
        printf("%s %.2f%s\n", name, kernel_best / loop_best, same ? "" : " WRONG");
    return same;
}
