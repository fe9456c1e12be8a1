gt_support_library(gputest_check alloc.c body.c isolated_${GT_SYSTEM}.c registry.c run.c
  PRIVATE gt_record gt_record_cases gputest_coverage_headers)
target_include_directories(gputest_check SYSTEM PRIVATE ${check_INCLUDE_DIRS})

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_sources(gputest_check PRIVATE alarm_linux.c)
else()
  target_sources(gputest_check PRIVATE alarm_thread.c)
  # Without the linker's --wrap, Check's own functions keep their names.
  foreach(name tcase_create _tcase_add_test srunner_run_tagged _ck_assert_failed check_waitpid_and_exit)
    target_compile_definitions(gputest_check PRIVATE __real_${name}=${name})
  endforeach()
endif()

if(WIN32)
  set(headers ${check_INCLUDEDIR}/check.h ${check_INCLUDEDIR}/check_stdint.h)
  file(GLOB licence ${check_INCLUDEDIR}/../share/check/copyright)
  gt_support_files(check ${headers} ${check_LIBDIR}/libcheck.a ${licence})
endif()
