gt_library(gt_results causes.c coverage.c results.c verdict.c PUBLIC gt_base gt_protocol)
gt_unit_test(results verdict_test.c PRIVATE gt_results)
