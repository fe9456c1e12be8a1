gt_sim_library(gt_ptx_machine
  barriers.c block.c builtin_call.c calls.c faults.c grid.c memory.c registers.c taints.c
  unwritten.c warp.c watch.c worker.c
  USES ${uses})
