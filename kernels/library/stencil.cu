#ifndef RADIUS
#define RADIUS 1
#endif

constexpr int kStencilTile = 16;
constexpr int kSide = 2 * RADIUS + 1;

__constant__ float weights[kSide][kSide];

// Each pixel becomes the weighted sum of the square around it. Beyond an edge, the image repeats
// the pixel at that edge. A block is kStencilTile threads each way.
__global__ void stencil(int width, int height, const float *__restrict__ in,
                        float *__restrict__ out)
{
    constexpr int kSpan = kStencilTile + 2 * RADIUS;
    __shared__ float tile[kSpan][kSpan];
    const int left = blockIdx.x * kStencilTile, top = blockIdx.y * kStencilTile;

    for (int y = threadIdx.y; y < kSpan; y += kStencilTile) {
        for (int x = threadIdx.x; x < kSpan; x += kStencilTile) {
            const int row = min(max(top + y - RADIUS, 0), height - 1);
            const int column = min(max(left + x - RADIUS, 0), width - 1);
            tile[y][x] = in[row * width + column];
        }
    }
    __syncthreads();

    const int row = top + threadIdx.y, column = left + threadIdx.x;
    if (row >= height || column >= width)
        return;
    float sum = 0;
    for (int y = 0; y < kSide; y++) {
        for (int x = 0; x < kSide; x++)
            sum += weights[y][x] * tile[threadIdx.y + y][threadIdx.x + x];
    }
    out[row * width + column] = sum;
}
