// Combines one value from each thread of a block.
#pragma once

constexpr int kWarp = 32;

struct Add {
    template <class T>
    __device__ T operator()(T a, T b) const
    {
        return a + b;
    }
};

struct Larger {
    __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

template <class T, class Combine>
__device__ T warp_reduce(T value, Combine combine)
{
    for (int distance = kWarp / 2; distance > 0; distance /= 2)
        value = combine(value, __shfl_xor_sync(0xffffffff, value, distance));
    return value;
}

// Every thread must call this, and every thread gets the result. The block is one-dimensional, and
// a whole number of warps.
template <class T, class Combine>
__device__ T block_reduce(T value, T identity, Combine combine)
{
    __shared__ T of_warp[kWarp];
    const unsigned lane = threadIdx.x % kWarp, warps = blockDim.x / kWarp;
    value = warp_reduce(value, combine);
    if (lane == 0)
        of_warp[threadIdx.x / kWarp] = value;
    __syncthreads(); // each warp's value is there
    value = lane < warps ? of_warp[lane] : identity;
    __syncthreads(); // and has been read, before another call writes over it
    return warp_reduce(value, combine);
}
