# Chooses the simulator's files for this system and processor: `port_sources` and `port_defines`.

option(GPUTEST_PORTABLE_FIBERS "Switch the simulator's fibers with ucontext on any processor" OFF)

set(processor ${CMAKE_SYSTEM_PROCESSOR})
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
  set(processor ${CMAKE_OSX_ARCHITECTURES})
endif()
string(REGEX REPLACE "^AMD64$" x86_64 processor "${processor}")
string(REGEX REPLACE "^aarch64$" arm64 processor "${processor}")

if(WIN32)
  if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR NOT processor STREQUAL x86_64)
    message(FATAL_ERROR "On Windows the simulator needs mingw-w64's gcc for x86-64.")
  endif()
  set(os windows)
  set(format coff)
  set(port_sources engine/fiber_windows.c checks/frames_windows.c checks/line_table.c
    checks/modules.c)
  set(port_defines GT_SIM_FRAMES_HEADER="frames_windows.h")
  # gcc 12 takes the read in GetCurrentFiber for one through a null pointer.
  set_source_files_properties(engine/faults_windows.c engine/fiber_windows.c PROPERTIES
    COMPILE_OPTIONS -Wno-array-bounds)
else()
  set(port_sources engine/escape_posix.c engine/stacks_posix.c engine/system_posix.c
    checks/host_posix.c)
  set(port_defines GT_SIM_FRAMES_HEADER="frames_chained.h"
    GT_SIM_SIGNATURE_BITS=$<IF:$<STREQUAL:${processor},arm64>,16,0>)
  if(APPLE)
    if(NOT processor MATCHES "^(x86_64|arm64)$" OR GPUTEST_PORTABLE_FIBERS)
      message(FATAL_ERROR "On macOS the simulator has its own fibers, for arm64 or for x86_64.")
    endif()
    set(os macos)
    set(format mach_o)
    list(APPEND port_sources checks/dsym_macos.c checks/line_table.c checks/modules.c)
  else()
    set(os linux)
    set(format elf)
  endif()
endif()
list(APPEND port_sources engine/faults_${GT_SYSTEM}.c engine/system_${os}.c checks/debug_${os}.c
  checks/host_${os}.c)

set(config "#include <gputest/ports/${format}.h>\n")
if(NOT WIN32 AND processor MATCHES "^(x86_64|arm64)$" AND NOT GPUTEST_PORTABLE_FIBERS)
  list(APPEND port_sources engine/fiber_${processor}.c)
  string(PREPEND config "#include <gputest/ports/${processor}.h>\n")
  # These switches keep no shadow stack, so programs must not be marked as fit for one.
  set_source_files_properties(engine/fiber_x86_64.c PROPERTIES COMPILE_OPTIONS -fcf-protection=none)
  set_source_files_properties(engine/fiber_arm64.c PROPERTIES COMPILE_OPTIONS -mbranch-protection=none)
elseif(NOT WIN32)
  list(APPEND port_sources engine/fiber_ucontext.c)
endif()
file(CONFIGURE OUTPUT ${toolkit_dir}/include/gputest/config.h CONTENT "${config}")
# It tells gputest-nvcc which system the programs are for.
file(CONFIGURE OUTPUT ${toolkit_dir}/system CONTENT "${os}\n")
