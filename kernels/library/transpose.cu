constexpr int kTransposeTile = 32;

// Goes through a tile in shared memory, so that both the reads and the writes run along rows. A
// block is one tile wide and of any height, and the grid has one for each tile of `in`.
template <class T>
__global__ void transpose(int rows, int columns, const T *__restrict__ in, T *__restrict__ out)
{
    // The extra column puts the elements of a column in different banks.
    __shared__ T tile[kTransposeTile][kTransposeTile + 1];
    const int top = blockIdx.y * kTransposeTile, left = blockIdx.x * kTransposeTile;
    const int x = threadIdx.x;

    for (int y = threadIdx.y; y < kTransposeTile; y += blockDim.y) {
        if (top + y < rows && left + x < columns)
            tile[y][x] = in[(top + y) * columns + left + x];
    }
    __syncthreads();
    for (int y = threadIdx.y; y < kTransposeTile; y += blockDim.y) {
        if (left + y < columns && top + x < rows)
            out[(left + y) * rows + top + x] = tile[x][y];
    }
}
