gt_library(gt_inspect command.c
  PUBLIC gt_base PRIVATE gt_binary gt_json gt_platform gt_report_text PkgConfig::jansson)
