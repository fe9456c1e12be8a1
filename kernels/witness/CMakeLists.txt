if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  return()
endif()

# The driver loads it into users' programs, so it is never built with a sanitizer, and it stays
# loaded until its exit handlers have run.
gt_headers(gt_witness_headers)
add_library(gputest_witness MODULE cupti.c search.c witness.c)
target_link_libraries(gputest_witness PRIVATE
  gt_record gt_warnings gt_witness_headers Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(gputest_witness PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete LINKER:-z,defs)
set_target_properties(gputest_witness PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${GT_SUPPORT_DIR})
install(TARGETS gputest_witness LIBRARY DESTINATION ${GT_SUPPORT_DIR})
