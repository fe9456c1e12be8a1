gt_library(gt_prebuilt attach.c files.c listing.c manifest.c open.c record.c save.c
  PUBLIC gt_plan PRIVATE gt_deps gt_platform gt_process PkgConfig::jansson)
