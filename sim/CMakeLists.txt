# The simulator, laid out as a CUDA toolkit in lib/gputest/sim so that build tools take it for one.
set(toolkit ${GT_SUPPORT_DIR}/sim)
set(toolkit_dir ${PROJECT_BINARY_DIR}/${toolkit})

include(Port.cmake)

add_library(gt_sim_headers INTERFACE)
target_include_directories(gt_sim_headers INTERFACE include ${toolkit_dir}/include)
target_compile_definitions(gt_sim_headers INTERFACE GT_SIM_RUNTIME ${port_defines})

# gt_sim_library(NAME SOURCES... [SUBFOLDERS folders...] [USES libs...]): a folder of the runtime. It
# can include the headers of only the folders that it USES.
function(gt_sim_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SUBFOLDERS;USES")
  list(TRANSFORM arg_USES APPEND _headers)
  add_library(${name} OBJECT ${arg_UNPARSED_ARGUMENTS})
  gt_headers(${name}_headers ${arg_SUBFOLDERS})
  target_link_libraries(${name} PUBLIC ${name}_headers ${arg_USES} gt_sim_headers gt_record_headers
    PRIVATE gt_warnings)
  # Every barrier of a user's kernel runs this code, so it is optimised in any kind of build. A
  # fault leaves a fiber by longjmp, which _FORTIFY_SOURCE takes for a corrupt stack.
  target_compile_options(${name} PRIVATE -O2 -fno-math-errno -ffp-contract=off -U_FORTIFY_SOURCE
    $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  set_property(GLOBAL APPEND PROPERTY GT_SIM_OBJECTS $<TARGET_OBJECTS:${name}>)
endfunction()

foreach(folder core coverage debuginfo runtime libraries checks engine/source engine/source/checked)
  add_subdirectory(${folder})
endforeach()
if(os STREQUAL linux)
  add_subdirectory(engine/ptx)
  add_subdirectory(python)
endif()
add_subdirectory(driver)

get_property(runtime GLOBAL PROPERTY GT_SIM_OBJECTS)
list(APPEND runtime $<TARGET_OBJECTS:gt_record>)
if(os STREQUAL linux)
  # Debian and Ubuntu ship libbacktrace inside gcc's own folders.
  file(GLOB gcc_dirs /usr/lib/gcc/${CMAKE_LIBRARY_ARCHITECTURE}/*
    /usr/lib/gcc-cross/${CMAKE_LIBRARY_ARCHITECTURE}/*)
  find_library(BACKTRACE_ARCHIVE libbacktrace.a PATHS ${gcc_dirs} REQUIRED)
  find_file(BACKTRACE_HEADER backtrace.h PATHS ${gcc_dirs} PATH_SUFFIXES include REQUIRED)
  target_include_directories(gt_sim_debuginfo SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/backtrace)
  configure_file(${BACKTRACE_HEADER} backtrace/backtrace.h COPYONLY)
  # Build tools link the runtime with no help from us, so it carries libbacktrace within it.
  add_custom_command(OUTPUT backtrace.o DEPENDS ${BACKTRACE_ARCHIVE}
    COMMAND ${CMAKE_LINKER} -r --whole-archive ${BACKTRACE_ARCHIVE} -o backtrace.o)
  add_custom_target(gt_backtrace DEPENDS backtrace.o)
  add_dependencies(gt_sim_debuginfo gt_backtrace)
  list(APPEND runtime ${CMAKE_CURRENT_BINARY_DIR}/backtrace.o)
endif()

add_library(gt_sim_static STATIC ${runtime})
set_target_properties(gt_sim_static PROPERTIES
  OUTPUT_NAME cudart_static ARCHIVE_OUTPUT_DIRECTORY ${toolkit_dir}/lib64)

# A DLL cannot share its thread-local variables, which threadIdx and the like are.
if(NOT WIN32)
  add_library(gt_sim_shared SHARED ${runtime})
  target_link_libraries(gt_sim_shared PRIVATE Threads::Threads m ${CMAKE_DL_LIBS})
  # Under a name of its own, so that the loader can never take NVIDIA's library for it.
  set_target_properties(gt_sim_shared PROPERTIES
    OUTPUT_NAME gputest_cudart SUFFIX .so LIBRARY_OUTPUT_DIRECTORY ${toolkit_dir}/lib64)
endif()

# A program must record the library's whole path, since -lcudart comes with no run-time search path.
if(os STREQUAL linux)
  # Linkers do that for a file that has no soname and was not found by -l itself.
  set_target_properties(gt_sim_shared PROPERTIES NO_SONAME ON)
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/libcudart.so CONTENT "INPUT(libgputest_cudart.so)\n")
  # NVML is the one library that programs use with no runtime.
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/libnvidia-ml.so CONTENT "INPUT(AS_NEEDED(libgputest_cudart.so))\n")
elseif(os STREQUAL macos)
  set_target_properties(gt_sim_shared PROPERTIES
    MACOSX_RPATH OFF INSTALL_NAME_DIR $<INSTALL_PREFIX>/${toolkit}/lib64)
  file(MAKE_DIRECTORY ${toolkit_dir}/lib64)
  file(CREATE_LINK libgputest_cudart.so ${toolkit_dir}/lib64/libcudart.dylib SYMBOLIC)
else()
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/libcudart.a CONTENT "INPUT(-lcudart_static)\n")
endif()

# The runtime holds what we have of the other libraries, so theirs are empty archives.
set(libraries cublas cublasLt cudnn cufft cufftw cupti curand cusolver cusparse nccl nvfatbin nvJitLink nvjpeg
  nvperf_host nvrtc nvrtc-builtins nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps)
list(TRANSFORM libraries APPEND _static OUTPUT_VARIABLE static_libraries)
foreach(name ${libraries} ${static_libraries} cuda cudadevrt cufft_static_nocallback culibos cusolver_lapack_static
    cusolver_metis_static cusolverMg nvidia-ml nvperf_target nvptxcompiler_static nvToolsExt nvvm)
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


install(DIRECTORY ${toolkit_dir} DESTINATION ${GT_SUPPORT_DIR} USE_SOURCE_PERMISSIONS
  PATTERN libgputest_cudart.so EXCLUDE PATTERN __pycache__ EXCLUDE)
if(TARGET gt_sim_shared)
  install(TARGETS gt_sim_shared LIBRARY DESTINATION ${toolkit}/lib64)
endif()
