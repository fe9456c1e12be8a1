gt_sim_library(gt_sim_libraries
  blas/context.c blas/lt.c blas/matrices.c blas/product.c blas/rotations.c blas/vectors.c
  numerics/narrow.c numerics/rounded.c numerics/special.c
  USES gt_sim_core gt_sim_runtime)
