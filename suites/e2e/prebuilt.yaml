# --build-only, and --no-build in a copy.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: machines}

targets:
  a-copy-without-compilers-finds-what-one-run-finds:
    <<: *test
    command: |
      . suites/e2e/prebuilt_steps.sh
      project coverage real; ln -s real ../link; cd ../link
      cp "$repo/fixtures/projects/check/mixed.c" .
      printf '__global__ void racy(float *y)\n{\n    y[0] = threadIdx.x; // here\n}\n' >racy.cu
      cat >gputest.yaml <<'END'
      checks: {gcc: {}}
      x-racy: &racy {source: racy.cu, kernel: racy, grid: 1, block: 2, args: {y: {type: float, count: 1, expect: 0.5}}, tolerance: {atol: 1}}
      targets:
        wide: {sources: [main.c, pick.c], defines: WIDE, devices: cpu, needs: gcc}
        mixed: {framework: check, sources: mixed.c, devices: cpu}
      kernels:
        racy: *racy
        accepted: {<<: *racy, sim: {accept: {cause: global-race, at: "racy.cu:3"}}}
      coverage: {min: 10, exclude: mixed.c}
      END
      repository; commit=$(git rev-parse HEAD)
      exits 0 run --build-only; says "Built 4 targets for cpu, sim. No test ran"
      results 'all(.cases[]; .target == "checks" or .status == "skipped") and .coverage.gate == "not-judged"'
      exits 3 run --build-only --require cuda; says nvcc-missing
      exits 1 run --reports ../whole
      cd ../real; rm -rf .git; travel "a much/longer path"
      bare 1 run --no-build; same_results "$GPUTEST_TMP/whole" "$reports"
      results ".git.commit == \"$commit\" and (.line_counts | length) == 3"
      case_is checks/gcc host passed; case_is accepted sim passed; case_is racy sim failed global-race
      equal "$(field racy sim '"\(.file):\(.line)"')" racy.cu:3; says "y[0] = threadIdx.x;"
      says "gputest run --no-build"
      bare 0 run --no-build --no-coverage wide; [ ! -e "$GPUTEST_TMP/real" ] || fail "it wrote to the old path"

  what-was-built-without-a-gpu-runs-on-one:
    <<: *test
    command: |
      . suites/e2e/prebuilt_steps.sh
      cd "$GPUTEST_TMP"; toolchain sim-nvcc; project coverage
      cat >gputest.yaml <<'END'
      checks: {nvcc: {}}
      targets:
        kernels: {sources: kernels.cu, devices: [cuda, hidden]}
        compiles: {command: nvcc --version, devices: cpu, needs: nvcc}
      END
      exits 0 run --build-only --require cuda:1 --no-coverage; says "Built 1 target for cuda, hidden"
      travel gpu; cd ..; driver "90 90"; cd gpu
      bare 0 run --no-build --require cuda --device cuda,cpu; says "made with --no-coverage"
      case_is kernels cuda:0 passed; case_is kernels cuda:1 passed
      case_is checks/nvcc host passed; case_is compiles cpu skipped nvcc-missing

  a-stale-or-missing-build-is-an-error:
    <<: *test
    command: |
      . suites/e2e/prebuilt_steps.sh
      project; mkdir src; echo 'int main(void) { return STATUS; }' >src/a.c
      echo '#include "b.h"' | cat - src/a.c >b.c; echo '#define STATUS 0' >b.h; echo broken >c.c
      cat >gputest.yaml <<'END'
      checks: {}
      targets:
        a: {sources: src/*.c, defines: STATUS=0, devices: cpu}
        b: {sources: b.c, devices: cpu}
        c: {sources: c.c, devices: cpu}
      coverage: {min: 1}
      END
      refuses() { exits 1 run --no-build "$1"; case_is "$1" cpu error not-built; says "$2"; }
      refuses a "there is no build to run"
      exits 0 run --build-only a; refuses b "not among the targets"
      exits 1 run --build-only; says "c.c:1"
      exits 1 run --no-build; case_is a cpu passed; case_is c cpu error build-failed
      cp -R . ../good; again() { cd ..; rm -r project; cp -R good project; cd project; }
      echo '#define STATUS 1' >b.h; touch -d 2001-01-01 b.h; refuses b "b.h has changed"; exits 0 run --no-build a
      touch src/new.c; refuses a "list of sources"; again
      sed s/STATUS=0/STATUS=1/ gputest.yaml >other.yaml; exits 1 run --no-build --config other.yaml a; says "other YAML"
      mv other.yaml gputest.yaml; refuses b "gputest.yaml has changed"; again
      rm .gputest/build/cpu/a; refuses a "is missing"
      echo >>.gputest/build/cpu/b; refuses b "is not the one"
      sed -i 's/"version":"/&9/' .gputest/build/built.json; refuses a "was built by gputest 9"
      echo '{"vers' >.gputest/build/built.json; refuses a "is damaged"

  coverage-says-what-the-machine-lacks:
    <<: *test
    command: |
      . suites/e2e/prebuilt_steps.sh
      project; mkdir ../compiler; ln -s "$(command -v gcc)" ../compiler/gcc
      echo 'int main(void) { return 0; }' >a.c
      echo '{targets: {a: {sources: a.c, devices: cpu}}, coverage: {min: 50}}' >gputest.yaml
      CC=$GPUTEST_TMP/compiler/gcc exits 0 run --build-only
      travel there; rm -r ../compiler; bare 0 --version; rm ../tools/gcov
      bare 3 run --no-build; says "not measured: gcov is not on PATH"; case_is a cpu passed

  own-builds-run-in-a-copy:
    <<: *test
    command: |
      . suites/e2e/prebuilt_steps.sh
      project own-build; echo 'include: make.yaml' >>gputest.yaml; sed -i 's/, sim: [^}]*//' gputest.yaml
      exits 0 run --build-only; exits 1 run --reports ../whole
      travel there
      bare 1 run --no-build; same_results ../whole "$reports"
      results '[.cases[] | select(.cause == "global-oob") | .file] == ["scale.cu", "scale.cu"]'
      equal "$(hits scale.cu 'in the kernel' | grep -c '^[1-9]')" 1
      sed -i 's/"support":"/&\/absent/' .gputest/build/built.json
      bare 1 run --no-build --device sim; case_is app sim error not-built; says "at the same path"
      echo >>scale.c; bare 1 run --no-build --device cpu
      case_is app cpu error not-built; case_is legacy/N=32 cpu error not-built

  ctest-properties-hold-in-a-copy:
    <<: *test
    command: |
      . suites/e2e/prebuilt_steps.sh
      project cmake; echo 'include: programs.yaml' >>gputest.yaml; sed -i 's/app:/programs:/' programs.yaml
      exits 1 run --build-only --no-coverage; exits 1 run --no-coverage --reports ../whole
      travel there
      bare 1 run --no-build; same_results ../whole "$reports"; case_is app/setting cpu passed
      bare 0 run --no-build --tag fast; results '[.cases[] | select(.target == "app") | .name] == ["passes"]'
