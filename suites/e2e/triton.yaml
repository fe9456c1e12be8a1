# Triton's kernels on sim, and what Numba and CuPy get instead.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: triton}

targets:
  numba-and-cupy-are-skipped-with-the-reason:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project numba-and-cupy; mv site ..; export PYTHONPATH="$GPUTEST_TMP/site"
      # Debian installs pytest for its own Python, which need not be the first on PATH.
      mkdir ../bin; ln -s /usr/bin/python3 ../bin; PATH=$PWD/../bin:$PATH
      exits 0 init; says "Numba's own simulator, which has none of gputest's checks"
      exits 1 run --device cpu,sim; never_says "install the driver"; never_says "upgrade the driver"
      case_is project/tests/test_numba.py::test_kernel sim skipped sim-unsupported
      case_has project/tests/test_numba.py::test_kernel sim message libNVVM
      case_is project/tests/test_cupy.py sim skipped sim-unsupported
      case_has project/tests/test_cupy.py sim message NVRTC
      case_has project/tests/test_cupy.py cpu hint "leave cpu out"
      case_is project/tests/test_numba.py::test_host sim passed
      case_is numba-simulator/tests/test_numba.py::test_kernel cpu passed
