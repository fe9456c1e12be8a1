# What the real nvcc builds for the GPUs of a stand-in driver. No kernel runs.
x-test: &test {devices: cpu, timeout: 3m, tags: [build, toolkit]}

targets:
  the-default-arch-follows-nvcc:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      command -v nvcc >/dev/null || skip "nvcc is not installed"
      newest=$(nvcc --list-gpu-code | tr -d sm_ | sort -n | tail -n 1)
      project toolkit; driver "30,80,990"
      exits 0 run --no-coverage
      for target in sources cmake/k make; do
        case_is "$target" cuda:1 passed; case_is "$target" cuda:2 passed
      done
      results '[.cases[] | select(.device == "cuda:0") | .cause] == [range(3) | "arch-unsupported-by-toolkit"]'
      case_has make cuda:2 output "80;$newest-virtual 8.0;${newest%?}.${newest#"${newest%?}"}+PTX"
      exits 0 inspect .gputest/build/cuda/sources; says "sm_80, compute_80, compute_$newest"
      exits 3 run --no-coverage sources --require cuda

  host-files-find-the-toolkits-thrust:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      command -v nvcc >/dev/null || skip "nvcc is not installed"
      project
      printf '#include <thrust/version.h>\nint main() { return !THRUST_VERSION; }\n' >host.cpp
      echo 'targets: {host: {sources: host.cpp, devices: hidden}}' >gputest.yaml
      exits 0 run --no-coverage; case_is host hidden passed
      echo >>host.cpp; exits 0 run --no-coverage # with what was cached of nvcc

  the-nightly-fails-if-nvcc-refuses-its-host-compiler:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      step=$(sed -n 's/^ *run: gputest \(.*--build-only.*\)/\1/p' .github/workflows/nightly.yml)
      project; toolchain picky-nvcc; echo 'int main(void) { return 0; }' >main.c
      echo 'targets: {main: {sources: main.c, devices: [cpu, cuda]}}' >gputest.yaml
      exits 0 run
      exits 3 $step; says host-compiler-unsupported
