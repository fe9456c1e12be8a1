#include "wave.h"

constexpr int kThreads = 128;

__global__ void mix(int n, float gain, const float *a, const float *b, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = gain * a[i] + b[i];
}

// Each block, of a power of two of threads, adds its share to *total.
__global__ void energy(int n, const float *samples, float *total)
{
    extern __shared__ float partial[];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    partial[t] = i < n ? samples[i] * samples[i] : 0.0f;
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (t < half)
            partial[t] += partial[t + half];
        __syncthreads();
    }
    if (t == 0)
        atomicAdd(total, partial[0]);
}

__global__ void histogram(int n, const float *samples, unsigned *counts, int bins)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float place = (samples[i] + 1) / 2 * bins;
    atomicAdd(&counts[static_cast<int>(fminf(fmaxf(place, 0), bins - 1))], 1U);
}

namespace
{

// Device memory: a copy of `host`, or zeros. A failure shows in finish().
template <class T>
class DeviceArray
{
public:
    DeviceArray(const T *host, size_t count) : bytes_(count * sizeof(T))
    {
        cudaMalloc(&data_, bytes_);
        if (host)
            cudaMemcpy(data_, host, bytes_, cudaMemcpyHostToDevice);
        else
            cudaMemset(data_, 0, bytes_);
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray() { cudaFree(data_); }

    T *data() const { return data_; }

    wave_status finish(T *host) const
    {
        cudaMemcpy(host, data_, bytes_, cudaMemcpyDeviceToHost);
        return cudaGetLastError() == cudaSuccess ? WAVE_OK : WAVE_DEVICE_ERROR;
    }

private:
    T *data_ = nullptr;
    size_t bytes_;
};

// At least one, since a launch of no blocks is an error.
unsigned blocks_for(size_t count)
{
    return static_cast<unsigned>(count / kThreads + 1);
}

} // namespace

wave_status wave_mix(float gain, const float *a, const float *b, float *out, size_t count)
{
    DeviceArray<float> first(a, count), second(b, count);
    mix<<<blocks_for(count), kThreads>>>(count, gain, first.data(), second.data(), second.data());
    return second.finish(out);
}

wave_status wave_energy(const float *samples, size_t count, float *energy)
{
    DeviceArray<float> input(samples, count), total(nullptr, 1);
    ::energy<<<blocks_for(count), kThreads, kThreads * sizeof(float)>>>(count, input.data(),
                                                                        total.data());
    return total.finish(energy);
}

wave_status wave_histogram(const float *samples, size_t count, unsigned *counts, int bins)
{
    if (bins < 1)
        return WAVE_BAD_ARGUMENT;
    DeviceArray<float> input(samples, count);
    DeviceArray<unsigned> output(nullptr, bins);
    histogram<<<blocks_for(count), kThreads>>>(count, input.data(), output.data(), bins);
    return output.finish(counts);
}
