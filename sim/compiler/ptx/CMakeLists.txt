# What is done to clang's IR and PTX, as text.
gt_library(gt_nvcc_ir
  accesses.c arithmetic.c counters.c device.c flow.c frames.c host.c ir.c locals.c module.c notes.c
  openmp.c places.c pointers.c scopes.c sources.c statics.c targets.c
  PUBLIC gt_base PRIVATE gt_platform)
# What is made of clang's errors.
gt_library(gt_nvcc_dialect complaint.c diagnostics.c dialect.c drafts.c host_flags.c spaces.c
  PUBLIC gt_base PRIVATE gt_platform)
# Running clang.
gt_library(gt_nvcc_ptx
  assembler.c cache.c clang.c dependencies.c passes.c precompiled.c reading.c steps.c system.c
  PUBLIC gt_nvcc_driver PRIVATE gt_nvcc_dialect gt_nvcc_ir gt_nvcc_objects gt_platform gt_protocol)

if(NOT WIN32)
  gt_unit_test(nvcc_ir ir_test.c targets_test.c PRIVATE gt_nvcc_ir)
  gt_unit_test(nvcc_dialect dialect_test.c PRIVATE gt_nvcc_dialect)
endif()
gt_fuzzer(nvcc_dialect dialect_fuzz.c PRIVATE gt_nvcc_dialect)
