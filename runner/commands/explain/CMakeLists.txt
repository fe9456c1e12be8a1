gt_library(gt_explain command.c
  PUBLIC gt_base PRIVATE gt_config gt_diagnose gt_json gt_platform gt_report_text PkgConfig::jansson)
