# Building through Ninja.
x-test: &test {devices: cpu, hide: nvcc, timeout: 3m, tags: build}

targets:
  blocks-shape-each-device:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project build
      exits 0 run
      case_has first cpu output 'cpu|cpu|cpu|everyone|42|no kernel'
      case_has first sim output 'cuda|sim|cuda|sim|42|a, $b `c`'
      case_is first cuda skipped nvcc-missing
      equal "$(grep -c 'value.c for cpu' "$printed")" 1
      # An editor can replay the command that compile_commands.json gives for a file.
      jq -r 'first(.[] | select(.file | endswith("/value.c"))) | @sh "cd \(.directory) && rm \(.output) && \(.arguments) && test -s \(.output)"' \
        .gputest/build/compile_commands.json >replay.sh
      [ -s replay.sh ] && sh replay.sh || fail "compile_commands.json has no working command for value.c"

  only-what-changed-is-built:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project build; toolchain sim-nvcc
      export STAND_IN_NVCC_LOG="$PWD/nvcc.log"
      exits 0 run; rm nvcc.log
      exits 0 run; never_says building; [ ! -e nvcc.log ] || fail "nvcc was started again"
      sed -i s/42/43/ include/value.h
      exits 0 run; never_says launch.cu; case_has second cpu output '|43|'

  a-build-error-stops-only-its-target:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project build
      exits 0 run
      echo 'int broken = undeclared_name;' >>launch.cu
      exits 1 run; says undeclared_name
      case_is first sim error build-failed; case_is first cpu passed; case_is second cpu passed
      equal "$(field first sim '"\(.file):\(.line)"')" "launch.cu:$(line_of launch.cu broken)"
      junit_is_sound; rerun_exits 1

  a-sweep-makes-variants:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project build
      exits 1 run --config variants.yaml
      case_is 'by-define/SIDE=ON_CPU,WORD=a b' cpu passed
      case_is 'by-define/SIDE=OTHER,WORD=a b' cpu failed assertion
      case_is by-file/FILE=value.c cpu passed
      rerun_exits 1; results '.cases | length == 1'

  awkward-folder-names-stay-text:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project build 'root $HOME: é|x'
      odd='a $b: é|c'
      mkdir "$odd" && mv gputest.yaml include ./*.c launch.cu "$odd"
      echo "include: '$odd/gputest.yaml'" >gputest.yaml
      exits 0 run; case_has first sim output '|42|'
      equal "$(hits "$odd/value.c" 'return VALUE')" 3
      sed -i s/42/43/ "$odd/include/value.h"
      exits 0 run; case_has first sim output '|43|'; case_has first cpu output '|43|'

  real-nvcc-builds-without-a-gpu:
    <<: *test
    hide: []
    command: |
      . suites/e2e/steps.sh
      command -v nvcc >/dev/null || skip "nvcc is not installed"
      project build 'a $b: é'
      mkdir 'c $d' && mv launch.cu 'c $d' && sed -i 's|launch.cu|"c $d/launch.cu"|' gputest.yaml
      sed -i 's/^  first:/&\n    devices: [cuda, hidden]/' gputest.yaml
      exits 0 run; results '.devices[] | select(.id == "cuda") | .available | not'
      equal "$(field first cuda .status)" skipped
      grep -qF 'a, $b `c`' .gputest/build/cuda/first || fail "the define did not arrive"
      case_has first hidden output 'cuda|hidden|cuda|everyone|42|the launch failed'
      [ "$(hits 'c $d/launch.cu' 'return cuda' hidden)" -gt 0 ] || fail "nvcc's coverage is lost"
      exits 3 run --require cuda
      echo 'int broken = undeclared_name;' >>'c $d/launch.cu'
      exits 1 run; case_is first cuda error build-failed; says undeclared_name

  the-prefix-can-be-moved:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project kernels
      cp -R "$repo/fixtures/projects/check/." check
      cmake --install "$(dirname "$(command -v gputest)")/.." --prefix ../first >/dev/null
      mv ../first '../moved prefix'
      PATH="$GPUTEST_TMP/moved prefix/bin:$PATH"
      exits 0 run scale
      ! grep -v "moved.* prefix" .gputest/build/build.ninja | grep -F "$repo" || fail "it uses the sources"
      exits 0 run --config check/lifecycle.yaml plain
