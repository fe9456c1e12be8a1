gt_sim_library(gt_ptx_link
  link.c
  USES ${uses})
