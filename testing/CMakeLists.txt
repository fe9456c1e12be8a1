gt_library(gt_testing unit.c PUBLIC gt_base gt_platform PkgConfig::check)
gt_library(gt_fuzzing fuzz.c PUBLIC gt_base gt_platform)
