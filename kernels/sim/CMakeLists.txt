# The simulator, laid out as a CUDA toolkit in lib/gputest/sim so that build tools take it for one.
set(toolkit ${GT_SUPPORT_DIR}/sim)
set(toolkit_dir ${PROJECT_BINARY_DIR}/${toolkit})

option(GPUTEST_PORTABLE_FIBERS "Switch the simulator's fibers with ucontext on any processor" OFF)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$" AND NOT GPUTEST_PORTABLE_FIBERS)
  set(fiber engine/fiber_x86_64.c)
  set(x86_64_fibers 1)
  # This switch keeps no shadow stack, so programs must not be marked as fit for one.
  set_source_files_properties(${fiber} PROPERTIES COMPILE_OPTIONS -fcf-protection=none)
else()
  set(fiber engine/fiber_ucontext.c)
  set(x86_64_fibers 0)
endif()
file(CONFIGURE OUTPUT ${toolkit_dir}/include/gputest/config.h
  CONTENT "#define GT_SIM_X86_64_FIBERS ${x86_64_fibers}\n")

add_library(gt_sim_headers INTERFACE)
target_include_directories(gt_sim_headers INTERFACE . include)
target_compile_definitions(gt_sim_headers INTERFACE GT_SIM_RUNTIME)

add_library(gt_sim OBJECT ${fiber}
  engine/block.c engine/budget.c engine/faults.c engine/grid.c engine/output.c engine/pool.c
  engine/report.c engine/settings.c engine/shared.c engine/stacks.c engine/system_linux.c
  engine/warp.c engine/wide_atomics.c engine/worker.c
  api/allocations.c api/arrays.c api/copies.c api/devices.c api/errors.c api/events.c
  api/functions.c api/graph.c api/graph_building.c api/graph_reading.c api/graph_running.c
  api/handles.c api/launch.c api/memory.c api/pools.c api/properties.c api/sampling.c
  api/state.c api/storage.c api/streams.c api/textures.c api/variables.c api/work.c
  blas/context.c blas/lt.c blas/matrices.c blas/product.c blas/rotations.c blas/vectors.c
  numerics/narrow.c numerics/rounded.c numerics/special.c)
target_link_libraries(gt_sim PRIVATE gt_warnings gt_sim_headers)
# Every barrier of a user's kernel runs this code, so it is optimised in any kind of build. A
# fault leaves a fiber by longjmp, which _FORTIFY_SOURCE takes for a corrupt stack.
target_compile_options(gt_sim PRIVATE -O2 -fno-math-errno -fno-semantic-interposition -U_FORTIFY_SOURCE)
set_target_properties(gt_sim PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(gt_sim_static STATIC $<TARGET_OBJECTS:gt_sim> $<TARGET_OBJECTS:gt_record>)
add_library(gt_sim_shared SHARED $<TARGET_OBJECTS:gt_sim> $<TARGET_OBJECTS:gt_record>)
target_link_libraries(gt_sim_shared PRIVATE Threads::Threads m)
set_target_properties(gt_sim_static PROPERTIES
  OUTPUT_NAME cudart_static ARCHIVE_OUTPUT_DIRECTORY ${toolkit_dir}/lib64)
# Without a soname a program records the library's path, and so never loads NVIDIA's in its place.
set_target_properties(gt_sim_shared PROPERTIES
  OUTPUT_NAME cudart NO_SONAME ON LIBRARY_OUTPUT_DIRECTORY ${toolkit_dir}/lib64)

# The runtime holds what we have of the other libraries, so theirs are empty archives.
foreach(name cuda cudadevrt culibos cublas cublas_static cublasLt cublasLt_static curand
    curand_static cufft cusparse cusolver nvrtc nvToolsExt)
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/lib${name}.a CONTENT "!<arch>\n")
endforeach()

configure_file(nvcc ${toolkit_dir}/bin/nvcc COPYONLY)
file(CONFIGURE OUTPUT ${toolkit_dir}/nvvm/libdevice/README
  CONTENT "CMake knows a CUDA toolkit by this folder.\n")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  configure_file(${header} ${toolkit_dir}/${header} COPYONLY)
endforeach()
include(GeneratedHeaders.cmake)

install(DIRECTORY ${toolkit_dir} DESTINATION ${GT_SUPPORT_DIR} USE_SOURCE_PERMISSIONS)
