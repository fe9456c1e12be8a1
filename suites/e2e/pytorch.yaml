# PyTorch on sim. The tests with the tag `wheels` need its CUDA wheel, and are skipped without it.
x-test: &test {devices: cpu, hide: nvcc, timeout: 10m, tags: [pytorch, wheels]}
x-light: &light {devices: cpu, hide: nvcc, timeout: 5m, tags: pytorch}

targets:
  the-pytorch-example-passes:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project; cp -R "$repo/example/pytorch/." .; rm -rf .gputest
      exits 0 run --device sim --require sim
      results '[.cases[] | select(.device == "sim") | .status] == [range(6) | "passed"]'
      equal "$(field smooth/tests/test_smooth.py::test_gradient sim '[.launches, .engine] | join(" ")')" "2 ptx"
      equal "$(hits csrc/smooth.cu 'y[start + t] =')" 2029

  findings-fail-their-own-pytest-cases:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project torch raw; rm tests/test_aten.py tests/test_jit.py
      printf '[pytest]\naddopts = -n 2\n' >pytest.ini
      exits 0 init; exits 1 run --device sim
      finds() {
        name=raw/tests/test_kernels.py::test_$1
        case_is "$name" sim failed "$2"
        equal "$(field "$name" sim '"\(.file):\(.line)"')" "$3:$(line_of "$3" "$4")"
      }
      finds global_oob global-oob csrc/raw.cu '// writes'
      case_has "$name" sim message "called from Python at raw/__init__.py:$(line_of raw/__init__.py '# calls')"
      finds uninit_read_by_kernel uninit-read csrc/raw.cu '// reads'
      finds uninit_read_between_columns uninit-read csrc/raw.cu '// reads'
      finds uninit_read_by_operator uninit-read tests/test_kernels.py '# sums'
      finds stream_race_on_the_wrong_stream stream-race csrc/raw.cu '// launches'
      case_has "$name" sim message "submitted at tests/test_kernels.py:$(line_of tests/test_kernels.py '# frees')"
      finds stream_race_between_operators stream-race tests/test_kernels.py '# races'
      case_is raw/tests/test_kernels.py::test_stream_race_with_the_host sim failed stream-race
      results '[.cases[] | select(.name | contains("test_clean")) | [.status, .launches]] == [range(3) | ["passed", 1]]'
      equal "$(hits csrc/raw.cu '// never runs')" 0; never_says leak

  aten-runs-on-sim:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project torch
      echo 'targets: {t: {framework: pytest, command: python3 -m pytest tests/test_aten.py, devices: sim, gpus: 2}}' >gputest.yaml
      exits 0 run
      results '[.cases[] | select(.device == "sim" and .status != "passed") | [.name[20:], .cause, .file]] ==
        [["test_skipped_without_a_cpu_form", "sim-unsupported", "tests/test_aten.py"],
         ["test_skipped_for_a_cubin", "sim-unsupported", "tests/test_aten.py"],
         ["test_skipped_for_nccl", "sim-unsupported", "tests/test_aten.py"]]'
      case_has t/tests/test_aten.py::test_skipped_without_a_cpu_form sim message aten::batch_norm_stats
      case_has t/tests/test_aten.py::test_skipped_for_a_cubin sim message "NVIDIA's compiler"
      case_is t/tests/test_aten.py::test_after_the_skips sim passed; never_says leak

  gpu-use-judges-pytorch:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project
      cat >gputest.yaml <<'END'
      targets:
        stray: {devices: sim, gpu_use: own, command: [python3, -c, "import torch; torch.ones(1).pin_memory()"]}
        operators:
          devices: sim
          gpu_use: [own, required]
          command: [python3, -c, "import torch; torch.cuda.set_device(1); (torch.ones(2).pin_memory().cuda() + 1).sum().item()"]
      END
      exits 1 run
      case_is stray sim failed stray-context; case_has stray sim message "on GPU 0"
      case_is operators sim failed gpu-unused; never_says "it made a context on GPU 1"

  what-pytorch-loads-is-built-once-in-our-cache:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project torch; export TORCH_EXTENSIONS_DIR="$GPUTEST_TMP/theirs"
      echo 'targets: {t: {framework: pytest, command: python3 -m pytest tests/test_jit.py, devices: sim, timeout: 5m}}' >gputest.yaml
      built() { find .gputest -name '*.o' -printf '%p %T@\n'; }
      exits 0 run; equal "$(hits csrc/raw.cu '// writes') $(hits tests/test_jit.py '// fills')" '16 8'; before=$(built)
      exits 0 run; equal "$(hits csrc/raw.cu '// writes')" 16; equal "$(built)" "$before"
      [ ! -e "$TORCH_EXTENSIONS_DIR" ] || fail "it wrote to torch's own cache"
      sed -i 's/i < n/i <= n/' csrc/raw.cu; touch -d 2001-01-01 csrc/raw.cu
      exits 1 run; case_is t/tests/test_jit.py::test_load sim failed global-oob
      case_is t/tests/test_jit.py::test_load_inline sim failed global-oob
      equal "$(field t/tests/test_jit.py::test_load_inline sim .file)" csrc/raw.cu

  pip-installs-into-a-private-prefix:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project torch; export PIP_NO_INDEX=1
      cat >gputest.yaml <<'END'
      x-both: &x {framework: pytest, command: pytest tests/test_kernels.py::test_clean, devices: sim}
      targets:
        plain: {<<: *x, build: pip install .}
        editable: {<<: *x, build: pip install -e .}
        by-itself: {<<: *x, build: python3 setup.py install}
      END
      exits 0 run --require sim; equal "$(hits csrc/raw.cu '// writes')" 24
      ! (cd / && python3 -c 'import raw' 2>/dev/null) || fail "it was installed in the user's environment"

  scikit-build-works-from-init-and-run:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project torch raw; rm setup.py tests/test_aten.py tests/test_jit.py
      printf '%s\n' '[build-system]' 'requires = ["scikit-build-core"]' 'build-backend = "scikit_build_core.build"' \
        '[project]' 'name = "raw"' 'version = "1"' >pyproject.toml
      printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(raw CXX CUDA)' 'add_library(kernels SHARED csrc/raw.cu)' \
        'set_target_properties(kernels PROPERTIES PREFIX "")' 'install(TARGETS kernels DESTINATION raw)' >CMakeLists.txt
      exits 0 init; exits 0 run raw/tests/test_kernels.py::test_clean
      equal "$(hits csrc/raw.cu '// writes')" 8

  a-cpu-only-pytorch-skips-sim:
    <<: *light
    command: |
      . suites/e2e/gpu_steps.sh
      real_torch; project torch
      cat >gputest.yaml <<'END'
      targets:
        built: {build: python3 setup.py build_ext --inplace, command: "true", devices: sim}
        asks: {command: [python3, -c, "import torch; torch.cuda.is_available()"], devices: sim}
        does-without: {command: [python3, -c, "import torch; torch.manual_seed(0); torch.ones(2).sum()"], devices: sim}
      END
      exits 0 run; case_is does-without sim passed
      for target in built asks; do
        case_is $target sim skipped framework-cpu-only; case_has $target sim hint "-m pip install --force-reinstall torch"
      done

  a-child-that-the-simulator-skips-skips-its-pytest-case:
    <<: *light
    command: |
      . suites/e2e/gpu_steps.sh
      project; echo 'class version: cuda = "99.0"' >torch.py
      printf '%s\n' 'import subprocess, sys' 'def run(code): subprocess.run([sys.executable, "-c", code], check=True)' \
        'def test_skips(): run("import torch")' 'def test_exits(): run("exit(70)")' >test_a.py
      echo 'targets: {t: {framework: pytest, command: /usr/bin/python3 -m pytest, devices: sim}}' >gputest.yaml
      exits 1 run; case_is t/test_a.py::test_skips sim skipped sim-unsupported; case_is t/test_a.py::test_exits sim failed assertion

  a-failure-of-our-own-python-is-a-skip:
    <<: *light
    command: |
      . suites/e2e/gpu_steps.sh
      direct_python; project; echo 'class version: cuda = "99.0"' >torch.py
      printf '%s\n' 'try: import torch' 'except BaseException: pass' >a.py
      echo 'targets: {t: {command: python3 a.py, devices: sim}}' >gputest.yaml
      exits 3 run --require sim; case_is t sim skipped sim-unsupported; case_has t sim message "failed in pytorch.adapt"

  skips-inside-a-command-do-not-meet-require:
    <<: *light
    command: |
      . suites/e2e/steps.sh
      project
      printf '%s\n' 'import unittest' 'class T(unittest.TestCase):' '  def test_host(self): pass' \
        '  @unittest.skip("no GPU")' '  def test_gpu(self): pass' >test_a.py
      for runner in pytest:test_a.py::T::test_gpu unittest:test_a.T.test_gpu; do
        echo "targets: {t: {command: /usr/bin/python3 -m ${runner%%:*}, devices: sim}}" >gputest.yaml
        exits 3 run --require sim; says "launched no kernel on it and skipped '${runner#*:}'"
      done

  a-package-without-kernels-is-noticed-wherever-it-is-built:
    <<: *light
    command: |
      . suites/e2e/steps.sh
      project; echo '__global__ void k() {}' >k.cu
      echo 'build-system.build-backend = "scikit_build_core.build"' >pyproject.toml
      echo 'targets: {t: {build: "true", command: "true", devices: sim}}' >gputest.yaml
      exits 1 run; case_is t sim error extension-cpu-only
