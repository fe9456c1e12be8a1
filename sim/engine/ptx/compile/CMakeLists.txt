gt_sim_library(gt_ptx_compile
  accumulators.c addressing.c compile.c encode.c flags.c flow.c liveness.c loops.c simplify.c
  slots.c statements.c taints.c
  USES ${uses})
