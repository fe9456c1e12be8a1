gt_library(gt_build build.c commands.c compile_database.c failure.c handover.c linker.c msvc.c ninja.c ninja_deps.c ninja_update.c
  nvcc_flags.c packages.c programs.c python.c cmake.c cmake_configure.c cmake_narrow.c cmake_outputs.c
  cmake_programs.c cmake_tests.c copy.c in_copy.c tree.c wrappers.c
  tryout.c
  harness/calls.c harness/case.c harness/log.c harness/source.c harness/writer.c
  SUBFOLDERS harness
  PUBLIC gt_deps gt_plan gt_process gt_results
  PRIVATE gt_protocol gt_diagnose gt_platform PkgConfig::jansson PkgConfig::uv)
gt_unit_test(build commands_test.c compile_database_test.c copy_test.c failure_test.c harness/source_test.c
  POSIX copy_posix_test.c PRIVATE gt_build)
gt_fuzzer(failure failure_fuzz.c PRIVATE gt_build)
