gt_sim_library(gt_ptx_lower
  lowering.c operands.c special.c symbols.c
  USES ${uses})
