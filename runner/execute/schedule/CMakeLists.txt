gt_library(gt_schedule audit.c binaries.c fixtures.c gpu_code.c job.c repeat.c run.c schedule.c environment.c
  slots.c spill.c ordering.c witness.c
  PUBLIC gt_acceptor gt_plan gt_process gt_results
  PRIVATE gt_adapters gt_build gt_binary gt_platform gt_sanitize)
gt_unit_test(schedule slots_test.c PRIVATE gt_schedule)
