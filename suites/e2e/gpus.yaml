# Finding and sharing GPUs, against the stand-in driver.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: gpus}

targets:
  no-driver-is-driver-missing:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      ! ldconfig -p | grep -qF libcuda.so.1 || skip "a driver is installed"
      project gpus
      exits 0 run; case_is shows cuda skipped driver-missing
      results '.devices[1] | .id == "cuda" and .available == false and .cause == "driver-missing"'
      exits 3 run --require cuda

  driver-faults-have-their-causes:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project gpus; driver 90
      export GPUTEST_PROBE_TIMEOUT=2s
      for fault in 34:driver-missing 803:driver-library-mismatch 100:no-device-visible hang:timeout crash:crash; do
        STAND_IN_FAULT=${fault%:*} exits 0 run
        case_is shows cuda skipped ${fault#*:}; case_is shows cpu passed
      done
      for visible in '' -1 1 1,0 none all NoDevFiles; do
        CUDA_VISIBLE_DEVICES=$visible exits 0 run; case_is shows cuda skipped no-device-visible
      done
      CUDA_VISIBLE_DEVICES=0,0 exits 0 run; case_is shows cuda skipped invalid-device-ordinal
      toolchain sim-nvcc
      STAND_IN_VERSION=12040 exits 0 run "$repo/fixtures/projects/files/hello.cu"
      case_is hello cuda:0 skipped driver-too-old

  only-allowed-gpus-are-used:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project gpus; driver 90,80,86,89
      exits 0 run --require cuda; case_has shows cuda:3 output 'cuda|0|3|'
      case_has shows cpu output 'cpu|0||'; case_has shows hidden output 'hidden|0||'
      export CUDA_VISIBLE_DEVICES='3, 1,7,0'
      exits 0 run; results '[.devices[].id] == ["cpu", "cuda:0", "cuda:1", "hidden"]'
      case_has shows cuda:0 output '|3|'; case_has shows cuda:1 output '|1|'
      export CUDA_VISIBLE_DEVICES=GPU-20000000-stand-in,GPU-1
      exits 0 run --device cuda:1; case_has shows cuda:1 output '|GPU-1|'; results '.cases | length == 1'
      exits 3 run --device cuda:2; case_is shows cuda:2 skipped invalid-device-ordinal

  demands-on-gpus-skip-visibly:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project gpus; driver 80,90
      exits 0 run --config demands.yaml
      case_is recent cuda:0 skipped arch-not-in-binary; case_is recent cuda:1 passed
      case_has pair cuda:0 output '0,1|'; case_has pair cuda:1 output '1,0|'
      case_is many cuda:0 skipped no-device-visible; says "it needs 3 GPUs"
      exits 3 run --config demands.yaml --require cuda
      exits 0 run --config demands.yaml --spread --require cuda recent; results '[.cases[].device] == ["cuda:1"]'

  a-gpu-runs-one-target-at-a-time:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project gpus; driver 90,90
      exits 0 run --config sharing.yaml -j 8 alone; results '.cases | length == 8'
      exits 0 run --config sharing.yaml -j 8 alone --spread
      results '(.cases | length == 4) and ([.cases[].device] | unique == ["cuda:0", "cuda:1"])'
      exits 0 run --config sharing.yaml -j 2 --device cuda:0 together
      exits 0 run --config sharing.yaml -j 2 --device cuda:0,cpu holds-gpu on-cpu

  check-cases-share-a-context:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project gpus; driver 90; toolchain sim-nvcc
      export STAND_IN_LOG="$PWD/contexts.log"
      exits 0 run --config batched.yaml 'batched/calm/*'
      results '.cases | length == 20'; equal "$(wc -l <contexts.log)" 1
      rm cases.log
      exits 1 run --config batched.yaml
      case_is batched/rough/faults_unseen cuda:0 failed illegal-address
      case_is batched/rough/crashes cuda:0 failed crash; case_is batched/slow/hangs cuda:0 failed timeout
      results '[.cases[] | select(.status != "passed")] | length == 3'
      results '[.cases[] | select(.flaky) | .name] == ["rough/victim"]'
      for alone in aborts exits_with_3; do
        equal "$(grep -c "^$(grep $alone cases.log | cut -d' ' -f1) " cases.log)" 1
      done
