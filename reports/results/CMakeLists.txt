gt_library(gt_results accepted.c causes.c compare.c cost.c coverage.c outcome.c results.c verdict.c
  PUBLIC gt_base gt_protocol)
gt_unit_test(results accepted_test.c compare_test.c outcome_test.c verdict_test.c PRIVATE gt_results)
