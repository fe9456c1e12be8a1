# --sanitize, against a stand-in that replays what compute-sanitizer printed on an H100, and against
# the real tool as far as it runs without a GPU.
x-test: &test {devices: cpu, hide: [nvcc, compute-sanitizer], timeout: 3m, tags: [gpus, sanitize]}

targets:
  sanitizer-findings-fail-just-their-cases:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project sanitize; toolchain sim-nvcc sanitizer; driver 90
      exits 0 run
      exits 1 run --sanitize
      case_is 'suite/core/step[0]' cuda:0 passed; case_is 'suite/core/step[2]' cuda:0 passed
      case_is 'suite/core/step[1]' cuda:0 failed global-oob
      case_has 'suite/core/step[1]' cuda:0 line 24
      case_is 'suite/core/step[3]' cuda:0 failed uninit-read
      case_is 'suite/core/step[4]' cuda:0 passed
      case_has 'suite/core/step[4]' cuda:0 'findings[0].cause' leak
      case_is racy cuda:0 failed shared-race; case_is racy cpu passed; case_is clean cuda:0 passed
      results '[.cases[] | select(.target == "suite")] | length == 5'
      junit_is_sound; rerun_exits 1
      seq -f 'step(%g);' 20 >row_mean_variance.cu
      exits 1 run --sanitize racy 'suite/core/step[1]'; exits 0 accept; says "now has 1 finding."
      says "global-oob, which cannot be accepted"; grep -q 'device: cuda' gputest-accepted.yaml
      exits 0 run --sanitize racy; says "1 seen"; case_has racy cuda:0 'accepted[0].cause' shared-race
      exits 0 run racy; says "1 that this run could not judge"

  what-was-not-sanitized-does-not-pass:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project sanitize; toolchain sim-nvcc; driver 90
      exits 1 run clean --sanitize; case_is clean cuda:0 error command-missing
      toolchain sanitizer
      STAND_IN_SANITIZER_DIES=1 exits 1 run clean --sanitize
      case_is clean/compute-sanitizer cuda:0 error not-run; case_is clean cuda:0 skipped not-run
      CUDA_VISIBLE_DEVICES='' exits 3 run clean --sanitize
      exits 0 run clean --sanitize

  a-case-must-run-to-its-end-under-the-sanitizer:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project sanitize; toolchain sim-nvcc sanitizer; driver 90; mv unfinished.yaml gputest.yaml
      exits 1 run --sanitize
      case_is check/core/slow cuda:0 passed; case_is check/core/last cuda:0 passed
      case_is check/core/hangs cuda:0 failed timeout; case_is check/core/exits cuda:0 failed crash
      case_is status cuda:0 failed assertion; case_has status cuda:0 message "under compute-sanitizer's memcheck"
      case_is tap/second cuda:0 skipped not-run; case_is tap/compute-sanitizer cuda:0 error not-run
      case_is unprinted cuda:0 skipped not-run; case_has unprinted/compute-sanitizer cuda:0 message "did not print"
      case_is at-exit/compute-sanitizer cuda:0 error not-run; case_is launch cuda:0 passed
      STAND_IN_SANITIZER_IS_BLIND=1 exits 1 run launch --sanitize; says "saw no CUDA call"
      # Another injection library leaves the first run's launches uncounted.
      export CUDA_INJECTION64_PATH=other.so
      STAND_IN_SANITIZER_CANNOT_START=1 exits 1 run status --sanitize; says "crashed or never started"

  the-real-sanitizer-takes-our-options-and-does-not-fail-a-case-without-kernels:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      tool=$(tools/scripts/compute-sanitizer.sh) || skip "compute-sanitizer could not be installed"
      project sanitize; toolchain sim-nvcc; driver 90; PATH=${tool%/*}:$PATH
      exits 0 run clean --sanitize; case_is clean cuda:0 passed
