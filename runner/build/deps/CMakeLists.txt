gt_library(gt_deps audit.c deps.c digest.c log.c record.c salvage.c snapshot.c trace.c variables.c
  PUBLIC gt_process PRIVATE PkgConfig::uv PkgConfig::xxhash)
gt_unit_test(deps POSIX deps_test.c PRIVATE gt_deps gt_platform)
gt_fuzzer(deps_log log_fuzz.c PRIVATE gt_deps)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  add_executable(gputest-trace tracer_linux.c syscalls_linux.c)
  target_link_libraries(gputest-trace PRIVATE gt_host gt_base gt_deps_headers gt_protocol)
  set_target_properties(gputest-trace PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${GT_SUPPORT_DIR})
  install(TARGETS gputest-trace RUNTIME DESTINATION ${GT_SUPPORT_DIR})
  add_dependencies(gt_deps gputest-trace)
endif()
