gt_library(gt_adapters adapter.c check.c check_xml.c judge.c ledger.c records.c watch.c
  PUBLIC gt_plan gt_process gt_results
  PRIVATE gt_platform PkgConfig::expat PkgConfig::jansson)
