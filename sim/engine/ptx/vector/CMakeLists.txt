gt_sim_library(gt_ptx_vector handlers.c USES ${uses})

# add_vector_set(NAME FLAGS...): the handlers, for one set of vector instructions. Each ends in a
# call that must become a jump, which a stack protector would prevent.
function(add_vector_set name)
  gt_sim_library(gt_ptx_${name} accesses.c arithmetic.c control.c products.c watching.c
    USES ${uses})
  target_compile_definitions(gt_ptx_${name} PRIVATE GT_PTX_VECTOR_SET=${name})
  target_compile_options(gt_ptx_${name} PRIVATE
    -O3 -g1 -fno-trapping-math -fno-stack-protector ${ARGN})
endfunction()

set_source_files_properties(products.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
add_vector_set(baseline)
if(processor STREQUAL x86_64)
  set(avx2 -mavx2 -mfma -mbmi -mbmi2 -mpopcnt -mno-vzeroupper)
  add_vector_set(avx2 ${avx2})
  add_vector_set(avx512 ${avx2} -mavx512f -mavx512bw -mavx512cd -mavx512dq -mavx512vl
    -mprefer-vector-width=512)
endif()
