gt_library(gt_junit junit.c PUBLIC gt_results PRIVATE gt_report_text)
