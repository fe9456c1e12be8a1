gt_library(gt_adapters adapter.c check.c check_xml.c gpu_use.c judge.c ledger.c records.c
  watch.c
  PUBLIC gt_plan gt_process gt_results
  PRIVATE gt_platform PkgConfig::expat PkgConfig::jansson)
gt_unit_test(adapters gpu_use_test.c ledger_test.c records_test.c watch_test.c
  PRIVATE gt_adapters gt_record)
gt_fuzzer(transcript transcript_fuzz.c PRIVATE gt_adapters)
