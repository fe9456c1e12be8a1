# The compiler checks.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: checks}

targets:
  default-checks-are-optional:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'targets: {a: {command: "true", devices: cpu}}' >gputest.yaml
      exits 0 run; says "nvcc not found"
      case_is checks/gcc host passed
      case_is checks/nvcc host skipped nvcc-missing
      case_is checks/cl host skipped host-compiler-missing

  checks-judge-version-and-os:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; toolchain cl
      cat >gputest.yaml <<END
      checks: {cl: {version: ">=19.30, <20"}, gcc: {version: "<4"}, clang: {os: windows}}
      targets:
        a: {command: "true", devices: cpu, needs: cl}
        b: {command: "false", devices: cpu, needs: gcc}
      END
      exits 3 run; says "the required check 'gcc' is unmet"
      case_is checks/cl host passed; case_is checks/clang host skipped not-run
      case_is checks/gcc host failed version-out-of-range
      case_is a cpu passed; case_is b cpu skipped version-out-of-range
      junit_is_sound

  checks-really-compile:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project files; toolchain picky-nvcc
      exits 0 run hello.cu
      case_is checks/nvcc host skipped host-compiler-unsupported
      case_is hello cuda skipped host-compiler-unsupported; says CUDAHOSTCXX
      toolchain mute-gcc
      echo '{checks: {gcc: }, targets: {a: {command: "true", devices: cpu}}}' >gputest.yaml
      exits 3 run; case_has checks/gcc host message "wrote no output file"

  a-missing-compiler-is-one-cause:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project build
      CC=no-such-cc exits 3 run --device cpu
      case_is first cpu skipped host-compiler-missing
      equal "$(grep -c "CC is 'no-such-cc'" "$printed")" 1
