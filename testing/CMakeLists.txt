gt_library(gt_testing unit.c PUBLIC gt_base gt_platform PkgConfig::check)
