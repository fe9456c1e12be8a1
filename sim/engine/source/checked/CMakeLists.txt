gt_sim_library(gt_sim_source_checked
  access.c alignment.c announce.c copies.c current.c host_access.c indices.c library.c module.c
  shared.c sites.c strays.c threads.c trial.c
  USES gt_sim_checks gt_sim_core gt_sim_debuginfo gt_sim_runtime gt_sim_source)
# A vector load of what was just stored in pieces stalls the processor.
set_source_files_properties(access.c threads.c PROPERTIES
  COMPILE_OPTIONS "-fno-tree-slp-vectorize;-fno-stack-protector")
