# yaml-language-server: $schema=../../docs/gputest.schema.json
# The built-in suites. `gputest selftest` runs them, and each shows a part of docs/reference/kernel-suites.md.
version: 1

kernels:
  # The sizes at which kernels break, and an expected value that is one expression.
  saxpy:
    source: ../../kernels/library/saxpy.cu
    sweep: {n: [edges, 65537], threads: [32, 256]}
    grid: min((n + threads - 1) / threads, 64)
    block: threads
    args:
      n: {type: int, value: n}
      a: {type: float, value: 2.5}
      x: {type: float, count: n, fill: random}
      y: {type: float, count: n, fill: random, expect: "a * x[i] + y[i]"}

  # NaNs, infinities, denormals and both zeros among the inputs.
  saxpy-specials:
    source: ../../kernels/library/saxpy.cu
    kernel: saxpy
    grid: 4
    block: 64
    args:
      n: {type: int, value: 1000}
      a: {type: float, value: 2}
      x: {type: float, count: n, fill: special}
      y: {type: float, count: n, fill: special, expect: "a * x[i] + y[i]"}
    tolerance: {ulp: 1, signed_zeros: true}

  # A sweep over types, and SUM.
  reduction:
    source: ../../kernels/library/reduction.cu
    kernel: reduce_sum<T>
    sweep: {T: [int, float, double], n: [1, 31, 33, 255, 257, 1000, 4097], threads: [32, 96, 256]}
    exclude: {T: double, threads: 96}
    min_arch: sm_60
    grid: min((n + threads - 1) / threads, 8)
    block: threads
    args:
      n: {type: int, value: n}
      x: {type: T, count: n, fill: {random: [1, 9]}}
      total: {type: T, count: 1, fill: zeros, expect: "SUM(j, n, x[j])"}

  # Several launches through a host function, scratch memory, and a call of a C reference.
  scan:
    source: ../../kernels/library/scan.cu
    launcher: inclusive_scan
    sweep: {n: [edges, 10000]}
    args:
      n: {type: int, value: n}
      x: {type: int, count: n, fill: {random: [-100, 100]}}
      y: {type: int, count: n}
      totals: {type: int, count: (n + kScanTile - 1) / kScanTile, scratch: true}
    reference: {source: reference.c, call: "scan_on_host(x, y, n)"}

  # Dynamic shared memory, and a sum of conditions.
  histogram:
    source: ../../kernels/library/histogram.cu
    sweep: {n: [1, 127, 129, 3000], bins: [1, 10, 256]}
    grid: min((n + 127) / 128, 4)
    block: 128
    shared: bins * sizeof(unsigned)
    args:
      n: {type: int, value: n}
      bytes: {type: uint8, count: n, fill: {random: [0, 255]}}
      bins: {type: int, value: bins}
      counts: {type: unsigned, count: bins, fill: zeros, expect: "SUM(j, n, bytes[j] * bins / 256 == i)"}

  # A launch in two dimensions, and a vector type.
  transpose:
    source: ../../kernels/library/transpose.cu
    kernel: transpose<T>
    sweep: {T: [float, uchar4], rows: [1, 31, 32, 70], columns: [1, 33, 64]}
    grid: [(columns + 31) / 32, (rows + 31) / 32]
    block: [32, 8]
    args:
      rows: {type: int, value: rows}
      columns: {type: int, value: columns}
      in: {type: T, count: rows * columns, fill: random}
      out: {type: T, count: rows * columns, expect: "in[i % rows * columns + i / rows]"}
    tolerance: exact

  # A swept template argument, and structs that hold buffers.
  matmul:
    source: ../../kernels/library/matmul.cu
    kernel: matmul<TILE>
    sweep: {TILE: [8, 16], m: [1, 17, 32], n: [1, 33], k: [1, 15, 16, 50]}
    grid: [(n + TILE - 1) / TILE, (m + TILE - 1) / TILE]
    block: [TILE, TILE]
    args:
      a:
        type: Matrix
        fields: {rows: m, columns: k, elements: {type: float, count: m * k, fill: random}}
      b:
        type: Matrix
        fields: {rows: k, columns: n, elements: {type: float, count: k * n, fill: random}}
      c:
        type: Matrix
        fields:
          rows: m
          columns: n
          elements:
            type: float
            count: m * n
            expect: SUM(j, k, a.elements[i / n * k + j] * b.elements[j * n + i % n])

  # A swept define, and __constant__ data.
  stencil:
    source: ../../kernels/library/stencil.cu
    sweep: {width: [1, 16, 17, 40], height: [1, 15, 33]}
    defines: {RADIUS: [1, 2]}
    grid: [(width + 15) / 16, (height + 15) / 16]
    block: [16, 16]
    constants:
      weights: {type: float, fill: random}
    args:
      width: {type: int, value: width}
      height: {type: int, value: height}
      in: {type: float, count: width * height, fill: random}
      out:
        type: float
        count: width * height
        expect: |
          SUM(y, kSide, SUM(x, kSide, weights[y * kSide + x] *
              in[min(max(i / width + y - RADIUS, 0), height - 1) * width +
                 min(max(i % width + x - RADIUS, 0), width - 1)]))

  # Buffers that the kernel never sees hold what every element of a row shares. Inputs around 100
  # overflow a float's exponential unless the largest is taken off.
  softmax:
    source: ../../kernels/library/softmax.cu
    sweep: {columns: [1, 31, 33, 129, 1000], threads: [32, 128], center: [-200, 0, 100]}
    grid: rows
    block: threads
    buffers:
      rows: {type: int, value: 3}
      peak: {type: double, count: rows, fill: "MAX(j, columns, x[i * columns + j])"}
      total: {type: double, count: rows, fill: "SUM(j, columns, exp(x[i * columns + j] - peak[i]))"}
    args:
      columns: {type: int, value: columns}
      x: {type: float, count: rows * columns, fill: {random: [center - 4, center + 4]}}
      y: {type: float, count: rows * columns, expect: "exp(x[i] - peak[i / columns]) / total[i / columns]"}

  # The 16-bit floats, with a tolerance for one type and the defaults for the others.
  layer-norm:
    source: ../../kernels/library/layer_norm.cu
    kernel: layer_norm<T>
    sweep: {T: [float, half, bfloat16], columns: [1, 31, 33, 129, 1000], threads: [32, 128]}
    grid: rows
    block: threads
    buffers:
      rows: {type: int, value: 3}
      mean: {type: double, count: rows, fill: "SUM(j, columns, x[i * columns + j]) / columns"}
      variance: {type: double, count: rows, fill: "SUM(j, columns, pow(x[i * columns + j] - mean[i], 2)) / columns"}
    args:
      columns: {type: int, value: columns}
      epsilon: {type: float, value: 1e-3}
      x: {type: T, count: rows * columns, fill: {random: [1, 3]}}
      gamma: {type: T, count: columns, fill: random}
      beta: {type: T, count: columns, fill: random}
      y:
        type: T
        count: rows * columns
        expect: |
          (x[i] - mean[i / columns]) / sqrt(variance[i / columns] + epsilon) * gamma[i % columns]
            + beta[i % columns]
    tolerance:
      float: {rtol: 1e-5, atol: 1e-5}

  # Work in place, against a C function with the launcher's parameters.
  sort:
    source: ../../kernels/library/sort.cu
    launcher: bitonic_sort
    sweep: {n: edges(1025), spread: [3, 2147483647]}
    args:
      n: {type: int, value: n}
      keys: {type: int, count: n, fill: {random: [-spread, spread]}}
    reference: {source: reference.c, function: sort_on_host}
