gt_sim_library(gt_ptx_builtins
  builtins.c libc.c math.c printf.c runtime.c textures.c vector_math.c
  USES ${uses})
set_source_files_properties(vector_math.c PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
