gt_sim_library(gt_sim_checks
  access.c alignment.c barriers.c bounds.c checkers.c describe.c findings.c freed.c host_access.c
  host_pointers.c indices.c launches.c leaks.c library.c masks.c order.c policy.c races.c
  regions.c shared.c sites.c threads.c trial.c uninit.c
  USES gt_sim_core gt_sim_debuginfo gt_sim_runtime gt_sim_source)
set_source_files_properties(access.c threads.c PROPERTIES
  COMPILE_OPTIONS "-fno-tree-slp-vectorize;-fno-stack-protector")
