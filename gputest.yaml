# yaml-language-server: $schema=docs/gputest.schema.json
# Tests the library in example/. gputest's own tests are in suites/.
version: 1

targets:
  wave:
    framework: check
    sources: [example/src/wave.c, example/tests/test_wave.c]
    include_dirs: example/include
    cpu: {sources: example/src/wave_cpu.c}
    cuda: {sources: example/src/wave_cuda.cu}

kernels:
  mix:
    source: example/src/wave_cuda.cu
    include_dirs: example/include
    sweep: {n: [1, 31, 33, 1000, 65537], threads: [32, 256]}
    grid: (n + threads - 1) / threads
    block: threads
    args:
      n: {type: int, value: n}
      gain: {type: float, value: 2.5}
      a: {type: float, count: n, fill: random}
      b: {type: float, count: n, fill: random}
      out: {type: float, count: n, expect: "gain * a[i] + b[i]"}

  energy:
    source: example/src/wave_cuda.cu
    include_dirs: example/include
    sweep: {n: [1, 127, 129, 5000], threads: [32, 128]}
    grid: (n + threads - 1) / threads
    block: threads
    shared: threads * sizeof(float)
    args:
      n: {type: int, value: n}
      x: {type: float, count: n, fill: random}
      total: {type: float, count: 1, fill: zeros, expect: "SUM(j, n, x[j] * x[j])"}
    tolerance: {rtol: 1e-5}

coverage: {min: 90, exclude: [example/tests/**, fixtures/**, kernels/**, sim/**, suites/**]}
