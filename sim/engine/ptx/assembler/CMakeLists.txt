# What gputest-nvcc runs in the place of ptxas.
list(TRANSFORM uses APPEND _headers OUTPUT_VARIABLE headers)
add_executable(gputest-ptxas graph.c main.c unlinked.c)
target_link_libraries(gputest-ptxas PRIVATE gt_warnings gt_sim_static ${headers} gt_sim_headers
  gt_record_headers Threads::Threads m ${CMAKE_DL_LIBS})
set_target_properties(gputest-ptxas PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${GT_SUPPORT_DIR})
install(TARGETS gputest-ptxas RUNTIME DESTINATION ${GT_SUPPORT_DIR})
