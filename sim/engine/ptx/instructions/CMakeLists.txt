gt_sim_library(gt_ptx_instructions
  accesses.c atomics.c bits.c comparisons.c control.c conversions.c data.c floats.c formats.c
  infinities.c integers.c marks.c table.c warps.c
  USES ${uses})
set_source_files_properties(conversions.c floats.c PROPERTIES COMPILE_OPTIONS -frounding-math)
