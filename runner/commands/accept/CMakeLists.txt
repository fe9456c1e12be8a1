gt_library(gt_accept command.c rewrite.c
  PUBLIC gt_config gt_results PRIVATE gt_platform gt_report_text PkgConfig::yaml)
gt_unit_test(accept rewrite_test.c PRIVATE gt_accept)
gt_fuzzer(accepted rewrite_fuzz.c PRIVATE gt_accept)
