gt_library(gt_terminal comparison.c problems.c progress.c summary.c table.c
  PUBLIC gt_report_text PRIVATE gt_platform)
