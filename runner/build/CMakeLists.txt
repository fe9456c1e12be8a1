gt_library(gt_build build.c commands.c ninja.c packages.c
  harness_calls.c harness_case.c harness_log.c harness_source.c harness_writer.c
  PUBLIC gt_plan gt_process gt_results PRIVATE gt_diagnose gt_platform)
gt_unit_test(build commands_test.c harness_test.c PRIVATE gt_build)
