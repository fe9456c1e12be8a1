gt_library(gt_init arguments.c builds.c cmake.c cmake_attempt.c cmake_search.c cmake_settings.c
  cmake_variables.c command.c draft.c dry_run.c init.c kernels.c linkage.c loose.c make.c
  make_search.c names.c offer.c pytest.c python_build.c python_imports.c python_project.c signature.c source.c
  scan.c unasked.c work_dir.c workflow.c
  PUBLIC gt_base gt_build PRIVATE gt_config gt_machine gt_platform PkgConfig::jansson)
include(${PROJECT_SOURCE_DIR}/tools/cmake/Action.cmake)
set_source_files_properties(workflow.c PROPERTIES COMPILE_DEFINITIONS GT_ACTION="${GT_ACTION}")
gt_unit_test(init arguments_test.c cmake_settings_test.c dry_run_test.c init_test.c python_test.c
  PRIVATE gt_config gt_init)
gt_fuzzer(cmake_variables cmake_variables_fuzz.c PRIVATE gt_init)
gt_fuzzer(dry_run dry_run_fuzz.c PRIVATE gt_init)
gt_fuzzer(source source_fuzz.c PRIVATE gt_init)
