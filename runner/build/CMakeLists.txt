gt_library(gt_build build.c commands.c harness_source.c ninja.c packages.c
  PUBLIC gt_plan gt_process gt_results PRIVATE gt_diagnose gt_platform)
gt_unit_test(build commands_test.c PRIVATE gt_build)
