gt_sim_library(gt_ptx_syntax
  body.c lexer.c module.c names.c terms.c types.c variables.c
  USES ${uses})
