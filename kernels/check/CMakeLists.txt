gt_support_library(gputest_check alarm.c isolated.c registry.c run.c
  $<TARGET_OBJECTS:gt_record> $<TARGET_OBJECTS:gt_record_cases>)
target_include_directories(gputest_check SYSTEM PRIVATE ${check_INCLUDE_DIRS})
