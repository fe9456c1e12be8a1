// In row-major order.
struct Matrix {
    int rows, columns;
    float *elements;
};

// 0 outside the matrix, which pads the tiles at its edges.
__device__ inline float element_of(const Matrix &m, int row, int column)
{
    return row < m.rows && column < m.columns ? m.elements[row * m.columns + column] : 0;
}

// c = a b. A block is kTile by kTile threads, and computes as many elements of c.
template <int kTile>
__global__ void matmul(Matrix a, Matrix b, Matrix c)
{
    __shared__ float of_a[kTile][kTile], of_b[kTile][kTile];
    const int x = threadIdx.x, y = threadIdx.y;
    const int row = blockIdx.y * kTile + y, column = blockIdx.x * kTile + x;

    float sum = 0;
    for (int start = 0; start < a.columns; start += kTile) {
        of_a[y][x] = element_of(a, row, start + x);
        of_b[y][x] = element_of(b, start + y, column);
        __syncthreads(); // both tiles are loaded
        for (int k = 0; k < kTile; k++)
            sum += of_a[y][k] * of_b[k][x];
        __syncthreads(); // and have been used
    }
    if (row < c.rows && column < c.columns)
        c.elements[row * c.columns + column] = sum;
}
