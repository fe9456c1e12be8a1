gt_library(gt_init cmake.c cmake_file.c cmake_options.c command.c draft.c init.c kernels.c
  linkage.c loose.c make.c makefile.c names.c pytest.c python_imports.c python_project.c signature.c source.c scan.c workflow.c
  PUBLIC gt_base PRIVATE gt_config gt_machine gt_platform)
include(${PROJECT_SOURCE_DIR}/tools/cmake/Action.cmake)
set_source_files_properties(workflow.c PROPERTIES COMPILE_DEFINITIONS GT_ACTION="${GT_ACTION}")
gt_unit_test(init init_test.c python_test.c PRIVATE gt_config gt_init)
gt_fuzzer(cmake_file cmake_file_fuzz.c PRIVATE gt_init)
gt_fuzzer(makefile makefile_fuzz.c PRIVATE gt_init)
gt_fuzzer(source source_fuzz.c PRIVATE gt_init)
