gt_library(gt_diagnose compiler_log.c PUBLIC gt_base gt_results)
