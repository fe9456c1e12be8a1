# The built-in kernel suites.
x-test: &test {devices: cpu, hide: nvcc, timeout: 10m, tags: kernels}

targets:
  selftest-passes-from-an-installed-copy:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      built=$(dirname "$(command -v gputest)")/..
      project
      mkdir prefix; cp -R "$built/bin" "$built/lib" prefix
      export PATH="$PWD/prefix/bin:$PATH" XDG_CACHE_HOME="$PWD/cache"
      reports=out
      exits 0 selftest --device sim --reports out
      results '[.cases[] | select(.device == "sim")] | all(.status == "passed" and .findings == [])'
      results '[.cases[] | select(.device == "sim") | .target] | unique == ["histogram", "layer-norm",
        "matmul", "reduction", "saxpy", "saxpy-specials", "scan", "softmax", "sort", "stencil",
        "transpose"]'
      results '.coverage.lines == 100'
