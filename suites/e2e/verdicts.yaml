# A failure that was seen is never erased: not by a skip, an exit status, a rename or a selection.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: verdicts}

targets:
  a-skip-does-not-erase-a-failure:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project verdicts
      exits 1 run --no-coverage
      case_is gtest/A.FailsThenStops sim failed assertion
      case_has gtest/A.FailsThenStops sim 'findings[].cause' sim-unsupported
      case_is gtest/A.Stops sim skipped sim-unsupported
      case_is gtest/A.Passes sim passed
      case_is script sim failed assertion
      case_is pattern sim failed assertion
      case_is only-unsupported sim skipped sim-unsupported
      case_is hangs sim failed global-oob; case_has hangs sim 'findings[].cause' timeout

  an-unsupported-header-excuses-only-its-own-file:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      printf '#include <cudnn_frontend.h>\nint f() { return 0; }\n' >a.cu
      echo 'int main(void) { syntax error }' >b.c
      printf 'app: a.o b.o\n\tnvcc -o $@ $^\na.o: a.cu\n\tnvcc -c a.cu\n' >Makefile
      cat >gputest.yaml <<'END'
      targets:
        listed: {sources: [a.cu, b.c], devices: sim}
        made: {build: make -j1, command: ./app, devices: sim}
      END
      exits 1 run --no-coverage
      case_is listed sim error build-failed; case_has listed sim file b.c
      case_is made sim error build-failed; case_has made sim file b.c
      echo 'int main(void) { return 0; }' >b.c
      exits 3 run --no-coverage
      case_is listed sim skipped sim-unsupported; case_is made sim skipped sim-unsupported

  failed-follows-a-renamed-failure:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      cat >gputest.yaml <<'END'
      targets:
        a: {framework: tap, devices: cpu, command: cat a.tap}
        b: {devices: cpu, command: test -f fixed}
      END
      printf '1..2\nok 1 x\nnot ok 2 sum is 41\n' >a.tap
      exits 1 run
      touch fixed; printf '1..2\nok 1 x\nnot ok 2 sum is 43\n' >a.tap
      exits 1 run --failed; case_is 'a/sum is 43' cpu failed assertion
      rm fixed; exits 1 run
      printf '1..2\nok 1 x\nok 2 sum is 43\n' >a.tap
      sed -i 's/^  b:/  c:/' gputest.yaml
      exits 1 run --failed; case_is c cpu failed assertion

  a-selection-does-not-hide-a-failure-that-ran:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'targets: {a: {framework: tap, devices: cpu, command: cat a.tap}}' >gputest.yaml
      printf '1..3\nok 1 x\nnot ok 2 y\nok 3 z\n' >a.tap
      exits 1 run a/x
      results '[.cases[] | select(.target == "a") | .name] == ["x", "y"]'

  xfail-excuses-only-the-causes-that-it-names:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      rule() {
          echo "targets: {ok: {command: 'true', devices: cpu}, t: {command: '$1', devices: cpu,
                cases: [{match: '*', xfail: known$2}]}}" >gputest.yaml
      }
      rule 'kill -SEGV $$' ''; exits 0 run; case_has t cpu message "known (crash)"
      rule 'kill -SEGV $$' ', cause: assertion'; exits 1 run; case_is t cpu failed crash
      rule 'kill -SEGV $$' ', cause: [assertion, crash]'; exits 0 run
      rule 'exit 1' ', cause: assertion'; exits 0 run; case_is t cpu skipped skipped-by-test
      rule 'exit 0' ', cause: assertion'; exits 1 run; says "passed, but is marked xfail"
      rule 'exit 1' ', cause: mismach'; exits 2 run; says "did you mean 'mismatch'"
      echo 'causes: {link-down: {errors: "NVLink ? is down", remedy: call the operator}}' >gputest-rules.yaml
      rule 'echo NVLink 3 is down; false' ', cause: link-down'; exits 0 run; case_has t cpu message "(link-down)"
      rule 'exit 1' ', cause: link-down'; exits 1 run

  repeated-names-are-numbered:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'targets: {t: {framework: tap, devices: cpu, command: cat a.tap}}' >gputest.yaml
      (echo 1..20000; seq 20000 | sed 's/.*/ok & same/') >a.tap
      # Memory that grew by the square of the count would pass this limit many times over.
      [ -n "${SANITIZED:-}" ] || ulimit -v 1000000
      exits 0 run
      results '[.cases[] | select(.target == "t") | .name] | (unique | length) == 20000 and .[-1] == "same#20000"'
