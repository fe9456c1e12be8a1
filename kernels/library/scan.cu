// An inclusive prefix sum in three launches: within each tile, over the tiles' totals, and then
// those added back.

constexpr int kScanTile = 64;

// The sum of `value` over this thread and those before it. `sums` is left holding each thread's.
__device__ int scan_block(int value, int *sums)
{
    const int own = threadIdx.x;
    sums[own] = value;
    for (int distance = 1; distance < kScanTile; distance *= 2) {
        __syncthreads(); // the last round is written
        value += own >= distance ? sums[own - distance] : 0;
        __syncthreads(); // and has been read
        sums[own] = value;
    }
    return value;
}

__global__ void scan_tiles(int n, const int *x, int *y, int *totals)
{
    __shared__ int sums[kScanTile];
    const int i = blockIdx.x * kScanTile + threadIdx.x;
    const int sum = scan_block(i < n ? x[i] : 0, sums);
    if (i < n)
        y[i] = sum;
    if (threadIdx.x == kScanTile - 1)
        totals[blockIdx.x] = sum;
}

// One block walks all the totals, and carries the sum from each tile of them to the next.
__global__ void scan_totals(int tiles, int *totals)
{
    __shared__ int sums[kScanTile];
    int carry = 0;
    for (int start = 0; start < tiles; start += kScanTile) {
        const int i = start + threadIdx.x;
        const int sum = scan_block(i < tiles ? totals[i] : 0, sums);
        if (i < tiles)
            totals[i] = carry + sum;
        __syncthreads(); // the tile's total is written
        carry += sums[kScanTile - 1];
        __syncthreads(); // and has been read
    }
}

__global__ void add_totals(int n, const int *totals, int *y)
{
    const int i = blockIdx.x * kScanTile + threadIdx.x;
    if (blockIdx.x > 0 && i < n)
        y[i] += totals[blockIdx.x - 1];
}

// `totals` has room for one number for each tile. `n` is at least 1.
cudaError_t inclusive_scan(int n, const int *x, int *y, int *totals)
{
    const int tiles = (n + kScanTile - 1) / kScanTile;
    scan_tiles<<<tiles, kScanTile>>>(n, x, y, totals);
    scan_totals<<<1, kScanTile>>>(tiles, totals);
    add_totals<<<tiles, kScanTile>>>(n, totals, y);
    return cudaGetLastError();
}
