# Five failures that cost PyTorch users days: each is reproduced, named and then mended.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: [causes, five-failures]}

targets:
  an-extension-from-a-login-node:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project login-node; watched_driver 90; stand_in_torch
      CUDA_VISIBLE_DEVICES= ./install.sh
      exits 1 run; case_is scatter cpu passed; case_is scatter cuda:0 failed extension-cpu-only
      says "scatter/__init__.py:8: an add-on was built without its GPU kernels"
      said_once "no attribute 'origin'"; says FORCE_CUDA=1; never_says Traceback
      FORCE_CUDA=1 ./install.sh
      exits 0 run --require cuda

  a-cpu-only-pytorch:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project cpu-torch; stand_in_torch; export STAND_IN_TORCH=cpu
      exits 1 run; says "torch 2.11.0+cpu (CPU only)"
      case_is set-device cpu failed framework-cpu-only; case_is to-cuda cpu failed framework-cpu-only
      case_is arithmetic cpu passed; said_once "install the framework's CUDA build"
      sed -i 's/^  torch:$/& {cuda: true}/; s/^    devices: cpu$/&\n    needs: torch/' gputest.yaml
      exits 3 run
      case_is checks/torch host failed framework-cpu-only; case_is to-cuda cpu skipped framework-cpu-only
      says "torch is CPU only (required)"; says "pip install --force-reinstall torch --index-url"

  a-real-cpu-only-pytorch:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      real_torch; project cpu-torch
      exits 1 run set-device to-cuda; case_has checks/torch host message "(CPU only)"
      case_is set-device cpu failed framework-cpu-only; case_has set-device cpu message _cuda_setDevice
      case_is to-cuda cpu failed framework-cpu-only; case_has to-cuda cpu message "not compiled with CUDA"
      project gpu-checkpoint checkpoint
      exits 1 run --config without-gpu.yaml --device cpu
      case_is load cpu failed checkpoint-needs-gpu; case_is mended cpu passed

  pinned-memory-on-another-gpu:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project pinned-memory; watched_driver 90,90,90,90; stand_in_torch
      exits 1 run --device cpu,cuda:3
      case_is for-the-cpu cpu failed stray-context; case_is for-one-gpu cuda:3 failed stray-context
      says "a context on GPU 0, which takes memory there, though it was given GPU 3"; says "pinned memory"
      case_is mended-cpu cpu passed; case_is mended-gpu cuda:3 passed
      equal "$(field mended-gpu cuda:3 .launches)" 1

  a-checkpoint-from-a-gpu:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project gpu-checkpoint; watched_driver 90; stand_in_torch
      exits 1 run; case_is load cuda:0 passed; case_is mended cpu passed
      case_is load cpu failed checkpoint-needs-gpu; says "load.py:5: "; says 'map_location="cpu"'

  twelve-files-without-cl:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project where-cl; toolchain where; direct_python
      exits 1 run
      results '[.cases[] | select(.status == "error" and .cause == "host-compiler-missing")] | length == 12'
      results '.coverage | .gate == "not-judged" and .lines < 30'
      says "host-compiler-missing (12 cases)"; said_once "['where', 'cl']"; said_once vcvarsall.bat
      junit_is_sound
      toolchain cl
      rerun_exits 0; results '.cases | length == 12'
      exits 0 run; results '.coverage.gate == "passed"'
