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

      echo 'raise ImportError("libcuda.so.1: cannot open shared object file: No such file or directory")' >../site/cupy.py
      exits 3 run --device cpu,sim; says "cupy cannot be imported"; says "neither cpu nor sim"; never_says "install the driver"

  triton-kernels-run-with-checks-and-coverage:
    <<: *test
    tags: wheels
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project triton; export HOME="$GPUTEST_TMP/home"; mkdir "$HOME"
      exits 0 init; exits 1 run
      results '[.cases[] | select(.device == "sim" and (.name | test("planted") | not)) |
        [.status, .findings]] | length == 15 and unique == [["passed", []]]'
      planted() {
        case_is "project/test_planted.py::$1" sim failed "$2"
        case_has "project/test_planted.py::$1" sim message "$3"
      }
      planted test_missing_mask global-oob "$(line_of test_planted.py '# global-oob') | value = tl.load"
      planted test_race_between_programs global-race "# global-race between programs"
      planted test_race_within_a_program global-race "# global-race within a program"
      planted test_unwritten_input uninit-read "$(line_of test_planted.py '# uninit-read') | value = tl.load"
      planted test_one_wrong_configuration autotune-hazard "may choose BLOCK=128"
      planted test_tuned_in_place autotune-hazard "each run changes 'x' again"
      case_has project/test_planted.py::test_no_other sim 'findings[].message' "value = tl.load(x + i, mask=i < n)"
      results '.coverage.unmeasured == ["not_imported.py"]'
      equal "$(hits kernels.py 'value = -value') $(hits kernels.py 'value += 1') $(hits kernels.py 'x, 42')" "0 0 0"
      equal "$(hits kernels.py 'left = tl.load')" "$((4 * 128))"
      [ ! -e "$HOME/.triton" ] || fail "the cache of the user was written to"

      compiled() { find .gputest -name '*.ptx' -printf '%p %T@\n' | sort; }
      before=$(compiled); [ -n "$before" ] || fail "Triton's cache is not in .gputest"
      exits 1 run --failed; equal "$(compiled)" "$before"
      planted test_one_wrong_configuration autotune-hazard "may choose BLOCK=128"

      echo '    sim: {arch: sm_80}' >>gputest.yaml
      exits 0 run --no-coverage --device sim project/test_correct.py::test_dot
