gt_library(gt_plan gather.c history.c merge.c plan.c selection.c units.c
  PUBLIC gt_config gt_machine gt_results PRIVATE gt_platform PkgConfig::jansson)
gt_unit_test(plan plan_test.c PRIVATE gt_plan)
