gt_library(gt_diagnose compiler_log.c PUBLIC gt_base gt_results)
gt_unit_test(diagnose compiler_log_test.c PRIVATE gt_diagnose)
