gt_sim_library(gt_ptx_machine
  announce.c barriers.c block.c builtin_call.c calls.c charges.c cluster.c faults.c flights.c grid.c
  headway.c memory.c reductions.c registers.c taints.c unwritten.c warp.c watch.c worker.c
  USES ${uses})
