# gputest init on builds as people write them. Each is of the sources in fixtures/projects/adopt/vec.
x-test: &test {devices: cpu, hide: nvcc, timeout: 5m, tags: [nightly, init]}

targets:
  init-opens-options-of-any-name:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project adopt/vec
      cat >CMakeLists.txt <<'END'
      cmake_minimum_required(VERSION 3.19)
      project(vec C)
      if(NOT CMAKE_BUILD_TYPE)
        message(FATAL_ERROR "Choose a build type")
      endif()
      option(VEC_FAST "" OFF)
      if(VEC_FAST)
        enable_language(CUDA)
        add_library(vec SHARED vec.cu)
      else()
        add_library(vec vec.c)
      endif()
      option(VEC_DEVELOPER_MODE "" OFF)
      if(VEC_DEVELOPER_MODE)
        enable_testing()
        add_executable(main main.c)
        target_link_libraries(main vec)
        add_test(NAME adds COMMAND main)
      endif()
      END
      exits 0 init; exits 0 run; case_is vec/adds cpu passed; case_is vec/adds sim passed
      equal "$(hits vec.cu 'c[i] =' sim)" 100; equal "$(hits vec.c 'c[i] =' cpu)" 100

  each-device-runs-its-own-program-though-cmake-puts-it-among-the-sources:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project adopt/vec; echo '#include <cuda_runtime.h>' >host.cpp
      cat >CMakeLists.txt <<'END'
      cmake_minimum_required(VERSION 3.19)
      project(vec C CXX)
      set(VEC_TARGET x86 CACHE STRING "")
      set(known x86 nvgpu)
      if(NOT VEC_TARGET IN_LIST known)
        message(FATAL_ERROR "no such target")
      endif()
      set(EXECUTABLE_OUTPUT_PATH ${PROJECT_SOURCE_DIR}/bin)
      add_executable(main main.c)
      include(${VEC_TARGET}.cmake)
      enable_testing()
      add_test(NAME adds COMMAND main)
      END
      echo 'target_sources(main PRIVATE vec.c)' >x86.cmake
      printf '%s\n' 'enable_language(CUDA)' 'target_sources(main PRIVATE vec.cu host.cpp)' \
        'include_directories(/usr/local/cuda-9.9/include)' 'target_link_libraries(main /usr/local/cuda-9.9/lib64/libcudart.so)' >nvgpu.cmake
      exits 0 init; exits 0 run; equal "$(hits vec.cu 'c[i] =' sim)" 100; equal "$(hits vec.c 'c[i] =' cpu)" 100
      [ ! -e bin/main ] || fail "it built among the sources"
      echo 'add_test(by-path ${EXECUTABLE_OUTPUT_PATH}/main)' >>CMakeLists.txt
      exits 1 run; case_is vec/by-path cpu passed; case_has vec sim message "would overwrite bin/main, which the build for cpu made"
      exits 0 run --device sim; equal "$(hits vec.cu 'c[i] =' sim)" 200
      exits 0 run --device cpu; equal "$(hits vec.c 'c[i] =' cpu)" 200

  init-turns-to-make-if-cmake-is-broken:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project adopt/vec; mkdir tests; mv main.c tests
      printf 'cmake_minimum_required(VERSION 3.19)\nproject(vec NONE)\nadd_executable(\n' >CMakeLists.txt
      cat >tests/Makefile.cuda <<'END'
      ifndef ARCH
      $(error Give an ARCH such as sm_80)
      endif
      all: dirs out/unit
      dirs: ; mkdir -p out
      run: out/unit ; out/unit
      out/unit: main.c ../vec.cu ; nvcc -arch=$(ARCH) -I.. $^ -o $@
      END
      exits 0 init; says "'project' is left out. It does not configure"; says "ARCH=sm_75 is a guess"
      exits 0 run; equal "$(hits vec.cu 'c[i] =' sim)" 100

  init-gives-a-makefile-the-simulator:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project adopt/vec optional
      cat >Makefile <<'END'
      CUDA_DIR = /nowhere/cuda
      ifneq ($(wildcard $(CUDA_DIR)/bin/nvcc),)
      ARCH := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader | tr -d .)
      app: main.c vec.cu ; $(CUDA_DIR)/bin/nvcc -arch=sm_$(ARCH) $^ -o $@
      else
      app: main.c vec.c ; $(CC) $^ -o $@
      endif
      END
      (unset CUDA_HOME; exits 0 init; exits 0 run)
      equal "$(hits vec.cu 'c[i] =' sim)" 100; equal "$(hits vec.c 'c[i] =' cpu)" 100

      project adopt/vec literal
      echo 'app: main.c vec.cu ; /nowhere/cuda/bin/nvcc $^ -o $@' >Makefile
      exits 0 init; exits 0 run; equal "$(hits vec.cu 'c[i] =' sim)" 100
      sed -i 's/nvcc /nvcc -Dvec_add=+ /' Makefile
      exits 1 run; case_is app sim error build-failed

  init-runs-a-program-where-it-finds-its-files:
    <<: *test
    command: |
      . suites/e2e/steps.sh
      project; mkdir data; touch data/in.txt settings.in
      reads() { printf '#include <stdio.h>\n#define INPUT "%s"\nint main(void) { return !fopen(INPUT, "r"); }\n' "$2" >"$1.c"; }
      reads root data/in.txt; reads up ../data/in.txt; reads tree settings.txt; reads made table.bin
      printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(p C)' 'configure_file(settings.in settings.txt)' \
        'foreach(name root up tree made)' 'add_executable(${name} ${name}.c)' 'endforeach()' \
        'add_custom_command(OUTPUT table.bin COMMAND touch table.bin)' 'add_custom_target(table DEPENDS table.bin)' \
        'add_dependencies(made table)' >CMakeLists.txt
      exits 0 init; exits 0 run --no-coverage; says '4 passed, 0 failed'
      sed -i 's/dir: data/dir: date/' gputest.yaml
      exits 1 run --no-coverage; says "there is no folder 'date' to run in"
