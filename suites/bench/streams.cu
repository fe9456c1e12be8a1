// LAUNCHES small kernels over 64 streams, with events between them and no wait by the host until
// the end, so that all are in flight at once. Prints the CPU seconds and the peak memory in MiB.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <sys/resource.h>

constexpr int STREAMS = 64, THREADS = 32, SLOTS = 2048;

__global__ void step(const int *table, int *running, int *result)
{
    result[threadIdx.x] = running[threadIdx.x] += table[threadIdx.x];
}

int main(int, char **argv)
{
    cudaStream_t streams[STREAMS];
    cudaEvent_t event;
    int *table, *running, *results;
    cudaMalloc(&table, THREADS * sizeof(int));
    cudaMalloc(&running, STREAMS * THREADS * sizeof(int));
    cudaMalloc(&results, STREAMS * SLOTS * THREADS * sizeof(int));
    cudaMemset(table, 0, THREADS * sizeof(int));
    cudaMemset(running, 0, STREAMS * THREADS * sizeof(int));
    cudaEventCreate(&event);
    for (cudaStream_t &stream : streams)
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaDeviceSynchronize();

    const clock_t start = clock();
    for (int i = 0, launches = atoi(argv[1]); i < launches; i++) {
        const int own = i % STREAMS;
        step<<<1, THREADS, 0, streams[own]>>>(table, running + own * THREADS,
                                              results + i % (STREAMS * SLOTS) * THREADS);
        if (i % 5 == 0) {
            cudaEventRecord(event, streams[own]);
            cudaStreamWaitEvent(streams[(own + 7) % STREAMS], event);
        }
    }
    cudaDeviceSynchronize();
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%.3f %.1f\n", double(clock() - start) / CLOCKS_PER_SEC, usage.ru_maxrss / 1024.0);
    return cudaFree(table) || cudaFree(running) || cudaFree(results) || cudaGetLastError();
}
