# Fixtures, and hiding programs.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: fixtures}

targets:
  fixtures-follow-their-scopes:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project fixtures
      exits 0 run -j 3
      equal "$(xargs <log)" "up base up data test test test test down data down base"
      equal "$(sort per-device.log | xargs)" "cpu hidden"
      equal "$(sort per-target.log | xargs)" "cpu cpu hidden hidden"
      all_gone server.pids

  a-cached-fixture-lasts-until-it-changes:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project fixtures
      exits 0 run; exits 0 run; equal "$(xargs <cached.log)" v1
      sed -i s/v1/v2/ gputest.yaml
      exits 0 run; equal "$(xargs <cached.log)" "v1 v2"

  a-failed-fixture-fails-only-its-users:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project fixtures
      exits 1 run --config failing.yaml
      case_is direct cpu error fixture-failed; case_is indirect cpu error fixture-failed
      case_is bystander cpu passed; case_is untidy cpu passed
      case_is 'untidy/teardown of messy' cpu error fixture-failed
      equal "$(grep -c 'out of coffee' "$printed")" 1
      [ -e broken-torn-down ] && [ ! -e derived-set-up ] || fail "the wrong steps ran"

  a-fixture-is-made-on-one-device-and-used-on-another:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project fixtures; driver 90,90
      CUDA_VISIBLE_DEVICES=1 exits 0 run --config checkpoint.yaml; case_has loads cpu output cuda:1
      CUDA_VISIBLE_DEVICES= exits 0 run --config checkpoint.yaml
      case_is loads cpu skipped no-device-visible

  hidden-programs-cannot-be-found:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project fixtures; toolchain cl
      exits 0 run --config hide.yaml; results '.cases | length == 2'
