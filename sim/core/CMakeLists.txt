gt_sim_library(gt_sim_core
  batches.c budget.c eventcount.c lock.c output.c pool.c progress.c report.c script.c schedule.c settings.c workers.c
  ${core_port_sources})
# gcc 12 takes the read in GetCurrentFiber for one through a null pointer.
set_source_files_properties(signals_windows.c PROPERTIES COMPILE_OPTIONS -Wno-array-bounds)
