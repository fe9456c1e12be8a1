# Projects that keep their own build: `cmake` and `build`.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: own-builds}

targets:
  ctest-properties-hold:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project cmake 'a project'
      exits 1 run -j 4
      for name in passes will-fail pass-pattern setting set-up first second clean-up locked-1 locked-2 locked-3 alone; do
          case_is app/$name cpu passed
      done
      for name in fails did-not-fail no-pass-pattern fail-pattern bad-set-up; do case_is app/$name cpu failed assertion; done
      for name in skip-code skip-pattern disabled; do case_is app/$name cpu skipped skipped-by-test; done
      case_is app/crashes cpu failed crash; case_is app/hangs cpu failed timeout; case_is app/missing cpu error command-missing
      case_is app/needs-file cpu error fixture-failed; case_is app/needs-bad-set-up cpu error fixture-failed
      equal "$(hits tool.c 'without arguments')" 1
      case_is app/says-why cpu failed out-of-memory
      junit_is_sound

      exits 0 run app/first; results '[.cases[] | select(.target != "checks").name] == ["clean-up", "first", "set-up"]'
      exits 2 run app/frist
      exits 0 run --tag fast; results '[.cases[] | select(.target == "app").name] == ["passes"]'
      exits 0 list; says pass-pattern
      exits 1 run --failed; results '[.cases[] | select(.target == "app")] | length == 11'

      # The program from the last build is still there, and would pass.
      echo 'syntax error' >>other.c
      exits 1 run app/passes app/will-fail
      case_is app/will-fail cpu passed
      equal "$(field app/passes cpu '"\(.status) \(.cause) \(.file)"')" "error build-failed other.c"
      exits 0 run app/will-fail
      echo 'add_executable(example other.c)' >>CMakeLists.txt
      exits 1 run app/will-fail; case_is app cpu error build-failed

  cmake-programs-need-no-registered-test:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project cmake
      sed -i '/add_subdirectory/d' CMakeLists.txt
      exits 1 run --config programs.yaml; says 'building [1/'; says '] app for cpu: Linking C executable'
      results '[.cases[] | select(.target == "app") | [.name, .status]] == [["extra", "passed"], ["tool", "passed"]]'
      says "did you mean 'extra'?"; case_is script cpu skipped skipped-by-test
      exits 1 run; says 'registers no test'
      echo 'message(FATAL_ERROR "no good")' >>CMakeLists.txt
      exits 1 run; equal "$(field app cpu '"\(.file):\(.line): \(.message)"')" "CMakeLists.txt:$(line_of CMakeLists.txt 'no good'): no good"

  a-cmake-project-runs-on-sim-with-checks-and-coverage:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project own-build
      echo '    gpu_use: required' >>gputest.yaml
      exits 1 run
      case_is app/whole cpu passed; case_is app/ragged cpu passed; case_is app/whole sim passed
      equal "$(field app/ragged sim '"\(.cause) \(.file):\(.line)"')" "global-oob scale.cu:$(line_of scale.cu 'in the kernel')"
      case_is app/dnn sim skipped sim-unsupported; case_is app cuda skipped nvcc-missing
      equal "$(hits scale.cu 'in the kernel' sim) $(hits scale.c 'in the loop' cpu)" "64 62"
      sed -i '/twice<<</d; s/cudaFree(copy);/& *values = 42;/' scale.cu
      exits 1 run --device sim; case_is app/ragged sim passed; case_is app sim failed gpu-unused

  a-makefile-builds-in-a-copy:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project own-build
      # Left by the user's own build, and newer than the sources.
      cp /bin/true selftest; cp /bin/true kernels.o
      before=$(ls -l --full-time)
      exits 1 run --config make.yaml
      equal "$(ls -l --full-time)" "$before"
      case_is legacy/N=30 cpu passed; case_is legacy/N=32 sim passed
      equal "$(field legacy/N=30 sim '"\(.cause) \(.file):\(.line)"')" "global-oob scale.cu:$(line_of scale.cu 'in the kernel')"
      equal "$(hits scale.cu 'in the kernel' sim) $(hits scale.c 'in the loop' cpu)" "64 62"

      echo '    sim: {accept: {cause: global-oob, at: scale.cu}}' >>make.yaml
      sed -i 's/\*= 2/*= 3/' scale.c; touch -d 2001-01-01 scale.c
      exits 1 run --config make.yaml
      case_is legacy/N=30 cpu failed assertion; case_is legacy/N=30 sim passed
      equal "$(cat .gputest/build/copies/cpu-*/copy/*/made | xargs)" "test_scale.o scale.o"

      echo 'targets: {legacy: {build: make, command: ./selftest}}' >gputest.yaml
      exits 3 run --device cpu; case_is legacy cpu skipped not-run

  cmake-programs-find-their-libraries-and-cpu-finds-no-nvcc:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo 'int f(void) { return 0; }' >f.c; echo 'int f(void); int main(void) { return f(); }' >main.c
      printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(p C)' 'set(CMAKE_SKIP_RPATH TRUE)' 'add_library(f SHARED f.c)' \
        'link_libraries(f)' 'add_executable(one main.c)' 'add_executable(two main.c)' >CMakeLists.txt
      echo 'targets: {app: {cmake: {programs: "*"}}}' >gputest.yaml
      exits 0 run --device cpu --no-coverage app/one; never_says 'executable two'
      exits 0 run --device cpu --no-coverage; case_is app/two cpu passed

      # CMake would take any nvcc that it finds, and then complain about this one.
      mkdir ../bin; printf '#!/bin/sh\n' >../bin/nvcc; chmod +x ../bin/nvcc
      echo 'enable_language(CUDA)' >>CMakeLists.txt
      PATH=$PWD/../bin:$PATH exits 3 run --device cpu --no-coverage; case_is app cpu skipped not-run
      says 'its build needs CUDA'

  own-builds-need-no-driver:
    <<: *test
    hide: []
    command: |
      . suites/e2e/steps.sh
      command -v nvcc >/dev/null || skip "there is no nvcc"
      project own-build
      for config in gputest.yaml make.yaml; do
          CUDA_VISIBLE_DEVICES='' exits 3 run --config $config --device cuda
          results '[.cases[] | select(.device == "cuda").status] | unique == ["skipped"]'
      done
      exits 0 inspect .gputest/build/cmake/cuda-*/tree/libscale.so; says sm_90
      exits 0 inspect .gputest/build/copies/cuda-*/copy/*/selftest; says sm_

  host-files-find-thrust-on-sim:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      echo '#include <thrust/version.h>' >probe.cu
      gputest-nvcc -c probe.cu >"$printed" 2>&1 || { says "Thrust is not installed"; skip "Thrust is not installed"; }
      printf '#include <thrust/pair.h>\nint main() { return thrust::make_pair(0, 1).first; }\n' >main.cpp
      cat >gputest.yaml <<'END'
      targets:
        ours: {sources: main.cpp, devices: sim}
        theirs: {build: c++ main.cpp -o app, command: [./app], devices: sim}
        app: {cmake: {source: ., programs: app}, devices: sim}
      END
      cat >CMakeLists.txt <<'END'
      cmake_minimum_required(VERSION 3.21)
      project(app CXX CUDA)
      find_package(CUDAToolkit REQUIRED)
      add_executable(app main.cpp)
      target_link_libraries(app CUDA::cudart)
      END
      exits 0 run --no-coverage --require sim; results '[.cases[] | select(.device == "sim") | .status] == ["passed", "passed", "passed"]'

  only-what-the-chosen-tests-need-is-built:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project
      for name in one two helper; do echo 'int main(void) { return 0; }' >$name.c; done
      echo 'syntax error' >broken.c
      cat >CMakeLists.txt <<'END'
      cmake_minimum_required(VERSION 3.19)
      project(p C)
      enable_testing()
      foreach(name one two helper)
        add_executable(${name} ${name}.c)
        add_test(NAME ${name} COMMAND ${name})
      endforeach()
      add_test(NAME with-helper COMMAND one $<TARGET_FILE:helper>)
      add_test(NAME script COMMAND sh -c ./two)
      END
      cat >gputest.yaml <<'END'
      targets:
        app: {cmake: ., devices: cpu}
        compiled: {sources: broken.c, devices: cpu, framework: tap, cases: [{match: "*", skip: not yet}]}
        made: {build: "false", command: "true", devices: cpu, cases: [{match: made, skip: not yet}]}
      END
      built() { equal "$(cd .gputest/build/cmake/*/tree; for f in helper one two; do [ ! -e $f ] || echo $f; done | xargs)" "$1"; }
      exits 0 run --no-coverage app/one; built one
      exits 0 run --no-coverage app/with-helper; built "helper one"
      exits 0 run --no-coverage app/script; built "helper one two"
      exits 0 run --no-coverage
      case_is compiled cpu skipped skipped-by-test; case_has made cpu message "not yet"

  no-test-on-the-cpu-waits-for-nvcc:
    <<: *test
    timeout: 1m
    command: |
      . suites/e2e/steps.sh
      project; mkdir bin; export MARKS=$GPUTEST_TMP PATH=$PWD/bin:$PATH
      # It gets past slow.cu only once the tests of both own builds have run.
      cat >bin/nvcc <<END
      #!/bin/sh
      case "\$*" in *slow.cu*) until [ -e "$MARKS/cmake" ] && [ -e "$MARKS/make" ]; do sleep 0.02; done ;; esac
      exec "$repo/fixtures/toolchains/sim-nvcc/nvcc" "\$@"
      END
      chmod +x bin/nvcc
      echo 'int main(void) { return 0; }' | tee slow.cu >quick.c
      printf 'cmake_minimum_required(VERSION 3.19)\nproject(p NONE)\n' >CMakeLists.txt
      cat >gputest.yaml <<'END'
      targets:
        slow: {sources: slow.cu, devices: cuda}
        slow-make: {build: nvcc -c slow.cu, command: "true", devices: cuda}
        quick: {sources: quick.c, devices: cpu}
        cmake: {cmake: ., command: touch "$MARKS/cmake", devices: cpu}
        make: {build: "true", command: touch "$MARKS/make", devices: cpu}
      END
      exits 0 run -j 2 --no-coverage; case_is quick cpu passed
      [ -e .gputest/build/cuda/slow ] || fail "nvcc's program was not built"
