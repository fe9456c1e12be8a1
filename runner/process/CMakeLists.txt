gt_library(gt_process capture.c environment.c exec.c family.c hide.c supervisor.c
  PUBLIC gt_base gt_platform PRIVATE PkgConfig::uv)
gt_unit_test(process supervisor_test.c PRIVATE gt_process)
