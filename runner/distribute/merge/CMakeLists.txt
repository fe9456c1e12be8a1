gt_library(gt_merge audit.c find.c judge.c lines.c merge.c report.c
  PUBLIC gt_results PRIVATE gt_plan gt_platform gt_report_folder PkgConfig::jansson)
gt_fuzzer(report report_fuzz.c PRIVATE gt_merge)
