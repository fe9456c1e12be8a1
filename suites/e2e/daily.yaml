# --repeat, --verbose, and tests that start while others are still being built.
x-test: &test {devices: cpu, hide: nvcc, timeout: 2m, tags: daily}

targets:
  repeat-fails-a-case-that-fails-once:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      cat >gputest.yaml <<'END'
      fixtures: {once: {setup: echo >>setups}}
      targets:
        steady: {devices: cpu, fixtures: once, command: echo >>runs}
        broken: {devices: cpu, command: "false"}
        tap:
          devices: cpu
          framework: tap
          command: echo 1..2; echo ok 1 a; echo >>taps; [ $(wc -l <taps) != 2 ] || printf 'not '; echo ok 2 b
      END
      exits 2 run --repeat 3 --retries 1; exits 2 run --repeat 0
      exits 1 run --repeat 3; equal "$(wc -l <runs) $(wc -l <setups)" "3 1"
      results '[.cases[] | select(.device == "cpu") | [.status, .flaky]] ==
        [["passed", null], ["failed", null], ["passed", null], ["failed", true]]'
      says "flaky: it failed in 1 of 3 runs"; says "rerun: gputest run --repeat 3"; junit_is_sound
      exits 1 merge "$reports" --reports merged; grep -q '"flaky": true' merged/results.json

  verbose-shows-commands-and-output-as-it-comes:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; export API_TOKEN="it's-a-secret"
      echo 'int main(void) { return 0; }' >t.c
      cat >gputest.yaml <<'END'
      fixtures: {f: {setup: echo setting up}}
      targets:
        built: {sources: t.c, devices: cpu, fixtures: f, args: $API_TOKEN}
        waits:
          devices: cpu
          command: |
            printf "${API_TOKEN%secret}"; sleep 0.1; printf 'secret is out\n::error::no\n'
            until grep -q 'cpu | ::error' "$PRINTED"; do sleep 0.02; done
      END
      PRINTED=$printed exits 0 run --verbose
      says 'waits on cpu | ${API_TOKEN} is out'; says "setup of f | setting up"; never_says a-secret
      says "built on cpu $ env "; grep -q '^build | .* -c t.c' "$printed" || fail "no compiler's command"

  tests-start-while-others-are-built:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; export STARTED="$GPUTEST_TMP/started"
      # The compiler gets past slow.c only once the test of quick.c has run.
      printf '#!/bin/sh\ncase "$*" in *slow.c*) until [ -e "$STARTED" ]; do sleep 0.02; done ;; esac\nexec cc "$@"\n' >slow-cc
      chmod +x slow-cc; export CC="$PWD/slow-cc"
      echo 'int main(void) { return 0; }' >slow.c
      printf '#include <stdio.h>\nint main(int n, char **v) { return !fopen(v[n - 1], "w"); }\n' >quick.c
      cat >gputest.yaml <<'END'
      fixtures: {f: {setup: echo >>setups}}
      targets:
        slow: {sources: slow.c, devices: cpu}
        quick: {sources: quick.c, devices: cpu, args: $STARTED}
        both: {devices: cpu, command: $GPUTEST_BUILD/slow, fixtures: f}
      END
      exits 0 run -j 2 --no-coverage
      rm "$STARTED"; echo >>slow.c; exits 0 run -j 2 --no-coverage; never_says "quick.c for cpu"
      # A failure stops the build too, and the targets that it leaves unbuilt are not blamed.
      rm "$STARTED"; echo >>slow.c; echo 'int main(void) { return 1; }' >quick.c
      exits 1 run -j 2 --no-coverage --fail-fast; case_is slow cpu skipped not-run

      cat >gputest.yaml <<'END'
      fixtures: {f: {setup: echo >>shared-setups}}
      targets:
        slow: {devices: cpu, fixtures: f, build: 'until [ -e "$STARTED" ]; do sleep 0.02; done', command: "true"}
        quick: {devices: cpu, fixtures: f, build: "true", command: touch "$STARTED"}
      END
      exits 0 run -j 2 --no-coverage; equal "$(wc -l <shared-setups)" 1

  a-selected-run-finds-no-stale-program:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; echo 'int main(void) { return 0; }' >t.c; echo '"$GPUTEST_BUILD/tool"' >hidden.sh
      cat >gputest.yaml <<'END'
      targets:
        tool: {sources: t.c, devices: cpu}
        names: {devices: cpu, command: $GPUTEST_BUILD/tool}
        hides: {devices: cpu, command: sh hidden.sh}
      END
      exits 1 run --no-coverage hides; exits 0 run --no-coverage names
      exits 0 run --no-coverage hides
      echo 'int main(void) { return 1; }' >t.c; exits 1 run --no-coverage hides

  changed-kernels-that-no-test-reaches-are-named-and-counted:
    <<: *test
    tags: [daily, git]
    command: |
      . suites/e2e/git_steps.sh
      project; git init -q .; git config user.name t; git config user.email t@example.com
      printf '__global__ void used(int *p)\n{\n    *p = 1;\n}\nint main()\n{\n    int *p;\n' >a.cu
      printf '    cudaMalloc(&p, 4);\n    used<<<1, 1>>>(p);\n    cudaFree(p);\n}\n' >>a.cu
      printf 'targets: {a: {sources: a.cu, devices: [sim, cuda]}}\ncoverage: {changed_min: 90}\n' >gputest.yaml
      git add .; exits 0 run --staged --hook; results '.coverage.changed.gate == "passed"'; git commit -qm one

      printf '__global__ void stray(int *p)\n{\n    *p = 2;\n}\n' >new.cuh
      exits 1 run --changed; says "Nothing to run"; says "new.cuh:1: no test reached kernel 'stray'"
      exits 0 run --changed --device cpu; never_says stray; rm new.cuh

      printf '#define SET(name, value) \\\n    __global__ void set_##name(int *p) { *p = value; }\n' >set.cuh
      printf '#include "set.cuh"\nSET(one, 1)\n__global__ void cut(int *p)\n{\n    *p = 1;\n    ++*p;\n}\n' >old.cu
      git add .; git commit -qm macros; sed -i 's/= value/+= value/' set.cuh; sed -i '/++/d' old.cu
      exits 1 run --changed; says "old.cu:2: no test reached kernel 'set_one'"; says "kernel 'cut'"
      results '.coverage.changed | [.covered, .total] == [0, 2]'; git checkout -q .

      sed -i 's/p = 1/p = 3/' a.cu
      printf 'template <int N> __global__ void unused(int *p)\n{\n    *p = N;\n}\n' >>a.cu
      exits 1 run --changed; says "a.cu:12: no test reached kernel 'unused'"; never_says "kernel 'used'"
      results '.coverage.changed | [.covered, .total, .gate] == [1, 3, "failed"]'
      for i in 1 2; do exits 0 run --changed --shard "$i/2" --reports ".gputest/shards/$i" --device sim; done
      exits 0 merge .gputest/shards; says "33.3%"; says "kernel 'unused'"; never_says "kernel 'used'"
      exits 0 hook install; git add .
      ! git commit -qm two >"$printed" 2>&1 || fail "the hook let it pass"; says "kernel 'unused'"
