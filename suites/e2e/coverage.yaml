# Coverage and its gate.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: coverage}

targets:
  coverage-is-exact-and-merged:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project coverage
      exits 0 run; results '.coverage.gate == "passed"'
      equal "$(hits kernels.cu 'five threads' sim) $(hits kernels.cu 'no thread') $(hits kernels.cu 'no launch')" "10 0 0"
      equal "$(hits pick.c '/* wide') $(hits pick.c '/* narrow' cpu) $(hits pick.c EXCL)" "1 1 "
      equal "$(hits main.c return) $(hits pick.c '/* wide' sim)" " "
      grep -q 'threadIdx.x &lt; 5' "$reports/coverage/sim/source-kernels.cu.html"
      grep -q 'href="sim/index.html"' "$reports/coverage/index.html"

  coverage-is-never-stale:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project coverage
      EXTRA=1 exits 0 run --device cpu; equal "$(hits pick.c '/* extra')" 1
      exits 0 run --device cpu; equal "$(hits pick.c '/* extra')" 0
      exits 0 run --no-coverage; [ ! -e "$reports/coverage" ] || fail "the old report is still there"
      results '.coverage | .lines == null and .gate == "not-judged"'

  the-gate-is-judged-only-when-it-means-something:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project coverage
      sed -i 's/min: 50/min: 99/' gputest.yaml
      exits 1 run; results '.coverage.gate == "failed"'; says "coverage is below the minimum"
      exits 0 run wide; results '.coverage.gate == "not-judged"'
      sed -i 's/exclude: main.c/exclude: "**"/' gputest.yaml
      exits 1 run; says "no line was measured"
      echo 'not C' >>pick.c
      exits 1 run; results '.coverage.gate == "not-judged"'

  a-gate-without-gcovr-is-not-green:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project coverage
      mkdir bin && printf '#!/bin/sh\nexit 64\n' >bin/gcovr && chmod +x bin/gcovr
      PATH=$PWD/bin:$PATH
      exits 3 run; says "not measured: gcovr exited with status 64"

  unrun-sources-are-named:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project coverage
      sed -i 's/sources: kernels.cu/&, devices: cuda/' gputest.yaml
      exits 0 run; results '.coverage.unmeasured == ["kernels.cu"]'; says "without kernels.cu"

  clang-is-covered-too:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      command -v clang++ >/dev/null || skip "clang is not installed"
      project coverage
      CC=clang exits 0 run
      equal "$(hits kernels.cu 'five threads') $(hits kernels.cu 'no launch') $(hits pick.c '/* wide')" "10 0 1"

  a-foreign-coverage-folder-is-kept:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project coverage
      mkdir coverage && touch coverage/precious
      exits 2 run wide --reports .; says "holds files that gputest did not write"
      exits 0 run wide --reports . --no-coverage
      [ -e coverage/precious ] || fail "the user's file is gone"

  a-later-use-of-a-parameter-does-not-cover-its-first:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      cat >k.cu <<'END'
      __global__ void k(int *x, int *y)
      {
          if (threadIdx.x > 99) {
              x[0] = 1; // never
              y[0] = 1; // nor this
          }
          x[threadIdx.x] = 2;
          y[threadIdx.x] = 3; // always
      }
      int main()
      {
          int *p;
          cudaMalloc(&p, 64);
          k<<<1, 8>>>(p, p + 8);
          return cudaFree(p);
      }
      END
      for checks in true false; do
        echo "targets: {k: {sources: k.cu, devices: sim, sim: {checks: $checks}}}" >gputest.yaml
        exits 0 run
        equal "$(hits k.cu '// never') $(hits k.cu '// nor this') $(hits k.cu '// always')" "0 0 8"
      done
