gt_library(gt_rewrite
  rewrite/checked.c
  rewrite/device_code.c rewrite/kernels.c rewrite/launches.c rewrite/lexer.c rewrite/lockstep.c
  rewrite/outline.c rewrite/ptx.c rewrite/rewrite.c rewrite/sides.c rewrite/tokens.c rewrite/unit.c
  rewrite/variables.c
  PUBLIC gt_base)
gt_library(gt_nvcc_options arguments.c options.c PUBLIC gt_base PRIVATE gt_platform)
gt_program(gputest-nvcc compile.c driver.c instrument.c link.c main.c missing.c target.c
  PRIVATE gt_nvcc_options gt_rewrite gt_platform)
add_dependencies(gputest-nvcc gt_sim_static)
if(TARGET gt_sim_shared)
  add_dependencies(gputest-nvcc gt_sim_shared)
endif()

gt_unit_test(rewrite rewrite/rewrite_test.c PRIVATE gt_rewrite)
gt_unit_test(nvcc_options options_test.c PRIVATE gt_nvcc_options)
gt_fuzzer(rewrite rewrite/rewrite_fuzz.c PRIVATE gt_rewrite)
gt_fuzzer(nvcc_options options_fuzz.c PRIVATE gt_nvcc_options)
