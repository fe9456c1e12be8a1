# They need PyTorch's wheel: tools/scripts/wheels.sh 2.16.0 --config tests-nightly.yaml 'triton-*'
x-test: &test {devices: cpu, hide: nvcc, timeout: 10m, tags: wheels}

targets:
  triton-bugs-are-found-at-their-lines:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project triton-bugs
      exits 0 init; exits 1 run --device sim; python3 score.py

      exits 1 run --device sim --schedule 2 'project/*test_one_block_size_drops_the_tail*'
      case_is 'project/test_autotune.py::test_one_block_size_drops_the_tail[bug]' sim failed assertion

  triton-kernels-of-an-installed-package-are-the-projects:
    <<: *test
    command: |
      . suites/e2e/gpu_steps.sh
      cuda_torch; project triton
      mkdir -p src/library tests; mv kernels.py src/library/__init__.py; rm ./*.py
      printf '[project]\nname = "library"\nversion = "1"\n' >pyproject.toml
      cat >tests/test_it.py <<'END'
      import library, torch
      def test_overrun():
          assert "-packages" in library.__file__
          library.normalize_in_place[(1,)](torch.ones(100, device="cuda"), 1, 128)
      END
      cat >gputest.yaml <<'END'
      version: 1
      targets:
        project:
          framework: pytest
          build: python3 -m pip install --no-build-isolation --no-deps .
          command: [python3, -m, pytest, tests]
          devices: sim
      END
      exits 1 run
      case_is project/tests/test_it.py::test_overrun sim failed global-oob
      equal "$(field project/tests/test_it.py::test_overrun sim .file)" src/library/__init__.py
      equal "$(hits src/library/__init__.py 'value = tl.load(at)')" 128
