gt_library(gt_github annotations.c github.c step_summary.c
  PUBLIC gt_results PRIVATE gt_platform gt_terminal)
gt_unit_test(github github_test.c PRIVATE gt_github gt_report_text)
