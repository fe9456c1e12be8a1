gt_library(gt_testing unit.c PUBLIC gt_base gt_platform PkgConfig::check)
gt_library(gt_fuzzing fuzz.c PUBLIC gt_base gt_platform)

add_executable(actor actor.c)
target_link_libraries(actor PRIVATE gt_host gt_startup gt_platform PkgConfig::uv)
