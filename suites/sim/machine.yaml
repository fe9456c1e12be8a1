# The simulated machine: its errors and limits, which are those of an H100, and its settings.
x-test: &test {devices: cpu, timeout: 3m, tags: sim}
x-probe: &probe {<<: *test, fixtures: sim-probe, sweep: {ENGINE: [auto, source]}}

fixtures:
  sim-probe:
    setup: |
      for engine in auto source; do
        mkdir "$GPUTEST_FIXTURE_SIM_PROBE/$engine"
        gputest-nvcc --sim-engine=$engine fixtures/sim/machine/probe.cu -o "$GPUTEST_FIXTURE_SIM_PROBE/$engine/probe" || exit
      done

targets:
  sim-faults-are-sticky:
    <<: *probe
    command: |
      . suites/sim/steps.sh
      source=$samples/machine/probe.cu; cd "$GPUTEST_FIXTURE_SIM_PROBE/$ENGINE"
      # The source front end knows only the kernel of a fault, and runs the CPU's instructions.
      case $(gputest-nvcc --sim-engine="$ENGINE" --sim-front-end) in
      ptx*) place='*address = 1' ;;
      *) place='void store'
        prints "0 715 715 715 end" ./probe illegal; says "illegal instruction in kernel 'is_illegal'" ;;
      esac
      prints "0 700 700 700 0 46 end" ./probe wild reset
      says "probe.cu:$(line_of "$source" "$place"): error: illegal memory access at 0x10 in kernel 'store'"
      prints "0 719 719 719 end" ./probe trap; says "probe.cu:$(line_of "$source" '__trap()'): error"
      prints "0 710 710 710 end" ./probe assert; says "thread: [5,0,0] Assertion"
      prints "0 700 700 700 end" ./probe overflow; says "stack overflow in kernel 'recurses'"
      ! ./probe host-crash >"$printed" 2>&1 || fail "the host's crash was swallowed"; never_says kernel
      prints "0 719 719 719 end" ./probe deadlock; says "waits for lanes that wait somewhere else"

  sim-refuses-what-a-gpu-does:
    <<: *probe
    command: |
      . suites/sim/steps.sh
      cd "$GPUTEST_FIXTURE_SIM_PROBE/$ENGINE"
      prints "0/1 0/1 0/1 0/1 0/1 0/0 1 0 0/0 1 end" ./probe limits
      prints "101 2 0 null 1 1 1 0 1 1 1 0 end" ./probe misuse

  sim-takes-its-settings-from-the-environment:
    <<: *probe
    command: |
      . suites/sim/steps.sh
      cd "$GPUTEST_FIXTURE_SIM_PROBE/$ENGINE"
      prints "0 count=1 sm_90 132SMs end" env CUDA_VISIBLE_DEVICES= ./probe describe
      prints "0 count=4 sm_86 132SMs end" env GPUTEST_SIM_GPUS=4 GPUTEST_SIM_ARCH=86 ./probe describe
      prints "100 count=-1 100 100 end" env GPUTEST_SIM_GPUS=0 ./probe describe 1
      runs 70 env GPUTEST_SIM_BUDGET=1000 ./probe 100; says "sim-too-slow: kernel 'works'"
      runs 70 env GPUTEST_SIM_GPUS=two ./probe describe; says "GPUTEST_SIM_GPUS is 'two'"

  sim-starts-in-a-forked-child:
    <<: *probe
    env: {GPUTEST_SIM_THREADS: "3"}
    command: |
      . suites/sim/steps.sh
      cd "$GPUTEST_FIXTURE_SIM_PROBE/$ENGINE"
      prints "0 0 0 0 0 0 end" ./probe fork fork 1
      prints "0 0 3 3 0 0 end" ./probe 1 fork 1
      prints "0 0 0 0 0 0 end" env GPUTEST_SIM_FORK=inherit ./probe 1 fork 1

  sim-needs-code-for-its-architecture:
    <<: *test
    command: |
      . suites/sim/steps.sh
      sample machine; export GPUTEST_SIM_ARCH=90
      compile -O0 -gencode arch=compute_80,code=sm_80 probe.cu -o cubin
      prints "0/209 end" ./cubin launch
      prints "0/0 end" env GPUTEST_SIM_ARCH=86 ./cubin launch
      compile -O0 -gencode arch=compute_80,code=compute_80 probe.cu -o ptx
      prints "0/0 end" ./ptx launch
      prints "0/209 end" env GPUTEST_SIM_ARCH=75 ./ptx launch

  sim-takes-its-settings-from-the-yaml:
    <<: *test
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      sample machine
      exits 1 run --no-coverage
      for name in none three small older quick; do case_is $name sim passed; done
      equal "$(field quick sim .launches)" 1
      case_is slow sim skipped sim-too-slow; case_has slow sim message "kernel 'works'"
      case_is traps sim failed crash
      equal "$(field traps sim .line)" "$(line_of probe.cu '__trap()')"

  sim-names-what-it-lacks:
    <<: *test
    hide: nvcc
    command: |
      . suites/sim/steps.sh
      # lacks TARGET FILE TEXT FEATURE
      lacks() {
        case_is "$1" sim skipped sim-unsupported; case_has "$1" sim message "$4"
        equal "$(field "$1" sim '"\(.file):\(.line)"')" "$2:$(line_of "$2" "$3")"
      }
      sample unsupported
      exits 1 run --no-coverage library function misspelling
      lacks library named.cu cudnn_frontend.h cuDNN
      lacks function named.cu cudaUnbindTexture "texture references"
      case_is misspelling sim error build-failed
      uses_engine source
      exits 1 run --no-coverage
      lacks ptx reached.cu 'asm(' "inline PTX"
      lacks tensor-cores reached.cu load_matrix_sync "tensor cores"
      lacks clusters reached.cu 'void in_clusters' "thread block clusters"
      lacks driver reached.cu cuTexRefCreate "the driver API"
      lacks library named.cu cudnn_frontend.h cuDNN
      lacks function named.cu cudaUnbindTexture "texture references"
      case_is not-reached sim passed
      case_is misspelling sim error build-failed
      for language in c c++; do
        runs 1 gputest-nvcc -x $language -DFUNCTION -c named.cu
        says "named.cu:$(line_of named.cu cudaUnbindTexture): error: sim-unsupported: texture references"
      done
      compile reached.cu -o reached; runs 70 ./reached ptx; says "sim-unsupported: inline PTX"
