// A bitonic sort of any number of keys. Each merge starts by comparing the two halves back to
// front, so every step puts the smaller key first, and keys past the end need not exist.

constexpr int kSortTile = 128;

// Orders key `own` and the one whose index differs from it by the bits of `mask`.
__device__ inline void order_pair(int n, int *keys, int own, int mask)
{
    const int other = own ^ mask;
    if (own < other && other < n && keys[own] > keys[other]) {
        const int larger = keys[own];
        keys[own] = keys[other];
        keys[other] = larger;
    }
}

// The step that follows `mask` in a merge; 0 after the last. A merge of `size` starts at size - 1.
__host__ __device__ inline int next_mask(int mask, int size)
{
    return mask == size - 1 ? size / 4 : mask / 2;
}

// All the merges that fit in a tile are done in shared memory.
__global__ void sort_tiles(int n, int *keys)
{
    __shared__ int tile[kSortTile];
    const int start = blockIdx.x * kSortTile, own = threadIdx.x;
    const int count = min(n - start, kSortTile);
    if (own < count)
        tile[own] = keys[start + own];
    __syncthreads(); // the tile is loaded
    for (int size = 2; size <= kSortTile; size *= 2) {
        for (int mask = size - 1; mask > 0; mask = next_mask(mask, size)) {
            order_pair(count, tile, own, mask);
            __syncthreads(); // the step is complete
        }
    }
    if (own < count)
        keys[start + own] = tile[own];
}

__global__ void merge_step(int n, int *keys, int mask)
{
    order_pair(n, keys, blockIdx.x * kSortTile + threadIdx.x, mask);
}

// In ascending order. `n` is at least 1.
cudaError_t bitonic_sort(int n, int *keys)
{
    const int tiles = (n + kSortTile - 1) / kSortTile;
    sort_tiles<<<tiles, kSortTile>>>(n, keys);
    for (int size = 2 * kSortTile; size / 2 < n; size *= 2) {
        for (int mask = size - 1; mask > 0; mask = next_mask(mask, size))
            merge_step<<<tiles, kSortTile>>>(n, keys, mask);
    }
    return cudaGetLastError();
}
