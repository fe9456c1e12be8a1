gt_support_library(gputest_harness cases.c compare.c random.c
  $<TARGET_OBJECTS:gt_record> $<TARGET_OBJECTS:gt_record_cases>)
gt_support_files(harness gputest_harness.h gputest_harness.cuh)
gt_unit_test(harness compare_test.c compare.c random.c PRIVATE m)
