# Each table gives some of the toolkit's headers, and a source with their entry points.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(tables absent/cublas_legacy.api absent/cudnn.api absent/cufftw.api absent/cupti.api absent/driver.api absent/npp.api
  absent/nvfatbin.api absent/nvjpeg.api absent/nvvm.api absent/runtime.api blas/cublas.api common/types.api fft/cufft.api
  nccl/nccl.api nvml/nvml.api rand/curand.api solver/cusolver.api sparse/cusparse.api)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generate.py ${tables})
execute_process(COMMAND ${Python3_EXECUTABLE} generate.py ${toolkit_dir}/include ${CMAKE_CURRENT_BINARY_DIR} ${tables}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
list(TRANSFORM tables REPLACE "^.*/(.*)\\.api$" "${CMAKE_CURRENT_BINARY_DIR}/\\1_api.c" OUTPUT_VARIABLE entry_points)
set_source_files_properties(${entry_points} PROPERTIES COMPILE_OPTIONS "-O0;-g0;-Wno-unused-parameter")

gt_sim_library(gt_sim_libraries ${entry_points}
  blas/context.c blas/factorizations.c blas/level1.c blas/level2.c blas/level3.c blas/lt.c blas/lt_descriptors.c
  blas/rotations.c blas/update.c
  common/call.c common/elements.c common/matrix.c common/product.c
  fft/execute.c fft/plan.c fft/spread.c fft/transform.c
  lapack/factor.c lapack/lapack.c lapack/loader_${GT_SYSTEM}.c lapack/spectrum.c
  nccl/collectives.c nccl/communicators.c nccl/reduction.c
  numerics/narrow.c numerics/rounded.c numerics/special.c
  nvml/queries.c
  rand/generator.c rand/jumps.c rand/poisson.c rand/sequence.c rand/sobol.c
  solver/context.c solver/eigen.c solver/linear.c
  sparse/context.c sparse/conversions.c sparse/descriptors.c sparse/entries.c sparse/incomplete.c sparse/products.c
  sparse/vectors.c
  SUBFOLDERS common
  USES gt_sim_core gt_sim_debuginfo gt_sim_runtime)
target_include_directories(gt_sim_libraries PRIVATE .)

set(lapack_on_linux liblapack.so.3)
set(lapack_on_macos /System/Library/Frameworks/Accelerate.framework/Accelerate)
set(lapack_on_windows liblapack.dll)
set_source_files_properties(lapack/loader_${GT_SYSTEM}.c PROPERTIES
  COMPILE_DEFINITIONS GT_SIM_LAPACK_FILE="${lapack_on_${os}}")
