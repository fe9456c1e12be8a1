gt_library(gt_process capture.c echo.c environment.c exec.c tree.c hide.c supervisor.c
  PUBLIC gt_base gt_platform PRIVATE PkgConfig::uv)
gt_unit_test(process capture_test.c children_test.c environment_test.c POSIX supervisor_posix_test.c
  PRIVATE gt_process)
if(GPUTEST_TESTS)
  add_dependencies(process_test actor)
  target_compile_definitions(process_test PRIVATE
    GT_ACTOR="../../testing/actor${CMAKE_EXECUTABLE_SUFFIX}") # as seen from process_test itself
endif()
if(NOT WIN32) # where descendants.h and spawn.h are one object, it cannot be replaced
  gt_unit_test(process_tree tree_test.c PRIVATE gt_process)
endif()
