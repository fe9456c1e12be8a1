# Kernel suites.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: kernels}

targets:
  suites-name-each-fault:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels; toolchain sim-nvcc; driver 90
      exits 1 run
      for device in sim cuda:0; do
        case_is 'scale/n=1e3,factor=0.1' $device passed; case_is transpose $device passed
        equal "$(field transpose $device .launches)" 1
        case_is faults/fault=1,n=40 $device failed mismatch
        case_has faults/fault=1,n=40 $device message "y[3] is 100"
        case_is faults/fault=2,n=40 $device failed unwritten-output
        case_has faults/fault=2,n=40 $device message "only the last 7"
        case_is faults/fault=3,n=40 $device failed input-modified
        case_is faults/fault=4,n=40 $device failed global-oob
        case_is faults/fault=5,n=40 $device failed mismatch
        case_is faults/fault=6,n=40 $device failed crash
        case_is faults/fault=7,n=40 $device failed mismatch
        case_is faults/fault=0,n=40 $device passed
        case_is loose/fault=7,n=40 $device passed
        case_is too-wide/fault=0,n=40 $device failed launch-config-invalid
      done
      equal "$(field faults/fault=7,n=40 sim .message)" "$(field faults/fault=7,n=40 cuda:0 .message)"
      equal "$(hits kernels.cu 'must not run')" ""
      junit_is_sound

  a-suite-case-repeats-with-its-seed:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels
      exits 1 run faults/fault=7,n=40; first=$(field faults/fault=7,n=40 sim .message)
      exits 1 run faults/fault=7,n=40 --seed 9; second=$(field faults/fault=7,n=40 sim .message)
      [ "$first" != "$second" ] || fail "the seed changed nothing"
      rerun_exits 1; equal "$(field faults/fault=7,n=40 sim .message)" "$second"
      sed -i 's/^    sweep: {fault: \[1, 2.*/    sweep:\n      fault: 0\n      n: [3, 99]/' gputest.yaml
      exits 0 run faults; never_says building; case_is faults/fault=0,n=99 sim passed

  suite-mistakes-point-at-the-yaml:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels
      exits 1 run --config mistakes.yaml
      case_is typo sim error build-failed; says "mistakes.yaml:$(line_of mistakes.yaml facter):"
      case_has reads-outside sim message "reads x[8], outside its 8 elements"

  real-nvcc-builds-the-same-harness:
    <<: *test
    hide: []
    command: |
      . suites/e2e/steps.sh
      command -v nvcc >/dev/null || skip "nvcc is not installed"
      project kernels
      exits 0 run scale; says "scale for cuda"; equal "$(field scale cuda .status)" skipped
      exits 0 run scale; never_says building
      exits 1 run --config mistakes.yaml typo --device cuda
      equal "$(field typo cuda '"\(.file):\(.line)"')" "mistakes.yaml:$(line_of mistakes.yaml facter)"
