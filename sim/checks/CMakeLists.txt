gt_sim_library(gt_sim_checks
  access.c attempt.c barriers.c blocks.c bounds.c clock.c clusters.c collectives.c conflicts.c
  describe.c findings.c footprint.c global_usage.c host_writes.c launch.c launch_errors.c leaks.c
  observer.c operands.c order.c policy.c proxies.c races.c regions.c runs.c scratch.c shadow.c
  shared_usage.c sites.c table.c thread_permit.c uninit.c values.c written.c
  pools/nvtx.c pools/overruns.c pools/parts.c
  streams/buffers.c streams/history.c streams/host.c streams/lifetimes.c streams/origins.c
  streams/report.c streams/sampled.c streams/tasks.c streams/watch.c
  SUBFOLDERS pools streams USES gt_sim_core gt_sim_debuginfo gt_sim_runtime)
# A vector load of what was just stored in pieces stalls the processor.
set_source_files_properties(access.c races.c thread_permit.c PROPERTIES
  COMPILE_OPTIONS "-fno-tree-slp-vectorize;-fno-stack-protector")

gt_unit_test(sim_checks barriers_test.c bounds_test.c launch_test.c order_test.c races_test.c
  uninit_test.c script.c PRIVATE gt_sim_static gt_sim_checks_headers gt_sim_core_headers
  gt_sim_debuginfo_headers gt_sim_runtime_headers gt_sim_headers gt_record_headers Threads::Threads m
  ${CMAKE_DL_LIBS})

# It defines the functions of streams/report.c itself.
gt_unit_test(sim_streams streams/tasks_test.c PRIVATE gt_sim_static gt_sim_checks_headers
  gt_sim_core_headers gt_sim_debuginfo_headers gt_sim_runtime_headers gt_sim_headers
  gt_record_headers Threads::Threads m ${CMAKE_DL_LIBS})
