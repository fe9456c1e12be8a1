gt_sim_library(gt_sim_coverage coverage.c layout.c counts_file_${GT_SYSTEM}.c USES gt_sim_core)
