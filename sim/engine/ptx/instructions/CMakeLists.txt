gt_sim_library(gt_ptx_instructions
  accesses.c atomics.c bits.c clusters.c comparisons.c control.c conversions.c data.c floats.c formats.c
  infinities.c integers.c marks.c table.c textures.c video.c vocabulary.c warps.c
  async/boxes.c async/bulk.c async/copies.c async/mbarriers.c async/tensors.c async/transfers.c
  matrix/fragments.c matrix/mma.c matrix/sparsity.c matrix/tiles.c matrix/wgmma.c matrix/wmma.c
  USES ${uses})
set_source_files_properties(conversions.c floats.c matrix/fragments.c
  PROPERTIES COMPILE_OPTIONS -frounding-math)
