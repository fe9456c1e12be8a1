gt_library(gt_report_text accepted.c comparison.c console.c grid.c markup.c rerun.c workflow.c
  PUBLIC gt_results PRIVATE gt_platform)
