gt_sim_library(gt_ptx_code
  builder.c
  USES ${uses})
