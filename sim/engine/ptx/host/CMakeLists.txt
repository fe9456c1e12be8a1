gt_sim_library(gt_ptx_host
  kernels.c modules.c openmp.c registration.c
  USES ${uses})
