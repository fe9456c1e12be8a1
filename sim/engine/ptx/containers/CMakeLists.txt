gt_sim_library(gt_ptx_containers
  map.c pool.c
  USES ${uses})
