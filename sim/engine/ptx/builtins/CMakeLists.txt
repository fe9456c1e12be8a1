gt_sim_library(gt_ptx_builtins
  builtins.c libc.c math.c printf.c random.c runtime.c textures.c vector_math.c
  USES ${uses})
set_source_files_properties(vector_math.c PROPERTIES COMPILE_OPTIONS -fno-trapping-math)

gt_unit_test(ptx_printf printf_test.c printf.c PRIVATE gt_sim_core_headers gt_record_headers)
gt_unit_test(ptx_vector_math vector_math_test.c vector_math.c
  PRIVATE gt_ptx_machine_headers gt_ptx_code_headers gt_sim_runtime_headers gt_sim_headers m)
