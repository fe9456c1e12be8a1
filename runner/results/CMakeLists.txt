gt_library(gt_results coverage.c results.c verdict.c PUBLIC gt_base)
