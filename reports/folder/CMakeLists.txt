gt_library(gt_report_folder files.c stale.c
  PUBLIC gt_results PRIVATE gt_cobertura gt_json gt_junit gt_page gt_platform)
gt_unit_test(reports reports_test.c
  PRIVATE gt_cobertura gt_json gt_junit gt_page gt_report_folder gt_terminal)
