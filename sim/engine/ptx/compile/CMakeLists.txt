gt_sim_library(gt_ptx_compile
  addressing.c compile.c encode.c flow.c liveness.c simplify.c slots.c statements.c
  USES ${uses})
