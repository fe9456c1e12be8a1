// CUB's radix sort of a million keys, against std::sort.
#include "race.h"

#include <cub/device/device_radix_sort.cuh>
#include <random>

int main()
{
    const int n = 1000000;
    std::mt19937 random;
    mirror<unsigned> keys(n, [&](int) { return random(); }), sorted(n);
    size_t size = 0;
    void *storage = nullptr;
    cub::DeviceRadixSort::SortKeys(storage, size, keys.device, sorted.device, n);
    cudaMalloc(&storage, size);
    bool ok = race(
        "sort", sorted,
        [&] { cub::DeviceRadixSort::SortKeys(storage, size, keys.device, sorted.device, n); },
        [&] {
            std::copy_n(keys.host, n, sorted.host);
            std::sort(sorted.host, sorted.host + n);
        });
    cudaFree(storage);
    return !ok;
}
