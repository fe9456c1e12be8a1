# The tables give the headers, and the entry points. Without the PTX engine, those only refuse.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(tables cuda.api interop.api jit/nvrtc.api jit/nvJitLink.api jit/nvPTXCompiler.api)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generate.py ${tables})
set(mode lacking)
if(TARGET gt_ptx_host)
  set(mode working)
endif()
execute_process(
  COMMAND ${Python3_EXECUTABLE} generate.py ${toolkit_dir}/include ${CMAKE_CURRENT_BINARY_DIR} ${mode} ${tables}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
set(entry_points ${CMAKE_CURRENT_BINARY_DIR}/entry_points.c)
set(trampolines ${CMAKE_CURRENT_BINARY_DIR}/trampolines.c)
set_source_files_properties(${entry_points} ${trampolines} PROPERTIES
  COMPILE_OPTIONS "-O0;-g0;-Wno-unused-parameter;-Wno-pedantic;-Wno-sign-compare")

if(mode STREQUAL lacking)
  gt_sim_library(gt_sim_driver ${entry_points} USES gt_sim_core gt_sim_runtime gt_sim_libraries)
  return()
endif()

gt_sim_library(gt_sim_driver ${entry_points}
  call.c contexts.c copies.c devices.c files.c functions.c graphs.c images.c link.c lookup.c memory.c modules.c
  physical_memory.c streams.c textures.c virtual_memory.c
  jit/compile.c jit/jit_link.c jit/options.c jit/originals.c jit/programs.c jit/ptx_compiler.c jit/tool.c
  SUBFOLDERS jit loadable
  USES gt_sim_core gt_sim_runtime gt_sim_libraries gt_sim_checks
    gt_ptx_containers gt_ptx_syntax gt_ptx_code gt_ptx_machine gt_ptx_builtins gt_ptx_host)
target_include_directories(gt_sim_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Programs load it as libcuda.so.1. They link it under a name of its own and with no soname, as
# they do the runtime, so that the loader can never take NVIDIA's driver for it.
add_library(gt_sim_forwarding OBJECT loadable/forward.c ${trampolines})
target_link_libraries(gt_sim_forwarding PRIVATE gt_sim_driver_headers gt_sim_core_headers gt_sim_headers gt_warnings)
set_target_properties(gt_sim_forwarding PROPERTIES POSITION_INDEPENDENT_CODE ON)
foreach(name gt_sim_loaded_driver gt_sim_linked_driver)
  add_library(${name} SHARED $<TARGET_OBJECTS:gt_sim_forwarding>)
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${toolkit_dir}/lib64)
endforeach()
set_target_properties(gt_sim_loaded_driver PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1)
set_target_properties(gt_sim_linked_driver PROPERTIES OUTPUT_NAME gputest_cuda NO_SONAME ON)
# The first line makes a static runtime that is linked later bring its driver API along.
foreach(name cuda nvrtc nvJitLink)
  file(CONFIGURE OUTPUT ${toolkit_dir}/lib64/lib${name}.so
    CONTENT "EXTERN(gt_cu_entry_points)\nINPUT(AS_NEEDED(libgputest_cuda.so))\n")
endforeach()
foreach(name nvrtc nvJitLink)
  file(CREATE_LINK libgputest_cuda.so ${toolkit_dir}/lib64/lib${name}.so.13 SYMBOLIC)
endforeach()
