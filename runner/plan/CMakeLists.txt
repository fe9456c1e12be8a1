gt_library(gt_plan ctest.c gather.c history.c move.c parts.c plan.c reach.c selection.c shards.c units.c unported.c
  PUBLIC gt_config gt_machine gt_results PRIVATE gt_platform gt_process PkgConfig::jansson)
gt_unit_test(plan ctest_test.c move_test.c parts_test.c plan_test.c shards_test.c PRIVATE gt_plan)
gt_fuzzer(ctest ctest_fuzz.c PRIVATE gt_plan)
