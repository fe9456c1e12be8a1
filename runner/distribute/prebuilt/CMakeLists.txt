gt_library(gt_prebuilt attach.c files.c listing.c makings.c open.c record.c save.c
  PUBLIC gt_plan PRIVATE gt_changes gt_platform gt_process PkgConfig::jansson)
