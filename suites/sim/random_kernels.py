"""Usage: random_kernels.py SEED COUNT. Prints a CUDA program of race-free integer kernels that
have no undefined behaviour. It prints a digest of each kernel's results."""

import random
import sys

VARIABLES = ["a", "b", "c", "d"]
SHAPES = ["32", "64", "dim3(16, 6)", "dim3(8, 4, 4)"]

PRELUDE = """\
#include <cstdio>
typedef unsigned long long u64;
struct pair { unsigned short low; unsigned high; };
__device__ unsigned totals[8];
__constant__ unsigned primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
__device__ __noinline__ pair mix(pair p, unsigned x)
{
    if (x & 4)
        p.low += x;
    return {(unsigned short)(p.low ^ p.high), p.high * 33 + x};
}
__device__ __noinline__ unsigned recur(unsigned x, unsigned depth)
{
    return depth ? recur(x * 3 + 1, depth - 1) ^ recur(x >> 1, depth / 2) * 5 : x;
}
__device__ unsigned twice(unsigned x) { return 2 * x; }
__device__ unsigned flip(unsigned x) { return ~x; }
__device__ unsigned (*const choices[2])(unsigned) = {twice, flip};
template <class Kernel> void run(int number, Kernel kernel, dim3 shape)
{
    static unsigned host[1024 + 8], *in, *out;
    for (unsigned i = 0; i < 1024; i++)
        host[i] = (i + number) * 2654435761u >> i % 29;
    cudaMalloc(&in, 4096);
    cudaMalloc(&out, 4096);
    cudaMemcpy(in, host, 4096, cudaMemcpyHostToDevice);
    cudaMemset(out, 0, 4096);
    kernel<<<3, shape>>>(in, out);
    int error = cudaMemcpy(host, out, 4096, cudaMemcpyDeviceToHost) | cudaGetLastError();
    cudaMemcpyFromSymbol(host + 1024, totals, sizeof totals);
    u64 digest = 0;
    for (unsigned word : host)
        digest = digest * 1000003 + word;
    printf("kernel %d: error %d, digest %llx\\n", number, error, digest);
    cudaFree(in);
    cudaFree(out);
}
"""

# Each @ is an expression, and each has the type unsigned.
EXPRESSIONS = [
    "(@ + @)", "(@ - @)", "(@ * @)", "(@ ^ @)", "(@ & @)", "(@ | @)", "(@ << (@ & 31))",
    "(@ >> (@ & 31))", "(unsigned)((int)(@) >> (@ & 31))", "(@ / (@ | 1))", "(@ % (@ | 1))", "(@ / 7)",
    "(unsigned)((int)(@) / (int)(@ % 99 + 1))", "(unsigned)((int)(@) % 10)", "(@ < @ ? @ : @)",
    "(unsigned)((int)(@) <= (int)(@))", "(unsigned)((signed char)@)", "(unsigned)((short)@ * (short)@)",
    "(unsigned)((u64)@ * @ >> 20)", "(unsigned)(((u64)@ << 32 | @) % 1000000007)",
    "(unsigned)((long long)(int)(@) * (int)(@) >> 40)", "min(@, @)", "(unsigned)(max((int)(@), (int)(@)))",
    "(unsigned)(__popc(@))", "(unsigned)(__clz(@))", "__brev(@)", "__umulhi(@, @)",
    "__byte_perm(@, @, @ & 0x7777)", "__funnelshift_l(@, @, @)", "in[@ % 1024]", "in[(t + @ % 2) * 2]",
    "(unsigned)(((const unsigned char *)in)[@ % 4096])", "((const uint4 *)in)[@ % 256].z",
    "own[@ % 6]", "primes[@ % 8]", "mix({(unsigned short)@, @}, @).low * 1u",
    "recur(@, @ % 4)", "choices[@ % 2](@)",
]
# Each $ is a variable, and each # a list of statements.
STATEMENTS = ["$ = @;", "$ += @;", "$ ^= @;", "own[@ % 6] = @;", "atomicAdd(&totals[@ % 4], @);",
              "atomicMax(&totals[4 + @ % 4], @);"]
BRANCHES = ["if (@ & 2) { # } else { # }", "if (@ < @) { # }",
            "for (unsigned i = @ % 5; i; i--) { # if (@ % 4 == 0) continue; $ += i; }",
            "for (unsigned i = 0; i < 4; i++) { if (@ % 5 == 0) break; # }",
            "switch (@ % 7) { case 0: # case 1: # break; case 3: # break; case 4: # default: # }"]
# For where all threads of the block are.
TOGETHER = ["$ += __shfl_xor_sync(~0u, @, 5);", "$ ^= __shfl_up_sync(~0u, @, 3, 8);",
            "$ += __shfl_sync(~0u, @, @ % 32);", "$ += __ballot_sync(~0u, @ & 1);",
            "$ += __syncthreads_count(@ & 1);",
            "tile[t] = @; __syncthreads(); $ += tile[@ % size]; __syncthreads();",
            "tile[t] = 0; __syncthreads(); atomicAdd(&tile[@ % size], @); __syncthreads();"
            " $ += tile[t];",
            "for (unsigned turn = 0; turn < blockIdx.x + 1; turn++) { # __syncthreads(); }"]


def expression(rng: random.Random, depth: int) -> str:
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(VARIABLES * 2 + ["t", f"{rng.getrandbits(rng.choice([3, 32]))}u"])
    return fill(rng, rng.choice(EXPRESSIONS), depth - 1, 0)


def statements(rng: random.Random, nesting: int) -> str:
    kinds = STATEMENTS + (BRANCHES if nesting else [])
    return " ".join(fill(rng, rng.choice(kinds), 2, nesting - 1) for _ in range(rng.randint(1, 2)))


def fill(rng: random.Random, template: str, depth: int, nesting: int) -> str:
    parts = []
    for character in template:
        if character == "@":
            parts.append(expression(rng, depth))
        elif character == "#":
            parts.append(statements(rng, nesting))
        else:
            parts.append(rng.choice(VARIABLES) if character == "$" else character)
    return "".join(parts)


def kernel(rng: random.Random, number: int) -> str:
    body = "\n    ".join(fill(rng, rng.choice(STATEMENTS + BRANCHES + TOGETHER), 2, 1)
                         for _ in range(10))
    return f"""\
__global__ void kernel{number}(const unsigned *in, unsigned *out)
{{
    __shared__ unsigned tile[128];
    unsigned size = blockDim.x * blockDim.y * blockDim.z;
    unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    unsigned a = in[t], b = in[size + t], c = t, d = blockIdx.x, own[6] = {{1, 2, 3}};
    {body}
    out[blockIdx.x * size + t] = ((a * 31 + b) * 31 + c) * 31 + d + own[t % 6];
}}
"""


def main() -> None:
    rng, numbers = random.Random(int(sys.argv[1])), range(int(sys.argv[2]))
    print(PRELUDE + "".join(kernel(rng, number) for number in numbers))
    print("int main()\n{")
    for number in numbers:
        print(f"    run({number}, kernel{number}, {rng.choice(SHAPES)});")
    print("}")


if __name__ == "__main__":
    main()
