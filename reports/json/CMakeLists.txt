gt_library(gt_json json.c sources.c PUBLIC gt_results PkgConfig::jansson PRIVATE gt_platform)
