gt_library(gt_adapters adapter.c catch2.c check.c check_xml.c ctest.c ending.c gpu_use.c gtest.c
  junit.c tracker.c process.c pytest.c records.c tap.c too_slow.c transcript.c watch.c xml.c
  PUBLIC gt_plan gt_process gt_results
  PRIVATE gt_platform PkgConfig::expat PkgConfig::jansson)
gt_unit_test(adapters frameworks_test.c gpu_use_test.c tracker_property_test.c tracker_test.c records_test.c
  too_slow_test.c watch_test.c
  PRIVATE gt_adapters gt_record)
gt_fuzzer(transcript transcript_fuzz.c PRIVATE gt_adapters)
gt_fuzzer(frameworks frameworks_fuzz.c PRIVATE gt_adapters)
