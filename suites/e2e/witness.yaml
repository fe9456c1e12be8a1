# gpu_use and launches, against the stand-in driver and CUPTI, and on sim.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: [causes, witness]}
x-build: &build {BUILD_USER: cc -Idriver user.c driver/libcuda.so.1 -o user}

targets:
  the-witness-counts-launches-and-contexts:
    <<: *test
    env: *build
    command: |
      . suites/e2e/gpu_steps.sh
      project witness; watched_driver 90,90,90; $BUILD_USER
      CUDA_VISIBLE_DEVICES=2,1 exits 1 run --device cpu,cuda:1
      for pair in counts:3 many:25432 children:7 idle:0 unused:0 crashes:2; do
        equal "${pair%:*}:$(field "${pair%:*}" cuda:1 .launches)" $pair
      done
      says "passed without launching a kernel"
      for target in counts children idle keeps-to-own only-asks; do case_is $target cuda:1 passed; done
      case_is unused cuda:1 failed gpu-unused; case_is never-starts cuda:1 failed gpu-unused
      case_is crashes cuda:1 failed crash
      for target in strays strays-briefly pins; do case_is $target cuda:1 failed stray-context; done
      case_is only-asks cpu passed; case_is pins cpu failed stray-context; case_is on-cpu cpu passed
      equal "$(field on-cpu cpu .launches)" null
      exits 0 run --device cuda:0 strays

  what-cannot-be-watched-does-not-pass:
    <<: *test
    env: *build
    command: |
      . suites/e2e/gpu_steps.sh
      project witness; watched_driver 90,90; $BUILD_USER
      for fault in "GPUTEST_CUPTI=/no/libcupti.so:does not load" "STAND_IN_CUPTI_FAULT=39:a profiler" \
        "STAND_IN_CUPTI_FAULT=15:CUPTI error 15" "STAND_IN_NO_INJECTION=1:the driver does not load" \
        "CUDA_INJECTION64_PATH=/other.so:is already set"; do
        (
          export "${fault%:*}"
          exits 3 run --device cpu,cuda:1 --require cuda counts children keeps-to-own strays-briefly only-asks
          says "${fault#*:}"; case_is counts cuda:1 passed; equal "$(field counts cuda:1 .launches)" null
          results '[.cases[] | select(.target != "counts") | [.status, .cause]] | unique == [["skipped", "gpu-unwatched"]]'
        )
      done
      GPUTEST_CUPTI=/no/libcupti.so exits 1 run --device cuda:1 strays; case_is strays cuda:1 failed stray-context

  cupti-is-found-in-the-toolkit:
    <<: *test
    env: *build
    command: |
      . suites/e2e/gpu_steps.sh
      project witness; watched_driver 90; $BUILD_USER
      mkdir -p toolkit/extras/CUPTI/lib64; mv driver/libcupti.so.13 toolkit/extras/CUPTI/lib64
      CUDA_HOME=$PWD/toolkit exits 0 run children; equal "$(field children cuda:0 .launches)" 7

  launches-belong-to-their-cases:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project witness; watched_driver 90; toolchain sim-nvcc
      exits 0 run --config cases.yaml --no-coverage; results '[.cases[].launches] == [2, 0]'
      exits 0 run --config cases.yaml --no-coverage 'cases/*host'
      export FALL_BACK=1
      exits 1 run --config cases.yaml --no-coverage; case_is cases cuda:0 failed gpu-unused
      rerun_exits 1
      exits 1 run --config cases.yaml --no-coverage --failed

  the-simulator-is-its-own-witness:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project witness
      exits 1 run --config simulated.yaml --no-coverage
      case_is launches sim passed; case_is unused sim failed gpu-unused; case_is quiet sim passed
      case_is keeps-to-own sim passed
      case_is strays sim failed stray-context; case_is pins sim failed stray-context

  gpu-use-is-checked-as-it-is-read:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project
      echo 'targets: {a: {command: "true", gpu_use: [none, required]}}' >gputest.yaml
      exits 2 run; says "gputest.yaml:1:48: error: in 'gpu_use', only 'required' and 'own' go together"
      echo 'targets: {a: {command: "true", gpu_use: requried}}' >gputest.yaml
      exits 2 run; says "did you mean 'required'?"
