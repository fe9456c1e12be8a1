gt_library(gt_coverage collect.c listing.c tracefile.c
  PUBLIC gt_plan gt_process gt_results PRIVATE gt_platform PkgConfig::jansson)
