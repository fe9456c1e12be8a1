# gputest doctor and the checks of Python frameworks, against stand-ins and the real nvcc.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: [causes, doctor]}

targets:
  doctor-takes-stock-of-a-sound-machine:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; watched_driver 80,90; stand_in_torch; only_tools python3; toolchain fussy-nvcc cl
      CUDA_VISIBLE_DEVICES=1 exits 0 doctor
      says "cl 19.38.33130"; says "nvcc 13.0"; says "for sm_75 to sm_90"; says "supports CUDA 13.0"
      says "cuda:0  Stand-in GPU 1 (sm_90)"; says "CUDA_VISIBLE_DEVICES is '1'"; says "watches through libcupti"
      says "torch 2.11.0+cu130  CUDA 13.0, for sm_80 sm_90; sees 1 GPU"; never_says "Problem:"
      [ ! -e .gputest ] || fail "it wrote into the working directory"

  doctor-finds-what-does-not-fit:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      has() { json "[.problems[] | select(.id == \"$1\" and .severity == \"$2\") | .message + .remedy | contains(\"$3\")] | any"; }
      project; watched_driver 70,120; stand_in_torch; only_tools python3; toolchain fussy-nvcc cl
      STAND_IN_TORCH=12.8 CUDA_VISIBLE_DEVICES=0,1,5 GPUTEST_CUPTI=/no/cupti.so exits 0 doctor --json
      has arch-unsupported-by-toolkit error "is sm_70"; has arch-unsupported-by-toolkit warning "is sm_120"
      has arch-not-in-binary error "does not run on sm_120"; has toolkit-framework-mismatch warning cuda-toolkit=12.8
      has invalid-device-ordinal warning "export CUDA_VISIBLE_DEVICES=0,1"; has gpu-unwatched warning GPUTEST_CUPTI
      export STAND_IN_GPUS=90
      STAND_IN_VERSION=12040 exits 0 doctor --json
      has driver-too-old error "nvcc is 13.0"; has driver-too-old error whl/cu126
      STAND_IN_VERSION=12040 STAND_IN_NVCC=12.9 STAND_IN_TORCH=cpu exits 0 doctor --json
      has ptx-too-new warning -arch=native; has framework-cpu-only error whl/cu126
      json '[.problems[].remedy] | all'

  doctor-tries-other-host-compilers:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; mkdir older; printf '#!/bin/sh\necho "g++ (a stand-in) 11.4.0"; : >trial.exe\n' >older/g++-11
      chmod +x older/g++-11; only_tools; toolchain fussy-nvcc; export STAND_IN_HOST=g++-11
      STAND_IN_NVCC=11.8 exits 0 doctor; says "Problem: host-compiler-unsupported"; says "sudo apt install g++-11"
      PATH=$PATH:$PWD/older
      exits 0 doctor; says "remedy: export CUDAHOSTCXX=$PWD/older/g++-11"
      CUDAHOSTCXX=$PWD/older/g++-11 exits 0 doctor; never_says host-compiler-unsupported

  doctor-knows-where-it-is:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; driver 90; studio=$PWD/BuildTools; tools=$studio/VC/Tools/MSVC/14.44.35207/bin/Hostx64/x64
      mkdir -p "$tools"; : >"$tools/cl.exe"; only_tools
      CUDA_VISIBLE_DEVICES=-1 exits 0 doctor; says "Problem: no-device-visible"; says "remedy: unset CUDA_VISIBLE_DEVICES"
      export STAND_IN_GPUS=
      SLURM_JOB_ID=77 exits 0 doctor; says "Slurm job 77"; says "--gres=gpu:1"
      toolchain slurm vswhere; export STAND_IN_STUDIO="$studio"
      exits 0 doctor; says "this is a Slurm login node"; says "cl 19.44  $tools/cl.exe"; says 'vcvarsall.bat" x64'
      echo '{checks: {cl: }, targets: {a: {command: "true", devices: cpu}}}' >gputest.yaml
      exits 3 run; case_is checks/cl host failed host-compiler-missing; case_has checks/cl host hint "$studio"

  doctor-outlasts-what-hangs:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; driver 90; mkdir slow
      for tool in nvcc gcc python3 vswhere; do printf '#!/bin/sh\nsleep 600\n' >slow/$tool; done
      chmod +x slow/*; only_tools; PATH=$PWD/slow:$PATH
      STAND_IN_FAULT=hang GPUTEST_PROBE_TIMEOUT=1s exits 0 doctor --json
      json '[.problems[] | select(.id == "timeout")] | length == 4'

  doctor-reads-frameworks-and-extensions:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project login-node; watched_driver 90; stand_in_torch; CUDA_VISIBLE_DEVICES= ./install.sh
      for arch in 80 90; do
        mkdir -p site/for$arch; : >site/for$arch/__init__.py; fatbin k.o -DARCH=$arch
        cc -shared k.o -o site/for$arch/_ops_cuda.so; cp scatter/_total_cpu.so site/for$arch
      done
      mkdir site/unrelated; : >site/unrelated/__init__.py; cp scatter/_total_cpu.so site/unrelated/_speedups.so
      PYTHONPATH=$PYTHONPATH:$PYTHONPATH/others:$PWD:$PWD/site; only_tools python3; toolchain cl
      exits 0 doctor --json
      json '[.python.frameworks[] | [.name, .has_cuda, .cuda, .devices]] == [["torch", true, "13.0", 1],
        ["jax", true, "12", 0], ["cupy", true, "13.0", 1], ["numba", false, null, null], ["tensorflow", true, "12.5.1", 1],
        ["triton", true, null, null]]'
      json '.python.frameworks[4].archs == ["sm_70", "sm_80", "compute_80"]'
      json '[.python.extensions[] | [.name, .archs]][:3] == [["scatter", []], ["for80", ["sm_80"]], ["for90", ["sm_90"]]]'
      json '[.python.extensions[].name] | index("unrelated") == null'
      json '[.problems[] | select(.severity == "error") | .id][:4] ==
        ["toolkit-framework-mismatch", "framework-cpu-only", "extension-cpu-only", "arch-not-in-binary"]'
      says "FORCE_CUDA=1 TORCH_CUDA_ARCH_LIST='9.0'"

  doctor-tries-the-real-nvcc:
    <<: *test
    hide: []
    command: |
      . suites/e2e/gpu_steps.sh
      nvcc=$(command -v nvcc) || skip "no nvcc"
      project; only_tools gcc g++ as ld; export CUDACXX="$nvcc"
      exits 0 doctor --json
      json '.toolkits[0] | .active and (.version | test("^[0-9]+[.][0-9]+")) and (.archs | length > 3)'
      json '.compilers[0] | .name == "nvcc" and .problem == null'

  frameworks-are-checks:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      project; driver 80,120; stand_in_torch; only_tools python3
      cat >gputest.yaml <<'END'
      checks:
        torch: {version: ">=2.4", cuda: true}
        cupy: {optional: true}
      targets:
        train: {command: "true", devices: [cpu, cuda], needs: torch}
        arrays: {command: "true", devices: cpu, needs: cupy}
      END
      exits 0 run; says "torch 2.11.0+cu130 (CUDA 13.0), cupy not found"
      case_is train cuda:0 passed; case_is train cuda:1 skipped arch-not-in-binary
      case_is arrays cpu skipped framework-missing; says "pip install cupy-cuda"
      STAND_IN_VERSION=12080 exits 0 run; case_is train cpu passed; case_is train cuda:0 skipped driver-too-old
      STAND_IN_TORCH_FAULT="libcudnn.so.9: cannot open shared object file" exits 3 run
      case_is checks/torch host failed cuda-library-missing
      GPUTEST_PYTHON=python9 exits 3 run; says "GPUTEST_PYTHON is 'python9'"
      echo '{checks: {torch: {version: "<2"}, gcc: {cuda: true}}, targets: {a: {command: "true"}}}' >gputest.yaml
      exits 2 run; says "unknown key 'cuda'"
      echo '{checks: {torch: {version: "<2"}}, targets: {a: {command: "true", devices: cpu}}}' >gputest.yaml
      exits 3 run; case_is checks/torch host failed version-out-of-range
