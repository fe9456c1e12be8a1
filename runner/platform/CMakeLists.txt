gt_library(gt_platform fs_posix.c output.c spawn_posix.c system_posix.c
  $<IF:$<PLATFORM_ID:Linux>,lineage_linux.c,lineage_none.c>
  PUBLIC gt_base PRIVATE PkgConfig::uv)
