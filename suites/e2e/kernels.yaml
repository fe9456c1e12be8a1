# Kernel suites.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: kernels}

targets:
  suites-name-each-fault:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels; toolchain sim-nvcc; driver 90
      exits 1 run
      for device in sim cuda:0; do
        case_is 'scale/n=1e3,factor=0.1' $device passed; case_is transpose $device passed
        equal "$(field transpose $device '[.launches, .max_error.abs, .max_error.ulp] == [1, 0, 0]')" true
        case_is total/n=1000,run=3 $device passed; case_is total/n=1500000,run=1 $device passed
        case_is faults/fault=0,n=40 $device passed
        equal "$(field faults/fault=0,n=40 $device '.max_error.abs | . > 0 and . < 1e-7')" true
        case_is faults/fault=1,n=40 $device failed mismatch
        case_has faults/fault=1,n=40 $device message "y[3] is 100"
        equal "$(field faults/fault=1,n=40 $device .line)" "$(line_of gputest.yaml 'x[i] + 1')"
        case_is faults/fault=2,n=40 $device failed unwritten-output
        case_has faults/fault=2,n=40 $device message "only the last 7 elements"
        case_is faults/fault=3,n=40 $device failed input-modified
        case_is faults/fault=4,n=40 $device failed global-oob
        case_is faults/fault=5,n=40 $device failed mismatch
        case_is faults/fault=6,n=40 $device failed crash
        case_is faults/fault=7,n=40 $device failed mismatch
        case_has faults/fault=7,n=40 $device message "each is 1.001 times"
        case_is faults/fault=8,n=40 $device passed
        case_is too-wide/fault=0,n=40 $device failed launch-config-invalid
        case_has too-wide/fault=0,n=40 $device message "blocks of (2048,1,1) threads"
      done
      results '[.cases[] | select(.target == "bytes")] | length == 1024 and all(
        if .name | endswith("true") then .status == "passed"
        else [.findings[].cause] == ["unwritten-output", "unwritten-output"] end)'
      case_is loose/fault=7,n=40 sim passed; case_is loose/fault=7,n=40 cuda:0 failed mismatch
      equal "$(field faults/fault=7,n=40 sim .message)" "$(field faults/fault=7,n=40 cuda:0 .message)"
      equal "$(hits kernels.cu 'must not run')" ""
      junit_is_sound

  a-suite-case-repeats-with-its-seed:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels
      exits 1 run faults/fault=7,n=40 --no-coverage; first=$(field faults/fault=7,n=40 sim .message)
      exits 1 run faults/fault=7,n=40 --no-coverage --seed 9
      second=$(field faults/fault=7,n=40 sim .message)
      [ "$first" != "$second" ] || fail "the seed changed nothing"
      rerun_exits 1; equal "$(field faults/fault=7,n=40 sim .message)" "$second"
      sed -i 's/^    sweep: {fault: \[0, 1.*/    sweep:\n      fault: 1\n      n: [99, edges]/' gputest.yaml
      exits 1 run faults --no-coverage; never_says building; case_is faults/fault=1,n=3 sim passed
      equal "$(grep -m 1 'faults/' "$printed")" "  faults/fault=1,n=4 on sim"

  a-spoiled-process-blames-one-case:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels
      exits 1 run --config restarts.yaml --no-coverage
      results '[.cases[] | .cause // .status] == ["passed", "crash", "passed", "global-oob",
        "passed", "timeout", "passed", "global-race", "mismatch", "passed"]'
      equal "$(uniq -c processes | awk '{printf $1}')" 22222

  suites-describe-each-kind-of-kernel:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernel-features
      exits 1 run
      results '[.cases[] | select(.device == "sim" and .status != "passed" and .target != "specials") |
        "\(.target)/\(.name) \(.status) \(.cause)"] == [
          "launcher/n=13 failed crash", "c-reference/n=64,covered=1 failed unwritten-output",
          "files/answer=wrong failed mismatch", "files/answer=short error assertion",
          "files/answer=absent error assertion"]'
      results '[.cases[] | select(.device == "sim" and .status == "passed")] | length == 65'
      case_is types/T=bfloat16,n=1 sim passed; equal "$(field types/T=half,n=1 sim .status)" ""
      case_is specials/T=float,n=7 sim skipped skipped-by-test
      case_is strided/n=40,N=3 sim passed; equal "$(field launcher/n=100 sim .launches)" 2
      case_has files/answer=short sim message "'short.npy' holds 2 numbers, but 'y' takes 6"
      exits 0 run strided/n=7,N=3 --device sim; never_says building
      results '.cases | length == 1'

  suite-mistakes-point-at-the-yaml:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels
      blames() { equal "$(field "$1" sim '"\(.file):\(.line)"')" "mistakes.yaml:$(line_of mistakes.yaml "# $2")"; }
      exits 1 run --config mistakes.yaml --no-coverage
      for name in typo whole-buffer wrong-buffer swapped unreached-macro; do
        case_is $name sim error build-failed; blames $name $name
      done
      case_has wrong-buffer sim message "a buffer of double, does not match parameter 3"
      case_is when-run/mistake=0 sim error crash; blames when-run/mistake=0 divides
      case_has when-run/mistake=1 sim message "reads x[8], outside its 8 elements"
      blames when-run/mistake=1 reads
      case_has when-run/mistake=2 sim message "which has no 'fill'"
      case_is when-run/mistake=3 sim passed
      sed -i 's/^x-x: .*/x-x: \&x {type: float, fill: {file: gone.npy}}/' mistakes.yaml
      exits 2 run --config mistakes.yaml; says "mistakes.yaml:6:36: error: file 'gone.npy' does not exist"

  real-nvcc-builds-the-same-harness:
    <<: *test
    hide: []
    command: |
      . suites/e2e/steps.sh
      command -v nvcc >/dev/null || skip "nvcc is not installed"
      project kernel-features
      export CUDA_VISIBLE_DEVICES=
      set -- specials drift reverse blend launcher --device cuda --no-coverage
      exits 3 run "$@"; says "blend for cuda"; results 'all(.cases[]; .status == "skipped")'
      exits 3 run "$@"; never_says building
      project kernels mistakes
      exits 1 run --config mistakes.yaml typo whole-buffer swapped --device cuda
      for name in typo whole-buffer swapped; do
        equal "$(field $name cuda '"\(.file):\(.line)"')" "mistakes.yaml:$(line_of mistakes.yaml "# $name")"
      done

  clang-builds-the-same-harness:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      command -v clang++ >/dev/null || skip "clang is not installed"
      project kernel-features
      export CC=clang CXX=clang++
      exits 0 run specials drift blend 'c-reference/*covered=64' --device sim --no-coverage
