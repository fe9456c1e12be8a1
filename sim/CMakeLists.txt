# The simulator, laid out as a CUDA toolkit in lib/gputest/sim so that build tools take it for one.
set(toolkit ${GT_SUPPORT_DIR}/sim)
set(toolkit_dir ${PROJECT_BINARY_DIR}/${toolkit})

include(Port.cmake)

add_library(gt_sim_headers INTERFACE)
target_include_directories(gt_sim_headers INTERFACE . include ${toolkit_dir}/include)
target_compile_definitions(gt_sim_headers INTERFACE GT_SIM_RUNTIME ${port_defines})

add_library(gt_sim OBJECT ${port_sources}
  engine/block.c engine/budget.c engine/faults.c engine/grid.c engine/output.c engine/pool.c
  engine/report.c engine/settings.c engine/shared.c
  engine/warp.c engine/wide_atomics.c engine/worker.c
  runtime/allocations.c runtime/arrays.c runtime/cases.c runtime/copies.c runtime/devices.c runtime/errors.c runtime/events.c
  runtime/functions.c runtime/graph.c runtime/graph_building.c runtime/graph_reading.c runtime/graph_running.c
  runtime/handles.c runtime/launch.c runtime/memory.c runtime/pools.c runtime/properties.c runtime/sampling.c
  runtime/state.c runtime/storage.c runtime/streams.c runtime/symbols.c runtime/textures.c runtime/variables.c runtime/work.c
  checks/access.c checks/alignment.c checks/barriers.c checks/bounds.c checks/checkers.c
  checks/describe.c checks/findings.c checks/freed.c checks/host_access.c
  checks/host_pointers.c checks/indices.c checks/launches.c checks/leaks.c checks/library.c
  checks/masks.c checks/order.c checks/places.c checks/policy.c checks/races.c checks/regions.c
  checks/shared.c checks/sites.c checks/threads.c checks/trial.c checks/uninit.c
  libraries/blas/context.c libraries/blas/lt.c libraries/blas/matrices.c libraries/blas/product.c libraries/blas/rotations.c libraries/blas/vectors.c
  libraries/numerics/narrow.c libraries/numerics/rounded.c libraries/numerics/special.c)
target_link_libraries(gt_sim PRIVATE gt_warnings gt_sim_headers gt_record_headers)
# Every barrier of a user's kernel runs this code, so it is optimised in any kind of build. A
# fault leaves a fiber by longjmp, which _FORTIFY_SOURCE takes for a corrupt stack.
target_compile_options(gt_sim PRIVATE -O2 -fno-math-errno -ffp-contract=off -U_FORTIFY_SOURCE
  $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
# Pairing the hooks' stores in vector registers stalls the loads that follow them.
set_source_files_properties(checks/access.c checks/threads.c PROPERTIES
  COMPILE_OPTIONS "-fno-tree-slp-vectorize;-fno-stack-protector")
set_target_properties(gt_sim PROPERTIES POSITION_INDEPENDENT_CODE ON)

set(runtime $<TARGET_OBJECTS:gt_sim> $<TARGET_OBJECTS:gt_record>)
if(os STREQUAL linux)
  # Debian and Ubuntu ship libbacktrace inside gcc's own folders.
  file(GLOB gcc_dirs /usr/lib/gcc/${CMAKE_LIBRARY_ARCHITECTURE}/*
    /usr/lib/gcc-cross/${CMAKE_LIBRARY_ARCHITECTURE}/*)
  find_library(BACKTRACE_ARCHIVE libbacktrace.a PATHS ${gcc_dirs} REQUIRED)
  find_file(BACKTRACE_HEADER backtrace.h PATHS ${gcc_dirs} PATH_SUFFIXES include REQUIRED)
  target_include_directories(gt_sim SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/backtrace)
  configure_file(${BACKTRACE_HEADER} backtrace/backtrace.h COPYONLY)
  # Build tools link the runtime with no help from us, so it carries libbacktrace within it.
  add_custom_command(OUTPUT backtrace.o DEPENDS ${BACKTRACE_ARCHIVE}
    COMMAND ${CMAKE_LINKER} -r --whole-archive ${BACKTRACE_ARCHIVE} -o backtrace.o)
  add_custom_target(gt_backtrace DEPENDS backtrace.o)
  add_dependencies(gt_sim gt_backtrace)
  list(APPEND runtime ${CMAKE_CURRENT_BINARY_DIR}/backtrace.o)
endif()

add_library(gt_sim_static STATIC ${runtime})
set_target_properties(gt_sim_static PROPERTIES
  OUTPUT_NAME cudart_static ARCHIVE_OUTPUT_DIRECTORY ${toolkit_dir}/lib64)

# A DLL cannot share its thread-local variables, which threadIdx and the like are.
if(NOT WIN32)
  add_library(gt_sim_shared SHARED ${runtime})
  target_link_libraries(gt_sim_shared PRIVATE Threads::Threads m)
  # Under a name of its own, so that the loader can never take NVIDIA's library for it.
  set_target_properties(gt_sim_shared PROPERTIES
    OUTPUT_NAME gputest_cudart SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${toolkit_dir}/lib64)
endif()

# A program must record the library's whole path, since -lcudart comes with no run-time search path.
if(os STREQUAL linux)
  # Linkers do that for a file that has no soname and was not found by -l itself.
  set_target_properties(gt_sim_shared PROPERTIES NO_SONAME ON)
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/libcudart.so CONTENT "INPUT(libgputest_cudart.so)\n")
elseif(os STREQUAL macos)
  set_target_properties(gt_sim_shared PROPERTIES
    MACOSX_RPATH OFF INSTALL_NAME_DIR $<INSTALL_PREFIX>/${toolkit}/lib64)
  file(MAKE_DIRECTORY ${toolkit_dir}/lib64)
  file(CREATE_LINK libgputest_cudart.so ${toolkit_dir}/lib64/libcudart.dylib SYMBOLIC)
else()
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/libcudart.a CONTENT "INPUT(-lcudart_static)\n")
endif()

# The runtime holds what we have of the other libraries, so theirs are empty archives.
foreach(name cuda cudadevrt culibos cublas cublas_static cublasLt cublasLt_static curand
    curand_static cufft cusparse cusolver nvrtc nvToolsExt)
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/lib${name}.a CONTENT "!<arch>\n" NEWLINE_STYLE UNIX)
endforeach()

configure_file(nvcc ${toolkit_dir}/bin/nvcc COPYONLY)
file(CONFIGURE OUTPUT ${toolkit_dir}/nvvm/libdevice/README
  CONTENT "CMake knows a CUDA toolkit by this folder.\n")

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/*)
foreach(header IN LISTS headers)
  configure_file(${header} ${toolkit_dir}/${header} COPYONLY)
endforeach()
include(GeneratedHeaders.cmake)

gt_unit_test(line_table checks/line_table_test.c checks/line_table.c PRIVATE gt_sim_headers)
gt_fuzzer(line_table checks/line_table_fuzz.c checks/line_table.c PRIVATE gt_sim_headers)

install(DIRECTORY ${toolkit_dir} DESTINATION ${GT_SUPPORT_DIR} USE_SOURCE_PERMISSIONS
  PATTERN libgputest_cudart.so EXCLUDE)
if(TARGET gt_sim_shared)
  install(TARGETS gt_sim_shared LIBRARY DESTINATION ${toolkit}/lib64)
endif()
