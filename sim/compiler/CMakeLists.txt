gt_library(gt_rewrite
  source/checked.c
  source/device_code.c source/kernels.c source/launches.c source/lookup.c source/lockstep.c
  source/outline.c source/ptx.c source/reader.c source/rewrite.c
  source/sides.c source/tokens.c source/unit.c
  source/variables.c
  PUBLIC gt_base)
gt_library(gt_nvcc_options arguments.c options.c PUBLIC gt_base PRIVATE gt_platform)
gt_library(gt_nvcc_driver command.c driver.c instrument.c target.c
  PUBLIC gt_nvcc_options PRIVATE gt_platform)
add_subdirectory(link)
add_subdirectory(ptx)
gt_library(gt_nvcc_rewritten missing.c rewritten.c
  PUBLIC gt_nvcc_driver PRIVATE gt_nvcc_objects gt_rewrite gt_platform)
gt_program(gputest-nvcc compile.c main.c PRIVATE gt_nvcc_link gt_nvcc_ptx gt_nvcc_rewritten gt_platform)
if(TARGET gputest-ptxas)
  add_dependencies(gputest-nvcc gputest-ptxas)
endif()
add_dependencies(gputest-nvcc gt_sim_static)
if(TARGET gt_sim_shared)
  add_dependencies(gputest-nvcc gt_sim_shared)
endif()
if(TARGET gt_sim_linked_driver)
  add_dependencies(gputest-nvcc gt_sim_linked_driver gt_sim_loaded_driver)
endif()

gt_unit_test(rewrite source/rewrite_test.c PRIVATE gt_rewrite)
gt_unit_test(nvcc_options options_test.c PRIVATE gt_nvcc_options)
gt_fuzzer(rewrite source/rewrite_fuzz.c PRIVATE gt_rewrite)
gt_fuzzer(nvcc_options options_fuzz.c PRIVATE gt_nvcc_options)
